package cli

import (
	"context"
	"errors"
	"log"
	"log/slog"
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/cli/browser"
	"github.com/drillhall/drillhall/internal/site"
	"golang.org/x/term"
)

func rootURL(addr net.Addr) string { return "http://" + site.HostPort(addr) + "/" }

func newServer(handler http.Handler) *http.Server {
	return &http.Server{Handler: handler, ErrorLog: log.New(anonymous{}, "", 0), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
}

// serve returns when ctx ends.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := newServer(handler)
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // Serve reports any failure
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// listen serves a handler in the background, and returns its root.
func listen(ctx context.Context, address string, handler http.Handler) (root string, stop func() error, err error) {
	listener, err := site.Listen(ctx, address, "--listen")
	if err != nil {
		return "", nil, err
	}
	server := newServer(handler)
	go func() { _ = server.Serve(listener) }() // its clients report any failure
	return rootURL(listener.Addr()), server.Close, nil
}

// browse opens a link, if it has been printed to someone at a terminal.
func browse(link string, printedTo *os.File) {
	if term.IsTerminal(int(printedTo.Fd())) {
		go browser.OpenURL(link) //nolint:errcheck // they have the link
	}
}

// anonymous logs what an HTTP server complains of, without its clients' addresses.
type anonymous struct{}

var clientAddress = regexp.MustCompile(`(\[[0-9a-f:]+(%\w+)?\]|\b\d+(\.\d+){3}):\d+`)

func (anonymous) Write(line []byte) (int, error) {
	slog.Error("the web server failed a request", "error", strings.TrimSpace(clientAddress.ReplaceAllString(string(line), "a client")))
	return len(line), nil
}
