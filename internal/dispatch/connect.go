package dispatch

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"strconv"
	"time"

	"github.com/drillhall/drillhall/internal/director"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// maxMessage has room for a job with a recording and a script for every seat.
	maxMessage = 32 << 20

	maxConnections = 4096
)

// A Bus is a connection to NATS.
type Bus struct {
	conn   *nats.Conn
	server *server.Server      // or nil, if that runs elsewhere
	js     jetstream.JetStream // or nil, if no other process can join

	director *director.Director // or nil
}

// Conn returns the connection, for subjects that are not this package's.
func (b *Bus) Conn() *nats.Conn { return b.conn }

// Embed starts a NATS server inside this process, with no port, and connects to it.
func Embed() (*Bus, error) { return embed(&server.Options{DontListen: true}) }

// A Port lets others reach an embedded server, if they have credentials.
type Port struct {
	Address string
	Secret  Secret
	TLS     *tls.Config // or nil
	Dir     string      // for JetStream
}

// Host is [Embed] with a port.
func Host(port Port) (*Bus, error) {
	// The server would only log why it cannot listen.
	trial, err := net.Listen("tcp", port.Address)
	if err != nil {
		return nil, err
	}
	host, number, _ := net.SplitHostPort(trial.Addr().String()) // a listener's address is well formed
	if err := trial.Close(); err != nil {
		return nil, err
	}
	options := &server.Options{
		Host: host, MaxConn: maxConnections, CustomClientAuthentication: port.Secret, TLSConfig: port.TLS, AuthTimeout: 10, TLSTimeout: 10,
		JetStream: true, StoreDir: port.Dir, SyncAlways: true, DisableJetStreamBanner: true,
	}
	options.Port, _ = strconv.Atoi(number)
	return embed(options, nats.UserInfo(string(hubParty), port.Secret.password(hubParty)))
}

func embed(options *server.Options, as ...nats.Option) (*Bus, error) {
	options.NoSigs, options.NoLog, options.MaxPayload = true, true, maxMessage
	s, err := server.NewServer(options)
	if err != nil {
		return nil, err
	}
	s.Start()
	if !s.ReadyForConnections(patience) {
		s.Shutdown()
		return nil, errors.New("the embedded NATS server did not start")
	}
	conn, err := nats.Connect("", append(as, nats.InProcessServer(s), nats.Timeout(patience), nats.ErrorHandler(logError))...)
	if err != nil {
		s.Shutdown()
		return nil, fmt.Errorf("connecting to embedded NATS: %w", err)
	}
	b := &Bus{conn: conn, server: s}
	if options.JetStream {
		b.js, _ = jetstream.New(conn) // fails only for a bad option
	}
	return b, nil
}

// Address returns that of the port which [Host] opened.
func (b *Bus) Address() net.Addr { return b.server.Addr() }

// Dial connects to a server that runs elsewhere. The first try must succeed, so
// that a mistake is told at once. After that it reconnects for as long as it takes,
// and subscriptions last. What is published meanwhile is refused, not kept for later.
func Dial(address string, options ...nats.Option) (*Bus, error) {
	if u, err := url.Parse(address); err != nil || u.Host == "" {
		return nil, errors.New("a NATS address has the form nats://USER:PASSWORD@HOST:PORT")
	}
	conn, err := nats.Connect(address, append([]nats.Option{
		nats.Name("drillhall"), nats.Timeout(5 * time.Second), nats.PingInterval(2 * time.Second), nats.MaxPingsOutstanding(3),
		nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond), nats.ReconnectBufSize(-1), nats.IgnoreAuthErrorAbort(),
		nats.ErrorHandler(logError), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { slog.Warn("lost the bus, and will keep trying", "error", err) }),
		nats.ReconnectHandler(func(*nats.Conn) { slog.Info("back on the bus") }),
	}, options...)...)
	switch {
	case errors.Is(err, nats.ErrAuthorization):
		return nil, errors.New(`the NATS server refused that name and password; "drillhall credentials" prints those of a hub's own`)
	case err != nil:
		return nil, fmt.Errorf("could not reach the NATS server: %w", err)
	}
	js, _ := jetstream.New(conn) // fails only for a bad option
	return &Bus{conn: conn, js: js}, nil
}

// whileConnected returns a context that ends with the connection, since an answer
// that is sent while that is down never comes.
func (b *Bus) whileConnected(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	lost := b.conn.StatusChanged(nats.RECONNECTING, nats.CLOSED)
	go func() {
		defer b.conn.RemoveStatusListener(lost)
		select {
		case <-lost:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

func logError(_ *nats.Conn, _ *nats.Subscription, err error) {
	slog.Error("the bus reported an error", "error", err)
}

// Close disconnects, and stops any embedded server.
func (b *Bus) Close() {
	if b.director != nil {
		b.director.Close()
	}
	b.conn.Close()
	if b.server != nil {
		b.server.Shutdown()
		b.server.WaitForShutdown()
	}
}
