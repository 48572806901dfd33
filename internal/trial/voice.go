package trial

import (
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/voice"
	"github.com/drillhall/drillhall/wire"
)

// A party is the people who can talk to one another. A nil one is a trial without voice.
type party struct {
	room  *voice.Room
	seats []*seat
}

// gatherParty makes one if two or more people have a voice.
func (t *Trial) gatherParty() error {
	p, r := &party{}, t.room
	var people []voice.Person
	for _, g := range r.guests {
		if g.Voice == "" || g.Coaches() { // a coach has terms of their own for what is said when
			continue
		}
		p.seats = append(p.seats, g.seat)
		people = append(people, voice.Person{
			Player: g.Player, Seat: g.index, Roles: g.Roles, Recorded: g.Voice,
			Post: func(m wire.FromVoice) bool { return r.postVoice(g, m) },
		})
	}
	if len(people) > wire.MaxTalkers {
		return fmt.Errorf("up to %d people can have voice, not %d", wire.MaxTalkers, len(people))
	} else if len(people) > 1 {
		p.room, r.party = voice.NewRoom(t.options.Voice, r.playing, people, p.voices(t.state)), p
	}
	return nil
}

func (p *party) voices(state game.State) []game.Voice {
	voices := make([]game.Voice, len(p.seats))
	for i, s := range p.seats {
		if talker, ok := state.(game.Talker); ok {
			voices[i] = talker.Voice(s.sight)
		} else {
			voices[i].Channels = []string{game.Team}
		}
	}
	return voices
}

func (p *party) index(s *seat) int {
	if p == nil {
		return -1
	}
	return slices.Index(p.seats, s)
}

func (p *party) terms(s *seat) *wire.VoiceTerms {
	if i := p.index(s); i >= 0 {
		return p.room.Terms(i)
	}
	return nil
}

func (p *party) move(state game.State) {
	if p != nil {
		p.room.Move(p.voices(state))
	}
}

// The voice room takes the room's lock, so the next three are called without it.

func (p *party) leave(s *seat) {
	if i := p.index(s); i >= 0 {
		p.room.Leave(i)
	}
}

func (p *party) close(end game.Millis) error {
	if p == nil {
		return nil
	}
	return p.room.Close(end)
}

func (l *Link) voice(m wire.ToVoice) error {
	p := l.room.party
	if i := p.index(l.guest.seat); i < 0 {
		return wire.Errorf(wire.CodeBadMessage, "this seat has no voice")
	} else if l.current() {
		return p.room.Handle(i, m)
	}
	return nil
}

// postVoice gives way as frames do, so that talk never crowds out word of a pause.
func (r *room) postVoice(g *guest, m wire.FromVoice) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if g.link == nil || len(g.link.out) >= frameBacklog {
		return false
	}
	g.post(wire.FromTrial{Voice: &m})
	return true
}

// playing is a [voice.Clock].
func (r *room) playing() (game.Millis, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.elapsed(), r.running()
}
