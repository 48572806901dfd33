package fortress

import (
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// Agents implements [agent.Provider].
func (r *classicRules) Agents() []agent.Kind {
	return experts(r.coach(), func() []skill {
		l := &lookout{rules: r, due: r.Mine.Wait}
		return []skill{
			l, // first, because the next two consult it
			r.pilot(l),
			&identifier{rules: r, mine: l},
			&collector{rules: r},
			newFoot(game.ToMillis(r.Tick), &r.Tapper),
		}
	})
}

// A lookout works out what the screen does not say about mines.
type lookout struct {
	rules *classicRules
	foes  string

	due     int // the tick when the next one appears, if there is none now
	born    int // the tick when the latest did
	present bool
	foe     bool
	weapon  weapon

	// ignored counts the foes that have come since the manager last showed
	// any sign of life.
	ignored int
}

func (l *lookout) play(f frame, _ *agent.Hands) {
	p := &l.rules.Mine
	if f.Foes != "" {
		l.foes = f.Foes
	}
	if f.heard("speed-scored") || sceneReset(f) { // the two ways for a mine to end
		l.due = f.seen() + p.Wait
	}
	if !l.present && f.Mine != nil {
		l.born, l.foe, l.weapon = f.seen(), strings.Contains(l.foes, f.Panel.IFF), normal
		if l.foe {
			l.ignored++
		}
	}
	l.present = f.Mine != nil

	pressed, interval := f.heard("iff-interval"), game.Millis(f.Panel.Interval)
	if pressed || f.heard("bonus-taken") {
		l.ignored = 0
	}
	switch {
	case l.foe && pressed && p.identifies(interval):
		l.weapon = armed
	case !l.foe && (pressed || f.heard("missile-absorbed")):
		l.weapon = spoiled
	}
}

func sceneReset(f frame) bool { return f.heard("fortress-destroyed") || f.heard("ship-destroyed") }

// vulnerable reports whether there is a mine that a missile would remove.
func (l *lookout) vulnerable() bool {
	return l.present && (l.weapon == armed || l.weapon == normal && !l.foe)
}

// shields reports whether missiles will pass through the fortress at a tick.
func (l *lookout) shields(tick int) bool { return l.present && tick-l.born > l.rules.Mine.ShieldAfter }

// An identifier presses IFF twice for each foe, as close together as is allowed.
type identifier struct {
	finger
	rules *classicRules
	mine  *lookout

	begun bool
	first game.Millis // when the first press was made
	shows int         // the tick of the frame that will show how the second went
}

func (i *identifier) play(f frame, h *agent.Hands) {
	// Every freeze ends the mine, so none can put off the next tick.
	at := f.time + game.ToMillis(i.rules.Tick)
	needed := i.mine.present && i.mine.foe && i.mine.weapon == normal
	i.begun = i.begun && needed
	ready := !i.begun || at-i.first >= game.ToMillis(i.rules.Mine.IFFMin)
	if i.press(h, mineIdentify, needed && ready && f.seen() >= i.shows) {
		i.begun, i.first = !i.begun, at
		if !i.begun {
			i.shows = f.tick + 1
		}
	}
}

// A collector takes each bonus, in whichever form is worth more.
type collector struct {
	finger
	rules   *classicRules
	dollars int // shown in a row
	shows   int // the tick of the frame that will show its latest press
}

func (c *collector) play(f frame, h *agent.Hands) {
	if f.heard("symbol-shown") {
		c.dollars++
		if f.Symbol != dollar {
			c.dollars = 0
		}
	}
	control := bonusPoints
	offered := f.Symbol == dollar && c.dollars == 2
	if offered && c.rules.refillWorth(f) > c.rules.Points.Bonus {
		control = bonusMissiles
	}
	if c.press(h, control, offered && f.seen() >= c.shows) {
		c.shows = f.tick + 1
	}
}

// refillWorth returns the Points that a missiles bonus would save or earn.
// Paying off a debt of missiles saves nothing, and nor do those that there is
// no time left to fire.
func (r *classicRules) refillWorth(f frame) int {
	stock := f.Panel.Shots
	usable := min(stock+r.Bonus.Missiles, r.Missile.Stock, (r.ticks()-f.tick)/max(r.Fortress.Double, 1))
	gained := max(usable-max(stock, 0), 0)
	if r.Missile.Borrow {
		return gained * -r.Points.Borrowed
	}
	return gained * (r.Fortress.Weak*r.Points.Hit + r.Points.Kill) / (r.Fortress.Weak + 1)
}

// A classicPilot keeps to a slow orbit and wears the fortress down. Destroying
// it would put off the next mine, and a mine shot quickly pays more for the
// time it takes. So the pilot holds the double shot for a mine that is nearly
// due, deals with that, and only then turns back for the kill.
type classicPilot struct {
	rules *classicRules
	mine  *lookout
	orbit
	siege
	trigger finger
}

const (
	// classicOrbit is the orbit's share of the way from the inner circle to
	// the outer. From lower down, the fortress would hide too many mines.
	classicOrbit = 0.33

	// classicPace is the orbit's angular speed over the least that escapes
	// the lock. It is modest, because Velocity rewards a slow ship.
	classicPace = 2

	// patience is how many foes in a row the pilot lets reach the ship before
	// it gives up on the manager. Even then it waits on one foe in so many,
	// so that a newcomer who was only slow to start gets another chance.
	patience = 3
)

func newClassicPilot(r *classicRules, l *lookout) *classicPilot {
	p := &classicPilot{
		rules: r, mine: l,
		orbit: orbit{centre: r.centre(), acceleration: r.Ship.Acceleration},
		siege: newSiege(r.centre(), r.Field.Reach, r.Fortress.Double, r.Fortress.Weak),
	}
	inner := max(r.Control.Inner, r.Field.Reach)
	p.radius = inner + float64(classicOrbit*max(min(r.Control.Outer, p.centre.X)-inner, 0))
	if r.shelled() { // otherwise it is best to keep still
		p.speed = min(float64(classicPace*outrun(r.Fortress.Slack, r.Fortress.Lock)*p.radius),
			sustainable(p.radius, p.acceleration, r.Ship.TurnRate), r.Ship.MaxSpeed)
	}
	return p
}

func (p *classicPilot) play(f frame, h *agent.Hands) {
	r, ship := p.rules, f.Ship
	p.watch(f)
	if sceneReset(f) {
		p.lastHit = f.seen() - p.double
	}

	correction := p.correction(ship)
	wanted := p.heading(f, correction, margin(p.reach, ship.Pos.Dist(p.centre), r.Missile.Speed, r.Ship.TurnRate))
	hunting := p.hunting(f)
	if hunting {
		wanted = lead(ship.Pos.Add(ship.Vel), f.Mine, r.Missile.Speed)
	}
	turn := steer(ship.Angle, wanted, r.Ship.TurnRate)
	h.Hold(shipTurn, turn)

	// A missile leaves after the ship has turned and moved.
	aim, vel := dmath.Dir(ship.Angle+float64(turn*r.Ship.TurnRate)), ship.Vel
	if thrust := aim.Scale(p.acceleration); helps(thrust, correction) {
		h.Hold(shipThrust, 1)
		vel = vel.Add(thrust)
	}
	missile := shot{ship.Pos.Add(vel), aim.Scale(r.Missile.Speed)}

	// A press that had to wait for a slot would fire at some other angle.
	fire := len(f.Missiles) < r.Missile.Limit
	if hunting {
		fire = fire && p.hitsMine(f, missile)
	} else {
		fire = fire && p.hitsFortress(f, missile)
	}
	p.trigger.press(h, missileFire, fire)
}

// hunting reports whether the ship should face the mine.
func (p *classicPilot) hunting(f frame) bool {
	l := p.mine
	switch {
	case !l.present || l.weapon == spoiled:
		return false
	case l.vulnerable():
		return !doomed(f.Mine, f.Missiles, p.reach)
	}
	// The foe is unidentified. If the manager seems to have gone, the way to
	// be rid of it is to destroy the fortress before the shield goes up.
	return l.ignored <= patience || l.ignored%patience == 0 || f.Fortress == nil || l.shields(f.tick)
}

func (p *classicPilot) hitsMine(f frame, missile shot) bool {
	mine := Body{Pos: f.Mine.Pos.Add(f.Mine.Vel), Vel: f.Mine.Vel} // at the launch
	moves, hits := impact(missile, &mine, p.reach)
	if !hits || !p.mine.vulnerable() || !p.rules.onField(missile.Pos.Add(missile.Vel.Scale(float64(moves)))) {
		return false
	}
	sooner, blocked := impact(missile, &p.target, p.reach)
	return f.Fortress == nil || !blocked || sooner >= moves || p.mine.shields(f.tick+1+sooner)
}

func (p *classicPilot) hitsFortress(f frame, missile shot) bool {
	r, l := p.rules, p.mine
	moves, hits := impact(missile, &p.target, p.reach)
	arrival := f.tick + 1 + moves
	if !hits || f.Fortress == nil || l.shields(arrival) || l.present && l.weapon != normal {
		return false
	}
	if !r.Mine.Enabled {
		return p.wants(f, arrival, false)
	}
	// A missile that cannot be replaced earns most against a mine.
	if !r.Missile.Borrow && f.Panel.Shots <= (r.ticks()-f.tick)/r.Mine.Wait {
		return false
	}
	// A mine is worth about as much as a fortress, so it is worth a wait of
	// half the time that a fortress takes.
	nearlyDue := !l.present && l.due-f.tick <= p.weak*p.double/2 && l.due < r.ticks()
	return p.wants(f, arrival, nearlyDue || l.vulnerable())
}
