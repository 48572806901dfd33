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
	"github.com/drillhall/drillhall/internal/director"
	"github.com/drillhall/drillhall/internal/disk"
	"github.com/drillhall/drillhall/internal/group"
)

// settings are the flags that configure a game.
type settings struct {
	Preset string   `predictor:"preset" help:"The preset, if not the game's first." placeholder:"P"`
	Set    []string `help:"Set a parameter. \"drillhall games GAME\" lists them." placeholder:"KEY=VALUE" sep:"none"`
}

func (s *settings) values() (map[string]string, error) {
	set := map[string]string{}
	for _, setting := range s.Set {
		key, value, ok := strings.Cut(setting, "=")
		if key = strings.TrimSpace(key); !ok {
			return nil, fmt.Errorf("--set %s has no value; write KEY=VALUE, such as duration=30s", setting)
		}
		if _, again := set[key]; again {
			return nil, fmt.Errorf("--set gives %s twice", key)
		}
		set[key] = value
	}
	return set, nil
}

func (s *settings) configure(games game.Catalog, name string) (game.Game, *game.Setup, error) {
	g, err := games.Find(name)
	if err != nil {
		return g, nil, err
	}
	set, err := s.values()
	if err != nil {
		return g, nil, err
	}
	setup, err := g.ConfigureIn(disk.FS{}, s.Preset, set)
	if err == nil {
		err = director.CheckGame(setup.Spec)
	}
	if err != nil {
		return g, nil, err
	}
	for _, warning := range setup.Spec.Warnings {
		fmt.Fprintln(os.Stderr, "Warning:", warning)
	}
	return g, setup, nil
}

type gamesCmd struct {
	Game string `arg:"" predictor:"game" optional:"" help:"The game to describe."`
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

// describeControls goes by role, and lets the first of a run of alike roles stand for them all.
func describeControls(w io.Writer, spec game.Spec) {
	fmt.Fprintln(w, "\nCONTROL\tKIND\tROLE\tDEFAULT DEVICE\tBINDINGS")
	rows := func(role string, holds func(string) bool) string {
		var b strings.Builder
		for _, c := range spec.Controls {
			if !holds(c.Name) {
				continue
			}
			var ways []string
			for _, device := range slices.Sorted(maps.Keys(c.Bindings)) {
				ways = append(ways, fmt.Sprintf("%s %s", device, strings.Join(c.Bindings[device], "/")))
			}
			if len(c.Args) > 0 {
				ways = append(ways, "takes "+strings.Join(choice.Names(c.Args, func(a game.Arg) string { return a.Name }), ", "))
			}
			fmt.Fprintf(&b, "%s\t%s\t%s\t%s\t%s\n", c.Name, c.Kind, role, c.Device, strings.Join(ways, ", "))
		}
		return b.String()
	}
	names := choice.Names(spec.Roles, func(r game.Role) string { return r.Name })
	for first, last := range group.Alike(names, func(i int) string { return rows("", spec.Roles[i].Holds) }) {
		fmt.Fprint(w, rows(group.Span(names[first], names[last]), spec.Roles[first].Holds))
	}
	fmt.Fprint(w, rows("", func(control string) bool {
		return !slices.ContainsFunc(spec.Roles, func(r game.Role) bool { return r.Holds(control) })
	}))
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
