package study

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
)

// ruled returns a study with the given keys in trial t, and these steps.
func ruled(t *testing.T, keys, steps, rest string) *Study {
	t.Helper()
	return mustLoad(t, `format: 1
name: x
seed: 0
trials: {t: {game: fortress, `+keys+`}, plain: {game: fortress}}
sessions: {s: {seats: [a], steps: [`+steps+`]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, seats: {a: p}}]}}
`+rest)
}

// play scores the totals in turn, and describes each choice. A "!" marks an error.
func play(s *Study, totals []float64, describe func(Choice) string) string {
	var past []Played
	var got []string
	for i, total := range totals {
		step := &s.Conditions[0].Orders[0][i]
		choice, err := step.Choose(past)
		if got = append(got, describe(choice)); err != nil {
			got[i] += "!"
		}
		past = append(past, Played{step, game.Scores{"total": total}, choice.Emphasis, choice.Adapted})
	}
	return strings.Join(got, " ")
}

func TestEmphasisAdvances(t *testing.T) {
	const scheme = `{order: [control, Speed, points], advance: "len(run) >= 2 and 1 / run[-1].total > 0"}`
	for _, tt := range []struct {
		name, steps string
		totals      []float64
		want        string
	}{
		{
			"one stage at a time, and the last stays", "{test: t, repeat: 7, emphasis: " + scheme + "}",
			[]float64{1, 1, 1, 1, 1, 1, 1},
			"control control speed speed points points points",
		},
		{
			"not until the rule holds", "{test: t, repeat: 4, emphasis: " + scheme + "}",
			[]float64{1, -1, 1, 1},
			"control control control speed",
		},
		{
			"a failure keeps the stage", "{test: t, repeat: 5, emphasis: " + scheme + "}",
			[]float64{1, 1, 1, 0, 1},
			"control control speed speed speed!",
		},
		{
			"an alias carries on past other trials", "{test: t, emphasis: &e " + scheme + "}, {test: t, emphasis: points}, {test: plain, repeat: 2, emphasis: *e}",
			[]float64{1, 1, 1, 1},
			"control points control speed",
		},
		{
			"a copy starts afresh", "{test: t, repeat: 3, emphasis: " + scheme + "}, {test: t, emphasis: " + scheme + "}",
			[]float64{1, 1, 1, 1},
			"control control speed control",
		},
	} {
		if got := play(ruled(t, "preset: classic", tt.steps, ""), tt.totals, func(c Choice) string { return c.Emphasis }); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestParametersAdapt(t *testing.T) {
	for _, tt := range []struct {
		name, keys string
		totals     []float64 // the second is of another trial
		want       string
	}{
		{
			"from the trial's own value", `set: {mine.speed: 0.1}, adapt: {mine: {speed: value + 0.1}}`,
			[]float64{0, 0, 0, 0},
			"[mine.speed:0.1] [] [mine.speed:0.2] [mine.speed:0.3]",
		},
		{
			"a duration is in seconds", `adapt: {Duration: value / 2 + last.total}`,
			[]float64{9, 0.5, 0, 0},
			"[duration:3m0s] [] [duration:1m30.5s] [duration:45.25s]",
		},
		{
			"a fraction is no whole number", `adapt: {ship.hits: value + last.total}`,
			[]float64{0, 2, 0.5, 0},
			"[ship.hits:4] [] [ship.hits:6] [ship.hits:6]!",
		},
		{
			"one out of range does not hold back another", `adapt: {mine.speed: value + 40, ship.hits: value + 1}`,
			[]float64{0, 0, 0, 0},
			"[mine.speed:4 ship.hits:4] [] [mine.speed:44 ship.hits:5] [mine.speed:44 ship.hits:6]!",
		},
		{
			"two can move together", `adapt: {mine.iff_min: value - 0.2, mine.iff_max: value - 0.2}`,
			[]float64{0, 0, 0},
			"[mine.iff_max:400ms mine.iff_min:250ms] [] [mine.iff_max:200ms mine.iff_min:50ms]",
		},
	} {
		got := play(ruled(t, tt.keys, "{test: t}, {test: plain}, {test: t, repeat: 2}", ""), tt.totals, func(c Choice) string {
			for name, value := range c.Adapted {
				if set := c.Setup.Config.Params[name]; set != value {
					t.Errorf("%s: %s is %s, but the game has %s", tt.name, name, value, set)
				}
			}
			return strings.TrimPrefix(fmt.Sprint(c.Adapted), "map")
		})
		if got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestAdaptingKeepsTheControls(t *testing.T) {
	type params struct {
		Crews int `param:"crews"`
	}
	catalog := game.Catalog{{Name: "fortress", Presets: []game.Preset{
		game.NewPreset("usual", "", params{1}, func(p params) (game.Rules, error) { return crews{n: p.Crews}, nil }),
	}}}
	text := strings.NewReplacer("instructions: [page]", "adapt: {crews: value + 1}", "test: t", "test: t, repeat: 2").Replace(minimal("{text: Go}"))
	s, err := LoadFiles(map[string][]byte{"s.yaml": []byte(text)}, "s.yaml", catalog)
	if err != nil {
		t.Fatal(err)
	}
	if got := play(s, []float64{0, 0}, func(c Choice) string { return c.Adapted["crews"] }); got != "1 1!" {
		t.Errorf("got %s, want an error and no change", got)
	}
}

// crews is a drill whose controls depend on a number.
type crews struct {
	drill
	n int
}

func (c crews) Spec() game.Spec {
	spec := c.drill.Spec()
	spec.Controls = spec.Controls[:c.n]
	return spec
}

func TestBonus(t *testing.T) {
	s := ruled(t, "preset: classic", "{practice: t}, {test: t}", `pay: {bonus: "0.01 * sum([t.total for t in past if t.kind == 'test'])"}`)
	steps := s.Conditions[0].Orders[0]
	for total, want := range map[float64]float64{250: 2.5, -250: 0} {
		past := []Played{{Step: &steps[0], Scores: game.Scores{"total": 900}}, {Step: &steps[1], Scores: game.Scores{"total": total}}}
		if got, err := s.Pay.Bonus(past); got != want || err != nil {
			t.Errorf("a test of %v earns %v (error %v), want %v", total, got, err, want)
		}
	}
	if got, err := new(Pay).Bonus(nil); got != 0 || err != nil {
		t.Errorf("no rule gives %v (error %v)", got, err)
	}
}
