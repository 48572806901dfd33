package store

import (
	"context"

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
