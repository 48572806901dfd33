package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/recording"
)

// AddAttempt stores an attempt as running, before any worker hears of it.
func (s *Store) AddAttempt(ctx context.Context, a *ledger.Attempt) error {
	a.Result = recording.Result{Status: ledger.Running}
	return transact(ctx, s.db, nil, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `
			INSERT INTO attempts (id, team, entrant, step, play, number, plan, recording, status, arranged_at)
			VALUES ($1, nullif($2, 0), nullif($3, 0), $4, $5, $6, $7, $8, $9, $10)`,
			a.ID, a.Team, a.Entrant, a.Step, a.Play, a.Number, asJSON{&a.Plan}, a.Recording, ledger.Running, asTime{&a.Arranged})
		return err
	})
}

// EndAttempt stores the result of a running attempt and updates a to match.
// The first result stands: storing another changes nothing in the database.
func (s *Store) EndAttempt(ctx context.Context, a *ledger.Attempt, result recording.Result, ended time.Time) error {
	path := a.Recording
	if result.Ticks == 0 {
		path = ""
	}
	_, err := s.db.ExecContext(ctx, `
		UPDATE attempts SET status = $2, result = $3, ended_at = $4, recording = $5
		WHERE id = $1 AND status = $6`,
		a.ID, result.Status, asJSON{&result}, asTime{&ended}, path, ledger.Running)
	if err == nil && a.Result.Status == ledger.Running {
		a.Result, a.Ended, a.Recording = result, ended, path
	}
	return err
}

// AmendAttempt stores what an attempt came to after it had been given up, and updates
// a to match. One that completed is superseded, and so does not count.
func (s *Store) AmendAttempt(ctx context.Context, a *ledger.Attempt, result recording.Result, path string) error {
	superseded := result.Status == recording.Completed
	_, err := s.db.ExecContext(ctx, `UPDATE attempts SET status = $2, result = $3, recording = $4, superseded = $5 WHERE id = $1`,
		a.ID, result.Status, asJSON{&result}, path, superseded)
	if err == nil {
		a.Result, a.Recording, a.Superseded = result, path, superseded
	}
	return err
}

// RunningAttempts lists those that have no result.
func (s *Store) RunningAttempts(ctx context.Context) ([]*ledger.Attempt, error) {
	return attempts(ctx, s.db, `status = $1`, ledger.Running)
}

func attempts(ctx context.Context, q querier, where string, args ...any) ([]*ledger.Attempt, error) {
	return queryAll(ctx, q, func(a *ledger.Attempt) []any {
		return []any{
			&a.ID, &a.Team, &a.Entrant, &a.Step, &a.Play, &a.Number,
			asJSON{&a.Plan},
			&a.Recording,
			&a.Result.Status,
			asJSON{&a.Result},
			asTime{&a.Arranged},
			asTime{&a.Ended},
			&a.Superseded, &a.Erased,
		}
	}, `SELECT id, coalesce(team, 0), coalesce(entrant, 0), step, play, number, plan, recording, status, result, arranged_at, ended_at, superseded, erased
		FROM attempts WHERE `+where+` ORDER BY coalesce(team, 0), entrant, step, play, number`, args...)
}
