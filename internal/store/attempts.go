package store

import (
	"context"
	"time"

	"github.com/drillhall/drillhall/recording"
)

// Running is the status of an attempt that has no result yet.
const Running recording.Status = "running"

// An Attempt is one try at one play of a step. Every attempt is kept.
type Attempt struct {
	ID         string
	Team       TeamID
	Step, Play int
	Number     int
	Plan       Plan
	Recording  string // a slash-separated path from the data folder, or ""
	Arranged   time.Time
	Ended      time.Time
	Result     recording.Result // only its Status while it is running
}

// A Plan says what an attempt was to be, in terms that need no study file.
type Plan struct {
	Session     int              `json:"session"`
	SessionName string           `json:"session_name"`
	Trial       int              `json:"trial"`
	TrialName   string           `json:"trial_name"`
	Kind        string           `json:"kind"`
	Emphasis    string           `json:"emphasis,omitempty"`
	Game        string           `json:"game"`
	Rules       int              `json:"rules"`
	Preset      string           `json:"preset"`
	Seed        uint64           `json:"seed"`
	Interpolate bool             `json:"interpolate"`
	Cast        []recording.Seat `json:"cast"`
}

// AddAttempt stores an attempt as running, before any worker hears of it.
func (s *Store) AddAttempt(ctx context.Context, a *Attempt) error {
	a.Result = recording.Result{Status: Running}
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO attempts (id, team, step, play, number, plan, recording, status, arranged_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		a.ID, a.Team, a.Step, a.Play, a.Number, asJSON{&a.Plan}, a.Recording, Running, asTime{&a.Arranged})
	return err
}

// EndAttempt stores the result of a running attempt and updates a to match.
// The first result stands: storing another changes nothing in the database.
func (s *Store) EndAttempt(ctx context.Context, a *Attempt, result recording.Result, ended time.Time) error {
	path := a.Recording
	if result.Ticks == 0 {
		path = ""
	}
	_, err := s.db.ExecContext(ctx, `
		UPDATE attempts SET status = $2, result = $3, ended_at = $4, recording = $5
		WHERE id = $1 AND status = $6`,
		a.ID, result.Status, asJSON{&result}, asTime{&ended}, path, Running)
	if err == nil && a.Result.Status == Running {
		a.Result, a.Ended, a.Recording = result, ended, path
	}
	return err
}

// RunningAttempts lists those that have no result.
func (s *Store) RunningAttempts(ctx context.Context) ([]*Attempt, error) {
	return attempts(ctx, s.db, `status = $1`, Running)
}

func attempts(ctx context.Context, q querier, where string, args ...any) ([]*Attempt, error) {
	return queryAll(ctx, q, func(a *Attempt) []any {
		return []any{
			&a.ID, &a.Team, &a.Step, &a.Play, &a.Number,
			asJSON{&a.Plan},
			&a.Recording,
			&a.Result.Status,
			asJSON{&a.Result},
			asTime{&a.Arranged},
			asTime{&a.Ended},
		}
	}, `SELECT id, team, step, play, number, plan, recording, status, result, arranged_at, ended_at
		FROM attempts WHERE `+where+` ORDER BY team, step, play, number`, args...)
}
