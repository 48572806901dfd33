package cli

import (
	"context"
	"errors"
	"os"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/batch"
	"golang.org/x/term"
)

type batchCmd struct{}

func (batchCmd) Run(ctx context.Context, games game.Catalog) error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return errors.New("the Python package runs this command for its environments; see docs/python.md")
	}
	// A read of standard input cannot be cancelled, so it is left behind.
	served := make(chan error, 1)
	go func() { served <- batch.Serve(games, os.Stdin, os.Stdout) }()
	select {
	case err := <-served:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
