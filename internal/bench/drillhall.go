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

	dir        string
	cmd        *exec.Cmd
	server     client.Server
	invitation string
}

// Start implements [Server].
func (d *Drillhall) Start(_ context.Context, rooms int) (_ *exec.Cmd, err error) {
	if d.dir, err = os.MkdirTemp(d.Under, "drillhall-bench-"); err != nil {
		return nil, err
	}
	file := filepath.Join(d.dir, "study.yaml")
	d.cmd = exec.Command(d.Program, append([]string{
		"serve", "--data", d.dir, "--study", file, "--listen", "127.0.0.1:0", "--trials", fmt.Sprint(rooms), "--unguarded",
	}, d.Flags...)...)
	var printed string
	if err = os.WriteFile(file, fmt.Appendf(nil, study, rooms), 0o600); err == nil {
		printed, _, err = Launch(d.cmd, "Staff:")
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(d.dir))
	}
	link := regexp.MustCompile(`(http://\S+/)join/(\w+)`).FindStringSubmatch(printed)
	d.server.Root, err = url.Parse(link[1])
	d.invitation = link[2]
	return d.cmd, err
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
	conn, _, err := websocket.Dial(ctx, d.server.Root.String()+place.URL, nil)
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
	if err := d.cmd.Process.Signal(os.Interrupt); err != nil {
		return nil, errors.Join(err, d.cmd.Process.Kill(), d.cmd.Wait())
	} else if err := d.cmd.Wait(); err != nil {
		return nil, fmt.Errorf("the server failed: %w\n%s", err, d.cmd.Stderr)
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
