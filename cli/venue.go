package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/remote"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/drillhall/drillhall/internal/socket"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/internal/worker"
)

// A venue is the run command's server, at which remote agents and people play and
// spectators watch, a game at a time.
type venue struct {
	lobby   *remote.Lobby
	stand   *site.Stand // or nil, if no browser is to come
	key     dispatch.Key
	root    string
	stop    func() error
	agents  []string
	playing atomic.Pointer[attempt]
	sockets socket.Tally
}

type attempt struct {
	id    string
	trial *trial.Trial
}

const trialPath = "ws/trial"

// interval is how long the end of one game stays on the screen before the next.
const interval = 5 * time.Second

func openVenue(ctx context.Context, flags *runCmd, cast *cast, games game.Catalog, assets map[string][]byte) (v *venue, err error) {
	v = &venue{key: dispatch.Key(rand.Text()), agents: cast.remotes}
	v.lobby = remote.New(v.key, func() {})
	mux := http.NewServeMux()
	mux.Handle("GET /"+remote.Path, v.lobby.Handler())
	seats := worker.Handler(v.key, func(id string) *trial.Trial {
		if a := v.playing.Load(); a != nil && a.id == id {
			return a.trial
		}
		return nil
	})
	mux.Handle("GET /"+trialPath, v.sockets.Count(seats))
	if flags.Watch || cast.people != nil {
		v.stand = site.NewStand(v.key, cast.people)
		mux.Handle(asset.Pattern, route.Guard(asset.Handler(func(name string) []byte { return assets[name] })))
		mux.Handle("/", v.stand.Handler(games))
	}
	if v.root, v.stop, err = listen(ctx, flags.Listen, mux); err == nil && v.stand != nil {
		v.invite(cast, !flags.NoOpen)
	}
	return v, err
}

// invite prints the links, and may open the one that is plainly the user's own.
func (v *venue) invite(cast *cast, open bool) {
	link := v.root + v.stand.Path(site.Spectators)
	fmt.Fprintln(os.Stderr, "Spectators, who see everything, watch at", link)
	for _, seat := range cast.people {
		link = v.root + v.stand.Path(seat)
		fmt.Fprintf(os.Stderr, "%s plays at %s\n", cast.seats[seat].Player, link)
	}
	if cast.people == nil {
		fmt.Fprintln(os.Stderr, "Play begins when someone opens that link.")
	} else {
		fmt.Fprintln(os.Stderr, "Play begins when every player is ready.")
	}
	if open && len(cast.people) <= 1 {
		browse(link, os.Stderr)
	}
}

// await returns when all whom the next game needs have come.
func (v *venue) await(ctx context.Context) error {
	if err := awaitRemotes(ctx, v.lobby, v.root, v.agents); err != nil || v.stand == nil {
		return err
	}
	if v.playing.Load() != nil {
		v.stand.Show("")
		select {
		case <-ctx.Done():
		case <-time.After(interval):
		}
	}
	if v.stand.Await(ctx) != nil {
		return errors.New("stopped before play began")
	}
	return nil
}

// offer lets them into a trial.
func (v *venue) offer(spec *trial.Spec, t *trial.Trial) error {
	if v.playing.Store(&attempt{spec.Attempt, t}); v.stand != nil {
		v.stand.Show(spec.Attempt)
	}
	return v.lobby.Offer(spec, v.key, trialPath)
}

// close gives the sockets a moment to send how the last game ended.
func (v *venue) close() error {
	v.lobby.Finish()
	v.sockets.Linger(2 * time.Second)
	return v.stop()
}
