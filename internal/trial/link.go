package trial

import (
	"maps"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

const (
	// frameBacklog is how many messages may wait for a link before it misses
	// frames. Other messages have as much room again.
	frameBacklog = 32

	// maxNotes bounds the notes that wait for one tick, and maxSamples the
	// clock samples that one player's median is taken from.
	maxNotes   = 1000
	maxSamples = 10_000
)

// A Link is one connection to a seat. It knows nothing of sockets.
type Link struct {
	room  *room
	guest *guest
	out   chan wire.FromTrial
}

// Join connects to one of [Spec.Seats], replacing any earlier link to it.
// The caller must read [Link.Messages], and at last call [Link.Leave].
func (t *Trial) Join(seat int) (*Link, error) {
	l, err := t.join(seat)
	if err == nil {
		t.room.party.leave(l.guest.seat)
	}
	return l, err
}

func (t *Trial) join(seat int) (*Link, error) {
	r := t.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if seat < 0 || seat >= len(t.seats) || t.seats[seat].source != nil {
		return nil, wire.Errorf(wire.CodeDenied, "this trial has no seat %d to take", seat)
	}
	g := r.guest(t.seats[seat])
	if r.closed {
		return nil, wire.Errorf(wire.CodeOver, "this trial has ended")
	}
	g.dismiss(wire.FromTrial{Error: wire.Errorf(wire.CodeReplaced, "this seat has been taken in another window")})
	r.setSeated(g, false)

	t.welcome(g)
	r.muster()
	return g.link, nil
}

// welcome gives a guest a new link.
func (t *Trial) welcome(g *guest) {
	g.link = &Link{room: t.room, guest: g, out: make(chan wire.FromTrial, 2*frameBacklog)}
	welcome := t.describe(g.seat)
	welcome.Frame, g.shown = g.frame, g.frame.View
	g.post(wire.FromTrial{Welcome: &welcome})
	t.room.tellTime(g)
}

// describe returns what anyone in a seat is told, less the frame.
func (t *Trial) describe(s *seat) wire.Welcome {
	return wire.Welcome{
		Attempt: t.spec.Attempt, Game: t.spec.Config.Game, Tick: t.setup.Spec.Tick, Scene: t.setup.Spec.Scene,
		Roles: s.Roles, Controls: s.Describe(t.setup.Spec), Interpolate: t.spec.Interpolate, Lag: t.spec.Lag, Coaching: t.describeCoaching(s),
		Voice: t.room.party.terms(s), Asides: s.asides,
	}
}

// Messages returns what the trial has to say. It is closed after the last.
func (l *Link) Messages() <-chan wire.FromTrial { return l.out }

// current reports whether the link still has its seat.
func (l *Link) current() bool {
	l.room.mu.Lock()
	defer l.room.mu.Unlock()
	return l.guest.link == l
}

// Leave gives up the seat, unless the link has already ended.
func (l *Link) Leave() {
	r, g := l.room, l.guest
	if l.current() {
		r.party.leave(g.seat)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if g.link != l {
		return
	}
	close(l.out)
	g.link = nil
	if r.start.IsZero() {
		g.vacated = time.Now() // even if they were only reading the briefing
	}
	r.setSeated(g, false)
	r.muster()
}

// Handle acts on a message from the player. A refusal changes nothing.
func (l *Link) Handle(m wire.ToTrial) error {
	if m.Voice != nil {
		return l.voice(*m.Voice)
	}
	r, g := l.room, l.guest
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case g.link != l:
		return nil // its last message is on the way
	case m.Ping != nil:
		g.post(wire.FromTrial{Pong: &wire.Pong{Client: m.Ping.Client, Worker: r.clock(time.Now())}})
		return nil
	case m.Clock != nil:
		return l.clock(m.Clock)
	case m.Ready != nil:
		return l.ready(m.Ready)
	case m.Input != nil:
		return l.input(m.Input)
	case m.Hindered != nil:
		return l.hindered(m.Hindered.By)
	case m.Done != nil:
		return l.done()
	default:
		return wire.Errorf(wire.CodeBadMessage, "hello comes once, as the first message")
	}
}

func (l *Link) clock(c *wire.Clock) error {
	const longest = 60_000
	if c.RoundTrip < 0 || c.RoundTrip > longest {
		return wire.Errorf(wire.CodeBadMessage, "a round trip is from 0 to %d ms, not %v", longest, c.RoundTrip)
	}
	if g := l.guest; len(g.roundTrips) < maxSamples {
		g.roundTrips = append(g.roundTrips, c.RoundTrip)
	}
	l.note(recording.Note{Clock: &recording.ClockSample{Offset: c.Offset, RoundTrip: c.RoundTrip}})
	return nil
}

func (l *Link) hindered(by []wire.Hindrance) error {
	known, now := []wire.Hindrance{wire.Hidden, wire.Unfocused, wire.Unplugged}, []string{}
	for _, h := range slices.Compact(slices.Sorted(slices.Values(by))) {
		if _, err := choice.Find(known, func(h wire.Hindrance) string { return string(h) }, string(h), "there is no hindrance"); err != nil {
			return wire.Errorf(wire.CodeBadMessage, "%v", err)
		}
		now = append(now, string(h))
	}
	if !l.guest.seated {
		return wire.Errorf(wire.CodeBadMessage, "hindered comes after ready")
	}
	l.guest.account(l.room.elapsed())
	l.guest.hindered = now
	l.note(recording.Note{Hindered: &now})
	return nil
}

// Waited notes how long the connection has just taken to answer, or to fail to.
func (l *Link) Waited(d time.Duration) {
	r, g := l.room, l.guest
	r.mu.Lock()
	defer r.mu.Unlock()
	g.record.Silence = max(g.record.Silence, min(game.ToMillis(d), r.elapsed()))
	if r.elapsed() > r.floor {
		g.jitter.add(d)
	}
}

func (l *Link) note(n recording.Note) {
	if r := l.room; len(r.notes) < maxNotes {
		n.Player = l.guest.Player
		r.notes = append(r.notes, n)
	}
}

func (l *Link) ready(m *wire.Ready) error {
	r, g := l.room, l.guest
	if g.seated {
		return wire.Errorf(wire.CodeBadMessage, "ready comes once on each connection")
	}
	for _, control := range slices.Sorted(maps.Keys(m.Devices)) {
		if len(g.Means[control]) == 0 {
			return wire.Errorf(wire.CodeBadInput, "the role %s has no control %q that takes a device", g.controls.Role.Name, control)
		}
	}
	fallback := false
	for _, control := range g.Controls {
		allowed := choice.Names(g.Means[control], func(m wire.Means) string { return string(m.Device) })
		device := string(m.Devices[control])
		rank := slices.Index(allowed, device)
		if rank < 0 && len(allowed) > 0 {
			return wire.Errorf(wire.CodeBadInput, "%s cannot be played on the device %q; %s", control, device, choice.Hint(device, allowed))
		}
		fallback = fallback || rank > 0
	}

	g.record.Fallback, g.record.Shared = g.record.Fallback || fallback, g.record.Shared || m.Shared
	g.record.AddDevices(m.Devices)
	l.note(recording.Note{Devices: m.Devices, Shared: m.Shared})
	r.setSeated(g, true)
	r.muster()
	return nil
}

func (l *Link) input(m *wire.Input) error {
	r, g := l.room, l.guest
	read, err := g.controls.Read(m)
	in := recording.Input{Input: read, Player: g.Player, Seen: m.Seen}
	aside := slices.Contains(g.asides, in.Control)
	switch {
	case err != nil:
		return err
	case !g.seated || r.start.IsZero() && !aside:
		return wire.Errorf(wire.CodeBadMessage, "inputs come after ready and start")
	case m.Seen != nil && (*m.Seen < 0 || *m.Seen > g.frame.Tick):
		return wire.Errorf(wire.CodeBadInput, "tick %d cannot have been seen; the latest is %d", *m.Seen, g.frame.Tick)
	case g.Coaches():
		return l.advise(read)
	}

	// Apart from asides, what is done in a pause is void, and of what is done
	// during a countdown, only what is still held counts.
	switch {
	case r.paused && !aside || r.review != nil:
		return nil
	case aside:
		in.Paused = !r.running()
	case !r.running():
		r.inputs = slices.DeleteFunc(r.inputs, func(old recording.Input) bool {
			return old.Control == in.Control && old.Presence == "" && old.At >= r.floor
		})
	}

	if err := l.veil(&in.Input); err != nil {
		return err
	}

	// The sender's time is believed if it is not in the future, not long ago,
	// and not before their last input.
	received := max(r.elapsed(), g.latest)
	if r.start.IsZero() {
		received = r.floor + 1 // so that an aside follows the arrival of those who are to hear it
	}
	in.At, in.Received = received, &received
	if m.At != nil && !in.Paused {
		const century = 100 * 365 * 24 * 3600 * 1000 // keeps the conversion from overflowing
		claimed := game.ToMillis(min(max(*m.At-r.clock(r.start), -century), century).Duration())
		if in.At = min(max(claimed, received-lagLimit, g.latest, r.floor), received); in.At != claimed {
			in.Claimed = &claimed
		}
	}
	g.latest = in.At
	r.inputs = append(r.inputs, in)
	if aside {
		r.askForTick()
	}
	return nil
}
