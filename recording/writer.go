package recording

import (
	"bytes"
	"encoding/json"
	"io"
	"sync"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/patch"
	"github.com/klauspost/compress/zstd"
)

const (
	flushEvery    game.Millis = 1000
	snapshotEvery game.Millis = 10_000
)

// encoder is shared, since one for each open recording would cost megabytes.
var encoder = sync.OnceValues(func() (*zstd.Encoder, error) {
	return zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20))
})

// tickLine is a tick as it is stored: with a state or a change, never both.
type tickLine struct {
	Tick
	Change json.RawMessage `json:"change,omitempty"`
}

// A Writer writes a recording. After any error it must not be used again.
type Writer struct {
	w      io.Writer
	period game.Millis

	lines      bytes.Buffer // not yet flushed
	json       *json.Encoder
	flushed    game.Millis // the time of the last tick that was flushed
	snapshot   game.Millis // the time of the last whole state
	last       string      // the latest state
	change, zs []byte      // scratch space
}

// NewWriter begins a recording. The header reaches w along with tick 0.
func NewWriter(w io.Writer, h Header) (*Writer, error) {
	rw := &Writer{w: w, period: h.Tick}
	rw.json = json.NewEncoder(&rw.lines)
	rw.json.SetEscapeHTML(false)
	h.Format = Format
	if err := rw.json.Encode(map[string]Header{"header": h}); err != nil {
		return nil, err
	}
	return rw, nil
}

// Add records a tick. It flushes now if waiting for the next tick would leave
// more than a second unwritten.
func (w *Writer) Add(t Tick) error {
	line, state := tickLine{Tick: t}, string(t.State)
	// A snapshot opens a zstd frame, so that a reader can start there.
	if t.Tick == 0 || w.lines.Len() == 0 && t.Time-w.snapshot >= snapshotEvery {
		w.snapshot = t.Time
	} else {
		w.change = patch.AppendDiff(w.change[:0], w.last, state)
		line.State, line.Change = nil, w.change
	}
	w.last = state
	if err := w.json.Encode(&line); err != nil {
		return err
	}
	if t.Tick == 0 || t.Time+t.Hold+w.period-w.flushed > flushEvery {
		w.flushed = t.Time
		return w.Flush()
	}
	return nil
}

// Finish writes the last line. It does not close the underlying writer.
func (w *Writer) Finish(r Result) error {
	if err := w.json.Encode(map[string]Result{"result": r}); err != nil {
		return err
	}
	return w.Flush()
}

// Flush writes the ticks that are waiting, for when no more will come for a while.
func (w *Writer) Flush() error {
	if w.lines.Len() == 0 {
		return nil
	}
	enc, err := encoder()
	if err != nil {
		return err
	}
	w.zs = enc.EncodeAll(w.lines.Bytes(), w.zs[:0])
	w.lines.Reset()
	_, err = w.w.Write(w.zs)
	return err
}
