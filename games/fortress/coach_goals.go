package fortress

import (
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A stopWatcher judges the number of stops, and looks to the thrust for the reason.
type stopWatcher struct {
	rules               *classicRules
	ticks, stops        int
	burned, burnedWrong int // ticks of thrust, and those that added speed
}

// fairStop is the time that a stop may take: enough to turn right round, burn
// and correct, all at leisure.
const fairStop game.Millis = 5000

func (w *stopWatcher) watch(s *sight) {
	w.ticks = s.watched
	w.stops += dmath.OneIf(s.heard("ship-stopped"))
	if s.Thrusting && s.watched > 0 {
		w.burned++
		w.burnedWrong += dmath.OneIf(s.Ship.Vel.Len() >= s.before.Ship.Vel.Len())
	}
}

func (w *stopWatcher) faults() []fault {
	r, tick := w.rules, game.ToMillis(w.rules.Tick)
	short := w.ticks/(int(fairStop/tick)+r.Stop.For) - w.stops
	slow := account{short, float64(short * r.Points.Stop)}
	if 3*w.burnedWrong > w.burned {
		return []fault{slow.fault("wrong-thrust",
			"Turn until the ship points straight back along its path, and only then thrust, in short taps.",
			"%d%% of your thrust did nothing to slow the ship, and you made %s.", percent(w.burnedWrong, w.burned), plural(w.stops, "stop"))}
	}
	return []fault{slow.fault("slow-to-stop",
		"As soon as the ship is launched, turn it to point back along its path, and thrust until PACE is near 0.",
		"You made %s in %.0f seconds.", plural(w.stops, "stop"), seconds(w.ticks, tick))}
}

// A trackWatcher weighs leaving the track against dawdling on it.
type trackWatcher struct {
	rules        *classicRules
	ticks, gates int
	off          account
	offTicks     int
}

// fairPace is the share of its top speed at which a ship can be expected to go round.
const fairPace = 0.3

func (w *trackWatcher) watch(s *sight) {
	r := w.rules
	w.ticks = s.watched
	w.gates += dmath.OneIf(s.heard("gate-passed"))
	w.offTicks += dmath.OneIf(s.watched > 0 && !r.between(s.Ship.Pos))
	if s.heard("off-track") {
		w.off.add(float64(-r.Points.OffTrack))
	}
}

func (w *trackWatcher) faults() []fault {
	r := w.rules
	side := (r.Hexagon.Small + r.Hexagon.Big) / 2 // of a hexagon down the middle
	short := int(float64(w.ticks-w.offTicks)*fairPace*r.Ship.MaxSpeed/side) - w.gates
	return []fault{
		w.off.fault("off-track",
			"Stay between the hexagons. Go more slowly, and before each corner face inward and tap thrust.",
			"You were off the track for %d%% of the time.", percent(w.offTicks, w.ticks)),
		account{short, float64(short * r.Points.Gate)}.fault("few-gates",
			"Make for the lit gate, and keep going clockwise. Only that gate counts.",
			"You passed %s in %.0f seconds.", plural(w.gates, "gate"), seconds(w.ticks, game.ToMillis(r.Tick))),
	}
}
