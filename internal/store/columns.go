package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"
)

// asJSON stores what v points to in a text column. NULL leaves it unchanged.
type asJSON struct{ v any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.v)
	return string(text), err
}

func (j asJSON) Scan(src any) error {
	if src == nil {
		return nil
	}
	return json.Unmarshal(fmt.Append(nil, src), j.v)
}

// asTime stores a time as text, in UTC. NULL leaves it unchanged.
type asTime struct{ t *time.Time }

func (a asTime) Value() (driver.Value, error) { return a.t.UTC().Format(time.RFC3339Nano), nil }

func (a asTime) Scan(src any) error {
	if src == nil {
		return nil
	}
	return a.t.UnmarshalText(fmt.Append(nil, src))
}

// notNull stores an empty file as that.
func notNull(content []byte) []byte {
	if content == nil {
		return []byte{}
	}
	return content
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// queryAll scans each row into a new T, through the pointers that fields gives.
func queryAll[T any](ctx context.Context, q querier, fields func(*T) []any, query string, args ...any) ([]*T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []*T
	for rows.Next() {
		row := new(T)
		if err := rows.Scan(fields(row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// A batch runs statements until one fails, and keeps that error.
type batch struct {
	ctx context.Context
	tx  *sql.Tx
	err error
}

func (b *batch) exec(statement string, args ...any) {
	if b.err == nil {
		_, b.err = b.tx.ExecContext(b.ctx, statement, args...)
	}
}
