package scenarios

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/drillhall/drillhall/games/scenario"
)

func TestAddingAnAnswer(t *testing.T) {
	files := fstest.MapFS{scenario.MainFile: {Data: []byte(`title: Cell
roles:
  guard: {kind: trainee}
  a: {kind: role player, remote: true, count: 2, dialogue: {improvised_2: {ask: Moved, answer: Here}}}
  b: {kind: role player, remote: true}
layouts: {cell: {size: [10, 10], starts: {guard: {at: [2, 2]}}}}
`)}}
	answers := []scenario.Question{{By: "a.2", Ask: "Why?", Answer: "It: \"is\" {so}\n\\ \u200d\x07 😀"}, {By: "a.1", Ask: "When?", Answer: "Now."}}
	for name, text := range map[string]string{
		"empty":        improvisedHead,
		"emptied":      "# mine\n{}\n",
		"another role": "b:\n  improvised_1: {ask: Who, answer: Me} # mine",
		"its own":      "a: # mine\n    improvised_1:\n      ask: Who\n      answer: Me\nb:\n  x: {ask: Who, answer: Me}\n",
	} {
		before, err := scriptsIn(amended{files, text})
		must(t, err)
		longer, added, err := withAnswers(amended{files, text}, answers)
		must(t, err)
		after, err := scriptsIn(amended{files, longer})
		must(t, err)
		again, _, err := withAnswers(amended{files, longer}, answers)
		if must(t, err); added != 2 || again != longer || len(after["a"]) != len(before["a"])+2 || len(after["b"]) != len(before["b"]) || strings.Count(longer, "# ") != 1 {
			t.Errorf("%s: got %s", name, longer)
		}
	}
	for _, text := range []string{"a: [", "{a: {x: {ask: Who, answer: Me}}}"} {
		if longer, _, err := withAnswers(amended{files, text}, answers); err == nil {
			t.Errorf("%q became %q", text, longer)
		}
	}
	if longer, _, err := withAnswers(files, []scenario.Question{{By: "gone", Ask: "Who?", Answer: "Me."}}); err == nil {
		t.Errorf("a role that the scenario has lost was given an answer: %s", longer)
	}
}
