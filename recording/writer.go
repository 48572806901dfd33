package recording

import (
	"bytes"
	"encoding/json"
	"io"
	"sync"
	"unsafe"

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

	lines    bytes.Buffer // not yet flushed
	json     *json.Encoder
	flushed  game.Millis // the time of the last tick that was flushed
	snapshot game.Millis // the time of the last whole state
	last     []byte      // the latest state
	line     tickLine    // scratch space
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
	w.line = tickLine{Tick: t, Change: w.line.Change[:0]}
	// A snapshot opens a zstd frame, so that a reader can start there.
	if t.Tick == 0 || w.lines.Len() == 0 && t.Time-w.snapshot >= snapshotEvery {
		w.snapshot = t.Time
	} else {
		w.line.State, w.line.Change = nil, patch.AppendDiff(w.line.Change, borrow(w.last), borrow(t.State))
	}
	w.last = append(w.last[:0], t.State...)
	if err := w.json.Encode(&w.line); err != nil {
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
	frame := frames.Get().(*[]byte)
	defer frames.Put(frame)
	*frame = enc.EncodeAll(w.lines.Bytes(), (*frame)[:0])
	w.lines.Reset()
	_, err = w.w.Write(*frame)
	return err
}

var frames = sync.Pool{New: func() any { return new([]byte) }}

// borrow reads bytes as text, for a call that keeps none of it. Copies would be a third of all that a tick allocates.
func borrow(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
