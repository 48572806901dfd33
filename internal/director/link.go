package director

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/cue"
)

const (
	// Hosted is the name of the simulation that drillhall's own trials are.
	Hosted = "drillhall"

	heartbeat = 500 * time.Millisecond // between updates with no news, and before one is repeated
	silence   = 3 * time.Second        // after which a director counts as gone

	// overdue is how long a change may go unheard before the director counts as gone too. It is less
	// than the second for which a scenario runs on, so that last marks cannot go missing in silence.
	overdue = 900 * time.Millisecond

	// lockstepPatience is how long a simulation that is not in real time waits for an answer.
	lockstepPatience = 30 * time.Second
)

// A Link is a simulation's end of one exercise. It keeps every change, so that it can
// bring any director up to date. Only [Link.Await] ever waits.
type Link struct {
	conn         *nats.Conn
	subscription *nats.Subscription
	subject      string // less the kind of message
	announcement []byte
	heeded       map[string]bool // the names of the changes that it tells of
	nudged       chan struct{}
	answered     chan struct{}
	stop         func()

	mu       sync.Mutex
	started  time.Time
	changes  []cue.Change
	time     game.Millis
	received int // directions, with any that were obeyed before the link began
	waiting  []cue.Direction

	// What the director last said.
	known   bool
	next    cue.Next
	heardAt time.Time
	refusal error
}

// Connect begins an exercise. Its announcement encodes as a [cue.Announcement] does,
// and is given the seed. Nothing is sent until [Link.Start].
func Connect(conn *nats.Conn, announcement any, seed uint64) (*Link, error) {
	a, err := Announce(announcement, seed)
	if err != nil {
		return nil, err
	}
	l := &Link{conn: conn, subject: Hosted + "." + rand.Text(), nudged: make(chan struct{}, 1), answered: make(chan struct{}, 1), stop: func() {}}
	l.heeded = map[string]bool{cue.Loaded: true, cue.Injected: true, cue.Scripted: true, cue.Ruled: true}
	for _, r := range a.Capabilities.Relationships {
		l.heeded[r.Name] = true
	}
	l.announcement, err = json.Marshal(a)
	return l, err
}

// Announce reads a game's [game.Spec.Direction].
func Announce(direction any, seed uint64) (*cue.Announcement, error) {
	var a cue.Announcement
	data, err := json.Marshal(direction)
	if err == nil {
		err = json.Unmarshal(data, &a)
	}
	a.Seed = seed
	return &a, err
}

// Start announces the exercise. If it carries on from an earlier one, it has been told
// all of that one's changes, and so many directions were obeyed there.
func (l *Link) Start(obeyed int) (err error) {
	l.received, l.started, l.heardAt = obeyed, time.Now(), time.Now()
	if l.subscription, err = l.conn.Subscribe(cue.FromDirector+"."+l.subject+".*", l.receive); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	var sending sync.WaitGroup
	sending.Go(func() {
		for ctx.Err() == nil {
			l.send()
			select {
			case <-ctx.Done():
			case <-l.nudged:
			case <-time.After(heartbeat):
			}
		}
	})
	l.stop = func() {
		cancel()
		sending.Wait()
		_ = l.subscription.Unsubscribe() // which fails only if the connection has gone
		l.publish("end", []byte("{}"))
	}
	return nil
}

// Close ends the exercise.
func (l *Link) Close() { l.stop() }

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Tell passes on a tick's events, of which those that the announcement declares are changes.
func (l *Link) Tell(now game.Millis, events []game.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, e := range events {
		if l.heeded[e.Name] {
			args, _ := json.Marshal(e.Value) // as the game has promised
			if args[0] != '{' {
				args = fmt.Appendf(nil, `{"value":%s}`, args)
			}
			l.changes = append(l.changes, cue.Change{Time: now, Name: e.Name, Args: args})
		}
	}
	// An absent director is sought only at each heartbeat.
	if l.time = now; l.behind() && time.Since(l.heardAt) < 2*heartbeat {
		signal(l.nudged)
	}
}

// behind reports whether the director may have something to say that it has not said.
func (l *Link) behind() bool {
	n := l.next
	return !l.known || n.Heard < len(l.changes) || n.More || n.Wake != nil && *n.Wake <= l.time
}

func (l *Link) send() {
	l.mu.Lock()
	u := cue.Update{Time: l.time, First: min(l.next.Heard, len(l.changes)), Obeyed: l.received}
	known, refused, rest := l.known, l.refusal != nil, l.changes[u.First:]
	l.mu.Unlock()
	switch {
	case refused:
	case !known:
		l.publish("announce", l.announcement)
	default:
		for size := 0; len(u.Changes) < min(len(rest), cue.MaxChanges) && size < mostBytes; {
			u.Changes = rest[:len(u.Changes)+1]
			size += len(u.Changes[len(u.Changes)-1].Args)
		}
		if len(u.Changes) < len(rest) {
			u.Time = u.Changes[len(u.Changes)-1].Time
		}
		data, _ := json.Marshal(u) // of what has been encoded already
		l.publish("update", data)
	}
}

func (l *Link) publish(kind string, data []byte) {
	if !l.conn.IsConnected() {
		return // or messages would pile up for a director that needs only the last
	}
	if err := l.conn.Publish(cue.FromSimulations+"."+l.subject+"."+kind, data); errors.Is(err, nats.ErrMaxPayload) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.refusal = fmt.Errorf("the exercise needs messages of %d KiB, which is more than the NATS server allows", len(data)>>10)
	} // any other failure shows as silence
}

func (l *Link) receive(msg *nats.Msg) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer signal(l.answered)
	var ready cue.Ready
	var next cue.Next
	before := l.next.Heard
	switch {
	case strings.HasSuffix(msg.Subject, ".ready") && json.Unmarshal(msg.Data, &ready) == nil:
		if ready.Refused {
			l.refusal = fmt.Errorf("the director refused the exercise: %s", strings.Join(ready.Problems, "; "))
		} else if !l.known {
			l.known, l.next = true, cue.Next{More: true}
			signal(l.nudged)
		}
	case !strings.HasSuffix(msg.Subject, ".next") || json.Unmarshal(msg.Data, &next) != nil:
		return
	case next.Unknown:
		l.known = false
		signal(l.nudged)
	default:
		fresh := 0
		if skip := l.received - next.First; skip >= 0 && skip < len(next.Directions) {
			fresh = len(next.Directions) - skip
			l.waiting, l.received = append(l.waiting, next.Directions[skip:]...), l.received+fresh
		}
		// Only progress calls for another update at once, or two ends could chatter for ever.
		if l.next = next; l.behind() && (fresh > 0 || next.Heard != before) {
			signal(l.nudged)
		}
	}
	l.heardAt = time.Now()
}

// Await returns when the director has said all that follows from what it has been told.
// A simulation that calls it before each [Link.Take] plays the same every time.
func (l *Link) Await(ctx context.Context) error {
	var timeout <-chan time.Time
	for {
		l.mu.Lock()
		behind, refusal := l.behind(), l.refusal
		l.mu.Unlock()
		if !behind || refusal != nil {
			return refusal
		} else if timeout == nil {
			timeout = time.After(lockstepPatience)
			signal(l.nudged)
		}
		select {
		case <-l.answered:
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-timeout:
			return fmt.Errorf("no director answered within %v", lockstepPatience)
		}
	}
}

// Take returns the directions that have come, and whether a director is there.
func (l *Link) Take() (directions []cue.Direction, present bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	directions, l.waiting = l.waiting, nil
	unheard := l.changes[min(l.next.Heard, len(l.changes)):]
	late := len(unheard) > 0 && min((l.time-unheard[0].Time).Duration(), time.Since(l.started)) >= overdue
	return directions, l.refusal == nil && time.Since(l.heardAt) < silence && !late
}
