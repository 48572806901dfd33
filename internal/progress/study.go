// Package progress decides what each person in a study does next: when they are
// assigned, with whom they play, when a trial may start, and what follows when
// someone does not come.
//
// A [Study] is a state machine with no clock, storage or connection of its own.
// What lasts in it follows from the facts of package ledger. Each decision is
// first given to the [Host] to store and only then applied, by the same code
// that [New] replays the stored facts through. So a study that is rebuilt stands
// where the old one stood, less what dies with a connection: who is online, and
// who has committed.
//
// Consequences are drawn one at a time, by settle, each from the present state
// alone. A crash or a failure to store one therefore only delays it.
//
// Nothing here is safe for concurrent use.
package progress

import (
	"fmt"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// A Host is the world outside a study.
type Host interface {
	Now() time.Time

	// Append stores entries, all or none. With a team, it stores that too, and
	// gives it and the entries its ID.
	Append(*ledger.Team, []*ledger.Entry) error

	// Arrange stores an attempt at a play, and has it run. Its result comes
	// back through [Study.Ended].
	Arrange(*Play) (*ledger.Attempt, error)
}

// A Study follows everyone who has enrolled in one.
type Study struct {
	plan    *study.Study
	version ledger.Version // of the plan
	host    Host
	since   time.Time // it has been able to see who comes

	people []*Person // oldest first
	byName map[string]*Person
	teams  map[ledger.TeamID]*team
	arms   []*arm
	queue  []*Person // who are waiting for a team, longest first

	parties    map[string][]*Person
	taken      map[int64]int // places in each slot, by its start; nil until it is needed
	bonusFiles []*BonusFile

	log    []*ledger.Entry // the interventions
	hold   hold
	closed bool
	fault  wire.Halt
	absent map[string]time.Time // agents, and since when

	advice map[string][]wire.Advice // to be shown with the scores, by attempt

	unsettled []*Person
	changed   map[*Person]bool
}

// New returns a study as its records leave it, under its latest version's plan
// and with everyone offline.
func New(plan *study.Study, version ledger.Version, host Host, records ledger.Records) (*Study, error) {
	s := &Study{
		plan: plan, version: version, parties: map[string][]*Person{}, host: host, since: host.Now(),
		byName: map[string]*Person{}, teams: map[ledger.TeamID]*team{}, changed: map[*Person]bool{}, advice: map[string][]wire.Advice{},
	}
	s.addArms()
	for _, p := range records.Participants {
		s.add(p)
	}
	for _, t := range records.Teams {
		if a := s.arm(t.Condition); a == nil || t.Order >= len(a.Orders) {
			return nil, fmt.Errorf("team %v is in a condition or order that the study lacks", t.ID)
		}
		s.addTeam(t)
	}

	// Entries and attempts are stored apart, and may be applied in either order.
	for _, e := range records.Entries {
		s.apply(e)
	}
	for _, a := range slices.SortedStableFunc(slices.Values(records.Attempts), func(a, b *ledger.Attempt) int { return a.Arranged.Compare(b.Arranged) }) {
		if a.Step >= len(s.stepsOf(a)) {
			return nil, fmt.Errorf("attempt %s is at a step that the study lacks", a.ID)
		}
		s.began(a)
		if a.Result.Status != ledger.Running {
			s.ended(a)
		}
	}
	for _, p := range s.people {
		p.seen, p.admitted = latest(p.seen, p.active), p.screened()
	}
	return s, nil
}

// People returns everyone, oldest first.
func (s *Study) People() []*Person { return s.people }

// Person returns the one with a pseudonym, or nil.
func (s *Study) Person(name string) *Person { return s.byName[name] }

// Teams counts those that have formed.
func (s *Study) Teams() int { return len(s.teams) }

// Enrol takes in someone whom the host has stored, once [Study.Admits] has
// allowed them.
func (s *Study) Enrol(record *ledger.Participant) *Person {
	p := s.add(record)
	p.admitted = p.screened()
	return p
}

func (s *Study) add(record *ledger.Participant) *Person {
	p := &Person{
		Participant: record, study: s, number: len(s.people) + 1,
		seen: record.Enrolled, done: map[int]bool{}, diary: diary{ended: map[int]time.Time{}, bookings: map[int]*ledger.Booking{}},
	}
	s.people, s.byName[record.ID.String()] = append(s.people, p), p
	if p.Party != "" {
		s.parties[p.Party] = append(s.parties[p.Party], p)
	}
	return p
}

// Sweep acts on the passing of time. Deadlines are as exact as it is frequent.
func (s *Study) Sweep() error {
	for _, p := range s.people {
		if p.exit != nil {
			continue
		}
		s.unsettled = append(s.unsettled, p)
		if p.online && p.Phase() != p.shown {
			s.changed[p] = true
		}
	}
	return s.settle()
}

// Changed returns those whose status may have changed since the last call.
func (s *Study) Changed() []*Person {
	var people []*Person
	for p := range s.changed {
		people = append(people, p)
	}
	clear(s.changed)
	return people
}

// Touch counts someone among the [Study.Changed], for a reason of the host's.
func (s *Study) Touch(p *Person) { s.changed[p] = true }

// touch notes that something has happened to a person, and so to their team.
func (s *Study) touch(p *Person) {
	for _, m := range append(p.mates(), p) {
		s.unsettled, s.changed[m] = append(s.unsettled, m), true
	}
}

// settle draws consequences until there are none.
func (s *Study) settle() error {
	for len(s.unsettled) > 0 {
		p := s.unsettled[0]
		s.unsettled = s.unsettled[1:]
		if err := p.settle(); err != nil {
			s.unsettled = nil // the next sweep tries again
			return err
		}
	}
	return nil
}

// record has the same fact stored for each of some people, and applies it.
func (s *Study) record(fact ledger.Fact, people ...*Person) error {
	entries := make([]*ledger.Entry, len(people))
	for i, p := range people {
		entries[i] = p.entry(fact)
	}
	return s.append(nil, entries)
}

func (s *Study) append(t *ledger.Team, entries []*ledger.Entry) error {
	if err := s.host.Append(t, entries); err != nil {
		return err
	}
	if t != nil {
		s.addTeam(t)
	}
	s.take(entries)
	return nil
}

// Stored applies entries that the host has stored of its own accord.
func (s *Study) Stored(entries ...*ledger.Entry) error {
	s.take(entries)
	return s.settle()
}

func (s *Study) take(entries []*ledger.Entry) {
	for _, e := range entries {
		if p := s.byName[e.Participant.String()]; p != nil {
			s.touch(p) // the team that they may be leaving
		} else {
			s.touchAll()
		}
		s.apply(e)
	}
}

func (s *Study) touchAll() {
	for _, p := range s.people {
		s.unsettled, s.changed[p] = append(s.unsettled, p), true
	}
}

func (s *Study) apply(e *ledger.Entry) {
	s.taken = nil
	if e.Intervened != nil {
		s.log = append(s.log, e)
	}
	switch p := s.byName[e.Participant.String()]; {
	case p != nil:
		p.apply(e)
	case e.Advised != nil:
		s.keepAdvice(e.Advised)
	case e.Outage != nil:
		s.hold.over = append(s.hold.over, span{e.Outage.From, e.At})
	case e.Intervened.Action == ledger.Close:
		s.closed = true
	default:
		s.hold.apply(e)
	}
}
