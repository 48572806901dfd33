// Package headroom decides how much garbage the process may gather before it is collected.
//
// A collection takes about half a core for some tens of milliseconds. A machine with that to
// spare loses nothing by collecting often, and saves memory. On a busier one each collection
// makes ticks late, so memory is then spent on having fewer. There is one collector in a
// process, and so one count of ticks.
package headroom

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

const (
	// These are percentages of the live heap, as GOGC is. Ample room is at most mostRoom.
	frugal, ample = 50, 300
	mostRoom      = 256 << 20

	// Room is ample from when more than one tick in rare is late, until there has been no tick for rest.
	late = 10 * time.Millisecond
	rare = 200
	rest = 30 // seconds
)

var ticks, lateTicks atomic.Int64

// Tick notes how long after its deadline one began.
func Tick(lateness time.Duration) {
	ticks.Add(1)
	if lateness >= late {
		lateTicks.Add(1)
	}
}

// Govern runs until ctx ends. It leaves the collector alone if the user has set GOGC.
func Govern(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	var g governor
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for second := time.Tick(time.Second); ; {
		was := g.percent
		metrics.Read(live)
		rested := g.weigh(ticks.Swap(0), lateTicks.Swap(0), live[0].Value.Uint64())
		if g.percent != was {
			debug.SetGCPercent(g.percent)
		}
		if rested {
			debug.FreeOSMemory()
		}
		select {
		case <-ctx.Done():
			return
		case <-second:
		}
	}
}

type governor struct {
	percent     int
	ticks, late float64 // in the last few seconds, fading
	strained    bool
	awake       int // seconds until it rests
}

// weigh takes one second's counts. It reports true once after each spell of play.
func (g *governor) weigh(ticks, late int64, live uint64) (rested bool) {
	const kept = 2.0 / 3
	g.ticks, g.late = kept*g.ticks+float64(ticks), kept*g.late+float64(late)
	if ticks > 0 {
		g.awake = rest
		g.strained = g.strained || g.late*rare > g.ticks
	} else if g.awake > 0 {
		g.awake--
		rested = g.awake == 0
		g.strained = g.strained && !rested
	}
	g.percent = frugal
	if g.strained {
		g.percent = int(min(max(100*mostRoom/max(live, 1), frugal), ample))
	}
	return rested
}
