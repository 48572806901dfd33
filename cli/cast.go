package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/script"
	"github.com/drillhall/drillhall/internal/trial"
)

// A cast is who plays in the run command. A table of inputs takes the controls
// that it has columns for, and each of the game's usual roles keeps the rest of
// its own for an agent.
type cast struct {
	seats   []trial.Seat
	scripts map[string]agent.Agent
	limit   int // the table's last tick
}

func newCast(setup *game.Setup, agentFlags []string, inputsPath string) (*cast, error) {
	chosen, err := parseAgents(setup, agentFlags)
	if err != nil {
		return nil, err
	}
	c, usual := &cast{}, "expert"
	scripted := game.Role{Name: "inputs"}
	if inputsPath != "" {
		s, err := script.Read(inputsPath, setup.Spec)
		if err != nil {
			return nil, err
		}
		usual, scripted.Controls = "idle", s.Controls
		c.seats, c.scripts, c.limit = []trial.Seat{trial.AgentSeat(scripted, "table")}, map[string]agent.Agent{scripted.Name: s}, s.Ticks
	}
	for _, role := range setup.Spec.Roles {
		role.Controls = slices.DeleteFunc(slices.Clone(role.Controls), scripted.Holds)
		if len(role.Controls) > 0 {
			c.seats = append(c.seats, trial.AgentSeat(role, cmp.Or(chosen[role.Name], chosen[""], usual)))
		} else if chosen[role.Name] != "" {
			return nil, fmt.Errorf("--agent %s=%s would have nothing to do, since %s works all of that role's controls", role.Name, chosen[role.Name], inputsPath)
		}
	}
	return c, nil
}

// parseAgents returns the agent for each role that is named, and under "" the
// one for the others.
func parseAgents(setup *game.Setup, flags []string) (map[string]string, error) {
	chosen := map[string]string{}
	for _, flag := range flags {
		role, name, named := strings.Cut(flag, "=")
		if !named {
			role, name = "", flag
		} else if _, err := choice.Find(setup.Spec.Roles, func(r game.Role) string { return r.Name }, role, setup.Config.Game+" has no role"); err != nil {
			return nil, err
		}
		if _, err := agent.Find(setup, name); err != nil {
			return nil, err
		}
		if chosen[role] != "" {
			return nil, fmt.Errorf("--agent gives both %s and %s to %s", chosen[role], name, cmp.Or(role, "every role"))
		}
		chosen[role] = name
	}
	return chosen, nil
}

func (c *cast) agents() map[string]string {
	agents := map[string]string{}
	for _, seat := range c.seats {
		agents[seat.Player] = seat.Agent
	}
	return agents
}

func (c *cast) String() string {
	return strings.Join(choice.Names(c.seats, func(s trial.Seat) string { return s.Player + "=" + s.Agent }), ", ")
}
