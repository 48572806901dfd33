package export

import (
	"cmp"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// A person is a participant with what the journal says of them.
type person struct {
	*ledger.Participant
	assignment *ledger.Assignment // or nil
	team       *group             // their latest, or nil
	first      *group
	place      *ledger.Place
	consent    *ledger.Entry // the latest, or nil
	check      *ledger.Check
	exit       *ledger.Entry // or nil
	erasure    ledger.Erasure
	waited     time.Duration
	completed  int
}

// A group is a team with all who have been in it.
type group struct {
	*ledger.Team
	people    []*person
	completed int
}

// A row of any summary table has a study, and as much more as the table calls for.
type row struct {
	study   *store.Records
	version int     // of the study, or 0 for its latest
	team    *group  // or nil
	person  *person // or nil

	attempt *ledger.Attempt
	seat    recording.Seat
	entry   *ledger.Entry
	answer  answer
}

// summaries holds the rows of the tables that need no recording, by table.
type summaries map[string][]row

func (all summaries) add(s *store.Records) {
	people, teams := map[string]*person{}, map[ledger.TeamID]*group{}
	for _, p := range s.Participants {
		people[p.ID.String()] = &person{Participant: p}
	}
	for _, t := range s.Teams {
		teams[t.ID] = &group{Team: t}
	}
	put := func(table string, r row) {
		r.study = s
		all[table] = append(all[table], r)
	}
	for _, e := range s.Entries {
		if p := people[e.Participant.String()]; p != nil {
			p.note(e, teams[e.Team])
		}
	}

	// What someone did before they had a team is put down to their first.
	teamOf := func(id ledger.TeamID, p *person) *group {
		if id == 0 && p != nil {
			return p.first
		}
		return teams[id]
	}
	for _, e := range withAmendments(s) {
		p := people[e.Participant.String()]
		switch r := (row{team: teamOf(e.Team, p), person: p, entry: e, version: versionAt(s, e.At)}); {
		case e.Intervened != nil:
			put(interventionsTable, r)
		case e.Answered != nil:
			r.version = e.Answered.Version
			for _, r.answer = range answersIn(e.Answered) {
				put(answersTable, r)
			}
		case e.Assigned != nil:
			put(allocationTable, r)
			fallthrough
		default:
			put(journalTable, r)
		}
	}
	for _, a := range s.Attempts {
		completed := a.Status() == recording.Completed
		if completed && a.Team != 0 {
			teams[a.Team].completed++
		}
		erased := func(seat recording.Seat) bool {
			return seat.Participant != "" && people[seat.Participant].erasure == ledger.Erase
		}
		if !slices.ContainsFunc(a.Plan.Cast, func(seat recording.Seat) bool { return seat.Participant != "" && !erased(seat) }) {
			continue
		}
		for _, seat := range slices.DeleteFunc(slices.Clone(a.Plan.Cast), erased) {
			p := people[seat.Participant]
			put(trialsTable, row{team: teamOf(a.Team, p), person: p, attempt: a, seat: seat, version: max(a.Plan.Version, 1)})
			if completed && p != nil {
				p.completed++
			}
		}
	}
	for _, record := range s.Participants {
		p := people[record.ID.String()]
		put(participantsTable, row{team: p.team, person: p})
	}
	for _, t := range s.Teams {
		put(teamsTable, row{team: teams[t.ID]})
	}
}

func (p *person) note(e *ledger.Entry, team *group) {
	switch {
	case e.Consented != nil:
		p.consent = e
	case e.Checked != nil:
		p.check = e.Checked
	case e.Assigned != nil:
		p.assignment = e.Assigned
	case e.Seated != nil:
		p.team, p.first, p.place, team.people = team, cmp.Or(p.first, team), e.Seated, append(team.people, p)
	case e.Waited != nil:
		p.waited += e.Waited.Length.Duration()
	case e.Replanned != nil:
		p.place = e.Replanned
	case e.Left != nil:
		p.exit = e
	case e.Intervened == nil:
	case e.Intervened.Action == ledger.Reinstate || e.Intervened.Action == ledger.Redo:
		p.exit = nil
	case e.Intervened.Action == ledger.Withdraw:
		p.erasure = e.Intervened.Policy
		p.exit = cmp.Or(p.exit, &ledger.Entry{At: e.At, Fact: ledger.Fact{Left: &ledger.Exit{Ending: wire.Withdrew}}})
	}
}

const statusDoc = "of an attempt: completed, interrupted, cancelled, failed, running, or superseded if staff had it played again; " +
	"of a participant: enrolled, started, or their ending (finished, declined, screened_out, full, unmatched, stranded, no_show, dropped, withdrew, removed or closed); " +
	"of a team: forming, enrolled, started, finished, or broken if it has lost someone"

func (p *person) status() string {
	switch {
	case p.exit != nil:
		return string(p.exit.Left.Ending)
	case p.completed > 0:
		return "started"
	}
	return "enrolled"
}

func (t *group) status() string {
	finished := 0
	for _, p := range t.people {
		switch {
		case p.team != t || p.exit != nil && p.status() != "finished":
			return "broken"
		case p.exit != nil:
			finished++
		}
	}
	switch {
	case finished == len(t.people):
		return "finished"
	case t.completed > 0:
		return "started"
	case len(t.people) < t.People:
		return "forming"
	}
	return "enrolled"
}

// of fills a column from a part of the row that may be missing.
func of[T any](part func(row) *T, get func(*T) any) func(row) any {
	return func(r row) any {
		if value := part(r); value != nil {
			return get(value)
		}
		return nil
	}
}

func team(r row) *group                   { return r.team }
func place(r row) *ledger.Place           { return r.person.place }
func assignment(r row) *ledger.Assignment { return cmp.Or(r.person, &person{}).assignment }
func consent(r row) *ledger.Entry         { return r.person.consent }
func check(r row) *ledger.Check           { return r.person.check }
func exit(r row) *ledger.Entry            { return r.person.exit }

// fromOne makes a count that starts at 1 missing when it is zero.
func fromOne(n int) any {
	if n == 0 {
		return nil
	}
	return n
}
