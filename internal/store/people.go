package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

// A TeamID is unique in its data folder. Its text is the team's name in the data.
type TeamID int64

func (id TeamID) String() string { return fmt.Sprintf("T%04d", int64(id)) }

// A ParticipantID is unique in its data folder. Its text is the person's pseudonym.
type ParticipantID int64

func (id ParticipantID) String() string { return fmt.Sprintf("P%04d", int64(id)) }

// A Team exists from the moment that its first person enrols.
type Team struct {
	ID        TeamID
	Study     int64
	Condition string
	Number    int // from 1 in each condition
	People    int // when it is full
	Agents    int
}

// A Participant is a person in a team.
type Participant struct {
	ID         ParticipantID
	Team       TeamID
	Player     string
	Token      string // the secret in their link
	Randomised bool   // as opposed to invited into their condition
	Planned    int    // trials
	Enrolled   time.Time
}

// Enrol adds a participant to a team, and first adds the team if it has no ID.
// It returns them with their IDs.
func (s *Store) Enrol(ctx context.Context, t Team, p Participant) (*Team, *Participant, error) {
	return &t, &p, s.transact(ctx, nil, func(tx *sql.Tx) error {
		if t.ID == 0 {
			err := tx.QueryRowContext(ctx, `
				INSERT INTO teams (study, condition, number, people, agents)
				VALUES ($1, $2, $3, $4, $5) RETURNING id`,
				t.Study, t.Condition, t.Number, t.People, t.Agents).Scan(&t.ID)
			if err != nil {
				return err
			}
		}
		p.Team = t.ID
		return tx.QueryRowContext(ctx, `
			INSERT INTO participants (team, player, token, randomised, planned, enrolled_at)
			VALUES ($1, $2, $3, $4, $5, $6) RETURNING id`,
			p.Team, p.Player, p.Token, p.Randomised, p.Planned, asTime{&p.Enrolled}).Scan(&p.ID)
	})
}

func teams(ctx context.Context, q querier, study int64) ([]*Team, error) {
	return queryAll(ctx, q, func(t *Team) []any {
		return []any{&t.ID, &t.Study, &t.Condition, &t.Number, &t.People, &t.Agents}
	}, `SELECT id, study, condition, number, people, agents FROM teams WHERE study = $1 ORDER BY id`, study)
}

func participants(ctx context.Context, q querier, study int64) ([]*Participant, error) {
	return queryAll(ctx, q, func(p *Participant) []any {
		return []any{&p.ID, &p.Team, &p.Player, &p.Token, &p.Randomised, &p.Planned, asTime{&p.Enrolled}}
	}, `SELECT id, team, player, token, randomised, planned, enrolled_at FROM participants
		WHERE team IN (SELECT id FROM teams WHERE study = $1) ORDER BY id`, study)
}
