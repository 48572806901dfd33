package export

import (
	"cmp"

	"github.com/drillhall/drillhall/internal/census"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
)

// A row of any summary table has a study, and as much more as the table calls for.
type row struct {
	study   *store.Records
	version int // of the study, or 0 for its latest
	census.Part
	entry  *ledger.Entry
	answer answer
}

// summaries holds the rows of the tables that need no recording, by table.
type summaries map[string][]row

func (all summaries) add(s *store.Records) {
	c := census.Take(&s.Records)
	put := func(table string, r row) {
		r.study = s
		all[table] = append(all[table], r)
	}
	attempts := map[string]*ledger.Attempt{}
	for _, part := range c.Parts {
		attempts[part.Attempt.ID] = part.Attempt
		put(TrialsTable, row{Part: part, version: max(part.Attempt.Plan.Version, 1)})
	}
	for _, e := range withAmendments(s) {
		r := row{entry: e, version: versionAt(s, e.At)}
		r.Person, r.Team = c.Concerns(e)
		switch {
		case e.Intervened != nil:
			put(interventionsTable, r)
		case e.Answered != nil:
			r.version = e.Answered.Version
			for _, r.answer = range answersIn(e.Answered) {
				put(answersTable, r)
			}
		case e.Advised != nil:
			if r.Attempt = attempts[e.Advised.Attempt]; r.Attempt != nil { // or else all in it were erased
				r.Seat, _ = coachOf(r.Attempt)
				r.version = max(r.Attempt.Plan.Version, 1)
				put(adviceTable, r)
			}
		case e.Assigned != nil:
			put(allocationTable, r)
			fallthrough
		default:
			put(journalTable, r)
		}
	}
	for _, p := range c.People {
		put(participantsTable, row{Part: census.Part{Person: p, Team: p.Team}})
	}
	for _, t := range c.Teams {
		put(teamsTable, row{Part: census.Part{Team: t}})
	}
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

func team(r row) *census.Team             { return r.Team }
func place(r row) *ledger.Place           { return r.Person.Place }
func assignment(r row) *ledger.Assignment { return cmp.Or(r.Person, &census.Person{}).Assignment }
func consent(r row) *ledger.Entry         { return r.Person.Consent }
func check(r row) *ledger.Check           { return r.Person.Check }
func exit(r row) *ledger.Entry            { return r.Person.Exit }

// fromOne makes a count that starts at 1 missing when it is zero.
func fromOne(n int) any {
	if n == 0 {
		return nil
	}
	return n
}
