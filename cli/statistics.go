package cli

import (
	"fmt"
	"os"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/stdout"
	"github.com/drillhall/drillhall/recording"
)

type statisticsCmd struct {
	File string `arg:"" help:"The recording."`
	JSON bool   `help:"Print them as JSON."`
}

func (c *statisticsCmd) Run(games game.Catalog) error {
	statistics, err := c.read(games)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	} else if c.JSON {
		return stdout.JSON(statistics)
	}
	_, err = fmt.Print(statistics)
	return err
}

// read goes by the last stored state, as a replay would.
func (c *statisticsCmd) read(games game.Catalog) (fmt.Stringer, error) {
	r, err := recording.Open(c.File)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	setup, err := games.Approximate(r.Header.Config)
	if err != nil {
		return nil, err
	} else if err := hasStatistics(setup); err != nil {
		return nil, err
	}
	var last []byte
	for r.Next() {
		last = append(last[:0], r.Tick().State...)
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	state, err := setup.Rules.Restore(last)
	if err != nil {
		return nil, err
	}
	if result := r.Result(); result == nil || result.Status != recording.Completed {
		fmt.Fprintf(os.Stderr, "Warning: this game was not completed, so these are as far as tick %d.\n", r.Tick().Tick)
	}
	return state.(game.Statistician).Statistics(), nil
}

func hasStatistics(setup *game.Setup) error {
	if _, ok := setup.Rules.New(0).(game.Statistician); !ok {
		return fmt.Errorf("%s has no statistics beyond its scores", setup.Config.Game)
	}
	return nil
}
