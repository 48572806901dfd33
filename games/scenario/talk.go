package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
)

// The channels.
const (
	near       = game.Near
	radio      = game.Radio
	everywhere = "all" // for the trainer and for narration
)

const (
	maxLines      = 100 // that the state keeps; the events have them all
	maxPending    = 20
	maxImprovised = 200
	maxSaid       = 2000 // characters
)

// speak says a line. If it is said nearby, from is where.
func (s *state) speak(line Line, from *Thing) {
	line.N, line.Time, line.Text = 1, s.now(), fmt.Sprintf("%.*s", maxSaid, line.Text)
	if s.Lines != nil {
		line.N = s.Lines[len(s.Lines)-1].N + 1
	}
	if line.Channel == near {
		for _, m := range s.cast {
			if p := s.People[m.id]; p != nil && p.Arrived && p.vec().Dist(from.vec()) <= s.Earshot {
				line.Heard = append(line.Heard, p.ID)
			}
		}
	}
	s.Lines = added(s.Lines, line, maxLines)
	if line.Paused {
		s.emit("remarked", trainerID, line) // of which the director makes nothing
	} else {
		s.emit("said", trainerID, line)
	}
}

// say has someone speak a line, which needs only its channel and text.
func (s *state) say(m *member, line Line) refusal {
	line.By, line.Label = m.id, m.label
	switch p := s.People[m.id]; {
	case strings.TrimSpace(line.Text) == "" || line.Channel != near && line.Channel != radio:
		return unfit
	case p == nil:
		line.Channel = radio
		s.speak(line, nil)
	default:
		s.speak(line, &p.Thing)
		s.gesture(p, "talk")
	}
	return ""
}

// script returns a role player's, with what has been improvised.
func (s *state) script(m *member) []Question {
	script := slices.Clip(m.Dialogue)
	for _, q := range s.Improvised {
		if q.By == m.ID {
			script = append(script, q)
		}
	}
	return script
}

func (s *state) ask(asker, whom *member, topic, text string) refusal {
	if whom == nil || whom.Kind != rolePlayer || !whom.Remote && s.seen(whom.id) == nil {
		return absent
	}
	e := Enquiry{By: asker.id, Topic: topic, Text: fmt.Sprintf("%.*s", maxSaid, text), Channel: radio}
	if !whom.Remote {
		e.Channel = near
		if s.People[whom.id].vec().Dist(s.People[asker.id].vec()) > s.Earshot {
			return unheard
		}
	}
	if q := find(whom.Dialogue, topic, (*Question).id); q != nil {
		e.Text = cmp.Or(e.Text, q.Ask)
	} else if topic != "" {
		return unfit
	}
	if refused := s.say(asker, Line{Channel: e.Channel, Text: e.Text}); refused != "" {
		return refused
	}
	s.editBook(whom.id, func(b *Notebook) { b.Pending = added(b.Pending, e, maxPending) })
	s.did("asked", Deed{By: asker.id, Whom: whom.id, Topic: topic})
	return ""
}

// settle takes up the question that an answer on a topic is for: one that named the topic,
// or else the oldest in the trainee's own words, or else whatever a trainee last said.
func (s *state) settle(m *member, topic string) Enquiry {
	pending := s.Books[m.id].Pending
	i := slices.IndexFunc(pending, func(e Enquiry) bool { return e.Topic == topic })
	if i < 0 {
		i = slices.IndexFunc(pending, func(e Enquiry) bool { return e.Topic == "" || topic == "" })
	}
	if i >= 0 {
		s.editBook(m.id, func(b *Notebook) { b.Pending = slices.Concat(pending[:i], pending[i+1:]) })
		return pending[i]
	}
	for _, line := range slices.Backward(s.Lines) {
		if by := s.member(line.By); by != nil && by.Kind == trainee && !line.Paused && (line.Channel == radio || slices.Contains(line.Heard, m.id)) {
			return Enquiry{By: by.id, Channel: line.Channel}
		}
	}
	// It may have been asked aloud, by whoever is nearest.
	e, least := Enquiry{Channel: near}, s.Earshot
	for _, other := range s.cast {
		if p := s.People[other.id]; other.Kind == trainee && p.Arrived {
			if me := s.People[m.id]; me == nil {
				e.By = cmp.Or(e.By, p.ID)
			} else if d := me.vec().Dist(p.vec()); d <= least {
				e.By, least = p.ID, d
			}
		}
	}
	return e
}

// answer also credits a trainee who asked in their own words with having asked about the topic.
func (s *state) answer(m *member, topic string) refusal {
	text := m.otherwise()
	if q := find(s.script(m), topic, (*Question).id); q != nil {
		text = q.Answer
	} else if topic != "" {
		return unfit
	}
	e := s.settle(m, topic)
	if e.By != "" && topic != "" && e.Topic != topic {
		s.emit("asked", trainerID, Deed{By: e.By, Whom: m.id, Topic: topic})
	}
	s.did("answered", Deed{By: m.id, Topic: topic})
	return s.say(m, Line{Channel: e.Channel, Text: text})
}

func (s *state) improvise(m *member, question, answer string) refusal {
	if strings.TrimSpace(question) == "" || strings.TrimSpace(answer) == "" || len(question)+len(answer) > 8*maxSaid {
		return unfit
	} else if len(s.Improvised) == maxImprovised {
		return full
	}
	q := Question{Topic: fmt.Sprintf("improvised.%d", len(s.Improvised)+1), Ask: question, Answer: answer, By: m.ID}
	s.Improvised = append(slices.Clip(s.Improvised), q)
	s.emit("improvised", trainerID, q)
	return s.say(m, Line{Channel: s.settle(m, "").Channel, Text: answer})
}
