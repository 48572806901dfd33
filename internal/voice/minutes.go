package voice

import (
	"errors"
	"io"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/talk"
	"github.com/drillhall/drillhall/wire"
)

// A record is what is being kept of one person.
type record struct {
	label              string
	tape               *tape      // or nil
	speech, connection *talk.Turn // that are going on, or nil
}

func (m *member) turn(kind talk.Act, at game.Millis) *talk.Turn {
	at = game.ToMillis(max(at, 0).Duration())
	return &talk.Turn{Player: m.Player, Seat: m.Seat, Label: m.label, Kind: kind, From: at, To: at}
}

// spoke notes a stretch of speech that has just ended.
func (m *member) spoke(now, since game.Millis) {
	if m.speech == nil {
		m.speech = m.turn(talk.Spoke, since)
		m.speech.Channel, m.speech.Recorded = m.talk.Channel, m.consents()
	}
	m.speech.To = now
}

func (m *member) reached(player string) {
	if t := m.speech; t != nil && !slices.Contains(t.HeardBy, player) {
		t.HeardBy = append(t.HeardBy, player)
	}
}

// minutes are the log of who spoke when. Their room's lock guards them.
type minutes struct {
	create func() (io.WriteCloser, error)
	file   io.WriteCloser
	err    error // the first, after which nothing is written
}

// follow writes any of a person's turns that has ended, and begins one if they have connected.
func (l *minutes) follow(m *member, now game.Millis, playing bool) {
	if t := m.speech; t != nil && (!playing || !m.speaking()) {
		l.end(t, min(t.To, now))
		m.speech = nil
	}
	switch connected := playing && m.able(); {
	case connected && m.connection == nil:
		m.connection = m.turn(talk.Connected, now)
	case !connected && m.connection != nil:
		l.end(m.connection, now)
		m.connection = nil
	}
}

func (l *minutes) typed(m *member, now game.Millis, remark wire.Remark, readers []string) {
	t := m.turn(talk.Typed, now)
	t.Channel, t.Text, t.HeardBy = remark.Channel, remark.Text, readers
	l.end(t, now)
}

func (l *minutes) end(t *talk.Turn, at game.Millis) {
	if l.create == nil || l.err != nil || at < t.From {
		return
	}
	if l.file == nil {
		l.file, l.err = l.create()
	}
	t.To = at
	if l.err == nil {
		slices.Sort(t.HeardBy)
		l.err = t.Write(l.file)
	}
}

func (l *minutes) close() error {
	if l.file == nil {
		return l.err
	}
	return errors.Join(l.err, l.file.Close())
}
