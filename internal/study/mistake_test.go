package study

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/form"
)

// A sample is a study from testdata/mistakes. Each file there holds one or more,
// with a line of ===== between them. A line that is to be refused ends with
// "### part of the message", once for each mistake.
type sample struct {
	name, text string
	want       map[int][]string // by line
}

func samples(t testing.TB) []sample {
	files, err := filepath.Glob("testdata/mistakes/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("found no samples (error %v)", err)
	}
	var all []sample
	for _, file := range files {
		number := 0
		for chunk := range strings.SplitSeq(read(t, file), "=====") {
			s := sample{filepath.Base(file), strings.Repeat("\n", number), map[int][]string{}}
			for line := range strings.Lines(chunk) {
				number++
				parts := strings.Split(strings.TrimSuffix(line, "\n"), " ### ")
				s.text, s.want[number] = s.text+parts[0]+"\n", parts[1:]
			}
			all = append(all, s)
		}
	}
	return all
}

func TestMistakes(t *testing.T) {
	var pages []string
	entries, err := os.ReadDir("testdata/mistakes/pages")
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range entries {
		pages = append(pages, "pages/"+e.Name(), read(t, "testdata/mistakes/pages/"+e.Name()))
	}
	for _, s := range samples(t) {
		_, err := loadText(s.text, pages...)
		mistakes, _ := errors.AsType[blame.Mistakes](err)
		for _, m := range mistakes {
			if i := slices.IndexFunc(s.want[m.Line], func(w string) bool { return strings.Contains(m.Message, w) }); i >= 0 {
				s.want[m.Line] = slices.Delete(s.want[m.Line], i, i+1)
			} else {
				t.Errorf("%s:%d: unexpected: %s", s.name, m.Line, m.Message)
			}
		}
		for line, wants := range s.want {
			for _, want := range wants {
				t.Errorf("%s:%d: missing: %s", s.name, line, want)
			}
		}
	}
}

func TestPositions(t *testing.T) {
	text := strings.NewReplacer("seed: 0", "seed: zero", "{teams: 1", "{teams: 1, é: 2, size: 3", "test: t", "test: u").Replace(minimal("{file: a.md}"))
	_, err := loadText(text, "a.md", "Fly.\r\n\r\nSée ![the ship](ship.png)")
	want := `a.md:3:17: cannot show "ship.png": file does not exist
s.yaml:3:7: seed must be a whole number from 0 to 18446744073709551615, not "zero"
s.yaml:6:43: there is no trial "u"; choose from: t
s.yaml:7:28: a condition has no key "é"; choose from: teams, players, sessions, debrief, voice
s.yaml:7:34: a condition has no key "size"; choose from: teams, players, sessions, debrief, voice`
	if err == nil || err.Error() != want {
		t.Errorf("got:\n%v\nwant:\n%s", err, want)
	}
}

// lines repeats a line, in which $n counts from 1 and $before from 0.
func lines(n int, line string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("$n", fmt.Sprint(i+1), "$before", fmt.Sprint(i)).Replace(line) + "\n")
	}
	return b.String()
}

// These samples are too large or too odd to keep in files.
func TestRefusals(t *testing.T) {
	var stairs strings.Builder
	for i := range 500 {
		stairs.WriteString(strings.Repeat(" ", i) + "a:\n")
	}
	crowded := "format: 1\nname: x\nseed: 0\ntrials: {t: {game: drill}}\nsessions: {s: {seats: [a], steps: [{test: t, repeat: 10000}]}}\nconditions:\n" +
		lines(900, "  c$n: {teams: 1, players: {p: human}, sessions: [{session: s, seats: {a: p}}]}")
	page := minimal("{file: a.md}")

	for _, tt := range []struct{ name, study, page, want string }{
		{"empty", "# nothing\n", "", "1:1: this file is empty"},
		{"Latin-1", "format: 1\ntitle: caf\xe9\n", "", "2:11: this is not valid UTF-8"},
		{"UTF-16 with no BOM", "a\x00:\x00", "", "1:2: this is not valid UTF-8"},
		{"no-break space", "trials:\n\u00a0\u00a0t: x\n", "", "2:1: this line is indented with a special space (U+00A0)"},
		{"no-break space after a key", "format:\u00a01\nname: x\n", "", "1:1: a no-break space follows the colon"},
		{"many tokens", strings.Repeat("&a ", 80_000), "", "up to 50000 keys, values"},
		{"many tabs", `a: "` + strings.Repeat("\t", 200_000) + `"`, "", "1:5: a study file can hold up to 1000 tabs"},
		{"large file", strings.Repeat("#", maxStudyBytes+1), "", "up to 256 KiB"},
		{"deep brackets", strings.Repeat("[", 40_000), "", "nested up to 32 deep"},
		{"deep dashes", strings.Repeat("- ", 40_000), "", "nested up to 32 deep"},
		{"deep indents", stairs.String(), "", "nested up to 32 deep"},
		{"wide mapping", lines(10_000, "k$n: 1"), "", "1001:1: a list or mapping can have up to 1000"},
		{"wide brackets", "[" + strings.Repeat("a,", 20_000) + "]", "", "up to 1000 entries"},
		{"long key", strings.Repeat("k", 100_000) + ": [a]", "", "a key can have up to 100"},
		{"aliases", "a0: &a0 x\n" + lines(60, "a$n: &a$n [*a$before, *a$before]"), "", "aliases can add up to"},
		{"steps in all", crowded, "", "a study can have up to 200000 steps"},
		{"players", strings.Replace(minimal("{text: Go}"), "p: human", lines(65, "p$n: human,"), 1), "", "up to 64 players"},
		{"pages", strings.Replace(minimal("{text: Go}"), "[page]", "["+strings.Repeat("page,", 21)+"]", 1), "", "can have up to 20"},
		{"long page", page, strings.Repeat("a", maxPageBytes+1), "an instruction can be up to 32 KiB"},
		{"long pages", minimal("{file: a.md}, " + lines(20, "p$n: {file: a.md},")), strings.Repeat("a", maxPageBytes), "up to 512 KiB in all"},
		{"padded table", page, strings.Repeat("|a", 3000) + "\n" + strings.Repeat("|-", 3000) + strings.Repeat("\na", 8000), "too large a page"},
		{"repeated address", page, strings.Repeat("[a] ", 3000) + "\n\n[a]: https://" + strings.Repeat("a", 15_000), "too large a page"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			_, err := loadText(tt.study, "a.md", tt.page)
			if mistakes, _ := errors.AsType[blame.Mistakes](err); len(mistakes) != 1 || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("error = %.500v, want only %q", err, tt.want)
			}
		})
	}
}

func TestTooManyMistakes(t *testing.T) {
	_, err := loadText(lines(900, "key$n: 1"))
	mistakes, _ := errors.AsType[blame.Mistakes](err)
	if len(mistakes) != form.MaxMistakes+1 || !strings.Contains(mistakes[form.MaxMistakes].Message, "the check stopped here") {
		t.Errorf("got %d mistakes, want %d and a last word", len(mistakes), form.MaxMistakes)
	}
}

func TestMediaLimit(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(
		os.WriteFile("s.yaml", []byte(minimal(`{text: "![](a.png) ![](b.mp4)"}`)), 0o644),
		os.WriteFile("a.png", []byte("png"), 0o644),
		os.WriteFile("b.mp4", nil, 0o644),
		os.Truncate("b.mp4", maxMediaBytes),
	); err != nil {
		t.Fatal(err)
	}
	if _, err := LoadFile("s.yaml", games); err == nil || !strings.Contains(err.Error(), "up to 256 MiB in all") {
		t.Errorf("error = %v, want the limit on media", err)
	}
}

// FuzzLoad checks that any file is either refused with a place, or yields a
// plan that the hub can run.
func FuzzLoad(f *testing.F) {
	f.Add(read(f, example))
	f.Add(read(f, "testdata/features.yaml"))
	f.Add(read(f, "testdata/people.yaml"))
	f.Add(minimal(`{text: "| a |\n|---|\n| ![b][c] <b> |\n\n[c]: a.mp4"}`))
	for _, s := range samples(f) {
		f.Add(s.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := loadText(text, "a.mp4", "video")
		if err != nil {
			mistakes, _ := errors.AsType[blame.Mistakes](err)
			if len(mistakes) == 0 || strings.Count(err.Error(), "\n") != len(mistakes)-1 ||
				slices.ContainsFunc(mistakes, func(m blame.Mistake) bool { return m.File == "" || m.Line < 1 || m.Col < 1 }) {
				t.Fatalf("malformed refusal: %v", err)
			}
			return
		}
		plan(t, s)
		for _, c := range s.Conditions {
			if c.Teams < 1 || len(c.People()) == 0 || len(c.Orders[0]) == 0 {
				t.Fatalf("nothing can be played in %+v", c)
			}
			for _, step := range trialsOf(c.Orders[0]) {
				for _, play := range step.Plays {
					checkPlay(t, step.Trial, play)
				}
			}
		}
	})
}

// checkPlay checks that each of the players' controls is held exactly once.
func checkPlay(t *testing.T, trial *Trial, play Play) {
	held := map[string]int{}
	for _, part := range play {
		for _, role := range part.Roles {
			for _, control := range role.Controls {
				held[control.Name]++
			}
		}
	}
	for _, control := range trial.Setup.Spec.Controls {
		if !control.Outside && held[control.Name] != 1 {
			t.Fatalf("in %s, %s is held %d times", trial.Name, control.Name, held[control.Name])
		}
	}
}
