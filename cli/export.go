package cli

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/archive"
	"github.com/drillhall/drillhall/internal/export"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
)

// length holds the flags that choose tables.
type length struct {
	Summary bool `xor:"length" help:"Write only the tables that need no recording, which takes seconds: none of events or seats."`
	Ticks   bool `xor:"length" help:"Also write every tick and every input."`
}

func (l *length) options(ctx context.Context, st *store.Store, games game.Catalog) (_ export.Options, err error) {
	const mostReaders = 4 // one writer cannot keep up with more
	options := export.Options{Tables: export.Usual, Games: games, Readers: min(runtime.GOMAXPROCS(0), mostReaders), Progress: showProgress("recordings")}
	if l.Summary {
		options.Tables = export.Summaries
	} else if l.Ticks {
		options.Tables = export.All
	}
	options.Strays, err = st.Strays(ctx)
	return options, err
}

type exportCmd struct {
	source
	Out    string        `help:"The folder to write (default: ${default}). An earlier export there is replaced." default:"drillhall-tables" placeholder:"DIR"`
	Format export.Format `enum:"csv,parquet,xlsx" default:"csv" help:"The format of the tables: ${enum}." placeholder:"FORMAT"`
	length
}

func (c *exportCmd) Run(ctx context.Context, games game.Catalog) error {
	st, studies, err := c.read(ctx)
	if err != nil {
		return err
	}
	defer st.Close()
	options, err := c.options(ctx, st, games)
	if err != nil {
		return err
	}
	options.Format = c.Format
	if c.Ticks && os.Getenv("GOMEMLIMIT") == "" {
		// Ticks stream through, so most of the heap would be garbage that is not yet collected.
		debug.SetMemoryLimit(200 << 20)
	}
	written, err := export.Write(ctx, st, studies, c.Out, options)
	if written == nil {
		return err
	}
	for _, file := range written.Files {
		if file.Rows != nil {
			fmt.Printf("%s: %s\n", filepath.Join(c.Out, file.Path), count(*file.Rows, "row"))
		}
	}
	if slices.ContainsFunc(studies, func(r *store.Records) bool { return r.Study.Pilot }) {
		fmt.Fprintln(os.Stderr, "Rows in which pilot is 1 were played by bots.")
	}
	fmt.Fprintf(os.Stderr, "The scores are in the table of trials, and the codebook in %s explains every column.\n", c.Out)
	noteCopy(ctx, st, "an export to "+absolute(c.Out))
	return err
}

type archiveCmd struct {
	source
	Out    string   `required:"" help:"The ZIP file to write." placeholder:"FILE"`
	Agreed []string `help:"Include only the people who ticked this option of the consent form." placeholder:"OPTION"`
	length
}

func (c *archiveCmd) Validate() error {
	if _, err := os.Stat(c.Out); err == nil {
		return fmt.Errorf("%s exists already; choose another name, so that no archive is lost", c.Out)
	} else if c.Out != "" && filepath.Ext(c.Out) != ".zip" {
		return fmt.Errorf("--out names a file that ends in .zip, such as %s.zip", c.Out)
	}
	return nil
}

func (c *archiveCmd) Run(ctx context.Context, games game.Catalog) error {
	st, studies, err := c.read(ctx)
	if err != nil {
		return err
	}
	defer st.Close()
	options, err := c.options(ctx, st, games)
	if err != nil {
		return err
	}
	options.Progress = showProgress("steps")
	written, err := archive.Write(ctx, st, studies, c.Out, archive.Options{Options: options, Agreed: c.Agreed})
	if written == nil {
		return err
	}
	fmt.Printf("%s: %s\n", c.Out, count(len(written.Files), "file"))
	for _, note := range written.Withheld {
		fmt.Printf("Left out: %s.\n", note)
	}
	declined := archive.Declined(studies)
	for _, option := range slices.Sorted(maps.Keys(declined)) {
		if n := declined[option]; n > 0 && !slices.Contains(c.Agreed, option) {
			fmt.Fprintf(os.Stderr, "%s did not tick the consent option %q. To leave them out, add --agreed %[2]s.\n", count(n, "participant"), option)
		}
	}
	fmt.Fprintln(os.Stderr, "Before you publish it, read what people typed, and remember that the study's files have any password and completion codes.")
	noteCopy(ctx, st, "an archive at "+absolute(c.Out))
	return err
}

func absolute(path string) string {
	where, _ := filepath.Abs(path) // it has just been written to
	return where
}

// noteCopy only warns of a failure, since a folder that cannot be written to can still be read.
func noteCopy(ctx context.Context, st *store.Store, what string) {
	if err := st.NoteCopy(ctx, 0, ledger.Copy{At: time.Now(), By: commandLine, What: what}); err != nil {
		fmt.Fprintf(os.Stderr, "This copy will not be listed when someone withdraws: %v\n", err)
	}
}
