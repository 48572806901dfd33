// Package pilot rehearses a study with bots.
//
// Each bot does what a participant's browser does: it joins by the invitation,
// visits the lobby and commits to each step. The trials go through the hub, the
// bus and a worker as any others do, but in lockstep, with an agent standing in
// for each person.
package pilot

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"golang.org/x/sync/errgroup"
)

const standIn = "expert"

// A Summary is what the bots saw, which can be checked against an export.
type Summary struct {
	Study        string `json:"study"`
	Participants int    `json:"participants"`
	Teams        int    `json:"teams"`
	Planned      int    `json:"planned"`   // simulations that the plan calls for
	Completed    int    `json:"completed"` // attempts that the bots saw finish
}

// Run fills every quota of a study with bots and plays it to the end. It calls
// progress after each completed attempt.
func Run(ctx context.Context, h *hub.Hub, plan *study.Study, progress func(done, total int)) (Summary, error) {
	summary := Summary{Study: plan.Name}
	invitation, err := h.OpenPilot(ctx, plan, standIn)
	if err != nil {
		return summary, err
	}
	for _, c := range plan.Conditions {
		summary.Participants += c.Places()
		for _, step := range c.Orders[0] {
			summary.Planned += c.Teams * len(step.Plays)
		}
	}
	tokens := map[store.TeamID][]string{}
	for range summary.Participants {
		p, err := h.Enrol(ctx, invitation)
		if err != nil {
			return summary, err
		}
		tokens[p.Team] = append(tokens[p.Team], p.Token)
	}
	summary.Teams = len(tokens)

	var mu sync.Mutex
	seen := map[string]bool{}
	saw := func(attempt string) {
		mu.Lock()
		defer mu.Unlock()
		seen[attempt] = true
		progress(len(seen), summary.Planned)
	}

	// A few more teams than cores keep the cores busy while others wait for the disk.
	teams, ctx := errgroup.WithContext(ctx)
	teams.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, id := range slices.Sorted(maps.Keys(tokens)) {
		teams.Go(func() error {
			members, ctx := errgroup.WithContext(ctx)
			for _, token := range tokens[id] {
				members.Go(func() error { return attend(ctx, h, token, saw) })
			}
			return members.Wait()
		})
	}
	err = teams.Wait()
	summary.Completed = len(seen)
	return summary, err
}

// attend commits to each step until there are none left.
func attend(ctx context.Context, h *hub.Hub, token string, saw func(attempt string)) error {
	visit, err := h.Visit(token)
	if err != nil {
		return err
	}
	defer visit.Leave()
	for committed := 0; ctx.Err() == nil; {
		var m wire.FromLobby
		select {
		case <-ctx.Done():
			continue
		case m = <-visit.Messages():
		}
		s := m.Status
		if s == nil {
			return errors.New("the hub ended a bot's visit")
		}
		if last := s.Last; last != nil && last.Status != string(recording.Completed) {
			return fmt.Errorf("the attempt %s ended as %s", last.Attempt, last.Status)
		} else if last != nil {
			saw(last.Attempt)
		}

		if s.Phase == wire.PhaseFinished {
			return nil
		}
		if s.Phase == wire.PhaseReading && s.Step.ID > committed {
			committed = s.Step.ID
			if err := visit.Handle(wire.ToLobby{Commit: &wire.Commit{Step: committed}}); err != nil {
				return err
			}
		}
	}
	return context.Cause(ctx)
}
