// Package remote is where programs that play from elsewhere wait for seats.
//
// A program connects once, with its agent's token. It is then offered a ticket
// for each seat, and takes it at the trial socket as a browser would.
package remote

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/socket"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/wire"
)

// Path is that of [Lobby.Handler], from a server's root.
const Path = "ws/agent"

// maxOffers is how many may wait to be sent. A trial whose offer is lost drops the agent.
const maxOffers = 1000

var limits = socket.Limits{Message: 16 << 10, Patience: 10 * time.Second}

// A Lobby holds one connection for each remote agent. Its methods take the
// agent's whole name, such as "remote:tutor".
type Lobby struct {
	secret  []byte
	changed func()
	leaving sync.WaitGroup

	mu       sync.Mutex
	programs map[string]*program
	closed   bool
}

// New returns one whose tokens last as long as the secret. It calls changed,
// holding no lock, when a program has come or gone.
func New(secret []byte, changed func()) *Lobby {
	return &Lobby{secret: secret, changed: changed, programs: map[string]*program{}}
}

// Token returns an agent's.
func (l *Lobby) Token(agent string) string {
	mac := hmac.New(sha256.New, l.secret)
	mac.Write([]byte(agent))
	return strings.TrimPrefix(agent, actor.Remote) + "." + hex.EncodeToString(mac.Sum(nil)[:16])
}

// Address returns all that a program needs, given the server's root. What follows
// the # is not sent in a request, and so stays out of a proxy's log.
func (l *Lobby) Address(root, agent string) string {
	return "ws" + strings.TrimPrefix(root, "http") + Path + "#" + l.Token(agent)
}

// Connected reports whether an agent's program is there.
func (l *Lobby) Connected(agent string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.programs[agent] != nil
}

// Offer tells each remote agent in a trial of its seat, which is at a URL.
func (l *Lobby) Offer(spec *trial.Spec, key dispatch.Key, url string) error {
	for i, seat := range spec.Seats {
		if actor.IsRemote(seat.Agent) {
			ticket, err := key.Sign(dispatch.Ticket{Attempt: spec.Attempt, Seat: i, Remote: true})
			if err != nil {
				return err
			}
			l.offer(seat.Agent, wire.Seat{Attempt: spec.Attempt, URL: url, Ticket: ticket})
		}
	}
	return nil
}

func (l *Lobby) offer(agent string, seat wire.Seat) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if p := l.programs[agent]; p != nil && len(p.out) < cap(p.out)-1 { // the last place is for dismiss
		p.out <- wire.FromAgentLobby{Seat: &seat}
	}
}

// Finish tells each program that there will be no more seats, and returns when it has been.
func (l *Lobby) Finish() {
	l.mu.Lock()
	l.closed = true
	for _, p := range l.programs {
		p.dismiss(errOver)
	}
	l.mu.Unlock()
	l.leaving.Wait()
}

var errOver = wire.Errorf(wire.CodeOver, "there are no more games to play")

// Handler serves the socket.
func (l *Lobby) Handler() http.Handler { return socket.Handler(limits, l.admit) }

func (l *Lobby) admit(token string) (socket.Peer[wire.ToLobby, wire.FromAgentLobby], error) {
	name, _, _ := strings.Cut(token, ".")
	p := &program{lobby: l, agent: actor.Remote + name, out: make(chan wire.FromAgentLobby, maxOffers)}
	if !hmac.Equal([]byte(token), []byte(l.Token(p.agent))) {
		return nil, wire.Errorf(wire.CodeDenied, "that is not an agent's token here; it is what follows the # in the address that drillhall printed")
	}
	p.out <- wire.FromAgentLobby{Registered: &wire.Registration{Name: name}}
	defer l.changed()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return nil, errOver
	} else if old := l.programs[p.agent]; old != nil {
		old.dismiss(wire.Errorf(wire.CodeReplaced, "another program has connected with this token"))
	}
	l.programs[p.agent] = p
	l.leaving.Add(1)
	return p, nil
}

type program struct {
	lobby *Lobby
	agent string
	out   chan wire.FromAgentLobby
}

func (p *program) dismiss(why *wire.Error) {
	p.out <- wire.FromAgentLobby{Error: why}
	close(p.out)
	delete(p.lobby.programs, p.agent)
}

func (p *program) Messages() <-chan wire.FromAgentLobby { return p.out }

func (*program) Handle(wire.ToLobby) error {
	return wire.Errorf(wire.CodeBadMessage, "an agent says only hello here; it plays each seat on a socket of its own")
}

func (*program) Waited(time.Duration) {}

func (p *program) Leave() {
	l := p.lobby
	defer l.leaving.Done()
	defer l.changed()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.programs[p.agent] == p {
		close(p.out)
		delete(l.programs, p.agent)
	}
}
