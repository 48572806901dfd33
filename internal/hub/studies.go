package hub

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
)

// An openStudy is the [progress.Host] of its own progress.
type openStudy struct {
	*progress.Study
	hub         *Hub
	record      *store.Study
	plan        *study.Study
	invitations []*store.Invitation
	identities  map[identityKey]*store.Identity
	attempts    []*ledger.Attempt // in the order in which they were arranged
	rehearsal   *Rehearsal        // or nil
}

func (s *openStudy) Now() time.Time {
	if s.rehearsal != nil {
		return s.rehearsal.now
	}
	return s.hub.config.Now()
}

func (s *openStudy) Append(team *ledger.Team, entries []*ledger.Entry) error {
	return s.hub.config.Store.Append(context.Background(), s.record.ID, team, entries)
}

// Open freezes a study and lets people join it. Opening it again changes
// nothing, and opening a different one of the same name is refused.
func (h *Hub) Open(ctx context.Context, plan *study.Study) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	s := h.find(plan.Name)
	if s == nil {
		_, err := h.add(ctx, plan, nil)
		return err
	}
	if s.record.Hash != plan.Hash {
		return fmt.Errorf("the study %q was frozen when it opened on %s, and its files have changed since; "+
			"leave out --study to go on with the frozen one, or give this one another name or another --data folder",
			plan.Name, s.record.Opened.Format(time.DateOnly))
	}
	return nil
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

func (h *Hub) add(ctx context.Context, plan *study.Study, rehearsal *Rehearsal) (*openStudy, error) {
	record := &store.Study{
		Name: plan.Name, Title: plan.Title, Hash: plan.Hash, Main: plan.Main,
		Pilot: rehearsal != nil, Scores: declaredScores(plan), Opened: h.config.Now(),
	}
	invitations := []*store.Invitation{{Token: rand.Text()}}
	for _, c := range plan.Conditions {
		invitations = append(invitations, &store.Invitation{Token: rand.Text(), Condition: c.Name})
	}
	if err := h.config.Store.AddStudy(ctx, record, plan.Files, invitations); err != nil {
		return nil, err
	}
	s := &openStudy{hub: h, record: record, plan: plan, invitations: invitations, rehearsal: rehearsal}
	return s, h.remember(s, ledger.Records{}, nil)
}

// declaredScores lists each score of each game in a study, once.
func declaredScores(plan *study.Study) []game.Score {
	var scores []game.Score
	seen := map[string]bool{}
	add := func(steps []study.Step) {
		for _, step := range steps {
			if step.Kind == study.Ask {
				continue
			}
			for _, score := range step.Trial.Setup.Spec.Scores {
				if !seen[score.Name] {
					seen[score.Name] = true
					scores = append(scores, score)
				}
			}
		}
	}
	for _, c := range plan.Conditions {
		add(c.Orders[0])
	}
	add(plan.Intake)
	return scores
}

func (h *Hub) remember(s *openStudy, past ledger.Records, identities []*store.Identity) (err error) {
	if s.Study, err = progress.New(s.plan, s, past); err != nil {
		return err
	}
	h.studies = append(h.studies, s)
	for _, inv := range s.invitations {
		h.invitations[inv.Token] = invitation{s, inv.Condition}
	}
	for _, p := range s.People() {
		h.people[p.Token] = &person{Person: p, study: s}
	}
	s.identities = map[identityKey]*store.Identity{}
	s.identify(identities)
	s.attempts = slices.SortedStableFunc(slices.Values(past.Attempts), func(a, b *ledger.Attempt) int { return a.Arranged.Compare(b.Arranged) })
	return nil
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
	identities, err := st.Identities(ctx, record.ID)
	if err != nil {
		return err
	}
	return h.remember(&openStudy{hub: h, record: record, plan: plan, invitations: invitations}, past.Records, identities)
}
