package main

import (
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/drillhall/drillhall/internal/testpg"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
)

// These spend their time waiting, so they all run at once, however few processors there are.
func TestAPoolOfWorkers(t *testing.T) {
	t.Parallel()
	var all sync.WaitGroup
	for name, test := range map[string]func(*testing.T){
		"a worker is killed":          workerIsKilled,
		"the hub restarts":            hubRestarts,
		"NATS restarts":               natsRestarts,
		"a worker is cut off briefly": func(t *testing.T) { workerIsCutOff(t, false) },
		"a worker is cut off long":    func(t *testing.T) { workerIsCutOff(t, true) },
		"the database stops":          databaseStops,
		"a pilot on PostgreSQL":       pilotOnPostgreSQL,
		"a worker is full and drains": workerIsFullAndDrains,
		"a workstation is preferred":  workstationIsPreferred,
		"nginx stands in front":       nginxStandsInFront,
	} {
		all.Go(func() { t.Run(name, test) })
	}
	all.Wait()
}

func workerIsKilled(t *testing.T) {
	c := newCluster(t, "4s", "--patience", "5s")
	first, b := c.addWorker(), c.enrol()
	b.begin()
	first.kill()
	b.awaitTrouble(wire.OutOfTouch)
	c.awaitAlert("is out of touch")
	b.awaitOutcome("interrupted")
	second := c.addWorker()
	b.begin()
	first.start() // and hands in what was played
	b.finish()
	b.awaitOutcome("completed")
	c.check("interrupted completed", first, second)
}

// One trial ends while the hub is away, and the other after it is back.
func hubRestarts(t *testing.T) {
	c := newCluster(t, "6s", "--direct")
	w, early, late := c.addWorker(), c.enrol(), c.enrol()
	early.begin()
	late.begin()
	if !strings.HasPrefix(early.seat.URL, "ws://127.0.0.1:") {
		t.Errorf("the seat is at %s", early.seat.URL)
	}
	c.hub.kill()
	early.finish()
	c.hub.start()
	early.visit()
	late.visit()
	if s := late.await("anything", func(*wire.Status) bool { return true }); s.Last == nil && (s.Seat == nil || s.Seat.URL != late.seat.URL) {
		t.Errorf("the new hub took away the seat: %+v", s)
	}
	late.finish()
	early.awaitOutcome("completed")
	late.awaitOutcome("completed")
	c.check("completed completed", w)
}

// It comes back with nothing, after longer than the hub's patience with a worker.
func natsRestarts(t *testing.T) {
	address, dir := freeAddress(t), t.TempDir()
	_, port, _ := net.SplitHostPort(address)
	bus := launch(t, "ready", "test-nats", port, dir)
	c := newCluster(t, "6s", "--nats", "nats://"+address, "--patience", "4s")
	w, b, next := c.addWorker(), c.enrol(), c.enrol()
	b.begin()
	bus.kill()
	next.commit()
	next.awaitTrouble(wire.NoWorker)
	b.awaitTrouble(wire.OutOfTouch)
	c.awaitAlert("NATS server is not answering")
	b.finish()
	must(t, os.RemoveAll(dir))
	bus.start()
	b.awaitOutcome("completed")
	next.sit()
	next.finish()
	c.check("completed completed", w)
}

func workerIsCutOff(t *testing.T, long bool) {
	c := newCluster(t, "3s", "--patience", map[bool]string{true: "5s", false: "1m"}[long])
	bus, err := url.Parse(c.bus)
	must(t, err)
	cable, direct := newCable(t, bus.Host), c.bus
	c.bus = strings.Replace(direct, bus.Host, cable.address, 1)
	w, b := c.addWorker(), c.enrol()
	b.begin()
	cable.pull(true)
	b.finish()
	if b.awaitTrouble(wire.OutOfTouch); !long {
		cable.pull(false)
		b.awaitOutcome("completed")
		c.check("completed", w)
		return
	}
	b.awaitOutcome("interrupted")
	c.bus = direct
	other := c.addWorker()
	b.begin()
	cable.pull(false)
	b.finish()
	b.awaitOutcome("completed")
	c.check("superseded completed", w, other)

	c.hub.kill()
	c.hub.start()
	b.visit()
	if s := b.await("anything", func(*wire.Status) bool { return true }); len(s.History) != 1 || s.Step.ID != 2 {
		t.Errorf("they are at step %d, after %v", s.Step.ID, s.History)
	}
}

func databaseStops(t *testing.T) {
	db := testpg.Start(t)
	c := newCluster(t, "5s", "--database", db.Database(t))
	w, b, idle := c.addWorker(), c.enrol(), c.enrol()
	b.begin()
	must(t, db.Crash())
	b.awaitTrouble(wire.CannotStore)
	idle.await("that the study is paused", func(s *wire.Status) bool { return s.Halt == wire.NoDatabase })
	c.awaitAlert("database is not answering")
	b.finish()
	if w.holds() != 1 || c.metric("database_up") != 0 {
		t.Errorf("the worker holds %d trials", w.holds())
	}
	must(t, db.Resume())
	b.awaitOutcome("completed")
	idle.begin()
	idle.finish()
	c.check("completed completed", w)

	// The study goes on in SQLite, by way of a move, or of a backup.
	archive, restored := filepath.Join(t.TempDir(), "backup.zip"), filepath.Join(t.TempDir(), "restored")
	run(t, "backup", "--data", c.data, "--out", archive)
	run(t, "restore", archive, "--data", restored)
	refused(t, "another drillhall is using", "move", "sqlite", "--data", c.data)
	c.hub.kill()
	run(t, "move", "sqlite", "--data", c.data)
	must(t, db.Crash())
	for _, c.data = range []string{c.data, restored} {
		c.check("completed completed")
	}
}

func pilotOnPostgreSQL(t *testing.T) {
	data := t.TempDir()
	serve(t, data, "--database", testpg.Start(t).Database(t)).kill()
	run(t, "pilot", writeStudy(t, fmt.Sprintf(faultyStudy, "re-pair")), "--data", data, "--teams", "2", "--faults")
	run(t, "verify", data)
	before := exportTable(t, data, "trials")
	run(t, "move", "sqlite", "--data", data)
	if diff := cmp.Diff(before, exportTable(t, data, "trials")); diff != "" || len(before) == 0 {
		t.Errorf("the move changed the export:\n%s", diff)
	}
}

func workerIsFullAndDrains(t *testing.T) {
	c := newCluster(t, "4s")
	w, b, next, stopped := c.addWorker("--trials", "1", "--log", "json"), c.enrol(), c.enrol(), c.enrol()
	b.commit()
	b.await("where to sit", func(s *wire.Status) bool { return s.Seat != nil })
	next.commit()
	stopped.commit()
	next.awaitTrouble(wire.NoWorker)
	stopped.awaitTrouble(wire.NoWorker)
	c.awaitAlert("waiting for a worker: 2")
	must(t, c.Call(t.Context(), http.MethodPost, "api/staff/studies/crash/interventions", map[string]string{"action": "stop", "participant": "P0003"}, new(any)))
	stopped.await("that it was stopped", func(s *wire.Status) bool { return s.Last != nil && s.Last.Status == "cancelled" })
	stopped.commit()
	must(t, stopped.lobby.Handle(wire.ToLobby{Leave: &struct{}{}}))
	stopped.await("that they had left", func(s *wire.Status) bool { return s.Exit != nil })

	b.sit()
	must(t, w.cmd.Process.Signal(syscall.SIGTERM))
	b.finish()
	must(t, w.cmd.Wait())
	b.awaitOutcome("completed")
	if w.holds() != 0 || c.metric("trials_waiting") != 1 || c.metric(`attempts_total{status="completed"}`) != 1 {
		t.Error("the worker left with a trial, or took another")
	}
	c.addWorker()
	next.sit()

	secrets := regexp.MustCompile(strings.Join([]string{b.token, c.Key, c.invitation, b.seat.Ticket, c.bus[len("nats://worker:"):][:32], `127\.0\.0\.1`}, "|"))
	for line := range strings.Lines(c.hub.log() + w.log()) {
		if secrets.MatchString(line) || !json.Valid([]byte(line)) {
			t.Errorf("the log has %s", line)
		}
	}
}

// Linux takes all of 127.0.0.0/8 for loopback, so a workstation can be at an address where nobody is.
func workstationIsPreferred(t *testing.T) {
	if l, err := net.Listen("tcp", "127.0.0.2:0"); err != nil || l.Close() != nil {
		t.Skip("this system has only one loopback address")
	}
	c := newCluster(t, "2s", "--direct")
	elsewhere, b := c.addWorker("--workstation", "--listen", "127.0.0.2:0"), c.enrol()
	b.commit()
	b.awaitTrouble(wire.NoWorker)
	shared := c.addWorker()
	b.sit()
	own := c.addWorker("--workstation", "--trials", "1")
	b.finish()
	b.awaitOutcome("completed")
	eventually(t, "the first trial was handed in", func() bool { return shared.holds() == 0 })
	b.commit()
	b.await("where to sit", func(s *wire.Status) bool { return s.Seat != nil })
	if own.holds() != 1 || shared.holds()+elsewhere.holds() != 0 {
		t.Error("the second trial did not go to their own workstation")
	}
}

// nginx runs with the lines that the manual gives.
func nginxStandsInFront(t *testing.T) {
	program, err := exec.LookPath("nginx")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/nginx")
	}
	testpg.Need(t, "nginx", err == nil)
	c := newCluster(t, "2s")
	c.addWorker()
	manual, err := os.ReadFile("../../docs/deployment.md")
	must(t, err)
	location := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(manual)[1]

	dir, address, trusting := t.TempDir(), freeAddress(t), httptest.NewTLSServer(nil) // for its certificate
	defer trusting.Close()
	key, err := x509.MarshalPKCS8PrivateKey(trusting.TLS.Certificates[0].PrivateKey)
	must(t, err)
	pair := filepath.Join(dir, "pair.pem")
	must(t, os.WriteFile(pair, append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: trusting.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), fmt.Appendf(nil, `daemon off; master_process off; pid pid; events {}
		http {
			access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
			server { listen %s ssl; ssl_certificate pair.pem; ssl_certificate_key pair.pem; %s }
		}`, address, strings.ReplaceAll(string(location), "127.0.0.1:8080", c.Root.Host)), 0o600))
	launch(t, "", program, "-p", dir, "-c", "nginx.conf", "-e", "stderr")

	browser, root := trusting.Client(), "https://"+address+"/drillhall/"
	browser.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	var response *http.Response
	eventually(t, "nginx answered", func() bool { response, err = browser.Get(root + "staff?key=" + c.Key); return err == nil })
	must(t, response.Body.Close())
	next, err := response.Location()
	must(t, err)
	if cookie := response.Cookies()[0]; !cookie.Secure || cookie.Path != "/drillhall" || next.String() != root+"staff" {
		t.Errorf("staff are sent to %v with %v", next, cookie)
	}
	selftest := exec.CommandContext(t.Context(), "drillhall", "selftest", root+"staff?key="+c.Key)
	selftest.Env = append(os.Environ(), "SSL_CERT_FILE="+pair)
	if out, err := selftest.CombinedOutput(); err != nil || !strings.Contains(string(out), "its 40 ticks replay") {
		t.Errorf("%v: %s", err, out)
	}
}
