package director

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/internal/cue"
)

const menu = `facts: {wet: no, lit: no}
plausible: {longest: 2m}
never:
  a fire in a flood: facts.wet and facts.lit
events:
  flood: {lasts: 20s, difficulty: 3, objectives: water, then: facts.wet = True}
  slip: {if: facts.wet, lasts: 20s, difficulty: 2, objectives: first aid, then: pass}
  fire: {for: {it: hot}, lasts: 20s, difficulty: 5, objectives: heat, then: facts.lit = True}
  roast: {for: {it: big}, lasts: 20s, difficulty: 1, objectives: timing, then: heat(it)}
  pour: {lasts: 20s, difficulty: 1, then: heat("jug")}
  chat: {lasts: 20s, difficulty: 1, then: pass}
  banquet: {lasts: 5m, difficulty: 1, objectives: stamina, then: pass}`

func TestGenerationGivesReasons(t *testing.T) {
	wish := Wish{Aim: cue.Aim{Length: 150, Without: []string{"chat"}}, Count: 8, Seed: 3}
	batch, err := Generate(kitchen("", menu), wish)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"{plausibility chat  the trainer has ruled it out}",
		"{plausibility banquet  it lasts 5:00, and the knowledge base finds more than 2:00 implausible}",
		`{layout roast small nothing is tagged "big"}`,
		`{layout pour large there is no thing "jug"}`,
		"it leads to what the knowledge base forbids: a fire in a flood}",
		"an earlier scenario has the same sequence}",
	} {
		if !strings.Contains(fmt.Sprint(batch.Rejected), want) {
			t.Errorf("no rejection is %s", want)
		}
	}
	for _, s := range batch.Scenarios {
		flood, slip := strings.Index(s.Plan, "flood"), strings.Index(s.Plan, "slip")
		if slip >= 0 && (flood < 0 || flood > slip) || flood >= 0 && strings.Contains(s.Plan, "fire") || s.Length > 150 || s.Length < 105 {
			t.Errorf("it accepted %s", s.Plan)
		}
	}
	again, _ := Generate(kitchen("", menu), wish)
	wish.Seed++
	if other, _ := Generate(kitchen("", menu), wish); !reflect.DeepEqual(batch, again) || reflect.DeepEqual(batch, other) {
		t.Error("the seed does not decide the batch")
	}
}

func TestGenerationNamesTheConstraintInTheWay(t *testing.T) {
	for want, wish := range map[string]Wish{
		`in small, no plausible event trains "timing"`:             {Layout: "small", Aim: cue.Aim{Objectives: []string{"timing"}}},
		`no event trains the objective "heet"; did you mean`:       {Aim: cue.Aim{Objectives: []string{"heet"}}},
		"no event is plausible within 0:20":                        {Aim: cue.Aim{Length: 20}},
		"the knowledge base forbids: a fire in a flood":            {Aim: cue.Aim{Length: 150, Objectives: []string{"water", "heat"}}},
		"its events run out before 70% of the length of 60:00":     {Aim: cue.Aim{Length: 3600, Without: []string{"fire"}}},
		"its mean difficulty does not round to 4":                  {Aim: cue.Aim{Length: 100, Difficulty: 4, Without: []string{"fire"}}},
		"failed because an earlier scenario has the same sequence": {Count: 500, Aim: cue.Aim{Length: 100}},
	} {
		wish.Count = max(wish.Count, 1)
		if _, err := Generate(kitchen("", menu), wish); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v\nwant %s", wish, err, want)
		}
	}
}
