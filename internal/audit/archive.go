package audit

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/export"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/manifest"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
)

var trialsFile = export.File(export.TrialsTable, export.CSV)

// addManifest adds an export, of which only the checksums can be checked, or an archive.
func (s *survey) addManifest(dir folder) error {
	m, err := manifest.Read(dir)
	if errors.Is(err, manifest.ErrForeign) {
		return nil
	} else if err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(dir.path, manifest.Name), err)
	}
	for _, note := range slices.Concat(m.Omitted, m.Withheld) {
		s.notes = append(s.notes, fmt.Sprintf("%s was made without: %s", dir.path, note))
	}
	for _, file := range m.Files {
		t := s.at(dir, file.Path)
		t.fsys, t.name, t.listed = dir, file.Path, &file
		t.other = !strings.HasPrefix(file.Path, store.RecordingsDir+"/")
	}
	if m.Versions == nil {
		return nil
	}
	for _, v := range m.Versions {
		if err := checkVersion(dir, m, v); err != nil {
			t := s.at(dir, v.Folder)
			t.other, t.fault = true, err
		}
	}
	return s.addClaims(dir, m)
}

// checkVersion works out a study's hash from its files, as preregistrations and recordings give it.
func checkVersion(dir folder, m *manifest.Manifest, v manifest.Version) (err error) {
	files := map[string][]byte{}
	for _, file := range m.Files {
		if name, ok := strings.CutPrefix(file.Path, v.Folder+"/"); ok {
			if files[name], err = fs.ReadFile(dir, file.Path); err != nil {
				return err
			}
		}
	}
	if hash := study.Hash(files, v.Main); hash != v.Hash {
		return fmt.Errorf("these files have the hash %.12s, but version %d of %s had %.12s", hash, v.Number, v.Study, v.Hash)
	}
	return nil
}

func (s *survey) addClaims(dir folder, m *manifest.Manifest) error {
	claims, err := readClaims(dir)
	if err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(dir.path, trialsFile), err)
	}
	for _, c := range claims {
		switch row := trialsFile + "#" + c.Attempt; {
		case c.Recording != "" && c.Status != ledger.Running:
			s.at(dir, c.Recording).expect(versioned{c, m.Versions}, c.Status, c.Attempt)
		case c.Erased:
			s.at(dir, row).erased = true
		case c.Scored() || c.Status == recording.Completed:
			s.at(dir, row).fault = fmt.Errorf("the attempt is %s, and has no recording to bear that out", c.Status)
		}
	}
	files, err := fs.Glob(dir, store.RecordingPath("*", "*"))
	for _, name := range files {
		if hidden(name) || annex.Is(name) {
			continue
		}
		if t := s.at(dir, name); t.claim == nil {
			t.fault = errors.New("the trials table has no row for it")
		}
	}
	return err
}

func readClaims(dir folder) ([]*export.Claim, error) {
	f, err := dir.Open(trialsFile)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return export.ReadClaims(f)
}

// A versioned claim also asks that the archive has the study that was played.
type versioned struct {
	*export.Claim
	versions []manifest.Version
}

func (c versioned) CheckHeader(h *recording.Header) error {
	if err := c.Claim.CheckHeader(h); err != nil {
		return err
	}
	if !slices.ContainsFunc(c.versions, func(v manifest.Version) bool { return v.Hash == h.Study.Hash }) {
		return fmt.Errorf("it was played under a study with the hash %.12s, which the archive lacks", h.Study.Hash)
	}
	return nil
}

// lacksManifest reports whether a folder of recordings lies in what is left of
// an archive, whose tables would otherwise pass unchecked.
func lacksManifest(dir folder, name string) bool {
	has := func(file string) bool { _, err := fs.Stat(dir, path.Join(name, file)); return err == nil }
	return has(trialsFile) && !has(manifest.Name) && !has(store.FileName) && !has(store.PointerName)
}
