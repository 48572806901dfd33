package store

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/ledger"
)

// A Study is one that has been opened, as its latest version has it.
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

// AddVersion stores a study as it is opened or amended, with that version's files
// and any invitations that are new. A study with no ID is given one.
func (s *Store) AddVersion(ctx context.Context, st *Study, v *ledger.Version, files map[string][]byte, invitations []*Invitation) error {
	return transact(ctx, s.db, nil, func(tx *sql.Tx) error {
		run := batch{ctx: ctx, tx: tx}
		if st.ID == 0 {
			run.err = tx.QueryRowContext(ctx, `
				INSERT INTO studies (name, title, hash, pilot, main, scores, opened_at) VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id`,
				st.Name, st.Title, st.Hash, st.Pilot, st.Main, asJSON{&st.Scores}, asTime{&st.Opened}).Scan(&st.ID)
		} else {
			run.exec(`UPDATE studies SET title = $2, hash = $3, main = $4, scores = $5 WHERE id = $1`, st.ID, st.Title, st.Hash, st.Main, asJSON{&st.Scores})
		}
		run.exec(`INSERT INTO versions VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`, st.ID, v.Number, v.Hash, st.Main, asTime{&v.At}, v.By, v.Reason, v.List)
		for path, content := range files {
			run.exec(`INSERT INTO version_files VALUES ($1, $2, $3, $4)`, st.ID, v.Number, path, notNull(content))
		}
		for _, inv := range invitations {
			run.exec(`INSERT INTO invitations VALUES ($1, $2, $3)`, inv.Token, st.ID, inv.Condition)
		}
		return run.err
	})
}

func versions(ctx context.Context, q querier, study int64) ([]*ledger.Version, error) {
	return queryAll(ctx, q, func(v *ledger.Version) []any {
		return []any{&v.Number, &v.Hash, asTime{&v.At}, &v.By, &v.Reason, &v.List}
	}, `SELECT number, hash, at, staff, reason, list FROM versions WHERE study = $1 ORDER BY number`, study)
}

// SelfTest names the pilots that test a server. No study file can have the name.
const SelfTest = "self test"

// RemoveSelfTests deletes every trace of them.
func (s *Store) RemoveSelfTests(ctx context.Context) error {
	if err := os.RemoveAll(s.Path(path.Join(RecordingsDir, SelfTest))); err != nil {
		return err
	}
	return transact(ctx, s.db, nil, func(tx *sql.Tx) error {
		const tests = `IN (SELECT id FROM studies WHERE name = $1)`
		run := batch{ctx: ctx, tx: tx}
		run.exec(`DELETE FROM attempts WHERE team IN (SELECT id FROM teams WHERE study `+tests+`)`, SelfTest)
		for _, table := range []string{"journal", "participants", "teams", "invitations", "version_files", "versions", "copies"} {
			run.exec(`DELETE FROM `+table+` WHERE study `+tests, SelfTest)
		}
		run.exec(`DELETE FROM studies WHERE name = $1`, SelfTest)
		return run.err
	})
}

// Studies lists every study, oldest first.
func (s *Store) Studies(ctx context.Context) ([]*Study, error) {
	return queryAll(ctx, s.db, func(st *Study) []any {
		return []any{&st.ID, &st.Name, &st.Title, &st.Hash, &st.Pilot, &st.Main, asJSON{&st.Scores}, asTime{&st.Opened}}
	}, `SELECT id, name, title, hash, pilot, main, scores, opened_at FROM studies ORDER BY id`)
}

// Files returns what a version of a study was loaded from, and which is the study file.
func (s *Store) Files(ctx context.Context, study int64, version int) (main string, _ map[string][]byte, _ error) {
	if err := s.db.QueryRowContext(ctx, `SELECT main FROM versions WHERE study = $1 AND number = $2`, study, version).Scan(&main); err != nil {
		return "", nil, err
	}
	type file struct {
		path    string
		content []byte
	}
	list, err := queryAll(ctx, s.db, func(f *file) []any { return []any{&f.path, &f.content} },
		`SELECT path, content FROM version_files WHERE study = $1 AND version = $2`, study, version)
	files := map[string][]byte{}
	for _, f := range list {
		files[f.path] = f.content
	}
	return main, files, err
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
	return r, transact(ctx, s.db, snapshot, func(tx *sql.Tx) error {
		var errs [5]error
		r.Versions, errs[0] = versions(ctx, tx, study.ID)
		r.Participants, errs[1] = participants(ctx, tx, study.ID)
		r.Teams, errs[2] = teams(ctx, tx, study.ID)
		r.Entries, errs[3] = entries(ctx, tx, study.ID)
		r.Attempts, errs[4] = attempts(ctx, tx, ofStudy, study.ID)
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
