package hub

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"

	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// Arrange stores an attempt, and then submits it in the background.
func (s *openStudy) Arrange(play *progress.Play) (*ledger.Attempt, error) {
	h := s.hub
	record, spec := s.specify(play)
	if err := h.config.Store.AddAttempt(context.Background(), record); err != nil {
		s.log(err)
		return nil, err
	}
	if play.RuleError != nil {
		slog.Error("one of a study's rules failed", "attempt", record.ID, "error", play.RuleError)
	}
	a := &attempt{Attempt: record, study: s, stamp: stamp(record)}
	s.attempts, h.running[a.ID] = append(s.attempts, record), a
	h.place(a, dispatch.Job{Spec: spec, Recording: record.Recording})
	return record, nil
}

// specify describes an attempt twice: for the store, and for a worker.
func (s *openStudy) specify(play *progress.Play) (*ledger.Attempt, trial.Spec) {
	step, config := play.Step, play.Setup.Config
	owner := cmp.Or(play.Team.String(), play.Entrant.String())
	spec := trial.Spec{
		Attempt: fmt.Sprintf("%s-s%02d-t%02d-g%d-a%d", owner, step.Session, step.Number, play.Game+1, play.Attempt),
		Config:  config, Seed: play.Seed,
		Study:       &recording.Study{Name: s.plan.Name, Hash: s.plan.Hash, Team: play.Team.String(), Session: step.Session, Trial: step.Number},
		Interpolate: step.Trial.Interpolate, Lag: step.Trial.Lag, Absence: absence(s.plan.Dropout), NeedsAgents: true,
	}
	record := &ledger.Attempt{
		ID: spec.Attempt, Team: play.Team, Entrant: play.Entrant, Step: play.Index, Play: play.Game, Number: play.Attempt,
		Recording: store.RecordingPath(s.plan.Name, spec.Attempt), Arranged: s.Now(),
		Plan: ledger.Plan{
			Version: len(s.versions), Session: step.Session, SessionName: step.SessionName, Trial: step.Number, TrialName: step.Trial.Name,
			Kind: string(step.Kind), Emphasis: play.Emphasis, Seed: spec.Seed, Interpolate: spec.Interpolate, Lag: spec.Lag,
			Game: config.Game, Rules: config.Version, Preset: config.Preset, Adapted: play.Adapted, OnDropout: wire.Sequel(s.plan.Dropout.InTrial),
		},
	}
	if play.RuleError != nil {
		record.Plan.RuleError = play.RuleError.Error()
	}
	for _, part := range play.Cast {
		spec.Seats = append(spec.Seats, seatOf(part))
	}
	s.equip(&spec, play)
	if s.rehearsal != nil {
		s.rehearsal.adapt(&spec, play)
	}
	for _, seat := range spec.Seats {
		record.Plan.Cast = append(record.Plan.Cast, seat.Seat)
	}
	return record, spec
}

func absence(rules study.Dropout) trial.Absence {
	a := trial.Absence{Grace: rules.Grace}
	switch rules.InTrial {
	case study.Pause:
		a.Pause = true
	case study.Substitute:
		a.Agent = rules.Agent
	default:
		a.Then = wire.Sequel(rules.InTrial)
	}
	return a
}

func seatOf(part progress.Part) trial.Seat {
	seat := trial.Seat{
		Seat: recording.Seat{
			Player: part.Player.Name, Agent: part.Player.Agent, Substitute: part.Substitute,
			Reaction: part.Player.Reaction, ErrorRate: part.Player.ErrorRate, Disclosure: string(part.Player.Disclosure),
		},
		Means: map[string][]wire.Means{},
	}
	if part.Person != nil {
		seat.Participant, seat.Voice = part.Person.ID.String(), part.Person.Voice()
	}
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

// equip gives a specification what its agents and its coach need.
func (s *openStudy) equip(spec *trial.Spec, play *progress.Play) {
	if c := play.Step.Trial.Coaching; c != nil {
		spec.Coaching = trial.Coaching(*c)
	}
	spec.Files = map[string][]byte{}
	for i, part := range play.Cast {
		switch seat := &spec.Seats[i]; {
		case part.Substitute && part.Coaches():
			seat.Agent = trial.UsualCoach(play.Setup)
		case part.Player.Yoke != nil:
			seat.Yoke, seat.Replays, spec.Files[play.Donor] = play.Donor, play.Donor, s.plan.Files[play.Donor]
		case actor.IsScript(seat.Agent):
			maps.Copy(spec.Files, s.plan.Scripts)
		}
	}
}
