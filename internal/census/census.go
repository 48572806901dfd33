// Package census works out what a study's facts come to, for each person, team
// and seat. The tables and the results page both rest on it, so their counts agree.
package census

import (
	"cmp"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// A Census is of one study.
type Census struct {
	People []*Person // everyone who enrolled, oldest first
	Teams  []*Team   // oldest first

	// Parts leaves out people who were erased, and attempts that had no others.
	Parts []Part

	people map[string]*Person // by pseudonym
	teams  map[ledger.TeamID]*Team
}

// A Person is a participant with what the journal says of them. Any pointer but
// the first may be nil.
type Person struct {
	*ledger.Participant
	Assignment *ledger.Assignment
	Team       *Team // their latest
	Place      *ledger.Place
	Consent    *ledger.Entry // the latest
	Check      *ledger.Check // the latest
	Exit       *ledger.Entry
	Erasure    ledger.Erasure
	Waited     time.Duration
	Completed  int // attempts

	first *Team
}

// A Team has all who have been in it.
type Team struct {
	*ledger.Team
	Members   []*Person
	Completed int // attempts
}

// A Part is one player's, in one attempt.
type Part struct {
	Attempt *ledger.Attempt
	Seat    recording.Seat
	Person  *Person // or nil, for an agent
	Team    *Team   // or nil, in the intake of someone who never had one
}

// Take makes one.
func Take(r *ledger.Records) *Census {
	c := &Census{people: map[string]*Person{}, teams: map[ledger.TeamID]*Team{}}
	for _, record := range r.Participants {
		p := &Person{Participant: record}
		c.People, c.people[p.ID.String()] = append(c.People, p), p
	}
	for _, record := range r.Teams {
		t := &Team{Team: record}
		c.Teams, c.teams[t.ID] = append(c.Teams, t), t
	}
	for _, e := range r.Entries {
		if p := c.people[e.Participant.String()]; p != nil {
			p.note(e, c.teams[e.Team])
		}
	}
	for _, a := range r.Attempts {
		c.count(a)
	}
	return c
}

// Concerns returns the person and the team that an entry is about. Either may be nil.
func (c *Census) Concerns(e *ledger.Entry) (*Person, *Team) {
	p := c.people[e.Participant.String()]
	return p, c.teamOf(e.Team, p)
}

// teamOf puts what someone did before they had a team down to their first.
func (c *Census) teamOf(id ledger.TeamID, p *Person) *Team {
	if id == 0 && p != nil {
		return p.first
	}
	return c.teams[id]
}

func (c *Census) count(a *ledger.Attempt) {
	completed := a.Status() == recording.Completed
	if completed && a.Team != 0 {
		c.teams[a.Team].Completed++
	}
	seats := slices.DeleteFunc(slices.Clone(a.Plan.Cast), func(seat recording.Seat) bool {
		return seat.Participant != "" && c.people[seat.Participant].Erasure == ledger.Erase
	})
	if !slices.ContainsFunc(seats, func(seat recording.Seat) bool { return seat.Participant != "" }) {
		return
	}
	for _, seat := range seats {
		p := c.people[seat.Participant]
		c.Parts = append(c.Parts, Part{a, seat, p, c.teamOf(a.Team, p)})
		if completed && p != nil {
			p.Completed++
		}
	}
}

func (p *Person) note(e *ledger.Entry, team *Team) {
	switch {
	case e.Consented != nil:
		p.Consent = e
	case e.Checked != nil:
		p.Check = e.Checked
	case e.Assigned != nil:
		p.Assignment = e.Assigned
	case e.Seated != nil:
		p.Team, p.first, p.Place, team.Members = team, cmp.Or(p.first, team), e.Seated, append(team.Members, p)
	case e.Waited != nil:
		p.Waited += e.Waited.Length.Duration()
	case e.Replanned != nil:
		p.Place = e.Replanned
	case e.Left != nil:
		p.Exit = e
	case e.Intervened == nil:
	case e.Intervened.Action == ledger.Reinstate || e.Intervened.Action == ledger.Redo:
		p.Exit = nil
	case e.Intervened.Action == ledger.Withdraw:
		p.Erasure = e.Intervened.Policy
		p.Exit = cmp.Or(p.Exit, &ledger.Entry{At: e.At, Fact: ledger.Fact{Left: &ledger.Exit{Ending: wire.Withdrew}}})
	}
}

// Status is enrolled, started, or their [wire.Ending].
func (p *Person) Status() string {
	switch {
	case p.Exit != nil:
		return string(p.Exit.Left.Ending)
	case p.Completed > 0:
		return "started"
	}
	return "enrolled"
}

// Status is forming, enrolled, started, finished, or broken if it has lost someone.
func (t *Team) Status() string {
	finished := 0
	for _, p := range t.Members {
		switch {
		case p.Team != t || p.Exit != nil && p.Exit.Left.Ending != wire.Finished:
			return "broken"
		case p.Exit != nil:
			finished++
		}
	}
	switch {
	case finished == len(t.Members):
		return "finished"
	case t.Completed > 0:
		return "started"
	case len(t.Members) < t.People:
		return "forming"
	}
	return "enrolled"
}

// Attendance returns how well a person could play, if the trial ran in real
// time and lived to sum that up.
func (p Part) Attendance() (recording.Attendance, bool) {
	a, ok := p.Attempt.Result.Players[p.Seat.Player]
	return a, ok && p.Attempt.Result.Timing != nil
}
