package ctf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/asl"
)

// Each force travels as a FIPA message, so that programs of other kinds can take part.
var forces = []struct {
	asl.Force
	performative, protocol string
}{
	{asl.Tell, "inform", ""},
	{asl.Untell, "disconfirm", ""},
	{asl.Achieve, "request", ""},
	{asl.Unachieve, "cancel", ""},
	{asl.TellHow, "inform", "agentspeak-plans"},
	{asl.UntellHow, "disconfirm", "agentspeak-plans"},
	{asl.AskHow, "query-ref", "agentspeak-plans"},
}

// nameOf takes an atom or a text.
func nameOf(t asl.Term) (string, error) {
	if l, ok := t.(*asl.Literal); ok && len(l.Args) == 0 {
		return l.Name, nil
	} else if text, ok := t.(asl.Text); ok {
		return string(text), nil
	}
	return "", asl.Want("a name", t)
}

func (s *speaker) send(mind *asl.Agent, args []asl.Term) error {
	m, err := asl.NewMessage(args[1], args[2])
	if err != nil {
		return err
	}
	names, several := args[0].(asl.List)
	if !several {
		names = args[:1]
	}
	var to []string
	for _, t := range names {
		name, err := nameOf(t)
		if err != nil {
			return err
		}
		name, _, _ = strings.Cut(name, "@") // and its host
		if i, ok := s.r.known(s.me.Team, name); ok && s.r.members[i].Team == s.me.Team {
			to = append(to, s.r.members[i].ID)
		} else {
			mind.Warnf(".send: no teammate is named %.70q, so nobody gets this", name)
		}
	}
	return s.post(mind, slices.Compact(slices.Sorted(slices.Values(to))), m)
}

// post has the sender pay for the reading, so that a flood slows nobody else.
func (s *speaker) post(mind *asl.Agent, to []string, m asl.Message) error {
	const toDeliver = 200
	content := asl.Format(m.Content)
	if text, ok := m.Content.(asl.Text); ok {
		content = string(text)
	}
	if len(content) > maxContent {
		return fmt.Errorf("a message has up to %d bytes, and this has %d", maxContent, len(content))
	} else if len(to) == 0 {
		return nil
	}
	mind.Spend(len(to) * (toDeliver + asl.ReadCost*len(content)))
	for _, f := range forces {
		if f.Force == m.Force {
			return s.order(send, map[string]string{"to": strings.Join(to, ","), "performative": f.performative, "protocol": f.protocol, "conversation": "", "content": content})
		}
	}
	return nil
}

// receive passes over any message that is not AgentSpeak.
func (s *speaker) receive(mind *asl.Agent, m Message) {
	for _, f := range forces {
		if f.performative != m.Performative || f.protocol != m.Protocol {
			continue
		}
		var content asl.Term = asl.Text(m.Content)
		if !f.AboutPlans() {
			l, err := asl.ParseLiteral(m.Content)
			if err != nil {
				return
			}
			if s.r.AgentSpeak.Pack && len(l.Args) > 1 {
				l.Args = []asl.Term{asl.List(l.Args)}
			}
			content = l
		}
		for _, answer := range mind.Receive(s.r.members[s.r.byName[m.From]].Name, asl.Message{Force: f.Force, Content: content}) {
			if len(s.inputs) >= maxOrders || s.post(mind, []string{m.From}, answer) != nil {
				mind.Warnf("a plan that was asked for is too long to send, or too many were")
			}
		}
	}
}

type serviceArgs struct {
	Service string `json:"service"`
}

func serviceOf(t asl.Term) (string, error) {
	name, err := nameOf(t)
	if err == nil && !isWord(name) {
		err = errors.New("a service's name is one word, of up to 64 letters")
	}
	return name, err
}

func (s *speaker) offer(_ *asl.Agent, args []asl.Term) error {
	service, err := serviceOf(args[0])
	if err != nil {
		return err
	}
	return s.order(offer, serviceArgs{service})
}

func (s *speaker) askFor(_ *asl.Agent, args []asl.Term) error {
	service, err := serviceOf(args[0])
	if err != nil {
		return err
	}
	return s.ask(service, service)
}

func (s *speaker) ask(service, belief string) error {
	if !slices.Contains(s.asked[service], belief) {
		s.asked[service] = append(s.asked[service], belief)
	}
	return s.order(ask, serviceArgs{service})
}

func (s *speaker) readListing(mind *asl.Agent, l Listing) {
	names := asl.List{}
	for _, id := range l.Troops {
		names = append(names, asl.Text(s.r.members[s.r.byName[id]].Name))
	}
	beliefs := s.asked[l.Service]
	delete(s.asked, l.Service)
	for _, name := range beliefs {
		perceive(mind, name, names)
	}
}
