// Package password hashes and checks passwords, and limits how fast they are guessed.
package password

import (
	"crypto/sha256"
	"encoding/base64"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/crypto/bcrypt"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/time/rate"
)

// hashing keeps passwords to one core, so that ticks keep the rest.
var hashing sync.Mutex

// Acceptable reports whether a password has from 8 to 200 characters.
func Acceptable(password string) bool {
	n := utf8.RuneCountInString(password)
	return n >= 8 && n <= 200
}

// AcceptableName reports whether a name has from 2 to 64 characters.
func AcceptableName(name string) bool {
	n := utf8.RuneCountInString(name)
	return n >= 2 && n <= 64
}

// digest fits any password into bcrypt's 72 bytes, however its accents were typed.
func digest(password string) []byte {
	sum := sha256.Sum256([]byte(norm.NFKC.String(password)))
	return base64.StdEncoding.AppendEncode(nil, sum[:])
}

// Hash returns what is stored in a password's place.
func Hash(password string) (string, error) {
	hashing.Lock()
	defer hashing.Unlock()
	hash, err := bcrypt.GenerateFromPassword(digest(password), bcrypt.DefaultCost)
	return string(hash), err
}

// Matches reports whether a password is the one behind a hash.
func Matches(hash, password string) bool {
	hashing.Lock()
	defer hashing.Unlock()
	return bcrypt.CompareHashAndPassword([]byte(hash), digest(password)) == nil
}

// Tries lets each name be tried ten times, and then twice a minute. It remembers
// every name, so it is only for those that exist.
type Tries struct{ limiters sync.Map }

// Allow uses up a try, if the name has one.
func (t *Tries) Allow(name string, now time.Time) bool {
	limiter, _ := t.limiters.LoadOrStore(name, rate.NewLimiter(rate.Every(30*time.Second), 10))
	return limiter.(*rate.Limiter).AllowN(now, 1)
}

// Forgive gives a name all its tries back.
func (t *Tries) Forgive(name string) { t.limiters.Delete(name) }
