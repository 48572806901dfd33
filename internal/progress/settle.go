package progress

import (
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// settle draws the first consequence that is due, if any. Drawing one touches
// the person, and so brings them back here.
func (p *Person) settle() error {
	if p.Running() != nil {
		return nil
	}
	if !p.waiting.IsZero() && !p.stillWaiting() {
		return p.stopWaiting(false)
	}
	if p.exit != nil {
		return nil
	}
	if ending, reason := p.fate(); ending != "" {
		fact := p.study.exit(ending, reason)
		if ending == wire.Dropped {
			fact.Left.Remedy = p.attempts[len(p.attempts)-1].Plan.OnDropout
		}
		return p.study.record(fact, p)
	}
	if p.online && p.absentAgent() != "" && p.came < p.session() { // so that no restart makes a no-show of them
		return p.study.record(ledger.Fact{Came: &ledger.Arrival{Session: p.session()}}, p)
	}
	if !p.screened() || p.halt() != "" {
		return nil
	}
	if p.team == nil && p.online && !p.holdsPlace() {
		if !p.study.vacancies(false).fit(p.destination()) {
			return p.study.dismiss(wire.TurnedAway, "the study filled before they had a place", p)
		}
		p.admitted = true
	}

	switch w := p.window(); {
	case p.verdict(w) != inTime:
		return p.miss(w)
	case p.came < w.session && (!p.waiting.IsZero() || p.online && w.book && w.booking == nil && p.offer(w) == nil):
		return p.study.record(ledger.Fact{Came: &ledger.Arrival{Session: w.session}}, p)
	case p.online && w.booking != nil && w.booking.Unseen:
		seen := *w.booking
		seen.Unseen = false
		return p.study.record(ledger.Fact{Booked: &seen}, p)
	case p.waiting.IsZero() && p.wantsTeam():
		p.startWaiting()
		p.study.queue = append(p.study.queue, p)
		return nil
	case p.waiting.IsZero():
		return nil
	case !p.study.host.Now().Before(p.waitsUntil()):
		return p.runOut()
	case !p.committed:
		return p.study.match(p)
	}
	return nil
}

// fate returns the ending that what has already happened calls for, if any.
func (p *Person) fate() (_ wire.Ending, reason string) {
	plan := p.study.plan
	t, ok := p.turn()
	switch {
	case p.consented() && !p.checked() && p.spent >= plan.Check.Tries:
		return wire.ScreenedOut, "failed the check of equipment"
	case p.failed != nil && ok && t.Kind == study.Ask && t.Questionnaire.Tries > 0 && p.spent >= t.Questionnaire.Tries:
		return wire.ScreenedOut, "failed the quiz " + p.failed.Questionnaire
	case p.team != nil && !ok:
		return wire.Finished, ""
	case p.study.closed:
		return wire.StudyClosed, ""
	case p.droppedOut():
		return wire.Dropped, "left the attempt " + p.attempts[len(p.attempts)-1].ID
	case p.hindrance() == study.End:
		return wire.Stranded, "a partner has left the study"
	}
	return "", ""
}

// dismiss ends some people's part in the study.
func (s *Study) dismiss(ending wire.Ending, reason string, people ...*Person) error {
	return s.record(s.exit(ending, reason), people...)
}

func (s *Study) exit(ending wire.Ending, reason string) ledger.Fact {
	return ledger.Fact{Left: &ledger.Exit{Ending: ending, Reason: reason, Code: s.plan.Pay.Codes[ending]}}
}

// act draws the consequences that are due, so that no deadline is outrun, then
// does something that a person has asked for, and draws its consequences too.
func (p *Person) act(do func() error) error {
	s := p.study
	s.touch(p)
	if err := s.settle(); err != nil {
		return err
	}
	if err := do(); err != nil {
		return err
	}
	s.touch(p)
	return s.settle()
}
