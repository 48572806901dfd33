package bench

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/internal/exercise"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/pion/rtp"
	"github.com/shirou/gopsutil/v4/process"
	"golang.org/x/sync/errgroup"
)

// A microphone sends as much as the server's offer allows, with no silences.
const packetEvery, packetBytes = 20 * time.Millisecond, 80

// A Stretch is what an exercise cost for a while. Times are in milliseconds, and shares of a core in per cent.
type Stretch struct {
	CPU       float64 `json:"cpu"`
	DriverCPU float64 `json:"driver_cpu"`
	Ticks     int     `json:"ticks"`
	LateP50   float64 `json:"late_p50"`
	LateP99   float64 `json:"late_p99"`
	LateMax   float64 `json:"late_max"`

	first, last int // tick
}

// A VoiceResult compares one exercise with its microphones shut and open.
type VoiceResult struct {
	People int     `json:"people"`
	Shut   Stretch `json:"shut"`
	Open   Stretch `json:"open"`

	// Due counts each packet once for each listener. A delay runs from one's sending to its arrival.
	Due      int64   `json:"due"`
	Arrived  int     `json:"arrived"`
	DelayP50 float64 `json:"delay_p50"`
	DelayP99 float64 `json:"delay_p99"`
}

type party struct {
	server client.Server
	epoch  time.Time

	connected, tick, sent atomic.Int64
	talking               atomic.Bool

	mu     sync.Mutex
	delays []float64
}

// Voice measures a program's serve command in the worst case: the trainees of
// one exercise all talk at once by radio, so that each hears all, and all are recorded.
func Voice(ctx context.Context, program string, people int, length time.Duration) (*VoiceResult, error) {
	dir, err := os.MkdirTemp("", "drillhall-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	cmd := exec.Command(program, "serve", "--data", dir, "--listen=127.0.0.1:0", "--voice-listen=127.0.0.1:0")
	printed, _, err := Launch(cmd, "Staff:")
	if err != nil {
		return nil, err
	}
	link := regexp.MustCompile(`(http://\S+/)staff\?key=(\w+)`).FindStringSubmatch(printed)
	p, r := &party{server: client.Server{Key: link[2]}, epoch: time.Now()}, &VoiceResult{People: people}
	if p.server.Root, err = url.Parse(link[1]); err == nil {
		err = p.measure(ctx, cmd.Process.Pid, length, r)
	}
	if err := errors.Join(err, interrupt(cmd)); err != nil {
		return nil, err
	}
	files, _ := filepath.Glob(filepath.Join(dir, exercise.Dir, "*", "*"+recording.Ext)) // the pattern is sound
	if len(files) != 1 {
		return nil, fmt.Errorf("the exercise left %d recordings", len(files))
	}
	reader, err := recording.Open(files[0])
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	late := readLog(reader).Late
	for _, s := range []*Stretch{&r.Shut, &r.Open} {
		own := slices.Clone(late[s.first:s.last])
		s.Ticks, s.LateP50, s.LateP99, s.LateMax = len(own), quantile(own, 0.5), quantile(own, 0.99), quantile(own, 1)
	}
	return r, nil
}

// setUp starts an exercise, and returns its people.
func (p *party) setUp(ctx context.Context, people int) ([]exercise.Player, error) {
	terms := exercise.Terms{Scenario: "accident", Trainees: people, Voice: wire.RecordedIfAgreed}
	var outline exercise.Outline
	if err := p.server.Call(ctx, "POST", fmt.Sprintf("api/staff/scenarios/%s/check?trainees=%d", terms.Scenario, people), nil, &outline); err != nil {
		return nil, err
	}
	for _, part := range outline.Parts {
		if part.Trainee {
			terms.People = append(terms.People, exercise.Player{Roles: []string{part.ID}})
		}
	}
	var x exercise.Exercise
	if err := p.server.Call(ctx, "POST", "api/staff/exercises", terms, &x); err != nil {
		return nil, err
	}
	return x.People, p.server.Call(ctx, "POST", "api/staff/exercises/"+x.ID+"/start", nil, &struct{}{})
}

func (p *party) measure(ctx context.Context, pid int, length time.Duration, r *VoiceResult) error {
	people, err := p.setUp(ctx, r.People)
	if err != nil {
		return err
	}
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	group, ctx := errgroup.WithContext(ctx)
	for _, person := range people {
		group.Go(func() error { return p.attend(ctx, person.Token) })
	}
	for (p.connected.Load() < int64(len(people)) || p.tick.Load() == 0) && sleep(ctx, 50*time.Millisecond) {
		if time.Since(p.epoch) > startLimit {
			return fmt.Errorf("only %d calls had got through after %v", p.connected.Load(), startLimit)
		}
	}
	used := func(pid int) float64 {
		times, failure := (&process.Process{Pid: int32(pid)}).Times()
		if failure != nil {
			err = failure
			return 0
		}
		return 100 * (times.User + times.System) / length.Seconds()
	}
	for _, s := range []*Stretch{&r.Shut, &r.Open} {
		p.talking.Store(s == &r.Open)
		sleep(ctx, warmUp)
		s.first, s.CPU, s.DriverCPU = int(p.tick.Load()), used(pid), used(os.Getpid())
		sleep(ctx, length)
		s.last, s.CPU, s.DriverCPU = int(p.tick.Load()), used(pid)-s.CPU, used(os.Getpid())-s.DriverCPU
	}
	p.talking.Store(false)
	whole := sleep(ctx, warmUp)
	if leave(); !whole || err != nil {
		return errors.Join(err, group.Wait(), errors.New("the measurement was cut short"))
	}
	_ = group.Wait() // they were told to leave
	p.mu.Lock()
	defer p.mu.Unlock()
	r.Due, r.Arrived, r.DelayP50, r.DelayP99 = p.sent.Load()*int64(len(people)-1), len(p.delays), quantile(p.delays, 0.5), quantile(p.delays, 0.99)
	return nil
}

// attend is one trainee, who keeps turning on the spot.
func (p *party) attend(ctx context.Context, token string) error {
	var visit exercise.Visit
	if err := p.server.Call(ctx, "POST", "api/exercise/"+token+"?ready", nil, &visit); err != nil {
		return err
	} else if visit.Seat == nil {
		return errors.New("the exercise is not running")
	}
	seat, err := p.server.Sit(ctx, *visit.Seat)
	if err != nil {
		return err
	}
	defer seat.Leave()
	var turn string
	for m := range seat.Messages() {
		switch {
		case m.Error != nil:
			err = m.Error
		case m.Welcome != nil:
			ready := &wire.Ready{Devices: map[string]game.Device{}}
			for _, c := range m.Welcome.Controls {
				if len(c.Means) > 0 {
					ready.Devices[c.Name], turn = c.Means[0].Device, c.Name
				}
			}
			talk := &wire.Talk{Channel: game.Radio, Mic: true, Agreed: true}
			err = errors.Join(seat.Handle(wire.ToTrial{Ready: ready}), seat.Handle(wire.ToTrial{Voice: &wire.ToVoice{Talk: talk}}), seat.Handle(wire.ToTrial{Voice: &wire.ToVoice{Call: true}}))
		case m.Frame != nil:
			if p.tick.Store(int64(m.Frame.Tick)); turn != "" {
				err, turn = seat.Handle(wire.ToTrial{Input: &wire.Input{Control: turn, Value: new(1.0)}}), ""
			}
		case m.Voice != nil && m.Voice.Offer != nil:
			var phone *client.Phone
			if phone, err = client.PickUp(m.Voice.Offer, p.hear); err == nil {
				go p.speak(ctx, phone)
				err = seat.Handle(wire.ToTrial{Voice: &wire.ToVoice{Answer: phone.Answer}})
			}
		}
		if err != nil {
			return err
		}
	}
	return client.ErrLost
}

// speak sends packets that hold, in place of sound, when they were sent.
func (p *party) speak(ctx context.Context, phone *client.Phone) {
	defer phone.Close()
	select {
	case <-ctx.Done():
	case <-phone.Up:
		p.connected.Add(1)
	}
	packet := make([]byte, packetBytes)
	packet[0] = 0x78 // one frame of 20 ms
	for next := time.Now().Add(rand.N(packetEvery)); sleep(ctx, time.Until(next)); next = next.Add(packetEvery) {
		if binary.BigEndian.PutUint64(packet[1:], uint64(time.Since(p.epoch))); p.talking.Load() && phone.Say(packet) == nil {
			p.sent.Add(1)
		}
	}
}

func (p *party) hear(_ int, packet *rtp.Packet) {
	delay := time.Since(p.epoch) - time.Duration(binary.BigEndian.Uint64(packet.Payload[1:]))
	p.mu.Lock()
	defer p.mu.Unlock()
	p.delays = append(p.delays, float64(game.ToMillis(delay)))
}
