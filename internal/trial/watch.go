package trial

import (
	"slices"
	"time"

	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

const maxWatchers = 8

// A gallery holds those who watch, as guests with no seat of the game's.
type gallery struct {
	watchers []*guest
	latest   wire.Frame
}

// audience returns all who are told how the trial stands.
func (r *room) audience() []*guest { return slices.Concat(r.guests, r.watchers) }

// display offers a frame to all who watch.
func (r *room) display(frame wire.Frame) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.latest = frame
	for _, g := range r.watchers {
		g.show(frame)
	}
}

// A Watcher is a [Link] that sees what all the players see, and that the trial
// and its recording know nothing of.
type Watcher struct{ *Link }

// Watch connects one.
func (t *Trial) Watch() (Watcher, error) {
	r := t.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return Watcher{}, wire.Errorf(wire.CodeOver, "this trial has ended")
	} else if len(r.watchers) >= maxWatchers {
		return Watcher{}, wire.Errorf(wire.CodeFlood, "%d people are already watching this trial", maxWatchers)
	}
	g := &guest{seat: &seat{Seat: Seat{Seat: recording.Seat{Roles: []string{}}}}, frame: r.latest}
	r.watchers = append(r.watchers, g)
	t.welcome(g)
	r.muster()
	return Watcher{g.link}, nil
}

// Handle answers pings.
func (w Watcher) Handle(m wire.ToTrial) error {
	if m.Ping == nil {
		return wire.Errorf(wire.CodeBadMessage, "one who watches sends only pings")
	}
	return w.Link.Handle(m)
}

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
}
