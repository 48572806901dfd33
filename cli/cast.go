package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/disk"
	"github.com/drillhall/drillhall/internal/group"
	"github.com/drillhall/drillhall/internal/quantity"
	"github.com/drillhall/drillhall/internal/script"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
)

// A cast is who plays in the run command. A table of inputs takes the controls
// that it has columns for, and each of the game's usual roles keeps the rest of
// its own for an agent.
type cast struct {
	seats    []trial.Seat
	scripts  map[string]agent.Agent  // by player
	programs map[string]actor.Source // by name
	limit    int                     // the table's last tick

	direct func(any, uint64) (trial.Director, error) // if the game has a director

	remotes []string // the agents that are
	people  []int    // the seats that they take
	venue   *venue   // if anyone is to connect
}

// human stands in place of an agent, for a person.
const human = "human"

func newCast(setup *game.Setup, flags *runCmd) (*cast, error) {
	roles := slices.Concat(setup.Spec.Roles, setup.Spec.Outsiders, []game.Role{trial.CoachRole()})
	chosen, err := byRole(setup, roles, "--agent", flags.Agent)
	if err != nil {
		return nil, err
	}
	for role, name := range chosen {
		if chosen[role], err = actor.Name(name); err != nil {
			return nil, err
		}
	}
	c := &cast{programs: map[string]actor.Source{}}
	usual := func(role string) string { return cmp.Or(setup.Spec.Agents[role], "expert") }
	scripted := game.Role{Name: "inputs"}
	if flags.Inputs != "" {
		s, err := script.Read(flags.Inputs, setup.Spec)
		if err != nil {
			return nil, err
		}
		usual, scripted.Controls = func(string) string { return "idle" }, s.Controls
		c.seats, c.scripts, c.limit = []trial.Seat{trial.AgentSeat(scripted, "table")}, map[string]agent.Agent{scripted.Name: s}, s.Ticks
	}
	if name := chosen[""]; name != "" && name != human { // even if no role is left for it
		if err := c.load(setup, game.Role{}, name); err != nil {
			return nil, err
		}
	}
	for i, role := range roles {
		role.Controls = slices.DeleteFunc(slices.Clone(role.Controls), scripted.Holds)
		own, _ := group.Find(chosen, role.Name)
		switch name := cmp.Or(own, chosen[""], usual(role.Name)); {
		case len(role.Controls) == 0 && chosen[role.Name] != "":
			return nil, fmt.Errorf("--agent %s=%s would have nothing to do, since %s works all of that role's controls", role.Name, name, flags.Inputs)
		case len(role.Controls) == 0, i >= len(setup.Spec.Roles) && chosen[role.Name] == "": // nobody need hold the rest
		case name == human && role.Holds(agent.Advise):
			return nil, errors.New("a person can coach only in a study")
		case name == human:
			seat := trial.Seat{Seat: recording.Seat{Player: role.Name}}
			seat.AddRole(role, setup.Spec)
			c.people, c.seats = append(c.people, len(c.seats)), append(c.seats, seat)
		default:
			if err := c.load(setup, role, name); errors.Is(err, fs.ErrNotExist) && own+chosen[""] == "" {
				return nil, fmt.Errorf("%w\nThe game's settings give that program to %s. To play without it, choose another with --agent", err, role.Name)
			} else if err != nil {
				return nil, err
			}
			c.seats = append(c.seats, trial.AgentSeat(role, name))
			if actor.IsRemote(name) && !slices.Contains(c.remotes, name) {
				c.remotes = append(c.remotes, name)
			}
		}
	}
	return c, errors.Join(c.handicap(setup, "--reaction", flags.Reaction, setReaction), c.handicap(setup, "--error-rate", flags.ErrorRate, setErrorRate))
}

// byRole reads flags of the form [ROLE=]VALUE, where a role may be a group. The one
// with no role comes under "".
func byRole(setup *game.Setup, roles []game.Role, name string, flags []string) (map[string]string, error) {
	chosen, names := map[string]string{}, group.With(choice.Names(roles, func(r game.Role) string { return r.Name }))
	for _, flag := range flags {
		role, value, named := strings.Cut(flag, "=")
		if !named || strings.ContainsAny(role, `:/\`) { // the sign belongs to a command or a path
			role, value = "", flag
		} else if _, err := choice.Find(names, func(s string) string { return s }, role, setup.Config.Game+" has no role"); err != nil {
			return nil, err
		}
		if value == "" {
			return nil, fmt.Errorf("%s %s has no value", name, flag)
		} else if chosen[role] != "" {
			return nil, fmt.Errorf("%s gives both %s and %s to %s", name, chosen[role], value, cmp.Or(role, "every role"))
		}
		chosen[role] = value
	}
	return chosen, nil
}

// load makes sure that an agent can take a role, before any game is played.
func (c *cast) load(setup *game.Setup, role game.Role, name string) (err error) {
	switch command, isCommand := strings.CutPrefix(name, actor.Exec); {
	case actor.IsRemote(name):
	case isCommand:
		c.programs[name], err = actor.Command(command)
	case actor.IsScript(name):
		if _, loaded := c.programs[name]; !loaded {
			var compiled actor.Compiled
			compiled, err = actor.Script(name, readScript, setup.Rules)
			c.programs[name] = compiled.Source
			for _, warning := range compiled.Warnings {
				fmt.Fprintln(os.Stderr, "Warning:", warning)
			}
		}
	default:
		if _, err = agent.FindFor(setup, role, name); err != nil && strings.ContainsAny(name, "./ ") {
			err = fmt.Errorf("%w\nA script's name ends in .star or .asl, and a program is given as \"exec:COMMAND\"", err)
		}
	}
	return err
}

func readScript(name string) (string, error) {
	return game.NewFolder(disk.FS{}).ReadText(name, actor.MaxScript)
}

// handicap sets one for each seat that a flag names, or for every player's.
func (c *cast) handicap(setup *game.Setup, name string, flags []string, set func(*recording.Seat, string) error) error {
	var roles []game.Role
	for _, s := range c.seats {
		roles = append(roles, game.Role{Name: s.Player})
	}
	chosen, err := byRole(setup, roles, name, flags)
	for i := 0; i < len(c.seats) && err == nil; i++ {
		seat := &c.seats[i].Seat
		value, named := group.Find(chosen, seat.Player)
		if named && seat.Agent == "" {
			return fmt.Errorf("%s is for agents, and a person plays %s", name, seat.Player)
		} else if !named && !seat.Coaches() && seat.Agent != "" {
			value = chosen[""]
		}
		if value != "" {
			err = set(seat, value)
		}
	}
	return err
}

func setReaction(seat *recording.Seat, text string) error {
	d, err := quantity.Duration(text)
	if err != nil || d < 0 || d > actor.MaxReaction {
		return fmt.Errorf("--reaction is a time from 0 to %v with its unit, such as 250ms, not %q", actor.MaxReaction, text)
	}
	seat.Reaction = game.ToMillis(d)
	return nil
}

func setErrorRate(seat *recording.Seat, text string) (err error) {
	if seat.ErrorRate, err = actor.ParseErrorRate(text); err != nil {
		return fmt.Errorf("--error-rate cannot be %q: %w", text, err)
	}
	return nil
}

func (c *cast) agents() map[string]string {
	agents := map[string]string{}
	for _, seat := range c.seats {
		agents[seat.Player] = cmp.Or(seat.Agent, human)
	}
	return agents
}

// String names a group in place of its roles, if they all have one agent.
func (c *cast) String() string {
	var parts []string
	left := slices.Clone(c.seats)
	for _, name := range group.With(choice.Names(c.seats, func(s trial.Seat) string { return s.Player })) {
		within := func(s trial.Seat) bool { return group.Holds(name, s.Player) }
		agents := map[string]bool{}
		for _, s := range left {
			if within(s) {
				agents[cmp.Or(s.Agent, human)] = true
			}
		}
		for agent := range agents {
			if len(agents) == 1 {
				parts, left = append(parts, name+"="+agent), slices.DeleteFunc(left, within)
			}
		}
	}
	return strings.Join(parts, ", ")
}
