// Package metronome makes Go's timers punctual, for those that fall due a whole
// number of milliseconds after an epoch.
//
// On Linux an idle runtime sleeps in a call that counts whole milliseconds, so a
// timer wakes up to 1.1 ms late: the whole of the band that an experiment allows. A
// metronome is a kernel timer that ends that sleep on each millisecond. Nothing waits for
// the metronome itself, so without it, as on other systems, timers are only as they were.
package metronome

import (
	"log/slog"
	"sync"
	"time"
)

// A Metronome beats while it is in use, which costs a few per cent of a core.
type Metronome struct {
	Epoch time.Time

	mu    sync.Mutex
	users int
	stop  func() // or nil, if there is no kernel timer
}

// New returns one whose epoch is now.
func New() *Metronome { return &Metronome{Epoch: time.Now()} }

// Use has it beat until done is called.
func (m *Metronome) Use() (done func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.users++; m.users == 1 {
		var err error
		if m.stop, err = beat(m.Epoch); err != nil {
			slog.Warn("ticks may be up to a millisecond late, for want of a kernel timer", "error", err)
		}
	}
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.users--; m.users == 0 && m.stop != nil {
			m.stop()
		}
	}
}
