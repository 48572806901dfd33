package analyze

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/games/driving"
	"github.com/drillhall/drillhall/internal/results"
	"github.com/drillhall/drillhall/internal/stdout"
	"github.com/drillhall/drillhall/internal/store"
)

type dangerCmd struct {
	Files []string `arg:"" name:"file" help:"Recordings, or folders of them."`
	Out   string   `help:"Draw the figures on a page, as one file that needs no other." placeholder:"FILE.html"`
	JSON  bool     `help:"Print the figures as JSON."`
}

func (c *dangerCmd) Validate() error {
	if ext := strings.ToLower(filepath.Ext(c.Out)); c.Out != "" && ext != ".html" && ext != ".htm" {
		return fmt.Errorf("--out names the page to write, so it must end in .html, and %q does not", c.Out)
	}
	return nil
}

func (c *dangerCmd) Run(ctx context.Context) error {
	games, err := readAll(ctx, c.Files)
	if err != nil {
		return err
	}
	if len(games) > 1 && slices.ContainsFunc(games, func(g played) bool { return g.header.Study != nil }) {
		fmt.Fprintln(os.Stderr, `Recordings do not say which games were practice, or in which condition, so all are pooled here. "drillhall results" keeps them apart.`)
	}
	page := results.Exhibition{Title: "Tactics in the driving game"}
	for _, by := range []maker{people, standIns, agents} {
		own := slices.DeleteFunc(slices.Clone(games), func(g played) bool { return g.by != by })
		if len(own) == 0 {
			continue
		}
		gallery := results.NewGallery(driving.Game(), "Played by "+by.String(), playsOf(own))
		if gallery.Problem != "" {
			return errors.New(gallery.Problem)
		}
		if by != people {
			gallery.Caution = fmt.Sprintf("These games were played by %v. They say nothing of how people drive.", by)
		}
		page.Galleries = append(page.Galleries, gallery)
	}
	if c.Out != "" {
		if err := store.WriteFile(c.Out, func(f *os.File) error { return page.WritePage(f) }); err != nil {
			return fmt.Errorf("cannot write %s: %w", c.Out, err)
		}
	}
	if c.JSON {
		return stdout.JSON(page)
	}
	for _, gallery := range page.Galleries {
		if err := printGallery(gallery); err != nil {
			return err
		}
	}
	if c.Out == "" {
		fmt.Fprintln(os.Stderr, "To draw these as charts, add --out FILE.html.")
	} else {
		fmt.Fprintf(os.Stderr, "The charts are in %s.\n", c.Out)
	}
	return nil
}

// printGallery gives the tables of single games only if that is all that there is.
func printGallery(g results.Gallery) error {
	fmt.Printf("%s. Games: %d. %s\n\n", g.Of, g.Games, g.Caution)
	for _, f := range g.Figures {
		if f.Table == nil || g.Games > 1 && f.Personal && f.Of != "" {
			continue
		}
		fmt.Println(strings.TrimSuffix(f.Title+": "+f.Of, ": "))
		if err := printTable(f.Table); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}
