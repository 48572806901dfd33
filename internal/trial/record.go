package trial

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
)

// RecordTo returns an [Options.Record] for a writer that needs no closing.
func RecordTo(w io.Writer) func() (io.WriteCloser, error) {
	return func() (io.WriteCloser, error) { return nopCloser{w}, nil }
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }

// A spool keeps what is written until it has a file. A branch has ticks to
// record before play begins, and an attempt that never begins leaves no file.
type spool struct {
	kept bytes.Buffer
	file io.WriteCloser
}

func (s *spool) Write(p []byte) (int, error) {
	if s.file == nil {
		return s.kept.Write(p)
	}
	return s.file.Write(p)
}

// beginRecording writes the header and tick 0.
func (t *Trial) beginRecording(parent *recording.Parent) (err error) {
	if t.options.Record == nil {
		return nil
	}
	spec := &t.spec
	header := recording.Header{
		Attempt: spec.Attempt, Config: t.setup.Config, Seed: spec.Seed, Tick: t.setup.Spec.Tick, Limit: spec.Limit,
		Study: spec.Study, Parent: parent, Started: t.start.UTC(), Interpolate: spec.Interpolate, Lag: spec.Lag,
		Scores: t.setup.Spec.Scores, Table: t.setup.Spec.Table,
	}
	for _, s := range spec.Seats {
		header.Cast = append(header.Cast, s.Seat)
	}
	if t.writer, err = recording.NewWriter(&t.file, header); err != nil {
		return err
	}
	return t.record(recording.Tick{})
}

// openRecording is called as play begins.
func (t *Trial) openRecording() (err error) {
	if t.options.Record == nil {
		return nil
	}
	if t.file.file, err = t.options.Record(); err != nil {
		return err
	}
	if t.spec.Branch == nil {
		return t.beginRecording(nil)
	}
	if _, err = t.file.kept.WriteTo(t.file.file); err != nil {
		t.writer = nil
	}
	t.file.kept = bytes.Buffer{}
	return err
}

// record adds the game's present state to a tick and writes it. After a failure
// nothing more is written, so the file reads as one that was cut short.
func (t *Trial) record(tick recording.Tick) (err error) {
	writer := t.writer
	if writer == nil {
		return nil
	}
	t.writer = nil
	if tick.State, err = t.save(); err != nil {
		return err
	}
	if err := writer.Add(tick); err != nil {
		return err
	}
	t.writer = writer
	return nil
}

// save returns the state, in memory that the next call may use again.
func (t *Trial) save() ([]byte, error) {
	saver, ok := t.state.(game.Saver)
	if !ok {
		return t.state.Save()
	}
	t.saved.Reset()
	err := saver.SaveTo(&t.saved)
	return bytes.TrimSpace(t.saved.Bytes()), err
}

// flush is for a pause, through which the last second would otherwise be only in memory.
func (t *Trial) flush() error {
	if t.writer == nil {
		return nil
	} else if err := t.writer.Flush(); err != nil {
		t.writer = nil
		return fmt.Errorf("the recording could not be written: %w", pathless(err))
	}
	return nil
}

func (t *Trial) closeRecording(result recording.Result) (err error) {
	// What was said and typed comes first, so that no recording claims to be complete without it.
	err = errors.Join(t.room.party.close(result.Duration), t.transcript.close())
	if err == nil && t.writer != nil {
		err = t.writer.Finish(result)
	}
	if t.file.file != nil {
		err = errors.Join(err, t.file.file.Close())
	}
	return err
}

// pathless keeps the server's folders out of a reason, which is published with the data.
func pathless(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}
