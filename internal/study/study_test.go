package study

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/fortress"
)

var update = flag.Bool("update", false, "rewrite the golden plans")

const (
	example = "../../examples/dyads.yaml"
	week    = "../../examples/week/study.yaml"
)

var games = game.Catalog{fortress.Game(), {
	Name: "drill",
	Presets: []game.Preset{
		game.NewPreset("usual", "", struct{}{}, func(struct{}) (game.Rules, error) { return drill{}, nil }),
	},
}}

// drill has what fortress lacks: a command, and a role outside the partition.
type drill struct{ game.Rules }

func (drill) Spec() game.Spec {
	return game.Spec{
		Controls: []game.Control{
			{Name: "crew.say", Kind: game.Command},
			{Name: "crew.run", Kind: game.Button, Device: game.Keyboard, Bindings: map[game.Device]game.Binding{game.Keyboard: {"KeyR"}}},
			{Name: "trainer.inject", Kind: game.Command, Outside: true},
		},
		Roles: []game.Role{
			{Name: "crew", Controls: []string{"crew.say", "crew.run"}},
			{Name: "trainer", Controls: []string{"trainer.inject"}},
		},
		Scores: []game.Score{{Name: game.Total}},
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// loadText loads a study called s.yaml. Other files follow as names and contents.
func loadText(text string, others ...string) (*Study, error) {
	files := map[string][]byte{"s.yaml": []byte(text)}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = []byte(others[i+1])
	}
	return LoadFiles(files, "s.yaml", games)
}

func mustLoad(t testing.TB, text string, others ...string) *Study {
	t.Helper()
	s, err := loadText(text, others...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func plan(t testing.TB, s *Study) string {
	t.Helper()
	var b strings.Builder
	if err := s.WritePlan(&b); err != nil {
		t.Fatal(err)
	}
	return strings.Replace(b.String(), s.Hash, "HASH", 1)
}

// minimal returns a study whose one trial shows the instruction given.
func minimal(instruction string) string {
	return `format: 1
name: x
seed: 0
instructions: {page: ` + instruction + `}
trials: {t: {game: fortress, instructions: [page]}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, seats: {a: p}}]}}
`
}

func TestExample(t *testing.T) {
	s := mustLoad(t, read(t, example))
	if s.Name != "dyads" || s.Seed != 2026 || len(s.Conditions) != 3 {
		t.Fatalf("study %q has seed %d and %d conditions", s.Name, s.Seed, len(s.Conditions))
	}
	for _, c := range s.Conditions {
		if len(c.Orders[0]) != 100 {
			t.Fatalf("%s has %d steps, want 100", c.Name, len(c.Orders[0]))
		}
		for i, step := range c.Orders[0] {
			if step.Session != i/10+1 || step.Number != i%10+1 {
				t.Errorf("%s: step %d is trial %d of session %d", c.Name, i, step.Number, step.Session)
			}
		}
	}
	for _, tt := range []struct {
		name            string
		condition, step int
		want            string
	}{
		{"partners share a play", 0, 0, "practice shared [[first:pilot second:manager]]"},
		{"then swap roles", 0, 1, "practice shared [[second:pilot first:manager]]"},
		{"and are tested apart", 0, 8, "test solo [[first:player] [second:player]]"},
		{"an agent takes its turn", 1, 97, "practice shared [[second/expert:pilot first:manager]]"},
		{"but skips the test", 1, 99, "test solo [[first:player]]"},
		{"controls practise alone", 2, 7, "practice solo [[first:player]]"},
	} {
		step := s.Conditions[tt.condition].Orders[0][tt.step]
		plays := make([][]string, len(step.Plays))
		for i, play := range step.Plays {
			for _, part := range play {
				who := strings.TrimSuffix(part.Player.Name+"/"+part.Player.Agent, "/")
				for _, role := range part.Roles {
					plays[i] = append(plays[i], who+":"+role.Name)
				}
			}
		}
		if got := fmt.Sprintf("%s %s %v", step.Kind, step.Trial.Name, plays); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestPlan(t *testing.T) {
	for golden, file := range map[string]string{
		"testdata/dyads.txt":    example,
		"testdata/features.txt": "testdata/features.yaml",
		"testdata/people.txt":   "testdata/people.yaml",
	} {
		got := plan(t, mustLoad(t, read(t, file)))
		if *update {
			if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(read(t, golden), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", golden, diff)
		}
	}
}

// The golden plan shows the rest of this study.
func TestTrial(t *testing.T) {
	s := mustLoad(t, read(t, "testdata/features.yaml"))
	base, rebound := s.Conditions[0].Orders[0][1].Trial, s.Conditions[0].Orders[0][5].Trial
	if !base.Interpolate || rebound.Interpolate {
		t.Errorf("Interpolate = %v by default and %v when off", base.Interpolate, rebound.Interpolate)
	}
	for name, want := range map[string]string{"mine.enabled": "false", "ship.hits": "10", "speed.by_delay": "5,-5"} {
		if got := rebound.Setup.Config.Params[name]; got != want {
			t.Errorf("%s = %q, want %q", name, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := strings.Replace(read(t, example), "{text: \"Destroy the fortress. Stay between the hexagons.\"}",
		"\n    text: |\n      “Destroy” it.\n\n      \tStay inside.", 1)
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	outcome := func(t *testing.T, text string) string {
		s := mustLoad(t, text)
		return plan(t, s) + s.Conditions[0].Orders[0][8].Instructions[0].HTML
	}
	want := outcome(t, clean)
	for name, text := range map[string]string{
		"CRLF":              crlf,
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":               "\uFEFF" + crlf,
		"UTF-16LE":          utf16(unicode.LittleEndian),
		"UTF-16BE":          utf16(unicode.BigEndian),
		"no last newline":   strings.TrimSpace(clean),
		"document markers":  "%YAML 1.2\n---\n" + clean + "...\n",
		"tabs after values": strings.NewReplacer("teams: 20", "teams:\t20\t# enough", "seed: 2026", "seed: 2026\t").Replace(clean),
		"quoted numbers":    strings.ReplaceAll(clean, "teams: 40", `teams: "40"`),
		"letter case": strings.NewReplacer(": human", ": Human", "keyboard", "Keyboard", "all}", "ALL}", "game: fortress", "Game: Fortress",
			"expert", "Expert", "ship.turn", "Ship.Turn", "duration", "Duration", "{test:", "{Test:").Replace(clean),
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, outcome(t, text)); diff != "" {
				t.Errorf("(-clean +saved):\n%s", diff)
			}
		})
	}
}

func TestAScriptHasItsLineEndsMended(t *testing.T) {
	c := &checker{folder: newFolder(fstest.MapFS{"a.asl": {Data: []byte("\ufeff// Or all is comment.\r!go.\r\n")}}, "", ""), scripts: map[string][]byte{}}
	if got, err := c.readScript("a.asl"); err != nil || got != "// Or all is comment.\n!go.\n" {
		t.Errorf("it reads as %q, %v", got, err)
	}
}

func TestAccentsMatchHoweverStored(t *testing.T) {
	mustLoad(t, strings.NewReplacer("{t:", "{\u00e9:", "test: t", "test: e\u0301").Replace(minimal("{file: e\u0301.md}")), "e\u0301.md", "Go.")
}

func TestFreezing(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"study.yaml": minimal("{file: rules.md}"), "rules.md": "![](ship.png)", "ship.png": "png", "notes.txt": "private",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	s, err := LoadFile(filepath.Join(dir, "study.yaml"), games)
	if err != nil {
		t.Fatal(err)
	}
	if len(s.Files) != 3 || s.Main != "study.yaml" {
		t.Errorf("froze %d files with %q as the main one, want the three that were read", len(s.Files), s.Main)
	}
	thawed, err := LoadFiles(s.Files, s.Main, games)
	if err != nil {
		t.Fatal(err)
	}
	sameConfig := cmp.Transformer("config", func(s *game.Setup) game.Config { return s.Config })
	if diff := cmp.Diff(s, thawed, sameConfig, cmpopts.EquateComparable(time.UTC), cmpopts.IgnoreUnexported(Study{}, Step{}, Trial{}, Pay{})); diff != "" {
		t.Errorf("(-frozen +thawed):\n%s", diff)
	}

	// Recordings hold the hash, so it must not change between releases.
	if want := "b00006f054f53888410fe5817f98f4f61450b2b3f65ace0be6328bfa725bd5a2"; s.Hash != want {
		t.Errorf("Hash = %s, want %s", s.Hash, want)
	}
	moved, err := LoadFiles(map[string][]byte{
		"a/b.yaml": s.Files[s.Main], "a/rules.md": s.Files["rules.md"], "a/ship.png": s.Files["ship.png"],
	}, "a/b.yaml", games)
	if err != nil || moved.Hash != s.Hash {
		t.Errorf("renaming the study file changed the hash (error %v)", err)
	}
	if mustLoad(t, minimal("{file: rules.md}"), "rules.md", "![](ship.png)", "ship.png", "PNG").Hash == s.Hash {
		t.Error("changing an image left the hash as it was")
	}
}

func TestLoadFileStaysInItsFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(
		os.Mkdir("study", 0o755),
		os.WriteFile("outside.md", []byte("Private."), 0o644),
		os.WriteFile("study/s.yaml", []byte(minimal("{file: link.md}")), 0o644),
		os.Symlink("../outside.md", "study/link.md"),
	); err != nil {
		t.Fatal(err)
	}
	_, err := LoadFile("./study/s.yaml", games)
	if want := `./study/s.yaml:4:29: cannot read "link.md"`; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("error = %v, want %s", err, want)
	}
	_, err = LoadFile("study/none.yaml", games)
	if !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "study/none.yaml: ") {
		t.Errorf("error = %v, want one that names the missing file", err)
	}
}

func TestTemplate(t *testing.T) {
	for _, name := range []string{"pilot-1", "null", "1.10", "实验"} {
		text, err := Start(name, "")
		if err != nil {
			t.Fatal(err)
		}
		if s := mustLoad(t, string(text)); s.Name != name {
			t.Errorf("the template for %q is named %q", name, s.Name)
		}
	}
	for _, name := range []string{"", "my study", "../x", "-x", "a\nseed: 2", strings.Repeat("x", maxName+1)} {
		if _, err := Start(name, ""); err == nil {
			t.Errorf("Start(%q) succeeded", name)
		}
	}
}
