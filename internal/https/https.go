// Package https gives a server its certificate in one of three ways: from files,
// from an authority of its own for a lab's network, or from a public one by ACME.
package https

import (
	"bufio"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"time"
)

// greetingLimit is how long a client has to begin, and to shake hands.
const greetingLimit = 10 * time.Second

// A Source gives the certificate for a handshake.
type Source func(*tls.ClientHelloInfo) (*tls.Certificate, error)

// FromFiles reads a certificate and its key, and again whenever the certificate's file has changed.
func FromFiles(certFile, keyFile string) (Source, *tls.Certificate, error) {
	var mu sync.Mutex
	var current *tls.Certificate
	var read time.Time
	refresh := func() error {
		info, err := os.Stat(certFile)
		if err != nil || info.ModTime().Equal(read) {
			return err
		}
		pair, err := tls.LoadX509KeyPair(certFile, keyFile)
		if err != nil {
			return fmt.Errorf("%s and %s are not a certificate and its unencrypted key, both in PEM: %w", certFile, keyFile, err)
		} else if expiry := pair.Leaf.NotAfter; time.Now().After(expiry) {
			return fmt.Errorf("%s expired on %s; renew it", certFile, expiry.Format(time.DateOnly))
		}
		current, read = &pair, info.ModTime()
		return nil
	}
	if err := refresh(); err != nil {
		return nil, nil, err
	}
	var complained time.Time
	return func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		mu.Lock()
		defer mu.Unlock()
		if err := refresh(); err != nil && time.Since(complained) > time.Hour {
			complained = time.Now()
			slog.Warn("keeping the certificate that was read earlier", "error", err)
		}
		return current, nil
	}, current, nil
}

// A listener speaks TLS to those who begin with it, and lets the rest through as they are.
type listener struct {
	net.Listener
	config   *tls.Config
	accepted chan net.Conn
	closed   chan struct{}
}

// Listen serves HTTPS on a port that also answers plain HTTP, for [Redirect]. It
// shakes hands from the start, so an authority can check it before any page is served.
func Listen(inner net.Listener, source Source) net.Listener {
	l := &listener{
		Listener: inner, accepted: make(chan net.Conn), closed: make(chan struct{}),
		config: &tls.Config{GetCertificate: source, MinVersion: tls.VersionTLS12, NextProtos: []string{"h2", "http/1.1", challengeProtocol}},
	}
	go func() {
		defer close(l.closed)
		for {
			if conn, err := inner.Accept(); err == nil {
				go l.greet(conn)
			} else if errors.Is(err, net.ErrClosed) {
				return
			} else {
				time.Sleep(100 * time.Millisecond) // for some file to be closed
			}
		}
	}()
	return l
}

func (l *listener) greet(raw net.Conn) {
	const handshakeRecord = 0x16
	_ = raw.SetDeadline(time.Now().Add(greetingLimit)) // if it has gone, the read says so
	reader := bufio.NewReaderSize(raw, 16)
	var conn net.Conn = peeked{raw, reader}
	first, err := reader.Peek(1)
	if err == nil && first[0] == handshakeRecord {
		secure := tls.Server(conn, l.config)
		conn, err = secure, secure.Handshake()
		if secure.ConnectionState().NegotiatedProtocol == challengeProtocol {
			err = net.ErrClosed // the handshake was all of it
		}
	}
	if err == nil && raw.SetDeadline(time.Time{}) == nil {
		select {
		case l.accepted <- conn:
			return
		case <-l.closed:
		}
	}
	_ = conn.Close()
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.accepted:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

type peeked struct {
	net.Conn
	reader *bufio.Reader
}

func (p peeked) Read(b []byte) (int, error) { return p.reader.Read(b) }

// Redirect sends whoever comes by plain HTTP to the same address by HTTPS.
func Redirect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.TLS != nil {
			next.ServeHTTP(w, r)
			return
		}
		http.Redirect(w, r, "https://"+r.Host+r.URL.RequestURI(), http.StatusTemporaryRedirect)
	})
}
