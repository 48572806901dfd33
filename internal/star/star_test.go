package star

import (
	"fmt"
	"strings"
	"testing"
)

// play runs the body of act for some turns, and returns the last answer or the error.
func play(t *testing.T, body string, seed uint64, turns int) string {
	t.Helper()
	script, err := Compile("bot.star", "def act(frame, memory):\n  "+strings.ReplaceAll(body, "\n", "\n  "))
	if err != nil {
		return err.Error()
	}
	p, err := script.Start(t.Context(), map[string]int{"n": 7}, seed, func(string) {})
	var answer []Entry
	for tick := 0; tick < turns && err == nil; tick++ {
		answer, err = p.Act(t.Context(), map[string]int{"tick": tick})
	}
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%s", answer)
}

func TestScripts(t *testing.T) {
	const tooMuch = "more than 1000000 steps"
	for body, want := range map[string]string{
		`memory["n"] = memory.get("n", welcome["n"]) + frame["tick"]` + "\nreturn memory": "[{n 10}]",
		`return {"a": math.angle(0, 2), "b": math.round(math.cos(60) * 4)}`:               "[{a 90.0} {b 2}]",

		// Metering leaves the language as it was.
		"a = [1]\nb = a\na += [2]\nreturn {'b': b}":                                         "[{b [1,2]}]",
		"d = {1: 1, 2: 1}\nk = [1, 2]\nd[k.pop()] += 5\nreturn {'d': [d[1], d[2]], 'k': k}": "[{d [1,6]} {k [1]}]",
		"return {'s': sorted(['bb', 'a'], key=len), 'n': 1 not in [2], 'f': '%d!' % 3}":     `[{s ["a","bb"]} {n true} {f "3!"}]`,
		"big = list(range(50000))\nfor i in range(5000):\n  big.append(len(big))":           "[]",

		"x = 1\nreturn frame['ship']": `bot.star:3:15: key "ship" not in dict`,
		"return nope":                 "bot.star:2:10: undefined: nope",
		"return 3":                    "bot.star:1:1: in what act returned: got int",
		"return act(frame, memory)":   "called recursively",
		"welcome['n'] = 1":            "frozen",

		"while True:\n  pass":                                          tooMuch,
		"x = 0\nwhile True:\n  x += 1":                                 "bot.star:4:7: it takes " + tooMuch,
		"x = [0] * 100000000":                                          tooMuch,
		"x = list(range(1000000000))":                                  tooMuch,
		"s = 'ab'\nfor i in range(40):\n  s += s":                      tooMuch,
		"s = 'a' * 5000\ns = s.replace('a', s)":                        tooMuch,
		"s = 'a' * 5000\ns = s.join(['']*5000)":                        tooMuch,
		"s = 'a' * 5000\ns = ('{0}' * 5000).format(s)":                 tooMuch,
		"s = 'a' * 5000\ns = ('%(s)s' * 5000) % {'s': s}":              tooMuch,
		"x = ()\nfor i in range(60):\n  x = (x, x)\nmemory[x] = 1":     tooMuch,
		"x = 3\nfor i in range(40):\n  x *= x":                         "grown too large",
		"x = []\nx.append(x)\nprint(x)":                                "contains itself",
		"memory[frame['tick']] = [0] * 600000":                         "its memory holds more than",
		"x = [0] * 600000\nmemory[frame['tick']] = lambda: x":          "its memory holds more than",
		"x = [0] * 600000\nmemory[frame['tick']] = x.append\nx = None": "its memory holds more than",
	} {
		if got := play(t, body, 1, 3); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestTheSeedDecidesRandomDraws(t *testing.T) {
	const body = `return {"x": random.random(), "y": random.choice(range(1000))}`
	if a, b, c := play(t, body, 1, 2), play(t, body, 1, 2), play(t, body, 2, 2); a != b || a == c {
		t.Errorf("seed 1 gave %s and %s, and seed 2 gave %s", a, b, c)
	}
}

func TestCompileReportsEveryMistake(t *testing.T) {
	_, err := Compile("bot.star", "\ndef play(frame):\n  return z\n")
	for _, want := range []string{"def act(frame, memory)", "bot.star:3:10: undefined: z"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %q", err, want)
		}
	}
}

func TestANullDoesNotHideTheRest(t *testing.T) {
	_, err := Compile("bot.star", "def act(frame, memory):\n  pass\x00\n  return {'a': 1}\n")
	if want := "bot.star:2:7: there is a null character"; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("err = %v, want %q", err, want)
	}
}

func TestAScriptLoadsOnlyItsGamesLibrary(t *testing.T) {
	library := map[string]string{"kit": "_n = welcome['n']\nseen = []\ndef make(f):\n  return lambda frame, memory: {'a': f(_n)}\ndef spin(n):\n  while n:\n    n += 1\n"}
	for source, want := range map[string]string{
		"load('kit', 'make')\nact = make(lambda n: n + 1)":                  "[{a 8}]",
		"load('kit', 'make')\nact = make(lambda n:\n  n // 0)":              "bot.star:3:5: ",
		"load('kit', 'make', 'spin')\nact = make(spin)":                     "bot.star:2:1: it takes more than",
		"load('kit', 'make', 'seen')\nact = make(lambda n: seen.append(n))": "frozen list",
		"load('kit', 'mak')\nact = mak(1)":                                  `kit has no "mak"; did you mean "make"? choose from: seen, make, spin`,
		"load('../other.star', 'make')\nact = make(1)":                      "bot.star:1:1: a script is one file",
		"load('kit', 'make')\nact = make":                                   "bot.star:2:1: function make accepts 1 positional argument",
	} {
		var answer []Entry
		var p *Player
		script, err := Compile("bot.star", source)
		if err == nil {
			err = script.Link(library)
		}
		if err == nil {
			p, err = script.Start(t.Context(), map[string]int{"n": 7}, 0, nil)
		}
		if err == nil {
			answer, err = p.Act(t.Context(), nil)
		}
		if got := fmt.Sprintf("%s %v", answer, err); !strings.Contains(got, want) {
			t.Errorf("%s\ngot %s\nwant %s", source, got, want)
		}
	}
}
