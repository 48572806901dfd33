package hub

import (
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/socket"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// notify sends everyone in a team who is visiting their status.
func (h *Hub) notify(t *team) {
	for _, p := range t.people {
		if p.visit == nil {
			continue
		}
		if status, err := h.status(p); err != nil {
			p.visit.post(wire.FromLobby{Error: socket.Public(err)})
		} else {
			p.visit.post(wire.FromLobby{Status: status})
		}
	}
}

// status builds all that a participant may know. The names of conditions,
// sessions and trials stay out of it, as does whether a partner is an agent.
func (h *Hub) status(p *person) (*wire.Status, error) {
	t, player := p.team, p.record.Player
	s := &wire.Status{
		Title: t.study.plan.Title, Participant: p.record.ID.String(),
		Phase: t.progress.Phase(player), History: []wire.Played{},
	}
	var last, running *attempt
	for _, a := range p.attempts {
		if a.Result.Status == store.Running {
			running = a
			break
		}
		if last = a; a.Result.Status == recording.Completed {
			s.History = append(s.History, wire.Played{Session: a.Plan.Session, Trial: a.Plan.Trial, Kind: a.Plan.Kind, Total: a.Result.Scores[game.Total]})
		}
	}
	if last != nil {
		s.Last = last.outcome()
	}
	if slots, done := t.progress.Slots(player); done < len(slots) {
		s.Step = describeStep(t.condition, slots[done], player)
	}

	if running != nil && running.url != "" {
		seat := slices.IndexFunc(running.Plan.Cast, func(s recording.Seat) bool { return s.Player == player })
		ticket, err := h.config.Key.Sign(dispatch.Ticket{Attempt: running.ID, Seat: seat})
		s.Seat = &wire.Seat{Attempt: running.ID, URL: running.url, Ticket: ticket}
		return s, err
	}
	if running != nil || s.Phase == wire.PhaseWaiting {
		s.Phase, s.Waiting = wire.PhaseWaiting, new(t.progress.Waiting(player))
	}
	return s, nil
}

func (a *attempt) outcome() *wire.Outcome {
	o := &wire.Outcome{Attempt: a.ID, Status: string(a.Result.Status)}
	for _, score := range a.team.condition.Orders[0][a.Step].Trial.Setup.Spec.Scores {
		if value, ok := a.Result.Scores[score.Name]; ok {
			o.Scores = append(o.Scores, wire.Score{Score: score, Value: value})
		}
	}
	return o
}

func describeStep(c *study.Condition, slot progress.Slot, player string) *wire.Step {
	step := &c.Orders[0][slot.Step]
	play, setup := step.Plays[slot.Play], step.Trial.Setup
	seat := seatOf(play[slices.IndexFunc(play, func(p study.Part) bool { return p.Player.Name == player })])
	d := &wire.Step{
		ID: slot.Step + 1, Session: step.Session, Sessions: c.Orders[0][len(c.Orders[0])-1].Session, Trial: step.Number,
		Kind: string(step.Kind), Game: setup.Config.Game, Roles: seat.Roles, Controls: seat.Describe(setup.Spec),
		Partners: len(play) - 1, Instructions: []string{},
	}
	for _, later := range c.Orders[0][slot.Step:] {
		if later.Session != step.Session {
			break
		}
		d.Trials = later.Number
	}
	for _, page := range step.Instructions {
		d.Instructions = append(d.Instructions, page.HTML)
	}
	for _, score := range setup.Spec.Scores {
		if score.Name == step.Emphasis {
			d.Emphasis = score.Label
		}
	}
	return d
}
