// Package socket carries the protocol of package wire over WebSockets, and
// bounds what one client can cost.
package socket

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/drillhall/drillhall/wire"
	"golang.org/x/time/rate"
)

const (
	maxPerSecond = 500
	maxBurst     = 1000

	helloLimit = 10 * time.Second
	writeLimit = 10 * time.Second
)

// A Peer is the server's side of one conversation.
type Peer[In, Out any] interface {
	// Handle acts on a message. An error is sent back, and the socket stays open.
	Handle(In) error

	// Messages returns what is to be sent. Closing it closes the socket.
	Messages() <-chan Out

	// Waited is told how long each ping took, or was waited for in vain.
	Waited(time.Duration)

	// Leave is called once, when the socket has closed.
	Leave()
}

// A Paced peer takes turns with a program, which may be far faster or slower than
// a browser. It keeps its own limits on the rate of messages and on silence.
type Paced interface {
	// Malformed is told of a message that cannot be read, in place of the client.
	Malformed(error)
}

// A Spectator is a peer that holds nothing which its silence could spoil.
type Spectator interface{ Spectates() }

// An Encoder is a peer that is sent what others are.
type Encoder[Out any] interface {
	// Encode passes a message to write as JSON, perhaps without having to work it out again.
	Encode(m Out, write func([]byte) error) error
}

// Limits are those that differ between sockets.
type Limits struct {
	Message  int64         // bytes
	Patience time.Duration // for the answer to a ping

	// AnyOrigin lets in pages from other sites, which still need a token.
	AnyOrigin bool
}

// Handler serves sockets whose first message is a hello. It passes the token to
// admit, and the rest of the conversation to the peer that admit returns.
// It closes a socket that passes a limit.
func Handler[In wire.ToLobby | wire.ToTrial, Out any](limits Limits, admit func(token string) (Peer[In, Out], error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(frugal{w}, r, &websocket.AcceptOptions{InsecureSkipVerify: limits.AnyOrigin})
		if err != nil {
			return // Accept has answered
		}
		conn.SetReadLimit(limits.Message)
		closed := count(r)

		var peer Peer[In, Out]
		token, err := hello(r.Context(), conn)
		if err == nil {
			peer, err = admit(token)
		}
		if err != nil {
			expel(conn, err)
			closed()
			return
		}
		// Returning lets go of the request, and of a stack that admitting has made deep.
		go func() {
			defer closed()
			converse(conn, peer, limits.Patience)
		}()
	})
}

func converse[In wire.ToLobby | wire.ToTrial, Out any](conn *websocket.Conn, peer Peer[In, Out], patience time.Duration) {
	defer contain(conn)
	defer hangUp(conn)
	defer peer.Leave()
	deliver := func(m Out) error { return send(conn, m) }
	switch peer.(type) {
	case Paced:
		patience = 24 * time.Hour // the pings only keep proxies awake
	case Spectator:
		patience = writeLimit
	}
	if peer, ok := peer.(Encoder[Out]); ok {
		write := func(text []byte) error { return conn.Write(context.Background(), websocket.MessageText, text) }
		deliver = func(m Out) error { return peer.Encode(m, write) }
	}
	go write(conn, peer.Messages(), deliver)
	pings := startPinger(conn, patience, peer.Waited)
	defer pings.stop()
	if err := read(conn, peer, pings); err != nil {
		expel(conn, err)
	}
}

// contain is deferred by each of a socket's goroutines. As in a handler, a panic costs only that socket.
func contain(conn *websocket.Conn) {
	if p := recover(); p != nil {
		slog.Error("a socket panicked", "panic", p, "stack", string(debug.Stack()))
		hangUp(conn)
	}
}

func hangUp(conn *websocket.Conn) { _ = conn.CloseNow() } // it may be closed already

func hello(ctx context.Context, conn *websocket.Conn) (token string, err error) {
	ctx, cancel := context.WithTimeout(ctx, helloLimit)
	defer cancel()
	_, text, _ := conn.Read(ctx)              // nothing read is no hello
	m, err := wire.Decode[wire.ToLobby](text) // both sockets have the same one
	switch {
	case err != nil || m.Hello == nil:
		return "", wire.Errorf(wire.CodeDenied, `the first message must be {"hello": {"protocol": %d, "token": "…"}}`, wire.Version)
	case m.Hello.Protocol != wire.Version:
		return "", wire.Errorf(wire.CodeDenied, "this server speaks protocol %d, not %d", wire.Version, m.Hello.Protocol)
	}
	return m.Hello.Token, nil
}

// read runs until the socket closes. Its error is a reason to close it.
func read[In wire.ToLobby | wire.ToTrial, Out any](conn *websocket.Conn, peer Peer[In, Out], pings *pinger) error {
	limiter := rate.NewLimiter(maxPerSecond, maxBurst)
	paced, _ := peer.(Paced)
	var text bytes.Buffer
	for {
		text.Reset()
		_, message, err := conn.Reader(context.Background())
		if err == nil {
			_, err = text.ReadFrom(message)
		}
		if err != nil {
			return nil
		}
		// Dropping a message instead could lose the release of a key.
		if paced == nil && !limiter.Allow() {
			return wire.Errorf(wire.CodeFlood, "more than %d messages a second", maxPerSecond)
		}
		pings.quicken()
		m, err := wire.Decode[In](text.Bytes())
		if err == nil {
			err = peer.Handle(m)
		} else if paced != nil {
			paced.Malformed(err)
			continue
		}
		if err != nil {
			_ = refuse(conn, err) // if the client has gone, the next read says so
		}
	}
}

func write[Out any](conn *websocket.Conn, messages <-chan Out, deliver func(Out) error) {
	defer contain(conn)
	defer hangUp(conn)
	for m := range messages {
		if deliver(m) != nil {
			return
		}
	}
	_ = conn.Close(websocket.StatusNormalClosure, "") // the client may have gone
}

// send needs no context, since every write to a [frugal] connection has a deadline.
func send(conn *websocket.Conn, m any) error { return wsjson.Write(context.Background(), conn, m) }

func refuse(conn *websocket.Conn, err error) error {
	return send(conn, map[string]*wire.Error{"error": Public(err)})
}

// expel closes a socket, and says why.
func expel(conn *websocket.Conn, why error) {
	defer hangUp(conn)
	if refuse(conn, why) == nil {
		_ = conn.Close(websocket.StatusPolicyViolation, "") // the client may have gone
	}
}

// Public returns err if it is meant for clients. Any other is logged and
// replaced, since it may name the server's files.
func Public(err error) *wire.Error {
	if public, ok := errors.AsType[*wire.Error](err); ok {
		return public
	}
	slog.Error("a request failed", "error", err)
	return wire.Errorf(wire.CodeInternal, "the server could not do that; its log says why")
}
