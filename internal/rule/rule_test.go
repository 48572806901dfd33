package rule

import (
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"

	"go.starlark.net/starlark"
)

var (
	names  = []string{"past", "last", "run", "value"}
	scores = []string{"total", "speed"}
	past   = []Trial{
		{Kind: "practice", Name: "shared", Session: 1, Trial: 1, Emphasis: "speed", Scores: map[string]float64{"total": 100, "speed": 2.5}},
		{Kind: "test", Name: "solo", Session: 2, Trial: 3, Scores: map[string]float64{"total": -40}},
	}
	env = Env{Past: past, Run: past[:1], Value: 1}
)

func evaluate(source string) (float64, error) {
	r, err := Compile(source, names, scores)
	if err != nil {
		return 0, err
	}
	return r.Number(env)
}

func TestValues(t *testing.T) {
	for source, want := range map[string]float64{
		"last.total":                                       -40,
		"last.session * 10 + last.trial":                   23,
		"mean([t.total for t in past])":                    30,
		"mean([t.total > 0 for t in past])":                0.5,
		"sum([])":                                          0,
		"sum([t.total for t in past if t.kind == 'test'])": -40,
		"getattr(run[-1], run[-1].emphasis)":               2.5,
		"getattr(last, 'speed', 7)":                        7,
		"1 if hasattr(last, 'speed') else 2":               2,
		"[5, 6][value]":                                    6,
		"{'solo': 3}.get(last.name, 0)":                    3,
		"max(past, key=lambda t: t.total).session":         1,
		"max(*[1, 2])":                                     2,
		"len(past[1:] + run) % 3":                          2,
		"int(last.name.startswith('so'))":                  1,
		"round(2.5) - round(-0.5)":                         4,
		"round(1.256, 2)":                                  1.26,
		"round(1250, ndigits=-2)":                          1300,
		"value / 2":                                        0.5,
		"1 + # one\n  2":                                   3,
	} {
		if got, err := evaluate(source); got != want || err != nil {
			t.Errorf("%s = %v (error %v), want %v", source, got, err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	// doubling repeats an expression of a0 forty times over.
	doubling := func(first, next string) string {
		var loops strings.Builder
		for i := range 40 {
			fmt.Fprintf(&loops, " for a%d in [%s]", i+1, strings.ReplaceAll(next, "a0", fmt.Sprint("a", i)))
		}
		return "len([a40 for a0 in [" + first + "]" + loops.String() + " if a40 == a40])"
	}
	for source, want := range map[string]string{
		"value +":                        `not one Starlark expression: got end of file, want primary expression, at the end of "value +"`,
		"value = 1":                      "not one Starlark expression",
		"1 +\n)":                         "not one Starlark expression",
		"last.total > “5”":               "not one Starlark expression",
		"load('a', 'b')":                 "not one Starlark expression",
		"valu + last.totl":               `did you mean "value"?`,
		"last.totl + vaule":              `no trial has the score "totl"; did you mean "total"?`,
		"1 if true else 0":               `did you mean "True"?`,
		"print(1)":                       `has no name "print"`,
		"past.append(1)":                 `no trial has the score "append"`,
		"last.speed":                     `trial "solo" has no score "speed"`,
		"past[-3].total":                 "out of range",
		"mean([])":                       "the list is empty",
		"sum(past)":                      "want numbers",
		"1 / 0":                          "division by zero",
		"value > 0":                      "must give a number, not a value of type bool",
		"float('inf')":                   "finite",
		strings.Repeat("1+", 1000) + "1": "up to 2000",

		"len([0] * 100000000)":                               "more than 1000000 steps",
		"len(getattr('a' * 9999, 'join')([''] * 9999))":      "more than 1000000 steps",
		"len(list(range(1000000000)))":                       "more than 1000000 steps",
		"len([0 for a in range(9999) for b in range(9999)])": "more than 1000000 steps",
		"(lambda f: f(f))(lambda f: f(f))":                   "recursively",
		doubling("'a'", "a0 + a0"):                           "more than 1000000 steps",
		doubling("0", "(a0, a0)"):                            "more than 1000000 steps",
		doubling("3", "a0 * a0"):                             "too large",
	} {
		if _, err := evaluate(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: error = %v, want %q", source, err, want)
		}
	}
}

func TestBoolConcurrently(t *testing.T) {
	r, err := Compile("last.total > 0 if past else len(past)", names, scores)
	if err != nil {
		t.Fatal(err)
	}
	var wg sync.WaitGroup
	for i := range 12 {
		wg.Go(func() {
			n := i % 3
			if got, err := r.Bool(Env{Past: past[:n]}); got != (n == 1) || (err != nil) != (n == 0) {
				t.Errorf("after %d trials, got %v (error %v)", n, got, err)
			}
		})
	}
	wg.Wait()
}

// FuzzRules checks that a rule gives the same answer twice, and that metering
// leaves it the answer that Starlark alone would give.
func FuzzRules(f *testing.F) {
	f.Add("mean([t.total * 2 for t in past if t.kind != 'test'][-3:]) % 7")
	f.Add("max(past, key=lambda t: t.total).session if last else {'a': 1}.get('a', -value)")
	f.Add("round(sum(sorted(range(9), reverse=True)) / len(dict(zip(*[[1], [2]]))), 2) # a\n + (1 << 3)")
	f.Fuzz(func(t *testing.T, source string) {
		got, err := evaluate(source)
		if again, errAgain := evaluate(source); got != again || fmt.Sprint(err) != fmt.Sprint(errAgain) {
			t.Fatalf("it gives %v, %v and then %v, %v", got, err, again, errAgain)
		}
		if err != nil {
			return
		}
		globals := starlark.StringDict{"past": trials(past), "last": trial{&past[1]}, "run": trials(env.Run), "value": number(env.Value)}
		maps.Copy(globals, predeclared)
		expr, _ := parse(source) // as it has been already
		plain, err := starlark.EvalExprOptions(dialect, &starlark.Thread{}, expr, globals)
		if want, _ := starlark.AsFloat(plain); err != nil || got != want {
			t.Fatalf("it gives %v, but with no meter %v, %v", got, plain, err)
		}
	})
}
