package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/internal/pilot"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/drillhall/drillhall/internal/stdout"
	"github.com/drillhall/drillhall/wire"
)

type pilotCmd struct {
	File   studyFile `arg:"" help:"The study file."`
	Data   string    `help:"The folder that takes the results (default: ${default})." default:"drillhall-pilot" placeholder:"DIR"`
	Teams  *int      `help:"Teams in each condition, in place of the study's quotas." placeholder:"N"`
	Seed   *uint64   `help:"A seed, in place of the study's." placeholder:"N"`
	Faults bool      `help:"Go through real sockets, with bots that lag, drop, join twice and never return."`
	JSON   bool      `help:"Print the summary as JSON."`

	bindings
	agentFlags
}

func (c *pilotCmd) Validate() error {
	const most = 10_000
	if c.Teams != nil && (*c.Teams < 1 || *c.Teams > most) {
		return fmt.Errorf("--teams must be from 1 to %d", most)
	}
	return c.check()
}

func (c *pilotCmd) Run(ctx context.Context, games game.Catalog) (err error) {
	plan, err := c.File.load(games)
	if err != nil {
		return err
	}
	if c.Seed != nil {
		plan.Seed = *c.Seed
	}
	if c.Teams != nil {
		for _, condition := range plan.Conditions {
			condition.Teams = *c.Teams
		}
	}

	programs, err := c.programs()
	if err != nil {
		return err
	}
	s, err := site.Open(ctx, site.Config{Dir: c.Data, Games: games, Programs: programs, Trials: new(pilotTrials), Unguarded: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if err := s.Hub.CheckBound(plan); err != nil {
		return err
	}
	earlier, err := s.Store.Studies(ctx)
	if err != nil {
		return err
	}
	if len(earlier) > 0 {
		fmt.Fprintf(os.Stderr, "%s already holds other runs. An export includes them all, unless it is given --study %s:pilot.\n", c.Data, plan.Name)
	}

	options := pilot.Options{Progress: showProgress("trials"), Deadline: c.Deadline}
	if remotes := slices.DeleteFunc(plan.Outsiders(), actor.IsProgram); c.Faults || len(remotes) > 0 {
		root, stop, err := listen(ctx, c.Listen, s.Handler())
		if err != nil {
			return err
		}
		defer func() { s.Hub.Remotes().Finish(); _ = stop() }() // the pilot's own result matters more
		if c.Faults {
			options.Faults = &client.Server{}
			options.Faults.Root, err = url.Parse(root)
		}
		if err := errors.Join(err, awaitRemotes(ctx, s.Hub.Remotes(), root, remotes)); err != nil {
			return err
		}
	}
	summary, err := pilot.Run(ctx, s.Hub, plan, options)
	if err != nil {
		return fmt.Errorf("the pilot with seed %d stopped after %d of %d trials: %w", plan.Seed, summary.Completed, summary.Planned, err)
	}
	for _, name := range slices.Sorted(maps.Keys(summary.Agents)) {
		warnOfConduct(name, summary.Agents[name])
	}
	for _, ending := range wire.Endings() {
		if n := summary.Endings[ending]; n > 0 && ending != wire.Finished && !c.Faults {
			fmt.Fprintf(os.Stderr, "%s ended as %s. Bots are punctual, so check that the schedule has slots and time enough.\n", count(n, "bot"), ending)
		}
	}
	if c.JSON {
		return stdout.JSON(summary)
	}
	fmt.Printf("%s in %s completed %d of %s.\n",
		count(summary.Participants, "bot"), count(summary.Teams, "team"), summary.Completed, count(summary.Planned, "trial"))
	if c.Faults {
		fmt.Printf("Interrupted: %d.\nFaults: %s.\nEndings: %s.\n", summary.Interrupted, tally(summary.Faults), tally(summary.Endings))
	}
	fmt.Fprintf(os.Stderr, "To see their curves, run: drillhall results%s --study %s:pilot\nTo open the study to people, run: drillhall serve %s\n", dataFlag(c.Data), plan.Name, c.File)
	return nil
}

func tally[K ~string](counts map[K]int) string {
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[key], strings.ReplaceAll(string(key), "_", " ")))
	}
	return strings.Join(parts, ", ")
}

// pilotTrials is how many run at once, which in lockstep costs only memory.
const pilotTrials = 1000
