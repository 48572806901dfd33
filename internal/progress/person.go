package progress

import (
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// A Person is one participant's way through a study: consent, the check and the
// intake, which screen them; then a team; and then its steps, each at their own
// pace through those that they do alone.
type Person struct {
	*ledger.Participant
	study  *Study
	number int // from 1 in the study

	// What follows from the ledger.
	screening
	arm      *arm  // or nil
	team     *team // or nil
	former   *team // the one before it, or nil
	player   string
	planned  int
	done     map[int]bool      // the steps of their team's order that they have passed
	next     int               // none before it is left for them
	attempts []*ledger.Attempt // oldest first; only the last can be running
	past     []played
	active   time.Time // when they last did anything that a partner might wait for
	diary
	waited   time.Duration
	lapse    time.Time // when a wait ran out, if they have got no further since
	listed   int       // cents of bonus
	messages []wire.Message
	read     int // of them
	hold     hold
	exit     *ledger.Exit
	recalled time.Time // when staff gave them something to play, if they have not played since
	pardoned time.Time // when they were last reinstated
	erasure  ledger.Erasure

	// What dies with the hub.
	online    bool
	seen      time.Time // when they last came or went
	admitted  bool      // they were screened while there was room
	committed bool
	aside     bool      // they are out of the queue until they ask to go back
	waiting   time.Time // since when, if they are committed or in the queue
	gaveUp    time.Time // when their last wait ended, before which nobody could wait for them
	shown     wire.Phase
}

type played struct {
	study.Played
	attempt *ledger.Attempt
}

func (p *Person) entry(fact ledger.Fact) *ledger.Entry {
	return &ledger.Entry{At: p.study.host.Now(), Participant: p.ID, Team: p.Team(), Fact: fact}
}

func (p *Person) apply(e *ledger.Entry) {
	switch f := e.Fact; {
	case f.Intervened != nil:
		p.intervened(e)
	case f.Consented != nil:
		p.advance(e.At)
		p.consent, p.recordable = f.Consented.Version, f.Consented.Options[study.RecordVoice]
	case f.Checked != nil:
		p.advance(e.At)
		p.check, p.passedCheck = f.Checked, f.Checked.Shortfalls == nil
		p.spend(p.passedCheck)
	case f.Answered != nil:
		p.begun, p.failed = max(p.begun, f.Answered.Session), f.Answered
		p.advance(e.At)
		p.spend(f.Answered.Wrong() == nil)
		if f.Answered.Wrong() == nil {
			p.pass(f.Answered.Session, f.Answered.Step)
			p.ended[f.Answered.Session] = e.At
		}
	case f.Assigned != nil:
		p.arm = p.study.arm(f.Assigned.Condition)
		p.arm.count(e)
	case f.Seated != nil:
		p.disband()
		p.former = p.team
		p.team, p.player, p.planned = p.study.teams[e.Team], f.Seated.Player, f.Seated.Planned
		p.team.people[p.player] = p
		p.next, p.met = f.Seated.Step, p.team.steps[f.Seated.Step].Session
		if p.team.Regrouped {
			p.waived = p.met
		}
		p.advance(e.At)
	case f.Replanned != nil:
		p.planned = f.Replanned.Planned
	case f.Booked != nil:
		p.bookings[f.Booked.Session] = f.Booked
		p.advance(e.At)
	case f.Released != nil:
		delete(p.bookings, f.Released.Session)
		p.missed = f.Released.Session
	case f.Came != nil:
		p.came = f.Came.Session
	case f.Waited != nil:
		p.waited += f.Waited.Length.Duration()
		if f.Waited.Lapsed {
			p.lapse, p.active, p.aside = e.At, e.At, true
		}
	case f.Outage != nil:
		p.hold.over = append(p.hold.over, span{f.Outage.From, e.At})
	case f.Read != nil:
		p.read = f.Read.Message
	case f.Left != nil:
		p.disband()
		p.exit = f.Left
	case f.Listed != nil:
		p.list(f.Listed, e.At)
	}
}

// disband voids every commitment in their team, which is about to change. Each
// was given to the team as it was, and so was each wait's deadline.
func (p *Person) disband() {
	for _, m := range append(p.mates(), p) {
		m.committed = false
	}
}

// advance notes that they got further at some time.
func (p *Person) advance(at time.Time) {
	p.active = latest(p.active, at)
	if !at.Before(p.lapse) {
		p.lapse, p.aside = time.Time{}, false
	}
}

// lapsed reports whether their latest wait ran out.
func (p *Person) lapsed() bool { return !p.lapse.IsZero() && p.waiting.IsZero() }

// pass moves them beyond a step.
func (p *Person) pass(session, step int) {
	if p.failed != nil && p.failed.Session == session && p.failed.Step == step {
		p.failed, p.spent = nil, 0
	}
	if session == 0 {
		p.intake = max(p.intake, step+1)
		return
	}
	p.done[step] = true
	for p.done[p.next] {
		p.next++
	}
}

// A turn is a person's part in a step.
type turn struct {
	*study.Step
	index, play int
}

// turn returns their next, unless they have yet to get a team or have had the last.
func (p *Person) turn() (turn, bool) {
	if intake := p.study.plan.Intake; p.intake < len(intake) {
		return turn{Step: &intake[p.intake], index: p.intake}, true
	}
	if p.team == nil {
		return turn{}, false
	}
	return p.turnFrom(p.next)
}

func (p *Person) turnFrom(step int) (t turn, ok bool) {
	for t, ok = p.team.turn(p.player, step); ok && p.done[t.index]; {
		t, ok = p.team.turn(p.player, t.index+1)
	}
	return t, ok
}

// session returns the one that they are in or that comes next, or 0 in the intake.
func (p *Person) session() int {
	if t, ok := p.turn(); ok {
		return t.Session
	}
	return 1
}

// stepID numbers the intake's steps and the team's in one series, from 1.
func (p *Person) stepID(t turn) int {
	if t.Session == 0 {
		return t.index + 1
	}
	return len(p.study.plan.Intake) + t.index + 1
}

// Phase says where they stand.
func (p *Person) Phase() wire.Phase {
	switch {
	case p.exit != nil:
		return wire.PhaseFinished
	case p.Running() != nil:
		return wire.PhasePlaying
	case p.halt() != "":
		return wire.PhasePaused
	case !p.consented():
		return wire.PhaseConsenting
	case !p.checked():
		return wire.PhaseChecking
	}
	t, ok := p.turn()
	switch w := p.window(); {
	case w.book && w.booking == nil:
		return wire.PhaseBooking
	case p.study.host.Now().Before(w.start()):
		return wire.PhaseResting
	case ok && t.Kind == study.Ask:
		return wire.PhaseAnswering
	case !p.waiting.IsZero():
		return wire.PhaseWaiting
	}
	return wire.PhaseReading
}

// free reports whether only other people can keep them from their next trial.
func (p *Person) free() bool {
	phase := p.Phase()
	return phase == wire.PhaseReading || phase == wire.PhaseWaiting
}

// SetOnline notes that a visit has begun or ended. Either voids a commitment.
func (p *Person) SetOnline(online bool) error {
	if !p.holdsPlace() {
		p.admitted = false // they have been away so long that it must be found again
	}
	if p.online || online {
		p.seen = p.study.host.Now()
	}
	p.online, p.committed = online, false
	p.study.touch(p)
	return p.study.settle()
}

// Leave ends their part in the study, at their own wish.
func (p *Person) Leave() error {
	return p.act(func() error {
		switch phase := p.Phase(); {
		case phase == wire.PhaseFinished || phase == wire.PhasePlaying:
			return outOfTurn("leave", phase)
		case !p.consented() && p.arm == nil:
			return p.study.dismiss(wire.Declined, "", p)
		case !p.lapse.IsZero():
			return p.study.dismiss(p.letDown(), "left after a wait had run out", p)
		}
		return p.study.dismiss(wire.Withdrew, "", p)
	})
}

func outOfTurn(message string, phase wire.Phase) error {
	return wire.Errorf(wire.CodeBadMessage, "%s is out of turn in the phase %s", message, phase)
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
