package asl

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var oracleCases = flag.Int("programs", 100, "how many random programs to compare with the oracle")

type languageCase struct{ name, program, want string }

func languageCases(t testing.TB) (cases []languageCase) {
	archive, err := txtar.ParseFile("testdata/language.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range archive.Files {
		program, want, _ := strings.Cut(string(f.Data), "=>\n")
		cases = append(cases, languageCase{f.Name, program, strings.TrimSpace(want)})
	}
	return cases
}

// output stops at the first failure, as the oracle does.
func output(t *testing.T, program string) string {
	printed := start(t, program).play(300).printed
	if i := slices.Index(printed, "FAILS"); i >= 0 {
		printed = printed[:i+1]
	}
	return strings.Join(printed, "\n")
}

func TestLanguage(t *testing.T) {
	for _, c := range languageCases(t) {
		if got := output(t, c.program); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

// The oracle must agree with what the cases expect, and with this package on random programs.
func TestOracle(t *testing.T) {
	python := os.Getenv("AGENTSPEAK_PYTHON")
	if python == "" {
		t.Skip("AGENTSPEAK_PYTHON names no Python that has the package agentspeak; sdk/python/check sets it")
	}
	cases := languageCases(t)
	for seed := range uint64(*oracleCases) {
		program := author{rand.New(rand.NewPCG(seed, 0))}.program()
		cases = append(cases, languageCase{fmt.Sprint("seed ", seed), program, output(t, program)})
	}
	var programs, said []string
	for _, c := range cases {
		programs = append(programs, c.program)
	}
	input, _ := json.Marshal(programs)
	cmd := exec.CommandContext(t.Context(), python, "testdata/oracle.py")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	if out, err := cmd.Output(); err != nil || json.Unmarshal(out, &said) != nil {
		t.Fatalf("the oracle gave %.100q, %v", out, err)
	}
	lines, failed := 0, 0
	for i, c := range cases {
		if got := strings.TrimSpace(said[i]); got != c.want {
			t.Fatalf("%s:\n%s\nthe oracle printed\n%s\nand not\n%s", c.name, c.program, got, c.want)
		}
		lines, failed = lines+strings.Count(said[i], "\n"), failed+strings.Count(said[i], "FAILS")
	}
	if t.Logf("%d programs printed %d lines, and %d ended by failing", len(cases), lines, failed); lines < 5*len(cases) || failed > len(cases)/2 {
		t.Error("the programs do too little to show anything")
	}
}

// An author writes programs that end, and in which no query has two answers, since
// the oracle keeps beliefs in no order. A plan raises only events of a later level.
type author struct{ *rand.Rand }

const levels = 4

func (a author) pick(options ...string) string { return options[a.IntN(len(options))] }

func (a author) program() string {
	var text strings.Builder
	text.WriteString("n(0). big(X) :- X > 2 | n(N) & N > X.\n!g0(1). !g0(2). !g1(3).\n")
	for level := range levels {
		for _, trigger := range []string{"+!g%d(X)", "+b%d(X)", "-b%d(X)"} {
			for _, context := range []string{" : " + a.condition(2), a.pick("", "", " : X < 50")} {
				fmt.Fprintf(&text, trigger+"%s <- .print(%q, X); %s.\n", level, context, fmt.Sprint(trigger[:1], level, len(context)), a.steps(level+1, 2))
			}
		}
	}
	return text.String()
}

func (a author) number(depth int) string {
	if depth == 0 || a.IntN(3) == 0 {
		return a.pick("X", "X", "0", "1", "2", "3", "0.5")
	}
	return fmt.Sprintf(a.pick("%s + %s", "%s - %s", "%s * %s", "(%s - %s) mod 3", "-(%s + %s) div 2"), a.number(depth-1), a.number(depth-1))
}

func (a author) condition(depth int) string {
	if depth > 0 && a.IntN(2) == 0 {
		return fmt.Sprintf(a.pick("%s & %s", "%s | %s", "not %s & %s", "not (%s | %s)"), a.condition(depth-1), a.condition(depth-1))
	}
	form := a.pick("X < %s", "X >= %s", "X == %s", `X \== %s`, "X = %s", "big(%s)", "b1(%s)", "b2(%s)", "n(%s)", ".member(%s, [1, 2, X])")
	return fmt.Sprintf(form, a.number(1))
}

func (a author) steps(level, depth int) string {
	var steps []string
	for range 1 + a.IntN(2) {
		v, x := fmt.Sprint("V", a.Uint32()), a.number(1)
		switch kind := a.IntN(10); {
		case kind < 5 && level < levels:
			steps = append(steps, fmt.Sprintf(a.pick("!g%d(%s)", "!!g%d(%s)", "+b%d(%s)", "-b%d(%s)"), level+a.IntN(levels-level), x))
		case kind == 5 && depth > 0:
			steps = append(steps, fmt.Sprintf("if (%s) { %s } else { %s }", a.condition(1), a.steps(level, depth-1), a.steps(level, depth-1)))
		case kind == 6 && depth > 0:
			steps = append(steps, fmt.Sprintf("for (.member(%s, [X, %s])) { .print(%[1]s); %[3]s }", v, x, a.steps(level, depth-1)))
		case kind == 7:
			steps = append(steps, fmt.Sprintf("?n(%s); -+n(%[1]s + 1); .print(%[1]s)", v))
		default:
			steps = append(steps, fmt.Sprintf(".count(b2(_), %s); .print(%[1]s, %s)", v, a.number(2)))
		}
	}
	return strings.Join(steps, "; ")
}
