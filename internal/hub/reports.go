package hub

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/salvage"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// incomingDir holds the files that are on their way from workers, in the data folder.
const incomingDir = "incoming"

// A delivery is a report with its files, which are on disk but not yet in their place.
type delivery struct {
	dispatch.Report
	files map[string]string // paths, by name
}

// takeReport stores a result and moves its people on. A repeat changes nothing.
func (h *Hub) takeReport(r dispatch.Report) (err error) {
	d := delivery{r, map[string]string{}}
	if r.Files != nil {
		defer func() {
			for _, file := range d.files {
				_ = os.Remove(file) // unless it was kept
			}
			if err == nil || errors.Is(err, dispatch.ErrUnknown) {
				h.config.Bus.Discard(context.Background(), r)
			}
		}()
		if err := h.receive(d); err != nil {
			return err
		}
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	a := h.running[r.Attempt]
	switch {
	case r.Stamp != "" && (a == nil || a.stamp != r.Stamp):
		return h.takeLate(d)
	case a == nil:
		return nil
	}
	if err = a.takeAdvice(r.Advice); err == nil && r.Result.Status != "" {
		if err = h.keep(d, a.Recording); err == nil {
			err = h.end(a, r.Result)
		}
	}
	a.study.log(err)
	return err
}

// takeAdvice stores what is new in a report.
func (a *attempt) takeAdvice(advice []recording.Advice) error {
	coach := slices.IndexFunc(a.Plan.Cast, recording.Seat.Coaches)
	var entries []*ledger.Entry
	for _, piece := range advice {
		if piece.Number > a.advised && coach >= 0 {
			said := &ledger.Advice{Attempt: a.ID, Player: a.Plan.Cast[coach].Player, Advice: piece}
			entries = append(entries, &ledger.Entry{At: a.study.Now(), Team: a.Team, Fact: ledger.Fact{Advised: said}})
		}
	}
	if entries == nil {
		return nil
	}
	if err := a.study.hub.config.Store.Append(context.Background(), a.study.record.ID, nil, entries); err != nil {
		return err
	}
	a.advised = entries[len(entries)-1].Advised.Number
	a.study.Advised(entries)
	return nil
}

func (h *Hub) receive(d delivery) error {
	h.mu.Lock()
	fault := h.fault
	h.mu.Unlock()
	if fault == wire.NoDatabase {
		return errors.New("the database is not answering")
	}
	if err := os.MkdirAll(h.config.Store.Path(incomingDir), 0o700); err != nil {
		return err
	}
	for _, name := range d.Files {
		if !strings.HasPrefix(name, d.Attempt+".") || name != filepath.Base(name) {
			return fmt.Errorf("the file %q does not belong beside the recording", name)
		}
		f, err := os.CreateTemp(h.config.Store.Path(incomingDir), "")
		if err != nil {
			return err
		}
		d.files[name] = f.Name()
		err = h.config.Bus.Download(context.Background(), d.Report, name, f)
		if closing := errors.Join(f.Sync(), f.Close()); err != nil {
			return err
		} else if closing != nil {
			return closing
		}
	}
	return nil
}

// keep puts a delivery's files beside where a recording belongs, and that itself
// last, so that it shows the rest to be there.
func (h *Hub) keep(d delivery, name string) error {
	if len(d.files) == 0 {
		return nil
	}
	dir, last := h.config.Store.Path(path.Dir(name)), path.Base(name)
	err := os.MkdirAll(dir, 0o700)
	for _, file := range append(slices.DeleteFunc(slices.Clone(d.Files), func(file string) bool { return file == last }), last) {
		if from, ok := d.files[file]; ok && err == nil {
			err = os.Rename(from, filepath.Join(dir, file))
		}
	}
	store.SyncDir(dir)
	return err
}

func (h *Hub) end(a *attempt, result recording.Result) error {
	s := a.study
	if a.excused {
		result.Dropouts = nil
	}
	if err := h.config.Store.EndAttempt(context.Background(), a.Attempt, result, s.Now()); err != nil {
		return err
	}
	delete(h.running, a.ID)
	h.pool.Forget(a.stamp)
	h.metrics.ended(result)
	if result.Status != recording.Completed {
		slog.Warn("an attempt did not complete", "attempt", a.ID, "status", result.Status, "reason", result.Reason)
	}
	err := s.Ended(a.Attempt)
	for _, p := range a.leavers {
		if p.Phase() != wire.PhaseFinished {
			err = errors.Join(err, p.Leave())
		}
	}
	s.log(s.notify(err))
	return nil
}

// takeLate is for a worker elsewhere that reports an attempt which has ended.
// If the hub had given it up, all that was played is kept. But its people have
// been sent to play again, so even if it completed it does not count.
func (h *Hub) takeLate(d delivery) error {
	s, a := h.findAttempt(d.Attempt, d.Stamp)
	if a == nil {
		return dispatch.ErrUnknown
	}
	withdrew := func(policy ledger.Erasure) bool {
		return slices.ContainsFunc(s.PeopleIn(a), func(p *progress.Person) bool { return p.Erasure() == policy })
	}
	givenUp := a.Result.Ticks == 0 && (a.Result.Reason == workerLost || a.Result.Reason == salvage.Unplayed)
	if !givenUp || d.Result.Ticks == 0 || withdrew(ledger.Erase) {
		return nil
	}
	name := store.RecordingPath(s.record.Name, a.ID)
	if withdrew(ledger.Unlink) {
		// Whatever lies beside a recording may name someone who has withdrawn since.
		d.files = maps.Clone(d.files)
		maps.DeleteFunc(d.files, func(file, _ string) bool { return annex.Stem(file) != a.ID })
	}
	d.Result.Dropouts = nil // since it was the hub that called them away
	err := h.keep(d, name)
	if err == nil {
		err = h.config.Store.AmendAttempt(context.Background(), a, d.Result, name)
	}
	s.log(err)
	if err == nil {
		slog.Warn("stored an attempt that had been given up, and which does not count", "attempt", a.ID, "status", d.Result.Status)
		s.log(s.notify(s.Ended(a)))
	}
	return err
}

// findAttempt looks among people's, since a study's own list drops those that are erased.
func (h *Hub) findAttempt(id, stamped string) (*openStudy, *ledger.Attempt) {
	for _, s := range h.studies {
		for _, p := range s.People() {
			for _, a := range p.Attempts() {
				if a.ID == id && stamp(a) == stamped {
					return s, a
				}
			}
		}
	}
	return nil, nil
}
