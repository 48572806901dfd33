package hub

import (
	"context"
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/internal/audit"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

const (
	selfTestTicks = 40
	selfTestStudy = `
format: 1
name: test
seed: 1
trials: {short: {game: %q}}
sessions: {one: {seats: [a], steps: [{test: short}]}}
conditions: {alone: {teams: 1, players: {p: human}, sessions: [{session: one, seats: {a: p}}]}}
`
)

// StartSelfTest enrols one bot in a rehearsal of one short, live trial.
func (h *Hub) StartSelfTest(ctx context.Context) (wire.Enrolment, error) {
	plan, err := study.LoadFiles(map[string][]byte{"s.yaml": fmt.Appendf(nil, selfTestStudy, h.config.Games[0].Name)}, "s.yaml", h.config.Games)
	if err != nil {
		return wire.Enrolment{}, err
	}
	plan.Name = store.SelfTest
	r, err := h.Rehearse(ctx, plan, "", h.config.Now())
	if err != nil {
		return wire.Enrolment{}, err
	}
	r.limit = selfTestTicks
	enrolment, err := h.Enrol(ctx, r.Invitation, wire.Application{})
	if err == nil {
		r.GoLive(enrolment.Token)
	}
	return enrolment, err
}

// EndSelfTest reads that bot's trial back from the disk and verifies it. It
// returns the stored result, and leaves nothing of any self-test behind.
func (h *Hub) EndSelfTest(ctx context.Context, token string) (*recording.Result, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	p := h.people[token]
	tests := slices.DeleteFunc(slices.Clone(h.studies), func(s *openStudy) bool { return s.record.Name != store.SelfTest })
	if p == nil || !slices.Contains(tests, p.study) {
		return nil, wire.Errorf(wire.CodeBadMessage, "there is no such self-test")
	}
	for _, a := range h.running {
		if slices.Contains(tests, a.study) {
			return nil, wire.Errorf(wire.CodeBadMessage, "a self-test's trial is still running")
		}
	}

	result, failure := h.confirm(ctx, p.study.record)
	for _, s := range tests {
		s.rehearsal.forget()
	}
	if err := h.config.Store.RemoveSelfTests(context.WithoutCancel(ctx)); err != nil {
		return nil, err
	}
	if failure != nil {
		return nil, wire.Errorf(wire.CodeInternal, "the trial was not stored whole: %v", failure)
	}
	return result, nil
}

func (h *Hub) confirm(ctx context.Context, record *store.Study) (*recording.Result, error) {
	records, err := h.config.Store.Records(ctx, record)
	if err != nil {
		return nil, err
	} else if len(records.Attempts) != 1 {
		return nil, fmt.Errorf("the database has %d attempts", len(records.Attempts))
	}
	a := records.Attempts[0]
	if a.Result.Status != recording.Completed {
		return nil, fmt.Errorf("it is %s: %s", a.Result.Status, a.Result.Reason)
	}
	if verdict, detail := audit.CheckAttempt(h.config.Store.Path(a.Recording), a, h.config.Games); verdict != audit.Verified {
		return nil, fmt.Errorf("%s: %s", a.Recording, detail)
	}
	return &a.Result, nil
}
