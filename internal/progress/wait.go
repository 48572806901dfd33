package progress

import (
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// A person waits in one of two ways: in the queue for a team, or committed to a
// play that others have yet to commit to. Either wait has a deadline and a sequel.

// leastWait is the shortest that is worth an entry.
const leastWait = time.Second

func (p *Person) wantsTeam() bool {
	return p.online && !p.aside && p.free() && p.seeking()
}

func (p *Person) startWaiting() {
	p.waiting = p.study.host.Now()
	p.study.touch(p)
}

// stillWaiting reports whether their wait has any point. A commitment does not
// outlast a change in the team, since it was given to another.
func (p *Person) stillWaiting() bool {
	if slices.Contains(p.study.queue, p) {
		return p.wantsTeam()
	}
	return p.committed && p.free() && !p.seeking() && len(p.blockers()) > 0
}

// stopWaiting ends their commitment, and their wait if they have one.
func (p *Person) stopWaiting(lapsed bool) error {
	s := p.study
	if length := s.host.Now().Sub(p.waiting); !p.waiting.IsZero() && (length >= leastWait || lapsed) {
		wait := &ledger.Wait{Length: game.ToMillis(length), Lapsed: lapsed}
		if err := s.record(ledger.Fact{Waited: wait}, p); err != nil {
			return err
		}
	}
	if !p.waiting.IsZero() {
		p.gaveUp = s.host.Now()
	}
	p.waiting, p.committed = time.Time{}, false
	s.queue = slices.DeleteFunc(s.queue, func(q *Person) bool { return q == p })
	s.touch(p)
	return nil
}

// waitsUntil returns when their wait runs out. It starts again whenever someone
// whom they wait for gets further, so a slow partner is not taken for an absent one.
func (p *Person) waitsUntil() time.Time {
	from := p.waiting
	if p.committed {
		for _, m := range p.blockers() {
			from = latest(from, latest(m.active, m.gaveUp))
			if m.Running() != nil || m.committed {
				from = p.study.host.Now()
			}
		}
	}
	return from.Add(p.study.plan.Dropout.Wait)
}

// absentees returns those whom they wait for, and who ought to have come.
func (p *Person) absentees() []*Person {
	return slices.DeleteFunc(p.blockers(), func(m *Person) bool { return !m.due() })
}

// sequel says what the study's policy would make of it if their wait ran out now.
func (p *Person) sequel() wire.Sequel {
	switch policy := p.study.plan.Dropout.NoShow; {
	case p.committed && len(p.absentees()) == 0, policy == study.Redo && p.window().booking == nil:
		return wire.ThenPause
	case !p.committed && policy == study.RePair:
		return wire.ThenEnd // they were waiting for just that
	case p.team == nil && policy == study.Substitute && p.study.vacancies(false).all < p.teamSize()-len(p.study.partners(p)):
		return wire.ThenPause // the places that agents would take are kept for others
	default:
		return wire.Sequel(policy)
	}
}

// runOut applies the sequel.
func (p *Person) runOut() error {
	s := p.study
	switch sequel := p.sequel(); {
	case sequel == wire.ThenPause:
		return p.stopWaiting(true)
	case sequel == wire.ThenRedo:
		if err := p.stopWaiting(true); err != nil {
			return err
		}
		return p.release(p.window())
	case p.committed:
		absent := p.absentees()
		if err := p.stopWaiting(false); err != nil {
			return err
		}
		return s.dismiss(wire.NoShow, "kept a partner waiting", absent...)
	case sequel == wire.ThenSubstitute:
		return s.formOrTurnAway(s.partners(p))
	}
	return s.dismiss(wire.Unmatched, "no partner was found in time", p)
}

// letDown returns the ending for one who came when others did not.
func (p *Person) letDown() wire.Ending {
	if p.seeking() {
		return wire.Unmatched
	}
	return wire.Stranded
}

func (p *Person) describeWait() *wire.Waiting {
	w := &wire.Waiting{Until: p.waitsUntil(), Then: p.sequel()}
	if closes := p.window().end(); w.Then == wire.ThenPause && !closes.IsZero() && !closes.Add(p.study.plan.Dropout.Wait).After(w.Until) {
		w.Then = wire.ThenEnd
	}
	if !p.committed {
		w.Vacant = max(p.teamSize()-len(p.study.partners(p)), 1)
		return w
	}
	for _, m := range p.blockers() {
		if m.online {
			w.Busy++
		} else {
			w.Offline++
		}
	}
	return w
}

// awaited returns the first deadline that a partner's wait sets for them, or nil.
func (p *Person) awaited() (first *wire.Awaited) {
	for _, m := range p.mates() {
		if !m.committed || !slices.Contains(m.blockers(), p) {
			continue
		}
		if until := m.waitsUntil(); first == nil || until.Before(first.Until) {
			first = &wire.Awaited{Until: until, Out: p.due() && final(p.study.plan.Dropout.NoShow)}
		}
	}
	return first
}
