package fortress

import (
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// These tests watch games as an observer with a ruler would, and compare what
// they see with published figures. They read no parameter and no state.

// standardErrors is how far chance may move an estimate. A faithful game
// strays further in about one comparison in 16,000.
const standardErrors = 4

// exact allows for rounding only.
const exact = 1e-9

func shareTolerance(p, n float64) float64 { return standardErrors * math.Sqrt(p*(1-p)/n) }

// A sample sums up observations.
type sample struct{ n, sum, squares, least, most float64 }

func (s *sample) add(x float64) {
	if s.n == 0 || x < s.least {
		s.least = x
	}
	if s.n == 0 || x > s.most {
		s.most = x
	}
	s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x
}

func (s *sample) addFlag(yes bool) {
	if yes {
		s.add(1)
	} else {
		s.add(0)
	}
}

func (s *sample) mean() float64 { return s.sum / s.n }

func (s *sample) sd() float64 { return math.Sqrt(max(s.squares-s.sum*s.mean(), 0) / (s.n - 1)) }

// A comparison is a table of figures, which is logged when the test ends.
type comparison struct {
	t     *testing.T
	table *strings.Builder
}

const comparisonRow = "\n%-28v %-9v %-17v %v"

func newComparison(t *testing.T) comparison {
	t.Helper()
	c := comparison{t, new(strings.Builder)}
	fmt.Fprintf(c.table, comparisonRow, "quantity", "measured", "reference", "observations")
	t.Cleanup(func() { t.Log(c.table) })
	return c
}

func (c comparison) record(name string, n, got float64, reference string, agrees bool) {
	c.t.Helper()
	fmt.Fprintf(c.table, comparisonRow, name, fmt.Sprintf("%.6g", got), reference, int(n))
	if n == 0 || !agrees {
		c.t.Errorf("%s = %v from %v observations, want %s", name, got, n, reference)
	}
}

func (c comparison) row(name string, n, got, want, tolerance float64) {
	c.t.Helper()
	c.record(name, n, got, fmt.Sprintf("%.5g ± %.3g", want, tolerance), math.Abs(got-want) <= tolerance)
}

func (c comparison) between(name string, n, got, low, high float64) {
	c.t.Helper()
	c.record(name, n, got, fmt.Sprint(low, " to ", high), got >= low && got <= high)
}

// constant holds every observation to the figure, by showing the worst.
func (c comparison) constant(name string, s sample, want float64) {
	c.t.Helper()
	worst := s.most
	if want-s.least > s.most-want {
		worst = s.least
	}
	c.row(name, s.n, worst, want, exact)
}

// An observer measures classic games from their frames.
type observer struct {
	stepX, stepY, thrust, turn       sample
	missile, shell, mine             sample
	wait, life, distance, foe, mines sample
	blank, shown, opened             sample
	pairs, surplus                   sample // in a game, and beyond what its symbols lead one to expect

	game struct {
		before                 *View
		foes, symbol           string
		mineSince, symbolSince int // the ticks of the last changes
		mines, symbols, pairs  int
	}
}

func (o *observer) watch(f frame) {
	if f.tick == 0 {
		o.game.foes = f.Foes
	} else {
		if f.Blasts == nil { // an explosion can move or remove anything
			o.watchShip(f, o.game.before.Ship)
			o.watchShots(f, o.game.before)
		}
		o.watchMines(f)
		o.watchSymbols(f)
	}
	o.game.before = f.View
}

func (o *observer) watchShip(f frame, before *Body) {
	if turn := math.Abs(dmath.Turn(before.Angle, f.Ship.Angle)); turn > 0 {
		o.turn.add(turn)
	}
	if f.heard("ship-wrapped") || f.heard("ship-bounced") {
		return
	}
	step := f.Ship.Pos.Sub(before.Pos)
	o.stepX.add(math.Abs(step.X))
	o.stepY.add(math.Abs(step.Y))
	if f.Thrusting && before.Vel.Len() < 4 { // well clear of the limit
		o.thrust.add(step.Dist(before.Vel))
	}
}

func (o *observer) watchShots(f frame, before *View) {
	if len(f.Missiles) > 0 && len(f.Missiles) == len(before.Missiles) && !f.heard("missile-fired") {
		o.missile.add(f.Missiles[0].Pos.Dist(before.Missiles[0].Pos))
	}
	if f.Shells != nil && before.Shells != nil && !f.heard("fortress-fired") {
		o.shell.add(f.Shells[0].Pos.Dist(before.Shells[0].Pos))
	}
	if f.Mine != nil && before.Mine != nil {
		o.mine.add(f.Mine.Pos.Dist(before.Mine.Pos))
	}
}

// watchMines goes by events, because a mine that appears in the path of a
// missile is gone before any view shows it.
func (o *observer) watchMines(f frame) {
	g := &o.game
	for _, e := range f.events {
		elapsed := float64(f.tick - g.mineSince)
		switch e.Name {
		case "mine-appeared":
			g.mines++
			o.wait.add(elapsed)
			o.foe.addFlag(strings.Contains(g.foes, e.Value.(string)))
			if f.Mine != nil {
				o.distance.add(f.Mine.Pos.Dist(f.Ship.Pos))
			}
		case "mine-expired":
			o.life.add(elapsed)
		case "speed-scored", "ship-destroyed", "fortress-destroyed":
		default:
			continue
		}
		g.mineSince = f.tick
	}
}

func (o *observer) watchSymbols(f frame) {
	g := &o.game
	elapsed := float64(f.tick - g.symbolSince)
	switch {
	case sceneReset(f):
	case f.Symbol == g.before.Symbol:
		return
	case f.Symbol == "":
		o.shown.add(elapsed)
	default:
		o.blank.add(elapsed)
		if afterOrdinary := g.symbol != "" && g.symbol != dollar; afterOrdinary {
			if g.pairs < mostPairs {
				o.opened.addFlag(f.Symbol == dollar)
			}
			if f.Symbol == dollar {
				g.pairs++
			}
		}
		g.symbol = f.Symbol
		g.symbols++
	}
	g.symbolSince = f.tick
}

func (o *observer) endGame() {
	g := &o.game
	o.mines.add(float64(g.mines))
	o.pairs.add(float64(g.pairs))
	o.surplus.add(float64(g.pairs) - expectedPairs(g.symbols-1, mostPairs))
	*g = observer{}.game
}

const (
	pairChance = 0.7
	mostPairs  = 6
)

// expectedPairs returns how many pairs begin, on average, in so many symbols
// after an ordinary one. A pair takes three: two $ and the next ordinary one.
func expectedPairs(symbols, allowed int) float64 {
	if symbols <= 0 || allowed == 0 {
		return 0
	}
	return pairChance*(1+expectedPairs(symbols-3, allowed-1)) + (1-pairChance)*expectedPairs(symbols-1, allowed)
}

// skipUnderRace spares millions of ticks that share nothing, and that the race
// detector would make ten times slower.
func skipUnderRace(t *testing.T) {
	t.Helper()
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("too slow with the race detector")
	}
}

func TestValidationClassic(t *testing.T) {
	skipUnderRace(t)
	t.Parallel()
	var o observer
	setup := configure(t, "classic")
	for seed := range uint64(1000) {
		playGame(t, setup, seed, []seat{{"random", pilotControls}}, o.watch)
		o.endGame()
	}

	c := newComparison(t)
	c.row("top speed across (px/tick)", o.stepX.n, o.stepX.most, 5, exact)
	c.row("top speed down (px/tick)", o.stepY.n, o.stepY.most, 5, exact)
	c.constant("thrust (px/tick²)", o.thrust, 0.65)
	c.constant("turn (degrees/tick)", o.turn, 10)
	c.constant("missile speed (px/tick)", o.missile, 30)
	c.constant("shell speed (px/tick)", o.shell, 7)
	c.constant("mine speed (px/tick)", o.mine, 4)
	c.constant("mine wait (ticks)", o.wait, 80)
	c.constant("mine life (ticks)", o.life, 200)
	c.constant("symbol blank (ticks)", o.blank, 40)
	c.constant("symbol shown (ticks)", o.shown, 120)

	// Wherever the ship is, over one mine in 500 falls in the first pixel past
	// the limit. So ten or more of 20,000 should fall in its first quarter.
	c.between("least mine distance (px)", o.distance.n, o.distance.least, 223.5, 223.75)
	c.row("share of foes", o.foe.n, o.foe.mean(), 0.5, shareTolerance(0.5, o.foe.n))

	// The number of mines depends on play, so the rules give only limits: from
	// every mine expiring, 280 ticks apart, to every one ending at once, 80 apart.
	c.between("mines a game", o.mines.n, o.mines.mean(), 14, 48)

	c.row("chance of a pair", o.opened.n, o.opened.mean(), pairChance, shareTolerance(pairChance, o.opened.n))
	c.row("pairs a game", o.pairs.n, o.pairs.mean(), o.pairs.mean()-o.surplus.mean(), standardErrors*o.surplus.sd()/math.Sqrt(o.surplus.n))
	c.row("most pairs in a game", o.pairs.n, o.pairs.most, mostPairs, 0)
}

// The reference figures are from 400 games of the CMU engine, played in the same
// way. They have as much error as ours, and were rounded besides.
func TestValidationRandom(t *testing.T) {
	skipUnderRace(t)
	t.Parallel()
	for _, tt := range []struct {
		preset            string
		total, sd, deaths float64
	}{
		{"autoturn", -8790, 320, 74},
		{"youturn", -7190, 220, 61},
	} {
		t.Run(tt.preset, func(t *testing.T) {
			t.Parallel()
			const games = 400
			setup := configure(t, tt.preset)
			var total, deaths sample
			for seed := range uint64(games) {
				scores := playGame(t, setup, seed, []seat{{"random", pilotControls}}, nil)
				total.add(scores[game.Total])
				deaths.add(scores[deathsScore.Name])
			}
			// Two means differ with a standard error of σ√(2/n), and two SDs of σ√(1/n).
			ofMeans, ofSDs := standardErrors*math.Sqrt(2.0/games), standardErrors*math.Sqrt(1.0/games)
			c := newComparison(t)
			c.row("mean Total", games, total.mean(), tt.total, ofMeans*tt.sd+5)
			c.row("SD of Total", games, total.sd(), tt.sd, ofSDs*tt.sd+5)
			c.row("deaths a game", games, deaths.mean(), tt.deaths, ofMeans*deaths.sd()+0.5)
		})
	}
}
