package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/results"
	"github.com/drillhall/drillhall/internal/store"
)

type resultsCmd struct {
	Data  string `required:"" help:"The data folder, which a server may be using." placeholder:"DIR"`
	Out   string `help:"The page to write, as one file that needs no other." placeholder:"FILE.html"`
	Study string `help:"The study, if the folder holds several. NAME:pilot is its latest pilot." placeholder:"NAME"`
	JSON  bool   `help:"Print the figures as JSON."`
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

func (c *resultsCmd) Run(ctx context.Context) error {
	st, err := store.OpenExisting(ctx, c.Data)
	if err != nil {
		return err
	}
	defer st.Close()
	studies, err := st.Studies(ctx)
	if err != nil {
		return err
	}
	study, err := c.choose(studies)
	if err != nil {
		return err
	}
	records, err := st.Records(ctx, study)
	if err != nil {
		return err
	}
	figures := results.Of(records)
	if c.Out != "" {
		if err := store.WriteFile(c.Out, func(f *os.File) error { return figures.WritePage(f) }); err != nil {
			return fmt.Errorf("cannot write %s: %w", c.Out, err)
		}
	}
	if c.JSON {
		return printJSON(figures)
	}
	fmt.Printf("%s: %s, with %s in %s\n", c.Out, studyLabel(study), count(figures.Enrolled, "participant"), count(len(figures.Arms), "condition"))
	return nil
}

// studyLabel tells a study from its pilots, which have its name.
func studyLabel(s *store.Study) string {
	if s.Pilot {
		return s.Name + ":pilot"
	}
	return s.Name
}

// choose takes a bare name for the real study, or for its latest pilot if it has only been piloted.
func (c *resultsCmd) choose(studies []*store.Study) (*store.Study, error) {
	studies = slices.DeleteFunc(studies, func(s *store.Study) bool { return s.Name == store.SelfTest })
	if len(studies) == 0 {
		return nil, fmt.Errorf("%s holds no study", c.Data)
	}
	labels := slices.Compact(slices.Sorted(slices.Values(choice.Names(studies, studyLabel))))
	name := c.Study
	if name == "" {
		if name = studies[0].Name; slices.ContainsFunc(studies, func(s *store.Study) bool { return s.Name != name }) {
			return nil, fmt.Errorf("%s holds several studies, so name one with --study; %s", c.Data, choice.Hint("", labels))
		}
	}
	for _, wanted := range []string{name, name + ":pilot"} {
		for _, s := range slices.Backward(studies) {
			if studyLabel(s) == wanted {
				return s, nil
			}
		}
	}
	return nil, fmt.Errorf("%s has no study %q; %s", c.Data, name, choice.Hint(name, labels))
}
