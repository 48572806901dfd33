// Package testpg starts throw-away PostgreSQL servers for tests, on a Unix socket.
package testpg

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Need skips a test for want of a program, except in CI.
func Need(t testing.TB, program string, found bool) {
	t.Helper()
	if !found && os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", program)
	} else if !found {
		t.Skipf("%s is not installed", program)
	}
}

// A Server has a folder of its own.
type Server struct {
	bin, dir  string
	databases atomic.Int64
}

func find(t testing.TB) string {
	t.Helper()
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/pg_ctl") // where Debian keeps it; the pattern is sound
	if path, err := exec.LookPath("pg_ctl"); err == nil {
		found = append(found, path)
	}
	Need(t, "PostgreSQL", found != nil)
	return filepath.Dir(found[len(found)-1])
}

func start(bin string) (s *Server, err error) {
	s = &Server{bin: bin}
	if s.dir, err = os.MkdirTemp("", "pg"); err != nil { // a socket's path must be short
		return nil, err
	}
	if os.Geteuid() == 0 {
		err = exec.Command("chown", "nobody", s.dir).Run()
	}
	if err == nil {
		err = s.run("initdb", "--no-sync", "--auth=trust", "--username=lab", "--encoding=UTF8", "--locale=C")
	}
	if err == nil {
		err = s.Resume()
	}
	return s, err
}

func (s *Server) run(program string, args ...string) error {
	command := append([]string{filepath.Join(s.bin, program), "-D", filepath.Join(s.dir, "data")}, args...)
	if os.Geteuid() == 0 { // which PostgreSQL refuses
		command = append([]string{"setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"}, command...)
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = s.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, out)
	}
	return nil
}

// Crash stops the server without warning.
func (s *Server) Crash() error { return s.run("pg_ctl", "stop", "--mode=immediate") }

// Resume starts it again.
func (s *Server) Resume() error {
	return s.run("pg_ctl", "start", "--log=log", "-o", "-c listen_addresses= -c fsync=off -c max_connections=300 -k "+s.dir)
}

func (s *Server) remove() {
	if s != nil {
		_, _ = s.Crash(), os.RemoveAll(s.dir) // it may have stopped already
	}
}

// Start returns a server that lasts as long as the test.
func Start(t testing.TB) *Server {
	t.Helper()
	s, err := start(find(t))
	if t.Cleanup(s.remove); err != nil {
		t.Fatal(err)
	}
	return s
}

// Database makes an empty one, and returns its URL.
func (s *Server) Database(t testing.TB) string {
	t.Helper()
	address := func(name string) string { return "postgres://lab:hush@/" + name + "?host=" + url.QueryEscape(s.dir) }
	name := fmt.Sprint("test", s.databases.Add(1))
	conn, err := pgx.Connect(t.Context(), address("postgres"))
	if err == nil {
		defer conn.Close(context.Background())
		_, err = conn.Exec(t.Context(), "CREATE DATABASE "+name)
	}
	if err != nil {
		t.Fatal(err)
	}
	return address(name)
}

var shared struct {
	sync.Once
	*Server
	err error
}

// Shared is [Server.Database] on one server for all of a package's tests, which must be run by [Main].
func Shared(t testing.TB) string {
	t.Helper()
	bin := find(t)
	if shared.Do(func() { shared.Server, shared.err = start(bin) }); shared.err != nil {
		t.Fatal(shared.err)
	}
	return shared.Database(t)
}

// Main runs the tests, and then removes any shared server.
func Main(m *testing.M) {
	defer func() { shared.remove() }()
	m.Run()
}
