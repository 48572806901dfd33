package voice

import (
	"cmp"
	"errors"
	"io"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/wire"
	"github.com/pion/rtp"
	"github.com/pion/webrtc/v4"
	"golang.org/x/time/rate"
)

const (
	mixEvery   = 100 * time.Millisecond
	breath     = 500 * time.Millisecond // the longest silence within a turn
	maxRemarks = 2000                   // that one person types in a trial
)

// A Person has a seat in the trial.
type Person struct {
	Player   string
	Seat     int
	Roles    []string
	Recorded wire.Recorded

	// Post offers them a message without blocking, and reports whether it was queued.
	Post func(wire.FromVoice) bool
}

// Options say how this process carries a trial's talk.
type Options struct {
	Exchange *Exchange // without which people can only type

	// These create files, when there is first something for them. If they are nil, nothing is kept.
	Log   func() (io.WriteCloser, error)
	Audio func(seat int) (io.WriteCloser, error)
}

// A Clock reads the trial's, and reports whether play is going on. People can
// talk at any time, but nothing is kept of what they say outside play.
type Clock func() (game.Millis, bool)

// A Room is one trial's talk. It calls its clock and [Person.Post] with its lock held.
type Room struct {
	exchange *Exchange
	clock    Clock
	opened   time.Time
	voices   atomic.Pointer[[]game.Voice] // so that no tick waits for the lock

	mu      sync.Mutex
	members []*member
	minutes minutes
	mixer   *time.Timer // from the first message
	closed  bool
}

type member struct {
	Person
	index int
	call  *call // or nil
	talk  wire.Talk
	mix   *wire.Mix // the latest that they were sent

	shift uint32    // from their call's timestamps to the room's
	loud  time.Time // when they last were

	dials   *rate.Limiter
	remarks int
	record
}

// NewRoom takes a voice for each person. It starts nothing until someone sends a message.
func NewRoom(options Options, clock Clock, people []Person, voices []game.Voice) *Room {
	r := &Room{exchange: options.Exchange, clock: clock, opened: time.Now(), minutes: minutes{create: options.Log}}
	for i, p := range people {
		m := &member{Person: p, index: i, dials: rate.NewLimiter(1, 5)}
		m.label = cmp.Or(voices[i].Label, strings.Join(p.Roles, " and "))
		if options.Audio != nil {
			m.tape = &tape{create: func() (io.WriteCloser, error) { return options.Audio(p.Seat) }}
		}
		r.members = append(r.members, m)
	}
	r.Move(voices)
	return r
}

// Move says where everyone now is.
func (r *Room) Move(voices []game.Voice) { r.voices.Store(&voices) }

// Terms returns a person's. It takes no lock.
func (r *Room) Terms(person int) *wire.VoiceTerms {
	voices := *r.voices.Load()
	own := voices[person]
	terms := &wire.VoiceTerms{Self: person, Channels: channels(own), Oversees: own.Oversees, Types: own.Types, Recorded: r.members[person].Recorded}
	for i, m := range r.members {
		terms.People = append(terms.People, wire.Talker{Label: voices[i].Label, Roles: m.Roles})
	}
	return terms
}

// Handle acts on a person's message. A refusal changes nothing.
func (r *Room) Handle(person int, message wire.ToVoice) error {
	switch m := r.members[person]; {
	case message.Call:
		return r.dial(m)
	case message.Answer != "":
		return r.answer(m, message.Answer)
	case message.Talk != nil:
		return r.setTalk(m, *message.Talk)
	case message.Text != nil:
		return r.remark(m, *message.Text)
	}
	return wire.Errorf(wire.CodeBadMessage, "voice has one of: call, answer, talk, text")
}

func (r *Room) dial(m *member) error {
	if !m.dials.Allow() {
		return wire.Errorf(wire.CodeBadMessage, "a person can call once a second")
	} else if r.exchange == nil {
		m.Post(wire.FromVoice{Unavailable: true})
		return nil
	}
	c, offer, err := r.exchange.dial(m.index, len(r.members), func(c *call, s sound) { r.forward(m, c, s) })
	if err != nil {
		slog.Error("could not set up a call, so its caller can only type", "error", err)
		m.Post(wire.FromVoice{Unavailable: true})
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed {
		m.call, c = c, m.call
		m.Post(wire.FromVoice{Offer: offer}) // if it is lost, they call again
		r.remix()
	}
	c.hangUp()
	return nil
}

func (r *Room) answer(m *member, answer string) error {
	r.mu.Lock()
	c, closed := m.call, r.closed
	r.mu.Unlock()
	if closed {
		return nil
	} else if c == nil {
		return wire.Errorf(wire.CodeBadMessage, "an answer comes after an offer")
	} else if err := c.accept(answer); err != nil {
		return wire.Errorf(wire.CodeBadMessage, "the answer does not suit the latest offer: %.200s", err.Error())
	}
	return nil
}

func (r *Room) checkChannel(m *member, channel string, others ...int) error {
	if allowed := channels((*r.voices.Load())[m.index]); !slices.Contains(allowed, channel) {
		return wire.Errorf(wire.CodeBadInput, "this seat has no channel %.40q; it has: %s", channel, strings.Join(allowed, ", "))
	}
	return r.checkPeople(others)
}

func (r *Room) checkPeople(people []int) error {
	if len(people) > len(r.members) || slices.ContainsFunc(people, func(i int) bool { return i < 0 || i >= len(r.members) }) {
		return wire.Errorf(wire.CodeBadInput, "people are numbered from 0 to %d", len(r.members)-1)
	}
	return nil
}

func (r *Room) setTalk(m *member, t wire.Talk) error {
	err := r.checkPeople(t.Unheard)
	if err == nil && t.Channel != "" {
		err = r.checkChannel(m, t.Channel, t.To)
	}
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if t.Channel != m.talk.Channel || t.To != m.talk.To || t.Agreed != m.talk.Agreed {
		m.loud = time.Time{} // which ends their turn
	}
	m.talk = t
	r.remix()
	return nil
}

func (r *Room) remark(m *member, remark wire.Remark) error {
	if err := r.checkChannel(m, remark.Channel, remark.To); err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if strings.TrimSpace(remark.Text) == "" || utf8.RuneCountInString(remark.Text) > wire.MaxText || m.remarks == maxRemarks {
		return wire.Errorf(wire.CodeBadInput, "a person can type from 1 to %d characters at once, and %d times in a game", wire.MaxText, maxRemarks)
	}
	m.remarks, remark.From = m.remarks+1, m.index
	var readers []string
	for _, to := range r.members {
		if _, ok := reach(*r.voices.Load(), m.index, to.index, remark.Channel, remark.To); ok && to.Post(wire.FromVoice{Text: &remark}) {
			readers = append(readers, to.Player)
		}
	}
	m.Post(wire.FromVoice{Text: &remark})
	if now, playing := r.clock(); playing && !r.closed {
		r.minutes.typed(m, now, remark, readers)
	}
	return nil
}

// Leave ends a person's call and forgets their choices, since their socket has closed or been replaced.
func (r *Room) Leave(person int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.members[person]
	m.call.hangUp()
	m.call, m.talk, m.mix, m.loud = nil, wire.Talk{}, nil, time.Time{}
}

// hears needs the lock.
func (r *Room) hears(to, from *member) (wire.Heard, bool) {
	h, ok := reach(*r.voices.Load(), from.index, to.index, from.talk.Channel, from.talk.To)
	return h, ok && to.online() && from.online() && !slices.Contains(to.talk.Unheard, from.index)
}

func (m *member) online() bool   { return m.call != nil && m.call.up.Load() }
func (m *member) able() bool     { return m.online() && m.talk.Mic }
func (m *member) speaking() bool { return time.Since(m.loud) < breath }

func (m *member) consents() bool {
	return m.tape != nil && (m.Recorded == wire.RecordedAlways || m.Recorded == wire.RecordedIfAgreed && m.talk.Agreed)
}

// A delivery is a packet's way to one listener.
type delivery struct {
	track  *webrtc.TrackLocalStaticRTP
	number uint16
}

// forward sends and records a packet, outside the lock.
func (r *Room) forward(from *member, c *call, s sound) {
	var space [wire.MaxTalkers]delivery
	deliveries, at, recorded := r.route(from, c, s, space[:0])
	packet := rtp.Packet{Header: rtp.Header{Version: 2, Marker: s.Marker, Timestamp: s.Timestamp}, Payload: s.Payload}
	for _, d := range deliveries {
		packet.SequenceNumber = d.number
		_ = d.track.WriteRTP(&packet) // it fails only if the listener has gone
	}
	if recorded {
		from.tape.add(at, s.Timestamp, s.Payload)
	}
}

// route decides what becomes of a packet, and gives it a timestamp that runs on from the speaker's earlier calls.
func (r *Room) route(from *member, c *call, s sound, deliveries []delivery) (_ []delivery, at game.Millis, recorded bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if from.call != c {
		return nil, 0, false
	}
	if s.first {
		from.shift = uint32(time.Since(r.opened).Milliseconds()*samplesPerMilli) - s.Timestamp
	}
	s.Timestamp += from.shift

	at, playing := r.clock()
	open := from.talk.Channel != ""
	if open && s.loud {
		from.loud = time.Now()
		if playing {
			from.spoke(at, at-game.Millis(samples(s.Payload))/samplesPerMilli)
		}
	}
	for _, to := range r.members {
		if to.call == nil {
			continue
		}
		o := &to.call.outlets[from.index]
		_, heard := r.hears(to, from)
		o.flowing = o.flowing && heard && !s.first
		if heard {
			deliveries = append(deliveries, delivery{o.track, o.number(s.SequenceNumber)})
			from.reached(to.Player)
		}
	}
	return deliveries, at, open && playing && from.consents()
}

// remix tells each caller what has changed, and keeps the minutes. It needs the lock, and calls itself again.
func (r *Room) remix() {
	if r.closed {
		return
	}
	now, playing := r.clock()
	for _, to := range r.members {
		r.minutes.follow(to, now, playing)
		if to.call == nil && to.mix == nil {
			continue
		}
		mix := &wire.Mix{Voices: []wire.Heard{}, Voiceless: []int{}}
		for _, from := range r.members {
			if h, ok := r.hears(to, from); ok {
				h.Speaking = from.speaking()
				mix.Voices = append(mix.Voices, h)
			}
			if !from.able() && from != to && acquainted(*r.voices.Load(), from.index, to.index) {
				mix.Voiceless = append(mix.Voiceless, from.index)
			}
		}
		if !reflect.DeepEqual(mix, to.mix) && to.Post(wire.FromVoice{Mix: mix}) {
			to.mix = mix
		}
	}
	if r.mixer != nil {
		r.mixer.Reset(mixEvery)
		return
	}
	r.mixer = time.AfterFunc(mixEvery, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.remix()
	})
}

// Close ends every call at a time on the trial's clock, and returns once the files are closed.
func (r *Room) Close(end game.Millis) error {
	r.mu.Lock()
	r.closed = true
	for _, m := range r.members {
		r.minutes.follow(m, end, false)
		m.call.hangUp()
		m.call = nil
	}
	r.mu.Unlock()
	err := r.minutes.close()
	for _, m := range r.members {
		if m.tape != nil {
			err = errors.Join(err, m.tape.close())
		}
	}
	return err
}
