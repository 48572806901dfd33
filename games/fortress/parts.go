package fortress

import "github.com/drillhall/drillhall/game"

// partTasks returns the presets that isolate one skill each. They are classic
// with everything switched off, and then a little switched on again.
func partTasks() []game.Preset {
	task := func(name, doc string, build func(*classicParams)) game.Preset {
		p := classicDefaults()
		p.Ship.CanTurn, p.Ship.CanThrust, p.Missile.Enabled = false, false, false
		p.Fortress.Enabled, p.Shell.Enabled, p.Mine.Enabled, p.Bonus.Enabled = false, false, false, false
		p.Control.Enabled, p.Velocity.Enabled, p.Points.Borrowed = false, false, 0
		build(&p)
		return game.NewPreset(name, doc, p, func(p classicParams) (game.Rules, error) { return newClassicRules(p, true) })
	}
	return []game.Preset{
		task("firing", "part task: time the shots of a ship that aims itself at an inert fortress", func(p *classicParams) {
			p.Fortress.Enabled, p.Missile.Enabled, p.Ship.Autoturn = true, true, true
		}),
		task("turning", "part task: keep facing the fortress while the ship flies and fires by itself", func(p *classicParams) {
			p.Fortress.Enabled, p.Missile.Enabled, p.Ship.CanTurn = true, true, true
			p.Ship.startParams, p.Ship.Orbit, p.Missile.AutoEvery = startParams{}, 1.5, 8
		}),
		task("drifting", "part task: turn and fire from a ship that drifts at random", func(p *classicParams) {
			p.Fortress.Enabled, p.Missile.Enabled, p.Ship.CanTurn = true, true, true
			p.Ship.startParams = startParams{StartSpeed: 0.5, StartSpread: 1}
		}),
		task("stopping", "part task: stop a ship that is launched at random", func(p *classicParams) {
			p.Ship.CanTurn, p.Ship.CanThrust, p.Stop.Enabled = true, true, true
			p.Ship.startParams = startParams{StartSpeed: 2, StartSpread: 2}
		}),
		task("track", "part task: steer clockwise round a track, through a gate at each corner", func(p *classicParams) {
			p.Ship.CanTurn, p.Ship.CanThrust, p.Track.Enabled = true, true, true
			p.Hexagon.Small, p.Ship.StartX = 105, new(78.0)
		}),
		task("slow-flight", "part task: circle slowly between the hexagons, unarmed and under fire", func(p *classicParams) {
			p.Ship.CanTurn, p.Ship.CanThrust, p.Fortress.Enabled, p.Shell.Enabled = true, true, true, true
			p.Control.Enabled, p.Velocity.Enabled = true, true
		}),
		task("mines", "part task: tell friend from foe and shoot, from a ship that aims itself", func(p *classicParams) {
			p.Mine.Enabled, p.Missile.Enabled, p.Ship.Autoturn = true, true, true
			// From the centre a mine has less far to come, so it comes more slowly.
			p.Ship.StartX, p.Mine.Distance, p.Mine.Speed, p.Mine.Wait = new(223.0), 210, 3, 40
		}),
		task("bonuses", "part task: take bonuses for a ship that spends missiles by itself", func(p *classicParams) {
			p.Bonus.Enabled, p.Bonus.Blank, p.Bonus.Shown, p.Bonus.Pairs = true, 15, 40, 1000
			// The shooting earns nothing. It is there to make missiles worth choosing.
			p.Fortress.Enabled, p.Missile.Enabled, p.Ship.Autoturn, p.Missile.AutoEvery = true, true, true, 10
			p.Fortress.Weak, p.Points.Hit, p.Points.Kill, p.Points.Borrowed = 1000, 0, 0, classicDefaults().Points.Borrowed
		}),
	}
}
