package fortress

import (
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A mineWatcher judges each mine when it ends. One that was mishandled is
// charged with the difference from what this player makes of a mine when all
// goes well: in Points and Speed, in damage, and in time.
type mineWatcher struct {
	rules  *classicRules
	flight *flightWatcher
	foes   string // empty if the coach missed the briefing, and so cannot judge

	mine         *sighting
	friend, foe  handling
	earned       int // Points and Speed, since the first frame
	shot, struck int // mines that were fair game and were shot, and that reached the ship

	mistimed, unidentified, spoiled, slow account
	quick, late                           intervals
	pairs                                 int // double presses on foes
}

// A sighting is what has been seen of one mine.
type sighting struct {
	born   int
	bornAt game.Millis
	foe    bool

	pressed, mistimed, identified, away bool
}

// handling describes the mines of one class.
type handling struct {
	seen       int
	fair       float64 // what a practised player makes of one
	worth, age mean    // of those that were shot with no mistake
}

type intervals struct{ n, sum int }

func newMineWatcher(r *classicRules, flight *flightWatcher) *mineWatcher {
	// A fair time is within the second step of each of Speed's tables.
	age := 2 * r.Speed.AgeStep
	class := func(award int) handling {
		fair := float64(r.Speed.speed(age) + award)
		return handling{fair: fair, worth: guess(fair), age: guess(float64(age))}
	}
	return &mineWatcher{rules: r, flight: flight, friend: class(r.Points.Friend), foe: class(r.Points.Foe + lookUp(r.Speed.ByDelay, 2, 1))}
}

func (w *mineWatcher) watch(s *sight) {
	if s.Foes != "" {
		w.foes = s.Foes
	}
	w.earned += s.Panel.Points + s.Panel.Speed - s.before.Panel.Points - s.before.Panel.Speed
	if m := w.mine; m != nil {
		w.follow(m, s)
		if s.Mine == nil {
			w.judge(m, s)
			w.mine = nil
		}
	} else if s.heard("mine-appeared") && s.Mine != nil && w.foes != "" {
		w.mine = &sighting{born: s.tick, bornAt: s.time, foe: strings.Contains(w.foes, s.Panel.IFF)}
	}
}

func (w *mineWatcher) follow(m *sighting, s *sight) {
	m.away = m.away || w.flight.away
	m.pressed = m.pressed || slices.ContainsFunc(s.presses, func(in game.Input) bool {
		return in.Control == mineIdentify && in.At >= m.bornAt
	})
	if !m.foe || m.identified || !s.heard("iff-interval") || s.Mine == nil {
		return
	}
	w.pairs++
	interval := s.Panel.Interval
	if m.identified = w.rules.Mine.identifies(game.Millis(interval)); m.identified {
		return
	}
	kind := &w.late
	if game.Millis(interval) < game.ToMillis(w.rules.Mine.IFFMin) {
		kind = &w.quick
	}
	m.mistimed = true
	kind.n++
	kind.sum += interval
}

func (w *mineWatcher) judge(m *sighting, s *sight) {
	r, class, award := w.rules, &w.friend, w.rules.Points.Friend
	if m.foe {
		class, award = &w.foe, r.Points.Foe
	}
	class.seen++
	shot, struck := s.heard("mine-shot"), s.heard("mine-hit-ship")
	age := float64(s.tick - m.born)
	worth := float64(s.Panel.Speed - s.before.Panel.Speed + award*dmath.OneIf(shot))
	if struck {
		worth -= r.hitCost(s)
	}
	// Time is worth what it would earn without these mistakes.
	perTick := max((float64(w.earned)+w.mistimed.cost+w.spoiled.cost+w.unidentified.cost)/float64(s.watched), 0)
	loss := class.worth.value() - worth + float64((age-class.age.value())*perTick)

	switch ranItsCourse := shot || struck || s.heard("mine-expired"); {
	case !m.foe && m.pressed:
		w.spoiled.add(loss)
	case m.mistimed:
		w.mistimed.add(loss)
	case s.heard("shell-hit-ship"):
		w.flight.chargeShell(loss)
	case !ranItsCourse: // a kill cleared the field
	case m.foe && !m.identified && !shot:
		w.unidentified.add(loss)
	case m.away:
		w.flight.charge(loss)
	default:
		w.slow.add(class.fair - worth)
		w.struck += dmath.OneIf(struck)
		if shot {
			w.shot++
			class.worth.add(worth)
			class.age.add(age)
		}
	}
}

func (w *mineWatcher) faults() []fault {
	p := &w.rules.Mine
	least, most := p.IFFMin.Milliseconds(), p.IFFMax.Milliseconds()
	habit, how, mend := w.late, "slow", "Make your double press of IFF quicker"
	if w.quick.n > w.late.n {
		habit, how, mend = w.quick, "quick", "Make your double press of IFF slower"
	}
	return []fault{
		w.mistimed.fault("iff-mistimed",
			fmt.Sprintf("%s. Aim for %d ms between the presses, and check it under INTRVL.", mend, (least+most)/2),
			"Of your %d tries on foes, %d were too %s, at %d ms on average where %d to %d is needed.",
			w.pairs, habit.n, how, habit.sum/max(habit.n, 1), least, most),
		w.unidentified.fault("iff-missed",
			"When a mine shows one of your foe letters, press IFF twice, and then shoot it.",
			"You made no double press for %d of %s.", w.unidentified.times, plural(w.foe.seen, "foe")),
		w.spoiled.fault("iff-on-friend",
			"Read the letter before you press IFF. If it is not a foe's, just shoot the mine.",
			"You pressed IFF for %d of %s, which spoiled your weapon.", w.spoiled.times, plural(w.friend.seen, "friend")),
		w.slow.fault("slow-on-mines",
			"Deal with each mine as soon as it appears. The sooner you shoot it, the more it earns.",
			"Of %s that you could have shot, you shot %d%s, and %d reached your ship.",
			plural(w.slow.times, "mine"), w.shot, w.delay(), w.struck),
	}
}

// delay says how long the mines that were shot had lasted.
func (w *mineWatcher) delay() string {
	if w.shot == 0 {
		return ""
	}
	guessed := 2 * 2 * w.rules.Speed.AgeStep
	ticks := int(w.friend.age.sum+w.foe.age.sum) - guessed
	return fmt.Sprintf(" (after %.1f seconds on average)", seconds(ticks, game.ToMillis(w.rules.Tick))/float64(w.shot))
}
