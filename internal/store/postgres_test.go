package store

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/testpg"
)

// A trap breaks the connection that next commits, just before or just after the server hears that.
type trap struct {
	client, server net.Conn
	set            *atomic.Pointer[bool] // to whether it hears
}

func (t trap) Write(p []byte) (int, error) {
	if !bytes.HasSuffix(p, []byte("commit\x00")) {
		return t.server.Write(p)
	}
	hears := t.set.Swap(nil)
	if hears != nil {
		_ = t.client.Close()
	}
	if hears != nil && !*hears {
		return 0, io.ErrClosedPipe
	}
	return t.server.Write(p)
}

func TestACommitThatIsNotAnsweredIsToldTruly(t *testing.T) {
	t.Parallel()
	address, err := url.Parse(testpg.Shared(t))
	check(t, err)
	socket := filepath.Join(address.Query().Get("host"), ".s.PGSQL.5432")
	front, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer front.Close()
	var set atomic.Pointer[bool]
	go func() {
		for client, err := front.Accept(); err == nil; client, err = front.Accept() {
			if server, err := net.Dial("unix", socket); err == nil {
				go func() { _, _ = io.Copy(client, server) }()
				go func() { _, _ = io.Copy(trap{client, server, &set}, client); _ = server.Close() }()
			}
		}
	}()
	address.Host, address.RawQuery = front.Addr().String(), "sslmode=disable"
	s, err := OpenWith(t.Context(), t.TempDir(), address.String())
	check(t, err)
	defer s.Close()

	for _, hears := range []bool{false, true} {
		set.Store(&hears)
		failure := s.AddVersion(t.Context(), &Study{Name: "s"}, &ledger.Version{Number: 1}, nil, nil)
		studies, err := s.Studies(t.Context())
		if check(t, err); set.Load() != nil || (failure == nil) != hears || (len(studies) == 1) != hears {
			t.Errorf("when the server's hearing was %v, it stored %d and the caller got %v", hears, len(studies), failure)
		}
	}
}
