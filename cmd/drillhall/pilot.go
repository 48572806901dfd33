package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/drillhall/drillhall/internal/pilot"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

type pilotCmd struct {
	File  string  `arg:"" help:"The study file."`
	Data  string  `required:"" help:"The folder that takes the results." placeholder:"DIR"`
	Teams *int    `help:"Teams in each condition, in place of the study's quotas." placeholder:"N"`
	Seed  *uint64 `help:"A seed, in place of the study's." placeholder:"N"`
	JSON  bool    `help:"Print the summary as JSON."`
}

func (c *pilotCmd) Validate() error {
	const most = 10_000
	if c.Teams != nil && (*c.Teams < 1 || *c.Teams > most) {
		return fmt.Errorf("--teams must be from 1 to %d", most)
	}
	return nil
}

func (c *pilotCmd) Run(ctx context.Context) (err error) {
	plan, err := study.LoadFile(c.File, games)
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

	s, err := openSite(ctx, c.Data, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	earlier, err := s.store.Studies(ctx)
	if err != nil {
		return err
	}
	if len(earlier) > 0 {
		fmt.Fprintf(os.Stderr, "%s already holds other runs, which an export will include beside this pilot.\n", c.Data)
	}

	summary, err := pilot.Run(ctx, s.hub, plan, showProgress("trials"))
	if err != nil {
		return fmt.Errorf("the pilot stopped after %d of %d trials: %w", summary.Completed, summary.Planned, err)
	}
	for _, ending := range wire.Endings() {
		if n := summary.Endings[ending]; n > 0 && ending != wire.Finished {
			fmt.Fprintf(os.Stderr, "%s ended as %s. Bots are punctual, so check that the schedule has slots and time enough.\n", count(n, "bot"), ending)
		}
	}
	if c.JSON {
		return printJSON(summary)
	}
	fmt.Printf("%s in %s completed %d of %s.\n",
		count(summary.Participants, "bot"), count(summary.Teams, "team"), summary.Completed, count(summary.Planned, "trial"))
	return nil
}
