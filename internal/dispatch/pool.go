package dispatch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/drillhall/drillhall/internal/actor"
)

const (
	// Silence is how long a worker can go unheard before it is out of touch.
	Silence = 3 * BeatEvery

	// remembered is how long one is listed after that.
	remembered = time.Hour

	// offerPatience is how long a worker elsewhere has to take a job.
	offerPatience = 5 * time.Second
)

// RelayPath and a worker's ID make the path at which the hub passes on its trial socket.
const RelayPath = "ws/worker/"

// Rules names the ability to run a version of a game.
func Rules(game string, version int) string { return fmt.Sprintf("%s, rules %d", game, version) }

// needs returns the abilities that a worker must have.
func (j *Job) needs() []string {
	needs := []string{Rules(j.Spec.Config.Game, j.Spec.Config.Version)}
	for _, seat := range j.Spec.Seats {
		if actor.IsProgram(seat.Agent) {
			needs = append(needs, seat.Agent)
		}
	}
	if actor.IsProgram(j.Spec.Absence.Agent) {
		needs = append(needs, j.Spec.Absence.Agent)
	}
	return needs
}

// A Pool is a hub's view of its workers, all of which it learns from their beats.
// It calls nobody back while it holds its lock.
type Pool struct {
	bus    *Bus
	direct bool

	mu      sync.Mutex
	members map[string]*member // by ID
	held    map[string]*holding
	waiting []*waiter // oldest first
	stopped bool

	// Nobody's silence counts until the hub itself is listening.
	listening  time.Time
	reconnects uint64
}

type member struct {
	Beat
	heard   time.Time
	offered int // jobs that it has yet to answer
}

func (m *member) silent() bool { return m.Gone || m.ID != Resident && time.Since(m.heard) > Silence }

// A holding is a job that may be lost, since it is with a worker elsewhere.
type holding struct {
	worker Contact
	heard  time.Time
}

type waiter struct {
	needs, near []string
	chosen      chan *member
}

// NewPool begins to listen for workers, until the bus is closed. If direct is set,
// players are sent straight to them, and otherwise to [RelayPath].
func NewPool(ctx context.Context, bus *Bus, direct bool) (*Pool, error) {
	p := &Pool{bus: bus, direct: direct, members: map[string]*member{}, held: map[string]*holding{}, listening: time.Now()}
	if err := bus.provision(ctx); err != nil {
		return nil, err
	}
	if bus.server == nil {
		go p.mindBus(context.WithoutCancel(ctx))
	}
	return p, listen(bus.conn, beatSubject, p.hear)
}

// mindBus allows for a server that goes away, and may come back empty.
func (p *Pool) mindBus(ctx context.Context) {
	for conn := p.bus.conn; !conn.IsClosed(); time.Sleep(BeatEvery / 4) {
		reconnects := conn.Stats().Reconnects
		if conn.IsConnected() && reconnects == p.reconnects {
			continue
		} else if conn.IsConnected() && p.bus.provision(ctx) == nil {
			p.reconnects = reconnects
		}
		p.mu.Lock()
		p.listening = time.Now()
		p.mu.Unlock()
	}
}

func (p *Pool) hear(beat Beat) {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := p.members[beat.ID]
	if m == nil {
		// This may be one that was killed, starting again.
		maps.DeleteFunc(p.members, func(_ string, old *member) bool {
			return old.silent() && (old.Name == beat.Name || time.Since(old.heard) > remembered)
		})
		m = &member{}
		p.members[beat.ID] = m
	}
	if beat.ID != Resident && (m.ID == "" || m.Draining != beat.Draining || beat.Gone) {
		slog.Info("heard from a worker", "worker", beat.ID, "capacity", beat.Capacity, "draining", beat.Draining, "gone", beat.Gone)
	}
	m.Beat, m.heard = beat, time.Now()
	for _, stamp := range beat.Holds {
		if h := p.held[stamp]; h != nil {
			h.worker, h.heard = beat.Contact, m.heard
		}
	}
	p.match()
}

// match gives the waiting jobs workers, oldest first.
func (p *Pool) match() {
	open := slices.DeleteFunc(slices.Collect(maps.Values(p.members)), func(m *member) bool { return p.stopped || m.silent() || m.Room <= m.offered })
	p.waiting = slices.DeleteFunc(p.waiting, func(w *waiter) bool {
		var best *member
		for _, m := range open {
			if w.suits(m) && (best == nil || m.compare(best) < 0) {
				best = m
			}
		}
		if best != nil {
			best.offered++
			w.chosen <- best
		}
		return best != nil
	})
}

func (w *waiter) suits(m *member) bool {
	return m.Room > m.offered &&
		!slices.ContainsFunc(w.needs, func(need string) bool { return !slices.Contains(m.Abilities, need) }) &&
		(m.Station == nil || slices.ContainsFunc(w.near, func(ip string) bool { return slices.Contains(m.Station, ip) }))
}

// compare puts a team's own workstation first and the hub's process last, since a
// trial there cannot outlive it. Among the rest, the least loaded comes first.
func (m *member) compare(other *member) int {
	rank := func(m *member) int {
		switch {
		case m.Station != nil:
			return 0
		case m.ID == Resident:
			return 2
		}
		return 1
	}
	free := func(m *member) float64 { return float64(m.Room-m.offered) / float64(m.Capacity) }
	return cmp.Or(cmp.Compare(rank(m), rank(other)), cmp.Compare(free(other), free(m)))
}

// Stop places no more jobs.
func (p *Pool) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
}

// ErrUnsure reports that a worker may or may not have a job. [Pool.Recall] can tell later.
var ErrUnsure = errors.New("the bus did not say whether a worker has the job")

// Place waits for a worker with room, and hands it a job that has a stamp. It prefers
// a workstation at one of the IP addresses in near. The placement that it returns
// is overruled by any that [Pool.Locate] gives.
// After an error, other than [ErrUnsure], no worker has the job.
func (p *Pool) Place(ctx context.Context, job Job, near []string) (Placement, error) {
	var failure error
	for again := false; ; again = true {
		offer, holder, err := p.reopen(ctx, job.Stamp)
		_, refused := errors.AsType[refusal](failure)
		switch {
		case err != nil && again:
			return Placement{}, ErrUnsure
		case err != nil:
			return Placement{}, err
		case holder != nil: // whose answer was lost
			p.expect(job.Stamp, *holder)
			return Placement{}, nil
		case again && !errors.Is(failure, ErrFull) && (refused || p.bus.js == nil):
			return Placement{}, failure
		}
		m, contact, err := p.await(ctx, &waiter{job.needs(), near, make(chan *member, 1)}, again)
		if err != nil {
			return Placement{}, err
		}
		job.Offer = offer
		var placement Placement
		if placement, failure = p.offer(ctx, m, contact, job); failure == nil {
			return placement, nil
		}
	}
}

// reopen keeps trying, since the bus may be away.
func (p *Pool) reopen(ctx context.Context, stamp string) (offer uint64, holder *Contact, err error) {
	for {
		if offer, holder, err = p.bus.reopen(context.WithoutCancel(ctx), stamp); err == nil {
			return offer, holder, nil
		}
		select {
		case <-ctx.Done():
			return 0, nil, context.Cause(ctx)
		case <-time.After(BeatEvery / 2):
		}
	}
}

// await keeps the turn of a job that has been offered before.
func (p *Pool) await(ctx context.Context, w *waiter, first bool) (*member, Contact, error) {
	p.mu.Lock()
	if first {
		p.waiting = slices.Insert(p.waiting, 0, w)
	} else {
		p.waiting = append(p.waiting, w)
	}
	p.match()
	p.mu.Unlock()

	var m *member
	select {
	case m = <-w.chosen:
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if m != nil {
		return m, m.Contact, nil
	}
	p.waiting = slices.DeleteFunc(p.waiting, func(other *waiter) bool { return other == w })
	if len(w.chosen) > 0 {
		(<-w.chosen).offered--
	}
	return nil, Contact{}, context.Cause(ctx)
}

func (p *Pool) offer(ctx context.Context, m *member, to Contact, job Job) (placement Placement, err error) {
	ctx = context.WithoutCancel(ctx)
	if to.ID == Resident {
		placement, err = p.bus.submit(ctx, to.ID, job)
	} else {
		ctx, cancel := context.WithTimeout(ctx, offerPatience)
		defer cancel()
		if _, err = p.bus.submit(ctx, to.ID, job); err == nil {
			p.expect(job.Stamp, to)
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	// Its next beat puts these guesses right.
	m.offered, m.Room = m.offered-1, m.Room-1
	if _, refused := errors.AsType[refusal](err); err != nil && !refused || errors.Is(err, ErrFull) {
		m.Room = 0
	}
	return placement, err
}

// Recall reports whether a worker elsewhere took a job that an earlier hub was
// placing. If none did, none will.
func (p *Pool) Recall(ctx context.Context, stamp string) (elsewhere bool, _ error) {
	_, holder, err := p.bus.reopen(ctx, stamp)
	if elsewhere = err == nil && holder != nil && holder.ID != Resident; elsewhere {
		p.expect(stamp, *holder)
	}
	return elsewhere, err
}

func (p *Pool) expect(stamp string, worker Contact) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.held[stamp] = &holding{worker, time.Now()}
}

// Forget is for a job that has ended.
func (p *Pool) Forget(stamp string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.held, stamp)
}

// A Sighting is the latest of a job that is with a worker elsewhere.
type Sighting struct {
	URL     string        // of the trial socket
	Silent  bool          // it is out of touch
	Missing time.Duration // for how much of that time the hub has been listening
}

// Locate reports false for a job that is with no such worker.
func (p *Pool) Locate(stamp string) (Sighting, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.held[stamp]
	if h == nil {
		return Sighting{}, false
	}
	s := Sighting{Silent: time.Since(h.heard) > Silence, Missing: min(time.Since(h.heard), time.Since(p.listening))}
	s.URL = RelayPath + h.worker.ID
	if p.direct || h.worker.ID == Resident {
		s.URL = cmp.Or(h.worker.URL, "ws://"+h.worker.Address+"/ws/trial")
	}
	return s, true
}

// Order passes one to whichever worker has a job.
func (p *Pool) Order(ctx context.Context, stamp string, o Order) error {
	p.mu.Lock()
	h := *cmp.Or(p.held[stamp], &holding{worker: Contact{ID: Resident}})
	p.mu.Unlock()
	if h.worker.ID != Resident && time.Since(h.heard) > Silence {
		return errors.New("its worker is out of touch")
	}
	return p.bus.order(ctx, h.worker.ID, o)
}

// A Worker is one that has been heard in the last hour, and has not said that it has gone.
type Worker struct {
	Beat
	Silent bool
}

// Workers lists them, by name.
func (p *Pool) Workers() (all []Worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, m := range p.members {
		if !m.Gone && (!m.silent() || time.Since(m.heard) < remembered) {
			all = append(all, Worker{m.Beat, m.silent()})
		}
	}
	slices.SortFunc(all, func(a, b Worker) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return all
}
