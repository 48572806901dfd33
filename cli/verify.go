package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/audit"
	"github.com/drillhall/drillhall/internal/store"
)

type verifyCmd struct {
	Paths []string `arg:"" name:"path" optional:"" help:"A recording, a folder of them, an archive or an export (default: ${data}). A data folder is also checked against its database, and an archive against its tables."`
	Data  []string `help:"Another way to give a data folder." placeholder:"DIR" sep:"none"`
}

func (c *verifyCmd) Run(ctx context.Context, games game.Catalog) error {
	if c.Paths = append(c.Paths, c.Data...); len(c.Paths) == 0 {
		c.Paths = []string{usualData}
	}
	report, err := audit.Check(ctx, c.Paths, games, showProgress("files"))
	if err != nil {
		return err
	}
	for _, path := range c.Paths {
		if dir := dataFolderAbove(path); dir != "" {
			fmt.Fprintf(os.Stderr, "To check against the database too, which finds missing and shortened recordings, verify %s.\n", dir)
			break
		}
	}
	for _, note := range report.Notes {
		fmt.Println(note)
	}
	var failures []string
	if findings, n := report.Recordings, printFindings(report.Recordings); len(findings) > 0 {
		fmt.Printf("%s: %d verified, %d verified as far as they go, %d not checked, %d failed\n",
			count(len(findings), "recording"), n[audit.Verified], n[audit.Partial], n[audit.Unchecked], n[audit.Failed])
		if n[audit.Failed] > 0 {
			failures = append(failures, count(n[audit.Failed], "recording"))
		}
	} else {
		fmt.Println("There are no recordings, so no score was recomputed.")
	}
	if findings, n := report.Files, printFindings(report.Files); len(findings) > 0 {
		fmt.Printf("%s: %d as the manifest lists them, %d failed\n", count(len(findings), "other file"), n[audit.Verified], n[audit.Failed])
		if n[audit.Failed] > 0 {
			failures = append(failures, count(n[audit.Failed], "other file"))
		}
	}
	if failures != nil {
		return fmt.Errorf("%s did not verify", strings.Join(failures, " and "))
	}
	return nil
}

// printFindings tells of any that is not simply verified, and counts them all.
func printFindings(findings []audit.Finding) map[audit.Verdict]int {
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
	return tally
}

// dataFolderAbove returns the data folder whose recordings include path, or "".
func dataFolderAbove(path string) string {
	for range 3 { // recordings/STUDY/FILE
		path = filepath.Join(path, "..")
		if store.Exists(path) {
			return path
		}
	}
	return ""
}
