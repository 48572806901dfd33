package batch

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/group"
)

// A seat is one player's part in every game of a batch.
type seat struct {
	role    game.Role
	learner *learner   // or nil
	kind    agent.Kind // otherwise
}

// A learner is a player whose actions come from the client. Its exported
// fields are what the client is told.
type learner struct {
	Name     string         `json:"name"`
	Features []game.Feature `json:"features"`
	Actions  []action       `json:"actions"`

	role   game.Role
	reward []term

	// Where its numbers start in one game's row of each array.
	index, firstFeature, firstAction int
}

// A term is one score's part in a reward.
type term struct {
	score  string
	weight float64
}

// newLearners shares out the controls that the client asked for.
func newLearners(setup *game.Setup, packer game.Packer, o *order) ([]*learner, error) {
	parts := o.Learners
	if len(parts) == 0 {
		for _, role := range setup.Spec.Roles {
			parts = append(parts, part{Name: role.Name, Holds: []string{role.Name}})
		}
	}
	var learners []*learner
	holder := map[string]string{}
	for _, p := range parts {
		role, err := p.role(setup)
		if err != nil {
			return nil, err
		}
		for _, control := range role.Controls {
			if other, held := holder[control]; held {
				return nil, fmt.Errorf("both %q and %q hold %s", other, p.Name, control)
			}
			holder[control] = p.Name
		}
		l := &learner{Name: p.Name, Features: packer.Features(role), role: role}
		if l.Actions, err = newActions(setup.Spec, role, o.Continuous); err != nil {
			return nil, fmt.Errorf("%s does not suit an environment: %w", setup.Config.Game, err)
		}
		learners = append(learners, l)
	}
	return learners, setRewards(setup, learners, o.Rewards)
}

// role finds the controls of a part, in the game's order.
func (p part) role(setup *game.Setup) (game.Role, error) {
	spec, role := setup.Spec, game.Role{Name: cmp.Or(strings.Join(p.Holds, "+"), p.Name)}
	names := func(name string, c game.Control) bool {
		return group.Holds(name, c.Name) || slices.ContainsFunc(spec.Roles, func(r game.Role) bool { return r.Name == name && r.Holds(c.Name) })
	}
	for _, name := range p.Holds {
		if !slices.ContainsFunc(spec.Controls, func(c game.Control) bool { return names(name, c) }) {
			valid := append(roleNames(spec), choice.Names(spec.Controls, func(c game.Control) string { return c.Name })...)
			return role, fmt.Errorf("%s (preset %s) has no role or control %q; %s", setup.Config.Game, setup.Config.Preset, name, choice.Hint(name, valid))
		}
	}
	for _, c := range spec.Controls {
		if p.Holds == nil && !c.Outside || slices.ContainsFunc(p.Holds, func(name string) bool { return names(name, c) }) {
			role.Controls = append(role.Controls, c.Name)
		}
	}
	if role.Controls == nil {
		return role, fmt.Errorf("%q holds no controls", p.Name)
	}
	return role, nil
}

func roleNames(spec game.Spec) []string {
	return choice.Names(spec.Roles, func(r game.Role) string { return r.Name })
}

// assign gives each name the value under the longest key that holds it,
// or else the one under "". Every other key must be of use.
func assign[V any](names []string, values map[string]V, missing string) (map[string]V, error) {
	assigned := map[string]V{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		used := key == ""
		for _, name := range names {
			if key == "" || group.Holds(key, name) {
				assigned[name], used = values[key], true
			}
		}
		if !used {
			return nil, fmt.Errorf("%s %q; %s", missing, key, choice.Hint(key, names))
		}
	}
	return assigned, nil
}

func setRewards(setup *game.Setup, learners []*learner, rewards map[string]map[string]float64) error {
	weights, err := assign(choice.Names(learners, func(l *learner) string { return l.Name }), rewards, "a reward cannot go to the unknown learner")
	if err != nil {
		return err
	}
	for _, l := range learners {
		for _, name := range slices.Sorted(maps.Keys(weights[l.Name])) {
			if _, err := choice.Find(setup.Spec.Scores, func(s game.Score) string { return s.Name }, name, setup.Config.Game+" has no score"); err != nil {
				return err
			}
			l.reward = append(l.reward, term{name, weights[l.Name][name]})
		}
		if l.reward == nil {
			return errors.New("the reward of " + l.Name + " names no score")
		}
	}
	return nil
}

// newSeats gives what the learners leave of each usual role to an agent. Seats
// come in the order of the roles, as in the run command, since an agent's seed
// and the order of a tick's inputs follow from it.
func newSeats(setup *game.Setup, learners []*learner, agents map[string]string) ([]seat, error) {
	var seats []seat
	waiting := slices.Clone(learners)
	for _, role := range setup.Spec.Roles {
		waiting = slices.DeleteFunc(waiting, func(l *learner) bool {
			here := slices.ContainsFunc(role.Controls, l.role.Holds)
			if here {
				seats = append(seats, seat{role: l.role, learner: l})
			}
			return here
		})
		for _, l := range learners {
			role.Controls = slices.DeleteFunc(slices.Clone(role.Controls), l.role.Holds)
		}
		if len(role.Controls) > 0 {
			seats = append(seats, seat{role: role})
		}
	}
	for _, l := range waiting { // from outside the partition
		seats = append(seats, seat{role: l.role, learner: l})
	}
	return seats, chooseAgents(setup, seats, agents)
}

func chooseAgents(setup *game.Setup, seats []seat, agents map[string]string) error {
	var left []string
	for _, s := range seats {
		if s.learner == nil {
			left = append(left, s.role.Name)
		}
	}
	chosen, err := assign(left, agents, "the learners leave an agent no role")
	if err != nil {
		return err
	}
	if name := agents[""]; name != "" { // even if nothing is left for it
		if _, err := agent.FindFor(setup, game.Role{}, name); err != nil {
			return err
		}
	}
	for i := range seats {
		s := &seats[i]
		if s.learner != nil {
			continue
		}
		if s.kind, err = agent.FindFor(setup, s.role, cmp.Or(chosen[s.role.Name], "expert")); err != nil {
			return err
		}
	}
	return nil
}
