package fortress

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

type aimingRules struct {
	dosParams
	Ship struct {
		StartAngle float64 `param:"start_angle" range:"0..360" unit:"degrees" doc:"heading at each start, clockwise from up"`
		turnParams
	} `param:"ship"`
	Missile gunParams `param:"missile"`
	Mine    struct {
		Wait      int       `param:"wait" range:"1..100000" unit:"ticks" doc:"from the end of one mine to the next"`
		Life      int       `param:"life" range:"1..100000" unit:"ticks" doc:"age at which a mine expires"`
		Bearings  int       `param:"bearings" range:"1..360" doc:"how many evenly spaced bearings a mine can appear on"`
		Distances []float64 `param:"distances" range:"0..2000" unit:"px" doc:"how far from the ship it can appear"`
		Award     int       `param:"award" range:"-10000..10000" doc:"added to Mines for shooting one"`
	} `param:"mine"`
	Speed  ageParams `param:"speed"`
	Freeze struct {
		Mine time.Duration `param:"mine" range:"0s..5s" doc:"freeze when a mine is shot"`
	} `param:"freeze"`
}

func aimingDefaults() aimingRules {
	r := aimingRules{dosParams: dosDefaults(), Missile: gunDefaults, Speed: ageDefaults}
	r.Ship.turnParams = turnDefaults
	r.Mine.Wait, r.Mine.Life, r.Mine.Award = 10, 200, 20
	r.Mine.Bearings, r.Mine.Distances = 16, []float64{101.6, 203.2}
	r.Freeze.Mine = 250 * time.Millisecond
	return r
}

func newAimingRules(r aimingRules) (game.Rules, error) {
	if edge := r.centre().X; slices.Max(r.Mine.Distances) > edge {
		return nil, game.BadParam("mine.distances", "reach outside the field, whose edge is %v away", edge)
	}
	return &r, nil
}

func (r *aimingRules) Spec() game.Spec {
	spec := game.Spec{
		Tick: game.ToMillis(r.Tick), OneView: true,
		Scores: append([]game.Score{
			totalScore,
			{Name: "mines", Label: "Mines", Doc: "for shooting mines in the aiming task"},
			speedScore, minesSeenScore, minesShotScore, shotsScore,
		}, r.Tapper.scores()...),
		Table: game.Table{Columns: slices.Concat([]game.Column{
			angleColumn, {Name: "mines", Path: "mines", Doc: "the Mines score so far"}, speedColumn,
		}, mineColumns)},
		Scene: Scene{
			Width: r.Field.Size, Height: r.Field.Size, Scale: 1,
			Panel:       []string{"mines", "speed", "score"},
			TapInterval: r.Tapper.target(),
		},
	}
	spec.Controls, spec.Roles = controls(map[string]bool{shipTurn: true, missileFire: true, tapperTap: r.Tapper.Enabled})
	return spec
}

// aiming is a game of the aiming task: the ship stands at the centre, and can
// only turn and fire at mines that keep still.
type aiming struct {
	rules *aimingRules
	effects

	Tick int  `json:"tick"`
	Keys keys `json:"keys"`
	Ship struct {
		Angle float64 `json:"angle"`
	} `json:"ship"`
	Gun  gun     `json:"gun"`
	Mine *target `json:"mine,omitempty"`
	Next int     `json:"next"` // the tick when a mine appears, if there is none now

	Mines  int        `json:"mines"`
	Speed  int        `json:"speed"`
	Seen   int        `json:"seen"`
	Shot   int        `json:"shot"`
	Fired  int        `json:"fired"`
	Tapper tapper     `json:"tapper,omitzero"`
	Rand   dmath.Rand `json:"rand"`
}

type target struct {
	Pos  dmath.Vec `json:"pos"`
	Born int       `json:"born"`
}

func (r *aimingRules) blank() *aiming {
	return &aiming{rules: r, effects: effects{report: newReport()}}
}

func (r *aimingRules) New(seed uint64) game.State {
	s := r.blank()
	s.Ship.Angle, s.Next, s.Rand = dmath.Normal(r.Ship.StartAngle), r.Mine.Wait, dmath.NewRand(seed, spawnStream)
	return s
}

func (r *aimingRules) Restore(saved []byte) (game.State, error) { return restore(r.blank(), saved) }

func (s *aiming) Save() ([]byte, error) { return json.Marshal(s) }

func (s *aiming) Step(inputs []game.Input) game.Outcome {
	r := s.rules
	s.clear()
	s.Tick++

	for i := range inputs {
		switch in := &inputs[i]; {
		case !s.Keys.set(in):
		case in.Control == missileFire:
			s.Gun.Waiting = true
		case in.Control == tapperTap:
			s.Tapper.tap(in.At, &r.Tapper, &s.report)
		}
	}
	s.Ship.Angle = dmath.Normal(s.Ship.Angle + float64(s.Keys.turn(r.Ship.TurnThreshold)*r.Ship.TurnRate))
	if s.Gun.advance(r.centre(), s.Ship.Angle, &r.Missile, &r.dosParams) {
		s.Fired++
		s.emit("missile-fired")
	}

	switch {
	case s.Mine == nil && s.Tick >= s.Next:
		s.layMine()
	case s.Mine != nil && s.Tick-s.Mine.Born >= r.Mine.Life:
		s.emit("mine-expired")
		s.endMine()
	}
	if s.Mine != nil {
		s.collide()
	}
	return s.outcome(s.Tick >= r.ticks())
}

func (s *aiming) layMine() {
	p := &s.rules.Mine
	heading := float64(360*s.Rand.IntN(p.Bearings)) / float64(p.Bearings)
	distance := p.Distances[s.Rand.IntN(len(p.Distances))]
	s.Mine = &target{Pos: s.rules.centre().Add(forward(heading).Scale(distance)), Born: s.Tick}
	s.Seen++
	s.emit("mine-appeared")
}

func (s *aiming) collide() {
	r := s.rules
	i := slices.IndexFunc(s.Gun.Missiles, func(m shot) bool { return r.collide(m.Pos, s.Mine.Pos) })
	if i < 0 {
		return
	}
	s.Gun.Missiles = slices.Delete(s.Gun.Missiles, i, i+1)
	s.Mines += r.Mine.Award
	s.Shot++
	s.emit("mine-shot")
	s.explode(mineBlast, s.Mine.Pos, r.Freeze.Mine)
	s.endMine()
}

func (s *aiming) endMine() {
	speed := s.rules.Speed.speed(s.Tick - s.Mine.Born)
	s.Speed += speed
	s.emitValue("speed-scored", speed)
	s.Mine, s.Next = nil, s.Tick+s.rules.Mine.Wait
}

func (s *aiming) View(game.Role) any {
	v := &View{
		Ship:     &Body{Pos: s.rules.centre(), Angle: viewAngle(s.Ship.Angle)},
		Missiles: s.Gun.bodies(),
		Blasts:   append([]Blast(nil), s.Blasts...),
		Panel:    Panel{Mines: s.Mines, Speed: s.Speed, Score: s.Mines + s.Speed},
	}
	if s.Mine != nil {
		v.Mine = &Body{Pos: s.Mine.Pos}
	}
	return v
}

func (s *aiming) Scores() game.Scores {
	return s.Tapper.addScores(game.Scores{
		game.Total:          float64(s.Mines + s.Speed),
		"mines":             float64(s.Mines),
		speedScore.Name:     float64(s.Speed),
		minesSeenScore.Name: float64(s.Seen),
		minesShotScore.Name: float64(s.Shot),
		shotsScore.Name:     float64(s.Fired),
	}, &s.rules.Tapper)
}
