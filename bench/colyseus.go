package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/coder/websocket"
	"github.com/drillhall/drillhall/internal/bench"
	"github.com/tidwall/gjson"
)

// Colyseus's protocol puts one of these first in a message. Bytes go on with their type, which here is 0.
const joinRoom, roomBytes = 10, 17

// colyseus is a [bench.Server]. Its protocol is spoken directly, so that the cost of its own client is not counted against it.
type colyseus struct {
	dir        string
	frameBytes int

	cmd  *exec.Cmd
	in   io.Closer
	out  io.Reader
	host string

	joining sync.Mutex // so that rooms fill in turn
}

func (c *colyseus) Start(context.Context, int) (_ *exec.Cmd, err error) {
	c.cmd = exec.Command("node", "server.js", fmt.Sprint(c.frameBytes))
	c.cmd.Dir, c.cmd.Env = c.dir, append(os.Environ(), "NODE_ENV=production")
	if c.in, err = c.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	printed, out, err := bench.Launch(c.cmd, "port ")
	_, port, _ := strings.Cut(printed, "port ")
	c.out, c.host = out, "127.0.0.1:"+strings.TrimSpace(port)
	return c.cmd, err
}

func (c *colyseus) Play(ctx context.Context, _ int, sit func(bench.Seat) error) error {
	seat, err := c.join(ctx)
	if err == nil {
		err = sit(seat)
	}
	return errors.Join(err, errors.New("the socket closed"))
}

func (c *colyseus) join(ctx context.Context) (seat bench.Seat, _ error) {
	c.joining.Lock()
	defer c.joining.Unlock()
	response, err := http.Post("http://"+c.host+"/matchmake/joinOrCreate/trial", "application/json", strings.NewReader("{}"))
	if err != nil {
		return seat, err
	}
	defer response.Body.Close()
	var place struct{ ProcessID, RoomID, SessionID string }
	if err := json.NewDecoder(response.Body).Decode(&place); err != nil {
		return seat, err
	}
	conn, _, err := websocket.Dial(ctx, fmt.Sprintf("ws://%s/%s/%s?sessionId=%s", c.host, place.ProcessID, place.RoomID, url.QueryEscape(place.SessionID)), nil)
	if err != nil {
		return seat, err
	}
	if _, first, err := conn.Read(ctx); err != nil || first[0] != joinRoom {
		return seat, errors.Join(fmt.Errorf("the room answered %q", first), err)
	}
	var inputs [2][]byte
	for value := range inputs {
		inputs[value] = fmt.Appendf([]byte{roomBytes, 0}, `{"input":{"control":"ship.thrust","value":%d}}`, value)
	}
	return bench.Seat{
		Room: place.RoomID, Player: place.SessionID, Conn: conn, Kind: websocket.MessageBinary,
		Input: func(n int) []byte { return inputs[n%2] },
		Tick: func(message []byte) (int, bool) {
			if message[0] != roomBytes {
				return 0, false
			}
			return int(gjson.GetBytes(message[2:], "frame.tick").Int()), true
		},
	}, conn.Write(ctx, websocket.MessageBinary, []byte{joinRoom})
}

func (c *colyseus) Stop() (logs map[string]*bench.Log, _ error) {
	if err := errors.Join(c.in.Close(), json.NewDecoder(c.out).Decode(&logs), c.cmd.Wait()); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, c.cmd.Stderr)
	}
	return logs, nil
}
