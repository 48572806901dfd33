package trial

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"sync"

	"github.com/drillhall/drillhall/wire"
)

// An encoding keeps the JSON of the last frame that it was asked for, so that of
// the sockets that send one frame, only the first has to work it out.
type encoding struct {
	mu      sync.Mutex
	message wire.FromTrial
	text    bytes.Buffer
}

// copies lends buffers to sockets while they write, since one that stalls must hold no lock.
var copies = sync.Pool{New: func() any { return new([]byte) }}

func (e *encoding) send(m wire.FromTrial, write func([]byte) error) (err error) {
	text := copies.Get().(*[]byte)
	defer copies.Put(text)
	if *text, err = e.append((*text)[:0], m); err != nil {
		slog.Error("a trial's message cannot be encoded, so its socket is closed", "error", err)
		return err
	}
	return write(*text)
}

func (e *encoding) append(dst []byte, m wire.FromTrial) ([]byte, error) {
	if m.Frame == nil {
		text, err := json.Marshal(new(m)) // a copy, or else every frame's m would be put on the heap
		return append(dst, text...), err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if m != e.message {
		e.text.Reset()
		e.message = m
		if err := json.NewEncoder(&e.text).Encode(&e.message); err != nil {
			e.message = wire.FromTrial{}
			return dst, err
		}
	}
	return append(dst, e.text.Bytes()...), nil
}

// Encode passes one of the link's messages to write, as JSON.
func (l *Link) Encode(m wire.FromTrial, write func([]byte) error) error {
	return l.room.played.send(m, write)
}

// Encode is as for a [Link]. Watchers are many, and need not be at the same tick.
func (w Watcher) Encode(m wire.FromTrial, write func([]byte) error) error {
	tick := 0
	if m.Frame != nil {
		tick = m.Frame.Tick
	}
	return w.room.showings[tick%len(w.room.showings)].send(m, write)
}
