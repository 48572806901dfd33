package trial

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/drillhall/drillhall/internal/report"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

const maxWatchers = 2000

// A gallery holds those who watch, as guests with no seat of the game's.
type gallery struct {
	watchers []*guest
	watched  atomic.Bool // by any
	cast     []recording.Seat
	board    report.Board
	latest   wire.Frame

	// showings has the latest frames that were sent, by tick. It is made for the first to watch.
	showings []encoding
}

// audience returns all who are told how the trial stands.
func (r *room) audience() []*guest { return slices.Concat(r.guests, r.watchers) }

// display offers a frame to all who watch, with what the agents have said of themselves.
func (r *room) display(frame wire.Frame, notes []recording.Note) {
	r.mu.Lock()
	defer r.mu.Unlock()
	frame.Reports = r.board.Post(r.cast, frame.Tick, notes)
	clear(r.memo)
	earlier := r.latest.View
	r.latest = frame
	if len(r.watchers) == 0 {
		return
	} else if r.memo != nil {
		frame = asChange(r.memo, earlier, frame)
	}
	shared := new(frame)
	for _, g := range r.watchers {
		switch {
		case g.link == nil:
		case len(g.link.out) >= frameBacklog || g.behind && len(g.link.out) > 0 && !frame.Last:
			g.behind = true // until all is sent, so that they come back to the present
		case g.behind || g.blind:
			g.behind = false
			g.post(wire.FromTrial{Frame: new(r.recap(g))})
		default:
			g.post(wire.FromTrial{Frame: shared})
		}
	}
}

// recap returns the latest frame, for someone who cannot share it with the rest.
func (r *room) recap(g *guest) wire.Frame {
	frame := r.latest
	frame.Reports = nil
	if !g.blind {
		frame.Reports = r.board.All()
	}
	return frame
}

// heeded reports whether what agents say of themselves goes anywhere.
func (t *Trial) heeded() bool {
	return t.options.Record != nil || t.spec.Paced || t.room.watched.Load()
}

// A Watcher is a [Link] that sees what all the players see, and what their agents
// say of themselves. The game and its recording know nothing of it.
type Watcher struct{ *Link }

// Watch connects one.
func (t *Trial) Watch() (Watcher, error) { return t.watch(false) }

// WatchBlind connects one that is sent no reports, which would tell who is an agent.
func (t *Trial) WatchBlind() (Watcher, error) { return t.watch(true) }

func (t *Trial) watch(blind bool) (Watcher, error) {
	r := t.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return Watcher{}, wire.Errorf(wire.CodeOver, "this trial has ended")
	} else if len(r.watchers) >= maxWatchers {
		return Watcher{}, wire.Errorf(wire.CodeFlood, "%d people are already watching this trial", maxWatchers)
	}
	g := &guest{seat: &seat{Seat: Seat{Seat: recording.Seat{Roles: []string{}}}}, blind: blind}
	g.frame = r.recap(g)
	r.watchers = append(r.watchers, g)
	r.watched.Store(true)
	if r.showings == nil {
		r.showings = make([]encoding, 2*frameBacklog)
	}
	t.welcome(g)
	r.musterFor(g)
	return Watcher{g.link}, nil
}

// Handle answers pings.
func (w Watcher) Handle(m wire.ToTrial) error {
	if m.Ping == nil {
		return wire.Errorf(wire.CodeBadMessage, "one who watches sends only pings")
	}
	return w.Link.Handle(m)
}

// Spectates marks it.
func (Watcher) Spectates() {}

// Waited does nothing, since a watcher's connection is no part of the data.
func (Watcher) Waited(time.Duration) {}

// Leave stops watching.
func (w Watcher) Leave() {
	r, g := w.room, w.guest
	r.mu.Lock()
	defer r.mu.Unlock()
	if g.link != nil {
		close(w.out)
		g.link = nil
	}
	r.watchers = slices.DeleteFunc(r.watchers, func(other *guest) bool { return other == g })
	r.watched.Store(len(r.watchers) > 0)
}
