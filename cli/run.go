package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/export"
	"github.com/drillhall/drillhall/internal/stdout"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
)

type runCmd struct {
	Game string `arg:"" predictor:"game" help:"The game to play."`
	settings
	Seed      uint64   `default:"1" help:"The first game's seed (default: ${default}). Each later game takes the next." placeholder:"N"`
	Games     int      `default:"1" help:"How many games to play." placeholder:"N"`
	Agent     []string `help:"Who plays a role, each role of a group such as allied, or every role that is not named (default: expert, or idle with --inputs): a built-in name, FILE.star, FILE.asl, exec:COMMAND, remote, or human for a person in a browser. The role coach advises." placeholder:"[ROLE=]AGENT" sep:"none"`
	Reaction  []string `help:"Give an agent, or every player, a reaction time, such as 250ms." placeholder:"[ROLE=]TIME" sep:"none"`
	ErrorRate []string `help:"Have an agent, or every player, act at random in this share of ticks, from 0 to 1." placeholder:"[ROLE=]RATE" sep:"none"`
	agentFlags

	Watch  bool `help:"Play in real time, and print a link at which any number can watch."`
	NoOpen bool `help:"Only print the links, and open no browser."`

	Inputs     string `help:"Work controls from a table with a tick column and one for each control, and stop after its last row." placeholder:"CSV"`
	Trace      string `help:"Write the state after every tick." placeholder:"CSV"`
	Record     string `help:"Write the recording. With several games, each file's name gains its seed." placeholder:"FILE"`
	Statistics string `help:"Write the game's own statistics as text, if it has any, with files named in the same way." placeholder:"FILE"`
	JSON       bool   `help:"Print the results as JSON."`
}

func (c *runCmd) Validate() error {
	const most = 1_000_000
	if c.Games < 1 || c.Games > most {
		return fmt.Errorf("--games must be from 1 to %d", most)
	}
	if inputs, err := os.Stat(c.Inputs); err == nil {
		for _, path := range []string{c.Trace, c.Record, c.Statistics} {
			if output, err := os.Stat(path); err == nil && os.SameFile(inputs, output) {
				return fmt.Errorf("writing %s would overwrite the inputs", path)
			}
		}
	}
	return c.check()
}

func (c *runCmd) Run(ctx context.Context, games game.Catalog) (err error) {
	_, setup, err := c.configure(games, c.Game)
	if err != nil {
		return err
	}
	if c.Statistics != "" {
		if err := hasStatistics(setup); err != nil {
			return err
		}
	}
	cast, err := newCast(setup, c)
	if err != nil {
		return err
	}
	if cast.remotes != nil || cast.people != nil || c.Watch {
		if cast.venue, err = openVenue(ctx, c, cast, games, setup.Assets); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, cast.venue.close()) }()
	}
	if setup.Spec.Direction != nil {
		bus, err := dispatch.EmbedDirector()
		if err != nil {
			return err
		}
		defer bus.Close()
		cast.direct = bus.Direct
	}
	var trace *export.Ticks
	if c.Trace != "" {
		f, createErr := os.Create(c.Trace)
		if createErr != nil {
			return createErr
		}
		trace = export.NewTicks(f, setup.Spec.Table.Columns)
		defer func() { err = errors.Join(err, trace.Close(), f.Close()) }()
	}

	results, progress := make([]played, c.Games), showProgress("games")
	for i := range results {
		seed := c.Seed + uint64(i)
		if results[i], err = c.play(ctx, games, setup, cast, seed, trace); err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
		progress(i+1, c.Games)
	}
	if ticks := results[0].Ticks; ticks < cast.limit {
		fmt.Fprintf(os.Stderr, "The game ended at tick %d, before the last row of %s, at tick %d.\n", ticks, c.Inputs, cast.limit)
	}
	if c.JSON {
		err = stdout.JSON(results)
	} else {
		err = printResults(setup, cast, results)
	}
	return errors.Join(err, reportConduct(cast, results))
}

func (c *runCmd) play(ctx context.Context, games game.Catalog, setup *game.Setup, cast *cast, seed uint64, trace *export.Ticks) (played, error) {
	var file bytes.Buffer
	var advice []recording.Advice
	options := trial.Options{
		Agents: cast.scripts, Programs: cast.programs, Direct: cast.direct, Advised: func(a recording.Advice) { advice = append(advice, a) },
		Log: func(player, line string) { fmt.Fprintf(os.Stderr, "[%s] %s\n", player, line) },
	}
	if c.Record != "" || trace != nil {
		options.Record = trial.RecordTo(&file)
	}
	if c.Record != "" {
		options.Transcript = func() (io.WriteCloser, error) { return os.Create(annex.Transcript(c.pathFor(c.Record, seed))) }
	}
	spec := trial.Spec{
		Attempt: fmt.Sprintf("seed-%d", seed), Config: setup.Config, Seed: seed, Seats: cast.seats, Lockstep: true, Limit: cast.limit,
		Deadline: c.Deadline, Coaching: trial.Coaching{During: true, After: true},
	}
	if spec.Paced, spec.Interpolate = c.Watch, c.Watch; cast.people != nil {
		spec.Lockstep, spec.Paced, spec.Interpolate, spec.Absence = false, false, true, trial.Informal
	}
	if cast.venue != nil {
		if err := cast.venue.await(ctx); err != nil {
			return played{}, err
		}
	}
	t, err := trial.New(spec, games, options)
	if err == nil && cast.venue != nil {
		err = cast.venue.offer(&spec, t)
	}
	if err != nil {
		return played{}, err
	}
	result := t.Run(ctx)
	if c.Record != "" {
		err = os.WriteFile(c.pathFor(c.Record, seed), file.Bytes(), 0o644)
	}
	if c.Record != "" && err == nil {
		err = asset.Write(filepath.Dir(c.Record), setup.Assets)
	}
	if result.Status != recording.Completed {
		err = errors.Join(err, fmt.Errorf("%s after %d ticks: %s", result.Status, result.Ticks, result.Reason))
	}
	if err == nil && trace != nil {
		err = addTrace(trace, &file)
	}
	if err != nil {
		return played{}, err
	} else if c.Statistics != "" {
		err = os.WriteFile(c.pathFor(c.Statistics, seed), []byte(t.Statistics().String()), 0o644)
	}
	return played{seed, result.Ticks, cast.agents(), result.Scores, result.Agents, advice, t.Statistics()}, err
}

// addTrace goes by way of the recording, as an export does, so that the two
// cannot differ.
func addTrace(trace *export.Ticks, file io.Reader) error {
	r, err := recording.NewReader(file)
	if err != nil {
		return err
	}
	defer r.Close()
	return trace.Add(r)
}

// pathFor returns the file for one game.
func (c *runCmd) pathFor(path string, seed uint64) string {
	if c.Games == 1 {
		return path
	}
	ext := recording.Ext
	if !strings.HasSuffix(path, ext) {
		ext = filepath.Ext(path)
	}
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ext), seed, ext)
}
