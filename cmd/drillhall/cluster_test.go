package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/wire"
	nats "github.com/nats-io/nats-server/v2/server"
)

// This file runs hubs, workers and what they depend on as processes, all on loopback.

// natsServer is the program "test-nats PORT DIR", an external server.
func natsServer() {
	port, _ := strconv.Atoi(os.Args[1])
	s, err := nats.NewServer(&nats.Options{Host: "127.0.0.1", Port: port, JetStream: true, StoreDir: os.Args[2], NoLog: true})
	if err != nil {
		log.Fatal(err)
	}
	s.Start()
	fmt.Println("ready")
	s.WaitForShutdown()
}

var portsGiven sync.Map

// freeAddress returns one that a process can use again when it restarts. It lies
// below the ports that the system hands out, so that nothing takes it meanwhile.
func freeAddress(t *testing.T) string {
	t.Helper()
	for port := 10000 + os.Getpid()%200*100; port < 32000; port++ {
		if _, given := portsGiven.LoadOrStore(port, true); given {
			continue
		}
		if l, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			must(t, l.Close())
			return l.Addr().String()
		}
	}
	t.Fatal("no port is free")
	return ""
}

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for start := time.Now(); !happened(); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("it never happened that ", what)
		}
	}
}

// A process can be killed and started again.
type process struct {
	t    *testing.T
	args []string
	sign string // that it prints when it is ready
	cmd  *exec.Cmd

	mu     sync.Mutex
	output [2]bytes.Buffer
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func launch(t *testing.T, sign string, args ...string) *process {
	t.Helper()
	p := &process{t: t, sign: sign, args: args}
	t.Cleanup(func() {
		if p.kill(); t.Failed() || strings.Contains(p.log(), "DATA RACE") {
			t.Errorf("%s:\n%s", args, p.log())
		}
	})
	p.start()
	return p
}

func (p *process) start() {
	p.t.Helper()
	into := func(b *bytes.Buffer) writerFunc {
		return func(text []byte) (int, error) {
			p.mu.Lock()
			defer p.mu.Unlock()
			return b.Write(text)
		}
	}
	p.output[0].Reset()
	p.cmd = exec.Command(p.args[0], p.args[1:]...)
	p.cmd.Stdout, p.cmd.Stderr = into(&p.output[0]), into(&p.output[1])
	must(p.t, p.cmd.Start())
	eventually(p.t, p.args[1]+" started", func() bool { return strings.Contains(p.read(0), p.sign) })
}

func (p *process) kill() { _, _ = p.cmd.Process.Kill(), p.cmd.Wait() } // it may have ended already

func (p *process) read(stream int) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output[stream].String()
}

func (p *process) log() string { return p.read(1) }

// A cluster is a hub that runs no trials itself.
type cluster struct {
	client.Server
	t          *testing.T
	hub        *process
	data       string
	bus        string // the workers' URL
	metrics    string
	invitation string
}

// newCluster opens a study in which each person has trials of some length to play alone.
func newCluster(t *testing.T, length string, flags ...string) *cluster {
	t.Helper()
	c := &cluster{t: t, data: t.TempDir(), metrics: freeAddress(t), Server: client.Server{Root: &url.URL{Scheme: "http", Host: freeAddress(t), Path: "/"}}}
	if i := slices.Index(flags, "--nats"); i >= 0 {
		c.bus = flags[i+1]
	} else {
		flags = append(flags, "--nats-listen", freeAddress(t))
	}
	study := writeStudy(t, strings.Replace(crashStudy, "2s", length, 1))
	c.hub = launch(t, "Staff:", append([]string{
		"drillhall", "serve", "--data", c.data, "--study", study, "--listen", c.Root.Host, "--trials", "0", "--metrics", c.metrics, "--log", "json",
	}, flags...)...)
	links := regexp.MustCompile(`(?s)join/(\w+).*key=(\w+)`).FindStringSubmatch(c.hub.read(0))
	if c.invitation, c.Key = links[1], links[2]; c.bus == "" {
		c.bus = strings.TrimSpace(run(t, "credentials", "worker", "--data", c.data))
	}
	return c
}

// A hand is a worker.
type hand struct {
	*process
	dir string
}

func (c *cluster) addWorker(flags ...string) hand {
	c.t.Helper()
	dir, before := c.t.TempDir(), c.metric("workers")
	h := hand{launch(c.t, "Taking", append([]string{"drillhall", "worker", "--nats", c.bus, "--data", dir, "--name", filepath.Base(dir)}, flags...)...), dir}
	eventually(c.t, "the worker joined", func() bool { return c.metric("workers") > before })
	return h
}

// holds counts the trials in its outbox.
func (h hand) holds() int {
	entries, _ := os.ReadDir(filepath.Join(h.dir, "outbox")) // there may be none
	return len(entries)
}

func (c *cluster) metric(name string) float64 {
	c.t.Helper()
	response, err := http.Get("http://" + c.metrics + "/metrics")
	must(c.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(c.t, err)
	_, rest, _ := strings.Cut(string(text), "\ndrillhall_"+name+" ")
	var value float64
	_, err = fmt.Sscan(rest, &value)
	must(c.t, err)
	return value
}

func (c *cluster) awaitAlert(words string) {
	c.t.Helper()
	eventually(c.t, "staff were told: "+words, func() bool {
		var studies []struct{ Alerts []string }
		must(c.t, c.Call(c.t.Context(), http.MethodGet, "api/staff/studies", nil, &studies))
		return strings.Contains(fmt.Sprint(studies), words)
	})
}

// check waits for the workers to hand everything in. Then the folder must verify,
// and hold attempts with these statuses, each with a recording.
func (c *cluster) check(want string, workers ...hand) {
	c.t.Helper()
	for _, w := range workers {
		eventually(c.t, "the worker handed everything in", func() bool { return w.holds() == 0 })
	}
	run(c.t, "verify", c.data)
	var got []string
	for _, row := range exportTable(c.t, c.data, "trials") {
		if got = append(got, row["status"]); row["recording"] == "" {
			c.t.Errorf("%s has no recording", row["attempt_id"])
		}
	}
	if strings.Join(got, " ") != want {
		c.t.Errorf("the attempts are %v, not %s", got, want)
	}
}

// A bot is a participant.
type bot struct {
	*cluster
	token string
	lobby *client.Lobby
	seat  wire.Seat
	ended chan *wire.End
}

func (c *cluster) enrol() *bot {
	c.t.Helper()
	var e wire.Enrolment
	must(c.t, c.Call(c.t.Context(), http.MethodPost, "api/join/"+c.invitation, nil, &e))
	b := &bot{cluster: c, token: e.Token}
	b.visit()
	return b
}

func (b *bot) visit() {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.t.Context(), 2*time.Minute)
	b.t.Cleanup(cancel)
	var err error
	b.lobby, err = b.Visit(ctx, b.token)
	must(b.t, err)
}

func (b *bot) await(what string, wanted func(*wire.Status) bool) *wire.Status {
	b.t.Helper()
	must(b.t, b.lobby.Handle(wire.ToLobby{Refresh: &struct{}{}}))
	for m := range b.lobby.Messages() {
		if m.Status != nil && wanted(m.Status) {
			return m.Status
		}
	}
	b.t.Fatal("the lobby never said ", what)
	return nil
}

func (b *bot) awaitTrouble(trouble wire.Trouble) {
	b.t.Helper()
	b.await(string(trouble), func(s *wire.Status) bool { return s.Trouble == trouble })
}

// awaitOutcome waits to hear how their latest attempt has been stored.
func (b *bot) awaitOutcome(want string) {
	b.t.Helper()
	s := b.await("how it ended", func(s *wire.Status) bool { return s.Last != nil && s.Last.Attempt == b.seat.Attempt })
	if s.Last.Status != want || s.Trouble != "" {
		b.t.Fatalf("it ended as %+v with the trouble %q, and not %s", s.Last, s.Trouble, want)
	}
}

func (b *bot) commit() {
	b.t.Helper()
	step := b.await("what is next", func(s *wire.Status) bool { return s.Phase == wire.PhaseReading }).Step
	must(b.t, b.lobby.Handle(wire.ToLobby{Commit: &wire.Commit{Step: step.ID}}))
}

// sit plays in the background, and returns when over a second has been played, so that some is on disk.
func (b *bot) sit() {
	b.t.Helper()
	b.seat = *b.await("where to sit", func(s *wire.Status) bool { return s.Seat != nil && s.Seat.Attempt != b.seat.Attempt }).Seat
	playing, ended := make(chan struct{}), make(chan *wire.End, 1)
	begun := sync.OnceFunc(func() { close(playing) })
	b.ended = ended
	go func() {
		defer begun()
		end, _ := b.Play(b.t.Context(), b.seat, func(m wire.FromTrial) bool { // the test may cut it short
			if m.Frame != nil && m.Frame.Tick > 35 {
				begun()
			}
			return true
		})
		ended <- end
	}()
	<-playing
}

func (b *bot) begin() {
	b.t.Helper()
	b.commit()
	b.sit()
}

// finish waits to see the game completed.
func (b *bot) finish() {
	b.t.Helper()
	if end := <-b.ended; end == nil || end.Status != "completed" {
		b.t.Fatalf("the game ended with %+v", end)
	}
}

// A cable carries connections to an address, and can be pulled out, which loses
// whatever is sent and tells neither end.
type cable struct {
	address string
	sync.RWMutex
	out bool
}

func newCable(t *testing.T, to string) *cable {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = l.Close() })
	c := &cable{address: l.Addr().String()}
	carry := func(to, from net.Conn) {
		broken := false
		_, _ = io.Copy(writerFunc(func(p []byte) (int, error) { // until either end closes
			c.RLock()
			defer c.RUnlock()
			if broken = broken || c.out; !broken {
				return to.Write(p)
			} else if !c.out {
				return 0, io.ErrClosedPipe
			}
			return len(p), nil
		}), from)
		_, _ = to.Close(), from.Close()
	}
	go func() {
		for near, err := l.Accept(); err == nil; near, err = l.Accept() {
			if far, err := net.Dial("tcp", to); err == nil {
				go carry(near, far)
				go carry(far, near)
			}
		}
	}()
	return c
}

func (c *cable) pull(out bool) {
	c.Lock()
	defer c.Unlock()
	c.out = out
}
