package console

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"log/slog"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/alexedwards/scs/v2"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/password"
	"github.com/drillhall/drillhall/internal/phrase"
	"github.com/drillhall/drillhall/internal/roster"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/web"
	"github.com/drillhall/drillhall/wire"
	"golang.org/x/time/rate"
)

const (
	keySecret   = "staff"
	sessionLife = 24 * time.Hour

	// All names together can be tried this fast, on top of the limit for each.
	signInsPerSecond, signInsInBurst = 2, 30
)

// keyHolder is who the log says did what was done with the server's key.
var keyHolder = desk.Account{Name: "the server's key", Role: desk.Owner}

var (
	errStranger  = wire.Errorf(wire.CodeDenied, "This is for staff. Sign in, or open the staff link that drillhall printed when it started.")
	errNoRight   = wire.Errorf(wire.CodeDenied, "Your account cannot do that. Ask an owner.")
	errMismatch  = wire.Errorf(wire.CodeDenied, "That name and password do not match. An owner can set a new password, and \"drillhall serve --show-key\" lets an owner back in.")
	errNoSession = wire.Errorf(wire.CodeInternal, "The database is not answering. Trials that are running go on, and are stored when it is back.")
	errTooFast   = wire.Errorf(wire.CodeFlood, "There have been too many tries. Wait a minute.")
)

// A gate knows who the staff are. There is no default password: whoever can read
// the server's output or its folder has the key, which acts as an owner.
type gate struct {
	store    *store.Store
	now      func() time.Time
	sessions *scs.SessionManager
	tries    password.Tries
	signIns  *rate.Limiter

	exercises bool // the console has pages for them

	mu    sync.Mutex
	key   string
	staff map[string]store.Member // by key
}

func newGate(ctx context.Context, st *store.Store, now func() time.Time) (*gate, error) {
	g := &gate{store: st, now: now, sessions: scs.New(), signIns: rate.NewLimiter(signInsPerSecond, signInsInBurst), staff: map[string]store.Member{}}
	members, err := st.Staff(ctx)
	if err != nil {
		return nil, err
	}
	for _, m := range members {
		g.staff[m.Key] = *m
	}
	if g.key, err = st.Secret(ctx, keySecret); err != nil {
		return nil, err
	}
	// Browsers share cookies among the ports of a host, which may serve different folders.
	folder, err := st.Secret(ctx, "cookie")
	g.sessions.Cookie.Name = fmt.Sprintf("drillhall_staff_%.8s", folder)
	g.sessions.Store, g.sessions.HashTokenInStore, g.sessions.Lifetime = st.Sessions(), true, sessionLife
	g.sessions.ErrorFunc = func(w http.ResponseWriter, _ *http.Request, err error) {
		slog.Error("could not read or store a session", "error", err)
		route.Refuse(w, errNoSession)
	}
	return g, err
}

// withSession keeps the cookie to HTTPS where that is how staff come, and to a
// proxy's prefix, since other sites may share its host.
func (g *gate) withSession(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sessions := *g.sessions
		sessions.Cookie.Secure, sessions.Cookie.Path = route.Secure(r), path.Join("/", r.Header.Get("X-Forwarded-Prefix"))
		sessions.LoadAndSave(next).ServeHTTP(w, r)
	})
}

// Key returns the server's, and whether it is the only way in.
func (g *gate) Key() (key string, noAccounts bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.key, len(g.staff) == 0
}

func (g *gate) isKey(text string) bool {
	key, _ := g.Key()
	return subtle.ConstantTimeCompare([]byte(key), []byte(text)) == 1
}

// begin starts a session, for a member or with no key for the server's key. It
// rests on a secret, and so ends when that is changed.
func (g *gate) begin(ctx context.Context, member, secret string) error {
	g.sessions.Put(ctx, "member", member)
	g.sessions.Put(ctx, "proof", proof(secret))
	return g.sessions.RenewToken(ctx)
}

func proof(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

func (g *gate) me(r *http.Request) desk.Me {
	bearer, hasBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	byKey := hasBearer && g.isKey(bearer)
	shown := g.sessions.GetString(r.Context(), "proof")

	g.mu.Lock()
	defer g.mu.Unlock()
	me := desk.Me{Rights: []desk.Right{}, SetUp: len(g.staff) == 0}
	switch member, ok := g.staff[g.sessions.GetString(r.Context(), "member")]; {
	case byKey || !hasBearer && shown == proof(g.key):
		me.Account, me.ByKey = new(keyHolder), true
	case ok && !hasBearer && shown == proof(member.Password):
		member.Password = ""
		me.Account = &member.Account
	default:
		return me
	}
	me.Rights, me.Exercises = me.Account.Rights(), g.exercises
	return me
}

func (g *gate) admit(r *http.Request, right desk.Right) (desk.Account, error) {
	switch account := g.me(r).Account; {
	case right == anyone:
		return desk.Account{}, nil
	case account == nil:
		return desk.Account{}, errStranger
	case !account.May(right):
		return desk.Account{}, errNoRight
	default:
		return *account, nil
	}
}

// page moves the key from the address into a session, so that it is not left on
// a screen that participants can see.
func (c *Console) page(w http.ResponseWriter, r *http.Request) {
	key := r.URL.Query().Get("key")
	if !c.isKey(key) {
		web.Page(w, r, c.Games, phrase.Book{})
		return
	}
	if err := c.begin(r.Context(), "", key); err != nil {
		route.Refuse(w, err)
		return
	}
	w.Header().Set("Location", "staff") // http.Redirect would make it absolute, and lose a proxy's prefix
	w.WriteHeader(http.StatusSeeOther)
}

// prove returns the member whose name and password these are.
func (g *gate) prove(name, secret string) (store.Member, error) {
	g.mu.Lock()
	member, known := g.staff[roster.Key(name)]
	g.mu.Unlock()
	switch {
	case !g.signIns.AllowN(g.now(), 1) || known && !g.tries.Allow(member.Key, g.now()):
		return member, errTooFast
	case !known || !password.Matches(member.Password, secret):
		return member, errMismatch
	}
	g.tries.Forgive(member.Key)
	return member, nil
}

func (g *gate) signIn(r call, c desk.Credentials) (any, error) {
	member, err := g.prove(c.Name, c.Password)
	if err == nil {
		err = g.begin(r.Context(), member.Key, member.Password)
	}
	return g.me(r.Request), err
}

func (g *gate) signOut(r call) (any, error) {
	err := g.sessions.Destroy(r.Context())
	return g.me(r.Request), err
}

func (g *gate) replaceKey(r call) (any, error) {
	byKey := g.me(r.Request).ByKey
	g.mu.Lock()
	defer g.mu.Unlock()
	key, err := g.store.ReplaceSecret(context.WithoutCancel(r.Context()), keySecret)
	if err != nil {
		return nil, err
	}
	g.key = key
	if byKey {
		err = g.begin(r.Context(), "", key)
	}
	return desk.ServerKey{Key: key}, err
}
