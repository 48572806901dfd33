package store

import (
	"context"
	"database/sql"

	"github.com/drillhall/drillhall/wire"
)

// identitiesFile is a database of its own, so that who people are can be kept,
// guarded and destroyed apart from what they did. Only [Open] opens it.
const identitiesFile = "identities.db"

// An Identity says who holds a personal link. The link's random token is all
// that joins it to the data.
type Identity struct {
	Method   wire.Method
	Key      string // Name, folded for comparing
	Name     string // a recruiter's ID, a roster's, or one that they chose
	Password string // a hash, or ""
	Token    string
}

// Identities lists a study's. One whose token is no participant's is left from
// an enrolment that did not complete.
func (s *Store) Identities(ctx context.Context, study int64) ([]*Identity, error) {
	return queryAll(ctx, s.identities, func(id *Identity) []any {
		return []any{&id.Method, &id.Key, &id.Name, &id.Password, &id.Token}
	}, `SELECT method, key, name, password, token FROM identities WHERE study = $1`, study)
}

// PutIdentities stores all or none, each in place of any with its method and
// key. It comes before [Store.Enrol], so that nobody is enrolled unknown.
func (s *Store) PutIdentities(ctx context.Context, study int64, identities []*Identity) error {
	return transact(ctx, s.identities, nil, func(tx *sql.Tx) error {
		for _, id := range identities {
			_, err := tx.ExecContext(ctx, `
				INSERT INTO identities VALUES ($1, $2, $3, $4, $5, $6)
				ON CONFLICT (study, method, key) DO UPDATE SET name = $4, password = $5, token = $6`,
				study, id.Method, id.Key, id.Name, id.Password, id.Token)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
