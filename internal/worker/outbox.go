package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"time"

	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/salvage"
	"github.com/drillhall/drillhall/internal/store"
)

// A worker that is not resident keeps each job in a folder, until the hub has stored it:
//
//	outbox/STAMP/docket.json
//	outbox/STAMP/files/ATTEMPT.jsonl.zst, and whatever is written beside it
//	unclaimed/STAMP/                      one that the hub does not know
const outboxDir, unclaimedDir, docketName, filesDir = "outbox", "unclaimed", "docket.json", "files"

// maxDelivering bounds the reports that are being sent, with their files.
const maxDelivering = 4

// A docket is written once a job is claimed, since only its holder may report it, and
// again with its result.
type docket struct {
	Report    dispatch.Report `json:"report"`
	Recording string          `json:"recording"` // its name among the files
}

func (w *Worker) folder(stamp string, within ...string) string {
	return filepath.Join(append([]string{w.config.Remote.Dir, outboxDir, stamp}, within...)...)
}

var stampForm = regexp.MustCompile(`^[0-9A-Za-z]+$`)

// newDocket returns a job's, and where its recording goes.
func (w *Worker) newDocket(job dispatch.Job) (d docket, file string, err error) {
	d = docket{dispatch.Report{Attempt: job.Spec.Attempt}, path.Base(job.Recording)}
	switch {
	case w.config.Remote == nil:
		file, err = w.locate(job.Recording)
		return d, file, err
	case !stampForm.MatchString(job.Stamp) || !filepath.IsLocal(d.Recording):
		return d, "", errors.New("the job has no stamp, or no name for its recording")
	}
	d.Report.Stamp = job.Stamp
	return d, w.folder(job.Stamp, filesDir, d.Recording), nil
}

func (w *Worker) file(d docket) error {
	if w.config.Remote == nil {
		return nil // a hub that starts reads the result from the recording
	}
	err := store.WriteJSON(w.folder(d.Report.Stamp, docketName), d)
	store.SyncDir(w.folder(d.Report.Stamp)) // since files with no docket are deleted
	return err
}

func (w *Worker) discard(d docket) error {
	if w.config.Remote == nil {
		return nil
	}
	// The docket goes first, so that nothing is ever reported with some of its files gone.
	if err := os.Remove(w.folder(d.Report.Stamp, docketName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.RemoveAll(w.folder(d.Report.Stamp))
}

// leftovers returns what an earlier run did not deliver, each with a result.
func (w *Worker) leftovers() (all []docket, _ error) {
	entries, err := os.ReadDir(w.folder(""))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		var d docket
		text, err := os.ReadFile(w.folder(entry.Name(), docketName))
		switch {
		case errors.Is(err, fs.ErrNotExist): // it was never claimed, or has been stored
			_ = os.RemoveAll(w.folder(entry.Name())) // or else next time
			continue
		case err == nil:
			err = json.Unmarshal(text, &d)
		}
		if err == nil && d.Report.Result.Status == "" {
			d.Report.Result, _, err = salvage.Result(w.folder(entry.Name(), filesDir, d.Recording))
		}
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read (%w); mend it, or move it away", w.folder(entry.Name()), err)
		}
		all = append(all, d)
	}
	return all, err
}

// deliver keeps trying until the hub has stored a result or the worker is closed.
// Even then it is not lost, since it is found at the next start.
func (w *Worker) deliver(d docket) (done bool) {
	uploaded := false
	for wait := 250 * time.Millisecond; ; wait = min(2*wait, 4*time.Second) {
		closed := w.ctx.Err() != nil
		err := w.send(&d.Report, &uploaded)
		switch {
		case err == nil:
			err = w.discard(d)
		case errors.Is(err, dispatch.ErrUnknown):
			slog.Error("the hub does not know an attempt, so its files are set aside", "attempt", d.Report.Attempt, "folder", unclaimedDir)
			aside := filepath.Join(w.config.Remote.Dir, unclaimedDir)
			err = errors.Join(os.MkdirAll(aside, 0o700), os.Rename(w.folder(d.Report.Stamp), filepath.Join(aside, d.Report.Stamp)))
		default:
			w.undelivered.Do(func() { slog.Warn("the hub has not stored a result yet", "attempt", d.Report.Attempt, "error", err) })
			if closed {
				return false
			}
			select {
			case <-w.ctx.Done():
			case <-time.After(wait):
			}
			continue
		}
		if err != nil {
			slog.Error("could not clear an attempt from the outbox", "attempt", d.Report.Attempt, "error", err)
		}
		return true
	}
}

func (w *Worker) send(r *dispatch.Report, uploaded *bool) error {
	w.delivering <- struct{}{}
	defer func() { <-w.delivering }()
	if w.config.Remote != nil && !*uploaded {
		dir := w.folder(r.Stamp, filesDir)
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		r.Files = nil
		for _, entry := range entries {
			r.Files = append(r.Files, entry.Name())
		}
		if err := w.config.Bus.Upload(w.lastCall, *r, dir); err != nil {
			return err
		}
	}
	err := w.config.Bus.Report(w.lastCall, *r)
	*uploaded = !errors.Is(err, dispatch.ErrNoFiles)
	return err
}

// lastCall returns a context that ends a while after ctx does.
func lastCall(ctx context.Context, after time.Duration) context.Context {
	last, cancel := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(after, cancel) })
	return last
}
