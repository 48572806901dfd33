// Package audit verifies many recordings, and holds those in a data folder
// against what its database says of them.
package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
	"golang.org/x/sync/errgroup"
)

// A Verdict says what became of one recording.
type Verdict int

// The verdicts.
const (
	Failed    Verdict = iota
	Verified          // a whole game, which replays exactly
	Partial           // an unfinished one, which replays exactly as far as it goes
	Unchecked         // made under other rules than this program's
)

// A Finding is the verdict on one recording, which may be one that is missing.
type Finding struct {
	Path    string
	Verdict Verdict
	Detail  string // unless it is verified
}

// Check verifies each file, and each recording under each folder, on all cores.
func Check(ctx context.Context, paths []string, games game.Catalog, progress func(done, total int)) ([]Finding, error) {
	found := claims{}
	for _, path := range paths {
		if err := found.add(ctx, filepath.Clean(path)); err != nil {
			return nil, err
		}
	}
	files := slices.Sorted(maps.Keys(found))
	findings := make([]Finding, len(files))

	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	done := 0
	for i, path := range files {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			verdict, detail := check(path, found[path], games)
			findings[i] = Finding{path, verdict, detail}
			mu.Lock()
			defer mu.Unlock()
			done++
			progress(done, len(files))
			return nil
		})
	}
	return findings, group.Wait()
}

// claims maps each recording to the attempt that a database says it is, or to nil.
type claims map[string]*store.Attempt

func (c claims) add(ctx context.Context, root string) error {
	info, err := os.Stat(root)
	if err != nil {
		return err
	}
	seen := 0
	note := func(path string, a *store.Attempt) {
		seen++
		c[path] = cmp.Or(a, c[path])
	}
	if !info.IsDir() {
		note(root, nil)
		return nil
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch path := filepath.Join(root, name); {
		case err != nil || entry.IsDir():
			return err
		case strings.HasSuffix(name, recording.Ext):
			note(path, nil)
		case entry.Name() == store.FileName:
			return eachAttempt(ctx, filepath.Dir(path), note)
		}
		return nil
	})
	if err == nil && seen == 0 {
		return fmt.Errorf("%s holds no recordings, whose names end in %s", root, recording.Ext)
	}
	return err
}

// eachAttempt visits the attempts in a data folder that have ended with a recording.
func eachAttempt(ctx context.Context, dir string, visit func(path string, a *store.Attempt)) error {
	st, err := store.OpenExisting(ctx, dir)
	if err != nil {
		return err
	}
	defer st.Close()
	studies, err := st.AllRecords(ctx)
	for _, s := range studies {
		for _, a := range s.Attempts {
			if a.Recording != "" && a.Result.Status != store.Running {
				visit(st.Path(a.Recording), a)
			}
		}
	}
	return err
}

func check(path string, attempt *store.Attempt, games game.Catalog) (Verdict, string) {
	r, err := recording.Open(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && attempt != nil:
		return Failed, fmt.Sprintf("the recording of the %s attempt %s is missing", attempt.Result.Status, attempt.ID)
	case errors.Is(err, recording.ErrEmpty) && attempt != nil && attempt.Result.Status != recording.Completed:
		return Partial, "cut short before its first tick"
	case err != nil:
		return Failed, err.Error()
	}
	defer r.Close()

	verdict, detail := Verified, ""
	err = recording.Verify(r, games)
	if version, ok := errors.AsType[*game.VersionError](err); ok {
		verdict, detail = Unchecked, "not checked: "+version.Error()
		for r.Next() { // its result can still be held against the database
		}
		err = r.Err()
	}
	// The database knows whether a damaged end is more than a crash left behind.
	if attempt != nil && (err == nil || errors.Is(err, r.Err())) {
		err = attempt.CheckRecording(r)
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
