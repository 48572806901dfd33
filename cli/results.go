package cli

import (
	"context"
	"errors"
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
	Out  string `help:"The page to write, as one file that needs no other." placeholder:"FILE.html"`
	JSON bool   `help:"Print the figures as JSON."`
}

func (c *resultsCmd) Validate() error {
	switch name := strings.ToLower(c.Out); {
	case name == "" && !c.JSON:
		return errors.New("give --out FILE.html, --json or both")
	case name != "" && !strings.HasSuffix(name, ".html") && !strings.HasSuffix(name, ".htm"):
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
	if c.Out != "" {
		if err := store.WriteFile(c.Out, func(f *os.File) error { return figures.WritePage(f) }); err != nil {
			return fmt.Errorf("cannot write %s: %w", c.Out, err)
		}
	}
	if c.JSON {
		return stdout.JSON(figures)
	}
	fmt.Printf("%s: %s, with %s in %s\n", c.Out, label(records), count(figures.Enrolled, "participant"), count(len(figures.Arms), "condition"))
	return nil
}
