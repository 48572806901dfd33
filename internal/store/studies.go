package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/ledger"
)

// A Study is one that has been opened, and so frozen.
type Study struct {
	ID     int64
	Name   string
	Title  string
	Hash   string
	Pilot  bool
	Main   string
	Scores []game.Score
	Opened time.Time
}

// An Invitation is a link by which people join a study.
type Invitation struct {
	Token     string
	Condition string // or "" for random assignment
}

// AddStudy stores a study with its files and invitations, and sets its ID.
func (s *Store) AddStudy(ctx context.Context, st *Study, files map[string][]byte, invitations []*Invitation) error {
	return transact(ctx, s.db, nil, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `
			INSERT INTO studies (name, title, hash, pilot, main, scores, opened_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id`,
			st.Name, st.Title, st.Hash, st.Pilot, st.Main, asJSON{&st.Scores}, asTime{&st.Opened}).Scan(&st.ID)
		if err != nil {
			return err
		}
		for path, content := range files {
			if _, err := tx.ExecContext(ctx, `INSERT INTO study_files VALUES ($1, $2, coalesce($3, x''))`, st.ID, path, content); err != nil {
				return err
			}
		}
		for _, inv := range invitations {
			if _, err := tx.ExecContext(ctx, `INSERT INTO invitations VALUES ($1, $2, $3)`, inv.Token, st.ID, inv.Condition); err != nil {
				return err
			}
		}
		return nil
	})
}

// Studies lists every study, oldest first.
func (s *Store) Studies(ctx context.Context) ([]*Study, error) {
	return queryAll(ctx, s.db, func(st *Study) []any {
		return []any{&st.ID, &st.Name, &st.Title, &st.Hash, &st.Pilot, &st.Main, asJSON{&st.Scores}, asTime{&st.Opened}}
	}, `SELECT id, name, title, hash, pilot, main, scores, opened_at FROM studies ORDER BY id`)
}

// Files returns what a study was loaded from.
func (s *Store) Files(ctx context.Context, study int64) (map[string][]byte, error) {
	type file struct {
		path    string
		content []byte
	}
	list, err := queryAll(ctx, s.db, func(f *file) []any { return []any{&f.path, &f.content} },
		`SELECT path, content FROM study_files WHERE study = $1`, study)
	files := map[string][]byte{}
	for _, f := range list {
		files[f.path] = f.content
	}
	return files, err
}

// Invitations lists a study's, in the order in which they were added.
func (s *Store) Invitations(ctx context.Context, study int64) ([]*Invitation, error) {
	return queryAll(ctx, s.db, func(inv *Invitation) []any { return []any{&inv.Token, &inv.Condition} },
		`SELECT token, condition FROM invitations WHERE study = $1 ORDER BY rowid`, study)
}

// Records are a study with all that has happened in it.
type Records struct {
	Study *Study
	ledger.Records
}

// Records reads a study's, as of one moment.
func (s *Store) Records(ctx context.Context, study *Study) (*Records, error) {
	r := &Records{Study: study}
	return r, transact(ctx, s.db, &sql.TxOptions{ReadOnly: true}, func(tx *sql.Tx) error {
		var errs [4]error
		r.Participants, errs[0] = participants(ctx, tx, study.ID)
		r.Teams, errs[1] = teams(ctx, tx, study.ID)
		r.Entries, errs[2] = entries(ctx, tx, study.ID)
		r.Attempts, errs[3] = attempts(ctx, tx, `team IN (SELECT id FROM teams WHERE study = $1) OR entrant `+ofStudy, study.ID)
		return errors.Join(errs[:]...)
	})
}

// AllRecords reads those of every study.
func (s *Store) AllRecords(ctx context.Context) ([]*Records, error) {
	studies, err := s.Studies(ctx)
	if err != nil {
		return nil, err
	}
	all := make([]*Records, len(studies))
	for i, study := range studies {
		if all[i], err = s.Records(ctx, study); err != nil {
			return nil, err
		}
	}
	return all, nil
}
