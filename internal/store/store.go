// Package store keeps a data folder: studies, people and attempts in SQLite,
// with the recordings in files beside it.
//
//	drillhall.db
//	recordings/STUDY/ATTEMPT.jsonl.zst
//
// Every write is on disk when its method returns.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

// FileName is the database's, in a data folder.
const FileName = "drillhall.db"

//go:embed migrations/*.sql
var migrations embed.FS

// A Store is an open data folder.
type Store struct {
	dir  string
	db   *sql.DB
	lock *flock.Flock // nil for a reader
}

// Open opens a data folder for the one program that may run trials in it,
// creating it if need be.
func Open(ctx context.Context, dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "drillhall.lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another drillhall is using the data folder %s; stop it, or choose another with --data", dir)
	}
	s, err := open(ctx, dir)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	s.lock = lock
	return s, nil
}

// OpenExisting opens a data folder for reading, even while a server uses it.
func OpenExisting(ctx context.Context, dir string) (*Store, error) {
	switch info, err := os.Stat(filepath.Join(dir, FileName)); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s is not a data folder: it has no %s", dir, FileName)
	case err == nil && info.Size() == 0:
		return nil, fmt.Errorf("%s is not a data folder: its %s is empty", dir, FileName)
	}
	return open(ctx, dir)
}

func open(ctx context.Context, dir string) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err != nil {
		return nil, err
	}
	source := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&_txlock=immediate",
	}
	db, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	return &Store{dir: dir, db: db}, nil
}

func migrate(ctx context.Context, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(ctx)
	if err != nil || current == latest {
		return err
	}
	if current > latest {
		return fmt.Errorf("the data have format %d, and this program reads up to %d; use a later drillhall", current, latest)
	}
	_, err = provider.Up(ctx)
	return err
}

// Close releases the folder.
func (s *Store) Close() error {
	err := s.db.Close()
	if s.lock != nil {
		err = errors.Join(err, s.lock.Unlock())
	}
	return err
}

// Path locates a file that is named from the data folder, such as [Attempt.Recording].
func (s *Store) Path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

// Secret returns the random text with the given name, making it on first use.
func (s *Store) Secret(ctx context.Context, name string) (value string, err error) {
	err = s.db.QueryRowContext(ctx, `
		INSERT INTO secrets (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET name = name RETURNING value`,
		name, rand.Text()).Scan(&value)
	return value, err
}

// transact runs f in a transaction, which is committed if f succeeds.
func (s *Store) transact(ctx context.Context, options *sql.TxOptions, f func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	if err := f(tx); err != nil {
		_ = tx.Rollback() // f's error is the one to tell
		return err
	}
	return tx.Commit()
}
