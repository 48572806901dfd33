package scenarios

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"pgregory.net/rapid"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/director"
)

// An inspector judges generated accidents from the two files alone, read by a plain YAML
// library, and from what anyone knows about accidents. It shares no code with the generator.
type inspector struct {
	Objects, Roles map[string]struct{ Tags []string }
	Layouts        map[string]struct {
		Objects, Zones map[string]struct{ Tags []string }
	}
	Rules  map[string]any
	Events map[string]struct{ For yaml.MapSlice }
}

func newInspector(t testing.TB) (in inspector) {
	for _, name := range []string{"accident/scenario.yaml", "accident/rules.yaml"} {
		data, err := fs.ReadFile(examplesDir, name)
		must(t, err)
		must(t, yaml.Unmarshal(data, &in))
	}
	return in
}

// present reports whether a layout has something with an ID, and it answers to a word.
func (in inspector) present(layout, id, word string) bool {
	l := in.Layouts[layout]
	object, isObject := l.Objects[id]
	zone, isZone := l.Zones[id]
	role, isRole := in.Roles[id]
	return (isObject || isZone || isRole) && slices.Contains(slices.Concat([]string{id}, object.Tags, in.Objects[id].Tags, zone.Tags, role.Tags), word)
}

func (in inspector) fault(s director.Storyline, aim cue.Aim) string {
	needs := map[string][]string{
		"an onlooker lights a cigarette": {"a crowd gathers", "the fuel spreads"}, "an onlooker films the casualty": {"a crowd gathers"},
		"a child wanders into the road": {"a crowd gathers"}, "the argument turns to blows": {"the drivers argue"}, "a lorry needs to get past": {"traffic builds up"},
	}
	var past, trained []string
	end, difficulty := 0.0, 0.0
	for _, e := range s.Events {
		variables := in.Events[e.Name].For
		for i, v := range variables {
			if len(e.With) != len(variables) || !in.present(s.Layout, e.With[i], v.Value.(string)) {
				return e.Title + " needs what the layout lacks"
			}
		}
		switch {
		case e.At < end || slices.Contains(past, e.Name):
			return e.Title + " overlaps or repeats"
		case slices.ContainsFunc(needs[e.Name], func(cause string) bool { return !slices.Contains(past, cause) }):
			return e.Title + " comes before its cause"
		case e.Name == "cries in pain" && (e.At >= 240 || slices.Contains(past, "the casualty collapses")):
			return "someone unconscious cries out"
		case e.Lasts > 180:
			return e.Title + " is implausibly long"
		}
		past, trained, end, difficulty = append(past, e.Name), append(trained, e.Objectives...), e.At+e.Lasts, difficulty+float64(e.Difficulty)/float64(len(s.Events))
	}
	switch {
	case end > aim.Length || end < 0.7*aim.Length:
		return "its length is wrong"
	case aim.Difficulty > 0 && max(difficulty-float64(aim.Difficulty), float64(aim.Difficulty)-difficulty) > 0.501:
		return "its difficulty is wrong"
	case slices.ContainsFunc(aim.Objectives, func(o string) bool { return !slices.Contains(trained, o) }):
		return "it misses an objective"
	}
	return ""
}

func accident(t testing.TB) *cue.Announcement {
	_, a, err := load(nil, "accident", nil)
	must(t, err)
	return a
}

var aThousand = director.Wish{Aim: cue.Aim{Length: 600}, Count: 1000, Seed: 1}

func TestAThousandAccidentsDiffer(t *testing.T) {
	t.Parallel()
	in := newInspector(t)
	batch, err := director.Generate(accident(t), aThousand)
	must(t, err)
	sequences, sets, layouts := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, s := range batch.Scenarios {
		if fault := in.fault(s, aThousand.Aim); fault != "" {
			t.Fatalf("%s: in %s, %s", fault, s.Layout, s.Plan)
		}
		names := choice.Names(s.Events, func(h director.Happening) string { return h.Name })
		sequences[strings.Join(names, ";")], layouts[s.Layout] = true, true
		slices.Sort(names)
		sets[strings.Join(names, ";")] = true
	}
	if len(sequences) != 1000 || len(sets) < 200 || len(layouts) < 3 || len(in.Rules)+len(in.Events) < 40 {
		t.Errorf("%d sequences, %d sets and %d layouts, from %d rules and %d events", len(sequences), len(sets), len(layouts), len(in.Rules), len(in.Events))
	}

	wrong := batch.Scenarios[slices.IndexFunc(batch.Scenarios, func(s director.Storyline) bool { return strings.Contains(s.Plan, "drum") })]
	if wrong.Layout = "country"; in.fault(wrong, aThousand.Aim) == "" {
		t.Error("the inspector would let a drum leak where there is none")
	}
}

func TestGeneratedAccidentsMeetAnyAim(t *testing.T) {
	t.Parallel()
	in, a := newInspector(t), accident(t)
	rapid.Check(t, func(rt *rapid.T) {
		wish := director.Wish{Count: 1, Seed: rapid.Uint64().Draw(rt, "seed"), Layout: rapid.SampledFrom([]string{"", "junction", "country", "depot"}).Draw(rt, "layout")}
		wish.Length, wish.Difficulty = float64(rapid.IntRange(240, 720).Draw(rt, "length")), rapid.SampledFrom([]int{0, 2, 3}).Draw(rt, "difficulty")
		wish.Objectives = rapid.SliceOfN(rapid.SampledFrom([]string{"first aid", "hazards", "traffic", "evidence"}), 0, 2).Draw(rt, "objectives")
		batch, err := director.Generate(a, wish)
		if err != nil {
			rt.Fatal(err)
		} else if s := batch.Scenarios[0]; in.fault(s, wish.Aim) != "" || wish.Layout != "" && s.Layout != wish.Layout {
			rt.Fatalf("%s: in %s, %s", in.fault(s, wish.Aim), s.Layout, s.Plan)
		}
	})
}

func BenchmarkAThousandAccidents(b *testing.B) {
	a := accident(b)
	for b.Loop() {
		_, err := director.Generate(a, aThousand)
		must(b, err)
	}
}
