package hub

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net/http"
	"strings"

	"github.com/drillhall/drillhall/internal/phrase"
	"github.com/drillhall/drillhall/web"
	"github.com/drillhall/drillhall/wire"
)

// A staffGate is the secret in the staff's link.
type staffGate string

func (g staffGate) opensTo(key string) bool {
	return subtle.ConstantTimeCompare([]byte(g), []byte(key)) == 1
}

// cookie is named for the key, since browsers share cookies among the ports of
// a host, which may serve different data folders.
func (g staffGate) cookie() string {
	return fmt.Sprintf("drillhall_staff_%.4x", sha256.Sum256([]byte(g)))
}

// page moves the key from the address into a cookie, so that it is not left on
// a screen that participants can see.
func (g staffGate) page(w http.ResponseWriter, r *http.Request) {
	if !g.opensTo(r.URL.Query().Get("key")) {
		web.Page(w, r, phrase.Book{})
		return
	}
	http.SetCookie(w, &http.Cookie{Name: g.cookie(), Value: string(g), HttpOnly: true, Secure: r.TLS != nil, SameSite: http.SameSiteLaxMode})
	w.Header().Set("Location", "staff") // http.Redirect would make it absolute, and lose a proxy's prefix
	w.WriteHeader(http.StatusSeeOther)
}

func (g staffGate) only(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key, bearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		if cookie, err := r.Cookie(g.cookie()); err == nil && !bearer {
			key = cookie.Value
		}
		if !g.opensTo(key) {
			refuse(w, wire.Errorf(wire.CodeDenied, "This page is for staff. Open the staff link that drillhall printed when it started."))
			return
		}
		next.ServeHTTP(w, r)
	})
}
