// Package bench measures how steadily a server ticks under load.
//
// The server is a process of its own. This one plays both seats of every room
// over WebSocket, notes when it sends and hears, and afterwards joins that to the
// server's own log of its ticks. It treats every [Server] alike.
package bench

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/shirou/gopsutil/v4/process"
	"golang.org/x/sync/errgroup"
)

const (
	inputEvery = 100 * time.Millisecond

	// Measuring begins warmUp after the last player has had a frame.
	warmUp     = time.Second
	startLimit = 3 * time.Minute
)

// A Server is one to measure.
type Server interface {
	// Start starts its process, with places for some rooms.
	Start(ctx context.Context, rooms int) (*exec.Cmd, error)

	// Play has one player, from 0, play until ctx ends. It passes each seat that they take to sit.
	Play(ctx context.Context, player int, sit func(Seat) error) error

	// Stop ends the process, and returns the log of each room.
	Stop() (map[string]*Log, error)
}

// A Seat is a socket on which frames are about to come.
type Seat struct {
	Room, Player string
	Conn         *websocket.Conn
	Kind         websocket.MessageType

	// Tick reads a frame's, and reports false for any other message.
	Tick func(message []byte) (int, bool)

	// Input returns the player's nth.
	Input func(n int) []byte
}

// A Log is what a server noted in one room. Times are in milliseconds.
type Log struct {
	// From tick 1: when each fell due, and how long after that it began.
	Due  []float64 `json:"due"`
	Late []float64 `json:"late"`

	// Applied has, for each player, the tick that applied each of their inputs.
	Applied map[string][]int `json:"applied"`

	// Ended is set if it was played to its end.
	Ended bool `json:"ended"`
}

// A sitting is what a player noted in one seat, as times since the run began.
type sitting struct {
	room, player string
	sent         []time.Duration
	heard        []time.Duration // by tick, or 0 if that frame never came
	bytes        int
	frames       int
	left         time.Duration
}

// Options say how much to measure.
type Options struct {
	Rooms  int
	Length time.Duration

	// Settle is how long to wait, once the players have left, before reading the memory again.
	Settle time.Duration
}

type run struct {
	epoch   time.Time
	playing atomic.Int64

	mu       sync.Mutex
	sittings []*sitting
}

// Run measures a server once.
func Run(ctx context.Context, server Server, options Options) (*Result, error) {
	// The players keep to one core, and seldom collect, so that they disturb the server as little as they can.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(1000))
	cmd, err := server.Start(ctx, options.Rooms)
	if err != nil {
		return nil, err
	}
	r, result := &run{epoch: time.Now()}, &Result{Rooms: options.Rooms, Seconds: options.Length.Seconds()}
	from, to, err := r.load(ctx, server, &process.Process{Pid: int32(cmd.Process.Pid)}, options, result)
	logs, stopping := server.Stop()
	if err != nil || stopping != nil {
		return nil, errors.Join(err, stopping)
	}
	return result, result.sumUp(r.sittings, logs, from, to)
}

// load plays, and fills in what a result says of the processes. It returns the time that was measured.
func (r *run) load(ctx context.Context, server Server, of *process.Process, options Options, result *Result) (from, to time.Duration, err error) {
	self := &process.Process{Pid: int32(os.Getpid())}
	read := func(p *process.Process) (cpu, memory float64) {
		times, timesErr := p.Times()
		info, infoErr := p.MemoryInfo()
		if failure := errors.Join(timesErr, infoErr); failure != nil {
			err = failure
			return 0, 0
		}
		return times.User + times.System, float64(info.RSS) / 1e6
	}
	_, result.IdleMB = read(of)

	playing, leave := context.WithCancel(ctx)
	defer leave()
	players, playing := errgroup.WithContext(playing)
	for i := range 2 * options.Rooms {
		players.Go(func() error {
			begun := sync.OnceFunc(func() { r.playing.Add(1) })
			if err := server.Play(playing, i, func(s Seat) error { return r.sit(playing, s, begun) }); playing.Err() == nil {
				return fmt.Errorf("a player could not go on: %w", err)
			}
			return nil
		})
	}
	for r.playing.Load() < int64(2*options.Rooms) && sleep(playing, 50*time.Millisecond) {
		if time.Since(r.epoch) > startLimit {
			leave()
			return 0, 0, errors.Join(fmt.Errorf("only %d players had begun after %v", r.playing.Load(), startLimit), players.Wait())
		}
	}
	sleep(playing, warmUp)

	cpu, _ := read(of)
	own, _ := read(self)
	from = time.Since(r.epoch)
	for to = from; to-from < options.Length && sleep(playing, min(time.Second, from+options.Length-to)); to = time.Since(r.epoch) {
		_, memory := read(of)
		result.MemoryMB = max(result.MemoryMB, memory)
	}
	cpuAfter, _ := read(of)
	ownAfter, _ := read(self)
	result.CPU, result.DriverCPU = 100*(cpuAfter-cpu)/(to-from).Seconds(), 100*(ownAfter-own)/(to-from).Seconds()

	leave()
	failure := errors.Join(players.Wait(), ctx.Err())
	if failure == nil && options.Settle > 0 && sleep(ctx, options.Settle) {
		_, result.SettledMB = read(of)
	}
	return from, to, errors.Join(failure, err)
}

func sleep(ctx context.Context, d time.Duration) (whole bool) {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// sit plays one seat until its socket closes. Inputs keep a pace of their own, as a person's do.
func (r *run) sit(ctx context.Context, seat Seat, begun func()) error {
	defer seat.Conn.CloseNow() //nolint:errcheck // it may be closed already
	defer context.AfterFunc(ctx, func() { _ = seat.Conn.CloseNow() })()
	s := &sitting{room: seat.Room, player: seat.Player}
	seated, rise := context.WithCancel(ctx)
	var sending sync.WaitGroup
	// With no context of their own, reads and writes cost this process less.
	send := func() {
		sleep(seated, rand.N(inputEvery))
		pace := time.NewTicker(inputEvery)
		defer pace.Stop()
		for ; seated.Err() == nil; <-pace.C {
			input := seat.Input(len(s.sent))
			if s.sent = append(s.sent, time.Since(r.epoch)); seat.Conn.Write(context.Background(), seat.Kind, input) != nil {
				return
			}
		}
	}
	var buffer bytes.Buffer
	for {
		buffer.Reset()
		_, reader, err := seat.Conn.Reader(context.Background())
		if err == nil {
			_, err = buffer.ReadFrom(reader)
		}
		now, message := time.Since(r.epoch), buffer.Bytes()
		if err != nil {
			s.left = now
			break
		}
		if tick, ok := seat.Tick(message); ok && tick >= len(s.heard) {
			s.heard = append(append(s.heard, make([]time.Duration, tick-len(s.heard))...), now)
			if s.frames, s.bytes = s.frames+1, s.bytes+len(message); s.frames == 1 {
				begun()
				sending.Go(send)
			}
		}
	}
	rise()
	sending.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sittings = append(r.sittings, s)
	return ctx.Err()
}

// Launch starts a server's process, and returns what it prints up to a line that has a sign in it.
// The rest can be read from out.
func Launch(cmd *exec.Cmd, sign string) (printed string, out io.Reader, _ error) {
	var log strings.Builder
	cmd.Stderr = &log
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", nil, err
	}
	lines := bufio.NewReader(pipe)
	for !strings.Contains(printed, sign) {
		line, err := lines.ReadString('\n')
		if printed += line; err != nil {
			return "", nil, fmt.Errorf("the server did not start: %w\n%s", errors.Join(err, cmd.Wait()), &log)
		}
	}
	return printed, lines, nil
}
