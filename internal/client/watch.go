package client

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/drillhall/drillhall/wire"
)

// A Link is one that the run command prints for spectators.
type Link struct {
	server Server
	secret string
}

// ParseLink reads one.
func ParseLink(text string) (Link, error) {
	root, secret, found := strings.Cut(text, "/watch/")
	address, err := url.Parse(root + "/")
	if !found || err != nil {
		return Link{}, errors.New(`a spectators' link has the form http://HOST/watch/SECRET, as "run --watch" prints it`)
	}
	return Link{Server{Root: address}, secret}, nil
}

// Watch waits for the link's next game, and connects to it. In has the members of
// [wire.FromTrial] that the caller wants, with the game's own types.
func Watch[In any](ctx context.Context, l Link) (*Conn[In, wire.ToTrial], error) {
	var seat wire.Seat
	if err := l.server.Call(ctx, http.MethodPost, "api/watch/"+l.secret, nil, &seat); err != nil {
		return nil, err
	}
	return dial[In, wire.ToTrial](ctx, l.server, seat.URL, seat.Ticket)
}
