package worker

import (
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/shirou/gopsutil/v4/disk"
)

// UsualCapacity is the number of trials that this machine takes unless it is told otherwise.
func UsualCapacity() int {
	const perCore = 100
	return perCore * runtime.GOMAXPROCS(0)
}

// A worker has no room while it is strained, whatever its capacity: that is, while
// over a tenth of its recent timers have woken more than 10 ms late.
const (
	probeEvery, probesKept = 50 * time.Millisecond, 60
	tooLate                = 10 * time.Millisecond

	// With fewer trials than this in real time, turning one away would mend nothing.
	leastStrained = 16
)

// A gauge keeps whether each of the latest probes was late.
type gauge []bool

func (g gauge) add(late time.Duration) gauge {
	return append(g[max(len(g)+1-probesKept, 0):], late > tooLate)
}

func (g gauge) strained() bool {
	n := 0
	for _, late := range g {
		if late {
			n++
		}
	}
	return n > probesKept/10
}

// pulse beats every second, and soon after any change, until the worker is closed.
func (w *Worker) pulse() {
	for beaten := time.Now(); w.ctx.Err() == nil; {
		due, changed := time.Now().Add(probeEvery), false
		select {
		case <-w.ctx.Done():
		case <-w.changed:
			changed = true
		case <-time.After(probeEvery):
		}
		w.mu.Lock()
		w.probes = w.probes.add(time.Since(due))
		w.mu.Unlock()
		if changed || time.Since(beaten) >= dispatch.BeatEvery {
			beaten = time.Now()
			w.beat(false)
		}
	}
}

func (w *Worker) change() {
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

// room returns how many more trials the worker would take, of a capacity. The caller has the lock.
func (w *Worker) room(capacity int) int {
	live := 0
	for _, t := range w.trials {
		if t.live {
			live++
		}
	}
	strained := !w.config.Unguarded && live >= leastStrained && w.probes.strained()
	if w.draining || w.ctx.Err() != nil || w.noSpace || strained {
		return 0
	}
	return max(capacity-len(w.trials), 0)
}

func (w *Worker) beat(last bool) {
	b := dispatch.Beat{Contact: w.contact, Name: "in the hub", Capacity: w.config.Capacity, Abilities: slices.Collect(maps.Keys(w.config.Programs)), Gone: last}
	for _, g := range w.config.Games {
		b.Abilities = append(b.Abilities, dispatch.Rules(g.Name, g.Version))
	}
	noSpace := false
	if r := w.config.Remote; r != nil {
		b.Name, b.Station = r.Name, r.Station
		usage, err := disk.Usage(r.Dir)
		noSpace = err == nil && usage.Free < r.MinFree
	}
	w.mu.Lock()
	w.noSpace = noSpace
	b.Running, b.Room, b.Draining = len(w.trials), w.room(b.Capacity), w.draining
	for d := range w.held {
		if d.stamp != "" {
			b.Holds = append(b.Holds, d.stamp)
		}
	}
	w.mu.Unlock()
	_ = w.config.Bus.Beat(b) // the bus has said if it is away
}

// Metrics returns the worker's.
func (w *Worker) Metrics() []prometheus.Collector {
	gauge := func(name, help string, read func() int) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "drillhall_worker_" + name, Help: help}, func() float64 {
			w.mu.Lock()
			defer w.mu.Unlock()
			return float64(read())
		})
	}
	return []prometheus.Collector{
		gauge("trials", "Trials that this worker is running.", func() int { return len(w.trials) }),
		gauge("room", "Trials that it could take now.", func() int { return w.room(w.config.Capacity) }),
		gauge("unstored", "Trials that have ended, and that the hub has yet to store.", func() int { return len(w.held) - len(w.trials) }),
	}
}
