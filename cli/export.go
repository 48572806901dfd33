package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/export"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
)

type exportCmd struct {
	Data   string `required:"" help:"The data folder, which a server may be using." placeholder:"DIR"`
	Out    string `required:"" help:"The folder to write. An earlier export there is replaced." placeholder:"DIR"`
	Format string `enum:"csv" default:"csv" help:"The format of the tables: ${enum}."`
	Ticks  bool   `help:"Also write every tick and every input."`
}

func (c *exportCmd) Run(ctx context.Context) error {
	st, err := store.OpenExisting(ctx, c.Data)
	if err != nil {
		return err
	}
	defer st.Close()
	studies, err := st.AllRecords(ctx)
	if err != nil {
		return err
	}

	options := export.Options{Tables: export.Summaries, Progress: showProgress("recordings")}
	if options.Strays, err = st.Strays(ctx); err != nil {
		return err
	}
	if c.Ticks {
		options.Tables = slices.Concat(export.Summaries, export.Details)
	}
	written, err := export.Write(ctx, st, studies, c.Out, options)
	for _, table := range written {
		fmt.Printf("%s: %s\n", filepath.Join(c.Out, table.File), count(table.Rows, "row"))
	}
	if written != nil {
		where, _ := filepath.Abs(c.Out) // it has just been written to
		noteCopy(ctx, st, "an export to "+where)
	}
	return err
}

// noteCopy only warns of a failure, since a folder that cannot be written to can still be read.
func noteCopy(ctx context.Context, st *store.Store, what string) {
	if err := st.NoteCopy(ctx, 0, ledger.Copy{At: time.Now(), By: commandLine, What: what}); err != nil {
		fmt.Fprintf(os.Stderr, "This copy will not be listed when someone withdraws: %v\n", err)
	}
}
