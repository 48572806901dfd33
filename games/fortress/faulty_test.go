package fortress

import (
	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A flaw is a bad habit that can be given to the expert. It is named by the
// topic of the advice that would mend it.
type flaw struct {
	topic string

	// chances holds, for each severity, the probability of giving way to the
	// habit when there is occasion to.
	chances [3]float64
}

var (
	severities = []string{"mild", "moderate", "severe"}

	flaws = []flaw{
		{"too-fast", [3]float64{0.35, 0.65, 1}},            // each scene: orbits at 3.5
		{"wrapping", [3]float64{0.08, 0.2, 0.5}},           // each scene: flies off the edge
		{"leaving-hexagons", [3]float64{0.1, 0.25, 0.6}},   // each scene: drifts out, and fights from there
		{"circling-too-slowly", [3]float64{0.1, 0.3, 0.8}}, // each scene: orbits at 0.3
		{"early-doubles", [3]float64{0.015, 0.05, 0.15}},   // each shot: fires another at once
		{"iff-mistimed", [3]float64{0.25, 0.5, 0.8}},       // each double press: too quick or too slow
		{"iff-on-friend", [3]float64{0.2, 0.45, 0.9}},      // each friend: presses IFF
		{"bonus-missed", [3]float64{0.35, 0.65, 1}},        // each pair: overlooks it
		{"bonus-early", [3]float64{0.35, 0.65, 1}},         // each pair: presses on the first $
		{"bonus-wrong", [3]float64{0.35, 0.65, 1}},         // each pair: takes what is worth less
	}
)

// A character is a set of flaws, each with the index of its severity.
type character struct {
	flaws map[string]int

	// unhurried slows the player underneath, as people are slower than the
	// expert: fewer shots, and a wait before reacting to a mine or a bonus.
	unhurried bool
}

// A faulty is the expert of classic with some flaws. It knows nothing of the coach.
type faulty struct {
	character
	rules *classicRules
	hands *agent.Hands
	dice  map[string]*dmath.Rand // one each, so that removing a flaw leaves the others' draws alone

	mine   *lookout
	pilot  *classicPilot
	usual  orbit
	errand string // the flaw of flight that has hold of this scene

	shot, extra     int   // ticks of the last shot and of a needless one
	presses         []int // ticks at which to press IFF
	hasty           bool  // its bad double presses are too quick, not too slow
	dollars, dollar int   // in a row, and the tick of the latest
	greed           string
}

func newFaulty(r *classicRules, c character, seed uint64) *faulty {
	a := &faulty{
		character: c, rules: r, hands: agent.NewHands(solo(r.Spec())),
		dice: map[string]*dmath.Rand{}, mine: &lookout{rules: r, due: r.Mine.Wait}, hasty: seed%2 == 0,
	}
	for i, f := range flaws {
		a.dice[f.topic] = new(dmath.NewRand(seed, uint64(100+i)))
	}
	a.pilot = newClassicPilot(r, a.mine)
	a.usual = a.pilot.orbit
	return a
}

// yields draws whether the player gives way to each habit, and returns the first.
func (a *faulty) yields(topics ...string) (first string) {
	for _, topic := range topics {
		for _, f := range flaws {
			if severity, has := a.flaws[topic]; has && f.topic == topic && a.dice[topic].Chance(f.chances[severity]) && first == "" {
				first = topic
			}
		}
	}
	return first
}

func (a *faulty) Act(seen agent.Frame) []game.Input {
	f := frame{View: seen.View.(*View), tick: seen.Tick, time: seen.Time, events: seen.Events}
	a.mine.play(f, a.hands)
	a.fly(f)
	a.identify(f)
	a.collect(f)
	return a.hands.Inputs()
}

// reaction returns the ticks that it takes to notice something.
func (a *faulty) reaction() int { return 10 * dmath.OneIf(a.unhurried) }

func (a *faulty) fly(f frame) {
	r, p, h := a.rules, a.pilot, a.hands
	if f.tick == 0 || sceneReset(f) {
		p.radius, p.speed = a.usual.radius, a.usual.speed
		if a.errand = a.yields("wrapping", "leaving-hexagons"); a.errand == "leaving-hexagons" {
			p.radius, p.speed = 205, 1.8
		}
		switch a.yields("circling-too-slowly", "too-fast") {
		case "circling-too-slowly":
			if a.errand == "" {
				p.speed = 0.3
			}
		case "too-fast":
			p.speed = 3.5
		}
	}
	if f.heard("missile-fired") {
		a.shot = f.tick
		if f.Mine == nil && f.tick != a.extra && f.Panel.Vulnerability < r.Fortress.Weak-2 && a.yields("early-doubles") != "" {
			a.extra = f.tick + 2
		}
	}
	outside := !within(f.Ship.Pos, r.centre(), r.Control.Outer)
	if f.heard("ship-wrapped") || a.errand == "leaving-hexagons" && outside {
		a.errand = ""
	}
	if a.errand != "" {
		course := 235.0 // up and to the left
		if a.errand == "leaving-hexagons" {
			course = 265
		}
		p.watch(f)
		r.burn(f.Ship, dmath.Dir(course).Scale(max(p.speed, 1.6)-0.1).Sub(f.Ship.Vel), h)
		return
	}

	p.play(f, h)
	waiting := f.tick-a.shot < 8 && f.Panel.Vulnerability < r.Fortress.Weak || f.Mine != nil && f.tick-a.mine.born < 2*a.reaction()
	if a.unhurried && waiting {
		h.Hold(missileFire, 0)
	}
	if f.tick+1 == a.extra {
		h.Hold(missileFire, 1)
	}
}

func (a *faulty) identify(f frame) {
	next := f.tick + 1
	switch l := a.mine; {
	case !l.present:
		a.presses = nil
	case len(a.presses) > 0:
	case !l.foe:
		if f.tick == l.born && a.yields("iff-on-friend") != "" {
			a.presses = []int{next + a.reaction(), next + a.reaction() + 6}
		}
	case l.weapon == normal:
		first, gap := next+a.reaction(), 6
		if f.tick > l.born {
			first = next + 10 // it must read INTRVL before trying again
		}
		if a.yields("iff-mistimed") != "" {
			gap = 12 - 9*dmath.OneIf(a.hasty)
		}
		a.presses = []int{first, first + gap}
	}
	if len(a.presses) > 0 && a.presses[0] == next {
		a.hands.Hold(mineIdentify, 1)
		a.presses = a.presses[1:]
	}
}

func (a *faulty) collect(f frame) {
	if f.heard("symbol-shown") {
		if a.dollars, a.dollar = a.dollars+1, f.tick; f.Symbol != dollar {
			a.dollars = 0
		} else if a.dollars == 1 {
			a.greed = a.yields("bonus-early", "bonus-missed", "bonus-wrong")
		}
	}
	due := 2 - dmath.OneIf(a.greed == "bonus-early")
	if f.Symbol != dollar || a.dollars != due || f.tick != a.dollar+a.reaction() || a.greed == "bonus-missed" {
		return
	}
	control := bonusPoints
	if better := a.rules.refillWorth(f) > a.rules.Points.Bonus; better != (a.greed == "bonus-wrong") {
		control = bonusMissiles
	}
	a.hands.Hold(control, 1)
}
