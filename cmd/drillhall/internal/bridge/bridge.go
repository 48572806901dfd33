// Package bridge shows capture the flag to the viewers of pyGOMAS and JGOMAS, in
// the protocols that they speak over TCP.
//
// It stands outside the trial, as one more spectator or as a reader of the
// recording, so no viewer can affect a match.
package bridge

import (
	"bufio"
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/drillhall/drillhall/games/ctf"
)

const (
	maxViewers = 2000
	maxRequest = 1024 // bytes

	// patience is how long a viewer has to say that it is ready, or to take a message.
	patience = 10 * time.Second
)

// A Protocol is a way to talk to viewers. Each message is written in one piece.
type Protocol interface {
	greeting() []byte
	accepted() []byte
	mapName(name string) []byte
	frame(*ctf.Scene, *ctf.View) []byte
	finished(winner string) []byte
	closed() []byte

	// pause is how long a viewer needs after each message that comes before the frames.
	pause() time.Duration

	// read returns an error if the viewer has gone, or does not speak the protocol.
	read(*bufio.Reader) (request, error)

	// mapKey begins the keys in the header of a map that its viewers can load.
	mapKey() string
}

type request int

const (
	other request = iota
	ready
	askMap
	quit
)

// A Source plays a match in real time. It calls begin once, and then show for each
// tick with a view of everything.
type Source func(ctx context.Context, begin func(*ctf.Scene) error, show func(*ctf.View)) error

// A Bridge serves one match.
type Bridge struct {
	Protocol Protocol
	Source   Source

	// Prepare, if it is set, is called before any viewer is told of the map.
	Prepare func(*ctf.Map) error

	scene  *ctf.Scene // once begun is closed
	latest atomic.Pointer[still]

	wanted      func()
	begun, over chan struct{}
}

// A still is a view, which is encoded once for all who are sent it.
type still struct {
	*ctf.View
	message func() []byte
}

// Serve starts the source when the first viewer is ready. It returns when the match
// is over and every viewer has been told so, having closed the listener.
func (b *Bridge) Serve(ctx context.Context, listener net.Listener) (err error) {
	wanted := make(chan struct{})
	b.wanted, b.begun, b.over = sync.OnceFunc(func() { close(wanted) }), make(chan struct{}), make(chan struct{})
	var viewers sync.WaitGroup
	viewers.Go(func() {
		places := make(chan struct{}, maxViewers)
		for {
			places <- struct{}{}
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			viewers.Go(func() { b.serve(ctx, conn); <-places })
		}
	})
	select {
	case <-wanted:
		err = b.Source(ctx, b.begin, b.show)
	case <-ctx.Done():
	}
	close(b.over)
	_ = listener.Close() // nothing is lost if that fails
	viewers.Wait()
	return err
}

func (b *Bridge) begin(scene *ctf.Scene) error {
	if b.Prepare != nil {
		if err := b.Prepare(&scene.Map); err != nil {
			return err
		}
	}
	b.scene = scene
	close(b.begun)
	return nil
}

func (b *Bridge) show(view *ctf.View) {
	b.latest.Store(&still{view, sync.OnceValue(func() []byte { return b.Protocol.frame(b.scene, view) })})
}

// A viewer is one connection. Once anything goes wrong with it, it is closed.
type viewer struct {
	net.Conn
	requests chan request // is closed with the connection
}

func (v viewer) send(message []byte) {
	_ = v.SetWriteDeadline(time.Now().Add(patience)) // the write fails if that does
	if _, err := v.Write(message); err != nil {
		_ = v.Close()
	}
}

func (v viewer) listen(p Protocol) {
	defer close(v.requests)
	for in := bufio.NewReaderSize(v, maxRequest); ; {
		r, err := p.read(in)
		if err != nil {
			return
		}
		v.requests <- r
	}
}

func (b *Bridge) serve(ctx context.Context, conn net.Conn) {
	p, v := b.Protocol, viewer{conn, make(chan request)}
	go v.listen(p)
	defer func() {
		_ = v.Close()
		for range v.requests { //nolint:revive // which lets listen return
		}
	}()
	v.send(p.greeting())

	// Each of these is nil until its time has come.
	var begun <-chan struct{}
	var refresh <-chan time.Time
	for late := time.After(patience); ; {
		select {
		case r, open := <-v.requests:
			switch {
			case !open:
				return
			case r == quit:
				v.send(p.closed())
				return
			case r == ready && late != nil:
				late, begun = nil, b.begun
				b.wanted()
			case r == askMap && refresh != nil:
				v.send(p.mapName(b.scene.Map.Name))
			}
		case <-begun:
			for _, message := range [][]byte{p.accepted(), p.mapName(b.scene.Map.Name)} {
				v.send(message)
				time.Sleep(p.pause())
			}
			begun, refresh = nil, time.Tick(max(b.scene.Refresh.Duration(), time.Millisecond))
		case <-refresh:
			if s := b.latest.Load(); s != nil {
				v.send(s.message())
			}
		case <-b.over:
			b.seeOff(v, refresh != nil && ctx.Err() == nil)
			return
		case <-late:
			return
		}
	}
}

// seeOff shows a viewer how the match ended, if it has been watching.
func (b *Bridge) seeOff(v viewer, watching bool) {
	winner := ""
	if s := b.latest.Load(); s != nil && watching {
		v.send(s.message())
		winner = s.Winner
	}
	v.send(b.Protocol.finished(winner))
}
