package dispatch

import (
	"errors"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// ticketLife is enough to connect. One who reconnects later asks for another.
const ticketLife = time.Minute

// A Key signs and checks tickets. It never leaves the hub's process.
type Key []byte

// A TicketKey checks those of one attempt, and goes to its worker with the job.
type TicketKey []byte

// For returns an attempt's.
func (k Key) For(attempt string) TicketKey { return derive(k, "tickets for "+attempt) }

// A Ticket admits one player to one attempt. Its holder can read it, so it
// names the seat by its index in the job: a player's name might tell a condition.
type Ticket struct {
	Attempt string `json:"attempt"`
	Seat    int    `json:"seat"`
	Watch   bool   `json:"watch,omitempty"`  // in place of a seat
	Blind   bool   `json:"blind,omitempty"`  // the watcher must not learn who is an agent
	Remote  bool   `json:"remote,omitempty"` // the seat is a remote agent's
}

type claims struct {
	Ticket
	jwt.RegisteredClaims
}

// Sign returns a ticket as text.
func (k Key) Sign(t Ticket) (string, error) {
	life := jwt.RegisteredClaims{ExpiresAt: jwt.NewNumericDate(time.Now().Add(ticketLife))}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims{t, life}).SignedString([]byte(k.For(t.Attempt)))
}

// Check returns the ticket that text stands for, if it is genuine and fresh.
func (k Key) Check(text string) (Ticket, error) { return CheckTicket(text, k.For) }

// ErrNoKey reports a ticket that may be genuine, for an attempt that is not known.
var ErrNoKey = errors.New("there is no key for its attempt")

// CheckTicket is [Key.Check] for one who has the keys of only some attempts.
func CheckTicket(text string, keys func(attempt string) TicketKey) (Ticket, error) {
	var c claims
	find := func(*jwt.Token) (any, error) {
		if key := keys(c.Attempt); len(key) > 0 {
			return []byte(key), nil
		}
		return nil, ErrNoKey
	}
	_, err := jwt.ParseWithClaims(text, &c, find, jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithExpirationRequired())
	if err != nil {
		return Ticket{}, err
	}
	return c.Ticket, nil
}
