package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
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

// upgrade brings a database up to date, first keeping a copy in a folder. It closes d if it fails.
func (d database) upgrade(ctx context.Context, dir string, s schema) (_ database, err error) {
	if d.format == d.latest {
		return d, nil
	}
	kept := fmt.Sprintf("%s.format-%d", s.file, d.format)
	if d.format > 0 {
		err = d.copyTo(ctx, filepath.Join(dir, kept), s)
	}
	if err == nil {
		_, err = d.provider.Up(ctx)
	}
	if err == nil && d.format > 0 && s == dataSchema {
		err = (&Store{db: d}).NoteCopy(ctx, 0, ledger.Copy{At: time.Now(), By: "an upgrade", What: kept + ", in the data folder"})
	}
	if err != nil {
		return d, errors.Join(fmt.Errorf("upgrading the database of %s: %w", dir, err), d.Close())
	}
	d.format = d.latest
	return d, nil
}

// upgradeCopy leaves an earlier format as it is, since an earlier drillhall may be
// serving it. It closes d, and upgrades a copy in a scratch folder that it names.
func (d database) upgradeCopy(ctx context.Context) (copied database, scratch string, err error) {
	defer d.Close()
	if scratch, err = os.MkdirTemp("", "drillhall-"); err != nil {
		return copied, "", err
	}
	if err = d.copyTo(ctx, filepath.Join(scratch, FileName), dataSchema); err == nil {
		copied, err = location{dir: scratch}.openForWriting(ctx, dataSchema)
	}
	if err != nil {
		return copied, "", errors.Join(err, os.RemoveAll(scratch))
	}
	return copied, scratch, nil
}

// EmptyLogs clears the old pages that a database keeps. A reader can be in the
// way, so it tries for up to a minute, never making a writer wait.
func (s *Store) EmptyLogs(ctx context.Context) {
	for _, db := range []database{s.db, s.identities} {
		err := db.emptyLog(ctx)
		for tries := 0; err != nil && tries < 120; tries++ {
			time.Sleep(500 * time.Millisecond)
			err = db.emptyLog(ctx)
		}
		if err != nil {
			slog.Warn("withdrawn data stay in the database's log for now", "error", err)
		}
	}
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
