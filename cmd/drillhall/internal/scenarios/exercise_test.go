package scenarios

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/drillhall/drillhall/examples"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/scenario"
	"github.com/drillhall/drillhall/internal/backup"
	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/internal/console"
	"github.com/drillhall/drillhall/internal/debrief"
	"github.com/drillhall/drillhall/internal/exercise"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/klauspost/compress/zstd"
)

// A school is a whole server, which has the scenario of testdata.
type school struct {
	client.Server
	t    *testing.T
	dir  string
	site *site.Site
	stop func()
}

func newSchool(t *testing.T) *school {
	t.Parallel()
	s := &school{t: t, dir: filepath.Join(t.TempDir(), "data")}
	must(t, os.CopyFS(filepath.Join(s.dir, exercise.LibraryDir), os.DirFS("testdata")))
	s.start()
	return s
}

func (s *school) start() {
	place, err := site.Open(s.t.Context(), site.Config{Dir: s.dir, Games: game.Catalog{Game()}, Unguarded: true})
	must(s.t, err)
	staff, err := console.New(s.t.Context(), place.Hub, World{})
	must(s.t, err)
	mux := place.Handler()
	staff.Mount(mux)
	server := httptest.NewServer(mux)
	s.Root, _ = url.Parse(server.URL + "/")
	s.Key, _ = staff.Key()
	s.site, s.stop = place, sync.OnceFunc(func() {
		must(s.t, staff.Close())
		must(s.t, place.Close())
		server.Close()
	})
	s.t.Cleanup(s.stop)
}

func (s *school) try(route string, body, result any) error {
	method, path, _ := strings.Cut(route, " ")
	return s.Call(s.t.Context(), method, "api/"+path, body, result)
}

func ask[T any](s *school, route string, body any) (result T) {
	s.t.Helper()
	must(s.t, s.try(route, body, &result))
	return result
}

func (s *school) refuses(route string, body any, words string) {
	s.t.Helper()
	if err := s.try(route, body, new(any)); err == nil || !strings.Contains(err.Error(), words) {
		s.t.Errorf("%s %v: got %v, want %q", route, body, err, words)
	}
}

func (s *school) fetch(method, path, mediaType string, body io.Reader) string {
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.Root.String()+"api/"+path, body)
	must(s.t, err)
	request.Header = http.Header{"Authorization": {"Bearer " + s.Key}, "Content-Type": {mediaType}}
	response, err := http.DefaultClient.Do(request)
	must(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(s.t, err)
	return string(text)
}

// A sitter is in a seat, and keeps all that they are sent.
type sitter struct {
	*client.Conn[wire.FromTrial, wire.ToTrial]
	t    *testing.T
	mu   sync.Mutex
	sent bytes.Buffer
}

// sit returns once play is under way.
func (s *school) sit(seats ...*wire.Seat) (all []*sitter) {
	for _, seat := range seats {
		conn, err := s.Sit(s.t.Context(), *seat)
		must(s.t, err)
		p := &sitter{Conn: conn, t: s.t}
		go func() {
			for m := range conn.Messages() {
				if m.Welcome != nil {
					ready := wire.Ready{Devices: map[string]game.Device{}}
					for _, c := range m.Welcome.Controls {
						if c.Means != nil {
							ready.Devices[c.Name] = game.Keyboard
						}
					}
					_ = conn.Handle(wire.ToTrial{Ready: &ready}) // or nothing more comes
				}
				p.mu.Lock()
				_ = json.NewEncoder(&p.sent).Encode(m)
				p.mu.Unlock()
			}
		}()
		all = append(all, p)
	}
	for _, p := range all {
		p.await(`{"start":`)
		p.await(`{"frame":`)
	}
	return all
}

func (p *sitter) has(text string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Contains(p.sent.String(), text)
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for began := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatalf("%s never came", what)
		}
	}
}

func (p *sitter) await(text string) {
	p.t.Helper()
	eventually(p.t, text, func() bool { return p.has(text) })
}

func (p *sitter) give(control, args string) {
	must(p.t, p.Handle(wire.ToTrial{Input: &wire.Input{Control: control, Args: json.RawMessage(args)}}))
}

func contains(t *testing.T, what, text string, want ...string) {
	t.Helper()
	for _, words := range want {
		if absent, negated := strings.CutPrefix(words, "!"); strings.Contains(text, absent) == negated {
			t.Errorf("%s, for %q, has: %.3000s", what, words, text)
		}
	}
}

func TestAnExerciseFromLinksToDeletion(t *testing.T) {
	s := newSchool(t)
	x := ask[exercise.Exercise](s, "POST staff/exercises", exercise.Terms{Scenario: "spill", Flat: true, Trainees: 2, People: []exercise.Player{
		{Name: "Planted <Name>", Roles: []string{"officer.1"}}, {Name: "absent@example.org", Roles: []string{"officer.2"}}, {Roles: []string{"driver", "control"}},
	}})
	at := "staff/exercises/" + x.ID
	seatOf := func(person int) *wire.Seat {
		return ask[exercise.Visit](s, "POST exercise/"+x.People[person].Token+"?ready", nil).Seat
	}
	state := func() exercise.Exercise { return ask[exercise.Exercise](s, "GET "+at, nil) }
	if seatOf(0) != nil || state().People[0].Presence != "ready" || state().People[1].Presence != "" {
		t.Fatalf("before the start: %+v", state())
	}
	s.refuses("POST exercise/"+x.People[0].Token+"/start", nil, "for your trainer")
	s.refuses("POST exercise/"+x.ID, nil, "not known")

	// It has its own copy of the scenario.
	main := filepath.Join(s.dir, "scenarios/spill/scenario.yaml")
	text, err := os.ReadFile(main)
	must(t, err)
	must(t, os.WriteFile(main, bytes.ReplaceAll(text, []byte("It is leaking"), []byte("It is sound")), 0o600))

	ask[any](s, "POST "+at+"/start", nil)
	first := s.sit(seatOf(0), seatOf(2), ask[*wire.Seat](s, "POST "+at+"/seat", nil))
	trainee, player, trainer := first[0], first[1], first[2]
	trainee.give("officer.1.examine", `{"object":"drum"}`)
	trainee.await("It is leaking")
	trainee.await("Your eyes sting")
	player.give("driver.improvise", `{"question":"Who owns it?","answer":"Secret: \"Ltd\" #2 é"}`)
	trainee.await("Secret")
	trainer.give("trainer.bookmark", `{"text":"before the shout"}`)
	trainer.await("before the shout")
	trainer.give("trainer.inject", `{"name":"shout"}`)
	trainee.await("Mind your feet")
	ask[any](s, "PUT "+at+"/pause", nil)
	trainee.await(`{"pause":`)
	trainee.give("officer.1.say", `{"channel":"radio","text":"Was that wrong?"}`)
	trainer.await("Was that wrong?")

	var live debrief.Debrief
	isBookmark := func(in debrief.Incident) bool { return in.Kind == debrief.Bookmark }
	eventually(t, "a bookmark in the debrief of a paused run", func() bool {
		_ = s.try("GET "+at+"/recordings/"+x.ID+"/debrief", nil, &live) // which may have no header yet
		return slices.ContainsFunc(live.Timeline, isBookmark)
	})
	ask[any](s, "POST "+at+"/rewind", exercise.Rewind{Run: x.ID, Time: live.Timeline[slices.IndexFunc(live.Timeline, isBookmark)].Time})
	if x = state(); x.State != exercise.Paused || len(x.Runs) != 2 || x.Runs[1].Parent != x.ID || !strings.Contains(x.Runs[0].Note, "added to the scenario: 1") {
		t.Fatalf("after a rewind: %+v", x)
	}
	contains(t, "the scenario", s.fetch("POST", "staff/scenarios/spill/check", "", nil), `"mistakes":[]`)
	contains(t, "its improvised answers", s.fetch("GET", "staff/scenarios/spill/files/improvised.yaml", "", nil), `driver:`, `Secret: \"Ltd\" #2 é`)
	ask[any](s, "DELETE staff/scenarios/spill/files/improvised.yaml", nil)

	// The role player does not come back, so the stand-in answers.
	ask[any](s, "DELETE "+at+"/pause", nil)
	trainee = s.sit(seatOf(0))[0]
	trainee.give("officer.1.ask", `{"whom":"driver","topic":"load","text":""}`)
	trainee.await("Bleach")
	if !trainee.has("Secret") || trainee.has("[typed") || trainee.has("Mind your feet") {
		t.Errorf("after a rewind, the trainee was sent %.3000s", &trainee.sent)
	}

	s.stop()
	s.start()
	if x = state(); x.State != exercise.Interrupted {
		t.Fatalf("after a restart: %+v", x)
	}
	ask[any](s, "POST "+at+"/start", nil)
	trainer = s.sit(ask[*wire.Seat](s, "POST "+at+"/seat", nil))[0]
	trainer.await(`"away":true`) // the trainee, who has not come back
	trainer.give("trainer.end", `{}`)
	eventually(t, "the end", func() bool { x = state(); return x.State == exercise.Completed })
	contains(t, "an answer that was dropped", s.fetch("GET", "staff/scenarios/spill", "", nil), "!improvised")

	run := at + "/recordings/" + x.Runs[2].ID
	if d := ask[debrief.Debrief](s, "GET "+run+"/debrief", nil); d.Subtotal != (debrief.Subtotal{Earned: 3, Possible: 6, Unjudged: 3}) || !d.Complete || len(d.Warnings) > 0 {
		t.Errorf("the debrief is %+v", d)
	}
	contains(t, "the debrief", s.fetch("GET", run+"/debrief", "", nil), "Examined: Drum", "fumes are noticed", "because “Drum” has been examined", "before the shout", "Secret", "!The driver shouts")
	contains(t, "the first run's", s.fetch("GET", at+"/recordings/"+x.ID+"/debrief", "", nil), "The driver shouts", "because the trainer called for it", `"Was that wrong?","why":"in a pause"`, "the trainer rewound it")
	s.refuses("POST "+run+"/marks", debrief.Remark{Task: "nothing"}, "no task")
	ask[any](s, "POST "+run+"/marks", debrief.Remark{Task: "calm", Earned: true})
	d := ask[debrief.Debrief](s, "POST "+run+"/marks", debrief.Remark{Task: "drum", By: "someone else"})
	if drum := d.Sections[0].Tasks[0]; d.Earned != 4 || d.Unjudged != 0 || !drum.Recorded.Earned || drum.Reviews[0].By != "the server's key" || drum.Reviews[0].At.IsZero() {
		t.Errorf("after marking, there are %+v, with %+v", d.Subtotal, drum)
	}
	contains(t, "a report", s.fetch("GET", run+"/report?trainee=officer.1", "", nil), "Planted &lt;Name&gt;", "<strong>4</strong> of 6", "Examines the drum</li>", "!before the shout")
	statements := s.fetch("GET", run+"/xapi", "", nil)
	contains(t, "xAPI", statements, "verbs/completed", "verbs/failed", `"raw": 4`, "!absent@")
	if again := s.fetch("GET", run+"/xapi", "", nil); again != statements || strings.Count(again, `"actor"`) != 4 {
		t.Errorf("the statements are then %s", again)
	}

	for _, r := range x.Runs {
		file, err := os.ReadFile(filepath.Join(s.dir, exercise.Dir, x.ID, r.ID+recording.Ext))
		must(t, err)
		z, _ := zstd.NewReader(nil)
		plain, err := z.DecodeAll(file, nil)
		must(t, err)
		contains(t, r.ID, string(plain), "officer.1", "!Planted", "!absent@", "!Secret", "!"+x.People[0].Token)
	}

	saved, restored := filepath.Join(t.TempDir(), "backup.zip"), &school{t: t, dir: filepath.Join(t.TempDir(), "data")}
	_, err = backup.Write(t.Context(), s.site.Store, saved, func(int, int) {})
	must(t, err)
	_, _, err = backup.Restore(t.Context(), saved, restored.dir, false)
	must(t, err)
	restored.start()
	contains(t, "a restored debrief", restored.fetch("GET", run+"/debrief", "", nil), "Secret", "Planted", `"earned":4`)
	contains(t, "a restored library", restored.fetch("GET", "staff/scenarios", "", nil), "spill")

	ask[any](s, "DELETE "+at, nil)
	s.refuses("POST exercise/"+x.People[0].Token, nil, "not known")
	if left, _ := os.ReadDir(filepath.Join(s.dir, exercise.Dir)); len(left) > 0 {
		t.Errorf("deleting it left %v", left)
	}
}

func TestCarryingOnIsTheSameRun(t *testing.T) {
	s := newSchool(t)
	x := ask[exercise.Exercise](s, "POST staff/exercises", exercise.Terms{Scenario: "spill", Unled: true, People: []exercise.Player{{Roles: []string{"officer.1"}}}})
	at := "staff/exercises/" + x.ID
	restart := func() {
		s.stop()
		s.start()
		x = ask[exercise.Exercise](s, "GET "+at, nil)
	}
	play := func() *sitter {
		ask[any](s, "POST "+at+"/start", nil)
		return s.sit(ask[exercise.Visit](s, "POST exercise/"+x.People[0].Token, nil).Seat)[0]
	}
	play()
	restart()
	first := at + "/recordings/" + x.ID
	ask[any](s, "POST "+first+"/marks", debrief.Remark{Task: "calm", Earned: true})
	ask[any](s, "POST "+first+"/marks", debrief.Remark{Task: "drum"})

	// Stopped before the trainee is back, it leaves no verdicts for a rewind of the same name to find.
	ask[any](s, "POST "+at+"/start", nil)
	restart()
	if left, _ := filepath.Glob(filepath.Join(s.dir, exercise.Dir, x.ID, "*.branch-*")); len(x.Runs) != 1 || left != nil {
		t.Fatalf("there are the runs %+v, and the files %v", x.Runs, left)
	}

	trainee := play()
	s.refuses("POST "+first+"/marks", debrief.Remark{Task: "calm"}, "has been carried on")
	trainee.give("officer.1.examine", `{"object":"drum"}`)
	trainee.await("Your eyes sting")
	trainee.give("officer.1.finish", `{}`)
	eventually(t, "the end", func() bool { return ask[exercise.Exercise](s, "GET "+at, nil).State == exercise.Completed })
	restart()
	if len(x.Runs) != 2 || x.Runs[0].Number != 1 || x.Runs[1].Number != 1 || !x.Runs[1].Continues {
		t.Fatalf("the runs are %+v", x.Runs)
	}

	// The verdict on calm is kept, and the one on the drum gives way to what came later.
	whole := at + "/recordings/" + x.Runs[1].ID
	if d := ask[debrief.Debrief](s, "GET "+whole+"/debrief", nil); d.Earned != 5 || d.From != 0 || !d.Began.Equal(x.Runs[0].Began) {
		t.Errorf("the debrief is %+v", d)
	}
	contains(t, "the debrief", s.fetch("GET", whole+"/debrief", "", nil), "interrupted here ("+x.Runs[0].Reason+"), and carried on")
	contains(t, "the report", s.fetch("GET", whole+"/report", "", nil), "<strong>5</strong> of 6", "withheld in a break", "!earlier run", x.ID+", carried on after a break as "+x.Runs[1].ID)
	contains(t, "the first part's report", s.fetch("GET", first+"/report", "", nil), "Recording "+x.ID+"<")
	registration := regexp.MustCompile(`"registration": "[^"]+"`).FindString(s.fetch("GET", first+"/xapi", "", nil))
	ended := x.Runs[1].Ended.Format("2006-01-02T15:04:05.000Z")
	contains(t, "xAPI", s.fetch("GET", whole+"/xapi", "", nil), cmp.Or(registration, "an earlier registration"), ended, "!0001-")
	if d := ask[debrief.Debrief](s, "POST "+whole+"/marks", debrief.Remark{Task: "drum", Until: new(game.Millis)}); d.Earned != 3 {
		t.Errorf("after a new verdict there are %+v", d.Subtotal)
	}

	// A rewind is not undone by a stop before play.
	to := exercise.Rewind{Run: x.Runs[1].ID, Time: 100}
	ask[any](s, "POST "+at+"/rewind", to)
	if restart(); x.State != exercise.Interrupted || len(x.Runs) != 2 {
		t.Fatalf("after a rewind and a restart: %+v", x)
	}
	ask[any](s, "POST "+at+"/start", nil)
	if x = ask[exercise.Exercise](s, "GET "+at, nil); x.Runs[2].Number != 2 || x.Runs[2].Parent != to.Run || x.Runs[2].From != to.Time || x.Rewound != nil {
		t.Errorf("after a rewind the runs are %+v", x.Runs)
	}
}

func TestAStoredExerciseOpens(t *testing.T) {
	t.Parallel()
	s := &school{t: t, dir: filepath.Join(t.TempDir(), "data")}
	must(t, os.CopyFS(filepath.Join(s.dir, exercise.Dir), os.DirFS("../../testdata/exercises-1")))
	s.start()
	const id = "20261226-cmph6gvk"
	if v := ask[exercise.Visit](s, "POST exercise/2b7foy5s4waudjmfqysc3oolce", nil); v.State != exercise.Completed || v.Title != "Spill" {
		t.Errorf("a trainee's link gives %+v", v)
	}
	text := s.fetch("GET", "staff/exercises/"+id+"/recordings/"+id+".branch-1.branch-1/debrief", "", nil)
	contains(t, "the debrief", text, "Planted", "before the shout", "Secret", "Examined: Drum", `"earned":4`)

	// This one had talk in a pause, was marked and carried on, and was last rewound.
	const other = "20261231-2bgitkb6"
	if x := ask[exercise.Exercise](s, "GET staff/exercises/"+other, nil); x.State != exercise.Interrupted || x.Rewound.Time != 100 || x.Runs[1].Number != 1 {
		t.Errorf("the other is %+v", x)
	}
	text = s.fetch("GET", "staff/exercises/"+other+"/recordings/"+other+".branch-1/debrief", "", nil)
	contains(t, "its debrief", text, `"Was that wrong?","why":"in a pause"`, "and carried on", `"earned":5`)
}

func TestPractisingAlone(t *testing.T) {
	s := newSchool(t)
	x := ask[exercise.Exercise](s, "POST staff/exercises", exercise.Terms{Scenario: "spill", Unled: true, Plan: "0:01 the drum hisses", People: []exercise.Player{{Roles: []string{"officer.1"}}}})
	link := "exercise/" + x.People[0].Token
	s.refuses("GET "+link+"/report", nil, "for your trainer")
	ask[any](s, "POST "+link+"/start", nil)
	trainee := s.sit(ask[exercise.Visit](s, "POST "+link, nil).Seat)[0]
	trainee.give("officer.1.ask", `{"whom":"driver","topic":"load","text":""}`)
	trainee.await("Bleach")
	trainee.await("Hiss")
	trainee.give("officer.1.finish", `{}`)
	eventually(t, "the end", func() bool { return ask[exercise.Visit](s, "POST "+link, nil).State == exercise.Completed })
	contains(t, "their report", s.fetch("GET", link+"/report", "", nil), "<strong>1</strong> of 6", "Driver (stand-in)")
}

func TestTermsThatCannotBePlayed(t *testing.T) {
	s := newSchool(t)
	cast := func(roles ...string) []exercise.Player { return []exercise.Player{{Roles: roles}} }
	for words, terms := range map[string]exercise.Terms{
		"no scenario":              {Scenario: "none"},
		"a scenario's name":        {Scenario: "../spill"},
		"no layout":                {Scenario: "spill", Layout: "moon"},
		`mean "the drum hisses"`:   {Scenario: "spill", Plan: "0:10 the drum hises"},
		"no part":                  {Scenario: "spill", People: cast("officer.2")},
		"twice":                    {Scenario: "spill", People: cast("driver", "driver")},
		"cannot have another part": {Scenario: "spill", People: cast("officer.1", "driver")},
		"there is one trainee":     {Scenario: "spill", Unled: true},
	} {
		s.refuses("POST staff/exercises", terms, words)
	}
}

func zipped(files map[string]string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for name, text := range files {
		f, _ := w.Create(name)
		_, _ = io.WriteString(f, text)
	}
	_ = w.Close()
	return b.String()
}

func (s *school) upload(to string, files map[string]string) string {
	var b bytes.Buffer
	form := multipart.NewWriter(&b)
	for name, text := range files {
		must(s.t, form.WriteField(name, text))
	}
	must(s.t, form.Close())
	return s.fetch("POST", "staff/scenarios/"+to, form.FormDataContentType(), &b)
}

func TestUploads(t *testing.T) {
	s := newSchool(t)
	type files = map[string]string
	main, many := string(blank), files{}
	for i := range 501 {
		many[fmt.Sprint(i, ".txt")] = ""
	}
	for words, sent := range map[string]files{
		"outside the scenario's folder": {"a.zip": zipped(files{"scenario.yaml": main, `..\..\stray.yaml`: ""})},
		`../stray.yaml\" would lie`:     {"a.zip": zipped(files{"scenario.yaml": main, "../stray.yaml": ""})},
		`/mine/stray.yaml\" would lie`:  {"a.zip": zipped(files{"scenario.yaml": main, "/mine/stray.yaml": ""})},
		"would lie outside":             {"scenario.yaml": main, "/stray.yaml": ""},
		"not a ZIP file":                {"a.zip": zipped(files{"scenario.yaml": main})[:80]},
		"no scenario.yaml":              {"rules.yaml": ""},
		"more than one scenario":        {"a/scenario.yaml": main, "b/scenario.yaml": main},
		"not a .wav file":               {"scenario.yaml": main, "a.wav": "words"},
		"up to 32 MiB":                  {"a.zip": zipped(files{"scenario.yaml": main, "a.wav": "RIFF" + strings.Repeat(" ", scenario.MaxAssetBytes)})},
		"up to 512 KiB":                 {"scenario.yaml": strings.Repeat("#", 600<<10)},
		"up to 500 files":               {"a.zip": zipped(many)},
	} {
		contains(t, "a bad upload", s.upload("mine/files?new", sent), words)
	}
	contains(t, "a write upwards", s.fetch("PUT", "staff/scenarios/spill/files/..%2Fstray.yaml", "", nil), "cannot be a file's name")
	contains(t, "a read upwards", s.fetch("GET", "staff/scenarios/spill/files/..%2F..%2Fdrillhall.db", "", nil), "cannot be a file's name")
	must(t, fs.WalkDir(os.DirFS(filepath.Dir(s.dir)), ".", func(name string, _ fs.DirEntry, err error) error {
		contains(t, "the data folder", name, "!stray", "!mine")
		return err
	}))

	// As Windows and macOS pack a folder.
	sent := files{`Mine\scenario.yaml`: "\ufeff" + strings.ReplaceAll(main, "\n", "\r\n"), "Mine/sounds/A.WAV": "RIFF", "Mine/.DS_Store": "", "__MACOSX/Mine/scenario.yaml": "", "Mine/van.blend": ""}
	contains(t, "a good one", s.upload("mine/files?new", files{"Mine.ZIP": zipped(sent)}), `"taken":["scenario.yaml","sounds/A.WAV"],"left_out":["Mine/van.blend"]`)
	contains(t, "its check", s.fetch("POST", "staff/scenarios/mine/check", "", nil), `"mistakes":[]`)
	const model = `{"asset":{"version":"2.0"}}`
	s.upload("spill/files", files{"van.gltf": model, "scenario.yaml": main + "    objects: {van: {model: van.gltf, size: [4, 2, 2], at: [9, 9]}}\n"})
	address := game.AssetPath + game.AssetName([]byte(model), ".gltf")
	contains(t, "a preview", s.fetch("POST", "staff/scenarios/spill/preview", "", nil), address)
	contains(t, "its model", s.fetch("GET", "../"+address, "", nil), model)
	contains(t, "a name in use", s.upload("accident/files?new", files{"scenario.yaml": main}), "already a scenario")
	contains(t, "a download, uploaded", s.upload("again/files?new", files{"a.zip": s.fetch("GET", "staff/scenarios/mine/zip", "", nil)}), `"taken":["scenario.yaml","sounds/A.WAV"]`)
}

func TestABuiltInScenarioCanBeAddedToAndRestored(t *testing.T) {
	s := newSchool(t)
	driver := func() string {
		x := ask[exercise.Exercise](s, "POST staff/exercises", exercise.Terms{Scenario: "accident", People: []exercise.Player{{Roles: []string{"driver_a"}}}})
		return s.fetch("POST", "exercise/"+x.People[0].Token+"?briefing", "", nil)
	}
	const text = "driver_a:\n  pets: {ask: Any pets, answer: A ferret.}\n"
	s.fetch("PUT", "staff/scenarios/accident/files/improvised.yaml", "", strings.NewReader(text))
	contains(t, "the driver's script", driver(), "A ferret", "late for work")
	ask[any](s, "DELETE staff/scenarios/accident", nil)
	contains(t, "the original", driver(), "!A ferret", "late for work")
}

func TestADebriefWarnsOfAMissingDirector(t *testing.T) {
	t.Parallel()
	setup, _, err := load(os.DirFS("testdata"), "spill", nil)
	must(t, err)
	for undirected, want := range map[float64]int{0: 0, 1: 1} {
		var file bytes.Buffer
		w, err := recording.NewWriter(&file, recording.Header{Config: setup.Config})
		must(t, err)
		must(t, w.Add(recording.Tick{State: []byte("{}")}))
		must(t, w.Finish(recording.Result{Status: recording.Completed, Scores: game.Scores{"undirected": undirected}}))
		path := filepath.Join(t.TempDir(), "run"+recording.Ext)
		must(t, os.WriteFile(path, file.Bytes(), 0o600))
		d, err := World{}.Debrief(path)
		if must(t, err); strings.Count(fmt.Sprint(d.Warnings), "The director was away") != want {
			t.Errorf("with undirected %v, it warns %q", undirected, d.Warnings)
		}
	}
}

func TestAFreshPlanIsDrawnEvenFromFewEvents(t *testing.T) {
	files, err := fs.Sub(examples.Scenarios, "warehouse")
	must(t, err)
	setup, _, err := World{}.Configure(files, exercise.Terms{Plan: "generate"})
	if must(t, err); !strings.HasPrefix(setup.Config.Params["plan"], "0:") {
		t.Errorf("the plan is %q", setup.Config.Params["plan"])
	}
}
