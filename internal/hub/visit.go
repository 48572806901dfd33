package hub

import (
	"errors"
	"time"

	"github.com/drillhall/drillhall/wire"
)

// A Visit is a participant's connection to the lobby. It knows nothing of sockets.
type Visit struct {
	hub    *Hub
	person *person
	out    chan wire.FromLobby
}

var errClosed = errors.New("the server is shutting down")

// Visit admits the holder of a personal token, replacing any earlier visit of
// theirs. The caller must read [Visit.Messages], and at last call [Visit.Leave].
func (h *Hub) Visit(token string) (*Visit, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	p := h.people[token]
	switch {
	case p == nil:
		return nil, errUnknownLink
	case h.closed:
		return nil, errClosed
	case p.visit != nil:
		p.visit.post(wire.FromLobby{Error: wire.Errorf(wire.CodeReplaced, "This link has been opened in another window.")})
		p.endVisit()
	}
	p.visit = &Visit{hub: h, person: p, out: make(chan wire.FromLobby, 1)}
	p.team.progress.SetOnline(p.record.Player, true)
	h.notify(p.team)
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

// Waited does nothing, since the lobby is in no hurry.
func (*Visit) Waited(time.Duration) {}

// Leave ends the visit, unless it has already ended.
func (v *Visit) Leave() {
	v.hub.mu.Lock()
	defer v.hub.mu.Unlock()
	if p := v.person; p.visit == v {
		p.endVisit()
		v.hub.notify(p.team)
	}
}

func (p *person) endVisit() {
	if p.visit != nil {
		close(p.visit.out)
		p.visit = nil
		p.team.progress.SetOnline(p.record.Player, false)
	}
}

// Handle acts on a message from the participant. A status always follows.
func (v *Visit) Handle(m wire.ToLobby) error {
	h, p := v.hub, v.person
	h.mu.Lock()
	defer h.mu.Unlock()
	if p.visit != v {
		return nil
	}
	defer h.notify(p.team)
	switch {
	case m.Commit != nil:
		slot, start, err := p.team.progress.Commit(p.record.Player, m.Commit.Step-1)
		if err != nil {
			return wire.Errorf(wire.CodeBadMessage, "cannot commit to step %d: %v", m.Commit.Step, err)
		}
		if start {
			return h.arrange(p, slot)
		}
	case m.Cancel != nil:
		p.team.progress.Cancel(p.record.Player)
	case m.Hello != nil:
		return wire.Errorf(wire.CodeBadMessage, "hello comes once, as the first message")
	}
	return nil
}
