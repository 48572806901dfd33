package progress

import (
	"cmp"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// intervened applies an intervention.
func (p *Person) intervened(e *ledger.Entry) {
	i := e.Intervened
	switch i.Action {
	case ledger.Remove:
		if p.team != nil {
			p.team.ordered[p.player] = study.Policy(i.Remedy)
		}
	case ledger.Move:
		p.recall(e)
		if p.former != nil {
			p.former.order(i.Remedy)
		}
	case ledger.Message:
		p.messages = append(p.messages, wire.Message{ID: len(p.messages) + 1, At: e.At.UTC(), Text: i.Note})
	case ledger.Pause, ledger.Resume:
		p.hold.apply(e)
	case ledger.Redo:
		p.disband()
		p.supersede(i.Attempt)
		p.exit = nil // if they had finished
		p.recall(e)
	case ledger.Skip:
		p.disband()
		if i.Steps == nil {
			p.passedCheck, p.spent = true, 0
		}
		for _, step := range i.Steps {
			p.pass(i.Session, step)
		}
		p.advance(e.At)
	case ledger.Start:
		p.waived = i.Session
		p.advance(e.At)
	case ledger.Reinstate:
		p.exit, p.spent, p.pardoned, p.waived, p.admitted = nil, 0, e.At, i.Session, p.screened()
		p.hold.since = time.Time{}
		p.disband()
		p.recall(e)
	case ledger.Withdraw:
		p.disband()
		p.erasure, p.messages, p.read = i.Policy, nil, 0
		for _, a := range p.attempts {
			delete(p.study.advice, a.ID)
		}
		for _, logged := range p.study.log {
			if logged.Participant == p.ID {
				logged.Intervened.Note = "" // as the store has done
			}
		}
		p.exit = cmp.Or(p.exit, &ledger.Exit{Ending: wire.Withdrew})
	}
}

// recall notes that staff have given them something to play that they do not know
// of, and applies any remedy to the places in their team that are empty now.
func (p *Person) recall(e *ledger.Entry) {
	p.advance(e.At)
	p.recalled = e.At
	if p.team != nil {
		p.team.order(e.Intervened.Remedy)
	}
}

// order sets a remedy, unless it is "", for the places that are empty now.
func (t *team) order(remedy wire.Sequel) {
	for _, player := range t.arm.People() {
		if t.member(player) != nil {
			delete(t.ordered, player)
		} else if remedy != "" {
			t.ordered[player] = study.Policy(remedy)
		}
	}
}

// Erased reports whether everyone in an attempt has had their data erased.
func (s *Study) Erased(a *ledger.Attempt) bool {
	return !slices.ContainsFunc(s.PeopleIn(a), func(p *Person) bool { return p.erasure != ledger.Erase })
}

// supersede takes back a completed attempt. When a study is rebuilt there is
// none to take back, since the store has marked it.
func (p *Person) supersede(id string) {
	if i := slices.IndexFunc(p.past, func(old played) bool { return old.attempt.ID == id }); i >= 0 {
		a := p.past[i].attempt
		a.Superseded, p.past = true, slices.Delete(p.past, i, i+1)
		p.done[a.Step], p.next = false, min(p.next, a.Step)
	}
}

// Read notes that they have read their messages, up to one.
func (p *Person) Read(r wire.Read) error {
	if r.Message <= p.read || r.Message > len(p.messages) {
		return nil
	}
	return p.act(func() error { return p.study.record(ledger.Fact{Read: &r}, p) })
}
