package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

//go:embed migrations/*.sql identities/*.sql
var migrations embed.FS

// A schema is the folder of one database's migrations.
type schema string

const (
	dataSchema     schema = "migrations"
	identitySchema schema = "identities"
)

const busyTimeout = "10000" // ms

// A database is open, and may be in an earlier format.
type database struct {
	*sql.DB
	provider       *goose.Provider
	format, latest int64
}

func open(ctx context.Context, path string, s schema) (d database, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return d, err
	}
	source := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_pragma=busy_timeout(" + busyTimeout + ")&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_txlock=immediate",
	}
	if d.DB, err = sql.Open("sqlite", source.String()); err != nil {
		return d, err
	}
	files, _ := fs.Sub(migrations, string(s)) // fails only for an invalid name
	if d.provider, err = goose.NewProvider(goose.DialectSQLite3, d.DB, files); err == nil {
		d.format, d.latest, err = d.provider.GetVersions(ctx)
	}
	if err == nil && d.format > d.latest {
		err = fmt.Errorf("the data have format %d, and this program reads up to %d; use a later drillhall", d.format, d.latest)
	}
	if err != nil {
		return d, errors.Join(fmt.Errorf("%s: %w", path, err), d.Close())
	}
	return d, nil
}

func (d database) copyTo(ctx context.Context, path string) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	_, err := d.ExecContext(ctx, `VACUUM INTO $1`, path)
	return err
}

// openForWriting brings a database up to date, first keeping a copy beside it.
func openForWriting(ctx context.Context, path string, s schema) (*sql.DB, error) {
	d, err := open(ctx, path, s)
	if err != nil || d.format == d.latest {
		return d.DB, err
	}
	kept := fmt.Sprintf("%s.format-%d", path, d.format)
	if d.format > 0 {
		err = d.copyTo(ctx, kept)
	}
	if err == nil {
		_, err = d.provider.Up(ctx)
	}
	if err == nil && d.format > 0 && s == dataSchema {
		err = (&Store{db: d.DB}).NoteCopy(ctx, 0, ledger.Copy{At: time.Now(), By: "an upgrade", What: filepath.Base(kept) + ", in the data folder"})
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("upgrading %s: %w", path, err), d.Close())
	}
	return d.DB, nil
}

// openForReading leaves an earlier format as it is, since an earlier drillhall
// may be serving it. It upgrades a copy, in a scratch folder that it names.
func openForReading(ctx context.Context, path string) (_ *sql.DB, scratch string, err error) {
	d, err := open(ctx, path, dataSchema)
	if err != nil || d.format == d.latest {
		return d.DB, "", err
	}
	defer d.Close()
	if scratch, err = os.MkdirTemp("", "drillhall-"); err != nil {
		return nil, "", err
	}
	var db *sql.DB
	if err = d.copyTo(ctx, filepath.Join(scratch, FileName)); err == nil {
		db, err = openForWriting(ctx, filepath.Join(scratch, FileName), dataSchema)
	}
	if err != nil {
		return nil, "", errors.Join(err, os.RemoveAll(scratch))
	}
	return db, scratch, nil
}
