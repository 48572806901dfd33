package study

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/internal/form"
	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

const schemaFile = "../../docs/study.schema.json"

func TestSchemaValidates(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, template := range Templates() {
		var value any
		text, err := Start("first", template.Name)
		if err := errors.Join(err, yaml.Unmarshal(text, &value)); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(value); err != nil {
			t.Errorf("template %s: %v", template.Name, err)
		}
	}
	dyads := read(t, example)
	for _, tt := range []struct {
		name, text string
		valid      bool
	}{
		{"example", dyads, true},
		{"week", read(t, week), true},
		{"people", strings.NewReplacer("[14:30", `["14:30"`, "0,15", "0.15", "repair", "re-pair", "Velocity", "velocity").Replace(read(t, "testdata/people.yaml")), true},
		{"question of two kinds", dyads + "questionnaires: {q: {questions: {a: {ask: A, text: long, choice: [B, C]}}}}\n", false},
		{"bare duration", dyads + "schedule: {rest: 3}\n", false},
		{"unknown key", dyads + "colour: red\n", false},
		{"unknown key in a step", strings.Replace(dyads, "repeat: 8", "times: 8", 1), false},
		{"step of two kinds", strings.Replace(dyads, "repeat: 8", "test: solo", 1), false},
	} {
		var value any
		if err := yaml.Unmarshal([]byte(tt.text), &value); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(value); (err == nil) != tt.valid {
			t.Errorf("%s: error = %v, want valid = %v", tt.name, err, tt.valid)
		}
	}
}

func TestSchemaAndManualListTheCheckersKeys(t *testing.T) {
	type object struct {
		Properties map[string]any
		Required   []string
		Enum       []string
	}
	var schema struct {
		object
		Definitions map[string]object
	}
	if err := json.Unmarshal([]byte(read(t, schemaFile)), &schema); err != nil {
		t.Fatal(err)
	}
	schema.Definitions["study"] = schema.object
	manual := read(t, "../../docs/study.md")

	for name, k := range map[string]form.Keys{
		"study": studyKeys, "instruction": instructionKeys, "trial": trialKeys, "role": roleKeys, "session": sessionKeys,
		"step": stepKeys, "condition": conditionKeys, "player": playerKeys, "coach": coachKeys, "sitting": sittingKeys, "square": squareKeys,
		"scheme": schemeKeys, "questionnaire": questionnaireKeys, "question": questionKeys, "slider": sliderKeys,
		"enrolment": enrolmentKeys, "consent": consentKeys, "option": optionKeys, "check": checkKeys,
		"assignment": assignmentKeys, "strata": strataKeys, "schedule": scheduleKeys, "timing": timingKeys, "slot": slotKeys,
		"dropout": dropoutKeys, "pay": payKeys, "codes": codeKeys, "waiting": waitingKeys,
	} {
		def := schema.Definitions[name]
		want, got := [][]string{k.All(), k.Required}, [][]string{slices.Collect(maps.Keys(def.Properties)), def.Required}
		if diff := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare)); diff != "" {
			t.Errorf("all keys and required keys of %s (-checker +schema):\n%s", name, diff)
		}
		for _, key := range k.All() {
			if !strings.Contains(manual, "`"+key+"`") {
				t.Errorf("the manual omits the key %q of %s", key, name)
			}
		}
	}
	for name, want := range map[string][]string{"device": devices, "method": methods, "policy": policies} {
		if got := schema.Definitions[name].Enum; !slices.Equal(got, want) {
			t.Errorf("in the schema, a %s is one of %v, want %v", name, got, want)
		}
	}
}
