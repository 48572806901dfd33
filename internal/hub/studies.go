package hub

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// An openStudy is the [progress.Host] of its own progress.
type openStudy struct {
	*progress.Study
	hub       *Hub
	rehearsal *Rehearsal // or nil

	// An amendment replaces the first two, and adds to the next two.
	record      *store.Study
	plan        *study.Study
	versions    []*ledger.Version
	invitations []*store.Invitation // for random assignment, and then by condition

	identities map[identityKey]*store.Identity
	attempts   []*ledger.Attempt // in the order in which they were arranged
	failed     time.Time         // when something last could not be stored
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

// Open freezes a study and lets people join it. Opening any of its versions
// again changes nothing. A different one of the same name is an amendment, and
// is refused unless it has a reason.
func (h *Hub) Open(ctx context.Context, plan *study.Study, by, reason string) error {
	if err := h.CheckBound(plan); err != nil {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	s, reason := h.find(plan.Name), strings.TrimSpace(reason)
	switch {
	case s == nil:
		_, err := h.add(ctx, plan, by, nil)
		return err
	case plan.Hash == s.plan.Hash, reason == "" && slices.ContainsFunc(s.versions, func(v *ledger.Version) bool { return v.Hash == plan.Hash }):
		return nil
	case reason == "":
		return wire.Errorf(wire.CodeTaken, "The study %q was frozen when it opened on %s, and these files differ. An amendment needs a reason.",
			plan.Name, s.record.Opened.Format(time.DateOnly))
	}
	if err := s.Obstacle(plan); err != nil {
		return err
	}
	if err := s.freeze(ctx, plan, by, reason); err != nil {
		return err
	}
	s.log(s.notify(s.Amend(plan, *s.versions[len(s.versions)-1])))
	s.mindAgents()
	return nil
}

func (h *Hub) add(ctx context.Context, plan *study.Study, by string, rehearsal *Rehearsal) (*openStudy, error) {
	s := &openStudy{hub: h, rehearsal: rehearsal, record: &store.Study{Name: plan.Name, Pilot: rehearsal != nil, Opened: h.config.Now()}}
	if err := s.freeze(ctx, plan, by, ""); err != nil {
		return nil, err
	}
	return s, h.remember(s, ledger.Records{}, nil)
}

// freeze stores a plan as the study's next version.
func (s *openStudy) freeze(ctx context.Context, plan *study.Study, by, reason string) error {
	record := *s.record
	record.Title, record.Hash, record.Main, record.Scores = plan.Title, plan.Hash, plan.Main, declaredScores(record.Scores, plan)
	version := &ledger.Version{Number: len(s.versions) + 1, Hash: plan.Hash, At: s.hub.config.Now(), By: by, Reason: reason}
	version.List = version.Number
	if s.plan != nil && progress.SameList(s.plan, plan) {
		version.List = s.versions[len(s.versions)-1].List
	}
	var invitations []*store.Invitation
	for i := len(s.invitations); i <= len(plan.Conditions); i++ {
		inv := &store.Invitation{Token: rand.Text()}
		if i > 0 {
			inv.Condition = plan.Conditions[i-1].Name
		}
		invitations = append(invitations, inv)
	}
	if err := asset.Write(s.hub.config.Store.Path("."), plan.Assets); err != nil {
		return err
	}
	if err := s.hub.config.Store.AddVersion(context.WithoutCancel(ctx), &record, version, plan.Files, invitations); err != nil {
		return err
	}
	s.record, s.plan, s.versions = &record, plan, append(s.versions, version)
	s.invite(invitations)
	return nil
}

func (s *openStudy) invite(invitations []*store.Invitation) {
	s.invitations = append(s.invitations, invitations...)
	for _, inv := range invitations {
		s.hub.invitations[inv.Token] = invitation{s, inv.Condition}
	}
}

// declaredScores adds to a list each score of each game in a study that it lacks.
func declaredScores(scores []game.Score, plan *study.Study) []game.Score {
	lists := [][]study.Step{plan.Intake}
	for _, c := range plan.Conditions {
		lists = slices.Insert(lists, len(lists)-1, c.Orders[0])
	}
	scores, seen := slices.Clone(scores), map[*study.Trial]bool{nil: true}
	for _, step := range slices.Concat(lists...) {
		if seen[step.Trial] {
			continue
		}
		seen[step.Trial] = true
		for _, score := range step.Trial.Setup.Spec.Scores {
			if !slices.ContainsFunc(scores, func(s game.Score) bool { return s.Name == score.Name }) {
				scores = append(scores, score)
			}
		}
	}
	return scores
}

func (h *Hub) remember(s *openStudy, past ledger.Records, identities []*store.Identity) (err error) {
	if s.Study, err = progress.New(s.plan, *s.versions[len(s.versions)-1], s, past); err != nil {
		return err
	}
	h.studies = append(h.studies, s)
	for _, p := range s.People() {
		h.people[p.Token] = &person{Person: p, study: s}
	}
	s.identities = map[identityKey]*store.Identity{}
	s.identify(identities)
	s.attempts = slices.SortedStableFunc(slices.Values(past.Attempts), func(a, b *ledger.Attempt) int { return a.Arranged.Compare(b.Arranged) })
	s.attempts = slices.DeleteFunc(s.attempts, s.Erased)
	s.mindAgents()
	return nil
}

// reopen loads a study from its frozen files, and replays what has happened in it.
func (h *Hub) reopen(ctx context.Context, record *store.Study) error {
	st := h.config.Store
	past, err := st.Records(ctx, record)
	if err != nil {
		return err
	}
	main, files, err := st.Files(ctx, record.ID, len(past.Versions))
	if err != nil {
		return err
	}
	plan, err := study.LoadFiles(files, main, h.config.Games)
	if err != nil {
		return err
	}
	invitations, err := st.Invitations(ctx, record.ID)
	if err != nil {
		return err
	}
	identities, err := st.Identities(ctx, record.ID)
	if err != nil {
		return fmt.Errorf("reading identities: %w", err)
	}
	s := &openStudy{hub: h, record: record, plan: plan, versions: past.Versions}
	s.invite(invitations)
	s.adopt(past.Records)
	return h.remember(s, past.Records, identities)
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

// Studies names those that have been opened, oldest first. Rehearsals are not among them.
func (h *Hub) Studies() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	var names []string
	for _, s := range h.studies {
		if s.rehearsal == nil {
			names = append(names, s.record.Name)
		}
	}
	return names
}

func (h *Hub) find(name string) *openStudy {
	for _, s := range h.studies {
		if s.record.Name == name && s.rehearsal == nil {
			return s
		}
	}
	return nil
}
