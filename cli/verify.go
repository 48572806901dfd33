package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/audit"
	"github.com/drillhall/drillhall/internal/store"
)

type verifyCmd struct {
	Paths []string `arg:"" name:"path" help:"A recording, or a folder of them. A data folder is also checked against its database."`
}

func (c *verifyCmd) Run(ctx context.Context, games game.Catalog) error {
	findings, err := audit.Check(ctx, c.Paths, games, showProgress("recordings"))
	if err != nil {
		return err
	}
	for _, path := range c.Paths {
		if dir := dataFolderAbove(path); dir != "" {
			fmt.Fprintf(os.Stderr, "To check against the database too, which finds missing and shortened recordings, verify %s.\n", dir)
			break
		}
	}
	tally := map[audit.Verdict]int{}
	for _, f := range findings {
		tally[f.Verdict]++
		switch f.Verdict {
		case audit.Verified:
		case audit.Failed:
			fmt.Fprintf(os.Stderr, "%s: %s\n", f.Path, f.Detail)
		case audit.Partial, audit.Unchecked:
			fmt.Printf("%s: %s\n", f.Path, f.Detail)
		}
	}
	fmt.Printf("%s: %d verified, %d verified as far as they go, %d not checked, %d failed\n", count(len(findings), "recording"),
		tally[audit.Verified], tally[audit.Partial], tally[audit.Unchecked], tally[audit.Failed])
	if n := tally[audit.Failed]; n > 0 {
		return fmt.Errorf("%s did not verify", count(n, "recording"))
	}
	return nil
}

// dataFolderAbove returns the data folder whose recordings include path, or "".
func dataFolderAbove(path string) string {
	for range 3 { // recordings/STUDY/FILE
		path = filepath.Join(path, "..")
		if _, err := os.Stat(filepath.Join(path, store.FileName)); err == nil {
			return path
		}
	}
	return ""
}
