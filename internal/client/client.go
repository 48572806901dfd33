// Package client speaks to a server over real sockets, as a browser does.
// Rehearsals with faults and the self-test are made of it.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/drillhall/drillhall/wire"
)

// A Server is known by its root, whose path ends in a slash.
type Server struct {
	Root *url.URL
	Key  string // for the staff's routes, or ""
}

// Call makes a request with any body as JSON, and reads the answer into result.
// A refusal is a [wire.Error].
func (s Server) Call(ctx context.Context, method, path string, body, result any) error {
	var sent []byte
	if body != nil {
		var err error
		if sent, err = json.Marshal(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, s.Root.String()+path, bytes.NewReader(sent))
	if err != nil {
		return err
	}
	if s.Key != "" {
		request.Header.Set("Authorization", "Bearer "+s.Key)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer := json.NewDecoder(io.LimitReader(response.Body, maxMessage))
	if response.StatusCode == http.StatusOK {
		return answer.Decode(result)
	}
	var refusal struct{ Error *wire.Error }
	if answer.Decode(&refusal) != nil || refusal.Error == nil {
		return fmt.Errorf("the answer was %s", response.Status)
	}
	return refusal.Error
}

const (
	maxMessage = 32 << 20
	backlog    = 256
)

// A Conn is an open socket that has said hello.
type Conn[In, Out any] struct {
	ctx context.Context
	ws  *websocket.Conn
	in  chan In
}

// A Lobby is a participant's connection to the hub.
type Lobby = Conn[wire.FromLobby, wire.ToLobby]

// Visit opens the lobby.
func (s Server) Visit(ctx context.Context, token string) (*Lobby, error) {
	return dial[wire.FromLobby, wire.ToLobby](ctx, s, "ws/lobby", token)
}

func dial[In, Out any](ctx context.Context, s Server, address, token string) (*Conn[In, Out], error) {
	target, err := s.Root.Parse(address)
	if err != nil {
		return nil, err
	}
	// A browser sends its origin, which a proxy that rewrites the host makes wrong.
	origin := http.Header{"Origin": {s.Root.Scheme + "://" + s.Root.Host}}
	ws, _, err := websocket.Dial(ctx, target.String(), &websocket.DialOptions{HTTPHeader: origin})
	if err != nil {
		return nil, err
	}
	ws.SetReadLimit(maxMessage)
	c := &Conn[In, Out]{ctx: ctx, ws: ws, in: make(chan In, backlog)}
	go c.read()
	return c, wsjson.Write(ctx, ws, wire.ToLobby{Hello: &wire.Hello{Protocol: wire.Version, Token: token}})
}

// read never waits for its owner, since pings are answered only while it reads.
func (c *Conn[In, Out]) read() {
	defer close(c.in)
	for {
		var m In
		if wsjson.Read(c.ctx, c.ws, &m) != nil {
			return
		}
		if len(c.in) == backlog {
			select {
			case <-c.in:
			default:
			}
		}
		c.in <- m
	}
}

// Messages returns what has come, less the oldest if too many are unread. It is
// closed with the socket.
func (c *Conn[In, Out]) Messages() <-chan In { return c.in }

// Handle sends a message, for the server to handle.
func (c *Conn[In, Out]) Handle(m Out) error { return wsjson.Write(c.ctx, c.ws, m) }

// Leave drops the connection, without a goodbye.
func (c *Conn[In, Out]) Leave() { _ = c.ws.CloseNow() }
