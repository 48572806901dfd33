package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// PointerName is that of the file which stands for the databases, in a folder that uses PostgreSQL.
const PointerName = "database.json"

// pairSecret is in a database that is in use, and in the pointer to it.
const pairSecret = "folder"

// A location says where a folder's databases are. With no URL they are in it.
type location struct {
	dir string

	URL  string `json:"url"`
	Pair string `json:"pair"`
}

func locate(dir string) (location, error) {
	l := location{dir: dir}
	text, err := os.ReadFile(filepath.Join(dir, PointerName))
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	} else if err == nil && (json.Unmarshal(text, &l) != nil || l.URL == "" || l.Pair == "") {
		err = fmt.Errorf("%s is damaged; mend it, or restore a backup", filepath.Join(dir, PointerName))
	}
	return l, err
}

func (l location) save() error { return WriteJSON(filepath.Join(l.dir, PointerName), l) }

// Exists reports whether a folder is a data folder, with a database of either kind.
func Exists(dir string) bool {
	_, inside := os.Stat(filepath.Join(dir, FileName))
	_, outside := os.Stat(filepath.Join(dir, PointerName))
	return inside == nil || outside == nil
}

func (l location) open(ctx context.Context, s schema) (database, error) {
	if l.URL == "" {
		return openSQLite(ctx, filepath.Join(l.dir, s.file), s)
	}
	d, err := openPostgres(ctx, l.URL, s)
	if err == nil && s == dataSchema {
		if err = l.checkPair(ctx, d); err != nil {
			err = errors.Join(err, d.Close())
		}
	}
	return d, err
}

// checkPair keeps a folder from any database but the one that names its recordings.
func (l location) checkPair(ctx context.Context, d database) error {
	var pair string
	if d.format > 0 {
		err := d.QueryRowContext(ctx, `SELECT value FROM secrets WHERE name = $1`, pairSecret).Scan(&pair)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
	}
	switch pair {
	case l.Pair:
		return nil
	case "":
		return fmt.Errorf("that database is empty, and is not the one that %s has been using; to bring the data to it, use \"drillhall move\" or restore a backup", l.dir)
	default:
		return fmt.Errorf("that database belongs with another data folder than %s; give that folder with --data, or choose an empty database", l.dir)
	}
}

func (l location) openForWriting(ctx context.Context, s schema) (database, error) {
	d, err := l.open(ctx, s)
	if err != nil {
		return d, err
	}
	return d.upgrade(ctx, l.dir, s)
}

// pair marks an empty database as the folder's.
func (l *location) pair(ctx context.Context, d database) error {
	l.Pair = rand.Text()
	_, err := d.ExecContext(ctx, `INSERT INTO secrets VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2`, pairSecret, l.Pair)
	return err
}
