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
	"github.com/drillhall/drillhall/internal/ledger"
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

// A claim is what a database says of a recording. Outside a data folder it is
// the zero value.
type claim struct {
	attempt *ledger.Attempt
	running bool // in place of an attempt, since it has no result to compare
	stray   bool // it lies in a data folder, but no attempt is its own
}

// claims holds every recording to be checked, by path.
type claims map[string]claim

func (c claims) add(ctx context.Context, root string) error {
	info, err := os.Stat(root)
	if err != nil {
		return err
	}
	seen := 0
	note := func(path string, said claim) {
		seen++
		c[path] = cmp.Or(said, c[path])
	}
	if !info.IsDir() {
		note(root, claim{})
		return nil
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch path := filepath.Join(root, name); {
		case err != nil || entry.IsDir():
			return err
		case strings.HasSuffix(name, recording.Ext):
			note(path, claim{})
		case entry.Name() == store.FileName:
			return readClaims(ctx, filepath.Dir(path), note)
		}
		return nil
	})
	if err == nil && seen == 0 {
		return fmt.Errorf("%s holds no recordings, whose names end in %s", root, recording.Ext)
	}
	return err
}

func readClaims(ctx context.Context, dir string, note func(path string, said claim)) error {
	st, err := store.OpenExisting(ctx, dir)
	if err != nil {
		return err
	}
	defer st.Close()
	strays, err := st.Strays(ctx)
	if err != nil {
		return err
	}
	for _, name := range strays {
		note(st.Path(name), claim{stray: true})
	}
	studies, err := st.AllRecords(ctx)
	for _, s := range studies {
		for _, a := range s.Attempts {
			if a.Recorded() {
				note(st.Path(a.Recording), claim{attempt: a})
			} else if _, err := os.Stat(st.Path(a.Recording)); a.Recording != "" && err == nil {
				note(st.Path(a.Recording), claim{running: true})
			}
		}
	}
	return err
}

// CheckAttempt verifies the recording at path, as that of a stored attempt.
func CheckAttempt(path string, a *ledger.Attempt, games game.Catalog) (_ Verdict, detail string) {
	return check(path, claim{attempt: a}, games)
}

func check(path string, said claim, games game.Catalog) (Verdict, string) {
	attempt := said.attempt
	r, err := recording.Open(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && attempt != nil:
		return Failed, fmt.Sprintf("the recording of the %s attempt %s is missing", attempt.Result.Status, attempt.ID)
	case errors.Is(err, recording.ErrEmpty) && said.running:
		return Partial, "only just begun"
	case err != nil:
		return Failed, err.Error()
	}
	defer r.Close()
	if said.stray {
		return Failed, store.ErrStray.Error()
	}
	if attempt != nil {
		if err := attempt.CheckHeader(&r.Header); err != nil {
			return Failed, err.Error()
		}
	}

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
		err = attempt.CheckEnding(r)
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
