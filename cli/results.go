package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/results"
	"github.com/drillhall/drillhall/internal/stdout"
	"github.com/drillhall/drillhall/internal/store"
)

type resultsCmd struct {
	source
	Out  string `help:"The page to write, as one file that needs no other (default: drillhall-results.html, unless --json is given)." placeholder:"FILE.html"`
	JSON bool   `help:"Print the figures as JSON."`
}

func (c *resultsCmd) Validate() error {
	if name := strings.ToLower(c.Out); name != "" && !strings.HasSuffix(name, ".html") && !strings.HasSuffix(name, ".htm") {
		return fmt.Errorf("--out names the page to write, so it must end in .html, and %q does not", c.Out)
	}
	return nil
}

func (c *resultsCmd) Run(ctx context.Context, games game.Catalog) error {
	st, studies, err := c.read(ctx)
	if err != nil {
		return err
	}
	defer st.Close()
	if len(studies) == 0 {
		return fmt.Errorf("%s holds no study", c.Data)
	}
	name := studies[0].Study.Name
	if slices.ContainsFunc(studies, func(r *store.Records) bool { return r.Study.Name != name }) {
		return fmt.Errorf("%s holds several studies, so name one with --study; %s", c.Data, choice.Hint("", labels(studies)))
	}
	records, err := c.find(studies, name)
	if err != nil {
		return err
	}
	figures := results.Of(records, results.Source{Games: games, Path: st.Path})
	if c.Out == "" && !c.JSON {
		c.Out = "drillhall-results.html"
	}
	if c.Out != "" {
		if err := store.WriteFile(c.Out, func(f *os.File) error { return figures.WritePage(f) }); err != nil {
			return fmt.Errorf("cannot write %s: %w", c.Out, err)
		}
	}
	if c.JSON {
		return stdout.JSON(figures)
	}
	who := count(figures.Enrolled, "participant")
	if figures.Pilot {
		who = count(figures.Enrolled, "bot")
	}
	if len(figures.Arms) > 0 {
		who += " in " + count(len(figures.Arms), "condition")
	}
	fmt.Printf("%s: %s, with %s\n", c.Out, label(records), who)
	flags := dataFlag(c.Data)
	if c.Study != "" || len(studies) > 1 {
		flags += " --study " + label(records)
	}
	fmt.Fprintf(os.Stderr, "Open it in a browser. For the tables behind it, run: drillhall export%s\n", flags)
	return nil
}
