package tournament

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/drillhall/drillhall/internal/store"
	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"
)

// A Run is an edition that is being played. Only one at a time has a folder of results.
type Run struct {
	Left    []*Match
	Kept    int      // matches that were played before
	Changes []string // since the last run, in words

	t       *Tournament
	edition *Edition
	lock    *flock.Flock
	journal *os.File
}

// A line of the journal is one match, which is written as soon as it ends.
type line struct {
	ID string `json:"id"`
	*Outcome
}

// Resume fills in the outcomes that are known. The caller must close the run.
func (t *Tournament) Resume(e *Edition) (_ *Run, err error) {
	if err := t.makeFolder(); err != nil {
		return nil, err
	}
	r := &Run{t: t, edition: e, lock: flock.New(t.Path(lockFile))}
	if locked, err := r.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another drillhall is playing into %s; wait for it, or choose another folder with --out", t.Dir)
	}
	defer func() {
		if err != nil {
			r.Close()
		}
	}()
	known, err := r.openJournal()
	if err != nil {
		return nil, err
	}
	for _, m := range e.Matches() {
		if o := known[m.ID]; o != nil {
			e.Outcomes[m.ID] = o
			r.Kept++
		} else {
			r.Left = append(r.Left, m)
		}
	}
	return r, r.noteChanges()
}

// openJournal passes over any line that a crash has torn, whose match is then played again.
func (r *Run) openJournal() (known map[string]*Outcome, _ error) {
	text, err := os.ReadFile(r.t.Path(journalFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	known = map[string]*Outcome{}
	for row := range bytes.Lines(text) {
		if l := (line{}); json.Unmarshal(row, &l) == nil {
			known[l.ID] = l.Outcome
		}
	}
	if r.journal, err = os.OpenFile(r.t.Path(journalFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil && len(text) > 0 && text[len(text)-1] != '\n' {
		_, err = r.journal.WriteString("\n")
	}
	return known, err
}

// digests are of what the last run began with. They serve only to say what has changed.
type digests struct {
	Program  string            `json:"program"` // its version
	Settings string            `json:"settings"`
	Teams    map[string]string `json:"teams"`
}

func (r *Run) noteChanges() error {
	var before digests
	if err := r.t.load(digestsFile, &before); err != nil {
		return err
	}
	now := digests{Settings: digest(r.edition.Venues, r.edition.Seeds), Teams: map[string]string{}}
	if build, ok := debug.ReadBuildInfo(); ok {
		now.Program = build.Main.Version
	}
	if r.Kept > 0 && before.Program != now.Program {
		r.Changes = append(r.Changes, "Another version of drillhall played the matches that are kept. To play them under this one, choose a new folder with --out.")
	}
	rulesChanged := before.Settings != "" && before.Settings != now.Settings
	if rulesChanged {
		r.Changes = append(r.Changes, "The settings have changed.")
	}
	for _, e := range r.edition.Entrants {
		now.Teams[e.ID] = e.Digest
		switch was := before.Teams[e.ID]; {
		case before.Settings == "" || was == e.Digest:
		case was == "":
			r.Changes = append(r.Changes, e.Name+" is new.")
		case !rulesChanged:
			r.Changes = append(r.Changes, e.Name+" has changed.")
		}
	}
	return store.WriteJSON(r.t.Path(digestsFile), now)
}

// Play plays the matches that are left, on every core, and then stores the edition as the latest.
func (r *Run) Play(ctx context.Context, progress func(done, total int)) error {
	if os.Getenv("GOGC") == "" { // matches keep little and discard much
		defer debug.SetGCPercent(debug.SetGCPercent(800))
	}
	var mu sync.Mutex
	done := 0
	players, playing := errgroup.WithContext(ctx)
	players.SetLimit(runtime.GOMAXPROCS(0))
	for _, m := range r.Left {
		if playing.Err() != nil {
			break
		}
		players.Go(func() error {
			o, err := r.t.play(playing, m)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			r.edition.Outcomes[m.ID] = o
			done++
			if progress(done, len(r.Left)); !m.settled(o) {
				return nil
			}
			return json.NewEncoder(r.journal).Encode(line{m.ID, o})
		})
	}
	if err := errors.Join(players.Wait(), r.journal.Sync()); ctx.Err() != nil {
		return fmt.Errorf("stopped after %d of %d matches; the same command plays the rest", r.Kept+done, r.Kept+len(r.Left))
	} else if err != nil {
		return err
	}
	r.edition.Played = time.Now()
	return store.WriteJSON(r.t.Path(editionFile), r.edition)
}

// Close lets another run begin.
func (r *Run) Close() {
	if r.journal != nil {
		_ = r.journal.Close() // Play has synced it
	}
	_ = r.lock.Unlock() // which ends with the process in any case
}

// Practise plays an edition on one core, and adds it to the team's latest.
func (t *Tournament) Practise(ctx context.Context, e *Edition, progress func(done, total int)) (err error) {
	matches := e.Matches()
	for i, m := range matches {
		progress(i, len(matches))
		if e.Outcomes[m.ID], err = t.play(ctx, m); err != nil {
			return err
		}
	}
	e.Played = time.Now()
	earlier, err := t.Practices(e.Only)
	if err != nil {
		return err
	}
	return store.WriteJSON(t.Path(practiceDir, e.Only+".json"), slices.Insert(earlier[:min(len(earlier), practicesKept-1)], 0, e))
}
