package progress

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// Summary returns what staff are told of them, less who they are and how their
// connection is. Only its Condition names one.
func (p *Person) Summary() desk.PersonSummary {
	s := desk.PersonSummary{
		Participant: p.ID.String(), Team: p.Team().String(), Online: p.online, Phase: p.Phase(),
		Since: latest(p.active, p.Enrolled), Done: len(p.past), Planned: p.planned,
	}
	if p.arm != nil {
		s.Condition = p.arm.Name
	}
	if p.exit != nil {
		s.State, s.Ending, s.Reason = desk.Ended, p.exit.Ending, p.exit.Reason
		return s
	}
	if p.screened() || p.team != nil {
		s.Session = p.session()
	}
	s.State, s.Detail = p.state(&s)
	return s
}

// state also fills in the times that go with it.
func (p *Person) state(s *desk.PersonSummary) (desk.State, string) {
	w, now := p.window(), p.study.host.Now()
	if a := p.Running(); a != nil {
		s.Attempt, s.Since = a.ID, a.Arranged
	}
	switch failures := p.failures(); {
	case p.hold.on():
		s.Since = p.hold.since
		return desk.Held, "Paused by staff."
	case s.Phase == wire.PhasePaused && p.halt() == wire.NoSpace:
		return desk.Held, "The server's disk is full."
	case s.Phase == wire.PhasePaused && p.halt() == wire.NoDatabase:
		return desk.Held, "The database is not answering."
	case s.Phase == wire.PhasePaused && p.halt() == wire.NotReady:
		return desk.Held, "Their next trial cannot start yet."
	case s.Phase == wire.PhasePaused:
		return desk.Held, "The study is paused."
	case s.Phase == wire.PhasePlaying && !p.online:
		return desk.Lagging, "Has lost their connection during a game."
	case s.Phase == wire.PhasePlaying:
		return desk.Playing, p.Next() + "."
	case s.Phase == wire.PhaseWaiting:
		s.Since, s.Until = p.waiting, p.waitsUntil()
		if !p.committed {
			return desk.Waiting, "For a team to form."
		}
		return desk.Waiting, "For " + strings.Join(choice.Names(p.blockers(), func(m *Person) string { return m.ID.String() }), " and ") + "."
	case p.lapsed() && s.Phase == wire.PhaseReading:
		return desk.Stuck, "Their wait for others ran out."
	case failures > 1:
		return desk.Stuck, fmt.Sprintf("%d attempts in a row have not completed.", failures)
	case s.Phase == wire.PhaseBooking && p.offer(w) == nil:
		return desk.Stuck, "There is no slot that they can book."
	case s.Phase == wire.PhaseResting:
		s.Until = w.start()
		return desk.Away, fmt.Sprintf("Resting before session %d.", w.session)
	case p.online && now.Sub(latest(latest(p.active, p.seen), w.start())) > p.study.plan.Dropout.Wait:
		return desk.Stuck, "Online, but has long been " + string(s.Phase) + "."
	case p.online:
		return desk.Active, strings.ToUpper(string(s.Phase[:1])) + string(s.Phase[1:]) + "."
	case p.awaited() != nil:
		s.Until = p.awaited().Until
		return desk.Due, "Offline, and a partner is waiting."
	case s.Session > 0 && (p.due() || w.booking != nil):
		s.Until = w.end()
		return desk.Due, fmt.Sprintf("Offline, with session %d to play.", w.session)
	}
	s.Until = w.end()
	if p.team == nil {
		return desk.Away, "Offline, and has no team yet."
	}
	return desk.Away, "Offline."
}

// failures counts their latest attempts that have ended without completing,
// since staff last moved them on.
func (p *Person) failures() (n int) {
	t, _ := p.turn()
	for _, a := range slices.Backward(p.attempts) {
		if a.Result.Status == recording.Completed || a.Result.Status == ledger.Running || a.Step != t.index {
			break
		}
		n++
	}
	return n
}

// Next describes the step that they are on, or is "".
func (p *Person) Next() string {
	t, ok := p.turn()
	switch where := fmt.Sprintf("Session %d", cmp.Or(t.Step, &study.Step{}).Session); {
	case p.exit != nil || !p.consented():
	case !p.checked():
		return "The check of equipment"
	case !ok:
	case t.Session == 0 && t.Kind == study.Ask:
		return "A questionnaire in the intake"
	case t.Session == 0:
		return fmt.Sprintf("Trial %d of the intake", t.Number)
	case t.Kind == study.Ask:
		return where + ", a questionnaire"
	default:
		return fmt.Sprintf("%s, trial %d", where, t.Number)
	}
	return ""
}

// Attempts returns all that they have been cast in, oldest first.
func (p *Person) Attempts() []*ledger.Attempt { return p.attempts }

// Others returns the rest of those who are or were in their team.
func (p *Person) Others() (others []*Person) {
	if p.team != nil {
		for _, player := range p.team.arm.People() {
			if m := p.team.people[player]; m != nil && m != p {
				others = append(others, m)
			}
		}
	}
	return others
}

// Code returns that of their ending, or "".
func (p *Person) Code() string { return cmp.Or(p.exit, &ledger.Exit{}).Code }

// Erasure returns the policy under which they withdrew their data, or "".
func (p *Person) Erasure() ledger.Erasure { return p.erasure }
