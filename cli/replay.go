package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/replay"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/drillhall/drillhall/internal/stdout"
)

type replayCmd struct {
	Files  []string `arg:"" name:"file" help:"A recording, or a folder of them. Up to four are shown side by side."`
	Listen string   `help:"The address to serve on (default: a free port on this machine)." default:"127.0.0.1:0" placeholder:"ADDR"`
	NoOpen bool     `help:"Only print the link, and open no browser."`
}

func (c *replayCmd) Run(ctx context.Context, games game.Catalog) error {
	shelf, err := replay.NewFiles(c.Files)
	if err != nil {
		return err
	}
	listener, err := site.Listen(ctx, c.Listen, "--listen")
	if err != nil {
		return err
	}
	defer listener.Close()
	booth, err := site.OpenBooth(shelf, games)
	if err != nil {
		return err
	}
	defer booth.Close()

	// Nobody signs in, so the secret in the link keeps out the machine's other users.
	secret := strings.ToLower(rand.Text())
	link := rootURL(listener.Addr()) + secret + "/replay"
	if entries := shelf.List(); len(entries) <= replay.MostPanes {
		link += "#/" + strings.Join(choice.Names(entries, func(e replay.Entry) string { return url.PathEscape(e.ID) }), "/")
	}
	fmt.Println(link)
	fmt.Fprintln(os.Stderr, "Bookmarks and branches are kept beside each recording. Press Ctrl+C to stop.")
	if !c.NoOpen {
		browse(link, os.Stdout)
	}
	return serve(ctx, listener, http.StripPrefix("/"+secret, booth.Handler()))
}

type branchCmd struct {
	File  string   `arg:"" help:"The recording."`
	Tick  int      `required:"" help:"The last tick to keep." placeholder:"N"`
	Agent []string `required:"" help:"Who plays a role from then on, or every role that is not named. Any other repeats its recorded inputs." placeholder:"[ROLE=]AGENT" sep:"none"`
	JSON  bool     `help:"Print the result as JSON."`
}

func (c *branchCmd) Run(ctx context.Context, games game.Catalog) error {
	fork := replay.Fork{Tick: c.Tick, Holders: map[string]string{}}
	for _, flag := range c.Agent {
		role, name, named := strings.Cut(flag, "=")
		if !named {
			role, name = "", flag
		}
		if fork.Holders[role] != "" {
			return fmt.Errorf("--agent gives both %s and %s to one role", fork.Holders[role], name)
		} else if replay.IsPerson(name) {
			return errors.New(`people play on in the browser, from "drillhall replay"`)
		}
		fork.Holders[role] = name
	}
	shelf, err := replay.NewFiles([]string{c.File})
	if err != nil {
		return err
	} else if len(shelf.List()) > 1 {
		return fmt.Errorf("%s is a folder; name one recording", c.File)
	}
	booth, err := site.OpenBooth(shelf, games)
	if err != nil {
		return err
	}
	defer booth.Close()
	made, err := booth.Branch(ctx, shelf, shelf.List()[0].ID, fork)
	if err != nil {
		return err
	}
	if c.JSON {
		return stdout.JSON(map[string]any{"file": shelf.Path(made.ID), "scores": made.Scores})
	}
	fmt.Printf("%s: total %v\n", shelf.Path(made.ID), made.Scores[game.Total])
	return nil
}
