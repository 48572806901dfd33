package hub

import (
	"cmp"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// An Overview is what the staff's page shows of one study.
type Overview struct {
	Name       string             `json:"name"`
	Title      string             `json:"title"`
	Hash       string             `json:"hash"`
	Invitation string             `json:"invitation"` // the token for random assignment
	Completed  int                `json:"completed"`  // attempts
	Conditions []ConditionSummary `json:"conditions"`
	People     []PersonSummary    `json:"people"`
	Attempts   []AttemptSummary   `json:"attempts"` // the latest, newest first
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
	Participant string     `json:"participant"`
	Token       string     `json:"token"`
	Team        string     `json:"team"`
	Condition   string     `json:"condition"`
	Online      bool       `json:"online"`
	Phase       wire.Phase `json:"phase"`
	Done        int        `json:"done"`
	Planned     int        `json:"planned"`
}

// An AttemptSummary says how an attempt stands.
type AttemptSummary struct {
	ID       string      `json:"id"`
	Arranged time.Time   `json:"arranged"`
	Team     string      `json:"team"`
	Session  int         `json:"session"`
	Trial    int         `json:"trial"`
	Kind     string      `json:"kind"`
	Players  []string    `json:"players"`
	Status   string      `json:"status"`
	Reason   string      `json:"reason,omitempty"`
	Away     game.Millis `json:"away"` // the most play that anyone missed, by absence or a hindrance
	Total    *float64    `json:"total,omitempty"`
}

func (h *Hub) overview() []Overview {
	const latest = 50
	h.mu.Lock()
	defer h.mu.Unlock()
	all := []Overview{}
	for _, s := range h.studies {
		o := Overview{
			Name: s.record.Name, Title: s.record.Title, Hash: s.record.Hash, Invitation: s.invitations[0].Token,
			People: []PersonSummary{}, Attempts: []AttemptSummary{},
		}
		for i, c := range s.plan.Conditions {
			o.Conditions = append(o.Conditions, ConditionSummary{c.Name, s.invitations[i+1].Token, s.enrolled[i], c.Places()})
			for _, t := range s.teams[i] {
				for _, p := range t.people {
					o.People = append(o.People, p.summary())
				}
			}
		}
		slices.SortFunc(o.People, func(a, b PersonSummary) int {
			return cmp.Compare(h.people[a.Token].record.ID, h.people[b.Token].record.ID)
		})
		for _, a := range slices.Backward(s.attempts) {
			if a.Result.Status == recording.Completed {
				o.Completed++
			}
			if len(o.Attempts) < latest {
				o.Attempts = append(o.Attempts, a.summary())
			}
		}
		all = append(all, o)
	}
	return all
}

func (p *person) summary() PersonSummary {
	t := p.team
	slots, done := t.progress.Slots(p.record.Player)
	return PersonSummary{
		Participant: p.record.ID.String(), Token: p.record.Token, Team: t.record.ID.String(), Condition: t.condition.Name,
		Online: p.visit != nil, Phase: t.progress.Phase(p.record.Player), Done: done, Planned: len(slots),
	}
}

func (a *attempt) summary() AttemptSummary {
	s := AttemptSummary{
		ID: a.ID, Arranged: a.Arranged, Team: a.Team.String(), Session: a.Plan.Session, Trial: a.Plan.Trial,
		Kind: a.Plan.Kind, Status: string(a.Result.Status), Reason: a.Result.Reason,
	}
	for _, seat := range a.Plan.Cast {
		s.Players = append(s.Players, cmp.Or(seat.Participant, "agent "+seat.Agent))
	}
	for _, attendance := range a.Result.Players {
		s.Away = max(s.Away, attendance.Absent)
		for _, span := range attendance.Hindered {
			s.Away = max(s.Away, attendance.Absent+span)
		}
	}
	if total, ok := a.Result.Scores[game.Total]; ok {
		s.Total = &total
	}
	return s
}
