// Package audit verifies many recordings. It holds those in a data folder
// against its database, and those in an archive against its tables.
package audit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/manifest"
	"github.com/drillhall/drillhall/recording"
	"golang.org/x/sync/errgroup"
)

// A Verdict says what became of one file.
type Verdict int

// The verdicts.
const (
	Failed    Verdict = iota
	Verified          // a whole game, which replays exactly
	Partial           // an unfinished one, which replays exactly as far as it goes
	Unchecked         // made under other rules than this program's, or erased
)

// A Finding is the verdict on one file, which may be one that is missing.
type Finding struct {
	Path    string
	Verdict Verdict
	Detail  string // unless it is verified
}

// A Report has the findings, by path.
type Report struct {
	Recordings []Finding
	Files      []Finding // the others that a manifest lists
	Notes      []string  // what a manifest says was left out
}

// Check verifies each file, and all under each folder, on all cores.
func Check(ctx context.Context, paths []string, games game.Catalog, progress func(done, total int)) (*Report, error) {
	s := &survey{targets: map[string]*target{}}
	defer s.close()
	for _, path := range paths {
		if err := s.add(ctx, path); err != nil {
			return nil, err
		}
	}
	names := slices.Sorted(maps.Keys(s.targets))
	findings := make([]Finding, len(names))

	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	done := 0
	for i, path := range names {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			verdict, detail := s.targets[path].check(games)
			findings[i] = Finding{path, verdict, detail}
			mu.Lock()
			defer mu.Unlock()
			done++
			progress(done, len(names))
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	report := &Report{Notes: s.notes}
	for _, f := range findings {
		if s.targets[f.Path].other {
			report.Files = append(report.Files, f)
		} else {
			report.Recordings = append(report.Recordings, f)
		}
	}
	return report, nil
}

// A claim is what a database or a table says of a recording.
type claim interface {
	CheckHeader(*recording.Header) error
	CheckEnding(*recording.Reader) error // once it has been read to its end
}

// A target is a file to check, with all that is said of it.
type target struct {
	fsys  fs.FS
	name  string // in fsys
	other bool   // it is not a recording

	listed  *manifest.File // or nil
	claim   claim          // or nil
	attempt string         // that the claim is about, in words
	failed  bool           // so the disk may have taken none of it
	running bool           // in place of a claim, since it has no result to compare

	fault  error // found without reading it
	erased bool
}

// CheckAttempt verifies the recording at path, as that of a stored attempt.
func CheckAttempt(path string, a *ledger.Attempt, games game.Catalog) (_ Verdict, detail string) {
	t := onDisk(path)
	t.expect(a, a.Result.Status, a.ID)
	return t.check(games)
}

func (t *target) expect(c claim, status recording.Status, id string) {
	t.claim, t.attempt = c, fmt.Sprintf("the %s attempt %s", status, id)
	t.failed = status == recording.Failed
}

// check gives what is wrong with a file's content before its checksum, which says less.
func (t *target) check(games game.Catalog) (verdict Verdict, detail string) {
	switch {
	case t.fault != nil:
		return Failed, t.fault.Error()
	case t.erased:
		return Unchecked, "not checked: the recording was erased when a partner withdrew"
	case t.other:
		verdict = Verified
	default:
		verdict, detail = t.replay(games)
	}
	if verdict != Failed && t.listed != nil {
		if err := t.listed.Check(t.fsys); err != nil {
			return Failed, err.Error()
		}
	}
	return verdict, detail
}

func (t *target) replay(games game.Catalog) (Verdict, string) {
	f, err := t.fsys.Open(t.name)
	if errors.Is(err, fs.ErrNotExist) && t.claim != nil {
		return Failed, fmt.Sprintf("the recording of %s is missing", t.attempt)
	} else if err != nil {
		return Failed, err.Error()
	}
	defer f.Close()
	r, err := recording.NewReader(f)
	switch empty := errors.Is(err, recording.ErrEmpty); {
	case empty && t.running:
		return Partial, "only just begun"
	case empty && t.failed:
		return Partial, "failed before any of it was written"
	case err != nil:
		return Failed, err.Error()
	}
	defer r.Close()
	if t.claim != nil {
		if err := t.claim.CheckHeader(&r.Header); err != nil {
			return Failed, err.Error()
		}
	}

	verdict, detail := Verified, ""
	err = recording.Verify(r, games)
	if version, ok := errors.AsType[*game.VersionError](err); ok {
		verdict, detail = Unchecked, "not checked: "+version.Error()
		err = r.Skip() // its result can still be held against the claim
	}
	// The claim knows whether a damaged end is more than a crash left behind.
	if t.claim != nil && (err == nil || errors.Is(err, r.Err())) {
		err = t.claim.CheckEnding(r)
	}

	switch result, last := r.Result(), r.Tick().Tick; {
	case err != nil:
		return Failed, err.Error()
	case verdict == Unchecked:
	case result == nil:
		return Partial, fmt.Sprintf("cut short; verified up to tick %d", last)
	case result.Status != recording.Completed:
		return Partial, fmt.Sprintf("%s (%s); verified up to tick %d", result.Status, result.Reason, last)
	}
	return verdict, detail
}
