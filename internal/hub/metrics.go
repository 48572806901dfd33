package hub

import (
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/prometheus/client_golang/prometheus"
)

// No metric has a label that names a study, a team or a person.
type metrics struct {
	attempts        *prometheus.CounterVec
	failures        prometheus.Counter
	waits, lateness prometheus.Histogram
}

func newMetrics() metrics {
	m := metrics{
		attempts: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "drillhall_attempts_total", Help: "Attempts that have ended."}, []string{"status"}),
		failures: prometheus.NewCounter(prometheus.CounterOpts{Name: "drillhall_store_failures_total", Help: "Changes that could not be stored when first tried."}),
		waits: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "drillhall_trial_wait_seconds", Help: "How long trials waited for a worker.", Buckets: []float64{0.1, 1, 10, 60, 300},
		}),
		lateness: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "drillhall_trial_late_p99_seconds", Help: "The 99th percentile of each trial's lateness of ticks.", Buckets: []float64{0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1},
		}),
	}
	for _, status := range []recording.Status{recording.Completed, recording.Interrupted, recording.Cancelled, recording.Failed} {
		m.attempts.WithLabelValues(string(status))
	}
	return m
}

func (m metrics) ended(r recording.Result) {
	m.attempts.WithLabelValues(string(r.Status)).Inc()
	if r.Timing != nil {
		m.lateness.Observe(r.Timing.LateP99.Duration().Seconds())
	}
}

// Metrics returns the hub's.
func (h *Hub) Metrics() []prometheus.Collector {
	gauge := func(name, help string, read func() int) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "drillhall_" + name, Help: help}, func() float64 {
			h.mu.Lock()
			defer h.mu.Unlock()
			return float64(read())
		})
	}
	pool := func() (live, silent, room int) {
		for _, w := range h.pool.Workers() {
			if w.Silent {
				silent++
			} else {
				live, room = live+1, room+max(w.Room, 0)
			}
		}
		return live, silent, room
	}
	return []prometheus.Collector{
		h.metrics.attempts, h.metrics.failures, h.metrics.waits, h.metrics.lateness,
		gauge("people_online", "Participants who have their page open.", func() (n int) {
			for _, p := range h.people {
				n += one(p.visit != nil)
			}
			return n
		}),
		gauge("trials_running", "Trials that a worker has.", func() int { return len(h.running) - h.queued(0) }),
		gauge("trials_waiting", "Trials that no worker has taken yet.", func() int { return h.queued(0) }),
		gauge("workers", "Workers that are in touch, with the hub's own.", func() int { n, _, _ := pool(); return n }),
		gauge("workers_silent", "Workers that have fallen silent in the last hour.", func() int { _, n, _ := pool(); return n }),
		gauge("places_free", "Trials that the workers could take now.", func() int { _, _, n := pool(); return n }),
		gauge("database_up", "Whether the database answers.", func() int { return one(h.fault != wire.NoDatabase) }),
		gauge("bus_up", "Whether the NATS server answers.", func() int { return one(h.config.Bus.Conn().IsConnected()) }),
		gauge("disk_free_bytes", "Room on the data folder's disk.", func() int { return int(h.free) }),
	}
}

func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
