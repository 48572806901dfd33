package ctf

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/choice"
)

// A Message is in the FIPA agent communication language. It reaches living
// teammates at any distance, in the tick that sends it, and never the other side.
type Message struct {
	From string   `json:"from"`         // the sender's ID, which the game fills in
	To   []string `json:"to,omitempty"` // the IDs of those whom it reached; only in a [View]

	Performative string `json:"performative"` // such as "request", "cfp" or "inform"
	Protocol     string `json:"protocol"`     // such as "fipa-contract-net", or ""
	Conversation string `json:"conversation"` // which an answer repeats
	Content      string `json:"content"`

	// Call names the service and At gives the caller's place, if it is a call.
	Call string `json:"call,omitempty"`
	At   *Point `json:"at,omitempty"`
}

// Quote implements [game.Quoter].
func (m Message) Quote(words func(string) string) any {
	m.Content = words(m.Content)
	return m
}

// A Listing answers the command ask.
type Listing struct {
	Service string   `json:"service"`
	Troops  []string `json:"troops"` // the IDs of the living teammates who offer it, without the asker
}

var performatives = []string{
	"accept-proposal", "agree", "cancel", "cfp", "confirm", "disconfirm", "failure", "inform", "inform-if", "inform-ref", "not-understood",
	"propagate", "propose", "proxy", "query-if", "query-ref", "refuse", "reject-proposal", "request", "request-when", "request-whenever", "subscribe",
}

const (
	maxServices = 32   // that one troop offers
	maxCalls    = 3    // in a tick, since each may be answered
	maxLabel    = 100  // bytes of a protocol or a conversation
	maxContent  = 2000 // bytes

	// In each second a troop may deliver so many bytes, where each copy of a
	// message, and each name in a listing, counts for an envelope more.
	allowance = 128 << 10
	envelope  = 100
)

// address is the form of a troop's or a service's name.
var address = regexp.MustCompile(`^[^,\p{Cc}]{0,64}$`)

var errAllowance = fmt.Errorf("a troop can deliver up to %d KiB in a second", allowance>>10)

func (t *troop) spend(bytes int) error {
	if t.Sent+bytes > allowance {
		return errAllowance
	}
	t.Sent += bytes
	return nil
}

func (s *state) obeyWords(t *troop, op operation, raw json.RawMessage) error {
	var args struct{ Service, To, Performative, Protocol, Conversation, Content string }
	if err := json.Unmarshal(raw, &args); err != nil {
		return err
	}
	if op == send {
		return s.send(t, args.To, Message{Performative: args.Performative, Protocol: args.Protocol, Conversation: args.Conversation, Content: args.Content})
	}
	service := strings.TrimSpace(args.Service)
	if service == "" || !address.MatchString(service) {
		return errors.New("a service's name has from 1 to 64 characters, and no comma")
	}
	switch offered := slices.Index(t.Services, service); {
	case op == call:
		return s.call(t, service)
	case op == ask:
		listing := Listing{service, s.ids(s.providers(t, service))}
		if err := t.spend(envelope * (1 + len(listing.Troops))); err != nil {
			return err
		}
		s.tell(t, "directory", listing)
	case op == withdraw && offered >= 0:
		t.Services = append(t.Services[:offered:offered], t.Services[offered+1:]...) // a copy, since views share it
	case op == withdraw || offered >= 0: // it is so already
	case len(t.Services) == maxServices:
		return fmt.Errorf("a troop can offer up to %d services", maxServices)
	default:
		t.Services = append(slices.Clip(t.Services), service)
	}
	return nil
}

// providers is the directory. Each side has its own, since it lists only the asker's teammates.
func (s *state) providers(asker *troop, service string) (found []int) {
	for i := range s.Troops {
		if t := &s.Troops[i]; t != asker && t.side == asker.side && t.alive() && slices.Contains(t.Services, service) {
			found = append(found, i)
		}
	}
	return found
}

func (s *state) ids(troops []int) []string {
	return choice.Names(troops, func(i int) string { return s.Troops[i].ID })
}

func (s *state) call(t *troop, service string) error {
	if t.calls++; t.calls > maxCalls {
		return fmt.Errorf("a troop can make up to %d calls in a tick", maxCalls)
	}
	return s.deliver(t, s.providers(t, service), Message{
		Performative: "request", Protocol: "fipa-request", Conversation: fmt.Sprintf("%s/%s/%d", t.ID, service, s.Tick),
		Call: service, At: new(t.Point),
	})
}

func (s *state) send(t *troop, to string, m Message) error {
	typed := m.Performative
	m.Performative = strings.ReplaceAll(strings.ToLower(typed), "_", "-")
	switch {
	case !slices.Contains(performatives, m.Performative):
		return fmt.Errorf("there is no performative %.30q; %s", typed, choice.Hint(typed, performatives))
	case len(m.Content) > maxContent || max(len(m.Protocol), len(m.Conversation)) > maxLabel:
		return fmt.Errorf("a message has up to %d bytes of content, and %d each of protocol and conversation", maxContent, maxLabel)
	case strings.Count(to, ",") >= maxSide:
		return fmt.Errorf("a message has up to %d addresses", maxSide)
	}
	var receivers []int
	for name := range strings.SplitSeq(to, ",") {
		name = strings.TrimSpace(name)
		switch i, isTroop := s.r.known(t.Team, name); {
		case !isTroop:
			receivers = append(receivers, s.providers(t, name)...)
		case s.Troops[i].side != t.side:
			return fmt.Errorf("%s is on the other side", name)
		case s.Troops[i].alive():
			receivers = append(receivers, i)
		}
	}
	return s.deliver(t, inOrder(receivers), m)
}

func (s *state) deliver(t *troop, receivers []int, m Message) error {
	if len(receivers) == 0 {
		return errors.New("no living teammate has that name, or offers that service")
	} else if err := t.spend(len(receivers) * (envelope + len(m.Protocol) + len(m.Conversation) + len(m.Content))); err != nil {
		return err
	}
	m.From = t.ID
	var copied any = m
	for _, i := range receivers {
		s.tell(&s.Troops[i], "message", copied)
	}
	m.To = s.ids(receivers)
	s.Messages = append(s.Messages, m)
	return nil
}
