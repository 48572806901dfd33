package fortress

import (
	"fmt"
	"math"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A siegeWatcher follows the attack on the fortress, under any rules.
//
// It cuts play into gaps, each ending with a hit. The gaps in which the ship
// flew well give the player's own rate of hitting. Whatever the other gaps fall
// short of that rate is charged to the flying, and only then is the rate itself
// judged, against a modest standard.
type siegeWatcher struct {
	tick                    game.Millis
	weak, double, hit, kill int
	beat                    int // of an automatic gun, or 0
	turns                   bool
	flight                  *flightWatcher   // if the rules are classic's
	sparing                 func(*View) bool // reports a good reason to hold fire

	early, late account
	undone      int // hits, by early doubles
	fired, hits int // while there was no mine to shoot at

	gap struct {
		ticks, fast int
		away        bool
	}
	calm, all struct{ ticks, hits int }
}

const (
	// modestGap is the standard: a hit in twice the time that the rules demand.
	modestGap = 2

	// redoYield is the share of its face value that is lost with a hit that must
	// be made again. The longer scene brings more mines, which make up the rest.
	redoYield = 0.7
)

// worth returns a hit's share of all that a fortress earns.
func (w *siegeWatcher) worth() float64 { return float64(w.weak*w.hit+w.kill) / float64(w.weak+1) }

// progress returns what is lost with a hit that earns its own award and does
// nothing for the kill.
func (w *siegeWatcher) progress() float64 {
	each := float64(w.kill-w.hit) / float64(w.weak+1)
	if w.flight != nil && w.flight.rules.Mine.Enabled {
		return float64(redoYield * each)
	}
	return each
}

func (w *siegeWatcher) standard() float64 { return 1 / float64(modestGap*max(w.double, w.beat, 2)) }

// rate returns the hits a tick when the flying is good. Until there has been
// some good flying, that is taken to be half the standard. It is never less
// than the rate over all gaps, so that bad flying gets no credit.
func (w *siegeWatcher) rate() float64 {
	const prior = 100 // ticks
	calm := (float64(w.calm.hits) + float64(prior/2*w.standard())) / float64(w.calm.ticks+prior)
	return max(calm, float64(w.all.hits)/float64(max(w.all.ticks, 1)))
}

func (w *siegeWatcher) watch(s *sight) {
	if s.watched == 0 {
		return
	}
	was, hit := s.before.Panel.Vulnerability, s.heard("hit-fortress")
	switch {
	case s.heard("vlner-reset"):
		w.undone += was
		w.early.add(float64(float64(was+1) * w.progress()))
	case s.heard("vlner-increased") && was > w.weak:
		w.late.add(w.progress())
	}

	if s.Mine == nil && s.Ship != nil && s.Fortress != nil && (w.sparing == nil || !w.sparing(s.View)) {
		w.gap.ticks++
		w.fired += dmath.OneIf(s.heard("missile-fired"))
		w.hits += dmath.OneIf(hit)
	}
	if f := w.flight; f != nil && f.rules.thrusts() {
		w.gap.away = w.gap.away || f.away
		w.gap.fast += dmath.OneIf(s.Mine == nil && f.isFast(s.Ship))
	}
	// A long gap is closed too, or a player who never hits would never be judged.
	if long := 20 * max(w.double, w.beat, 2); hit || sceneReset(s.frame) || w.gap.ticks >= long {
		w.closeGap(dmath.OneIf(hit))
	}
}

func (w *siegeWatcher) closeGap(hits int) {
	gap := &w.gap
	w.all.ticks, w.all.hits = w.all.ticks+gap.ticks, w.all.hits+hits
	loss := func(rate float64) float64 {
		return float64((float64(float64(gap.ticks)*rate) - float64(hits)) * w.worth())
	}
	switch {
	case gap.away:
		w.flight.charge(loss(w.rate()))
	case 2*gap.fast > gap.ticks:
		// One who is mostly fast has few calm gaps, and those are the lucky ones.
		const best = 1.6 // times the standard, which is as much as anyone keeps up
		w.flight.fast.cost += loss(min(w.rate(), float64(best*w.standard())))
	default:
		w.calm.ticks += gap.ticks
		w.calm.hits += hits
	}
	gap.ticks, gap.fast, gap.away = 0, 0, false
}

func (w *siegeWatcher) faults() []fault {
	short := float64(float64(w.calm.ticks+w.gap.ticks)*w.standard()) - float64(w.calm.hits)
	idle := account{times: int(max(short, 0)), cost: float64(short * w.worth())}
	spacing := math.Ceil(10*seconds(w.double, w.tick)) / 10
	missing := w.turns && (w.beat > 0 || w.fired >= leastTimes && 3*w.hits < 2*w.fired)

	return slices.Concat(
		when(w.beat == 0,
			w.early.fault("early-doubles",
				fmt.Sprintf("Space your shots at least %.1f seconds apart. Fire twice quickly only once VLNER shows %d.", spacing, max(w.weak-1, 0)),
				"You fired a double too early %s, which undid %s.", plural(w.early.times, "time"), plural(w.undone, "hit")),
			w.late.fault("no-double",
				fmt.Sprintf("Finish the fortress off. Once VLNER shows %d, fire twice as quickly as you can.", max(w.weak-1, 0)),
				"You spent %s on a fortress that was already weak enough.", plural(w.late.times, "more single hit"))),
		when(missing, idle.fault("poor-aim",
			"Keep the ship's nose on the fortress. Turn in short taps as you move round it.",
			"Only %d of your %s hit it.", min(w.hits, w.fired), plural(w.fired, "shot"))),
		when(!missing && w.beat == 0, idle.fault("too-few-shots",
			fmt.Sprintf("Keep firing at the fortress, in a steady rhythm of a shot every %.1f seconds.", spacing+0.1),
			"You hit it %s, where there was time for %d hits at an easy pace.", plural(w.hits, "time"), w.hits+idle.times)),
	)
}
