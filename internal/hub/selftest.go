package hub

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/audit"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

const selfTestTicks = 40

// selfTestPlan puts one person in a game's first role, and idle agents in the rest.
func selfTestPlan(games game.Catalog) (*study.Study, error) {
	setup, err := games[0].Configure("", nil)
	if err != nil {
		return nil, err
	}
	var roles, cast, players []string
	for _, role := range setup.Spec.Roles {
		roles, cast = append(roles, role.Name), append(cast, role.Name+": "+role.Name)
		players = append(players, role.Name+": {agent: idle}")
	}
	players[0] = roles[0] + ": human"
	text := fmt.Appendf(nil, `{format: 1, name: test, seed: 1, trials: {short: {game: %[1]s}},
  sessions: {one: {seats: [%[2]s], steps: [{test: short, cast: {%[3]s}}]}},
  conditions: {only: {teams: 1, players: {%[4]s}, sessions: [{session: one, seats: {%[3]s}}]}}}`,
		games[0].Name, strings.Join(roles, ", "), strings.Join(cast, ", "), strings.Join(players, ", "))
	return study.LoadFiles(map[string][]byte{"test.yaml": text}, "test.yaml", games)
}

// StartSelfTest enrols one bot in a rehearsal of one short, live trial.
func (h *Hub) StartSelfTest(ctx context.Context) (wire.Enrolment, error) {
	plan, err := selfTestPlan(h.config.Games)
	if err != nil {
		return wire.Enrolment{}, err
	}
	h.mu.Lock()
	noSpace := h.fault == wire.NoSpace
	h.mu.Unlock()
	if noSpace {
		return wire.Enrolment{}, wire.Errorf(wire.CodeClosed, "its disk has no room for trials")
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
