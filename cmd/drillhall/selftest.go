package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

type selftestCmd struct {
	Link string `arg:"" help:"The staff link with its key, at the address that participants use."`
}

func (c *selftestCmd) Run(ctx context.Context) error {
	link, err := url.Parse(c.Link)
	if err != nil || !strings.HasSuffix(link.Path, "/staff") || !link.Query().Has("key") {
		return errors.New(`the link should be like https://HOST/staff?key=KEY; "drillhall serve --show-key" prints the key`)
	}
	server := client.Server{Root: link.ResolveReference(&url.URL{Path: "./"}), Key: link.Query().Get("key")}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()

	var bot wire.Enrolment
	if err := server.Call(ctx, http.MethodPost, "api/staff/selftest", nil, &bot); err != nil {
		return fmt.Errorf("the server did not take a request: %w", err)
	}
	fmt.Println("The server takes requests.")
	seen, playErr := playOnce(ctx, server, bot.Token, func(news string) { fmt.Println(news) })

	// This also clears the test away, so it is asked for whatever has happened.
	var stored recording.Result
	err = server.Call(ctx, http.MethodDelete, "api/staff/selftest/"+bot.Token, nil, &stored)
	switch {
	case playErr != nil:
		return playErr
	case err != nil:
		return err
	case !maps.Equal(seen.Scores, stored.Scores):
		return fmt.Errorf("the player saw the scores %v, and the database has %v", seen.Scores, stored.Scores)
	}
	fmt.Printf("The trial was stored, and its %d ticks replay to the scores that the player saw.\n", stored.Ticks)
	return nil
}

func playOnce(ctx context.Context, server client.Server, token string, tell func(news string)) (*wire.End, error) {
	const advice = "a proxy must pass on WebSocket upgrades, and keep the Host header"
	lobby, err := server.Visit(ctx, token)
	if err != nil {
		return nil, fmt.Errorf("the lobby's socket did not open (%s): %w", advice, err)
	}
	defer lobby.Leave()
	seat, err := client.NextSeat(lobby)
	if err != nil {
		return nil, fmt.Errorf("no trial was arranged: %w", err)
	}
	tell("The lobby's socket works.")
	end, err := server.Play(ctx, seat, func(wire.FromTrial) bool { return true })
	if err != nil {
		return nil, fmt.Errorf("the trial's socket did not work (%s): %w", advice, err)
	}
	tell("The trial's socket works.")
	for m := range lobby.Messages() {
		if m.Status != nil && m.Status.Last != nil {
			return end, nil
		}
	}
	return nil, errors.New("the lobby never heard that the trial had ended")
}
