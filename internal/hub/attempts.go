package hub

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

type attempt struct {
	*store.Attempt
	team *team
	url  string // of its worker, once one has taken it
}

func (a *attempt) slot() progress.Slot { return progress.Slot{Step: a.Step, Play: a.Play} }

func (t *team) addAttempt(record *store.Attempt) *attempt {
	a := &attempt{Attempt: record, team: t}
	t.study.attempts = append(t.study.attempts, a)
	for _, seat := range record.Plan.Cast {
		if p := t.people[seat.Player]; p != nil {
			p.attempts = append(p.attempts, a)
		}
	}
	return a
}

// arrange stores an attempt at the play that p's team has just committed to,
// and then submits it in the background.
func (h *Hub) arrange(p *person, slot progress.Slot) error {
	number := 1
	if n := len(p.attempts); n > 0 && p.attempts[n-1].slot() == slot {
		number = p.attempts[n-1].Number + 1
	}
	t := p.team
	record, spec := t.specify(slot, number)
	if err := h.config.Store.AddAttempt(context.Background(), record); err != nil {
		return errors.Join(err, t.progress.End(slot, false))
	}
	a := t.addAttempt(record)
	h.running[a.ID] = a
	job := dispatch.Job{Spec: spec, Recording: record.Recording}
	h.submitting.Go(func() { h.submit(a, job) })
	return nil
}

// specify describes an attempt twice: for the store, and for a worker.
func (t *team) specify(slot progress.Slot, number int) (*store.Attempt, trial.Spec) {
	plan, step := t.study.plan, &t.condition.Orders[0][slot.Step]
	config := step.Trial.Setup.Config
	spec := trial.Spec{
		Attempt:  fmt.Sprintf("%v-s%02d-t%02d-g%d-a%d", t.record.ID, step.Session, step.Number, slot.Play+1, number),
		Config:   config,
		Seed:     progress.Seed(plan.Seed, t.condition.Name, t.record.Number, slot, number),
		Study:    &recording.Study{Name: plan.Name, Hash: plan.Hash, Team: t.record.ID.String(), Session: step.Session, Trial: step.Number},
		Lockstep: t.study.standIn != "", Interpolate: step.Trial.Interpolate,
	}
	record := &store.Attempt{
		ID: spec.Attempt, Team: t.record.ID, Step: slot.Step, Play: slot.Play, Number: number,
		Recording: store.RecordingPath(plan.Name, spec.Attempt), Arranged: time.Now(),
		Plan: store.Plan{
			Session: step.Session, SessionName: step.SessionName, Trial: step.Number, TrialName: step.Trial.Name,
			Kind: string(step.Kind), Emphasis: step.Emphasis, Seed: spec.Seed, Interpolate: spec.Interpolate,
			Game: config.Game, Rules: config.Version, Preset: config.Preset,
		},
	}
	for _, part := range step.Plays[slot.Play] {
		seat := seatOf(part)
		if p := t.people[seat.Player]; p != nil {
			seat.Participant, seat.Agent = p.record.ID.String(), t.study.standIn
		}
		spec.Seats, record.Plan.Cast = append(spec.Seats, seat), append(record.Plan.Cast, seat.Seat)
	}
	return record, spec
}

func seatOf(part study.Part) trial.Seat {
	seat := trial.Seat{Seat: recording.Seat{Player: part.Player.Name, Agent: part.Player.Agent}, Means: map[string][]wire.Means{}}
	for _, role := range part.Roles {
		seat.Roles = append(seat.Roles, role.Name)
		for _, c := range role.Controls {
			seat.Controls = append(seat.Controls, c.Name)
			if c.Device != "" {
				seat.Means[c.Name] = []wire.Means{{Device: c.Device, Binding: c.Binding}}
			}
			if c.Fallback != "" {
				seat.Means[c.Name] = append(seat.Means[c.Name], wire.Means{Device: c.Fallback, Binding: c.FallbackBinding})
			}
		}
	}
	return seat
}

func (h *Hub) submit(a *attempt, job dispatch.Job) {
	placement, err := h.config.Bus.Submit(context.Background(), job)
	if err != nil {
		result := recording.Result{Status: recording.Failed, Reason: "no worker took the trial: " + err.Error()}
		if err := h.takeReport(dispatch.Report{Attempt: job.Spec.Attempt, Result: result}); err != nil {
			slog.Error("could not store a result", "attempt", job.Spec.Attempt, "error", err)
		}
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	a.url = placement.URL
	h.notify(a.team)
}

// takeReport stores a result and moves its team on. A repeat changes nothing.
func (h *Hub) takeReport(r dispatch.Report) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	a := h.running[r.Attempt]
	if a == nil {
		return nil
	}
	if err := h.config.Store.EndAttempt(context.Background(), a.Attempt, r.Result, time.Now()); err != nil {
		return err
	}
	delete(h.running, a.ID)
	defer h.notify(a.team)
	completed := r.Result.Status == recording.Completed
	if !completed {
		slog.Warn("an attempt did not complete", "attempt", a.ID, "status", r.Result.Status, "reason", r.Result.Reason)
	}
	return a.team.progress.End(a.slot(), completed)
}
