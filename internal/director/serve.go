package director

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/form"
)

const (
	maxExercises = 1000 // at once, for each simulation

	// What one exercise can send.
	maxAnnouncement = 4 << 20
	maxHeard        = 200_000
	maxHeardBytes   = 64 << 20
	longestExercise = game.Millis(24 * 3600 * 1000)

	// backlog is how many of an exercise's messages can wait. More are dropped, which
	// the protocol allows for.
	backlog = 64

	// An exercise that falls silent for so long is forgotten. It can always be told again.
	patience = 10 * time.Minute
)

// A Director serves exercises, each on a goroutine of its own.
type Director struct {
	conn         *nats.Conn
	subscription *nats.Subscription
	closing      chan struct{}
	running      sync.WaitGroup

	mu        sync.Mutex
	exercises map[string]map[string]chan *nats.Msg // by simulation, and then by name
	closed    bool
}

// Serve begins to direct every simulation on a connection. Several directors can
// serve at once, since they would all give the same directions.
func Serve(conn *nats.Conn) (d *Director, err error) {
	d = &Director{conn: conn, closing: make(chan struct{}), exercises: map[string]map[string]chan *nats.Msg{}}
	if d.subscription, err = conn.Subscribe(cue.FromSimulations+".*.*.*", d.route); err != nil {
		return nil, err
	}
	return d, conn.Flush()
}

// Close stops. Exercises go on without it.
func (d *Director) Close() {
	_ = d.subscription.Unsubscribe() // which fails only if the connection has gone
	d.mu.Lock()
	d.closed = true
	close(d.closing)
	d.mu.Unlock()
	d.running.Wait()
}

func (d *Director) route(msg *nats.Msg) {
	parts := strings.Split(strings.TrimPrefix(msg.Subject, cue.FromSimulations+"."), ".")
	simulation, name, kind := parts[0], parts[1], parts[2]
	answer := func(kind string, message any) {
		data, _ := json.Marshal(message) // our own types
		if err := d.conn.Publish(strings.Join([]string{cue.FromDirector, simulation, name, kind}, "."), data); err != nil {
			slog.Warn("the director could not answer", "simulation", simulation, "error", err)
		}
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	inbox := d.exercises[simulation][name]
	switch {
	case d.closed:
		return
	case inbox != nil:
	case kind == "update":
		answer("next", cue.Next{Unknown: true})
		return
	case kind != "announce":
		return
	case len(d.exercises[simulation]) == maxExercises:
		answer("ready", cue.Ready{Refused: true, Problems: []string{fmt.Sprintf("a simulation can have up to %d exercises at once", maxExercises)}})
		return
	default:
		inbox = d.open(simulation, name, answer)
	}
	select {
	case inbox <- msg:
	default:
	}
}

func (d *Director) open(simulation, name string, answer func(string, any)) chan *nats.Msg {
	inbox := make(chan *nats.Msg, backlog)
	if d.exercises[simulation] == nil {
		d.exercises[simulation] = map[string]chan *nats.Msg{}
	}
	d.exercises[simulation][name] = inbox
	d.running.Go(func() {
		x := exercise{answer: answer, log: slog.With("simulation", simulation, "exercise", name)}
		for alive := true; alive; {
			select {
			case msg := <-inbox:
				alive = x.handle(msg.Subject[strings.LastIndexByte(msg.Subject, '.')+1:], msg.Data)
			case <-time.After(patience):
				alive = false
			case <-d.closing:
				alive = false
			}
		}
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.exercises[simulation], name)
	})
	return inbox
}

// An exercise is the director's end of the protocol.
type exercise struct {
	answer func(kind string, message any)
	log    *slog.Logger

	*engine
	ready        cue.Ready
	heard, bytes int // of changes
	first        int // the number of the first of the engine's directions
}

// handle reports whether the exercise goes on.
func (x *exercise) handle(kind string, data []byte) (alive bool) {
	var err error
	defer func() {
		if p := recover(); p != nil { // which must cost no other exercise its director
			err = fmt.Errorf("the director failed: %v", p)
		}
		if err != nil {
			x.log.Warn("the director gave up an exercise", "error", err)
			x.answer("ready", cue.Ready{Refused: true, Problems: []string{err.Error()}})
		}
		alive = err == nil && kind != "end"
	}()
	switch kind {
	case "announce":
		err = x.announce(data)
	case "update":
		err = x.update(data)
	}
	return
}

func (x *exercise) announce(data []byte) error {
	if x.engine == nil {
		var a cue.Announcement
		if len(data) > maxAnnouncement {
			return fmt.Errorf("an announcement can be up to %d MiB", maxAnnouncement>>20)
		} else if err := json.Unmarshal(data, &a); err != nil {
			return fmt.Errorf("the announcement cannot be read: %w", err)
		}
		var report form.Report
		x.engine = compile(&a, &report).start(a.Layout, a.Seed, false, func(kind, subject, text string) {
			level := map[bool]slog.Level{true: slog.LevelWarn, false: slog.LevelDebug}[kind == "error"]
			x.log.Log(context.Background(), level, "the director noted", "kind", kind, "subject", subject, "text", text)
		})
		x.tell(report.Err())
		x.begin()
		x.ready.Problems = choice.Names(report.Mistakes, blame.Mistake.Error)
		if report.Err() == nil && x.failure != nil {
			x.ready.Problems = []string{x.failure.Error()}
		}
	}
	x.answer("ready", x.ready)
	return nil
}

func (x *exercise) update(data []byte) error {
	var u cue.Update
	if err := json.Unmarshal(data, &u); err != nil {
		return fmt.Errorf("an update cannot be read: %w", err)
	} else if u.First < 0 || u.Time > longestExercise {
		return errors.New("an update counts its changes from 0, and its time can be up to a day")
	}
	if u.First <= x.heard { // or some were lost, and the answer asks for them
		for _, c := range u.Changes[min(x.heard-u.First, len(u.Changes)):] {
			if x.heard, x.bytes = x.heard+1, x.bytes+len(c.Name)+len(c.Args); x.heard > maxHeard || x.bytes > maxHeardBytes {
				return fmt.Errorf("an exercise can have up to %d changes, of %d MiB in all", maxHeard, maxHeardBytes>>20)
			}
			c.Time = min(c.Time, u.Time)
			x.hear(c)
		}
		x.advance(u.Time)
	}

	obeyed := min(max(u.Obeyed-x.first, 0), len(x.directions))
	x.directions, x.first = x.directions[obeyed:], x.first+obeyed
	next := cue.Next{Heard: x.heard, Time: x.now, First: x.first}
	for size := 0; len(next.Directions) < min(len(x.directions), cue.MaxChanges) && size < mostBytes; {
		next.Directions = x.directions[:len(next.Directions)+1]
		size += len(next.Directions[len(next.Directions)-1].Args)
	}
	if next.More = len(next.Directions) < len(x.directions); len(x.timers) > 0 {
		next.Wake = new(x.timers[0].due)
	}
	x.answer("next", next)
	return nil
}

// mostBytes keeps a message well within the megabyte that NATS allows by default.
const mostBytes = 256 << 10
