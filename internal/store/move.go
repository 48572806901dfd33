package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
)

// Move takes a folder's databases to an empty PostgreSQL one, or if address is
// "sqlite", back into the folder. The folder turns to them last of all, so a
// failure leaves it as it was. The old data are left, and Move says where.
func Move(ctx context.Context, dir, address string) (rows int, left string, err error) {
	if !Exists(dir) {
		return 0, "", fmt.Errorf("%s is not a data folder: it has no %s", dir, FileName)
	}
	old, err := Open(ctx, dir)
	if err != nil {
		return 0, "", err
	}
	defer func() { err = errors.Join(err, old.Close()) }()

	to, files := location{dir: dir, URL: address}, []string{FileName, identitiesFile}
	aside := time.Now().Format("moved-20060102-150405")
	left = "the folder " + aside + ", in the data folder"
	switch {
	case address == string(sqlite) && old.db.engine == sqlite:
		return 0, "", fmt.Errorf("%s uses SQLite already", dir)
	case address != string(sqlite) && old.db.engine == postgres:
		return 0, "", fmt.Errorf("%s uses PostgreSQL already; to change databases, move it to sqlite first", dir)
	case address == string(sqlite):
		to.URL, left = "", "the PostgreSQL database that the folder used"
		if err := setAside(dir, aside, files); err != nil { // any that a failed move has left
			return 0, "", err
		}
	}
	for _, part := range []struct {
		from database
		schema
	}{{old.db, dataSchema}, {old.identities, identitySchema}} {
		n, err := to.receive(ctx, part.from, part.schema, ledger.Copy{At: time.Now(), By: "a move", What: left})
		rows += n
		if err != nil {
			return 0, "", err
		}
	}
	if to.URL == "" {
		return rows, left, os.Remove(filepath.Join(dir, PointerName))
	}
	if err := errors.Join(old.db.Close(), old.identities.Close()); err != nil {
		return 0, "", err
	} else if err := to.save(); err != nil {
		return 0, "", err
	}
	return rows, left, setAside(dir, aside, files)
}

// setAside renames SQLite's files, so that nothing takes them for the folder's.
func setAside(dir, aside string, files []string) error {
	for _, file := range files {
		for _, name := range []string{file, file + "-wal", file + "-shm"} {
			if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
				continue
			}
			if err := os.MkdirAll(filepath.Join(dir, aside), 0o700); err != nil {
				return err
			}
			if err := os.Rename(filepath.Join(dir, name), filepath.Join(dir, aside, "old-"+name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *location) receive(ctx context.Context, from database, s schema, left ledger.Copy) (rows int, err error) {
	to, err := l.openForWriting(ctx, s)
	if err != nil {
		return 0, err
	}
	defer to.Close()
	if rows, err = transfer(ctx, from, to); err == nil && s == dataSchema {
		err = errors.Join(l.pair(ctx, to), (&Store{db: to}).NoteCopy(ctx, 0, left))
	}
	return rows, err
}

// A table is described by SQLite, which is at one end of every transfer.
type table struct {
	name    string
	columns string // quoted, with commas
	parents string // names, with commas
}

// tables lists each after those that it refers to.
func (d database) tables(ctx context.Context) (sorted []*table, _ error) {
	all, err := queryAll(ctx, d, func(t *table) []any { return []any{&t.name, &t.columns, &t.parents} }, `
		SELECT t.name,
			(SELECT group_concat('"' || c.name || '"', ',' ORDER BY c.cid) FROM pragma_table_info(t.name) c),
			(SELECT coalesce(group_concat(k."table"), '') FROM pragma_foreign_key_list(t.name) k)
		FROM sqlite_schema t WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite_%' AND t.name <> 'goose_db_version' ORDER BY t.name`)
	for len(all) > 0 {
		i := slices.IndexFunc(all, func(t *table) bool {
			return !slices.ContainsFunc(all, func(other *table) bool {
				return other != t && slices.Contains(strings.Split(t.parents, ","), other.name)
			})
		})
		if i < 0 {
			return nil, errors.New("the tables refer to each other in a circle")
		}
		sorted = append(sorted, all[i])
		all = slices.Delete(all, i, i+1)
	}
	return sorted, err
}

// transfer copies every row, as of one moment, into empty tables of the other
// engine's. It reads them back, and keeps none unless all are the same.
func transfer(ctx context.Context, from, to database) (rows int, err error) {
	onSQLite := from
	if to.engine == sqlite {
		onSQLite = to
	}
	tables, err := onSQLite.tables(ctx)
	if err != nil {
		return 0, err
	}
	err = transact(ctx, from, snapshot, func(source *sql.Tx) error {
		return transact(ctx, to, nil, func(target *sql.Tx) error {
			for _, t := range tables {
				n, err := t.copy(ctx, source, target)
				rows += n
				if err == nil {
					err = t.carryCounter(ctx, source, target, to.engine)
				}
				if err != nil {
					return fmt.Errorf("copying the table %s: %w", t.name, err)
				}
			}
			return nil
		})
	})
	return rows, err
}

func (t *table) copy(ctx context.Context, source, target *sql.Tx) (rows int, err error) {
	var places []string
	for i := range strings.Count(t.columns, ",") + 1 {
		places = append(places, fmt.Sprint("$", i+1))
	}
	insert := `INSERT INTO ` + t.name + ` (` + t.columns + `) VALUES (` + strings.Join(places, ", ") + `)`
	sent, err := t.read(ctx, source, func(row []any) error {
		rows++
		_, err := target.ExecContext(ctx, insert, row...)
		return err
	})
	if err != nil {
		return 0, err
	}
	stored, err := t.read(ctx, target, func([]any) error { return nil })
	if err == nil && stored != sent {
		err = errors.New("the copy differs from the original")
	}
	return rows, err
}

// read shows each row to f, and returns a digest that does not depend on their order.
func (t *table) read(ctx context.Context, tx *sql.Tx, f func(row []any) error) (digest [sha256.Size]byte, _ error) {
	order := "1"
	if t.name == "invitations" {
		order = "rowid"
	}
	rows, err := tx.QueryContext(ctx, `SELECT `+t.columns+` FROM `+t.name+` ORDER BY `+order)
	if err != nil {
		return digest, err
	}
	defer rows.Close()
	row := make([]any, strings.Count(t.columns, ",")+1)
	var pointers []any
	for i := range row {
		pointers = append(pointers, &row[i])
	}
	for rows.Next() {
		if err := rows.Scan(pointers...); err != nil {
			return digest, err
		}
		hash := sha256.New()
		for i, cell := range row {
			if content, ok := cell.([]byte); ok {
				row[i] = notNull(content)
				fmt.Fprintf(hash, "%d:%s,", len(content), content)
			} else {
				fmt.Fprintf(hash, "%#v,", cell)
			}
		}
		for i, b := range hash.Sum(nil) {
			digest[i] += b
		}
		if err := f(row); err != nil {
			return digest, err
		}
	}
	return digest, rows.Err()
}

// carryCounter has a table's IDs go on from where they had got to, so that none
// that was deleted, such as a pseudonym, is given out again.
func (t *table) carryCounter(ctx context.Context, source, target *sql.Tx, to engine) error {
	if !strings.HasPrefix(t.columns, `"id"`) {
		return nil
	}
	onPostgres := source
	if to == postgres {
		onPostgres = target
	}
	var sequence sql.NullString
	if err := onPostgres.QueryRowContext(ctx, `SELECT pg_get_serial_sequence($1, 'id')`, t.name).Scan(&sequence); err != nil || !sequence.Valid {
		return err
	}
	var last int64
	run := batch{ctx: ctx, tx: target}
	if to == postgres {
		run.err = source.QueryRowContext(ctx, `SELECT coalesce((SELECT seq FROM sqlite_sequence WHERE name = $1), (SELECT max(id) FROM `+t.name+`), 0)`, t.name).Scan(&last)
		run.exec(`SELECT setval($1::text::regclass, $2, false)`, sequence, last+1)
	} else {
		run.err = source.QueryRowContext(ctx, `SELECT last_value - 1 + is_called::int FROM `+sequence.String).Scan(&last)
		run.exec(`DELETE FROM sqlite_sequence WHERE name = $1`, t.name)
		run.exec(`INSERT INTO sqlite_sequence SELECT name, $2 FROM sqlite_schema WHERE name = $1 AND sql LIKE '%AUTOINCREMENT%'`, t.name, last)
	}
	return run.err
}
