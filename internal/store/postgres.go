package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const maxConnections = 8 // for each schema

func parsePostgres(address string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil || !strings.HasPrefix(address, "postgres://") && !strings.HasPrefix(address, "postgresql://") {
		return nil, errors.New("a database's URL has the form postgres://USER:PASSWORD@HOST/NAME") // err may quote the password
	}
	return config, nil
}

func openPostgres(ctx context.Context, address string, s schema) (database, error) {
	config, err := parsePostgres(address)
	if err != nil {
		return database{}, err
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 5*time.Second)
	config.RuntimeParams["search_path"], config.RuntimeParams["application_name"] = s.namespace, "drillhall"
	config.RuntimeParams["synchronous_commit"] = "on"
	db := sql.OpenDB(connector{stdlib.GetConnector(*config)})
	db.SetMaxOpenConns(maxConnections)

	var exists bool // asking first lets in a reader who may not create
	err = db.QueryRowContext(ctx, `SELECT current_schema() IS NOT NULL`).Scan(&exists)
	if err == nil && !exists {
		_, err = db.ExecContext(ctx, `CREATE SCHEMA `+s.namespace)
	}
	if err != nil {
		return database{}, errors.Join(fmt.Errorf("opening the database: %w", err), db.Close())
	}
	return inspect(ctx, db, postgres, s)
}

// A connector makes connections that take arguments as SQLite's do.
type connector struct{ driver.Connector }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return connection{conn.(*stdlib.Conn)}, nil
}

type connection struct{ *stdlib.Conn }

func (connection) CheckNamedValue(arg *driver.NamedValue) (err error) {
	arg.Value, err = driver.DefaultParameterConverter.ConvertValue(arg.Value)
	if flag, ok := arg.Value.(bool); ok {
		arg.Value = "0" // as text, it suits any type
		if flag {
			arg.Value = "1"
		}
	}
	return err
}

// commit does not return until it knows the outcome. A connection can fail after
// the server has committed, and a caller who was told otherwise would store the
// same facts again.
func (d database) commit(ctx context.Context, tx *sql.Tx) error {
	var id sql.NullString
	if err := tx.QueryRowContext(ctx, `SELECT pg_current_xact_id_if_assigned()::text`).Scan(&id); err != nil {
		_ = tx.Rollback() // the first error is the one to tell
		return err
	}
	failure := tx.Commit()
	if failure == nil || !id.Valid {
		return failure
	}
	slog.Warn("waiting for the database to say whether it stored a change", "error", failure)
	for ; ; time.Sleep(250 * time.Millisecond) {
		var status string
		err := d.QueryRowContext(context.WithoutCancel(ctx), `SELECT pg_xact_status($1::text::xid8)`, id.String).Scan(&status)
		const neverHeardOfIt = "22023" // as after a crash
		if refusal, ok := errors.AsType[*pgconn.PgError](err); status == "aborted" || ok && refusal.Code == neverHeardOfIt {
			return failure
		} else if status == "committed" {
			return nil
		}
	}
}

// vacuum frees the rows that have been deleted or replaced.
func (d database) vacuum(ctx context.Context) error {
	var tables string
	err := d.QueryRowContext(ctx, `SELECT string_agg(quote_ident(tablename), ', ') FROM pg_tables WHERE schemaname = current_schema()`).Scan(&tables)
	if err == nil {
		_, err = d.ExecContext(ctx, `VACUUM `+tables)
	}
	return err
}

var errTwoHubs = errors.New("another drillhall is using the database, perhaps from a copy of this data folder")

// Ping reports why the database cannot be written to now, or nil. With PostgreSQL it
// holds a lock that keeps out a writer on another machine,
// and takes it again after the database has been away.
func (s *Store) Ping(ctx context.Context) (err error) {
	if s.db.engine == sqlite {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tenure != nil {
		if err = s.tenure.PingContext(ctx); err != nil {
			_ = s.tenure.Close() // it is broken already
			s.tenure = nil
		}
		return err
	}
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	var locked bool
	if err = conn.QueryRowContext(ctx, `SELECT pg_try_advisory_lock(hashtext('drillhall'))`).Scan(&locked); err != nil || !locked {
		return errors.Join(cmp.Or(err, errTwoHubs), conn.Close())
	}
	s.tenure = conn
	return nil
}

// resign gives up that lock before it returns, which closing alone does not.
func (s *Store) resign() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tenure != nil {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_, _ = s.tenure.ExecContext(ctx, `SELECT pg_advisory_unlock_all()`) // or else it goes with the connection
		_ = s.tenure.Close()
	}
}
