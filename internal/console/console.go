// Package console serves the staff's routes, and decides who may use each.
// docs/console.md lists them.
package console

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/download"
	"github.com/drillhall/drillhall/internal/draft"
	"github.com/drillhall/drillhall/internal/exercise"
	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/replay"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/wire"
)

// A Console serves /staff and all under /api/staff.
type Console struct {
	Hub *hub.Hub
	hub.Config
	*gate
	shelf     *draft.Shelf
	theatre   *replay.Theatre
	downloads *download.Maker
	hall      *exercise.Hall // or nil
}

// New reads the folder's accounts and key, making the key on first use. Without a
// world, it has no exercises.
func New(ctx context.Context, h *hub.Hub, world exercise.World) (*Console, error) {
	config := h.Config()
	c := &Console{Hub: h, Config: config, shelf: draft.Studies(config.Store.Path(draft.Dir))}
	var errs [4]error
	c.gate, errs[0] = newGate(ctx, config.Store, config.Now)
	c.theatre, errs[1] = replay.New(replay.Config{Games: config.Games, Bus: config.Bus, Key: config.Key, Path: config.Store.Path, Now: config.Now})
	c.downloads, errs[2] = download.New(config.Store, config.Games, config.MinFree)
	if world != nil {
		c.hall, errs[3] = exercise.Open(exercise.Config{
			World: world, Store: config.Store, Bus: config.Bus, Games: config.Games, Key: config.Key, Now: config.Now, MinFree: config.MinFree,
		})
	}
	if c.gate != nil {
		c.exercises = world != nil
	}
	return c, errors.Join(errs[:]...)
}

// Key returns the server's, and whether it is the only way in.
func (c *Console) Key() (key string, noAccounts bool) { return c.gate.Key() }

// Close deletes the downloads.
func (c *Console) Close() error {
	if c.hall != nil {
		c.hall.Close()
	}
	return c.downloads.Close()
}

// A call is a request from someone who has the right to make it.
type call struct {
	*http.Request
	by desk.Account
}

func (c call) has(flag string) bool { return c.URL.Query().Has(flag) }

// An endpoint is one route. Every one names a right, so none is open by oversight.
type endpoint struct {
	pattern string
	right   desk.Right
	serve   func(call) (any, error)
}

// anyone is the right of routes that come before signing in.
const anyone desk.Right = "anyone"

var nothing = struct{}{}

// at finds the study that the path names.
func (c *Console) at(serve func(hub.Desk, call) (any, error)) func(call) (any, error) {
	return func(r call) (any, error) {
		d, err := c.Hub.Desk(r.PathValue("study"), r.by)
		if err != nil {
			return nil, err
		}
		return serve(d, r)
	}
}

func (c *Console) endpoints() []endpoint {
	at := c.at
	return slices.Concat(c.replayEndpoints(), c.exerciseEndpoints(), c.libraryEndpoints(), []endpoint{
		{"GET /me", anyone, func(r call) (any, error) { return c.me(r.Request), nil }},
		{"POST /session", anyone, with(c.signIn)},
		{"DELETE /session", anyone, c.signOut},
		{"POST /password", desk.SeeProgress, with(c.changePassword)},
		{"GET /accounts", desk.Manage, func(call) (any, error) { return c.accounts(), nil }},
		{"POST /accounts", desk.Manage, with(c.addAccount)},
		{"PUT /accounts/{name}", desk.Manage, with(c.changeAccount)},
		{"DELETE /accounts/{name}", desk.Manage, c.removeAccount},
		{"POST /key", desk.Manage, c.replaceKey},

		{"GET /studies", desk.SeeProgress, c.studies},
		{"GET /studies/{study}/live", desk.SeeProgress, at(live)},
		{"GET /studies/{study}/people/{person}", desk.SeeProgress, at(func(d hub.Desk, r call) (any, error) { return d.Dossier(r.PathValue("person")) })},
		{"GET /studies/{study}/interventions", desk.SeeProgress, at(func(d hub.Desk, _ call) (any, error) { return d.Log(), nil })},
		{"POST /studies/{study}/interventions", desk.Run, at(intervene)},
		{"POST /studies/{study}/watch/{attempt}", desk.Run, at(func(d hub.Desk, r call) (any, error) { return d.Watch(r.PathValue("attempt")) })},
		{"POST /studies/{study}/roster", desk.Run, at(func(d hub.Desk, r call) (any, error) {
			return d.AddRoster(r.Context(), r.URL.Query().Get("name"), r.Body, r.has("preview"))
		})},
		{"GET /studies/{study}/people.csv", desk.SeeNames, at(c.noting("a list of names and links", func(d hub.Desk, r call) (any, error) {
			return d.People(func(token string) string { return route.PersonalLink(r.Request, token) })
		}))},
		{"GET /studies/{study}/invitations/{session}", desk.SeeNames, at(c.noting("a list of IDs for a session", func(d hub.Desk, r call) (any, error) {
			return d.Invited(r.PathValue("session"))
		}))},
		{"POST /studies/{study}/bonuses", desk.Manage, at(func(d hub.Desk, _ call) (any, error) { return d.MakeBonusFile() })},
		{"GET /studies/{study}/bonuses/{file}", desk.Manage, at(c.noting("a bonus file", func(d hub.Desk, r call) (any, error) {
			return d.BonusFile(r.PathValue("file"))
		}))},
		{"GET /studies/{study}/export/{file}", desk.Export, at(c.noting("an export", c.export))},
		{"GET /studies/{study}/results", desk.SeeProgress, at(c.results)},
		{"GET /studies/{study}/results.html", desk.SeeProgress, at(c.resultsPage)},
		{"POST /studies/{study}/download", desk.Export, at(c.startDownload)},
		{"GET /studies/{study}/download", desk.Export, at(c.latestDownload)},
		{"GET /studies/{study}/download/{id}", desk.Export, at(c.noting("an export or an archive", c.fetchDownload))},
		{"DELETE /studies/{study}/download", desk.Export, at(func(_ hub.Desk, r call) (any, error) { return nothing, c.downloads.Discard(r.PathValue("study")) })},
		{"POST /studies/{study}/people/{person}/withdrawal", desk.Manage, at(c.withdraw)},
		{"GET /studies/{study}/withdrawals", desk.Manage, at(c.withdrawals)},

		{"GET /templates", desk.Manage, listTemplates},
		{"POST /games/{game}/sample", desk.Manage, with(c.sample)},
		{"GET /drafts", desk.Manage, func(call) (any, error) { return c.shelf.List() }},
		{"POST /drafts", desk.Manage, with(c.newDraft)},
		{"GET /drafts/{draft}", desk.Manage, func(r call) (any, error) { return c.shelf.Describe(r.PathValue("draft")) }},
		{"DELETE /drafts/{draft}", desk.Manage, func(r call) (any, error) { return nothing, c.shelf.Remove(r.PathValue("draft")) }},
		{"GET /drafts/{draft}/files/{path...}", desk.Manage, func(r call) (any, error) { return readFile(c.shelf, r.PathValue("draft"), r) }},
		{"PUT /drafts/{draft}/files/{path...}", desk.Manage, func(r call) (any, error) {
			return c.shelf.Write(r.PathValue("draft"), r.PathValue("path"), r.URL.Query().Get("over"), r.Body)
		}},
		{"DELETE /drafts/{draft}/files/{path...}", desk.Manage, func(r call) (any, error) { return c.shelf.RemoveFile(r.PathValue("draft"), r.PathValue("path")) }},
		{"POST /drafts/{draft}/check", desk.Manage, c.checkDraft},
		{"POST /drafts/{draft}/release", desk.Manage, with(c.releaseDraft)},

		{"POST /selftest", desk.Manage, func(r call) (any, error) { return c.Hub.StartSelfTest(r.Context()) }},
		{"DELETE /selftest/{token}", desk.Manage, func(r call) (any, error) { return c.Hub.EndSelfTest(r.Context(), r.PathValue("token")) }},
	})
}

// with reads a request's body for a function that takes one.
func with[T any](serve func(call, T) (any, error)) func(call) (any, error) {
	return func(r call) (any, error) {
		body, err := route.Body[T](r.Request)
		if err != nil {
			return nil, err
		}
		return serve(r, body)
	}
}

// Mount adds its routes to a server's.
func (c *Console) Mount(mux *http.ServeMux) {
	api := http.NewServeMux()
	for _, e := range c.endpoints() {
		api.Handle(e.pattern, route.Func(func(r *http.Request) (any, error) {
			by, err := c.admit(r, e.right)
			if err != nil {
				return nil, err
			}
			return e.serve(call{r, by})
		}))
	}
	if c.hall != nil {
		c.hall.Mount(mux)
	}
	mux.Handle("GET /staff", route.Guard(c.withSession(http.HandlerFunc(c.page))))
	mux.Handle("/api/staff/", route.Guard(c.withSession(http.StripPrefix("/api/staff", api))))
}

func (c *Console) studies(r call) (any, error) {
	all := []desk.Overview{}
	for _, name := range c.Hub.Studies() {
		d, err := c.Hub.Desk(name, r.by)
		if err != nil {
			return nil, err
		}
		all = append(all, d.Overview(r.has("brief")))
	}
	return all, nil
}

func live(d hub.Desk, r call) (any, error) {
	query := r.URL.Query()
	from, err := strconv.Atoi(cmp.Or(query.Get("from"), "0"))
	filter := hub.Filter{State: desk.State(query.Get("state")), Search: query.Get("search"), From: from}
	if err != nil || filter.State != "" && !slices.Contains(desk.States(), filter.State) {
		return nil, wire.Errorf(wire.CodeBadMessage, "from is a whole number, and state is one of %v", desk.States())
	}
	return d.Live(filter), nil
}

func intervene(d hub.Desk, r call) (any, error) {
	order, err := route.Body[desk.Order](r.Request)
	if err != nil {
		return nil, err
	} else if order.Action == ledger.Close && !r.by.May(desk.Manage) {
		return nil, errNoRight
	}
	return nothing, d.Intervene(r.Context(), order)
}

// withdraw also ends whatever the console is making of someone's data.
func (c *Console) withdraw(d hub.Desk, r call) (any, error) {
	person, policy, preview := r.PathValue("person"), ledger.Erasure(r.URL.Query().Get("policy")), r.has("preview")
	if dossier, err := d.Dossier(person); err == nil && !preview && policy == ledger.Erase {
		if err := c.theatre.Drop(r.Context(), choice.Names(dossier.Attempts, func(a desk.AttemptSummary) string { return a.ID })); err != nil {
			return nil, err
		}
	}
	receipt, err := d.Withdraw(r.Context(), person, policy, preview)
	if err == nil && !preview {
		err = c.downloads.Discard(r.PathValue("study"))
	}
	return receipt, err
}

func (c *Console) withdrawals(_ hub.Desk, r call) (any, error) {
	all, err := c.Store.Withdrawals()
	return slices.DeleteFunc(all, func(w *desk.Withdrawal) bool { return w.Study != r.PathValue("study") }), err
}
