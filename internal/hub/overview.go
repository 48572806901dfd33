package hub

import (
	"cmp"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// An Overview is what the staff's page shows of one study.
type Overview struct {
	Name       string             `json:"name"`
	Title      string             `json:"title"`
	Hash       string             `json:"hash"`
	Invitation string             `json:"invitation"`          // the token for random assignment
	Completed  int                `json:"completed"`           // attempts
	Sessions   int                `json:"sessions"`            // in the longest condition
	Recruiter  string             `json:"recruiter,omitempty"` // the parameter for a recruiter's ID, if it takes them
	Bonuses    []BonusSummary     `json:"bonuses"`             // oldest first
	Conditions []ConditionSummary `json:"conditions"`
	People     []PersonSummary    `json:"people"`
	Attempts   []AttemptSummary   `json:"attempts"` // the latest, newest first
}

// A BonusSummary describes a bonus file.
type BonusSummary struct {
	File   int       `json:"file"` // from 1
	Made   time.Time `json:"made"`
	People int       `json:"people"`
	Cents  int       `json:"cents"`
}

// A ConditionSummary says how full a condition is.
type ConditionSummary struct {
	Name       string `json:"name"`
	Invitation string `json:"invitation"`
	Enrolled   int    `json:"enrolled"`
	Places     int    `json:"places"`
}

// A PersonSummary says where a participant stands.
type PersonSummary struct {
	Participant string      `json:"participant"`
	Name        string      `json:"name,omitempty"` // or ID, that they came with
	Token       string      `json:"token"`
	Team        string      `json:"team"`
	Condition   string      `json:"condition"`
	Online      bool        `json:"online"`
	Phase       wire.Phase  `json:"phase"`
	Ending      wire.Ending `json:"ending,omitempty"`
	Reason      string      `json:"reason,omitempty"`
	Session     int         `json:"session"` // that they are in or that comes next, or 0
	Done        int         `json:"done"`
	Planned     int         `json:"planned"`
}

// An AttemptSummary says how an attempt stands.
type AttemptSummary struct {
	ID        string      `json:"id"`
	Arranged  time.Time   `json:"arranged"`
	Team      string      `json:"team"`
	Session   int         `json:"session"`
	Trial     int         `json:"trial"`
	Kind      string      `json:"kind"`
	Players   []string    `json:"players"`
	Status    string      `json:"status"`
	Reason    string      `json:"reason,omitempty"`
	RuleError string      `json:"rule_error,omitempty"`
	Away      game.Millis `json:"away"` // the most play that anyone missed, by absence or a hindrance
	Total     *float64    `json:"total,omitempty"`
}

func (h *Hub) overview() []Overview {
	const latest = 50
	h.mu.Lock()
	defer h.mu.Unlock()
	all := []Overview{}
	for _, s := range h.studies {
		o := Overview{
			Name: s.record.Name, Title: s.record.Title, Hash: s.record.Hash, Invitation: s.invitations[0].Token,
			Sessions: len(s.plan.Schedule.Sessions), Recruiter: s.plan.Enrolment.Parameter,
			Bonuses: s.bonusSummaries(), People: []PersonSummary{}, Attempts: []AttemptSummary{},
		}
		vacancies, _ := s.Vacancies()
		for i, c := range s.plan.Conditions {
			o.Conditions = append(o.Conditions, ConditionSummary{c.Name, s.invitations[i+1].Token, c.Places() - vacancies[i], c.Places()})
		}
		for _, p := range s.People() {
			o.People = append(o.People, h.people[p.Token].summary())
		}
		for _, a := range slices.Backward(s.attempts) {
			if a.Result.Status == recording.Completed {
				o.Completed++
			}
			if len(o.Attempts) < latest {
				o.Attempts = append(o.Attempts, summarise(a))
			}
		}
		all = append(all, o)
	}
	return all
}

func (p *person) summary() PersonSummary {
	s := p.Summary()
	return PersonSummary{
		Participant: p.ID.String(), Name: p.name, Token: p.Token, Team: p.Team().String(), Condition: s.Condition,
		Online: p.visit != nil, Phase: p.Phase(), Ending: s.Exit.Ending, Reason: s.Exit.Reason,
		Session: s.Session, Done: s.Done, Planned: s.Planned,
	}
}

func (s *openStudy) bonusSummaries() []BonusSummary {
	all := []BonusSummary{}
	for i, file := range s.BonusFiles() {
		b := BonusSummary{File: i + 1, Made: file.Made, People: len(file.Lines)}
		for _, line := range file.Lines {
			b.Cents += line.Cents
		}
		all = append(all, b)
	}
	return all
}

func summarise(a *ledger.Attempt) AttemptSummary {
	s := AttemptSummary{
		ID: a.ID, Arranged: a.Arranged, Team: a.Team.String(), Session: a.Plan.Session, Trial: a.Plan.Trial,
		Kind: a.Plan.Kind, Status: string(a.Result.Status), Reason: a.Result.Reason, RuleError: a.Plan.RuleError,
	}
	for _, seat := range a.Plan.Cast {
		s.Players = append(s.Players, cmp.Or(seat.Participant, "agent "+seat.Agent))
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
