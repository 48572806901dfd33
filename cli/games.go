package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/disk"
)

// settings are the flags that configure a game.
type settings struct {
	Preset string   `help:"The preset, if not the game's first." placeholder:"P"`
	Set    []string `help:"Set a parameter. \"drillhall games GAME\" lists them." placeholder:"KEY=VALUE" sep:"none"`
}

func (s *settings) configure(games game.Catalog, name string) (game.Game, *game.Setup, error) {
	g, err := games.Find(name)
	if err != nil {
		return g, nil, err
	}
	set := map[string]string{}
	for _, setting := range s.Set {
		key, value, ok := strings.Cut(setting, "=")
		if key = strings.TrimSpace(key); !ok {
			return g, nil, fmt.Errorf("--set %s has no value; write KEY=VALUE, such as duration=30s", setting)
		}
		if _, again := set[key]; again {
			return g, nil, fmt.Errorf("--set gives %s twice", key)
		}
		set[key] = value
	}
	setup, err := g.ConfigureIn(disk.FS{}, s.Preset, set)
	if err != nil {
		return g, nil, err
	}
	for _, warning := range setup.Spec.Warnings {
		fmt.Fprintln(os.Stderr, "Warning:", warning)
	}
	return g, setup, nil
}

type gamesCmd struct {
	Game string `arg:"" optional:"" help:"The game to describe."`
	settings
}

func (c *gamesCmd) Run(games game.Catalog) error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if c.Game == "" {
		fmt.Fprintln(w, "GAME\tTITLE\tPRESETS")
		for _, g := range games {
			fmt.Fprintf(w, "%s\t%s\t%s\n", g.Name, g.Title, strings.Join(choice.Names(g.Presets, func(p game.Preset) string { return p.Name }), ", "))
		}
		return w.Flush()
	}

	g, setup, err := c.configure(games, c.Game)
	if err != nil {
		return err
	}
	preset, err := g.Preset(c.Preset)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "%s (%s), rules version %d. What follows the presets is for %s; see others with --preset.\n", g.Title, g.Name, g.Version, preset.Name)
	fmt.Fprintln(w, "\nPRESET")
	for _, p := range g.Presets {
		fmt.Fprintf(w, "%s\t%s\n", p.Name, p.Doc)
	}
	describeControls(w, setup.Spec)
	fmt.Fprintln(w, "\nAGENT")
	for _, kind := range agent.Kinds(setup) {
		if kind.Coach {
			kind.Name += " (coach)"
		}
		fmt.Fprintf(w, "%s\t%s\n", kind.Name, kind.Doc)
	}
	fmt.Fprintln(w, "\nSCORE")
	for _, score := range setup.Spec.Scores {
		fmt.Fprintf(w, "%s\t%s\n", score.Name, withUnit(score.Doc, score.Unit))
	}
	describeParams(w, preset, setup.Config)
	return w.Flush()
}

func describeControls(w io.Writer, spec game.Spec) {
	fmt.Fprintln(w, "\nCONTROL\tKIND\tROLE\tDEFAULT DEVICE\tBINDINGS")
	for _, c := range spec.Controls {
		var role string
		if i := slices.IndexFunc(spec.Roles, func(r game.Role) bool { return r.Holds(c.Name) }); i >= 0 {
			role = spec.Roles[i].Name
		}
		var bindings []string
		for _, device := range slices.Sorted(maps.Keys(c.Bindings)) {
			bindings = append(bindings, fmt.Sprintf("%s %s", device, strings.Join(c.Bindings[device], "/")))
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\n", c.Name, c.Kind, role, c.Device, strings.Join(bindings, ", "))
	}
}

func describeParams(w io.Writer, preset game.Preset, config game.Config) {
	fmt.Fprintln(w, "\nPARAMETER\tVALUE\tRANGE\tMEANING")
	for _, p := range preset.Params {
		value, meaning, allowed := cmp.Or(config.Params[p.Name], "unset"), withUnit(p.Doc, p.Unit), p.Type
		if p.Min != "" {
			allowed = p.Min + " to " + p.Max
		}
		if p.Type == "list" { // too long for its column
			value, meaning = "list", meaning+": "+value
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", p.Name, value, allowed, meaning)
	}
}

func withUnit(doc, unit string) string {
	if unit == "" {
		return doc
	}
	return doc + " (" + unit + ")"
}
