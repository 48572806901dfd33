package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/drillhall/drillhall/internal/desk"
)

// A Member of staff has an account, whose Password is a hash.
type Member struct {
	Key string // the name, folded for comparing
	desk.Account
}

// Staff lists them, by name.
func (s *Store) Staff(ctx context.Context) ([]*Member, error) {
	return queryAll(ctx, s.identities, func(m *Member) []any { return []any{&m.Key, &m.Name, &m.Role, &m.Blinded, &m.Password} },
		`SELECT key, name, role, blinded, password FROM staff ORDER BY key`)
}

// PutMember stores one, in place of any with its key.
func (s *Store) PutMember(ctx context.Context, m Member) error {
	_, err := s.identities.ExecContext(ctx, `
		INSERT INTO staff VALUES ($1, $2, $3, $4, $5) ON CONFLICT (key) DO UPDATE SET role = $3, blinded = $4, password = $5`,
		m.Key, m.Name, m.Role, m.Blinded, m.Password)
	return err
}

// RemoveMember deletes one.
func (s *Store) RemoveMember(ctx context.Context, key string) error {
	_, err := s.identities.ExecContext(ctx, `DELETE FROM staff WHERE key = $1`, key)
	return err
}

// Sessions keeps staff signed in across a restart. It is a store for package scs.
type Sessions struct{ db *sql.DB }

// Sessions returns the folder's.
func (s *Store) Sessions() Sessions { return Sessions{s.identities.DB} }

// Find returns a session that has not expired.
func (s Sessions) Find(token string) (data []byte, found bool, err error) {
	err = s.db.QueryRow(`SELECT data FROM sessions WHERE token = $1 AND expiry > $2`, token, time.Now().Unix()).Scan(&data)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, false, nil
	}
	return data, err == nil, err
}

// Commit stores a session.
func (s Sessions) Commit(token string, data []byte, expiry time.Time) error {
	_, err := s.db.Exec(`INSERT INTO sessions VALUES ($1, $2, $3) ON CONFLICT (token) DO UPDATE SET data = $2, expiry = $3`, token, data, expiry.Unix())
	return err
}

// Delete removes a session, and all that have expired.
func (s Sessions) Delete(token string) error {
	_, err := s.db.Exec(`DELETE FROM sessions WHERE token = $1 OR expiry <= $2`, token, time.Now().Unix())
	return err
}
