package analyze

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/stdout"
	"github.com/drillhall/drillhall/internal/tactics"
)

type rulesCmd struct {
	Files []string `arg:"" name:"file" help:"Recordings, or folders of them. Every fourth game is held out to test the rules."`
	Most  int      `default:"24" help:"The most rules to find (default: ${default})." placeholder:"N"`
	Out   string   `help:"Write an agent that drives by the rules." placeholder:"FILE.star"`
	JSON  bool     `help:"Print the results as JSON."`
}

func (c *rulesCmd) Validate() error {
	const most = 100
	switch {
	case c.Most < 1 || c.Most > most:
		return fmt.Errorf("--most must be from 1 to %d", most)
	case c.Out != "" && !strings.HasSuffix(c.Out, ".star"):
		return fmt.Errorf("--out names the agent to write, so it must end in .star, and %q does not", c.Out)
	}
	return nil
}

func (c *rulesCmd) Run(ctx context.Context) error {
	games, err := readAll(ctx, c.Files)
	if err != nil {
		return err
	}
	by := games[0].by
	if i := slices.IndexFunc(games, func(g played) bool { return g.by != by }); i >= 0 {
		return fmt.Errorf("some of the games were played by %v and some by %v, so the rules would be nobody's; name one or the other", by, games[i].by)
	}
	rules, err := tactics.Extract(playsOf(games), c.Most)
	if err != nil {
		return err
	}
	if c.Out != "" {
		if err := os.WriteFile(c.Out, []byte(rules.Script()), 0o644); err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "To see them drive: drillhall run driving --agent %s --games 100\n", c.Out)
	}
	if c.JSON {
		return stdout.JSON(map[string]any{"played_by": by.String(), "rules": rules.Table(), "fit": rules.Fit})
	}
	fit := rules.Fit
	fmt.Printf("Rules from %d games played by %v. Bearings are in degrees to the right of the heading.\n", fit.LearntRuns, by)
	fmt.Print("They are for a current obstacle on the right. For one on the left, swap left and right.\n\n")
	if err := printTable(rules.Table()); err != nil {
		return err
	}
	fmt.Printf("\nHeld-out games: %d, with %d ticks.\n", fit.HeldOutRuns, fit.Ticks)
	fmt.Printf("Accuracy: %.1f%%. Always giving the commonest decision: %.1f%%.\n", fit.Accuracy, fit.Baseline)
	fmt.Printf("Mean of the accuracies for F, L and R: %.1f%%.\n", fit.Balanced)
	return nil
}
