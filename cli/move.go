package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/drillhall/drillhall/internal/store"
)

type moveCmd struct {
	To   string `arg:"" help:"Where to: the URL of an empty PostgreSQL database, or the word sqlite."`
	Data string `help:"The data folder, which no server may be using (default: ${default})." default:"${data}" placeholder:"DIR"`
}

func (c *moveCmd) Run(ctx context.Context) error {
	rows, left, err := store.Move(ctx, c.Data, c.To)
	if err != nil {
		return err
	}
	fmt.Printf("Moved and checked %s. Every command now finds them through %s.\n", count(rows, "row"), c.Data)
	fmt.Fprintf(os.Stderr, "The old data remain in %s. Delete them when you are sure, since later withdrawals will not reach them.\n", left)
	return nil
}
