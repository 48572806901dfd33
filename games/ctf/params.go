package ctf

import (
	"time"

	"github.com/drillhall/drillhall/game"
)

const maxSide = 250 // troops

type params struct {
	Map      game.File[Map]    `param:"map" doc:"a built-in map's name, a map's folder or its header file"`
	Troops   game.File[roster] `param:"troops" doc:"a pyGOMAS game file, or several with commas between"`
	Allied   sideParams        `param:"allied"`
	Axis     sideParams        `param:"axis"`
	Ranks    []string          `param:"ranks" doc:"new or changed ranks, such as: sniper like=soldier damage=5 sight=80"`
	Duration time.Duration     `param:"duration" range:"1s..2h" doc:"time after which Axis wins"`
	Tick     time.Duration     `param:"tick" range:"10ms..250ms" doc:"length of a step"`
	Refresh  time.Duration     `param:"refresh" range:"10ms..10s" doc:"time between frames for viewers that connect over TCP"`
	Wipeout  bool              `param:"wipeout" doc:"Axis wins as soon as every Allied troop is out"`

	Walk struct {
		Speed  float64 `param:"speed" range:"0.1..30" unit:"units/s" doc:"speed of the stock ranks"`
		Turn   float64 `param:"turn" range:"1..1440" unit:"degrees/s" doc:"rate of the control turn"`
		Routes bool    `param:"routes" doc:"go_to finds a way round the walls"`
	} `param:"walk"`

	Sight struct {
		Range float64       `param:"range" range:"1..1000" unit:"units" doc:"how far the stock ranks see"`
		Angle float64       `param:"angle" range:"0.01..3.15" unit:"radians" doc:"how far to either side of the heading"`
		Every time.Duration `param:"every" range:"0s..10s" doc:"time between looks; 0 for every tick"`
	} `param:"sight"`

	Shot struct {
		Damage        int           `param:"damage" range:"0..1000" doc:"health lost to a medic's or field op's round"`
		SoldierDamage int           `param:"soldier_damage" range:"0..1000" doc:"health lost to a soldier's round"`
		Miss          float64       `param:"miss" range:"0..1" doc:"chance that a round hits nobody"`
		FreeAim       bool          `param:"free_aim" doc:"shoot_at does not turn the troop, or cost it a step"`
		Rounds        int           `param:"rounds" range:"1..20" doc:"the most that a troop fires in one tick"`
		Every         time.Duration `param:"every" range:"0s..10s" doc:"least time between a troop's ticks of firing"`
	} `param:"shot"`

	Packs struct {
		Gives   int           `param:"gives" range:"1..1000" doc:"health or ammo in a pack"`
		Cost    int           `param:"cost" range:"5..100" doc:"power that it takes to make one"`
		Scatter float64       `param:"scatter" range:"0..50" unit:"units" doc:"greatest offset of a new pack, in x and in z"`
		Every   time.Duration `param:"every" range:"0s..10s" doc:"time between the packs of one order; 0 for all at once"`
		Life    time.Duration `param:"life" range:"1s..2h" doc:"time until a pack expires"`
	} `param:"pack"`

	Flag struct {
		Returns bool `param:"returns" doc:"a fallen flag goes back to its start when Axis touches it"`
	} `param:"flag"`

	AgentSpeak struct {
		Pack bool `param:"pack" doc:"the message m(1, 2) arrives as m([1, 2]), as it does in pyGOMAS"`
	} `param:"agentspeak"`
}

type sideParams struct {
	Count *int     `param:"count" range:"0..250" doc:"troops on this side; if unset, 10 or those of the game file"`
	Ranks []string `param:"ranks" doc:"ranks that are dealt out in turn to this side, unless the game file lists it"`
}

const usualCount = 10

func pygomas() params {
	side := sideParams{Ranks: []string{Soldier, Medic, FieldOp, Soldier, Soldier}}
	p := params{Allied: side, Axis: side, Duration: 6 * time.Minute, Tick: 50 * time.Millisecond, Refresh: 30 * time.Millisecond, Wipeout: true}
	p.Map.Name, p.AgentSpeak.Pack = "outpost", true
	p.Walk.Speed, p.Walk.Turn, p.Walk.Routes = 3, 120, true
	p.Sight.Range, p.Sight.Angle = 50, 1
	p.Shot.Damage, p.Shot.SoldierDamage, p.Shot.Miss, p.Shot.FreeAim, p.Shot.Rounds = 1, 2, 0.1, true, 1
	p.Packs.Gives, p.Packs.Cost, p.Packs.Scatter, p.Packs.Life = 20, 25, 5, 25*time.Second
	return p
}

func jgomas() params {
	const look = 500 * time.Millisecond
	p := pygomas()
	p.Duration, p.Tick, p.Refresh, p.Wipeout = 10*time.Minute, 33*time.Millisecond, 125*time.Millisecond, false
	p.Walk.Speed, p.Walk.Routes = 2, false
	p.Sight.Every = look
	p.Shot.Damage, p.Shot.SoldierDamage, p.Shot.Miss, p.Shot.FreeAim, p.Shot.Every = 2, 3, 0, false, look
	p.Packs.Scatter, p.Packs.Every = 10, look
	p.Flag.Returns = true
	return p
}

// ticks returns the nearest whole number of them.
func (p *params) ticks(d time.Duration) int { return int((d + p.Tick/2) / p.Tick) }
