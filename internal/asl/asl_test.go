package asl

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
)

// A bench runs one agent, whose messages go to itself.
type bench struct {
	*Agent
	printed, complaints []string
	mail                []Message
}

func start(t *testing.T, source string) *bench {
	t.Helper()
	p, err := Parse("a.asl", source)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	b := &bench{}
	send := func(_ *Agent, args []Term) (Term, error) {
		m, err := NewMessage(args[1], args[2])
		if err == nil {
			b.mail = append(b.mail, m)
		}
		return nil, err
	}
	b.Agent = New(p, Options{
		Name: "me", Actions: Actions{{".send", 3}: {Do: send}},
		Print: func(line string) { b.printed = append(b.printed, line) },
		Complain: func(e blame.Mistake) {
			b.printed, b.complaints = append(b.printed, "FAILS"), append(b.complaints, e.Error())
		},
	})
	return b
}

// play takes so many ticks, of a millisecond each.
func (b *bench) play(ticks int) *bench {
	for range ticks {
		if b.Wake(b.now + 1) {
			for ; len(b.mail) > 0; b.mail = b.mail[1:] {
				b.mail = append(b.mail, b.Receive("me", b.mail[0])...)
			}
			b.Think()
		}
	}
	return b
}

func (b *bench) said() string { return strings.Join(b.printed, "; ") }

func TestMistakesInTheText(t *testing.T) {
	for source, want := range map[string]string{
		"+a <- .print(1)\n  .print(2).":             "a.asl:2:3: expected a semicolon or a full stop after the step before, but found .print",
		"+a <- .print(1).\n  .print(2).":            "a.asl:2:3: an action must be inside a plan; perhaps the full stop",
		"+a <- .print(1)":                           "a.asl:1:16: expected a semicolon or a full stop after the step before, but the file ends",
		"+a : b .print(1).":                         "a.asl:1:8: expected <- after the context",
		"+a <- .goto([1, 0 2]).":                    "a.asl:1:19: expected ] or a comma in the list, but found 2",
		"+a <- if (b) { c; d.":                      "expected } or a semicolon",
		"+a <- X \\= 1.":                            `a.asl:1:9: "not equal" is written \==`,
		"+a <- .print(“x”).":                        "plain quotes",
		"+a <- .print(\"x).\n+b.":                   "a.asl:1:14: this quote is not closed",
		"+a <- -+b(1 < (2 < X < 3) < 4).":           "a.asl:1:27: a chain of comparisons cannot have another",
		"/* +a.":                                    "never closed",
		"// ñ\r\n+se\xf1al.":                        "a.asl:2:4: a letter with an accent",
		"+a <- (.\n+b <- ).\n+c.":                   "a.asl:1:8: expected a value, a belief or an action, but found .\na.asl:2:7:",
		"b(" + strings.Repeat("[", 100_000):         "nested more than 100 deep",
		"+a <- " + strings.Repeat("if (a) {", 9999): "nested more than 100 deep",
		strings.Repeat("a. ", 100_000):              "up to 256 KiB",
	} {
		if _, err := Parse("a.asl", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s\n got %v\nwant %s", source, err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for source, want := range map[string]string{
		"// s\xf3lo un comentario\n+a <- .print(a).": "[]",
		"":                                   "[a.asl:1:1: there are no plans here, so the agent will do nothing]",
		"+a <- .prnt(1).":                    "[a.asl:1:7: there is no action .prnt; did you mean .print?]",
		"+a <-\n .nth(1, L).":                "[a.asl:2:2: the number of arguments of .nth is 3, not 2]",
		"+a : .distance(1, 2, D) <- .dump.":  "[a.asl:1:6: there is no action .distance; if it was a custom action in Python, define distance in actions.star, beside this file]",
		"+!a <- .fail.\n-!a <- .print(woe).": "[a.asl:2:1: a plan for a failed goal is never run, here or in pyGOMAS]",
	} {
		p, err := Parse("a.asl", source)
		if err != nil {
			t.Fatal(err)
		} else if got := fmt.Sprint(p.Warnings(nil)); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

// Each program goes wrong in its first intention, and must still run its second.
func TestAMistakeDropsOnlyItsIntention(t *testing.T) {
	for body, want := range map[string]string{
		"X = 1; X = 2":            "a.asl:3:15: this step failed",
		"?hp(5, X)":               "nothing is believed that matches hp(5, _)",
		"!nope(1)":                "there is no plan +!nope with 1 arguments",
		"!picky(0)":               "no plan applies to !picky(0); look at the context of the one at line 4",
		"!picky(X)":               "a.asl:4:1: the variable N has no value yet",
		`X = "a"; .print(X + 1)`:  `arithmetic needs a number, not "a"`,
		".send(a, say, b)":        `.send: there is no force "say"`,
		`.send(a, tell, "b")`:     "tell takes a literal",
		`.wait("go")`:             `"go" is not an event`,
		"!deep(0)":                "a.asl:5:14: goals are nested more than 20000 deep",
		"?circular(1)":            "perhaps a rule calls itself for ever",
		"X = f(X); .print(X)":     "a value contains itself",
		`!double("ab")`:           "a value has grown huge",
		"!pair(a)":                "a value has grown huge",
		"for (.range(1e9, I)) {}": "too much work",
		"for (.range(3000, I)) { +b(I); +c(I); +d(I); +e(I) }": "there is no room for b(2500)",
		"for (.range(2000, I)) { !!idle }":                     "this plan cannot begin, since 1000 others have begun and not ended",
		"for (true) { !count(0) }":                             "a goal inside a loop has gone on for too long",
	} {
		b := start(t, "circular(X) :- circular(X + 1).\n!s. !t. +!t <- .print(alive).\n+!s <- "+body+`.
+!picky(N) : N > 0.
+!deep(N) <- !deep(N + 1); true.
+!double(S) <- .concat(S, S, T); !double(T).
+!pair(X) <- .ground(X); !pair([X, X]).
+!idle <- .wait(1e9).
+!count(N) <- !count(N + 1).`).play(1000)
		if last := len(b.complaints) - 1; last < 0 || !strings.Contains(b.complaints[last], want) || !strings.HasSuffix(b.said(), "alive") {
			t.Errorf("%s\n got %q, and printed %.80q\nwant %s", body, b.complaints, b.said(), want)
		}
	}
}

func TestAnEndlessLoopIsNamedAndKeptToItsBudget(t *testing.T) {
	for _, loop := range []string{"while (true) { .print(x) }", ".print(x); !s"} {
		b := start(t, "!s.\n+!s <- "+loop+".").play(100)
		if n := len(b.printed); len(b.complaints) != 1 || !strings.Contains(b.complaints[0], "a.asl:2:") || n < 10_000 || n > 40_000 || b.frames != 1 {
			t.Errorf("%s: %d rounds in %d frames, and the complaints %q", loop, n, b.frames, b.complaints)
		}
	}
	if b := start(t, "!s. +!s <- if (true) { .wait(1); !s } else { true }.").play(2 * maxFrames); b.complaints != nil || b.frames != 1 {
		t.Errorf("a loop that waits has %d frames, and the complaints %q", b.frames, b.complaints)
	}
}

func TestCostlyContextsAreMadeUpFor(t *testing.T) {
	b, awake := start(t, "r(X) :- r(X). +seen(X) : r(X)."), 0
	for tick := range 1000 {
		if b.Wake(game.Millis(tick)) {
			awake++
			b.Perceive("seen", []Term{Number(tick)})
		}
	}
	if want := 1000 * tickBudget / maxEffort; awake < want-2 || awake > want+2 || len(b.complaints) != 1 {
		t.Errorf("awake in %d ticks, not about %d; complaints %q", awake, want, b.complaints)
	}
}

func TestPercepts(t *testing.T) {
	b := start(t, "+see(X)[source(S)] <- .print(add, X, S). -see(X) <- .print(del, X).")
	look := func(things ...Number) {
		var each [][]Term
		for _, x := range things {
			each = append(each, []Term{x})
		}
		b.Perceive("see", each...)
		b.play(1)
	}
	look(1, 2)
	look(1, 2)
	look(2, 3)
	if got, want := b.said(), "add 1 percept; add 2 percept; del 1; add 3 percept"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWhatIsNeverNamedIsWorkedOutOnlyToBeShown(t *testing.T) {
	b, worked := start(t, "+see(X) <- .print(X)."), 0
	b.Perceive("hear", []Term{Number(0)})
	for _, x := range []Number{1, 2} {
		b.Offer("see", func() [][]Term { return [][]Term{{x}} })
		b.Offer("hear", func() [][]Term { worked++; return [][]Term{{x}} })
		b.play(1)
	}
	if b.said() != "1; 2" || worked != 0 {
		t.Errorf("it said %s, and worked out %d", b.said(), worked)
	}
	if shown, asked := b.Status().Beliefs, b.Beliefs("hear"); fmt.Sprint(shown) != "[hear(2) see(2)]" || len(asked) != 1 || asked[0].Args[0] != Number(2) {
		t.Errorf("it shows %v, and gives %v", shown, asked)
	}
}

func TestAnotherAgentCannotFillOnesBeliefs(t *testing.T) {
	b := start(t, "+!note <- +own; .print(noted).")
	for i := range 2 * maxBeliefs {
		b.Receive("pest", Message{Tell, &Literal{Name: "n", Args: []Term{Number(i)}}})
	}
	b.Receive("friend", Message{Tell, Atom("news")})
	b.Receive("friend", Message{Achieve, Atom("note")})
	if b.play(1000); len(b.Beliefs("n")) != maxTold || len(b.Beliefs("news")) != 1 || b.said() != "FAILS; noted" || !strings.Contains(b.complaints[0], "pest has told") {
		t.Errorf("it believes %d, printed %q and complained %q", len(b.Beliefs("n")), b.said(), b.complaints)
	}
}

func TestAskingHow(t *testing.T) {
	answers := start(t, "@a +!h(1) <- true.\n+!h(2) : false. +!g.").Receive("you", Message{AskHow, Text("+!h(_)")})
	if got, want := fmt.Sprint(answers), "[{tellHow @a +!h(1) <- true.} {tellHow +!h(2) : false.}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestStatus(t *testing.T) {
	b := start(t, "n(1/3).\n!s.\n+!s <- !t(1); true.\n+!t(X) <- .wait(1499).").play(1)
	b.Perceive("at", []Term{List{Number(1), Text("x")}})
	want := `&{[+!s → +!t(X), at line 4, waiting until 1.50 s] [n(0.33) at([1, "x"])]}`
	if got := fmt.Sprint(b.Status()); got != want || b.play(1).Status() != nil {
		t.Errorf("got %s, want %s, and then nothing", got, want)
	}
}

func TestFormatIsReadBack(t *testing.T) {
	l := &Literal{Name: "m", Notes: []Term{Atom("if")}, Args: []Term{
		Number(-1.5e-9), Number(1e30), Text("a\"\n\\ñ"), Atom("Scout 1's"), List{Bool(true), List{}},
	}}
	if read, err := ParseLiteral(Format(l)); err != nil || !equal(read, l) {
		t.Errorf("%s gave %v, %v", Format(l), read, err)
	}
	for _, text := range []string{"m(X)", "m(1+1)", "m. n", "3", ""} {
		if _, err := ParseLiteral(text); err == nil {
			t.Errorf("%q was taken for a literal", text)
		}
	}
}

func FuzzPrograms(f *testing.F) {
	for _, c := range languageCases(f) {
		f.Add(c.program)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if p, err := Parse("a.asl", source); err == nil {
			p.Warnings(nil)
			start(t, source).play(20).Status()
		}
	})
}
