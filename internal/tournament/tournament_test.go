package tournament

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/ctf"
	"github.com/google/go-cmp/cmp"
)

const runner = "+flag(F) <- .goto(F). +flag_taken <- ?base(B); .goto(B)."

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// zipped and folder take pairs of a name and its text.
func zipped(t *testing.T, pairs ...string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for pair := range slices.Chunk(pairs, 2) {
		w, err := archive.Create(pair[0])
		must(t, err)
		_, err = io.WriteString(w, pair[1])
		must(t, err)
	}
	must(t, archive.Close())
	return file.String()
}

func folder(t *testing.T, pairs ...string) string {
	dir := t.TempDir()
	for pair := range slices.Chunk(pairs, 2) {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, pair[0])), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, pair[0]), []byte(pair[1]), 0o600))
	}
	return dir
}

func open(path string) (*Tournament, error) {
	return Open(path, game.Catalog{ctf.Game()}, Options{Set: map[string]string{"map": "yard", "duration": "90s", "allied.count": "2", "axis.count": "1"}})
}

func describe(teams []*Team) (lines []string) {
	for _, team := range teams {
		lines = append(lines, fmt.Sprintf("%s: %s%s", team.Name, strings.Join(slices.Sorted(maps.Keys(team.Files)), " "), team.Unread))
	}
	return lines
}

func TestTeamsAsCourseSystemsNameThem(t *testing.T) {
	files := []string{
		"Equipo Ñu_101_assignsubmission_file_/work.zip", zipped(t, "p/a.asl", "", "p/sub/b.asl", "", "__MACOSX/p/._a.asl", "", "p/report.pdf", ""),
		"Lab 2_s07_attempt_2027-05-01-10-00-00.txt", "a receipt",
		"Lab 2_s07_attempt_2027-05-01-10-00-00_a.asl", "",
		"Twin_102_assignsubmission_file_a.asl", "",
		"Twin_102_assignsubmission_file_b.asl", "",
		"Twin_103_assignsubmission_file_/a.asl", "",
		"broken.zip", "not one",
		"index.html", "",
		"packed/work.rar", "",
		"solo.star", "",
		"teameight_LATE_4411_998877_medic-2.asl", "",
		"tidy/.git/x.asl", "", "tidy/venv/lib/y.py", "", "tidy/A.ASL", "",
	}
	want := []string{
		"Equipo Ñu: a.asl sub/b.asl", "s07: a.asl", "Twin (102): a.asl b.asl", "Twin (103): a.asl",
		"broken: broken.zip cannot be opened: zip: not a valid zip file", "packed: work.rar cannot be opened here; unpack it, or make it a .zip file",
		"solo: solo.star", "teameight: medic.asl", "tidy: A.ASL",
	}
	for _, path := range []string{folder(t, files...), filepath.Join(folder(t, "all.zip", zipped(t, files...)), "all.zip")} {
		teams, skipped, err := findTeams(path)
		must(t, err)
		if diff := cmp.Diff(want, describe(teams)); diff != "" || !slices.Equal(skipped, []string{"index.html"}) {
			t.Errorf("%s: skipped %v\n%s", path, skipped, diff)
		}
	}
}

func TestAFolderWithAGameFileIsOneTeam(t *testing.T) {
	teams, _, err := findTeams(filepath.Join(folder(t, "mine/game.json", `{"axis": [{"rank": "BDIMedic"}]}`, "mine/a.asl", "", "mine/b.asl", ""), "mine"))
	if got := describe(teams); err != nil || !slices.Equal(got, []string{"mine: a.asl b.asl game.json"}) {
		t.Error(got, err)
	}
}

func TestABundleIsBounded(t *testing.T) {
	var many []string
	for i := range maxFiles + 1 {
		many = append(many, fmt.Sprint(i, ".asl"), "")
	}
	nested := zipped(t, "a.asl", "")
	for range maxArchives {
		nested = zipped(t, "again.zip", nested)
	}
	for archive, want := range map[string]string{
		zipped(t, "../../up.asl", "", "/root.asl", "", `C:\a\..\..\b.asl`, ""):  "b.asl root.asl up.asl",
		zipped(t, "m\x82dico.asl", "", "data.json", strings.Repeat(" ", 1<<20)): "médico.asl",
		zipped(t, "a.asl", strings.Repeat(" ", 1<<20)):                          "larger than 256 KiB",
		zipped(t, "a.asl", "", "a.asl", ""):                                     "two files named",
		zipped(t, many...):                                                      "up to 200 programs",
		nested:                                                                  "up to 10 .zip files",
	} {
		var b Bundle
		var team Team
		err := b.Add("t.zip", func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(archive)), nil })
		b.fill(&team)
		if got := strings.Join(slices.Sorted(maps.Keys(team.Files)), " "); got != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %.100s and %v, want %s", got, err, want)
		}
	}
}

func TestRosters(t *testing.T) {
	work := []string{"Grupo Uno_1_assignsubmission_file_/a.asl", "", "s02.asl", "1", "s03.asl", "2", "elsewhere/in/b.asl", ""}
	for roster, want := range map[string]string{
		"Surname;First name;Email address\nUno;Grupo;\n;;S02@example.edu\n": "Grupo Uno: a.asl, S02@example.edu: s02.asl",
		"team,folder,side\nA,elsewhere\\in,Axis\nB,gone,\n":                 "A: b.asl, B: there is no file or folder gone",
		"group,id\nA,s02\nA,s03\n":                                          "A: different work was handed in as s02 and as s03",
		"E-mail,Groups\ns02@example.edu,A\ns09@example.edu,A\n":             "A: s02.asl",
		"team,name\nGrupo Uno,Ana\nGurpo Uno,Bo\n":                          "Gurpo Uno: nothing has been handed in; is the name a slip for Grupo Uno?",
		"team,name\ns04,Ana\ns02,Bo\n":                                      "s04: nothing has been handed in, s02",
		"team\ns02\n----\n":                                                 "roster.csv:3: this row names no team",
		"id\nｓ０２\n":                                                         "ｓ０２: s02.asl",
		"name\nTwin\ntwin\n":                                                "roster.csv:3: \"twin\" is too like an earlier row's name",
		"team,side\nA,north\n":                                              "roster.csv:2: there is no side \"north\"",
		"team\nEquipo \xd1u\n":                                              "roster.csv:2: this row has letters that cannot be read",
		"name,team\ns02,A\nTotal:,1\n":                                      "roster.csv:3: this row looks like a sum",
		"pupil\nA\n":                                                        "found no header",
	} {
		cup, err := open(filepath.Join(folder(t, append(work, "roster.csv", roster)...), "roster.csv"))
		got := fmt.Sprint(err)
		if err == nil {
			got = strings.Join(describe(cup.Teams), ", ")
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q\n got %s\nwant %s", roster, got, want)
		}
	}
}

func TestSettingsAreReadAsTheyWereTyped(t *testing.T) {
	const text = "Title: 1.10\nteams: c\nmaps: yard\nseed: 010\nset:\n  allied: {count: 010}\n  axis.count: 2\n"
	cup, err := Open(filepath.Join(folder(t, "c/a.asl", runner, "cup.yaml", text), "cup.yaml"), game.Catalog{ctf.Game()}, Options{})
	must(t, err)
	params := cup.Venues[0].Config.Params
	if got := fmt.Sprint(cup.Title, cup.seeds, params["map"], " ", params["allied.count"], " ", params["axis.count"]); got != "1.10[10]yard 10 2" {
		t.Error(got)
	}
}

func TestATeamForOneSidePlaysOnlyThat(t *testing.T) {
	cup, err := open(filepath.Join(folder(t, "a.asl", runner, "b.asl", runner, "roster.csv", "team,side\na,allied\nb,axis"), "roster.csv"))
	must(t, err)
	e, err := cup.Draw()
	must(t, err)
	for _, m := range e.Matches() {
		if m.SideOf("a") == 1 || m.SideOf("b") == 0 {
			t.Error(m)
		}
	}
	if n := len(e.Matches()); n != 7 {
		t.Errorf("there are %d matches", n)
	}
}

// play stops once so many matches have ended, unless that is 0.
func play(t *testing.T, cup *Tournament, stopAfter int) (*Edition, *Run, error) {
	e, err := cup.Draw()
	must(t, err)
	run, err := cup.Resume(e)
	must(t, err)
	defer run.Close()
	if _, err := cup.Resume(e); err == nil {
		t.Error("two runs share a folder")
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	return e, run, run.Play(ctx, func(done, _ int) {
		if done == stopAfter {
			stop()
		}
	})
}

func TestAnInterruptedRunEndsAsAWholeOneDoes(t *testing.T) {
	var outcomes []map[string]*Outcome
	for _, stopAfter := range []int{0, 3} {
		cup, err := open(filepath.Join(folder(t, "c/a.asl", runner, "c/b.asl", "// s\xf3lo\n"+runner), "c"))
		must(t, err)
		e, _, err := play(t, cup, stopAfter)
		if stopAfter > 0 {
			var run *Run
			if _, statErr := os.Stat(cup.Path(editionFile)); err == nil || statErr == nil {
				t.Fatal("half a tournament passes for a whole one")
			} else if e, run, err = play(t, cup, 0); run.Kept < stopAfter {
				t.Errorf("only %d matches were kept", run.Kept)
			}
		}
		must(t, err)
		outcomes = append(outcomes, e.Outcomes)
	}
	if diff := cmp.Diff(outcomes[0], outcomes[1]); diff != "" || len(outcomes[0]) != 12 {
		t.Error(len(outcomes[0]), diff)
	}
}

func TestARecordingIsOfTheMatchThatCounted(t *testing.T) {
	dir := folder(t, "c/a.asl", runner)
	cup, err := open(filepath.Join(dir, "c"))
	must(t, err)
	_, _, err = play(t, cup, 0)
	must(t, err)

	must(t, os.WriteFile(filepath.Join(dir, "c/a.asl"), nil, 0o600))
	cup, err = open(filepath.Join(dir, "c"))
	must(t, err)
	e, _, err := cup.Latest(time.Time{})
	must(t, err)
	first, second := e.Matches()[0], e.Matches()[1]
	if must(t, cup.Record(t.Context(), first)); cup.Recorded(first) == "" {
		t.Error("it was not kept")
	}
	second.Scores["allied_shots"]++
	if err := cup.Record(t.Context(), second); !errors.Is(err, ErrUnrepeatable) || cup.Recorded(second) != "" {
		t.Errorf("another game passes for it: %v", err)
	}
}

func TestAScriptThatWouldHoldUpTheClassForfeits(t *testing.T) {
	cup, err := open(filepath.Join(folder(t, "c/slow.star", "def act(frame, memory):\n    _ = [0] * 400000\n    return {}"), "c"))
	must(t, err)
	e, _, err := play(t, cup, 0)
	must(t, err)
	last := e.Standings()[2]
	if last.Forfeited != 4 || !strings.HasPrefix(last.Trouble(), "slow.star:1:1: it has taken over 20000 steps a tick") {
		t.Errorf("%s forfeited %d: %s", last.Name, last.Forfeited, last.Trouble())
	}
}

// The figures are R's, from prop.test(x, n, correct = FALSE).
func TestInterval(t *testing.T) {
	for r, want := range map[Record][2]float64{{20, 14}: {0.48103, 0.85452}, {10, 0}: {0, 0.27753}, {263, 81}: {0.25529, 0.36621}} {
		if got := r.Interval(); math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1]) > 2e-5 {
			t.Errorf("%v: got %v, want %v", r, got, want)
		}
	}
}
