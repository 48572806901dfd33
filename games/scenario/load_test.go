package scenario

import (
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

func yardText(t testing.TB) string {
	data, err := os.ReadFile("testdata/yard/scenario.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func glb(text string) []byte {
	header := binary.LittleEndian.AppendUint32([]byte("glTF\x02\x00\x00\x00"), uint32(20+len(text)))
	return slices.Concat(binary.LittleEndian.AppendUint32(header, uint32(len(text))), []byte("JSON"), []byte(text))
}

// load reads a scenario.yaml that has some other files beside it.
func load(text string, more ...string) (*game.Setup, error) {
	model := glb(`{"asset":{"version":"2.0"},"animations":[{"name":"Spin"}]}`)
	files := fstest.MapFS{
		"s/scenario.yaml": {Data: []byte(text)},
		"s/fan.glb":       {Data: model},
		"s/cut.glb":       {Data: model[:30]},
		"s/apart.gltf":    {Data: []byte(`{"asset":{"version":"2.0"},"buffers":[{"uri":"apart.bin"}]}`)},
		"s/bell.wav":      {Data: []byte("RIFF")},
		"s/text.mp3":      {Data: []byte("hello")},
		"secret.glb":      {Data: model},
	}
	for i := 0; i < len(more); i += 2 {
		files["s/"+more[i]] = &fstest.MapFile{Data: []byte(more[i+1])}
	}
	return Game().ConfigureIn(files, "", map[string]string{"scenario": "s"})
}

func TestMistakesAreNamedOnTheirLines(t *testing.T) {
	text := yardText(t)
	for _, tt := range []struct{ old, new, want string }{
		{"model: box", "model: bocs", `there is no built-in model "bocs"`},
		{"model: box", "model: gone.glb, size: [1, 1, 1]", "s/gone.glb: file does not exist"},
		{"model: box", "model: fan.glb", "needs a size"},
		{"model: box", "model: fan.glb, size: [1, 1, 1], animation: spin", `no animation "spin"; did you mean "Spin"?`},
		{"model: box", "model: cut.glb, size: [1, 1, 1]", "cut short or damaged"},
		{"model: box", "model: apart.gltf, size: [1, 1, 1]", `it needs another file, "apart.bin"`},
		{"model: box", "model: ../secret.glb, size: [1, 1, 1]", "outside the scenario's folder"},
		{"model: box", "model: box, colour: blurple", "is no colour"},
		{"model: box", "model: box, sound: moo", `there is no sound "moo"`},
		{"model: box, ", "", `safe needs the key "model"`},
		{"title: Yard", "sounds: {a: {file: text.mp3}}\ntitle: Yard", "it is not a .mp3 file"},
		{"title: Yard", "script: gone.star\ntitle: Yard", "s/gone.star: file does not exist"},
		{"ghost: {at: [5, 9]}", "ghost:", `ghost needs the key "at"`},
		{"at: [16, 5]", "at: [16,5, 5]", "at needs 2 values, not 3; decimals take a point"},
		{"size: [10, 10]", "size: [10, 1000]", "must be from 4 to 200"},
		{"keeper: {at: [8, 8]}", "keeper: {at: [80, 8]}", "outside the layout"},
		{"    starts:\n      guard: {at: [2, 2]}\n", "    starts:\n", "the role guard needs a start in the layout field"},
		{"carries: {flag: 2}", "carries: {flog: 2}", `there is no item "flog"; did you mean "flag"?`},
		{"on: lid", "on: lids", `there is no object or tag "lids"`},
		{"polite:", "Polite One:", "cannot be an ID"},
		{"{examine: crate}", "{examine: crates}", `there is no object "crates"`},
		{"{examine: crate}", "{examine: crate, enter: gate}", "a step has one of the keys"},
		{"{examine: crate}", "{examine: crate, in: gate}", "this step cannot have that key"},
		{"{examine: crate}", "{act: open, on: safe}", "this cannot be earned: open cannot be done to safe"},
		{"{examine: crate}", "{ask: keeper, about: time}", `keeper has no topic "time"`},
		{"{place: flag, in: gate}", "{place: flag, in: gate, count: 5}", "this cannot be earned: the trainees carry only 4"},
	} {
		before, _, _ := strings.Cut(text, tt.old)
		line := 1 + strings.Count(before, "\n")
		_, err := load(strings.Replace(text, tt.old, tt.new, 1))
		if err == nil || strings.Contains(err.Error(), "\n") || !strings.HasPrefix(err.Error(), fmt.Sprintf("s/scenario.yaml:%d:", line)) || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("with %q: %v\nwant only, on line %d: %s", tt.new, err, line, tt.want)
		}
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	text := yardText(t)
	clean, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	for name, saved := range map[string]string{
		"Windows":  "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"capitals": strings.NewReplacer("title:", "Title:", "kind: trainee", "Kind: Trainee", "model: box", "model: Box", "20s", "20 Seconds", "true", "Yes").Replace(text),
	} {
		if got, err := load(saved); err != nil || string(got.Config.Files["scenario"]) != string(clean.Config.Files["scenario"]) {
			t.Errorf("%s: it differs, or %v", name, err)
		}
	}
}

func TestOwnFilesTravelByHash(t *testing.T) {
	text := strings.Replace(yardText(t), "model: box", "model: fan.glb, size: [1, 1, 1], animation: Spin, sound: bell", 1) + "sounds: {bell: {file: bell.wav}}\n"
	setup, err := load(text, ImprovisedFile, "keeper:\n  dog: {ask: \"Whose is the dog?\", answer: Mine.}\n")
	if err != nil {
		t.Fatal(err)
	}
	again, err := game.Catalog{Game()}.Load(setup.Config) // as a worker does, with no files
	if err != nil {
		t.Fatal(err)
	}
	v := again.Rules.New(0).View(again.Spec.Roles[2]).(View)
	for _, address := range []string{v.Objects["safe"].Model, v.Objects["safe"].Sound.Source} {
		if setup.Assets[strings.TrimPrefix(address, game.AssetPath)] == nil {
			t.Errorf("there is no asset at %q", address)
		}
	}
	if script := v.Mine[0].Script; len(script) != 2 || script[1].Answer != "Mine." {
		t.Errorf("the keeper's script is %+v", script)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(yardText(f))
	f.Fuzz(func(t *testing.T, text string) {
		setup, err := load(text)
		if err != nil {
			return
		}
		s, r := setup.Rules.New(0), setup.Rules.(*rules)
		e := r.newExpert(setup.Spec.Roles[0])
		for i := range 100 {
			s.Step(e.Act(agent.Frame{Tick: i, View: s.View(setup.Spec.Roles[0])}))
		}
		if _, err := s.Save(); err != nil {
			t.Fatal(err)
		}
	})
}
