package hub

import (
	"context"
	"log/slog"
	"time"

	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/wire"
)

const (
	// sweepEvery is how late a deadline may be acted on.
	sweepEvery = 500 * time.Millisecond

	// A gap of several pulses is an outage, which no window is shortened by.
	pulseEvery  = 30 * time.Second
	leastOutage = 3 * pulseEvery

	pingPatience = 5 * time.Second // with the database
)

// Watch begins to act on deadlines and on the state of the disk, the database and
// the workers, until ctx ends. It belongs with serving, since nobody can meet a
// deadline at a hub that they cannot reach, and comes before it, so that the first
// to come finds any outage allowed for.
func (h *Hub) Watch(ctx context.Context) {
	h.sweep()
	go func() {
		for tick := time.Tick(sweepEvery); ; {
			select {
			case <-ctx.Done():
				return
			case <-tick:
				h.sweep()
			}
		}
	}()
}

func (h *Hub) sweep() {
	free, fault, why := h.examine()
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return
	}
	if fault != h.fault {
		slog.Warn("whether trials can be stored has changed", "fault", fault, "free_bytes", free, "error", why)
	}
	h.free, h.fault = free, fault
	if fault == "" {
		if err := h.pulse(); err != nil {
			slog.Error("could not write to the data folder", "error", err)
		}
	}
	h.mindAttempts()
	for _, s := range h.studies {
		if s.rehearsal != nil {
			continue
		}
		s.log(s.notify(s.SetFault(fault)))
		if fault != wire.NoDatabase {
			s.mindAgents()
			s.log(s.notify(s.Sweep()))
		}
	}
}

func (h *Hub) examine() (free uint64, fault wire.Halt, why error) {
	free, err := h.config.Store.Free()
	ctx, cancel := context.WithTimeout(h.open, pingPatience)
	defer cancel()
	if why = h.config.Store.Ping(ctx); why != nil {
		fault = wire.NoDatabase
	} else if err == nil && free < h.config.MinFree { // a disk that cannot be measured may still be written to
		fault = wire.NoSpace
	}
	return free, fault, why
}

// pulse stores any outage before it stores the pulse that would hide it.
func (h *Hub) pulse() error {
	ctx, now := context.Background(), h.config.Now().Round(0) // by the wall clock, which runs while the machine sleeps
	if now.Sub(h.pulsed).Abs() < pulseEvery {
		return nil
	}
	last, err := h.config.Store.LastPulse(ctx)
	if err != nil {
		return err
	}
	for _, s := range h.studies {
		if last.IsZero() || now.Sub(last) < leastOutage || s.rehearsal != nil || s.Standing() != desk.Open || len(s.People()) == 0 {
			continue
		}
		outage := &ledger.Entry{At: now, Fact: ledger.Fact{Outage: &ledger.Outage{From: last}}}
		if err := s.Append(nil, []*ledger.Entry{outage}); err != nil {
			return err
		}
		s.log(s.Stored(outage))
	}
	h.pulsed = now
	return h.config.Store.Pulse(ctx, now)
}
