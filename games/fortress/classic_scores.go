package fortress

import (
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A tally holds the further measures of a part task.
type tally struct {
	Hits      int `json:"hits,omitzero"`
	Spoiled   int `json:"spoiled,omitzero"`
	Mistimed  int `json:"mistimed,omitzero"`
	Delays    int `json:"delays,omitzero"` // until each foe was identified, in ms
	Forfeited int `json:"forfeited,omitzero"`
	Refills   int `json:"refills,omitzero"`

	// Of flight, over every tick.
	Distance float64 `json:"distance,omitzero"`
	Slow     int     `json:"slow,omitzero"`
	Between  int     `json:"between,omitzero"`
	Round    float64 `json:"round,omitzero"` // degrees clockwise about the centre
}

// add follows each tick.
func (t *tally) add(s *classic) {
	r := s.rules
	for _, e := range s.events {
		switch e.Name {
		case "hit-fortress":
			t.Hits++
		case "weapon-spoiled":
			t.Spoiled++
		case "iff-interval":
			t.Mistimed += dmath.OneIf(!r.Mine.identifies(game.Millis(e.Value.(int))))
		case "foe-identified":
			t.Delays += e.Value.(int)
		case "bonus-forfeited":
			t.Forfeited++
		case "bonus-taken":
			t.Refills += dmath.OneIf(e.Value == "missiles")
		}
	}
	if ship := &s.Ship; r.thrusts() {
		t.Distance += ship.Vel.Len()
		t.Slow += dmath.OneIf(ship.Vel.Len() < r.Velocity.Limit)
		t.Between += dmath.OneIf(r.between(ship.Pos))
		t.Round += sweep(ship.Pos.Sub(r.centre()), ship.Vel)
	}
}

// sweep returns the degrees, clockwise about the centre, that a ship has gone
// in coming to be out from it.
func sweep(out, vel dmath.Vec) float64 { return dmath.Turn(out.Sub(vel).Angle(), out.Angle()) }

// A classicScore is a score with the way to read it: as a sum, and what to
// divide that by. The mean of nothing has no value.
type classicScore struct {
	game.Score
	read func(*classic) (sum float64, of int)
}

func counted(score game.Score, read func(*classic) int) classicScore {
	return classicScore{score, func(s *classic) (float64, int) { return float64(read(s)), 1 }}
}

func measure(name, label, doc, unit string) game.Score {
	return game.Score{Name: name, Label: label, Doc: doc, Unit: unit, Measure: true}
}

// listScores returns those that these parameters give.
func (r *classicRules) listScores() []classicScore {
	mines, bonuses, flown := r.Mine.Enabled, r.Bonus.Enabled, r.part && r.thrusts()
	count := func(name, label, doc string, read func(*classic) int) classicScore {
		return counted(measure(name, label, doc, ""), read)
	}
	return slices.Concat(
		[]classicScore{
			counted(totalScore, (*classic).total),
			counted(pointsScore, func(s *classic) int { return s.Points }),
		},
		when(r.has(r.Control.Enabled), counted(game.Score{Name: "control", Label: "Control", Doc: "for staying between the hexagons and not wrapping"},
			func(s *classic) int { return s.Control })),
		when(r.has(r.Velocity.Enabled), counted(game.Score{Name: "velocity", Label: "Velocity", Doc: "for flying slowly"},
			func(s *classic) int { return s.Velocity })),
		when(r.has(mines), counted(speedScore, func(s *classic) int { return s.Speed })),
		when(r.has(r.besieged()), counted(killsScore, func(s *classic) int { return s.Count.Kills })),
		when(r.has(r.shelled() || mines), counted(deathsScore, func(s *classic) int { return s.Count.Deaths })),
		when(r.has(r.shelled()), count("shell_hits", "Damage by fortress", "times that a shell hit the ship",
			func(s *classic) int { return s.Count.ShellHits })),
		when(r.has(mines), count("mine_hits", "Damage by mines", "times that a mine hit the ship",
			func(s *classic) int { return s.Count.MineHits })),
		when(r.has(bonuses),
			count("bonuses_offered", "Bonuses offered", "times that the second $ of a pair appeared", func(s *classic) int { return s.Count.Offered }),
			count("bonuses_taken", "Bonuses taken", "bonuses taken, as points or missiles", func(s *classic) int { return s.Count.Taken })),
		when(r.has(mines),
			counted(minesSeenScore, func(s *classic) int { return s.Count.Mines }),
			counted(minesShotScore, func(s *classic) int { return s.Count.MinesShot }),
			count("foes_seen", "Foes seen", "foe mines that appeared", func(s *classic) int { return s.Count.Foes }),
			count("foes_identified", "Foes identified", "foe mines identified by a good double press", func(s *classic) int { return s.Count.Identified })),
		when(r.has(r.Missile.Enabled), counted(shotsScore, func(s *classic) int { return s.Count.Fired })),
		when(r.has(r.besieged() && r.fires()), counted(resetsScore, func(s *classic) int { return s.Count.Resets })),
		when(r.has(r.thrusts()), count("wraps", "Wraps", "times that the ship left the field", func(s *classic) int { return s.Count.Wraps })),

		when(r.Stop.Enabled,
			count("stops", "Stops", "times that the ship was stopped", func(s *classic) int { return s.Stop.Made }),
			count("stops_missed", "Stops missed", "times that the ship started again without having been stopped", func(s *classic) int { return s.Stop.Missed }),
			classicScore{
				measure("stop_time", "Mean time to stop", "mean time from a start to a stop", "ms"),
				func(s *classic) (float64, int) {
					return float64(s.Stop.Took) * float64(game.ToMillis(r.Tick)), s.Stop.Made
				},
			}),
		when(r.Track.Enabled, count("gates_passed", "Gates passed", "gates of the track passed, six to a lap", func(s *classic) int { return s.Gates })),
		when(r.part && r.besieged() && r.turns(),
			classicScore{
				measure("accuracy", "Shots on target", "share of missiles that hit the fortress or removed a mine", "%"),
				func(s *classic) (float64, int) {
					return float64(100 * (s.Tally.Hits + s.Count.MinesShot)), s.Count.Fired
				},
			}),
		when(r.part && mines,
			count("friends_spoiled", "Friends taken for foes", "friend mines for which IFF was pressed", func(s *classic) int { return s.Tally.Spoiled }),
			count("iff_mistimed", "Mistimed double presses", "double presses of IFF that were too quick or too slow", func(s *classic) int { return s.Tally.Mistimed }),
			classicScore{
				measure("iff_time", "Mean time to identify", "mean time from a foe's appearance to the end of its good double press", "ms"),
				func(s *classic) (float64, int) { return float64(s.Tally.Delays), s.Count.Identified },
			}),
		when(r.part && bonuses,
			count("bonuses_forfeited", "Bonuses pressed too soon", "pairs lost by a press on the first $", func(s *classic) int { return s.Tally.Forfeited }),
			count("bonuses_missiles", "Bonuses taken as missiles", "bonuses taken as missiles", func(s *classic) int { return s.Tally.Refills })),
		when(flown, classicScore{
			measure("mean_pace", "Mean pace", "the ship's mean speed", "px/tick"),
			func(s *classic) (float64, int) { return s.Tally.Distance, s.Tick },
		}),
		when(flown && r.Velocity.Enabled, classicScore{
			measure("time_slow", "Time flying slowly", "share of ticks at a speed under velocity.limit", "%"),
			func(s *classic) (float64, int) { return float64(100 * s.Tally.Slow), s.Tick },
		}),
		when(flown && (r.Control.Enabled || r.Track.Enabled),
			classicScore{
				measure("time_between", "Time between the hexagons", "share of ticks between the hexagons, as they are drawn", "%"),
				func(s *classic) (float64, int) { return float64(100 * s.Tally.Between), s.Tick },
			}),
		when(flown && r.Control.Enabled, classicScore{
			measure("circuits", "Circuits", "turns round the centre in one direction, less those in the other", ""),
			func(s *classic) (float64, int) { return max(s.Tally.Round, -s.Tally.Round), 360 },
		}),
	)
}

func (s *classic) total() int { return s.Points + s.Control + s.Velocity + s.Speed }

func (s *classic) Scores() game.Scores {
	scores := game.Scores{}
	for _, score := range s.rules.scores {
		if sum, of := score.read(s); of > 0 {
			scores[score.Name] = sum / float64(of)
		}
	}
	return s.Tapper.addScores(scores, &s.rules.Tapper)
}
