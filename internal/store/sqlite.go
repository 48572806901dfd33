package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

const busyTimeout = "10000" // ms

func openSQLite(ctx context.Context, path string, s schema) (d database, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return d, err
	}
	source := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_pragma=busy_timeout(" + busyTimeout + ")&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_txlock=immediate",
	}
	db, err := sql.Open("sqlite", source.String())
	if err != nil {
		return d, err
	}
	if d, err = inspect(ctx, db, sqlite, s); err != nil {
		return d, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

func (d database) emptyLog(ctx context.Context) error {
	if d.engine == postgres {
		return d.vacuum(ctx)
	}
	conn, err := d.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, `PRAGMA busy_timeout = 0`); err != nil {
		return err
	}
	var busy, pages int
	if err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &pages); err == nil && busy != 0 {
		err = errors.New("the database is busy")
	}
	_, restoring := conn.ExecContext(ctx, `PRAGMA busy_timeout = `+busyTimeout)
	return errors.Join(err, restoring)
}

// CheckIntegrity has SQLite check every page of the data, which must be its own.
func (s *Store) CheckIntegrity(ctx context.Context) error {
	var verdict string
	if err := s.db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf("%s is damaged: %s", FileName, verdict)
}
