package hub

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/internal/testgame"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

var games = game.Catalog{testgame.Game()}

// Every name that could give away a condition has "secret" in it.
const studyText = `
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

func load(t *testing.T, text string) *study.Study {
	t.Helper()
	plan, err := study.LoadFiles(map[string][]byte{"s.yaml": []byte(text), "map.svg": []byte("<svg/>")}, "s.yaml", games)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// A lab is a hub on a real store and bus. The test plays the worker's part.
type lab struct {
	*Hub
	t       *testing.T
	jobs    chan dispatch.Job
	refusal error // the worker's answer to a job
	stop    func()
	elapsed atomic.Int64 // on the hub's clock
}

const staffKey = "the-key"

var monday = time.Date(2027, 1, 11, 8, 0, 0, 0, time.UTC)

// startLab opens the study, with any further top-level keys.
func startLab(t *testing.T, dir string, keys ...string) *lab {
	t.Helper()
	l := &lab{t: t, jobs: make(chan dispatch.Job, 10)}
	st, err := store.Open(t.Context(), dir)
	l.check(err)
	bus, err := dispatch.Embed()
	l.check(err)
	l.check(bus.TakeJobs(func(job dispatch.Job) (dispatch.Placement, error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.jobs <- job
		return dispatch.Placement{URL: "there"}, l.refusal
	}))
	now := func() time.Time { return monday.Add(time.Duration(l.elapsed.Load())) }
	l.Hub, err = Start(t.Context(), Config{Store: st, Bus: bus, Games: games, Key: dispatch.Key("key"), Now: now})
	l.check(err)
	l.stop = sync.OnceFunc(func() {
		l.Close()
		bus.Close()
		l.check(st.Close())
	})
	t.Cleanup(l.stop)
	l.check(l.Open(t.Context(), load(t, studyText+strings.Join(keys, "\n"))))
	return l
}

func (l *lab) pass(d time.Duration) {
	l.elapsed.Add(int64(d))
	l.sweep()
}

func (l *lab) check(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l *lab) report(job dispatch.Job, status recording.Status, total float64) {
	l.t.Helper()
	result := recording.Result{Status: status, Ticks: 100}
	if status == recording.Completed {
		result.Scores = game.Scores{game.Total: total}
	}
	l.check(l.config.Bus.Report(l.t.Context(), dispatch.Report{Attempt: job.Spec.Attempt, Result: result}))
}

func (l *lab) attempts() []*ledger.Attempt {
	l.t.Helper()
	all, err := l.config.Store.AllRecords(l.t.Context())
	l.check(err)
	return all[0].Attempts
}

// request goes through the real router.
func (l *lab) request(method, path string, header ...string) (*http.Response, string) {
	l.t.Helper()
	return l.send(method, path, "", header...)
}

func (l *lab) staff(method, path, content string) (*http.Response, string) {
	l.t.Helper()
	return l.send(method, "/api/staff/studies/walks/"+path, content, "Authorization", "Bearer "+staffKey)
}

func (l *lab) send(method, path, content string, header ...string) (*http.Response, string) {
	l.t.Helper()
	r, w := httptest.NewRequestWithContext(l.t.Context(), method, path, strings.NewReader(content)), httptest.NewRecorder()
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	l.Handler(staffKey).ServeHTTP(w, r)
	response := w.Result()
	body, err := io.ReadAll(response.Body)
	l.check(err)
	return response, string(body)
}

type visitor struct {
	*Visit
	lab   *lab
	token string
	heard []*wire.Status
}

func (l *lab) join(condition string) *visitor {
	l.t.Helper()
	p, err := l.Enrol(l.t.Context(), l.Invitations("walks")[condition], wire.Application{})
	l.check(err)
	return l.visit(p.Token)
}

func (l *lab) visit(token string) *visitor {
	l.t.Helper()
	v, err := l.Visit(token)
	l.check(err)
	return &visitor{Visit: v, lab: l, token: token}
}

func (v *visitor) commit(step int) {
	v.lab.t.Helper()
	v.lab.check(v.Handle(wire.ToLobby{Commit: &wire.Commit{Step: step}}))
}

// await returns the next status that has the phase.
func (v *visitor) await(phase wire.Phase) *wire.Status {
	v.lab.t.Helper()
	for m := range v.Messages() {
		if v.heard = append(v.heard, m.Status); m.Status.Phase == phase {
			return m.Status
		}
	}
	v.lab.t.Fatalf("the visit ended before the phase %s", phase)
	return nil
}
