package hub

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
)

// Open freezes a study and lets people join it. Opening it again changes
// nothing, and opening a different one of the same name is refused.
func (h *Hub) Open(ctx context.Context, plan *study.Study) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	s := h.find(plan.Name)
	if s == nil {
		_, err := h.add(ctx, plan, "")
		return err
	}
	if s.record.Hash != plan.Hash {
		return fmt.Errorf("the study %q was frozen when it opened on %s, and its files have changed since; "+
			"leave out --study to go on with the frozen one, or give this one another name or another --data folder",
			plan.Name, s.record.Opened.Format(time.DateOnly))
	}
	return nil
}

// OpenPilot opens a rehearsal of a study, apart from any other. Its trials run
// in lockstep, with the named agent standing in for each person. It returns the
// token of the invitation for random assignment.
func (h *Hub) OpenPilot(ctx context.Context, plan *study.Study, standIn string) (invitation string, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s, err := h.add(ctx, plan, standIn)
	if err != nil {
		return "", err
	}
	return s.invitations[0].Token, nil
}

// Invitations returns a study's by condition, with "" for random assignment.
// The result is empty if no such study is open.
func (h *Hub) Invitations(name string) map[string]string {
	h.mu.Lock()
	defer h.mu.Unlock()
	tokens := map[string]string{}
	if s := h.find(name); s != nil {
		for _, inv := range s.invitations {
			tokens[inv.Condition] = inv.Token
		}
	}
	return tokens
}

// Studies names the open studies, oldest first.
func (h *Hub) Studies() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	var names []string
	for _, s := range h.studies {
		names = append(names, s.record.Name)
	}
	return names
}

func (h *Hub) find(name string) *openStudy {
	for _, s := range h.studies {
		if s.record.Name == name && !s.record.Pilot {
			return s
		}
	}
	return nil
}

func (h *Hub) add(ctx context.Context, plan *study.Study, standIn string) (*openStudy, error) {
	record := &store.Study{
		Name: plan.Name, Title: plan.Title, Hash: plan.Hash, Main: plan.Main,
		Pilot: standIn != "", Scores: declaredScores(plan), Opened: time.Now(),
	}
	invitations := []*store.Invitation{{Token: rand.Text()}}
	for _, c := range plan.Conditions {
		invitations = append(invitations, &store.Invitation{Token: rand.Text(), Condition: c.Name})
	}
	if err := h.config.Store.AddStudy(ctx, record, plan.Files, invitations); err != nil {
		return nil, err
	}
	s := h.remember(record, plan, invitations)
	s.standIn = standIn
	return s, nil
}

// declaredScores lists each score of each game in a study, once.
func declaredScores(plan *study.Study) []game.Score {
	var scores []game.Score
	seen := map[string]bool{}
	for _, c := range plan.Conditions {
		for _, step := range c.Orders[0] {
			for _, score := range step.Trial.Setup.Spec.Scores {
				if !seen[score.Name] {
					seen[score.Name] = true
					scores = append(scores, score)
				}
			}
		}
	}
	return scores
}

func (h *Hub) remember(record *store.Study, plan *study.Study, invitations []*store.Invitation) *openStudy {
	n := len(plan.Conditions)
	s := &openStudy{record: record, plan: plan, invitations: invitations, teams: make([][]*team, n), enrolled: make([]int, n)}
	h.studies = append(h.studies, s)
	for _, inv := range invitations {
		h.invitations[inv.Token] = invitation{s, inv.Condition}
	}
	return s
}

// condition returns the index of the named one, or -1.
func (s *openStudy) condition(name string) int {
	return slices.IndexFunc(s.plan.Conditions, func(c *study.Condition) bool { return c.Name == name })
}

// reopen loads a study from its frozen files, and replays what has happened in it.
func (h *Hub) reopen(ctx context.Context, record *store.Study) error {
	st := h.config.Store
	files, err := st.Files(ctx, record.ID)
	if err != nil {
		return err
	}
	plan, err := study.LoadFiles(files, record.Main, h.config.Games)
	if err != nil {
		return err
	}
	invitations, err := st.Invitations(ctx, record.ID)
	if err != nil {
		return err
	}
	past, err := st.Records(ctx, record)
	if err != nil {
		return err
	}

	s := h.remember(record, plan, invitations)
	teams := map[store.TeamID]*team{}
	for _, t := range past.Teams {
		teams[t.ID] = s.addTeam(t)
	}
	for _, p := range past.Participants {
		h.addPerson(teams[p.Team], p)
	}
	for _, a := range past.Attempts {
		t := teams[a.Team]
		if err := t.progress.End(progress.Slot{Step: a.Step, Play: a.Play}, a.Result.Status == recording.Completed); err != nil {
			return fmt.Errorf("attempt %s: %w", a.ID, err)
		}
		t.addAttempt(a)
	}
	slices.SortStableFunc(s.attempts, func(a, b *attempt) int { return a.Arranged.Compare(b.Arranged) })
	return nil
}
