package fortress

import (
	"fmt"
	"math"
	"slices"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

// A coach looks over the players' shoulders. It knows the parameters, but learns
// about the game in progress only from its frames.
//
// Its watchers each follow one part of the game, and keep an account for every
// fault in that part: how often it was made, and how many points it has cost.
// The coach speaks of the costliest. A fault's cost includes what follows from
// it, such as the shots that a ship adrift did not fire, so each loss is charged
// to one account only. docs/coach.md says how well that works.
type coach struct {
	tick     game.Millis
	ticks    int // in the game
	watchers []watcher

	keys  keys
	sight sight
	first int      // the tick of its first frame, which in a branch is not 0
	quiet int      // until this tick
	said  []string // the topics raised during play
}

// A watcher follows one part of the game. Only those that the game has are made.
type watcher interface {
	watch(*sight)
	faults() []fault
}

// A sight is a frame, with what the coach adds by remembering the one before.
type sight struct {
	frame
	before  *View
	presses []game.Input // of buttons that went down in this tick
	watched int          // ticks so far
}

func (s *sight) pressed(control string) bool {
	return slices.ContainsFunc(s.presses, func(in game.Input) bool { return in.Control == control })
}

// An account is the running tally of one fault.
type account struct {
	times int
	cost  float64 // in points of Total
}

func (a *account) add(cost float64) { a.times, a.cost = a.times+1, a.cost+cost }

// A fault is an account, with what there is to say about it.
type fault struct {
	account
	topic, text, evidence string
}

func (a account) fault(topic, text, evidence string, figures ...any) fault {
	return fault{a, topic, text, fmt.Sprintf(evidence, figures...)}
}

// Advice takes attention from the game, so there is little of it.
const (
	firstWord game.Millis = 20_000 // from the start
	nextWord  game.Millis = 30_000 // from the one before
	lastWord  game.Millis = 10_000 // before the end, when the closing advice is near
	mostWords             = 3
	lookEvery             = 10 // ticks between looks at the accounts

	// A slip is not a habit. A fault is worth mentioning once it has been
	// repeated, and has cost both a round sum and so much a second. It takes
	// twice the sum to interrupt play.
	leastTimes     = 2
	leastCost      = 100
	leastPerSecond = 0.8
)

// coachKind declares a coach. It leaves nothing to chance, so it has no use for a seed.
func coachKind(tick game.Millis, ticks int, watchers func() []watcher) agent.Kind {
	return agent.Kind{
		Name:  "coach",
		Doc:   "watches the players, and advises on the fault that costs them most",
		Coach: true,
		New: func(game.Role, uint64) agent.Agent {
			return &coach{tick: tick, ticks: ticks, watchers: watchers()}
		},
	}
}

func (c *coach) Act(f agent.Frame) []game.Input {
	c.watch(f)
	if !f.Last && !c.mayInterrupt() {
		return nil
	}
	worst, found := c.worst(f.Last)
	// While the worst fault stands, a lesser one would only distract from it.
	if !found || !f.Last && slices.Contains(c.said, worst.topic) {
		return nil
	}
	c.said, c.quiet = append(c.said, worst.topic), f.Tick+c.ticksIn(nextWord)

	evidence := fmt.Sprintf("%s That cost about %.0f points.", worst.evidence, float64(10*math.Round(worst.cost/10)))
	if f.Last {
		evidence += c.praise(worst)
	}
	return []game.Input{agent.Advice{Topic: worst.topic, Text: worst.text, Evidence: evidence}.Input()}
}

func (c *coach) watch(f agent.Frame) {
	s, view := &c.sight, f.View.(*View)
	s.before = s.View
	if s.before == nil {
		s.before, c.first, c.quiet = view, f.Tick, f.Tick+c.ticksIn(firstWord)
	}
	s.frame = frameOf(f)
	s.watched, s.presses = f.Tick-c.first, s.presses[:0]
	for i := range f.Inputs {
		if c.keys.set(&f.Inputs[i]) {
			s.presses = append(s.presses, f.Inputs[i])
		}
	}
	for _, w := range c.watchers {
		w.watch(s)
	}
}

func (c *coach) ticksIn(span game.Millis) int { return int(span / c.tick) }

// mayInterrupt never takes the players' eyes off a mine.
func (c *coach) mayInterrupt() bool {
	s := &c.sight
	return s.tick >= c.quiet && s.tick < c.ticks-c.ticksIn(lastWord) && s.tick%lookEvery == 0 &&
		len(c.said) < mostWords && s.Mine == nil
}

// worst returns the costliest fault that is worth mentioning.
func (c *coach) worst(last bool) (worst fault, found bool) {
	least := float64(leastCost)
	if !last {
		least = 2 * leastCost
	}
	least = max(least, leastPerSecond*seconds(c.sight.watched, c.tick))
	for _, w := range c.watchers {
		for _, f := range w.faults() {
			if f.times >= leastTimes && f.cost >= least && f.cost > worst.cost {
				worst, found = f, true
			}
		}
	}
	return worst, found
}

// praise names the one strategy that is worth keeping whatever else is wrong,
// so that players do not give it up in mending something else.
func (c *coach) praise(worst fault) string {
	for _, w := range c.watchers {
		flight, ok := w.(*flightWatcher)
		if ok && flight.circlesSlowly() && !slices.ContainsFunc(w.faults(), func(f fault) bool { return f.topic == worst.topic }) {
			return fmt.Sprintf(" Keep circling slowly, as you did %d%% of the time.", percent(flight.circling, flight.ticks))
		}
	}
	return ""
}

func seconds(ticks int, tick game.Millis) float64 { return float64(ticks) * float64(tick) / 1000 }

func percent(part, whole int) int { return (100*part + whole/2) / max(whole, 1) }

// plural writes a count of something whose plural takes an s.
func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// A mean starts from a guess, which counts as one observation. It says what a
// player does when all goes well, even one for whom that has yet to happen.
type mean struct{ sum, n float64 }

func guess(x float64) mean { return mean{x, 1} }

func (m *mean) add(x float64) { m.sum, m.n = m.sum+x, m.n+1 }

func (m mean) value() float64 { return m.sum / m.n }
