package hub

import (
	"crypto/sha256"
	"encoding/base64"
	"time"
	"unicode/utf8"

	"github.com/drillhall/drillhall/wire"
	"golang.org/x/crypto/bcrypt"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/time/rate"
)

// One name can be tried this often.
const (
	triesInBurst = 10
	tryEvery     = 30 * time.Second
)

// digest fits any password into bcrypt's 72 bytes, however its accents were typed.
func digest(password string) []byte {
	sum := sha256.Sum256([]byte(norm.NFKC.String(password)))
	return base64.StdEncoding.AppendEncode(nil, sum[:])
}

// register checks a new name and password, and returns the hash to store.
func (h *Hub) register(s *openStudy, name, password string) (string, error) {
	if n := utf8.RuneCountInString(name); n < 2 || n > 64 {
		return "", s.refusal(wire.CodeBadInput, "refusal.name")
	}
	if n := utf8.RuneCountInString(password); n < 8 || n > 200 {
		return "", s.refusal(wire.CodeBadInput, "refusal.password")
	}
	h.hashing.Lock()
	defer h.hashing.Unlock()
	hash, err := bcrypt.GenerateFromPassword(digest(password), bcrypt.DefaultCost)
	return string(hash), err
}

func (h *Hub) signIn(s *openStudy, key, password string) (wire.Enrolment, error) {
	wrong := s.refusal(wire.CodeDenied, "refusal.wrong_password")
	h.mu.Lock()
	p, id := s.known(wire.ByPassword, key), s.identities[identityKey{wire.ByPassword, key}]
	if p != nil && p.tries == nil {
		p.tries = rate.NewLimiter(rate.Every(tryEvery), triesInBurst)
	}
	h.mu.Unlock()
	if p == nil {
		return wire.Enrolment{}, wrong
	}
	if !p.tries.AllowN(h.config.Now(), 1) {
		return wire.Enrolment{}, s.refusal(wire.CodeFlood, "refusal.too_many_tries")
	}

	h.hashing.Lock()
	defer h.hashing.Unlock()
	if bcrypt.CompareHashAndPassword([]byte(id.Password), digest(password)) != nil {
		return wire.Enrolment{}, wrong
	}
	return p.enrolment(), nil
}
