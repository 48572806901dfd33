package hub

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/drillhall/drillhall/wire"
)

// A Visit is a participant's connection to the lobby. It knows nothing of sockets.
type Visit struct {
	person *person
	out    chan wire.FromLobby
	heard  int // messages

	// address is where they seem to be, which only finds them a worker and is never stored.
	address string

	// The round trips of the latest pings have a lock of their own, since they
	// come all the time and matter to nobody else.
	mu         sync.Mutex
	roundTrips []time.Duration
}

var errClosed = errors.New("the server is shutting down")

// Visit admits the holder of a personal token, replacing any earlier visit of
// theirs. The caller must read [Visit.Messages], and at last call [Visit.Leave].
func (h *Hub) Visit(token string) (*Visit, error) { return h.visitFrom(token, "") }

func (h *Hub) visitFrom(token, address string) (*Visit, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	p := h.people[token]
	switch {
	case p == nil:
		return nil, errUnknownLink
	case h.closed:
		return nil, errClosed
	case p.visit != nil:
		p.visit.post(wire.FromLobby{Error: p.study.refusal(wire.CodeReplaced, "refusal.replaced")})
		p.study.log(p.endVisit())
	}
	p.visit = &Visit{person: p, address: address, out: make(chan wire.FromLobby, 1)}
	p.study.log(p.study.notify(p.SetOnline(true)))
	return p.visit, nil
}

// Messages returns what the hub has to say. A reader who falls behind skips to
// the latest message, which is always enough.
func (v *Visit) Messages() <-chan wire.FromLobby { return v.out }

func (v *Visit) post(m wire.FromLobby) {
	select {
	case <-v.out:
	default:
	}
	v.out <- m
}

// Waited notes a round trip, for the check of equipment and the live screen.
func (v *Visit) Waited(d time.Duration) {
	const kept = 10
	v.mu.Lock()
	defer v.mu.Unlock()
	v.roundTrips = append(v.roundTrips[max(len(v.roundTrips)+1-kept, 0):], d)
}

// roundTrip returns the median of the latest, if there has been one.
func (v *Visit) roundTrip() (time.Duration, bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.roundTrips) == 0 {
		return 0, false
	}
	return slices.Sorted(slices.Values(v.roundTrips))[(len(v.roundTrips)-1)/2], true
}

func (v *Visit) check(e wire.Equipment) error {
	roundTrip, ok := v.roundTrip()
	if !ok {
		return v.person.study.refusal(wire.CodeBadInput, "refusal.unmeasured")
	}
	return v.person.Check(e, roundTrip)
}

// Leave ends the visit, unless it has already ended.
func (v *Visit) Leave() {
	p, s := v.person, v.person.study
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	if p.visit == v {
		s.log(s.notify(p.endVisit()))
	}
}

func (p *person) endVisit() error {
	if p.visit == nil {
		return nil
	}
	close(p.visit.out)
	p.visit = nil
	return p.SetOnline(false)
}

// Handle acts on a message from the participant. A status always follows.
func (v *Visit) Handle(m wire.ToLobby) (err error) {
	p, s := v.person, v.person.study
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	v.heard++
	switch {
	case p.visit != v:
		return nil
	case m.Decision != nil:
		err = p.Decide(*m.Decision)
	case m.Equipment != nil:
		err = v.check(*m.Equipment)
	case m.Answers != nil:
		err = p.Answer(*m.Answers)
	case m.Book != nil:
		err = p.Book(m.Book.Start)
	case m.Commit != nil:
		err = p.Commit(m.Commit.Step)
	case (m.Cancel != nil || m.Leave != nil) && p.queuedFor() != nil:
		a := p.queuedFor()
		a.giveUp(errors.New("someone stopped waiting for a worker"))
		if m.Leave != nil {
			a.leavers = append(a.leavers, p)
		}
	case m.Cancel != nil:
		err = p.Cancel()
	case m.Leave != nil:
		err = p.Leave()
	case m.Read != nil:
		err = p.Read(*m.Read)
	case m.Hello != nil:
		err = wire.Errorf(wire.CodeBadMessage, "hello comes once, as the first message")
	}
	s.Touch(p.Person)
	return s.notify(err)
}
