package hub

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/wire"
)

var (
	errUnknownLink = wire.Errorf(wire.CodeDenied, "This link is not known here. Check that all of it was copied, or ask the researcher for a new one.")
	errFull        = wire.Errorf(wire.CodeFull, "This study has no places left. If you have already joined, use your personal link, or ask the researcher for it.")
)

func (h *Hub) describeInvitation(token string) (wire.Invitation, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	inv, ok := h.invitations[token]
	if !ok {
		return wire.Invitation{}, errUnknownLink
	}
	return wire.Invitation{Title: inv.study.plan.Title}, nil
}

// Enrol gives a new person a condition and a place in a team. A condition's
// teams fill one at a time.
func (h *Hub) Enrol(ctx context.Context, invitation string) (store.Participant, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	inv, ok := h.invitations[invitation]
	if !ok {
		return store.Participant{}, errUnknownLink
	}
	s := inv.study
	i, ok := s.place(inv.condition)
	if !ok {
		return store.Participant{}, errFull
	}

	c, teams := s.plan.Conditions[i], s.teams[i]
	size := len(c.People())
	record := store.Team{Study: s.record.ID, Condition: c.Name, Number: len(teams) + 1, People: size, Agents: len(c.Players) - size}
	var t *team
	if s.enrolled[i]%size != 0 {
		t = teams[len(teams)-1]
		record = *t.record
	}
	player := c.People()[s.enrolled[i]%size]
	planned, _ := progress.NewTeam(c).Slots(player)

	// A request that is abandoned halfway must not leave a row that memory lacks.
	stored, p, err := h.config.Store.Enrol(context.WithoutCancel(ctx), record, store.Participant{
		Player: player, Token: rand.Text(), Randomised: inv.condition == "", Planned: len(planned), Enrolled: time.Now(),
	})
	if err != nil {
		return store.Participant{}, err
	}
	if t == nil {
		t = s.addTeam(stored)
	}
	h.addPerson(t, p)
	h.notify(t)
	return *p, nil
}

// place returns the index of the next person's condition, if there is room.
func (s *openStudy) place(invitedTo string) (condition int, ok bool) {
	if invitedTo == "" {
		return progress.Allocate(s.plan.Seed, s.plan.Conditions, s.enrolled)
	}
	i := s.condition(invitedTo)
	return i, s.enrolled[i] < s.plan.Conditions[i].Places()
}

func (s *openStudy) addTeam(record *store.Team) *team {
	i := s.condition(record.Condition)
	c := s.plan.Conditions[i]
	t := &team{record: record, study: s, condition: c, progress: progress.NewTeam(c), people: map[string]*person{}}
	s.teams[i] = append(s.teams[i], t)
	return t
}

func (h *Hub) addPerson(t *team, record *store.Participant) {
	p := &person{record: record, team: t}
	h.people[record.Token], t.people[record.Player] = p, p
	t.progress.Enrol(record.Player)
	t.study.enrolled[t.study.condition(t.condition.Name)]++
}
