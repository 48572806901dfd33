// Package archive puts all that a stranger needs to check a study into one ZIP
// file: each version of the study, the tables and the recordings behind them.
// Package audit does the checking.
package archive

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/drillhall/drillhall/examples"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/internal/census"
	"github.com/drillhall/drillhall/internal/export"
	"github.com/drillhall/drillhall/internal/manifest"
	"github.com/drillhall/drillhall/internal/results"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
)

// Options choose what goes in. The tables are always CSV, and include trials.
type Options struct {
	export.Options

	// Agreed names options of the consent form. Only people who ticked them all are included.
	Agreed []string
}

// Write makes an archive, which is whole or else not there. It returns a manifest
// with no error, or with [export.Incomplete].
func Write(ctx context.Context, st *store.Store, studies []*store.Records, out string, options Options) (*manifest.Manifest, error) {
	studies, withheld, err := withhold(studies, options.Agreed)
	if err != nil {
		return nil, err
	}
	// Beside the archive, the tables are on a disk that is meant to take them.
	tables, err := os.MkdirTemp(filepath.Dir(out), ".tables-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(tables)

	// Recordings are gone through twice: for the tables, and to be copied.
	recordings, progress := recordingsOf(studies), options.Progress
	options.Format, options.Progress = export.CSV, func(done, total int) { progress(done*len(recordings)/total, 2*len(recordings)) }
	exported, err := export.Write(ctx, st, studies, tables, options.Options)
	if exported == nil {
		return nil, err
	}

	p := &packer{ctx: ctx, Manifest: manifest.Manifest{Omitted: exported.Omitted, Withheld: withheld}}
	err = store.WriteFile(out, func(f *os.File) error {
		p.zip = zip.NewWriter(f)
		for _, file := range exported.Files {
			p.copy(os.DirFS(tables), file)
		}
		for _, s := range studies {
			p.addStudy(st, s, options.Games)
		}
		for i, name := range recordings {
			// The export has named any that is missing.
			if _, err := os.Stat(st.Path(name)); !errors.Is(err, fs.ErrNotExist) {
				p.copy(os.DirFS(st.Path(".")), manifest.File{Path: name})
			}
			progress(len(recordings)+i+1, 2*len(recordings))
		}
		return p.finish(studies)
	})
	if err != nil {
		return nil, err
	} else if p.Omitted != nil {
		return &p.Manifest, export.Incomplete(p.Omitted)
	}
	return &p.Manifest, nil
}

// recordingsOf lists those that the trials table has rows for.
func recordingsOf(studies []*store.Records) (names []string) {
	for _, s := range studies {
		for _, part := range census.Take(&s.Records).Parts {
			if part.Attempt.Recorded() {
				names = append(names, part.Attempt.Recording)
			}
		}
	}
	return slices.Compact(names)
}

// A packer adds files until one fails, and keeps that error.
type packer struct {
	manifest.Manifest
	ctx context.Context
	zip *zip.Writer
	err error
}

func (p *packer) copy(from fs.FS, file manifest.File) {
	f, err := from.Open(file.Path)
	if err != nil {
		p.err = cmp.Or(p.err, err)
		return
	}
	defer f.Close()
	p.pack(file, f)
}

func (p *packer) pack(file manifest.File, content io.Reader) {
	header := &zip.FileHeader{Name: file.Path, Method: zip.Deflate, Modified: time.Now()}
	if strings.HasSuffix(file.Path, recording.Ext) {
		header.Method = zip.Store
	}
	if p.err = cmp.Or(p.err, context.Cause(p.ctx)); p.err != nil {
		return
	}
	w, err := p.zip.CreateHeader(header)
	if err == nil {
		err = file.Measure(io.TeeReader(content, w))
	}
	p.Files, p.err = append(p.Files, file), err
}

func (p *packer) add(name string, content []byte) {
	p.pack(manifest.File{Path: name}, bytes.NewReader(content))
}

func (p *packer) addStudy(st *store.Store, s *store.Records, games game.Catalog) {
	// A pilot can share its study's name, and so can another pilot.
	name := s.Study.Name
	if s.Study.Pilot {
		name += fmt.Sprint("-pilot-", s.Study.ID)
	}
	var page bytes.Buffer
	p.err = cmp.Or(p.err, results.Of(s, results.Source{Games: games, Path: st.Path}).WritePage(&page))
	p.add("results/"+name+".html", page.Bytes())
	for _, v := range s.Versions {
		main, files, err := st.Files(p.ctx, s.Study.ID, v.Number)
		p.err = cmp.Or(p.err, err)
		folder := fmt.Sprintf("materials/%s/version-%d", name, v.Number)
		p.Versions = append(p.Versions, manifest.Version{Study: s.Study.Name, Version: *v, Folder: folder, Main: main})
		for _, name := range slices.Sorted(maps.Keys(files)) {
			p.add(path.Join(folder, name), files[name])
			p.addAsset(st, files[name])
		}
	}
}

// addAsset adds any that a game made of one of a study's files.
func (p *packer) addAsset(st *store.Store, file []byte) {
	names, _ := fs.Glob(os.DirFS(st.Path(".")), path.Join(asset.Dir, game.AssetName(file, ".*"))) // fails only for a bad pattern
	for _, name := range names {
		if !slices.ContainsFunc(p.Files, func(f manifest.File) bool { return f.Path == name }) {
			p.add(name, file)
		}
	}
}

var (
	//go:embed readme.md.tmpl
	readmeText string

	readme = template.Must(template.New("").Parse(readmeText))
)

func (p *packer) finish(studies []*store.Records) error {
	scripts, _ := fs.Glob(examples.Files, "analysis/*") // fails only for a bad pattern
	for _, name := range scripts {
		p.copy(examples.Files, manifest.File{Path: name})
	}
	var text bytes.Buffer
	p.err = cmp.Or(p.err, readme.Execute(&text, map[string]any{"Studies": studies, "Manifest": p.Manifest}))
	p.add("README.md", text.Bytes())

	listed := p.Files
	p.add(manifest.Name, p.Encode())
	p.Files = listed
	return cmp.Or(p.err, p.zip.Close())
}
