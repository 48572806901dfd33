package dispatch

import (
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// ticketLife is enough to connect. One who reconnects later asks for another.
const ticketLife = time.Minute

// A Key signs and checks tickets. A hub and its workers share one.
type Key []byte

// A Ticket admits one player to one attempt.
type Ticket struct{ Attempt, Player string }

// Sign returns a ticket as text.
func (k Key) Sign(t Ticket) (string, error) {
	return jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.RegisteredClaims{
		ID:        t.Attempt,
		Subject:   t.Player,
		ExpiresAt: jwt.NewNumericDate(time.Now().Add(ticketLife)),
	}).SignedString([]byte(k))
}

// Check returns the ticket that text stands for, if it is genuine and fresh.
func (k Key) Check(text string) (Ticket, error) {
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(text, &claims, func(*jwt.Token) (any, error) { return []byte(k), nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithExpirationRequired())
	if err != nil {
		return Ticket{}, err
	}
	return Ticket{claims.ID, claims.Subject}, nil
}
