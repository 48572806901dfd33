// Package testcohort invents the records of a study in which people learn, lag and
// drop out, as a pilot's bots do not. It has every mishap that statistics must
// allow for, and no recordings.
package testcohort

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// A Condition has teams of one size.
type Condition struct {
	Name          string
	Teams, People int
}

// Sessions is how many a team plays. Each has two joint practice games, and then
// a test for each person alone.
const Sessions = 6

// Title is the study's, which a page must not take for markup.
const Title = "Invented learners </script> <b>& others</b>"

var scores = []game.Score{
	{Name: game.Total, Label: "Total", Doc: "the sum of the rest"},
	{Name: "aim", Label: "Aim", Doc: "points for hits"},
	{Name: "flight", Label: "Flight", Doc: "points for staying on course"},
	{Name: "reaction", Label: "Reaction time", Doc: "missing if nothing was hit", Unit: "s", Measure: true},
}

type cohort struct {
	*rand.Rand
	t     testing.TB
	store *store.Store
	study store.Study
	now   time.Time
	made  int // people and attempts
}

type person struct {
	ledger.Participant
	talent float64
}

// Write adds the study, named "invented", to a data folder. It is the same every
// time. It has no study file, so the folder can be read but no longer served.
func Write(t testing.TB, dir string, conditions ...Condition) {
	t.Helper()
	c := &cohort{Rand: rand.New(rand.NewPCG(1, 2)), t: t, now: time.Date(2027, 1, 11, 8, 0, 0, 0, time.UTC)}
	st, err := store.Open(t.Context(), dir)
	c.check(err)
	defer st.Close()
	c.store, c.study = st, store.Study{Name: "invented", Title: Title, Hash: strings.Repeat("c0ffee42", 8), Scores: scores, Opened: c.now}
	c.check(st.AddVersion(t.Context(), &c.study, &ledger.Version{Number: 1, Hash: c.study.Hash, At: c.now, List: 1}, nil, nil))

	for _, ending := range []wire.Ending{wire.Declined, wire.ScreenedOut, wire.ScreenedOut} {
		c.leave(c.enrol(""), 0, ending)
	}
	c.enrol("")
	for i, condition := range conditions {
		if condition.Teams > 1 {
			c.leave(c.enrol(condition.Name), 0, wire.Unmatched)
			c.enrol(condition.Name)
		}
		for number := range condition.Teams {
			c.train(condition, number+1, 0.2+0.12*float64(i))
		}
	}
}

func (c *cohort) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *cohort) entry(p *person, team ledger.TeamID, fact ledger.Fact) *ledger.Entry {
	c.now = c.now.Add(time.Minute)
	return &ledger.Entry{At: c.now, Participant: p.ID, Team: team, Fact: fact}
}

func (c *cohort) note(p *person, team ledger.TeamID, fact ledger.Fact) {
	c.check(c.store.Append(c.t.Context(), c.study.ID, nil, []*ledger.Entry{c.entry(p, team, fact)}))
}

func (c *cohort) leave(p *person, team ledger.TeamID, ending wire.Ending) {
	c.note(p, team, ledger.Fact{Left: &ledger.Exit{Ending: ending}})
}

// enrol has someone take the intake's test, and assigns them unless the condition is "".
func (c *cohort) enrol(condition string) *person {
	c.made++
	p := &person{ledger.Participant{Token: fmt.Sprint("token", c.made), Method: wire.ByLink, Enrolled: c.now}, c.NormFloat64()}
	c.check(c.store.Enrol(c.t.Context(), c.study.ID, []*ledger.Participant{&p.Participant}))
	c.play(ledger.Attempt{Entrant: p.ID, Plan: ledger.Plan{Trial: 1, TrialName: "solo", Kind: "test"}}, 0, p)
	if condition != "" {
		c.note(p, 0, ledger.Fact{Assigned: &ledger.Assignment{Condition: condition, By: ledger.RandomPerson}})
	}
	return p
}

func (c *cohort) seat(team ledger.Team, people []*person) ledger.TeamID {
	var entries []*ledger.Entry
	for i, p := range people {
		entries = append(entries, c.entry(p, 0, ledger.Fact{Seated: &ledger.Place{Player: player(i)}}))
	}
	c.check(c.store.Append(c.t.Context(), c.study.ID, &team, entries))
	return team.ID
}

func player(i int) string { return string(rune('a' + i)) }

// train takes a team through the study. Its number decides its fate.
func (c *cohort) train(condition Condition, number int, rate float64) {
	record := ledger.Team{Condition: condition.Name, Number: number, People: condition.People}
	var people []*person
	for range condition.People {
		people = append(people, c.enrol(condition.Name))
	}
	team := c.seat(record, people)
	end := func(ending wire.Ending) {
		for _, p := range people {
			c.leave(p, team, ending)
		}
	}
	for session := 1; session <= Sessions; session++ {
		switch several := len(people) > 1; {
		case number == 2 && session == 3:
			continue // staff skipped it
		case number == 3 && session == 5:
			return // they are still going
		case number%4 == 0 && session == number/4:
			c.leave(people[0], team, []wire.Ending{wire.NoShow, wire.Dropped}[session%2])
			people = people[1:]
			end(wire.Stranded)
			return
		case number == 5 && several && session%2 == 0 && session < Sessions: // twice, and each time another stays
			c.leave(people[0], team, wire.Dropped)
			people = append(people[1:], c.enrol(condition.Name))
			record.Number, record.Regrouped = record.Number+100, true
			team = c.seat(record, people)
		}
		c.session(team, session, 1-math.Exp(-rate*float64(session)), people)
	}
	end(wire.Finished)
}

func (c *cohort) session(team ledger.TeamID, session int, skill float64, people []*person) {
	step := func(trial, play int, name, kind string) ledger.Attempt {
		return ledger.Attempt{Team: team, Step: 3*session + trial, Play: play, Plan: ledger.Plan{Session: session, Trial: trial, TrialName: name, Kind: kind}}
	}
	practice := "solo"
	if len(people) > 1 {
		practice = "shared"
	}
	c.play(step(1, 0, practice, "practice"), skill, people...)
	c.play(step(2, 0, practice, "practice"), skill, people...)
	for i, p := range people {
		c.play(step(3, i, "solo", "test"), skill, p)
	}
}

// play makes attempts until one stands.
func (c *cohort) play(step ledger.Attempt, skill float64, people ...*person) {
	for step.Number = 1; ; step.Number++ {
		c.made++
		a := step
		a.ID, a.Arranged, a.Plan.Game, a.Plan.Preset = fmt.Sprint("attempt", c.made), c.now, "invented", "usual"
		for i, p := range people {
			a.Plan.Cast = append(a.Plan.Cast, recording.Seat{Player: player(i), Participant: p.ID.String()})
		}
		result, mishap := c.result(skill, people), c.IntN(50)
		switch {
		case mishap < 3:
			result.Status, result.Scores = []recording.Status{recording.Interrupted, recording.Cancelled, recording.Failed}[mishap], nil
		case mishap == 4 && len(people) > 1:
			result.Players["b"] = recording.Attendance{Agent: "expert", Covered: 9000}
		case mishap == 5 && len(people) > 1:
			a.Plan.Cast = slices.Replace(a.Plan.Cast, 0, 1, recording.Seat{Player: "a", Agent: "expert", Substitute: true})
			delete(result.Players, "a")
		}
		c.now = c.now.Add(3 * time.Minute)
		c.check(c.store.AddAttempt(c.t.Context(), &a))
		c.check(c.store.EndAttempt(c.t.Context(), &a, result, c.now))
		if mishap == 3 {
			c.note(people[0], a.Team, ledger.Fact{Intervened: &ledger.Intervention{Action: ledger.Redo, By: "staff", Attempt: a.ID}})
		} else if mishap > 3 {
			return
		}
	}
}

func (c *cohort) result(skill float64, people []*person) recording.Result {
	ms := func(scale float64) game.Millis { return game.Millis(math.Round(1000*scale*c.ExpFloat64()) / 1000) }
	r := recording.Result{Status: recording.Completed, Players: map[string]recording.Attendance{}}
	r.Timing = &recording.Timing{LateMedian: ms(0.3), LateP99: 2 + ms(1), LateMax: 8 + ms(5)}
	for i, p := range people {
		skill += 0.1 * p.talent / float64(len(people))
		a := recording.Attendance{RoundTrip: new(10 + ms(30)), Jitter: new(ms(4))}
		switch c.IntN(20) {
		case 0:
			a.Absent, a.RoundTrip, a.Jitter = ms(3000), nil, nil
		case 1:
			a.Hindered = map[string]game.Millis{string(wire.Hidden): ms(5000), string(wire.Unfocused): ms(500)}
		}
		r.Players[player(i)] = a
	}
	aim, flight := math.Round(3000*skill-900+300*c.NormFloat64()), math.Round(900*skill+150*c.NormFloat64())
	r.Scores = game.Scores{game.Total: aim + flight, "aim": aim, "flight": flight}
	if c.IntN(4) > 0 {
		r.Scores["reaction"] = 0.9 - 0.4*skill + 0.05*c.NormFloat64()
	}
	return r
}
