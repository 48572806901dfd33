package socket

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// Browsers answer pings even in a hidden tab, so silence means that the connection has
// gone, whether or not anyone said goodbye. A client is pinged quickly after it has spoken,
// so that its round trip is known; one that only listens, thrice within the socket's patience.
const (
	quickPace, quickPings = 500 * time.Millisecond, 10
	slowestPace           = 3 * time.Second
)

// A pinger has no goroutine between pings.
type pinger struct {
	conn     *websocket.Conn
	patience time.Duration
	waited   func(time.Duration)

	next, deadline *time.Timer
	quick          atomic.Int32 // pings left at that pace
	stopped        atomic.Bool
}

func startPinger(conn *websocket.Conn, patience time.Duration, waited func(time.Duration)) *pinger {
	const never = math.MaxInt64
	p := &pinger{conn: conn, patience: patience, waited: waited}
	p.next, p.deadline = time.AfterFunc(never, p.ping), time.AfterFunc(never, func() { hangUp(conn) })
	p.deadline.Stop()
	p.quicken()
	p.next.Reset(quickPace)
	return p
}

func (p *pinger) ping() {
	defer contain(p.conn)
	if p.stopped.Load() {
		return
	}
	sent := time.Now()
	p.deadline.Reset(p.patience)
	err := p.conn.Ping(context.Background())
	p.deadline.Stop()
	p.waited(time.Since(sent))
	switch {
	case err != nil:
		hangUp(p.conn)
	case p.quick.Add(-1) > 0:
		p.next.Reset(quickPace)
	default:
		p.next.Reset(min(p.patience/3, slowestPace))
	}
}

func (p *pinger) quicken() { p.quick.Store(quickPings) }

func (p *pinger) stop() {
	p.stopped.Store(true)
	p.next.Stop() // which would keep the connection, and all that it leads to, until it fired
}
