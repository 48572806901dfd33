package worker

import (
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/testgame"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// A bench is a worker on a real bus and real sockets. The test plays the hub's part.
type bench struct {
	*Worker
	t       *testing.T
	url     string
	reports chan dispatch.Report
	store   chan error // answers to reports; nil once it is empty
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newBench(t *testing.T) *bench {
	t.Helper()
	t.Parallel()
	bus, err := dispatch.Embed()
	check(t, err)
	t.Cleanup(bus.Close)
	b := &bench{t: t, reports: make(chan dispatch.Report, 10), store: make(chan error, 1)}
	check(t, bus.TakeReports(func(r dispatch.Report) (err error) {
		if len(b.store) > 0 {
			err = <-b.store
		}
		b.reports <- r
		return err
	}))
	dir := t.TempDir()
	b.Worker, err = Start(Config{Bus: bus, Games: game.Catalog{testgame.Game()}, Key: dispatch.Key("key"), Path: func(name string) string { return filepath.Join(dir, name) }})
	check(t, err)
	t.Cleanup(b.Close)
	server := httptest.NewServer(b.Handler())
	t.Cleanup(server.Close)
	b.url = server.URL
	return b
}

// job is a game for an idle agent and, in seat 0, a person or another agent.
func (b *bench) job(attempt, agent string, set map[string]string) dispatch.Job {
	b.t.Helper()
	setup, err := testgame.Game().Configure("", set)
	check(b.t, err)
	roles := setup.Spec.Roles
	return dispatch.Job{Recording: attempt + recording.Ext, Spec: trial.Spec{
		Attempt: attempt, Config: setup.Config, Lockstep: agent != "",
		Seats: []trial.Seat{trial.AgentSeat(roles[0], agent), trial.AgentSeat(roles[1], "idle")},
	}}
}

func (b *bench) submit(job dispatch.Job) {
	b.t.Helper()
	_, err := b.config.Bus.Submit(b.t.Context(), job)
	check(b.t, err)
}

type client struct {
	t    *testing.T
	conn *websocket.Conn
}

func (b *bench) dial(first string) client {
	b.t.Helper()
	conn, _, err := websocket.Dial(b.t.Context(), b.url, nil)
	check(b.t, err)
	b.t.Cleanup(func() { _ = conn.CloseNow() })
	c := client{b.t, conn}
	c.send(first)
	return c
}

func (b *bench) hello(attempt string, seat int) string {
	b.t.Helper()
	ticket, err := b.config.Key.Sign(dispatch.Ticket{Attempt: attempt, Seat: seat})
	check(b.t, err)
	return fmt.Sprintf(`{"hello": {"protocol": 1, "token": %q}}`, ticket)
}

func (c client) send(text string) {
	c.t.Helper()
	check(c.t, c.conn.Write(c.t.Context(), websocket.MessageText, []byte(text)))
}

// until reads up to the first message that is wanted, or an error from the server.
func (c client) until(wanted func(wire.FromTrial) bool) (wire.FromTrial, error) {
	for {
		var m wire.FromTrial
		if err := wsjson.Read(c.t.Context(), c.conn, &m); err != nil || m.Error != nil || wanted != nil && wanted(m) {
			return m, err
		}
	}
}

func (c client) refused(code wire.Code, want string) {
	c.t.Helper()
	if m, err := c.until(nil); err != nil || m.Error.Code != code || !strings.Contains(m.Error.Message, want) {
		c.t.Errorf("got %+v (%v), want %s: %s", m.Error, err, code, want)
	}
}

func TestBadClientsAndBrokenGamesDisturbNoOtherTrial(t *testing.T) {
	b := newBench(t)
	good := b.job("good", "", map[string]string{"duration": "500ms"})
	b.submit(good)
	b.submit(good) // starts nothing
	b.submit(b.job("other", "", nil))
	b.submit(b.job("broken", "random", map[string]string{"panic_at": "3"}))
	if r := <-b.reports; r.Attempt != "broken" || r.Result.Status != recording.Failed {
		t.Errorf("report = %+v", r)
	}

	b.dial(`hello`).refused(wire.CodeDenied, "the first message must be")
	b.dial(`{"hello": {"protocol": 2}}`).refused(wire.CodeDenied, "speaks protocol 1, not 2")
	b.dial(`{"hello": {"protocol": 1, "token": "guess"}}`).refused(wire.CodeDenied, "ticket is not valid")
	b.dial(b.hello("other", 1)).refused(wire.CodeDenied, "no seat 1")
	b.dial(b.hello("gone", 0)).refused(wire.CodeOver, "has ended")
	long := b.dial(b.hello("other", 0))
	long.send(strings.Repeat(" ", 17<<10))
	if _, err := long.until(nil); websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("a long message got %v", err)
	}

	c := b.dial(b.hello("good", 0))
	c.send(`{"input": `)
	c.refused(wire.CodeBadMessage, "unexpected EOF")
	c.send(`{"ready": {}}`)
	_, err := c.until(func(m wire.FromTrial) bool { return m.Start != nil })
	check(t, err)
	c.send(`{"input": {"control": "blue.1.walk", "value": 1}}`)
	c.refused(wire.CodeBadInput, "not a control of the role red.1")
	c.send(`{"input": {"control": "red.1.walk", "value": 1}}`)
	m, err := c.until(func(m wire.FromTrial) bool { return m.End != nil })
	if err != nil || m.End.Status != "completed" || m.End.Scores[game.Total] != 50 {
		t.Fatalf("ended with %+v, %v", m, err)
	}

	r, err := recording.Open(b.config.Path(good.Recording))
	check(t, err)
	defer r.Close()
	if err := recording.Verify(r, b.config.Games); err != nil || r.Result() == nil || r.Header.Started.IsZero() {
		t.Errorf("when the end was announced the recording had the result %+v: %v", r.Result(), err)
	}
}

func TestASilentClientLosesItsSeat(t *testing.T) {
	b := newBench(t)
	job := b.job("a", "", nil)
	job.Spec.Seats[1].Agent = ""
	b.submit(job)
	partner := b.dial(b.hello("a", 1))
	b.dial(b.hello("a", 0)) // and never reads, so answers no ping
	for _, absent := range []int{0, 1} {
		if m, err := partner.until(func(m wire.FromTrial) bool { return m.Muster != nil && m.Muster.Absent == absent }); err != nil || m.Error != nil {
			t.Fatalf("got %+v, %v", m, err)
		}
	}
}

func TestAFloodClosesTheSocket(t *testing.T) {
	b := newBench(t)
	b.submit(b.job("a", "", nil))
	c := b.dial(b.hello("a", 0))
	go func() {
		for range 100_000 {
			if c.conn.Write(t.Context(), websocket.MessageText, []byte(`{"clock": {}}`)) != nil {
				return
			}
		}
	}()
	c.refused(wire.CodeFlood, "500 messages a second")
}

func TestAReportIsRepeatedUntilItIsStored(t *testing.T) {
	b := newBench(t)
	b.store <- errors.New("the database is busy")
	b.submit(b.job("a", "random", nil))
	if first, second := <-b.reports, <-b.reports; first.Attempt != "a" || second.Result.Scores[game.Total] != first.Result.Scores[game.Total] {
		t.Errorf("reports %+v and %+v", first, second)
	}
}

func TestARecordingIsNeverOverwritten(t *testing.T) {
	b := newBench(t)
	job := b.job("a", "random", nil)
	path := b.config.Path(job.Recording)
	check(t, os.WriteFile(path, []byte("precious"), 0o600))
	b.submit(job)
	r := <-b.reports
	if kept, _ := os.ReadFile(path); r.Result.Status != recording.Failed || string(kept) != "precious" {
		t.Errorf("report %+v, file %q", r, kept)
	}
}

func TestCloseReportsEveryTrialAndTakesNoMore(t *testing.T) {
	b := newBench(t)
	b.submit(b.job("a", "", nil))
	b.Close()
	_, err := b.config.Bus.Submit(t.Context(), b.job("b", "", nil))
	if r := <-b.reports; err == nil || r.Result.Status != recording.Cancelled || r.Result.Reason != "the server was shut down" {
		t.Errorf("report %+v, and a later job got %v", r, err)
	}
}
