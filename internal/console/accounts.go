package console

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/password"
	"github.com/drillhall/drillhall/internal/roster"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/wire"
)

var errNoOwner = route.Invalidf("There must be an owner. Make someone an owner first.")

func (g *gate) accounts() []desk.Account {
	g.mu.Lock()
	defer g.mu.Unlock()
	all := []desk.Account{}
	for _, key := range slices.Sorted(maps.Keys(g.staff)) {
		account := g.staff[key].Account
		account.Password = ""
		all = append(all, account)
	}
	return all
}

func (g *gate) addAccount(r call, a desk.Account) (any, error) {
	if a.Name = strings.TrimSpace(a.Name); !password.AcceptableName(a.Name) || roster.Key(a.Name) == roster.Key(keyHolder.Name) {
		return nil, route.Invalidf("Choose a name of 2 to 64 characters.")
	}
	_, err := g.put(r.Context(), a, true)
	return g.accounts(), err
}

func (g *gate) changeAccount(r call, a desk.Account) (any, error) {
	a.Name = r.PathValue("name")
	member, err := g.put(r.Context(), a, false)
	if err == nil && member.Name == r.by.Name {
		err = g.begin(r.Context(), member.Key, member.Password)
	}
	return g.accounts(), err
}

func (g *gate) changePassword(r call, c desk.Credentials) (any, error) {
	if r.by == keyHolder {
		return nil, route.Invalidf("The server's key has no password. Sign in to an account first.")
	}
	member, err := g.prove(r.by.Name, c.Password)
	if err != nil {
		return nil, err
	} else if c.New == "" {
		return nil, route.Invalidf("Give the new password.")
	}
	member.Password = c.New
	if member, err = g.put(r.Context(), member.Account, false); err == nil {
		err = g.begin(r.Context(), member.Key, member.Password)
	}
	return g.me(r.Request), err
}

// put checks and stores an account, whose password is as it was typed.
func (g *gate) put(ctx context.Context, a desk.Account, isNew bool) (m store.Member, err error) {
	m = store.Member{Key: roster.Key(a.Name), Account: a}
	switch {
	case len(a.Rights()) == 0:
		return m, route.Invalidf("The role is owner, assistant or analyst.")
	case a.Blinded && a.Role != desk.Assistant:
		return m, route.Invalidf("Only an assistant can be blinded.")
	case a.Password == "" && !isNew:
	case !password.Acceptable(a.Password):
		return m, route.Invalidf("Choose a password of 8 to 200 characters.")
	default:
		if m.Password, err = password.Hash(a.Password); err != nil {
			return m, err
		}
		g.tries.Forgive(m.Key)
	}

	g.mu.Lock()
	defer g.mu.Unlock()
	switch old, exists := g.staff[m.Key]; {
	case exists && isNew:
		return m, wire.Errorf(wire.CodeTaken, "There is already an account named %q.", old.Name)
	case !exists && !isNew:
		return m, route.Invalidf("There is no account named %.70q.", a.Name)
	case a.Role != desk.Owner && !g.hasOwnerBut(m.Key):
		return m, errNoOwner
	case exists:
		m.Name, m.Password = old.Name, cmp.Or(m.Password, old.Password)
	}
	if err = g.store.PutMember(context.WithoutCancel(ctx), m); err == nil {
		g.staff[m.Key] = m
	}
	return m, err
}

func (g *gate) hasOwnerBut(key string) bool {
	for _, m := range g.staff {
		if m.Role == desk.Owner && m.Key != key {
			return true
		}
	}
	return false
}

func (g *gate) removeAccount(r call) (any, error) {
	err := g.remove(r.Context(), r.PathValue("name"))
	return g.accounts(), err
}

func (g *gate) remove(ctx context.Context, name string) error {
	key := roster.Key(name)
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, exists := g.staff[key]; !exists {
		return route.Invalidf("There is no account named %.70q.", name)
	} else if !g.hasOwnerBut(key) {
		return errNoOwner
	}
	err := g.store.RemoveMember(context.WithoutCancel(ctx), key)
	if err == nil {
		delete(g.staff, key)
	}
	return err
}
