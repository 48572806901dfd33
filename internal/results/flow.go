package results

import (
	"github.com/drillhall/drillhall/internal/census"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// A Flow follows an arm's people. Each is in Unstarted or in Started.
type Flow struct {
	Assigned  int   `json:"assigned"`
	Unstarted Fates `json:"unstarted"`
	Started   Fates `json:"started"` // they have completed a trial after the intake, or finished

	Lost      int     `json:"lost"`      // from both
	Attrition float64 `json:"attrition"` // Lost over Assigned

	// Erased counts those whose trials went when they withdrew, and who so seem never to have played.
	Erased int `json:"erased"`

	// Sessions runs from the first to the last in which any of them has completed a trial.
	Sessions []Retention `json:"sessions"`
}

// Fates say what has become of some people: People is the sum of the rest.
type Fates struct {
	People   int                 `json:"people"`
	Going    int                 `json:"going"` // their part has not ended
	Finished int                 `json:"finished"`
	Lost     map[wire.Ending]int `json:"lost"`
}

// Retention counts an arm's people at one session.
type Retention struct {
	Session   int `json:"session"`
	Played    int `json:"played"`    // completed a trial in it
	Remaining int `json:"remaining"` // all but those lost before completing a trial in it, or in a later one
}

func lost(p *census.Person) bool { return p.Exit != nil && p.Exit.Left.Ending != wire.Finished }

func finished(p *census.Person) bool { return p.Exit != nil && !lost(p) }

func fatesOf(people []*census.Person) Fates {
	f := Fates{People: len(people), Lost: map[wire.Ending]int{}}
	for _, p := range people {
		switch {
		case lost(p):
			f.Lost[p.Exit.Left.Ending]++
		case finished(p):
			f.Finished++
		default:
			f.Going++
		}
	}
	return f
}

func flowOf(g *group) Flow {
	type visit struct {
		person  *census.Person
		session int
	}
	played, reached, last := map[visit]bool{}, map[*census.Person]int{}, 0
	for _, part := range g.parts {
		if p, session := part.Person, part.Attempt.Plan.Session; part.Attempt.Status() == recording.Completed {
			played[visit{p, session}], reached[p], last = true, max(reached[p], session), max(last, session)
		}
	}

	f := Flow{Assigned: len(g.people), Sessions: make([]Retention, last)}
	var unstarted, started []*census.Person
	for _, p := range g.people {
		if reached[p] > 0 || finished(p) {
			started = append(started, p)
		} else {
			unstarted = append(unstarted, p)
		}
		if lost(p) {
			f.Lost++
		}
		if p.Erasure == ledger.Erase {
			f.Erased++
		}
		for i := range f.Sessions {
			s := &f.Sessions[i]
			if s.Session = i + 1; played[visit{p, s.Session}] {
				s.Played++
			}
			if !lost(p) || reached[p] >= s.Session {
				s.Remaining++
			}
		}
	}
	f.Unstarted, f.Started, f.Attrition = fatesOf(unstarted), fatesOf(started), float64(f.Lost)/float64(f.Assigned)
	return f
}
