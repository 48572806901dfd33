package cli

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
	seen, playErr := server.PlayOnce(ctx, bot.Token, func(news string) { fmt.Println(news) })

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
