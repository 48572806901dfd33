// Package store keeps a data folder: studies, people and attempts in SQLite,
// with the recordings in files beside it.
//
//	drillhall.db
//	identities.db
//	recordings/STUDY/ATTEMPT.jsonl.zst
//	withdrawals/PARTICIPANT-POLICY.json
//
// Every write is on disk when its method returns.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// FileName is the database's, in a data folder.
const FileName = "drillhall.db"

// A Store is an open data folder.
type Store struct {
	dir string
	db  *sql.DB

	scratch string // a folder to remove on closing, or ""

	// A reader has neither of these.
	identities *sql.DB
	lock       *flock.Flock
}

// Open opens a data folder for the one program that may run trials in it,
// creating it if need be.
func Open(ctx context.Context, dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock, err := Lock(dir)
	if err != nil {
		return nil, err
	}
	db, err := openForWriting(ctx, filepath.Join(dir, FileName), dataSchema)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	identities, err := openForWriting(ctx, filepath.Join(dir, identitiesFile), identitySchema)
	if err != nil {
		return nil, errors.Join(err, db.Close(), lock.Unlock())
	}
	s := &Store{dir: dir, db: db, identities: identities, lock: lock}
	if err := s.enforceWithdrawals(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Lock keeps every other writer out of a data folder.
func Lock(dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, "drillhall.lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another drillhall is using the data folder %s; stop it, or choose another with --data", dir)
	}
	return lock, nil
}

// OpenExisting opens a data folder for reading, even while a server uses it.
func OpenExisting(ctx context.Context, dir string) (*Store, error) {
	switch info, err := os.Stat(filepath.Join(dir, FileName)); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s is not a data folder: it has no %s", dir, FileName)
	case err == nil && info.Size() == 0:
		return nil, fmt.Errorf("%s is not a data folder: its %s is empty", dir, FileName)
	}
	db, scratch, err := openForReading(ctx, filepath.Join(dir, FileName))
	if err != nil {
		return nil, err
	}
	return &Store{dir: dir, db: db, scratch: scratch}, nil
}

// Close releases the folder.
func (s *Store) Close() error {
	err := errors.Join(s.db.Close(), os.RemoveAll(s.scratch))
	if s.lock != nil {
		err = errors.Join(err, s.identities.Close(), s.lock.Unlock())
	}
	return err
}

// Path locates a file that is named from the data folder, such as a recording.
func (s *Store) Path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

// Secret returns the random text with the given name, making it on first use.
func (s *Store) Secret(ctx context.Context, name string) (value string, err error) {
	err = s.db.QueryRowContext(ctx, `
		INSERT INTO secrets (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET name = name RETURNING value`,
		name, rand.Text()).Scan(&value)
	return value, err
}

// ReplaceSecret makes a new one in place of the old.
func (s *Store) ReplaceSecret(ctx context.Context, name string) (string, error) {
	value := rand.Text()
	_, err := s.db.ExecContext(ctx, `UPDATE secrets SET value = $2 WHERE name = $1`, name, value)
	return value, err
}

// Pulse notes that the server can run trials.
func (s *Store) Pulse(ctx context.Context, now time.Time) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO pulse VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET at = $1`, asTime{&now})
	return err
}

// LastPulse returns when it last did, or zero.
func (s *Store) LastPulse(ctx context.Context) (last time.Time, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT max(at) FROM pulse`).Scan(asTime{&last})
	return last, err
}

// transact runs f in a transaction, which is committed if f succeeds.
func transact(ctx context.Context, db *sql.DB, options *sql.TxOptions, f func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	if err := f(tx); err != nil {
		_ = tx.Rollback() // f's error is the one to tell
		return err
	}
	return tx.Commit()
}
