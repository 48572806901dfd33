package hub

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// A Desk is one study as one member of staff works on it. It leaves out of what
// it shows whatever they have no right to see. Whether they may call a method at
// all is for the caller to decide.
type Desk struct {
	s      *openStudy
	viewer desk.Account
}

// Desk returns one for the study with the given name.
func (h *Hub) Desk(name string, viewer desk.Account) (Desk, error) {
	h.mu.Lock()
	s := h.find(name)
	h.mu.Unlock()
	if s == nil {
		return Desk{}, wire.Errorf(wire.CodeBadMessage, "there is no study %q; %s", name, choice.Hint(name, h.Studies()))
	}
	return Desk{s, viewer}, nil
}

// lock takes the hub's, and returns the way to give it back.
func (d Desk) lock() (unlock func()) {
	d.s.hub.mu.Lock()
	return d.s.hub.mu.Unlock
}

func (d Desk) person(name string) (*person, error) {
	if p := d.s.Person(name); p != nil {
		return d.s.hub.people[p.Token], nil
	}
	return nil, wire.Errorf(wire.CodeBadMessage, "This study has no participant %.20q.", name)
}

// Latest returns the study as its latest version has it.
func (d Desk) Latest() (*store.Study, *study.Study) {
	defer d.lock()()
	return d.s.record, d.s.plan
}

// Obstacle explains why a plan cannot amend the study, or returns nil.
func (d Desk) Obstacle(plan *study.Study) error {
	defer d.lock()()
	return d.s.Obstacle(plan)
}

// Intervene carries out an order, and passes on to the worker whatever it means
// for trials that are running.
func (d Desk) Intervene(ctx context.Context, order desk.Order) error {
	orders, err := d.intervene(order)
	for a, o := range orders {
		if err := d.s.hub.pool.Order(context.WithoutCancel(ctx), a.stamp, o); err != nil {
			return wire.Errorf(wire.CodeInternal, "That has been logged, but the running game could not be told: %v", err)
		}
	}
	return err
}

func (d Desk) intervene(order desk.Order) (orders map[*attempt]dispatch.Order, _ error) {
	defer d.lock()()
	s := d.s
	p := s.Person(order.Participant)
	if p == nil || !slices.Contains([]ledger.Action{ledger.Stop, ledger.Pause, ledger.Resume}, order.Action) {
		return nil, s.notify(s.Intervene(order, d.viewer.Name))
	}
	const stopped = "staff stopped it"
	orders = map[*attempt]dispatch.Order{}
	for _, m := range append(p.Others(), p) {
		if m.Running() == nil || m.Team() != p.Team() {
			continue
		}
		switch a := s.hub.running[m.Running().ID]; {
		case order.Action == ledger.Stop && m == p:
			orders[a] = dispatch.Order{Attempt: a.ID, Stop: stopped}
		case order.Action == ledger.Stop:
		case a.url == "":
			return nil, route.Invalidf("Their game has yet to be set up. Try again in a moment, or stop it.")
		default:
			orders[a] = dispatch.Order{Attempt: a.ID, Hold: order.Action == ledger.Pause}
		}
	}
	if err := s.notify(s.Intervene(order, d.viewer.Name)); err != nil {
		return nil, err
	}
	for a := range orders {
		if !a.queued.IsZero() {
			a.giveUp(errors.New(stopped))
			delete(orders, a)
		}
	}
	return orders, nil
}

// Watch logs that they are watching an attempt, and gives them a ticket to.
func (d Desk) Watch(id string) (wire.Seat, error) {
	defer d.lock()()
	s, a := d.s, d.s.hub.running[id]
	if a == nil || a.study != s || a.url == "" {
		return wire.Seat{}, wire.Errorf(wire.CodeOver, "That trial is not running.")
	}
	// A page that reconnects asks again.
	if !slices.ContainsFunc(s.Log(), func(e *ledger.Entry) bool {
		return e.Intervened.Action == ledger.Watch && e.Intervened.Attempt == id && e.Intervened.By == d.viewer.Name
	}) {
		var entries []*ledger.Entry
		for _, p := range s.PeopleIn(a.Attempt) {
			watched := &ledger.Intervention{Action: ledger.Watch, By: d.viewer.Name, Attempt: id}
			entries = append(entries, &ledger.Entry{At: s.Now(), Participant: p.ID, Team: a.Team, Fact: ledger.Fact{Intervened: watched}})
		}
		if err := s.Append(nil, entries); err != nil {
			return wire.Seat{}, err
		}
		s.log(s.notify(s.Stored(entries...)))
	}
	ticket, err := s.hub.config.Key.Sign(dispatch.Ticket{Attempt: id, Watch: true, Blind: d.viewer.Blinded})
	return wire.Seat{Attempt: id, URL: a.url, Ticket: ticket}, err
}

// Withdraw destroys someone's data under a policy, or only says what that would do.
func (d Desk) Withdraw(ctx context.Context, name string, policy ledger.Erasure, preview bool) (*desk.Withdrawal, error) {
	receipt, err := d.withdraw(ctx, name, policy, preview)
	if err == nil && !preview {
		d.s.hub.config.Store.EmptyLogs(context.WithoutCancel(ctx))
	}
	return receipt, err
}

func (d Desk) withdraw(ctx context.Context, name string, policy ledger.Erasure, preview bool) (*desk.Withdrawal, error) {
	defer d.lock()()
	s, h := d.s, d.s.hub
	p, err := d.person(name)
	switch {
	case err != nil:
		return nil, err
	case policy != ledger.Unlink && policy != ledger.Erase:
		return nil, route.Invalidf("The policy is unlink or erase, not %.20q.", policy)
	case p.Erasure() == policy || p.Erasure() == ledger.Erase:
		return nil, route.Invalidf("%v has already withdrawn, under the policy %s.", p.ID, p.Erasure())
	case p.Running() != nil:
		return nil, route.Invalidf("%v is playing. Stop their game, or let it end, first.", p.ID)
	}
	ctx = context.WithoutCancel(ctx)
	receipt, err := h.config.Store.PreviewWithdrawal(ctx, p.ID, policy)
	if err != nil || preview {
		return receipt, err
	}

	if p.visit != nil {
		p.visit.post(wire.FromLobby{Error: s.refusal(wire.CodeDenied, "refusal.withdrawn")})
		s.log(p.endVisit())
	}
	receipt.At, receipt.By = s.Now().UTC(), d.viewer.Name
	entry, token, err := h.config.Store.Withdraw(ctx, receipt)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(s.identities, func(_ identityKey, id *store.Identity) bool { return id.Token == p.Token })
	delete(h.people, p.Token)
	h.people[token], p.Token, p.name = p, token, ""
	s.log(s.notify(s.Stored(entry)))
	s.attempts = slices.DeleteFunc(s.attempts, s.Erased)
	for _, a := range s.attempts {
		if policy == ledger.Erase && slices.Contains(s.PeopleIn(a), p.Person) {
			a.Recording, a.Erased = "", true // as the store now has it
		}
	}
	return receipt, nil
}
