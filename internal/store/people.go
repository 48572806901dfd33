package store

import (
	"context"
	"database/sql"

	"github.com/drillhall/drillhall/internal/ledger"
)

// Enrol adds participants to a study, all or none, and sets their IDs.
func (s *Store) Enrol(ctx context.Context, study int64, people []*ledger.Participant) error {
	return transact(ctx, s.db, nil, func(tx *sql.Tx) error {
		for _, p := range people {
			err := tx.QueryRowContext(ctx, `
				INSERT INTO participants (study, token, method, invited_to, party, baseline, enrolled_at)
				VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id`,
				study, p.Token, p.Method, p.InvitedTo, p.Party, p.Baseline, asTime{&p.Enrolled}).Scan(&p.ID)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Append adds entries to a study's journal, all or none. If they seat people in
// a new team, that is added with them, and it and they are given its ID.
func (s *Store) Append(ctx context.Context, study int64, t *ledger.Team, entries []*ledger.Entry) error {
	return transact(ctx, s.db, nil, func(tx *sql.Tx) error {
		if t != nil {
			err := tx.QueryRowContext(ctx, `
				INSERT INTO teams (study, condition, number, people, agents, step_order, regrouped, from_step, extra)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING id`,
				study, t.Condition, t.Number, t.People, t.Agents, t.Order, t.Regrouped, t.From, t.Extra).Scan(&t.ID)
			if err != nil {
				return err
			}
		}
		for _, e := range entries {
			if t != nil {
				e.Team = t.ID
			}
			if err := addEntry(ctx, tx, study, e); err != nil {
				return err
			}
		}
		return nil
	})
}

// addEntry also marks the attempt that a redo supersedes.
func addEntry(ctx context.Context, tx *sql.Tx, study int64, e *ledger.Entry) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO journal (study, participant, team, at, fact) VALUES ($1, nullif($2, 0), nullif($3, 0), $4, $5)`,
		study, e.Participant, e.Team, asTime{&e.At}, asJSON{&e.Fact})
	if i := e.Intervened; err == nil && i != nil && i.Action == ledger.Redo {
		_, err = tx.ExecContext(ctx, `UPDATE attempts SET superseded = 1 WHERE id = $1`, i.Attempt)
	}
	return err
}

// ofStudy picks out attempts.
const ofStudy = `(team IN (SELECT id FROM teams WHERE study = $1) OR entrant IN (SELECT id FROM participants WHERE study = $1))`

func participants(ctx context.Context, q querier, study int64) ([]*ledger.Participant, error) {
	return queryAll(ctx, q, func(p *ledger.Participant) []any {
		return []any{&p.ID, &p.Token, &p.Method, &p.InvitedTo, &p.Party, &p.Baseline, asTime{&p.Enrolled}}
	}, `SELECT id, token, method, invited_to, party, baseline, enrolled_at FROM participants WHERE study = $1 ORDER BY id`, study)
}

func teams(ctx context.Context, q querier, study int64) ([]*ledger.Team, error) {
	return queryAll(ctx, q, func(t *ledger.Team) []any {
		return []any{&t.ID, &t.Condition, &t.Number, &t.People, &t.Agents, &t.Order, &t.Regrouped, &t.From, &t.Extra}
	}, `SELECT id, condition, number, people, agents, step_order, regrouped, from_step, extra FROM teams WHERE study = $1 ORDER BY id`, study)
}

func entries(ctx context.Context, q querier, study int64) ([]*ledger.Entry, error) {
	return queryAll(ctx, q, func(e *ledger.Entry) []any {
		return []any{&e.Participant, &e.Team, asTime{&e.At}, asJSON{&e.Fact}}
	}, `SELECT coalesce(participant, 0), coalesce(team, 0), at, fact FROM journal WHERE study = $1 ORDER BY id`, study)
}
