package trial

import (
	"maps"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/patch"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// A guest is a seat that is taken over the network. Its room's lock guards it.
type guest struct {
	*seat
	link     *Link // or nil
	seated   bool  // the link has said that it is ready
	covered  bool  // an agent holds the seat
	behind   bool  // it only watches, and has missed the latest frame
	blind    bool  // it only watches, and is sent no reports
	hindered []string
	frame    wire.Frame
	shown    any // the latest view that its link was given

	vacated    time.Time     // when the seat was last left, or the room opened
	away       time.Duration // since the start was announced, and before vacated
	latest     game.Millis   // the time of the latest input
	roundTrips []game.Millis
	jitter     jitter

	// record covers play up to the time accounted.
	record    recording.Attendance
	accounted game.Millis

	pieces int // of text that they have typed
}

// account brings the record up to a time on the trial's clock. It is called
// before any change to seated, covered or hindered.
func (g *guest) account(now game.Millis) {
	g.record, g.accounted = g.recordAt(now), now
}

func (g *guest) recordAt(now game.Millis) recording.Attendance {
	a := g.record
	a.Devices, a.Hindered = slices.Clone(a.Devices), maps.Clone(a.Hindered)
	// By way of a duration, sums stay whole microseconds.
	extend := func(sum game.Millis) game.Millis { return game.ToMillis((sum + now - g.accounted).Duration()) }
	if g.covered {
		a.Covered = extend(a.Covered)
	} else if !g.seated {
		a.Absent = extend(a.Absent)
	}
	for _, hindrance := range g.hindered {
		if a.Hindered == nil {
			a.Hindered = map[string]game.Millis{}
		}
		a.Hindered[hindrance] = extend(a.Hindered[hindrance])
	}
	return a
}

func (g *guest) summary(now game.Millis) recording.Attendance {
	a := g.recordAt(now)
	if len(g.roundTrips) > 0 {
		a.RoundTrip = new(quantile(g.roundTrips, 0.5))
	}
	if j := g.jitter; j.pings > 1 {
		a.Jitter = new(game.ToMillis(j.sum / time.Duration(j.pings-1)))
	}
	return a
}

// jitter sums the differences between successive round trips during play. Clock
// samples would understate it, since each is the best of several.
type jitter struct {
	pings     int
	last, sum time.Duration
}

func (j *jitter) add(roundTrip time.Duration) {
	if j.pings++; j.pings > 1 {
		j.sum += (roundTrip - j.last).Abs()
	}
	j.last = roundTrip
}

// show offers a frame. A link that has fallen behind misses it.
func (g *guest) show(frame *wire.Frame, memo patch.Memo) {
	g.frame = *frame
	if g.link != nil && len(g.link.out) >= frameBacklog {
		g.record.Dropped++
		return
	}
	if memo != nil && g.link != nil {
		frame, g.shown = new(asChange(memo, g.shown, *frame)), frame.View
	}
	g.post(wire.FromTrial{Frame: frame})
}

// asChange puts a change from an earlier view, if there is one, in place of a frame's own.
func asChange(memo patch.Memo, earlier any, frame wire.Frame) wire.Frame {
	if earlier == nil {
		return frame
	}
	if change, err := memo.Between(earlier, frame.View); err == nil { // or else encoding it will log why not
		frame.View, frame.Change = nil, change
	}
	return frame
}

// post queues a message for the guest's link, if there is one. It keeps the
// last place free for dismiss.
func (g *guest) post(m wire.FromTrial) {
	if g.link != nil && len(g.link.out) < cap(g.link.out)-1 {
		g.link.out <- m
	}
}

// dismiss ends the guest's link, if there is one, with a last message.
func (g *guest) dismiss(last wire.FromTrial) {
	if g.link != nil {
		g.link.out <- last
		close(g.link.out)
		g.link = nil
	}
}
