package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/drillhall/drillhall/internal/ledger"
)

// NoteCopy records that a study's data have left the folder, or with 0 every
// study's. A folder in an earlier format is left as it is.
func (s *Store) NoteCopy(ctx context.Context, study int64, c ledger.Copy) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO copies VALUES (nullif($1, 0), $2, $3, $4)`, study, asTime{&c.At}, c.By, c.What)
	return err
}

// Copies lists those that hold a study's data, or with 0 any study's.
func (s *Store) Copies(ctx context.Context, study int64) ([]*ledger.Copy, error) {
	return queryAll(ctx, s.db, func(c *ledger.Copy) []any { return []any{asTime{&c.At}, &c.By, &c.What} },
		`SELECT at, staff, what FROM copies WHERE study IS NULL OR study = $1 OR $1 = 0 ORDER BY at`, study)
}

// Snapshot copies the databases into another folder, as SQLite files, even while they are in use.
// Identities come second, so that nobody in the copy of the data lacks theirs.
func (s *Store) Snapshot(ctx context.Context, dir string) error {
	if err := s.db.copyTo(ctx, filepath.Join(dir, FileName), dataSchema); err != nil {
		return err
	}
	if _, err := os.Stat(s.Path(identitiesFile)); s.URL == "" && errors.Is(err, fs.ErrNotExist) {
		return nil // the folder is in format 1
	}
	d, err := s.location.open(ctx, identitySchema)
	if err != nil {
		return err
	}
	return errors.Join(d.copyTo(ctx, filepath.Join(dir, identitiesFile), identitySchema), d.Close())
}

// copyTo makes a SQLite file of the database as it is at one moment.
func (d database) copyTo(ctx context.Context, path string, s schema) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if d.engine == sqlite {
		_, err := d.ExecContext(ctx, `VACUUM INTO $1`, path)
		return err
	}
	file, err := openSQLite(ctx, path, s)
	if err != nil {
		return err
	}
	if _, err = file.provider.UpTo(ctx, d.format); err == nil {
		_, err = transfer(ctx, d, file)
	}
	return errors.Join(err, file.Close())
}
