package recording

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/format"
	"github.com/drillhall/drillhall/internal/patch"
	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/zstd"
)

const (
	maxLine  = 32 << 20 // and so a state
	maxItems = 100_000  // in each of a line's lists
)

var errLongLine = fmt.Errorf("a line can be up to %d MiB", maxLine>>20)

// ErrEmpty reports a file that ends before its header does.
var ErrEmpty = errors.New("the recording ends before its header")

// A Reader reads a recording one tick at a time, as a [bufio.Scanner] does:
//
//	for r.Next() {
//		use(r.Tick())
//	}
//	if err := r.Err(); err != nil { … }
//
// A file that was cut short is not an error. It has no [Reader.Result].
type Reader struct {
	Header Header

	// SkipStates saves the work of rebuilding each [Tick.State], which is
	// then nil. Set it before the first call to Next.
	SkipStates bool

	file   *os.File // if the reader opened it
	zstd   *zstd.Decoder
	lines  *bufio.Scanner
	number int // of the latest line
	line   anyLine
	state  patch.Object
	tick   Tick
	result *Result
	err    error
}

// NewReader reads the header. The caller must close the reader.
func NewReader(r io.Reader) (*Reader, error) {
	z, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
	if err != nil {
		return nil, err
	}
	rr := &Reader{zstd: z, lines: bufio.NewScanner(z), tick: Tick{Tick: -1}}
	rr.lines.Buffer(nil, maxLine)
	rr.lines.Split(wholeLines)
	if err := rr.readHeader(); err != nil {
		rr.Close()
		return nil, err
	}
	return rr, nil
}

// Open is [NewReader] for a file, which closing the reader closes.
func Open(path string) (*Reader, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := NewReader(bufio.NewReader(f))
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	r.file = f
	return r, nil
}

// wholeLines drops a last line that has no end, since it was cut.
func wholeLines(data []byte, _ bool) (advance int, line []byte, err error) {
	if line, _, found := bytes.Cut(data, []byte("\n")); found {
		return len(line) + 1, line, nil
	}
	return 0, nil, nil
}

func (r *Reader) readHeader() error {
	if !r.scan() {
		if r.err != nil {
			return fmt.Errorf("not a recording, or a damaged one: %w", r.err)
		}
		return ErrEmpty
	}
	// The version comes first, since a later header may not fit ours.
	var version struct{ Header struct{ Format int } }
	if err := json.Unmarshal(r.lines.Bytes(), &version); err != nil || version.Header.Format < 1 {
		return errors.New("not a recording: line 1 is not a header")
	}
	if err := format.Check("the recording", version.Header.Format, Format); err != nil {
		return err
	}
	if err := json.Unmarshal(r.lines.Bytes(), &struct{ Header *Header }{&r.Header}); err != nil {
		return fmt.Errorf("line 1: %w", err)
	}
	return nil
}

func (r *Reader) scan() bool {
	if r.lines.Scan() {
		if r.number++; crowded(r.lines.Bytes()) {
			r.err = fmt.Errorf("line %d: a line can have up to %d each of inputs, notes, events and seats", r.number, maxItems)
		}
		return r.err == nil
	}
	switch err := r.lines.Err(); {
	case err == nil || errors.Is(err, io.ErrUnexpectedEOF):
	case errors.Is(err, bufio.ErrTooLong):
		r.err = fmt.Errorf("line %d: %w", r.number+1, errLongLine)
	case r.number == 0:
		r.err = err
	default:
		r.err = fmt.Errorf("damaged after line %d: %w", r.number, err)
	}
	return false
}

// crowded counts a line's items without keeping them, since each can take fifty
// times more memory than text.
func crowded(line []byte) bool {
	if len(line) < 2*maxItems {
		return false
	}
	var lists struct {
		Inputs, Notes, Events []ignored
		Header                struct{ Cast []ignored }
	}
	_ = json.Unmarshal(line, &lists) // parsing it in earnest will say what is wrong
	return max(len(lists.Inputs), len(lists.Notes), len(lists.Events), len(lists.Header.Cast)) > maxItems
}

type ignored struct{}

// Next advances to the next tick, and reports whether there is one.
func (r *Reader) Next() bool {
	for r.err == nil && r.scan() {
		if err := r.parse(r.lines.Bytes()); err != nil {
			r.err = fmt.Errorf("line %d: %w", r.number, err)
		} else if r.result == nil {
			return true
		}
	}
	return false
}

// anyLine is a tick or the result.
type anyLine struct {
	tickLine
	Events []struct {
		game.Event
		Value json.RawMessage `json:"value"`
	} `json:"events"`
	Result *Result `json:"result"`
}

// Lines are read by encoding/json/v2, from its mirror, which is twice as fast.
var lineOptions = jsonv2.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// Skip passes over the remaining ticks, to the result, and returns [Reader.Err].
func (r *Reader) Skip() error {
	r.SkipStates = true
	for more := true; more; {
		more = r.Next()
	}
	return r.Err()
}

func (r *Reader) parse(text []byte) error {
	if r.result != nil {
		return errors.New("the recording goes on after its result")
	}
	line := &r.line
	*line = anyLine{}
	if err := jsonv2.Unmarshal(text, line, lineOptions); err != nil {
		return err
	}
	if r.result = line.Result; r.result != nil {
		if r.result.Ticks != r.tick.Tick {
			return fmt.Errorf("the result counts %d ticks, but follows tick %d", r.result.Ticks, r.tick.Tick)
		}
		return nil
	}

	t := line.Tick
	for _, e := range line.Events {
		if e.Value != nil {
			e.Event.Value = e.Value
		}
		t.Events = append(t.Events, e.Event)
	}
	switch {
	case t.Tick != r.tick.Tick+1:
		return fmt.Errorf("found tick %d where tick %d belongs", t.Tick, r.tick.Tick+1)
	case !patch.IsObject(string(t.State)) && (t.Tick == 0 || !patch.IsObject(string(line.Change))):
		return fmt.Errorf("tick %d has no state", t.Tick)
	case r.SkipStates:
		t.State = nil
	case t.State == nil:
		r.state.Apply(string(line.Change))
		if t.State = r.state.Append(make([]byte, 0, len(r.tick.State)+64)); len(t.State) > maxLine {
			return fmt.Errorf("a state can be up to %d MiB", maxLine>>20)
		}
	}
	// Starting afresh now and then bounds what is kept of removed members.
	if line.State != nil || t.Tick%1024 == 0 {
		r.state = patch.NewObject(string(t.State))
	}
	r.tick = t
	return nil
}

// Tick returns the latest tick that was read. Later calls do not change it.
func (r *Reader) Tick() Tick { return r.tick }

// Result returns the last line, once Next has returned false. It is nil if the
// recording was cut short.
func (r *Reader) Result() *Result { return r.result }

// Err returns what stopped Next, unless that was the end of the file.
func (r *Reader) Err() error { return r.err }

// Close frees the reader. It does not close what was given to [NewReader].
func (r *Reader) Close() {
	r.zstd.Close()
	if r.file != nil {
		_ = r.file.Close() // it was only read
	}
}
