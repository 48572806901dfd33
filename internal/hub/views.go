package hub

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/roster"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/dustin/go-humanize"
)

const (
	latestAttempts = 50
	latestLogged   = 500

	// slowRoundTrip is lagging, in a study whose check sets no limit.
	slowRoundTrip = 150 * time.Millisecond
)

// Overview describes the study, and unless it is brief, everyone in it.
func (d Desk) Overview(brief bool) desk.Overview {
	defer d.lock()()
	s := d.s
	o := desk.Overview{
		Name: s.record.Name, Title: s.record.Title, Hash: s.record.Hash, Standing: s.Standing(),
		Sessions: len(s.plan.Schedule.Sessions), Enrolled: len(s.People()), Alerts: d.alerts(),
		Conditions: []desk.ConditionSummary{}, Bonuses: []desk.BonusSummary{}, People: []desk.PersonSummary{}, Attempts: []desk.AttemptSummary{},
	}
	for _, v := range s.versions {
		version := *v
		version.Reason = d.unlessBlinded(v.Reason)
		o.Versions = append(o.Versions, &version)
	}
	for _, a := range s.attempts {
		if a.Status() == recording.Completed {
			o.Completed++
		}
	}
	if o.Invitation = d.named(s.invitations[0].Token); o.Invitation != "" {
		o.Recruiter = s.plan.Enrolment.Parameter
	}
	if d.viewer.May(desk.SeeConditions) {
		vacancies, _ := s.Vacancies()
		for i, c := range s.plan.Conditions {
			o.Conditions = append(o.Conditions, desk.ConditionSummary{
				Name: c.Name, Invitation: d.named(s.invitations[i+1].Token), Enrolled: c.Places() - vacancies[i], Places: c.Places(),
			})
		}
	}
	if d.viewer.May(desk.Manage) {
		o.Bonuses = s.bonusSummaries()
	}
	if !brief {
		for _, p := range s.People() {
			o.People = append(o.People, d.summarisePerson(p))
		}
		o.Attempts = d.latestAttempts()
	}
	return o
}

// unlessBlinded hides text that the study's author wrote, or that is made of
// their names for things, since any of it may tell a condition.
func (d Desk) unlessBlinded(text string) string {
	if d.viewer.May(desk.SeeConditions) {
		return text
	}
	return ""
}

// named hides what tells who someone is, or lets one pass for them.
func (d Desk) named(text string) string {
	if d.viewer.May(desk.SeeNames) {
		return text
	}
	return ""
}

func (d Desk) alerts() []string {
	s, h, alerts := d.s, d.s.hub, []string{}
	switch h.fault {
	case wire.NoDatabase:
		alerts = append(alerts, "The database is not answering. Trials that are running go on, and are stored when it is back. No new one starts.")
	case wire.NoSpace:
		alerts = append(alerts, fmt.Sprintf("The server's disk has %s free, and trials need %s. No trial starts and no deadline runs until there is room.",
			humanize.Bytes(h.free), humanize.Bytes(h.config.MinFree)))
	}
	if s.Now().Sub(s.failed) < time.Minute {
		alerts = append(alerts, "The server could not write to its data folder just now. Its log says why.")
	}
	recent := s.attempts[max(len(s.attempts)-latestAttempts, 0):]
	if slices.ContainsFunc(recent, func(a *ledger.Attempt) bool {
		return a.Result.Status == recording.Failed && s.Now().Sub(a.Ended) < time.Hour
	}) {
		alerts = append(alerts, "A trial has failed in the last hour. The list of trials says why.")
	}
	if slices.ContainsFunc(recent, func(a *ledger.Attempt) bool { return a.Plan.RuleError != "" && a.Plan.Version == len(s.versions) }) {
		alerts = append(alerts, "One of the study's rules has failed, so some trials kept their earlier settings. An amendment can mend it.")
	}
	return append(append(alerts, h.poolAlerts()...), d.agentAlerts(recent)...)
}

// A Filter chooses the people on the live screen. Its zero value has the first page of everyone.
type Filter struct {
	State  desk.State
	Search string
	From   int
}

// Live says where everyone stands.
func (d Desk) Live(filter Filter) desk.Live {
	unlock := d.lock()
	live := desk.Live{Now: d.s.Now().UTC(), Standing: d.s.Standing(), Alerts: d.alerts(), Counts: map[desk.State]int{}, Attempts: d.latestAttempts()}
	people := make([]desk.PersonSummary, len(d.s.People()))
	for i, p := range d.s.People() {
		people[i] = d.summarisePerson(p)
	}
	unlock()

	urgency := map[desk.State]int{}
	for i, state := range desk.States() {
		urgency[state], live.Counts[state] = i, 0
	}
	search := roster.Key(filter.Search)
	people = slices.DeleteFunc(people, func(p desk.PersonSummary) bool {
		live.Counts[p.State]++
		return filter.State != "" && p.State != filter.State ||
			search != "" && !strings.Contains(roster.Key(strings.Join([]string{p.Participant, p.Team, p.Name, p.Condition}, " ")), search)
	})
	slices.SortStableFunc(people, func(a, b desk.PersonSummary) int {
		return cmp.Or(urgency[a.State]-urgency[b.State], strings.Compare(a.Team, b.Team))
	})
	from := min(max(filter.From, 0), len(people))
	live.Matching, live.People = len(people), people[from:min(from+desk.PageSize, len(people))]
	return live
}

// Dossier tells all about one person.
func (d Desk) Dossier(name string) (*desk.Dossier, error) {
	defer d.lock()()
	p, err := d.person(name)
	if err != nil {
		return nil, err
	}
	dossier := &desk.Dossier{
		Person: d.summarisePerson(p.Person), Team: []desk.PersonSummary{}, Attempts: []desk.AttemptSummary{},
		Log: d.log(p.ID), Actions: []ledger.Action{}, Next: p.Next(), Withdrawn: p.Erasure(),
	}
	if d.viewer.May(desk.Run) {
		dossier.Actions = p.Actions()
	}
	for _, m := range p.Others() {
		dossier.Team = append(dossier.Team, d.summarisePerson(m))
	}
	for _, a := range slices.Backward(p.Attempts()) {
		if p.Erasure() != ledger.Erase {
			summary := d.summariseAttempt(a)
			summary.Redoable = d.s.Redoable(a)
			dossier.Attempts = append(dossier.Attempts, summary)
		}
	}
	return dossier, nil
}

// Log returns the latest interventions, newest first.
func (d Desk) Log() []desk.Logged {
	defer d.lock()()
	return d.log(0)
}

// log keeps to one participant's, unless that is zero.
func (d Desk) log(of ledger.ParticipantID) []desk.Logged {
	all := []desk.Logged{}
	for _, e := range d.s.Log() {
		if i := e.Intervened; of == 0 || e.Participant == of {
			all = append(all, desk.Logged{At: e.At, By: i.By, Action: i.Action, Participant: e.Participant.String(), Detail: i.Detail(), Note: i.Note})
		}
	}
	for _, v := range d.s.versions[1:] {
		if of == 0 {
			all = append(all, desk.Logged{At: v.At, By: v.By, Action: ledger.Amend, Detail: fmt.Sprint("version ", v.Number), Note: d.unlessBlinded(v.Reason)})
		}
	}
	slices.SortStableFunc(all, func(a, b desk.Logged) int { return a.At.Compare(b.At) })
	slices.Reverse(all)
	return all[:min(len(all), latestLogged)]
}

func (d Desk) summarisePerson(of *progress.Person) desk.PersonSummary {
	p, s := d.s.hub.people[of.Token], of.Summary()
	s.Condition, s.Reason = d.unlessBlinded(s.Condition), d.unlessBlinded(s.Reason)
	if p.Erasure() == "" {
		s.Name, s.Token = d.named(p.name), d.named(p.Token)
	}
	if p.visit == nil {
		return s
	}
	limit := slowRoundTrip
	if check := d.s.plan.Check; check != nil {
		limit = cmp.Or(check.RoundTrip, limit)
	}
	roundTrip, _ := p.visit.roundTrip()
	s.RoundTrip = game.ToMillis(roundTrip)
	if roundTrip > limit && (s.State == desk.Playing || s.State == desk.Waiting || s.State == desk.Active) {
		s.State, s.Detail = desk.Lagging, "Their connection is slow. "+s.Detail
	}
	return s
}

// latestAttempts returns all that are running and the latest of the rest, each newest first.
func (d Desk) latestAttempts() []desk.AttemptSummary {
	running, ended := []desk.AttemptSummary{}, []desk.AttemptSummary{}
	for _, a := range slices.Backward(d.s.attempts) {
		if a.Result.Status == ledger.Running {
			running = append(running, d.summariseAttempt(a))
		} else if len(ended) < latestAttempts {
			ended = append(ended, d.summariseAttempt(a))
		}
	}
	return append(running, ended...)
}

func (d Desk) summariseAttempt(a *ledger.Attempt) desk.AttemptSummary {
	s := desk.AttemptSummary{
		ID: a.ID, Arranged: a.Arranged, Team: a.Team.String(), Session: a.Plan.Session, Trial: a.Plan.Trial, Kind: a.Plan.Kind,
		Status: string(a.Status()), Reason: d.unlessBlinded(a.Result.Reason), RuleError: d.unlessBlinded(a.Plan.RuleError), Recorded: a.Recorded(),
	}
	for _, seat := range a.Plan.Cast {
		if player := cmp.Or(seat.Participant, d.unlessBlinded("agent "+seat.Agent)); player != "" {
			s.Players = append(s.Players, player)
		}
	}
	for _, attendance := range a.Result.Players {
		gone := attendance.Absent + attendance.Covered
		s.Away = max(s.Away, gone)
		for _, span := range attendance.Hindered {
			s.Away = max(s.Away, gone+span)
		}
	}
	if total, ok := a.Result.Scores[game.Total]; ok {
		s.Total = &total
	}
	return s
}
