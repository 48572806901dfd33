// Package progress decides who joins which condition, who plays what next, and
// when a trial may start. It is pure: it has no clock, storage or connection.
package progress

import (
	"errors"
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// A Slot names one play of one step of a condition, by their indexes.
type Slot struct{ Step, Play int }

// A Team follows one team through its condition.
//
// Each person moves at their own pace through the plays that they are in. A play
// starts when all its people have reached it and hold a commitment to it, and a
// commitment dies with the visit that made it. A play that does not complete is
// still next for them, and so is redone.
//
// Methods take the names of the condition's people, and panic on any other.
type Team struct {
	condition *study.Condition
	members   map[string]*member
}

type member struct {
	slots []Slot // all that they play, in order
	done  int

	enrolled, online, committed, playing bool
}

// NewTeam returns a team whose places are all vacant.
func NewTeam(c *study.Condition) *Team {
	t := &Team{condition: c, members: map[string]*member{}}
	for _, name := range c.People() {
		t.members[name] = &member{}
	}
	for i, step := range c.Orders[0] {
		for j := range step.Plays {
			for _, m := range t.in(Slot{i, j}) {
				m.slots = append(m.slots, Slot{i, j})
			}
		}
	}
	return t
}

// in returns the people in a play.
func (t *Team) in(s Slot) []*member {
	var members []*member
	for _, part := range t.condition.Orders[0][s.Step].Plays[s.Play] {
		if m := t.members[part.Player.Name]; m != nil {
			members = append(members, m)
		}
	}
	return members
}

// Enrol fills a place.
func (t *Team) Enrol(player string) { t.members[player].enrolled = true }

// SetOnline notes that a visit has begun or ended. Either voids a commitment.
func (t *Team) SetOnline(player string, online bool) {
	m := t.members[player]
	m.online, m.committed = online, false
}

// Slots returns all that a person plays, in order, and how many are completed.
func (t *Team) Slots(player string) (slots []Slot, done int) {
	m := t.members[player]
	return m.slots, m.done
}

func (m *member) at(s Slot) bool { return m.done < len(m.slots) && m.slots[m.done] == s }

// Phase says where a person stands.
func (t *Team) Phase(player string) wire.Phase {
	switch m := t.members[player]; {
	case m.done == len(m.slots):
		return wire.PhaseFinished
	case m.playing:
		return wire.PhasePlaying
	case m.committed:
		return wire.PhaseWaiting
	default:
		return wire.PhaseReading
	}
}

// Commit records that a person is ready for the step with the given index. If
// they were the last, the play is now running, until [Team.End].
func (t *Team) Commit(player string, step int) (slot Slot, start bool, err error) {
	m := t.members[player]
	switch {
	case m.done == len(m.slots):
		return Slot{}, false, errors.New("you have played every trial")
	case m.slots[m.done].Step != step:
		return Slot{}, false, errors.New("that is not your next step")
	case m.playing:
		return Slot{}, false, errors.New("that trial has already begun")
	}
	m.committed, slot = true, m.slots[m.done]
	if t.Waiting(player) != (wire.Waiting{}) {
		return slot, false, nil
	}
	for _, m := range t.in(slot) {
		m.committed, m.playing = false, true
	}
	return slot, true, nil
}

// Cancel takes back a commitment.
func (t *Team) Cancel(player string) { t.members[player].committed = false }

// Waiting counts those who keep a person's next play from starting.
// The person must not have finished.
func (t *Team) Waiting(player string) wire.Waiting {
	var w wire.Waiting
	self := t.members[player]
	slot := self.slots[self.done]
	for _, m := range t.in(slot) {
		switch {
		case m == self || m.at(slot) && (m.committed || m.playing):
		case !m.enrolled:
			w.Vacant++
		case !m.online:
			w.Offline++
		default:
			w.Busy++
		}
	}
	return w
}

// End records how an attempt at a play ended. Replaying a team's stored
// attempts through it, oldest first, restores its progress.
func (t *Team) End(s Slot, completed bool) error {
	steps := t.condition.Orders[0]
	if s.Step < 0 || s.Step >= len(steps) || s.Play < 0 || s.Play >= len(steps[s.Step].Plays) ||
		slices.ContainsFunc(t.in(s), func(m *member) bool { return !m.at(s) }) {
		return fmt.Errorf("play %d of step %d is not the next for its players", s.Play+1, s.Step+1)
	}
	for _, m := range t.in(s) {
		m.playing = false
		if completed {
			m.done++
		}
	}
	return nil
}
