package tournament

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/format"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
)

// What the folder of results holds, besides pages and tables.
const (
	formatFile  = "state/format.json" // which only a format after the first has
	markerFile  = "state/README.txt"
	lockFile    = "state/lock"
	journalFile = "state/matches.jsonl"
	digestsFile = "state/digests.json"
	editionFile = "state/edition.json"
	tokensFile  = "state/tokens.json"
	uploadDir   = "state/uploads"
	practiceDir = "state/practice"
	cacheDir    = "state/cache" // of recordings that can be made again
	keptDir     = "recordings"
)

const marker = "drillhall keeps a tournament's matches, tokens and uploads here. It holds every team's code, so keep it private.\n"

// practicesKept is how many of a team's latest can be watched.
const practicesKept = 3

const cacheKept = 200 // recordings

// Path returns that of something in the folder of results.
func (t *Tournament) Path(names ...string) string {
	return filepath.Join(t.Dir, filepath.Join(names...))
}

func (t *Tournament) recordingPath(dir string, m *Match) string {
	return t.Path(dir, m.ID+recording.Ext)
}

// makeFolder makes the folder of results, unless that would be among someone's other files.
func (t *Tournament) makeFolder() error {
	if _, err := os.Stat(t.Path(markerFile)); err != nil {
		if entries, _ := visible(os.DirFS(t.Dir), "."); len(entries) > 0 {
			return fmt.Errorf("%s holds other files; choose a new folder for the results with --out", t.Dir)
		} else if err := store.WriteFile(t.Path(markerFile), func(f *os.File) error { _, err := f.WriteString(marker); return err }); err != nil {
			return err
		}
	}
	for _, setup := range t.setups {
		if err := asset.Write(t.Dir, setup.Assets); err != nil {
			return err
		}
	}
	return nil
}

// checkFormat refuses results that a later drillhall has written.
func (t *Tournament) checkFormat() error {
	var state struct{ Format int }
	if err := t.load(formatFile, &state); err != nil {
		return err
	}
	return format.Check(t.Dir, state.Format, 1)
}

// load leaves a value as it is if there is no such file.
func (t *Tournament) load(name string, into any) error {
	text, err := os.ReadFile(t.Path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	} else if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s is damaged: %w", t.Path(name), err)
	}
	return nil
}

// Latest returns the last edition that was played to its end, or nil if that is no newer than since.
func (t *Tournament) Latest(since time.Time) (e *Edition, written time.Time, _ error) {
	info, err := os.Stat(t.Path(editionFile))
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.ModTime().Equal(since) {
		return nil, since, nil
	} else if err != nil {
		return nil, since, err
	}
	err = t.load(editionFile, &e)
	return e, info.ModTime(), err
}

// Practices returns a team's, the latest first.
func (t *Tournament) Practices(id string) (all []*Edition, _ error) {
	err := t.load(filepath.Join(practiceDir, id+".json"), &all)
	return all, err
}

type upload struct {
	At    time.Time         `json:"at"`
	Files map[string]string `json:"files"`
}

// Upload takes the place of a team's files, if it holds a program that runs in a sandbox.
// A refusal is for the team to read, and leaves it as it was.
func (t *Tournament) Upload(team *Team, b *Bundle, at time.Time) (refusal string, _ error) {
	var work Team
	if b.fill(&work); len(b.unread) > 0 && work.Unread != "" {
		return work.Unread, nil
	}
	for name := range work.Files {
		if actor.IsScript(name) {
			return "", store.WriteJSON(t.Path(uploadDir, team.ID+".json"), upload{at, work.Files})
		}
	}
	return "there is no .asl or .star file in it, and only those can be uploaded", nil
}

// Current returns a team with its latest upload, or else the team itself.
func (t *Tournament) Current(team *Team) (*Team, error) {
	var u upload
	if err := t.load(filepath.Join(uploadDir, team.ID+".json"), &u); err != nil || u.Files == nil {
		return team, err
	}
	current := *team
	current.take(&Team{Files: u.Files})
	current.Uploaded = u.At
	return &current, nil
}

// Tokens are secrets, each of which lets someone in.
type Tokens struct {
	Teacher string            `json:"teacher"`
	Teams   map[string]string `json:"teams"` // by ID
}

// Tokens makes any that are missing, and new ones for some teams, which are given by name.
func (t *Tournament) Tokens(renew []string) (Tokens, error) {
	fresh := func() string { return strings.ToLower(rand.Text()) }
	tokens := Tokens{Teacher: fresh(), Teams: map[string]string{}}
	if err := errors.Join(t.makeFolder(), t.load(tokensFile, &tokens)); err != nil {
		return tokens, err
	}
	for _, name := range renew {
		team, err := choice.Find(t.Teams, func(team *Team) string { return team.Name }, name, "there is no team")
		if err != nil {
			return tokens, err
		}
		delete(tokens.Teams, team.ID)
	}
	for _, team := range t.Teams {
		if tokens.Teams[team.ID] == "" {
			tokens.Teams[team.ID] = fresh()
		}
	}
	return tokens, store.WriteJSON(t.Path(tokensFile), tokens)
}

// prune removes the oldest recordings of a cache, to make room for one.
func prune(dir string) error {
	entries, err := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), recording.Ext) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range files[min(len(files), cacheKept-1):] {
		_ = os.Remove(filepath.Join(dir, old.Name())) // someone may have it open, or have removed it
	}
	return err
}
