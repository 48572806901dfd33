package dispatch

import (
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// ticketLife is enough to connect. One who reconnects later asks for another.
const ticketLife = time.Minute

// A Key signs and checks tickets. A hub and its workers share one.
type Key []byte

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
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims{t, life}).SignedString([]byte(k))
}

// Check returns the ticket that text stands for, if it is genuine and fresh.
func (k Key) Check(text string) (Ticket, error) {
	var c claims
	_, err := jwt.ParseWithClaims(text, &c, func(*jwt.Token) (any, error) { return []byte(k), nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithExpirationRequired())
	if err != nil {
		return Ticket{}, err
	}
	return c.Ticket, nil
}
