// Package socket carries the protocol of package wire over WebSockets, and
// bounds what one client can cost.
package socket

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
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

	// Browsers answer pings even in a hidden tab, so silence means that the
	// connection has gone, whether or not anyone said goodbye.
	pingEvery = 500 * time.Millisecond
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

// A Spectator is a peer that is sent what many others are, and that holds nothing
// which its silence could spoil.
type Spectator[Out any] interface {
	// Encode returns a message as JSON, perhaps without having to work it out again.
	Encode(Out) ([]byte, error)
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
		conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: limits.AnyOrigin})
		if err != nil {
			return // Accept has answered
		}
		defer func() { _ = conn.CloseNow() }() // it may be closed already
		conn.SetReadLimit(limits.Message)
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()

		var peer Peer[In, Out]
		token, err := hello(ctx, conn)
		if err == nil {
			peer, err = admit(token)
		}
		if err == nil {
			defer peer.Leave()
			patience, deliver := limits.Patience, func(m Out) error { return send(ctx, conn, m) }
			switch peer := peer.(type) {
			case Paced:
				patience = 24 * time.Hour // the pings only keep proxies awake
			case Spectator[Out]:
				patience, deliver = writeLimit, func(m Out) error { return sendShared(ctx, conn, peer, m) }
			}
			go func() { defer cancel(); write(conn, peer.Messages(), deliver) }()
			go func() { defer cancel(); ping(ctx, conn, patience, peer.Waited) }()
			err = read(ctx, conn, peer)
		}
		if err != nil && refuse(ctx, conn, err) == nil {
			_ = conn.Close(websocket.StatusPolicyViolation, "") // the client may have gone
		}
	})
}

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
func read[In wire.ToLobby | wire.ToTrial, Out any](ctx context.Context, conn *websocket.Conn, peer Peer[In, Out]) error {
	limiter := rate.NewLimiter(maxPerSecond, maxBurst)
	paced, _ := peer.(Paced)
	for {
		_, text, err := conn.Read(ctx)
		if err != nil {
			return nil
		}
		// Dropping a message instead could lose the release of a key.
		if paced == nil && !limiter.Allow() {
			return wire.Errorf(wire.CodeFlood, "more than %d messages a second", maxPerSecond)
		}
		m, err := wire.Decode[In](text)
		if err == nil {
			err = peer.Handle(m)
		} else if paced != nil {
			paced.Malformed(err)
			continue
		}
		if err != nil {
			_ = refuse(ctx, conn, err) // if the client has gone, the next read says so
		}
	}
}

func write[Out any](conn *websocket.Conn, messages <-chan Out, deliver func(Out) error) {
	for m := range messages {
		if deliver(m) != nil {
			return
		}
	}
	_ = conn.Close(websocket.StatusNormalClosure, "") // the client may have gone
}

func ping(ctx context.Context, conn *websocket.Conn, patience time.Duration, waited func(time.Duration)) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pingEvery):
		}
		sent := time.Now()
		waiting, cancel := context.WithTimeout(ctx, patience)
		err := conn.Ping(waiting)
		cancel()
		if waited(time.Since(sent)); err != nil {
			return
		}
	}
}

func send(ctx context.Context, conn *websocket.Conn, m any) error {
	ctx, cancel := context.WithTimeout(ctx, writeLimit)
	defer cancel()
	return wsjson.Write(ctx, conn, m)
}

func sendShared[Out any](ctx context.Context, conn *websocket.Conn, to Spectator[Out], m Out) error {
	text, err := to.Encode(m)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, writeLimit)
	defer cancel()
	return conn.Write(ctx, websocket.MessageText, text)
}

func refuse(ctx context.Context, conn *websocket.Conn, err error) error {
	return send(ctx, conn, map[string]*wire.Error{"error": Public(err)})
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
