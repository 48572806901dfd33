package trial

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/testgame"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

var games = game.Catalog{testgame.Game()}

const ms = time.Millisecond

// pairSpec returns a game of patrol for two people, red.1 and blue.1, with
// settings such as "duration=5s".
func pairSpec(t *testing.T, settings ...string) Spec {
	t.Helper()
	set := map[string]string{}
	for _, s := range settings {
		name, value, _ := strings.Cut(s, "=")
		set[name] = value
	}
	setup, err := testgame.Game().Configure("", set)
	if err != nil {
		t.Fatal(err)
	}
	spec := Spec{Attempt: "a", Config: setup.Config}
	for _, role := range setup.Spec.Roles {
		seat := AgentSeat(role, "")
		seat.Means = map[string][]wire.Means{role.Name + ".walk": {{Device: game.Joystick}, {Device: game.Keyboard}}}
		spec.Seats = append(spec.Seats, seat)
	}
	return spec
}

// A match is a trial that is running on the fake clock of a synctest bubble.
type match struct {
	*Trial
	t      *testing.T
	file   disk
	stop   context.CancelCauseFunc
	result chan recording.Result
}

// A disk can be made slow or full, from its nth write on.
type disk struct {
	bytes.Buffer
	writes, from int
	delay        time.Duration
	err          error
}

func (d *disk) Write(p []byte) (int, error) {
	if d.writes++; d.writes == d.from {
		time.Sleep(d.delay)
	}
	if d.writes >= d.from && d.err != nil {
		return 0, d.err
	}
	return d.Buffer.Write(p)
}

func newMatch(t *testing.T, spec Spec, options Options) *match {
	t.Helper()
	m := &match{t: t, result: make(chan recording.Result, 1)}
	options.Record = RecordTo(&m.file)
	var err error
	if m.Trial, err = New(spec, games, options); err != nil {
		t.Fatal(err)
	}
	return m
}

func (m *match) run() *match {
	ctx, stop := context.WithCancelCause(m.t.Context())
	m.stop = stop
	go func() { m.result <- m.Run(ctx) }()
	return m
}

// begin seats both people, and returns when the trial's clock reads zero.
func (m *match) begin() (red, blue *player) {
	m.run()
	red, blue = m.join("red.1").ready(game.Joystick), m.join("blue.1").ready(game.Joystick)
	synctest.Wait()
	time.Sleep(time.Until(m.room.start))
	return red, blue
}

// finish waits for the end, checks its status, and verifies and returns the recording.
func (m *match) finish(status recording.Status, reason string) (recording.Result, []recording.Tick) {
	m.t.Helper()
	result := <-m.result
	synctest.Wait()
	if result.Status != status || !strings.Contains(result.Reason, reason) || (result.Scores != nil) != (status == recording.Completed) {
		m.t.Fatalf("result = %+v, want %s (%s)", result, status, reason)
	}
	open := func() *recording.Reader {
		r, err := recording.NewReader(bytes.NewReader(m.file.Bytes()))
		if err != nil {
			m.t.Fatal(err)
		}
		m.t.Cleanup(r.Close)
		return r
	}
	if m.file.Len() == 0 {
		return result, nil
	}
	if err := recording.Verify(open(), games); err != nil {
		m.t.Error(err)
	}
	var ticks []recording.Tick
	for r := open(); r.Next(); {
		ticks = append(ticks, r.Tick())
	}
	return result, ticks
}

// A player keeps all that its link is sent, and when.
type player struct {
	*Link
	t *testing.T

	mu    sync.Mutex
	got   []wire.FromTrial
	times []time.Time
}

func (m *match) join(name string) *player {
	m.t.Helper()
	link, err := m.Join(slices.IndexFunc(m.spec.Seats, func(s Seat) bool { return s.Player == name }))
	if err != nil {
		m.t.Fatal(err)
	}
	return m.listen(link)
}

func (m *match) listen(link *Link) *player {
	p := &player{Link: link, t: m.t}
	go func() {
		for message := range link.Messages() {
			p.mu.Lock()
			p.got, p.times = append(p.got, message), append(p.times, time.Now())
			p.mu.Unlock()
		}
	}()
	return p
}

func (p *player) messages() []wire.FromTrial {
	synctest.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.got
}

func (p *player) last() wire.FromTrial { return p.messages()[len(p.messages())-1] }

func (p *player) send(m wire.ToTrial) *player {
	p.t.Helper()
	if err := p.Handle(m); err != nil {
		p.t.Fatal(err)
	}
	return p
}

func (p *player) refused(m wire.ToTrial, code wire.Code, want string) {
	p.t.Helper()
	err := p.Handle(m)
	if e, ok := errors.AsType[*wire.Error](err); !ok || e.Code != code || !strings.Contains(e.Message, want) {
		p.t.Errorf("err = %v, want %s: %s", err, code, want)
	}
}

func (p *player) ready(device game.Device) *player {
	p.t.Helper()
	return p.send(wire.ToTrial{Ready: &wire.Ready{Devices: map[string]game.Device{p.guest.Player + ".walk": device}}})
}

func (p *player) walk(value float64) {
	p.t.Helper()
	p.send(wire.ToTrial{Input: &wire.Input{Control: p.guest.Player + ".walk", Value: &value}})
}

func (p *player) saying(text string) wire.ToTrial {
	return wire.ToTrial{Input: &wire.Input{Control: p.guest.Player + ".say", Args: fmt.Appendf(nil, `{"text":%q}`, text)}}
}

func (p *player) say(text string) {
	p.t.Helper()
	p.send(p.saying(text))
}

// TestMain starts the encoder that all recordings share, which must not belong
// to any one bubble.
func TestMain(m *testing.M) {
	if w, err := recording.NewWriter(io.Discard, recording.Header{}); err != nil || w.Finish(recording.Result{}) != nil {
		panic("the encoder does not start")
	}
	m.Run()
}
