package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/drillhall/drillhall/cli"
	"github.com/drillhall/drillhall/cmd/drillhall/internal/bridge"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/ctf"
	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/drillhall/drillhall/recording"
)

var bridgeCommand = cli.Command{
	Name: "bridge", Help: "Show capture the flag to the viewers of pyGOMAS or JGOMAS, over TCP.", Flags: &bridgeCmd{},
	Example: "bridge match.jsonl.zst --protocol text",
}

type bridgeCmd struct {
	Match    string  `arg:"" help:"The spectators' link that \"run ctf --watch\" prints, or a recording."`
	Protocol string  `help:"binary for pyGOMAS, or text for JGOMAS (default: ${default})." enum:"binary,text" default:"binary" placeholder:"NAME"`
	Listen   string  `help:"Where viewers connect. Anyone who can sees everything (default: ${default})." default:"127.0.0.1:8001" placeholder:"ADDR"`
	Maps     string  `help:"The viewers' folder of maps. The match's map is written there, unless it has one of that name." placeholder:"DIR"`
	Speed    float64 `help:"How many times faster than life to play a recording." default:"1" placeholder:"X"`
}

func (c *bridgeCmd) Run(ctx context.Context, games game.Catalog) error {
	b := &bridge.Bridge{Protocol: map[string]bridge.Protocol{"binary": bridge.Binary{}, "text": bridge.Text{}}[c.Protocol]}
	switch live := strings.Contains(c.Match, "://"); {
	case live && c.Speed != 1:
		return errors.New("--speed is for a recording")
	case live:
		link, err := client.ParseLink(c.Match)
		if err != nil {
			return err
		}
		b.Source = bridge.Live(link)
	case c.Speed >= 0.01 && c.Speed <= 100:
		r, err := recording.Open(c.Match)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Match, err)
		}
		defer r.Close()
		if b.Source, err = bridge.Recorded(r, games, c.Speed); err != nil {
			return fmt.Errorf("%s: %w", c.Match, err)
		}
	default:
		return errors.New("--speed must be from 0.01 to 100")
	}
	if c.Maps != "" {
		if err := os.MkdirAll(c.Maps, 0o755); err != nil {
			return err
		}
		b.Prepare = func(m *ctf.Map) error { return bridge.WriteMap(c.Maps, m, b.Protocol) }
	}
	listener, err := site.Listen(ctx, c.Listen, "--listen")
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "Waiting for a viewer at", listener.Addr())
	return b.Serve(ctx, listener)
}
