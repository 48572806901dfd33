package director

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/cue"
)

func TestAFiringIsExplainedByWhatDecidedIt(t *testing.T) {
	const (
		pan, noJug = "“Frying pan” has been touched", "“jug” has not been touched"
		gas        = "“gas ring” is low"
	)
	for condition, want := range map[string]string{
		`True`:                                           "",
		`facts.gas_ring == "low"`:                        gas,
		`facts.guests > 1 and not facts.lit`:             "“guests” is 2000000 and “lit” is false",
		`touched("pan", by="cook")`:                      pan + " with by “cook”",
		`touched("hot") and not touched("hot", "guest")`: "something tagged “hot” has been touched and nothing tagged “hot” has been touched with by “guest”",
		`served(to="ann") == 2`:                          "somebody has served a dish to “Ann” 2 times",
		`not served("ann", "hot")`:                       "“Ann” has not served a dish to anybody tagged “hot”",
		`not served(to="cook")`:                          "nobody has served a dish to “cook”",

		`touched("pan") or touched("jug")`:                                  pan,
		`touched("jug") or touched("pan")`:                                  pan,
		`touched("jug") or len(tagged("hot")) > 0`:                          "",
		`touched("pan") or 1 < facts.guests`:                                pan,
		`touched("pan", gently=True) == 0`:                                  "“Frying pan” has not been touched with care",
		`touched("jug") or is_low()`:                                        gas,
		`not (touched("pan") and touched("jug"))`:                           noJug,
		`not (touched("jug") or facts.lit)`:                                 noJug + " and “lit” is false",
		`touched("pan") > 5 or touched("pan") and is_low()`:                 pan + " and " + gas,
		`is_low() and (facts.lit or touched("pan") and not touched("jug"))`: gas + ", " + pan + " and " + noJug,
		"facts.lit or touched(\"jug\") or\ntouched(\"pan\")":                pan,
		`[t for t in ["jug", "pan"] if touched(t)]`:                         noJug + " and " + pan,
	} {
		a := kitchen("def is_low(): return facts.gas_ring == 'low'", "facts: {gas_ring: low, lit: no, guests: 2000000}")
		a.Layouts[0].Entities[0].Label = "Frying pan"
		a.Entities = []cue.Entity{{ID: "ann", Kind: "thing", Label: "A namesake"}, {ID: "ann", Kind: "person", Label: "Ann"}}
		touched := &a.Capabilities.Relationships[0]
		touched.Args = append(touched.Args, cue.Arg{Name: "gently", Type: game.BoolArg, Joint: "with care"})
		person := []string{"person"}
		a.Capabilities.Relationships = append(a.Capabilities.Relationships,
			cue.Signature{Name: "served", Verb: "served a dish", Args: []cue.Arg{{Name: "by", Of: person}, {Name: "to", Of: person, Joint: "to"}}})
		a.Logic.Injects = []cue.Inject{{Name: "test", At: new(5.0), When: &cue.Code{Text: condition}, Do: cue.Code{Text: "pass"}}}
		e := mustStart(t, a)
		e.hear(change(1, "touched", "thing", "pan", "by", "cook"))
		e.hear(change(2, "served", "to", "ann"))
		e.hear(change(3, "served", "to", "ann"))
		e.advance(5000)

		var note struct{ Kind, Text string }
		if len(e.directions) != 1 || json.Unmarshal(e.directions[0].Args, &note) != nil || note.Kind != "inject" || note.Text != want {
			t.Errorf("%s: got %s, want %q", condition, e.directions, want)
		}
	}
}

func TestAnExplanationIsBounded(t *testing.T) {
	e := mustStart(t, kitchen("", "rules: {many: {if: 'not [n for n in range(3000) if touched(str(n))]', then: pass}}"))
	if why := e.explain(e.triggers[0]); len(why) > 2*maxText || !strings.HasPrefix(why, fmt.Sprint(quoted("0"), " has not")) {
		t.Errorf("it has %d bytes: %.100s", len(why), why)
	}
}
