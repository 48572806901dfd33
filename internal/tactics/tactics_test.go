package tactics

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game/figure"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-4)); diff != "" {
		t.Errorf("%s (-want +got)\n%s", what, diff)
	}
}

func vector(marks string) (v Vector) {
	for _, mark := range marks {
		v.Add(Decision(mark))
	}
	return v
}

// cmd/drillhall checks the paper's Table 1.
func TestTheRuleForL(t *testing.T) {
	for _, tt := range []struct {
		a, b string
		want float64
	}{{"FRFLF", "FRF", 100}, {"FRFLF", "FR", 40}, {"F", "FLFR", 25}, {"FR", "FR", 100}, {"FFFRRL", "FLL", 100.0 / 3}} {
		expect(t, tt.a+" with "+tt.b, DMR(vector(tt.a), vector(tt.b)), tt.want)
	}
}

func TestLimitsAtTheEdges(t *testing.T) {
	inf := math.Inf(1)
	of := func(wins ...float64) (all [3]float64) {
		var levels []level
		for i, won := range wins {
			levels = append(levels, level{float64(i + 1), won, 20 - won})
		}
		all[0], all[1], all[2] = limit(levels)
		return all
	}
	expect(t, "never fails", of(20, 20, 20), [3]float64{inf, inf, inf})
	expect(t, "never wins", of(0, 0, 0), [3]float64{-inf, -inf, -inf})
	expect(t, "does better with more", of(16, 18, 19), [3]float64{inf, inf, inf})
	if got := of(20, 20, 0, 0); math.Abs(got[0]-2.5) > 0.01 || math.Abs(got[1]-2) > 0.1 || math.Abs(got[2]-3) > 0.1 {
		t.Errorf("with a clean break between 2 and 3, got %v", got)
	}
	if got := of(10, 10, 10); got[1] != -inf || got[2] != inf {
		t.Errorf("with half at every number, got %v", got)
	}
}

// R reads "player obstacles won lost", and prints each player's crossing, its
// interval, and Wilson's interval for their first level; then Student's for all.
const inR = `
d <- read.table(file("stdin"), col.names = c("player", "n", "won", "lost"))
for (own in split(d, d$player)) {
  fit <- glm(cbind(won, lost) ~ n, binomial, own)
  at <- -coef(fit)[[1]] / coef(fit)[[2]]
  excess <- function(x) deviance(glm(cbind(won, lost) ~ 0 + I(x - n), binomial, own)) - deviance(fit) - qchisq(0.95, 1)
  end <- function(to) if (excess(to) < 0) sign(to - at) * Inf else uniroot(excess, sort(c(at, to)), tol = 1e-9)$root
  cat(at, end(1), end(8), prop.test(own$won[1], 20, correct = FALSE)$conf.int, "")
}
cat(t.test(d$won[d$n == 4] / 20)$conf.int)`

func TestStatisticsAgreeWithR(t *testing.T) {
	if _, err := exec.LookPath("Rscript"); err != nil && os.Getenv("CI") == "" {
		t.Skip("the statistics were NOT checked: install R, for Rscript")
	}
	random, input := rand.New(rand.NewPCG(1, 2)), ""
	var got []float64
	var fourth [][]figure.Play
	for player := range 12 {
		var levels []level
		crossing, steepness := 2.5+4*random.Float64(), 0.4+random.Float64()
		for n := 1.0; n <= 8; n++ {
			l := level{obstacles: n, lost: 20}
			for range 20 {
				if random.Float64() < 1/(1+math.Exp(steepness*(n-crossing))) {
					l.won, l.lost = l.won+1, l.lost-1
				}
			}
			levels, input = append(levels, l), input+fmt.Sprintln(player, n, l.won, l.lost)
		}
		at, low, high := limit(levels)
		_, from, to := successRate([][]figure.Play{games("", 1, 0, int(levels[0].won), 20)})
		got, fourth = append(got, at, low, high, from, to), append(fourth, games("", 4, 0, int(levels[3].won), 20))
	}
	_, from, to := successRate(fourth)
	got = append(got, from, to)

	r := exec.CommandContext(t.Context(), "Rscript", "--vanilla", "-e", inR)
	r.Stdin = strings.NewReader(input)
	out, err := r.Output()
	if err != nil {
		t.Fatal(err)
	}
	var want []float64
	for word := range strings.FieldsSeq(string(out)) {
		var x float64
		if _, err := fmt.Sscan(word, &x); err != nil {
			t.Fatal(err)
		}
		want = append(want, x)
	}
	expect(t, "R's figures", got, want)
}

var scenarios float64

// games makes some on layouts that all differ. Their obstacles move if they have a speed.
func games(player string, obstacles, speed float64, won, of int) (plays []figure.Play) {
	for i := range of {
		scenarios++
		p := steered(player, scenarios, "F")
		if p.Scores["static_obstacles"] = obstacles; speed > 0 {
			p.Scores["static_obstacles"], p.Scores["mobile_obstacles"], p.Scores[speedScore] = 0, obstacles, speed
		}
		if i < won {
			p.Scores["success"] = 1
		}
		plays = append(plays, p)
	}
	return plays
}

// steered makes a game with a tick for each decision.
func steered(player string, scenario float64, decisions string) figure.Play {
	steering := []float64{0}
	for _, d := range decisions {
		steering = append(steering, map[rune]float64{'L': -1, 'F': 0.1, 'R': 0.11}[d])
	}
	return figure.Play{Player: player, Scores: map[string]float64{"scenario": scenario}, Trace: func(columns ...string) (figure.Trace, error) {
		t := figure.Trace{Params: map[string]string{"dead_zone": "0.1"}}
		for _, name := range columns {
			if t.Columns = append(t.Columns, make([]float64, len(steering))); name == "steering" {
				copy(t.Columns[len(t.Columns)-1], steering)
			}
		}
		return t, nil
	}}
}

func rowsOf(t *testing.T, figures []figure.Figure, name string) [][]any {
	t.Helper()
	i := slices.IndexFunc(figures, func(f figure.Figure) bool { return f.Name == name })
	if i < 0 {
		t.Fatalf("there is no figure %s", name)
	}
	return figures[i].Table.Rows
}

func TestFigures(t *testing.T) {
	moving := func(p figure.Play) figure.Play {
		p.Scores["mobile_obstacles"], p.Scores[speedScore] = 2, 3
		return p
	}
	plays := slices.Concat(
		games("a", 2, 3, 15, 20), games("a", 5, 3, 5, 20), games("a", 2, 8, 1, 4), games("b", 2, 3, 1, 4), games("b", 9, 0, 3, 3),
		[]figure.Play{
			steered("a", -1, "FRFL"), moving(steered("a", -2, "FLFR")), steered("a", -1, "FRFR"), steered("a", -1, "FRRF"),
			moving(steered("a", -2, "FR")), steered("b", -1, "FLF"), steered("b", -1, "FLF"),
		})
	figures, err := Figures(plays)
	if err != nil {
		t.Fatal(err)
	}
	// Each player weighs the same, and repeated layouts are left out.
	expect(t, "mobile", rowsOf(t, figures, "success_mobile")[0], []any{"All players", 2.0, 2, 24, 50.0, 0.0, 100.0})
	expect(t, "static", len(rowsOf(t, figures, "success_static")), 1)
	expect(t, "speed", rowsOf(t, figures, "success_speed")[1][:5], []any{"2 mobile", 8.0, 1, 4, 25.0})
	expect(t, "limit", rowsOf(t, figures, "limits")[0][:5], []any{"a", "mobile at 3 px a tick", 40, 3.0, 3.5})
	expect(t, "DMR", rowsOf(t, figures, "dmr"), [][]any{{"a", 87.5, 25.0, -62.5}, {"b", 100.0, nil, nil}, {"Mean", 93.75, 25.0, -62.5}})

	plays[len(plays)-1].Trace = func(...string) (figure.Trace, error) { return figure.Trace{}, errors.New("lost") }
	figures, err = Figures(plays)
	if err == nil || len(figures) == 0 || slices.ContainsFunc(figures, func(f figure.Figure) bool { return f.Name == "dmr" }) {
		t.Errorf("with a recording lost there should be an error, and every figure but DMR; got %v", err)
	}
}

func TestPlayersWhoAllWinLeaveSomeDoubt(t *testing.T) {
	_, low, high := successRate([][]figure.Play{games("a", 1, 0, 2, 2), games("b", 1, 0, 2, 2)})
	expect(t, "Wilson's for 4 of 4", []float64{low, high}, []float64{4 / (4 + critical), 1})
}

func TestAgentsAreNotAveraged(t *testing.T) {
	plays := slices.Concat(games("one", 2, 0, 1, 1), games("other", 2, 0, 0, 1))
	plays[0].Agent, plays[1].Agent = true, true
	figures, _ := Figures(plays)
	rows := rowsOf(t, figures, "success_static")
	expect(t, "rows", [][]any{rows[0][:5], rows[1][:5]}, [][]any{{"one", 2.0, 1, 1, 100.0}, {"other", 2.0, 1, 1, 0.0}})
}

// The driver turns away from an obstacle that is dangerous and ahead. In the games that
// are held out, they can be made to do the opposite.
func TestExtractFindsAPlantedRule(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	extract := func(heldOutTurn float64) *Rules {
		plays := make([]figure.Play, 8)
		for i := range plays {
			c := [][]float64{nil, nil, nil, {0}, {0}}
			for range 500 {
				danger, bearing, steering := 0.6*random.Float64(), 240*random.Float64()-120, 0.0
				if danger >= 0.2 && math.Abs(bearing) < 45 {
					if steering = -math.Copysign(0.5, bearing); i%4 == 3 {
						steering *= heldOutTurn
					}
				}
				for j, x := range []float64{danger, bearing, 360*random.Float64() - 180, steering, 1} {
					c[j] = append(c[j], x)
				}
			}
			plays[i].Trace = func(...string) (figure.Trace, error) { return figure.Trace{Columns: c}, nil }
		}
		rules, err := Extract(plays, 24)
		if err != nil {
			t.Fatal(err)
		}
		return rules
	}
	rules := extract(1)
	rows := rules.Table().Rows
	turn := rows[slices.IndexFunc(rows, func(row []any) bool { return row[4] != "F" })]
	expect(t, "the turn", turn[1:5], []any{"0.2 or more", "under 45", "any", "L"})
	expect(t, "rules and accuracy", []float64{float64(len(rows)), rules.Fit.Accuracy}, []float64{3, 100})
	fit := extract(-1).Fit
	expect(t, "accuracy against the opposite", []float64{fit.Accuracy, fit.Balanced}, []float64{fit.Baseline, 50})
}
