package bench

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// A Result covers the ticks whose frames came while the run was being measured.
type Result struct {
	Rooms   int     `json:"rooms"`
	Seconds float64 `json:"seconds"`
	Ticks   int     `json:"ticks"`

	// Lateness is how long after its deadline a tick began.
	LateP50 float64 `json:"late_p50_ms"`
	LateP99 float64 `json:"late_p99_ms"`
	LateMax float64 `json:"late_max_ms"`

	// InBand is the share of intervals between ticks that were within 1 ms of what
	// they should be, and ClientInBand the same for frames as they arrived.
	InBand       float64 `json:"in_band"`
	ClientInBand float64 `json:"client_in_band"`

	// Drift is how far any player's frames moved against the schedule, by the
	// player's clock, from the first second to the last.
	Drift float64 `json:"drift_ms"`

	// These run from sending an input to hearing the frame of the tick that applied it.
	InputP50 float64 `json:"input_to_frame_p50_ms"`
	InputP99 float64 `json:"input_to_frame_p99_ms"`

	FrameBytes int `json:"frame_bytes"` // on average
	Dropped    int `json:"dropped_frames"`
	Broken     int `json:"broken_trials"` // which stopped before their end

	// A core is 100. Memory is resident, and MemoryMB its peak.
	CPU       float64 `json:"cpu_percent"`
	DriverCPU float64 `json:"driver_cpu_percent"`
	MemoryMB  float64 `json:"memory_mb"`
	IdleMB    float64 `json:"memory_idle_mb"`
	SettledMB float64 `json:"memory_settled_mb,omitempty"`
}

// Held reports whether every trial ran on, with 99% of ticks under 10 ms late.
func (r *Result) Held() bool { return r.Broken == 0 && r.LateP99 < 10 }

type share struct{ of, in float64 }

func (s *share) add(deviation float64) {
	if s.of++; math.Abs(deviation) <= 1 {
		s.in++
	}
}

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func (r *Result) sumUp(sittings []*sitting, logs map[string]*Log, from, to time.Duration) error {
	var late, answers []float64
	var server, client share
	var bytes, frames int
	counted := map[string]bool{}
	for _, s := range sittings {
		during := func(at time.Duration) bool { return at >= from && at < to }
		log, first := logs[s.room], slices.IndexFunc(s.heard, during)
		if first < 0 {
			continue
		} else if log == nil || len(log.Late) < len(s.heard)-1 {
			return fmt.Errorf("the server's log lacks ticks of %s that a player heard", s.room)
		}
		last := len(s.heard) - 1
		for !during(s.heard[last]) {
			last--
		}

		var lags []float64
		for tick := first; tick <= last; tick++ {
			if s.heard[tick] == 0 {
				r.Dropped++
				continue
			}
			if lags = append(lags, millis(s.heard[tick])-log.Due[tick-1]); len(lags) > 1 {
				client.add(lags[len(lags)-1] - lags[len(lags)-2])
			}
		}
		const second = 21 // frames
		edge := min(second, len(lags))
		r.Drift = max(r.Drift, math.Abs(quantile(lags[len(lags)-edge:], 0.5)-quantile(lags[:edge], 0.5)))
		for n, tick := range log.Applied[s.player] {
			if n >= len(s.sent) {
				return fmt.Errorf("the server's log has inputs in %s that nobody sent", s.room)
			}
			// If that frame was dropped, the next one shows it.
			if i := slices.IndexFunc(s.heard[min(tick, len(s.heard)):], func(at time.Duration) bool { return at > 0 }); i >= 0 && during(s.sent[n]) {
				answers = append(answers, millis(s.heard[tick+i]-s.sent[n]))
			}
		}
		bytes, frames = bytes+s.bytes, frames+s.frames

		if counted[s.room] {
			continue
		}
		counted[s.room], late = true, append(late, log.Late[first-1:last]...)
		for tick := first + 1; tick <= last; tick++ {
			server.add(log.Late[tick-1] - log.Late[tick-2])
		}
		if s.left < to && !log.Ended {
			r.Broken++
		}
	}
	if server.of == 0 || answers == nil {
		return errors.New("nothing was played while the run was measured")
	}
	r.Ticks, r.FrameBytes, r.InBand, r.ClientInBand = len(late), bytes/frames, server.in/server.of, client.in/client.of
	r.LateP50, r.LateP99, r.LateMax = quantile(late, 0.5), quantile(late, 0.99), quantile(late, 1)
	r.InputP50, r.InputP99 = quantile(answers, 0.5), quantile(answers, 0.99)
	for _, figure := range []*float64{&r.LateP50, &r.LateP99, &r.LateMax, &r.Drift, &r.InputP50, &r.InputP99, &r.CPU, &r.DriverCPU, &r.MemoryMB, &r.IdleMB, &r.SettledMB} {
		*figure = math.Round(*figure*1000) / 1000
	}
	return nil
}

func quantile(values []float64, share float64) float64 {
	return slices.Sorted(slices.Values(values))[max(int(math.Ceil(share*float64(len(values))))-1, 0)]
}
