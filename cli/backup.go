package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/backup"
	"github.com/drillhall/drillhall/internal/stdout"
	"github.com/drillhall/drillhall/internal/store"
)

type backupCmd struct {
	Data string `help:"The data folder (default: ${default})." default:"${data}" placeholder:"DIR"`
	Out  string `help:"The file to write (default: one in this folder, named for the time)." placeholder:"FILE"`
	JSON bool   `help:"Print the summary as JSON."`
}

func (c *backupCmd) Run(ctx context.Context) error {
	if c.Out == "" {
		c.Out = time.Now().Format("drillhall-20060102-150405.zip")
	}
	st, err := store.OpenExisting(ctx, c.Data)
	if err != nil {
		return err
	}
	defer st.Close()
	// It is noted first, so that a folder restored from it knows of it too.
	noteCopy(ctx, st, "the backup "+filepath.Base(c.Out))
	summary, err := backup.Write(ctx, st, c.Out, showProgress("recordings"))
	if err != nil {
		return err
	}
	return report(summary, c.Out, c.JSON)
}

type restoreCmd struct {
	File    string `arg:"" help:"The backup."`
	Data    string `help:"The data folder to make (default: ${default})." default:"${data}" placeholder:"DIR"`
	Replace bool   `help:"Set aside a folder that is there already, and carry over its withdrawals."`
	JSON    bool   `help:"Print the summary as JSON."`
}

func (c *restoreCmd) Run(ctx context.Context) error {
	summary, kept, err := backup.Restore(ctx, c.File, c.Data, c.Replace)
	if kept != "" {
		fmt.Fprintf(os.Stderr, "The folder that was there is now %s. Delete it when you are sure, since later withdrawals will not reach it.\n", kept)
	}
	if err != nil {
		return err
	}
	if kept == "" {
		fmt.Fprintf(os.Stderr, "If anyone has withdrawn since this backup, put their receipts in %s/withdrawals before you serve or export it.\n", c.Data)
	}
	return report(summary, c.Data, c.JSON)
}

// report fails if any recording is missing, though all the rest has been copied.
func report(summary backup.Summary, where string, asJSON bool) (err error) {
	if asJSON {
		err = stdout.JSON(summary)
	} else {
		fmt.Printf("%s holds %s, with %s.\n", where, count(summary.Studies, "study"), count(summary.Recordings, "recording"))
	}
	if summary.Missing != nil {
		return fmt.Errorf("the database names these recordings, which were not there:\n  %s", strings.Join(summary.Missing, "\n  "))
	}
	return err
}
