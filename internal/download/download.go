// Package download makes exports and archives in the background, for staff to
// fetch from the console. A large one takes longer than any proxy would wait.
package download

import (
	"archive/zip"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/archive"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/export"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/wire"
)

// dir is in the data folder, since a system's temporary folder may be in memory.
const dir = "downloads"

// A Wish says what to make.
type Wish struct {
	Kind   string   `json:"kind"`             // csv, parquet, xlsx or archive
	Tables string   `json:"tables"`           // summary, usual or ticks
	Agreed []string `json:"agreed,omitempty"` // for an archive: options of the consent form
}

// A Download is a study's latest, made or being made.
type Download struct {
	Wish
	ID    string    `json:"id"`
	By    string    `json:"by"`
	Asked time.Time `json:"asked"`
	Done  int       `json:"done"`
	Total int       `json:"total"` // 0 until it is known

	// Once it has ended, it has Bytes or a Problem.
	Bytes   int      `json:"bytes,omitempty"`
	Problem string   `json:"problem,omitempty"`
	LeftOut []string `json:"left_out,omitempty"`
}

// An Offer is a study's latest download, if it has one, and the options of its
// consent form, by which an archive can choose people.
type Offer struct {
	Latest  *Download `json:"latest,omitempty"`
	Options []string  `json:"options"`
}

// A Maker makes one at a time, reading one recording at a time, so that live
// trials always have a core. It keeps each study's latest until it is closed.
type Maker struct {
	store   *store.Store
	games   game.Catalog
	minFree uint64

	mu   sync.Mutex
	jobs map[string]*job // by study
}

type job struct {
	Download
	stop  context.CancelCauseFunc
	ended chan struct{}
}

// New clears away what an earlier server left. Work stops if the disk comes to
// have less than minFree bytes of room.
func New(st *store.Store, games game.Catalog, minFree uint64) (*Maker, error) {
	return &Maker{store: st, games: games, minFree: minFree, jobs: map[string]*job{}}, os.RemoveAll(st.Path(dir))
}

var tables = map[string][]string{"summary": export.Summaries, "usual": export.Usual, "ticks": export.All}

// Start begins one, in place of the study's last.
func (m *Maker) Start(study *store.Study, wish Wish, by string, now time.Time) (Download, error) {
	if kinds := []string{"csv", "parquet", "xlsx", "archive"}; !slices.Contains(kinds, wish.Kind) {
		return Download{}, route.Invalidf("There is no kind %.20q; %s.", wish.Kind, choice.Hint(wish.Kind, kinds))
	} else if tables[wish.Tables] == nil {
		return Download{}, route.Invalidf("The tables are summary, usual or ticks, not %.20q.", wish.Tables)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for name, j := range m.jobs {
		if j.Bytes == 0 && j.Problem == "" {
			return Download{}, wire.Errorf(wire.CodeTaken, "%s is already making a download of %s. Wait for it, or cancel it.", j.By, name)
		}
	}
	if old := m.jobs[study.Name]; old != nil {
		if err := os.RemoveAll(m.folder(old)); err != nil {
			return Download{}, err
		}
	}
	ctx, stop := context.WithCancelCause(context.Background())
	j := &job{Download{Wish: wish, ID: rand.Text(), By: by, Asked: now}, stop, make(chan struct{})}
	m.jobs[study.Name] = j
	go m.run(ctx, j, study)
	return j.Download, nil
}

func (m *Maker) folder(j *job) string { return m.store.Path(dir + "/" + j.ID) }
func (m *Maker) file(j *job) string   { return filepath.Join(m.folder(j), "download.zip") }

func (m *Maker) run(ctx context.Context, j *job, study *store.Study) {
	defer close(j.ended)
	defer j.stop(nil)
	leftOut, err := m.make(ctx, j, study)
	var info os.FileInfo
	if err == nil {
		info, err = os.Stat(m.file(j))
	}
	if err != nil {
		err = errors.Join(err, os.RemoveAll(m.folder(j)))
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if err != nil {
		j.Problem = err.Error()
	} else {
		j.Bytes, j.LeftOut = int(info.Size()), leftOut
	}
}

func (m *Maker) make(ctx context.Context, j *job, study *store.Study) (leftOut []string, _ error) {
	records, err := m.store.Records(ctx, study)
	if err := errors.Join(err, os.MkdirAll(m.folder(j), 0o700)); err != nil {
		return nil, err
	}
	studies := []*store.Records{records}
	options := export.Options{Format: export.Format(j.Kind), Tables: tables[j.Tables], Games: m.games, Progress: func(done, total int) { m.advance(j, done, total) }}
	if j.Kind == "archive" {
		made, err := archive.Write(ctx, m.store, studies, m.file(j), archive.Options{Options: options, Agreed: j.Agreed})
		if made == nil {
			return nil, err
		}
		return slices.Concat(made.Withheld, made.Omitted), nil
	}

	folder := filepath.Join(m.folder(j), "tables")
	defer os.RemoveAll(folder)
	made, err := export.Write(ctx, m.store, studies, folder, options)
	if made == nil {
		return nil, err
	}
	size := uint64(0)
	for _, file := range made.Files {
		size += uint64(file.Bytes)
	}
	if err := m.checkRoom(size); err != nil {
		return nil, err
	}
	return made.Omitted, store.WriteFile(m.file(j), func(f *os.File) error {
		w := zip.NewWriter(stoppable{ctx, f})
		return errors.Join(w.AddFS(os.DirFS(folder)), w.Close())
	})
}

func (m *Maker) advance(j *job, done, total int) {
	if err := m.checkRoom(0); err != nil {
		j.stop(err)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	j.Done, j.Total = done, total
}

// checkRoom leaves twice what trials need, so that a download never halts them.
func (m *Maker) checkRoom(needed uint64) error {
	if free, err := m.store.Free(); err == nil && free < 2*m.minFree+needed {
		return fmt.Errorf("the data folder's disk is nearly full; use the command %q, with another disk", "drillhall export")
	}
	return nil
}

// A stoppable file takes no more once its context has ended.
type stoppable struct {
	ctx  context.Context
	file *os.File
}

func (s stoppable) Write(p []byte) (int, error) {
	if s.ctx.Err() != nil {
		return 0, context.Cause(s.ctx)
	}
	return s.file.Write(p)
}

// Latest returns a study's, or nil, and once it is made the path of its file.
func (m *Maker) Latest(study string) (_ *Download, file string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	j := m.jobs[study]
	if j == nil {
		return nil, ""
	} else if j.Bytes > 0 {
		file = m.file(j)
	}
	return new(j.Download), file
}

// Discard stops and deletes a study's.
func (m *Maker) Discard(study string) error {
	m.mu.Lock()
	j := m.jobs[study]
	delete(m.jobs, study)
	m.mu.Unlock()
	if j == nil {
		return nil
	}
	j.stop(nil)
	<-j.ended
	return os.RemoveAll(m.folder(j))
}

// Close discards them all.
func (m *Maker) Close() (err error) {
	m.mu.Lock()
	studies := slices.Collect(maps.Keys(m.jobs))
	m.mu.Unlock()
	for _, study := range studies {
		err = errors.Join(err, m.Discard(study))
	}
	return err
}
