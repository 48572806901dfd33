// Package store keeps a data folder: studies, people and attempts in SQLite,
// with the recordings in files beside it.
//
//	drillhall.db
//	identities.db
//	recordings/STUDY/ATTEMPT.jsonl.zst
//	withdrawals/PARTICIPANT-POLICY-TIME.json
//
// Or the two databases are in PostgreSQL, and database.json says where. The same
// queries serve both; see [migrations].
//
// Every write is on disk when its method returns.
package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// FileName is the database's, in a data folder.
const FileName = "drillhall.db"

// A Store is an open data folder.
type Store struct {
	location
	db database

	scratch string // a folder to remove on closing, or ""

	// A reader has none of these.
	identities database
	lock       *flock.Flock

	mu     sync.Mutex
	tenure *sql.Conn // see [Store.Ping]
}

// Open opens a data folder for the one program that may run trials in it,
// creating it if need be.
func Open(ctx context.Context, dir string) (*Store, error) { return OpenWith(ctx, dir, "") }

// OpenWith is [Open] with the URL of a PostgreSQL database, which the folder
// remembers. For a new folder it must be empty, and after that the same one.
func OpenWith(ctx context.Context, dir, address string) (_ *Store, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	s := &Store{}
	if s.lock, err = Lock(dir); err != nil {
		return nil, err
	}
	if err := s.open(ctx, dir, address); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, dir, address string) (err error) {
	if s.location, err = locate(dir); err != nil {
		return err
	} else if address != "" && s.URL == "" && Exists(dir) {
		return fmt.Errorf("%s keeps its data in SQLite; \"drillhall move\" takes them to PostgreSQL", dir)
	}
	known := s.location
	s.URL = cmp.Or(address, s.URL)
	if s.db, err = s.location.open(ctx, dataSchema); err != nil {
		return err
	} else if err = s.Ping(ctx); err != nil {
		return err
	}
	if s.db, err = s.db.upgrade(ctx, dir, dataSchema); err != nil {
		return err
	}
	if s.identities, err = s.openForWriting(ctx, identitySchema); err != nil {
		return err
	}
	if s.URL != "" && s.Pair == "" {
		err = s.pair(ctx, s.db)
	}
	if err == nil && s.location != known {
		err = s.save()
	}
	if err != nil {
		return err
	}
	return s.enforceWithdrawals(ctx)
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
func OpenExisting(ctx context.Context, dir string) (_ *Store, err error) {
	s := &Store{}
	if s.location, err = locate(dir); err != nil {
		return nil, err
	}
	switch info, err := os.Stat(filepath.Join(dir, FileName)); {
	case s.URL != "":
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s is not a data folder: it has no %s", dir, FileName)
	case err == nil && info.Size() == 0:
		return nil, fmt.Errorf("%s is not a data folder: its %s is empty", dir, FileName)
	}
	if s.db, err = s.location.open(ctx, dataSchema); err == nil && s.db.format < s.db.latest {
		s.db, s.scratch, err = s.db.upgradeCopy(ctx)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Close releases the folder.
func (s *Store) Close() (err error) {
	s.resign()
	for _, db := range []database{s.db, s.identities} {
		if db.DB != nil {
			err = errors.Join(err, db.Close())
		}
	}
	if s.lock != nil {
		err = errors.Join(err, s.lock.Unlock())
	}
	return errors.Join(err, os.RemoveAll(s.scratch))
}

// Path locates a file that is named from the data folder, such as a recording.
// No name leads out of the folder, whatever a restored database says.
func (s *Store) Path(name string) string { return filepath.Join(s.dir, filepath.Clean("/"+name)) }

// Secret returns the random text with the given name, making it on first use.
func (s *Store) Secret(ctx context.Context, name string) (value string, err error) {
	err = s.db.QueryRowContext(ctx, `
		INSERT INTO secrets (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING value`,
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

// snapshot is for a transaction that reads as of one moment.
var snapshot = &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead}

// transact runs f in a transaction, which is committed if f succeeds. Any write
// that is not safe to repeat belongs in one.
func transact(ctx context.Context, db database, options *sql.TxOptions, f func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	if err := f(tx); err != nil {
		_ = tx.Rollback() // f's error is the one to tell
		return err
	}
	if db.engine == postgres {
		return db.commit(ctx, tx)
	}
	return tx.Commit()
}
