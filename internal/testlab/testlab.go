// Package testlab runs a hub and its console for tests, on a real store and bus,
// with a clock that the test moves. The test plays the worker's part.
package testlab

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/console"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/internal/testgame"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// Games are those of a lab.
var Games = game.Catalog{testgame.Game()}

// Monday is when a lab's clock starts.
var Monday = time.Date(2027, 1, 11, 8, 0, 0, 0, time.UTC)

// Study is named "walks". Every name that could give away a condition has "secret" in it.
const Study = `
format: 1
name: walks
title: Walking together
seed: 3
instructions:
  rules: {text: "Walk <b>far</b>. ![a map](map.svg)"}
trials:
  secret-trial: {game: patrol, instructions: [rules], emphasis: total}
  secret-solo: {game: patrol, bindings: {keyboard: {blue.1.walk: [KeyJ, KeyL]}}}
sessions:
  secret-session:
    seats: [a, b]
    steps:
      - {practice: secret-trial, cast: {red.1: a, blue.1: b}}
      - {test: secret-solo}
conditions:
  secret-pair:
    teams: 1
    players: {secret-one: human, secret-two: human}
    sessions: [{session: secret-session, seats: {a: secret-one, b: secret-two}}]
  secret-bot:
    teams: 1
    players: {secret-one: human, secret-two: {agent: random}}
    sessions: [{session: secret-session, seats: {a: secret-one, b: secret-two}}]
`

// Load checks the text of a study.
func Load(t testing.TB, text string) *study.Study {
	t.Helper()
	plan, err := study.LoadFiles(map[string][]byte{"s.yaml": []byte(text), "map.svg": []byte("<svg/>")}, "s.yaml", Games)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// A Lab serves one data folder.
type Lab struct {
	*hub.Hub
	hub.Config
	Dir      string
	StaffKey string

	Jobs    chan dispatch.Job
	Orders  chan dispatch.Order
	Refusal atomic.Pointer[error] // the worker's answer to a job
	Stop    func()

	// Pooled gives the bus a port and JetStream, from the next restart.
	Pooled bool

	t       testing.TB
	keys    []string
	elapsed atomic.Int64
	handler *http.ServeMux
}

// Start opens [Study] in a new folder, with any further top-level keys.
func Start(t testing.TB, keys ...string) *Lab {
	t.Helper()
	l := &Lab{t: t, Dir: filepath.Join(t.TempDir(), "data"), keys: keys}
	l.start()
	return l
}

// Restart stops the lab, if it is running, and starts it on the same folder.
func (l *Lab) Restart() {
	l.t.Helper()
	l.Stop()
	l.start()
}

func (l *Lab) start() {
	l.t.Helper()
	ctx := l.t.Context()
	l.Jobs, l.Orders = make(chan dispatch.Job, 10), make(chan dispatch.Order, 10)
	st, err := store.Open(ctx, l.Dir)
	l.Check(err)
	open := dispatch.Embed
	if l.Pooled {
		open = func() (*dispatch.Bus, error) {
			return dispatch.Host(dispatch.Port{Address: "127.0.0.1:0", Secret: "secret", Dir: l.t.TempDir()})
		}
	}
	bus, err := open()
	l.Check(err)
	l.Check(bus.TakeOrders(dispatch.Resident, func(o dispatch.Order) { l.Orders <- o }))
	l.Check(bus.TakeJobs(dispatch.Resident, func(job dispatch.Job) (_ dispatch.Placement, err error) {
		if refusal := l.Refusal.Load(); refusal != nil {
			err = *refusal
		}
		l.Jobs <- job
		return dispatch.Placement{URL: "there"}, err
	}))
	now := func() time.Time { return Monday.Add(time.Duration(l.elapsed.Load())) }
	l.Config = hub.Config{Store: st, Bus: bus, Games: Games, Key: dispatch.Key("key"), Now: now, MinFree: l.MinFree}
	h, err := hub.Start(ctx, l.Config)
	l.Check(err)
	l.Hub, l.Stop = h, sync.OnceFunc(func() {
		h.Close()
		bus.Close()
		l.Check(st.Close())
	})
	l.t.Cleanup(l.Stop)
	const plenty = 1 << 20
	abilities := []string{dispatch.Rules(Games[0].Name, Games[0].Version)}
	l.Check(bus.Beat(dispatch.Beat{Contact: dispatch.Contact{ID: dispatch.Resident}, Abilities: abilities, Capacity: plenty, Room: plenty}))
	l.Check(l.Open(ctx, Load(l.t, Study+strings.Join(l.keys, "\n")), "a test", ""))

	staff, err := console.New(ctx, h, nil)
	l.Check(err)
	l.t.Cleanup(func() { l.Check(staff.Close()) })
	l.StaffKey, _ = staff.Key()
	l.handler = http.NewServeMux()
	l.handler.Handle("/", h.Handler())
	staff.Mount(l.handler)
}

// Check fails the test on an error.
func (l *Lab) Check(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

// Sleep moves the clock while the hub is not looking.
func (l *Lab) Sleep(d time.Duration) { l.elapsed.Add(int64(d)) }

// Pass moves the clock a minute at a time, and has the hub act on it.
func (l *Lab) Pass(d time.Duration) {
	once, cancel := context.WithCancel(l.t.Context())
	cancel()
	for l.Watch(once); d > 0; d -= time.Minute {
		l.Sleep(min(d, time.Minute))
		l.Watch(once)
	}
}

// Report ends a job, with no recording behind it.
func (l *Lab) Report(job dispatch.Job, status recording.Status, total float64) {
	l.t.Helper()
	result := recording.Result{Status: status, Ticks: 100}
	if status == recording.Completed {
		result.Scores = game.Scores{game.Total: total}
	}
	l.Check(l.Bus.Report(l.t.Context(), dispatch.Report{Attempt: job.Spec.Attempt, Result: result}))
}

// Record plays a job with agents in all its seats, and returns what a worker would write.
func (l *Lab) Record(job dispatch.Job) ([]byte, recording.Result) {
	l.t.Helper()
	var file bytes.Buffer
	setup, err := Games.Load(job.Spec.Config)
	l.Check(err)
	random, err := agent.Find(setup, "random")
	l.Check(err)
	options := trial.Options{Record: trial.RecordTo(&file), Agents: map[string]agent.Agent{}}
	for _, seat := range job.Spec.Seats {
		options.Agents[seat.Player] = random.New(game.Role{Controls: seat.Controls}, 1)
	}
	job.Spec.Lockstep = true
	t, err := trial.New(job.Spec, Games, options)
	l.Check(err)
	result := t.Run(l.t.Context())
	return file.Bytes(), result
}

// Write puts a job's recording in the folder.
func (l *Lab) Write(job dispatch.Job, content []byte) {
	l.t.Helper()
	l.Check(store.WriteFile(filepath.Join(l.Dir, job.Recording), func(f *os.File) error { _, err := f.Write(content); return err }))
}

// Play has some people commit to their next step, and completes it with a recording.
func (l *Lab) Play(step int, people ...*Visitor) dispatch.Job {
	l.t.Helper()
	for _, v := range people {
		v.Commit(step)
	}
	job := <-l.Jobs
	content, result := l.Record(job)
	l.Write(job, content)
	l.Check(l.Bus.Report(l.t.Context(), dispatch.Report{Attempt: job.Spec.Attempt, Result: result}))
	return job
}

// Records reads the study's from the store.
func (l *Lab) Records() *store.Records {
	l.t.Helper()
	all, err := l.Store.AllRecords(l.t.Context())
	l.Check(err)
	return all[0]
}

// Request goes through the real router. A body that is not text is sent as JSON,
// and the header comes in pairs of a name and a value.
func (l *Lab) Request(method, path string, body any, header ...string) (*http.Response, string) {
	l.t.Helper()
	text, isText := body.(string)
	if !isText && body != nil {
		encoded, err := json.Marshal(body)
		l.Check(err)
		text = string(encoded)
	}
	r, w := httptest.NewRequestWithContext(l.t.Context(), method, path, strings.NewReader(text)), httptest.NewRecorder()
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	l.handler.ServeHTTP(w, r)
	response := w.Result()
	answer, err := io.ReadAll(response.Body)
	l.Check(err)
	return response, string(answer)
}

// Staff makes a request with the server's key, and checks its status and some
// words of the answer. The route is a method and a path under /api/staff.
func (l *Lab) Staff(route string, body any, status int, want string) string {
	l.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	response, answer := l.Request(method, "/api/staff"+path, body, "Authorization", "Bearer "+l.StaffKey)
	if response.StatusCode != status || !strings.Contains(answer, want) {
		l.t.Fatalf("%s gave %d %s, want %d %s", route, response.StatusCode, answer, status, want)
	}
	return answer
}

// Apply posts an application by the study's link, and checks the answer likewise.
func (l *Lab) Apply(application string, status int, want string) (e wire.Enrolment) {
	l.t.Helper()
	response, answer := l.Request("POST", "/api/join/"+l.Invitations("walks")[""], application)
	if response.StatusCode != status || !strings.Contains(answer, want) {
		l.t.Fatalf("%s gave %d %s, want %d %s", application, response.StatusCode, answer, status, want)
	}
	l.Check(json.Unmarshal([]byte(answer), &e))
	return e
}

// A Visitor is a participant in the lobby.
type Visitor struct {
	*hub.Visit
	Token string
	Heard []*wire.Status
	lab   *Lab
}

// Join enrols someone in a condition, with any recruiter's ID, and opens their link.
func (l *Lab) Join(condition string, id ...string) *Visitor {
	l.t.Helper()
	e, err := l.Enrol(l.t.Context(), l.Invitations("walks")[condition], wire.Application{ID: strings.Join(id, "")})
	l.Check(err)
	return l.Return(e.Token)
}

// Return opens a personal link.
func (l *Lab) Return(token string) *Visitor {
	l.t.Helper()
	v, err := l.Visit(token)
	l.Check(err)
	return &Visitor{Visit: v, lab: l, Token: token}
}

// Commit commits to a step.
func (v *Visitor) Commit(step int) {
	v.lab.t.Helper()
	v.lab.Check(v.Handle(wire.ToLobby{Commit: &wire.Commit{Step: step}}))
}

// Await returns the next status that has the phase.
func (v *Visitor) Await(phase wire.Phase) *wire.Status {
	v.lab.t.Helper()
	for m := range v.Messages() {
		if v.Heard = append(v.Heard, m.Status); m.Status.Phase == phase {
			return m.Status
		}
	}
	v.lab.t.Fatalf("the visit ended before the phase %s", phase)
	return nil
}
