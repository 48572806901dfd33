package actor

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/drillhall/drillhall/wire"
)

// A Port is the seat of a remote program, which connects to it once. It is then
// the server's side of the program's trial socket.
type Port struct {
	connected chan struct{}
	in        chan heard
	out       chan wire.FromTrial

	broken  context.Context // its cause says why
	breakUp context.CancelCauseFunc

	mu            sync.Mutex
	taken, closed bool
}

type heard struct {
	message wire.ToTrial
	err     error
}

// NewPort returns one that waits for its program.
func NewPort() *Port {
	p := &Port{connected: make(chan struct{}), in: make(chan heard, maxInputs+1), out: make(chan wire.FromTrial, maxInputs+3)}
	p.broken, p.breakUp = context.WithCancelCause(context.Background())
	return p
}

// Source makes the port's one actor.
func (p *Port) Source() Source {
	return Source{Unbounded, func(s *Seat) Actor { return &talker{seat: s, line: p} }}
}

// Connect takes the seat.
func (p *Port) Connect() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.closed:
		return wire.Errorf(wire.CodeOver, "this seat is no longer offered")
	case p.taken:
		return wire.Errorf(wire.CodeDenied, "this seat has been taken; an agent connects to each once")
	}
	p.taken = true
	close(p.connected)
	return nil
}

// Handle keeps a message for the actor's turn.
func (p *Port) Handle(m wire.ToTrial) error {
	p.hear(heard{message: m})
	return nil
}

// Malformed keeps the refusal of one that could not be read.
func (p *Port) Malformed(err error) { p.hear(heard{err: err}) }

func (p *Port) hear(h heard) {
	select {
	case p.in <- h:
	default:
		p.breakUp(errFlood)
	}
}

// Messages returns what the trial has to say. It is closed after the last.
func (p *Port) Messages() <-chan wire.FromTrial { return p.out }

// Waited does nothing, since an agent is judged by its answers.
func (*Port) Waited(time.Duration) {}

// Leave notes that the socket has closed.
func (p *Port) Leave() { p.breakUp(errors.New("its connection was lost")) }

func (p *Port) open(ctx context.Context) error {
	select {
	case <-p.connected:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// send keeps the last place free for close.
func (p *Port) send(_ context.Context, m wire.FromTrial) {
	if len(p.out) < cap(p.out)-1 {
		p.out <- m
	} else {
		p.breakUp(errors.New("it does not read what it is sent"))
	}
}

func (p *Port) receive(ctx context.Context) (wire.ToTrial, error) {
	if errors.Is(context.Cause(p.broken), errFlood) {
		return wire.ToTrial{}, errFlood // a message was lost, so the rest cannot be trusted
	}
	select {
	case h := <-p.in:
		return h.message, h.err
	case <-p.broken.Done():
		return wire.ToTrial{}, context.Cause(p.broken)
	case <-ctx.Done():
		return wire.ToTrial{}, context.Cause(ctx)
	}
}

// close waits for the socket to take the last message, since the server may be about to exit.
func (p *Port) close(ctx context.Context, last wire.FromTrial) {
	p.mu.Lock()
	taken := p.taken
	p.closed = true
	p.mu.Unlock()
	p.out <- last
	close(p.out)
	if taken {
		select {
		case <-p.broken.Done():
		case <-ctx.Done():
		}
	}
}

func (p *Port) silence() string {
	select {
	case <-p.connected:
		return `a program must send {"done": {"tick": N}} after the welcome and each frame`
	default:
		return "it never took the seat that it was offered"
	}
}
