package bench

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/tidwall/gjson"
)

// Game is the one that is played.
const Game = "fortress"

// Its freezes are off, so that every room ticks all the time. A trial outlasts a
// measurement of three minutes, and in a longer one is followed by another.
const study = `
format: 1
name: bench
seed: 1
trials:
  shared: {game: ` + Game + `, set: {duration: 4m, freeze.mine: 0s, freeze.damage: 0s, freeze.explosion: 0s, freeze.stop: 0s}}
sessions:
  long: {seats: [a, b], steps: [{practice: shared, cast: {pilot: a, manager: b}, repeat: 100}]}
conditions:
  pairs: {teams: %d, players: {p: human, q: human}, sessions: [{session: long, seats: {a: p, b: q}}]}
`

// Drillhall is the serve command, running a study of pairs and recording it.
type Drillhall struct {
	Program string
	Under   string   // where to make its data folder, or "" for the system's temporary one
	Flags   []string // any more for serve

	// With a Pool, the trials run on a worker of their own, and it is the hub whose costs are
	// measured. Players reach the worker by "relay" through the hub, or "direct".
	Pool string

	dir         string
	hub, worker *exec.Cmd
	server      client.Server
	invitation  string
}

// Start implements [Server].
func (d *Drillhall) Start(_ context.Context, rooms int) (_ *exec.Cmd, err error) {
	if d.dir, err = os.MkdirTemp(d.Under, "drillhall-bench-"); err != nil {
		return nil, err
	}
	file := filepath.Join(d.dir, "study.yaml")
	capacity := []string{"--trials", fmt.Sprint(rooms), "--unguarded"}
	flags := capacity
	if d.Pool != "" {
		flags = []string{"--trials=0", "--nats-listen=127.0.0.1:0", fmt.Sprint("--direct=", d.Pool == "direct")}
	}
	d.hub = exec.Command(d.Program, slices.Concat([]string{"serve", "--data", d.dir, "--study", file, "--listen=127.0.0.1:0"}, flags, d.Flags)...)
	var printed string
	if err = os.WriteFile(file, fmt.Appendf(nil, study, rooms), 0o600); err == nil {
		printed, _, err = Launch(d.hub, "Staff:")
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(d.dir))
	}
	link := regexp.MustCompile(`(http://\S+/)join/(\w+)`).FindStringSubmatch(printed)
	d.invitation = link[2]
	if d.server.Root, err = url.Parse(link[1]); err == nil && d.Pool != "" {
		err = d.addWorker(capacity)
	}
	if err != nil {
		return nil, errors.Join(err, interrupt(d.hub), os.RemoveAll(d.dir))
	}
	return d.hub, nil
}

func (d *Drillhall) addWorker(flags []string) error {
	bus, err := exec.Command(d.Program, "credentials", "worker", "--data", d.dir).Output()
	if err != nil {
		return err
	}
	d.worker = exec.Command(d.Program, append([]string{"worker", "--nats", strings.TrimSpace(string(bus)), "--data", filepath.Join(d.dir, "worker"), "--drain=2m"}, flags...)...)
	_, _, err = Launch(d.worker, "Taking")
	return err
}

func interrupt(cmd *exec.Cmd) error {
	if cmd == nil {
		return nil
	} else if err := cmd.Process.Signal(os.Interrupt); err != nil {
		return errors.Join(err, cmd.Process.Kill(), cmd.Wait())
	}
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("drillhall %s failed: %w\n%s", cmd.Args[1], err, cmd.Stderr)
	}
	return nil
}

// Play implements [Server].
func (d *Drillhall) Play(ctx context.Context, _ int, sit func(Seat) error) error {
	var e wire.Enrolment
	for e.Token == "" {
		err := d.server.Call(ctx, http.MethodPost, "api/join/"+d.invitation, nil, &e)
		if refusal, ok := errors.AsType[*wire.Error](err); ok && refusal.Code == wire.CodeFlood {
			sleep(ctx, time.Second)
		} else if err != nil {
			return err
		}
	}
	lobby, err := d.server.Visit(ctx, e.Token)
	if err != nil {
		return err
	}
	defer lobby.Leave()
	for last := ""; ; {
		place, err := client.NextSeat(lobby)
		if err != nil {
			return err
		} else if place.Attempt == last {
			continue
		}
		last = place.Attempt
		seat, err := d.take(ctx, place)
		if err == nil {
			err = sit(seat)
		}
		if err != nil {
			return err
		}
	}
}

func (d *Drillhall) take(ctx context.Context, place wire.Seat) (Seat, error) {
	address, err := d.server.Root.Parse(place.URL)
	if err != nil {
		return Seat{}, err
	}
	conn, _, err := websocket.Dial(ctx, address.String(), nil)
	if err != nil {
		return Seat{}, err
	}
	conn.SetReadLimit(1 << 20)
	var first wire.FromTrial
	if err = wsjson.Write(ctx, conn, wire.ToTrial{Hello: &wire.Hello{Protocol: wire.Version, Token: place.Ticket}}); err == nil {
		err = wsjson.Read(ctx, conn, &first)
	}
	if first.Welcome == nil {
		return Seat{}, errors.Join(fmt.Errorf("there was no welcome, but %+v", first), err, conn.CloseNow())
	}
	ready, inputs := &wire.Ready{Devices: map[string]game.Device{}}, [][]byte{}
	for _, c := range first.Welcome.Controls {
		ready.Devices[c.Name] = c.Means[0].Device
		for _, value := range []int{1, 0} {
			inputs = append(inputs, fmt.Appendf(nil, `{"input":{"control":%q,"value":%d}}`, c.Name, value))
		}
	}
	return Seat{
		Room: place.Attempt, Player: first.Welcome.Roles[0], Conn: conn, Kind: websocket.MessageText,
		Input: func(n int) []byte { return inputs[n%len(inputs)] },
		Tick: func(message []byte) (int, bool) {
			tick := gjson.GetBytes(message, "frame.tick").Int()
			return int(tick), tick > 0
		},
	}, wsjson.Write(ctx, conn, wire.ToTrial{Ready: ready})
}

// Stop implements [Server]. The logs are the recordings.
func (d *Drillhall) Stop() (map[string]*Log, error) {
	defer os.RemoveAll(d.dir)
	if err := errors.Join(interrupt(d.worker), interrupt(d.hub)); err != nil {
		return nil, err
	}
	files, err := filepath.Glob(filepath.Join(d.dir, store.RecordingPath("bench", "*")))
	logs := map[string]*Log{}
	for _, file := range files {
		r, err := recording.Open(file)
		if err != nil {
			return nil, err
		}
		logs[r.Header.Attempt] = readLog(r)
		if r.Close(); r.Err() != nil {
			return nil, r.Err()
		}
	}
	return logs, err
}

func readLog(r *recording.Reader) *Log {
	log, roles := &Log{Applied: map[string][]int{}}, map[string]string{}
	for _, seat := range r.Header.Cast {
		roles[seat.Player] = seat.Roles[0]
	}
	for r.SkipStates = true; r.Next(); {
		tick := r.Tick()
		if tick.Late != nil {
			log.Due, log.Late = append(log.Due, float64(tick.Time)), append(log.Late, float64(*tick.Late))
		}
		for _, in := range tick.Inputs {
			if in.Presence == "" {
				log.Applied[roles[in.Player]] = append(log.Applied[roles[in.Player]], tick.Tick)
			}
		}
	}
	log.Ended = r.Result() != nil && r.Result().Status == recording.Completed
	return log
}
