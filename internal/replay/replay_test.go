package replay_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/fortress"
	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/internal/audit"
	"github.com/drillhall/drillhall/internal/replay"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/drillhall/drillhall/internal/testgame"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/internal/typed"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"
)

var games = game.Catalog{testgame.Game()}

const ticks = 600 // three pages

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// record has random agents play patrol, too far apart to see each other.
func record(t *testing.T) []byte {
	setup, err := testgame.Game().Configure("", map[string]string{"duration": "6s", "sight": "0", "hold_at": "100"})
	must(t, err)
	spec := trial.Spec{Attempt: "a", Config: setup.Config, Seed: 3, Lockstep: true}
	for _, role := range setup.Spec.Roles {
		spec.Seats = append(spec.Seats, trial.AgentSeat(role, "random"))
	}
	var file bytes.Buffer
	played, err := trial.New(spec, games, trial.Options{Record: trial.RecordTo(&file)})
	must(t, err)
	played.Run(t.Context())
	return file.Bytes()
}

func edit(t *testing.T, file []byte, pattern, with string) []byte {
	text, err := zstd.DecodeTo(nil, file)
	must(t, err)
	return zstd.EncodeTo(nil, regexp.MustCompile(pattern).ReplaceAll(text, []byte(with)))
}

type booth struct {
	t   *testing.T
	dir string
	http.Handler
}

func open(t *testing.T, files map[string][]byte) booth {
	dir := t.TempDir()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name+recording.Ext), content, 0o600))
	}
	shelf, err := replay.NewFiles([]string{dir})
	must(t, err)
	b, err := site.OpenBooth(shelf, games)
	must(t, err)
	t.Cleanup(b.Close)
	return booth{t, dir, b.Handler()}
}

func (b booth) request(route, body string) (int, string) {
	method, path, _ := strings.Cut(route, " ")
	w := httptest.NewRecorder()
	b.ServeHTTP(w, httptest.NewRequestWithContext(b.t.Context(), method, "/api/recordings"+path, strings.NewReader(body)))
	return w.Code, w.Body.String()
}

func ask[T any](b booth, route, body string) (value T) {
	b.t.Helper()
	if status, answer := b.request(route, body); status != http.StatusOK || json.Unmarshal([]byte(answer), &value) != nil {
		b.t.Fatalf("%s: %d %s", route, status, answer)
	}
	return value
}

func (b booth) refuses(route, body, want string) {
	b.t.Helper()
	if status, answer := b.request(route, body); status/100 != 4 || !strings.Contains(answer, want) {
		b.t.Errorf("%s: %d %s, want %q", route, status, answer, want)
	}
}

func TestEachPageBeginsWithWhatItsRolesAgentsLastSaid(t *testing.T) {
	const notes = `"notes":[{"player":"red.1","status":"hiding","printed":["a"]},{"player":"blue.1","status":"seeking"}],`
	b := open(t, map[string][]byte{"a": edit(t, record(t), `\{"tick":7,"time"`, `{`+notes+`"tick":7,"time"`)})
	red := wire.Report{Role: "red.1", Objects: []string{"red.1"}, Status: []byte(`"hiding"`), Printed: []wire.Line{{Tick: 7, Text: "a"}}}
	first, later := ask[[]replay.Still](b, "GET /a/frames?page=0", ""), ask[[]replay.Still](b, "GET /a/frames?page=2&view=1", "")
	if len(first[6].Reports) != 0 || len(first[7].Reports) != 2 || len(first[8].Reports) != 0 {
		t.Errorf("ticks 6 to 8 are %+v", first[6:9])
	}
	if diff := cmp.Diff([]wire.Report{red}, later[0].Reports); diff != "" {
		t.Error(diff)
	}
}

func TestAnyPageShowsARoleJustWhatItSawAndDid(t *testing.T) {
	file := record(t)
	b := open(t, map[string][]byte{"a": file})
	described := ask[replay.Replay](b, "GET /a", "")
	if len(described.Times) != ticks+1 || described.Times[101] != 1510 || len(described.Warnings) > 0 || described.Viewpoints[1].Name != "red.1" {
		t.Fatalf("it is described as %+v", described)
	}
	var stills []replay.Still
	for page := 2; page >= 0; page-- {
		stills = append(ask[[]replay.Still](b, fmt.Sprintf("GET /a/frames?page=%d&view=1", page), ""), stills...)
	}

	r, err := recording.NewReader(bytes.NewReader(file))
	must(t, err)
	defer r.Close()
	walk, said := 0.0, 0
	for r.Next() {
		tick, still := r.Tick(), stills[r.Tick().Tick]
		var state testgame.State
		must(t, json.Unmarshal(tick.State, &state))
		for _, in := range tick.Inputs {
			if in.Control == "red.1.walk" {
				walk = in.Value
			}
		}
		red := state.Troops["red.1"].X
		view := map[string]any{"red.1": red}
		if state.Troops["blue.1"].X == red {
			view["blue.1"] = red
		}
		if said += len(still.Events); !cmp.Equal(still.View, view) || still.Held["red.1.walk"] != walk || still.Held["blue.1.walk"] != 0 ||
			len(still.Events) != len(still.Commands) || still.Scores[game.Total] != state.Distance {
			t.Fatalf("tick %d is shown as %+v, with the state %s", tick.Tick, still, tick.State)
		}
	}
	if said == 0 || said >= len(described.Events["said"]) {
		t.Errorf("red heard %d messages, of those at %d ticks", said, len(described.Events["said"]))
	}
	b.refuses("GET /a/frames?page=3", "", "from 0 to 2")
	b.refuses("GET /a/frames?page=0&view=3", "", "from 0 to 2")
	b.refuses("GET /..%2Fa", "", "There is no recording")
}

func TestARecordingOpensAsFarAsItCanAndSaysSo(t *testing.T) {
	file := record(t)
	b := open(t, map[string][]byte{
		"cut":     file[:len(file)/2],
		"damaged": edit(t, file, `{"tick":300,"time"`, `{"tick":300 "time"`),
		"older":   edit(t, file, `"rules":1`, `"rules":0`),
		"foreign": edit(t, file, `"game":"patrol"`, `"game":"chess"`),
		"newer":   edit(t, file, `"format":1`, `"format":9`),
		"junk":    []byte("tick,x\n1,2\n"),
	})
	for id, want := range map[string]string{
		"cut":     `cut short. It is shown up to tick \d\d\d`,
		"damaged": `damaged \(line 302: .*only up to tick 299`,
		"older":   `version 0 of the rules, and is drawn by version 1`,
		"foreign": `cannot draw it .*chess.* shown as a table`,
	} {
		described := ask[replay.Replay](b, "GET /"+id, "")
		if !regexp.MustCompile(want).MatchString(strings.Join(described.Warnings, " ")) {
			t.Errorf("%s warns %q, want %s", id, described.Warnings, want)
		}
		last := len(described.Times) - 1
		stills := ask[[]replay.Still](b, fmt.Sprintf("GET /%s/frames?page=%d", id, last/replay.PageTicks), "")
		if still := stills[len(stills)-1]; still.Tick != last || (len(still.Rows) == 2) != (id == "foreign") {
			t.Errorf("%s ends with %+v", id, still)
		}
	}
	b.refuses("GET /newer", "", "has format 9, and this program reads up to 1")
	b.refuses("GET /junk", "", "junk cannot be opened: not a recording")
	b.refuses("POST /older/branches", `{"tick": 5}`, "needs version 0")
	ask[replay.Branching](b, "POST /cut/branches", `{"tick": 100, "holders": {"": "idle"}}`)
}

func TestBranchesAreLinkedBothWaysAndVerify(t *testing.T) {
	file := record(t)
	b := open(t, map[string][]byte{"one/a": file, "two/a": file})
	for _, tt := range []struct{ parent, fork, want string }{
		{"a~2", `{"tick": 300, "holders": {"red.1": "idle"}}`, "a~2.branch-1"},
		{"a~2", `{"tick": 0}`, "a~2.branch-2"},
		{"a~2.branch-1", `{"tick": 400, "holders": {"red.1": "random"}}`, "a~2.branch-1.branch-1"},
		{"a~2.branch-1", `{"tick": 200, "holders": {"": "idle"}}`, "a~2.branch-1.branch-2"},
	} {
		made := ask[replay.Branching](b, "POST /"+tt.parent+"/branches", tt.fork)
		parent := ask[replay.Replay](b, "GET /"+made.ID, "").Parent
		children := ask[replay.Annex](b, "GET /"+tt.parent+"/annex", "").Branches
		if made.ID != tt.want || parent.ID != tt.parent || !slices.ContainsFunc(children, func(l replay.Link) bool { return l.ID == made.ID && l.Tick == parent.Tick }) {
			t.Errorf("%s has the parent %+v, which has the branches %+v", made.ID, parent, children)
		}
	}
	b.refuses("POST /a/branches", `{"tick": 601}`, "from 0 to 600")
	b.refuses("POST /a/branches", `{"tick": 600}`, "the game is over")
	b.refuses("POST /a/branches", `{"tick": 1, "holders": {"red1": "idle"}}`, `no role \"red1\"; did you mean`)
	b.refuses("POST /a/branches", `{"tick": 1, "holders": {"red.1": "exec:true"}}`, "has no agent")
	b.refuses("POST /a.branch-1/seats/0", "", "no longer being played")

	// One that is called off before play leaves nothing.
	waiting := ask[replay.Branching](b, "POST /a/branches", `{"tick": 1, "holders": {"": "person-1"}}`)
	ask[map[string]any](b, "POST /"+waiting.ID+"/seats/0", "")
	ask[struct{}](b, "POST /"+waiting.ID+"/stop", "")

	report, err := audit.Check(t.Context(), []string{b.dir}, games, func(int, int) {})
	must(t, err)
	if len(report.Recordings) != 6 || slices.ContainsFunc(report.Recordings, func(f audit.Finding) bool { return f.Verdict != audit.Verified }) {
		t.Errorf("verifying gives %+v", report.Recordings)
	}
	if parent, _ := os.ReadFile(filepath.Join(b.dir, "two", "a"+recording.Ext)); !bytes.Equal(parent, file) {
		t.Error("the parent has changed")
	}
}

func TestBookmarks(t *testing.T) {
	b := open(t, map[string][]byte{"a": record(t)})
	for _, step := range [][2]string{{"PUT 9", "late"}, {"PUT 2", "old"}, {"PUT 5", "gone"}, {"PUT 2", "early"}, {"DELETE 5", ""}} {
		ask[any](b, strings.Replace(step[0], " ", " /a/bookmarks/", 1), fmt.Sprintf(`{"note": %q}`, step[1]))
	}
	if marks := ask[replay.Annex](b, "GET /a/annex", "").Bookmarks; len(marks) != 2 || marks[0].Note != "early" || marks[1].Tick != 9 {
		t.Errorf("got %+v", marks)
	}
	b.refuses("PUT /a/bookmarks/601", "", "from 0 to 600")

	// A file that someone has broken by hand is not written over.
	must(t, os.WriteFile(filepath.Join(b.dir, "a.bookmarks.json"), []byte(`{"bookmarks": [`), 0o600))
	b.refuses("PUT /a/bookmarks/1", "", "a.bookmarks.json cannot be read")
}

// The files are among those that every release must open.
func TestAStoredTrialShowsItsAdviceBookmarkAndBranch(t *testing.T) {
	const id = "T0001-s01-t01-g1-a1"
	shelf, err := replay.NewFiles([]string{"../../cmd/drillhall/testdata/format-2-coached/recordings/coached"})
	must(t, err)
	opened, err := site.OpenBooth(shelf, game.Catalog{fortress.Game()})
	must(t, err)
	defer opened.Close()
	b := booth{t: t, Handler: opened.Handler()}
	if r := ask[replay.Replay](b, "GET /"+id, ""); !slices.Equal(r.Events["advice"], []int{43}) || len(r.Viewpoints) != 3 {
		t.Errorf("it has the events %v, and the viewpoints %v", r.Events, r.Viewpoints)
	}
	a := ask[replay.Annex](b, "GET /"+id+"/annex", "")
	if len(a.Bookmarks) != 1 || a.Bookmarks[0].Note != "the first thrust" || len(a.Branches) != 1 || a.Branches[0].Tick != 20 {
		t.Errorf("got %+v", a)
	}
}

func TestWhatLiesBesideARecordingIsShownWithIt(t *testing.T) {
	piece, picture := typed.NewPiece("red.1", `say "hello"`), []byte("BM")
	file := edit(t, record(t), `"value":"\d+"`, `"value":"`+piece.StandIn+`"`)
	b := open(t, map[string][]byte{"recordings/s/a": file, "recordings/s/a.branch-1": file})
	shows := func(id, text string) bool {
		_, answer := b.request("GET /"+id+"/frames?page=0", "")
		return strings.Contains(answer, `"value":"`+text+`"`)
	}
	if !shows("a", piece.StandIn) {
		t.Error("without its transcript, it lacks the stand-in")
	}
	line, _ := json.Marshal(piece)
	must(t, os.WriteFile(filepath.Join(b.dir, "recordings/s/a.typed.jsonl"), append(line, "\n{cut"...), 0o600))
	if !shows("a", `say \"hello\"`) || !shows("a.branch-1", `say \"hello\"`) {
		t.Error("it or its branch lacks the words")
	}

	name, damaged := game.AssetName(picture, ".bmp"), game.AssetName(nil, ".bmp")
	must(t, asset.Write(b.dir, map[string][]byte{name: picture, damaged: picture}))
	for name, want := range map[string]int{name: http.StatusOK, damaged: http.StatusNotFound, "..%2Frecordings%2Fs%2Fa.typed.jsonl": http.StatusNotFound} {
		w := httptest.NewRecorder()
		if b.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), "GET", "/media/"+name, nil)); w.Code != want {
			t.Errorf("%s: got %d, want %d", name, w.Code, want)
		}
	}
}
