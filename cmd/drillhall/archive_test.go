package main

import (
	"archive/zip"
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/drillhall/drillhall/internal/manifest"
	"github.com/drillhall/drillhall/recording"
	"github.com/rogpeppe/go-internal/testscript"
)

// unzip FILE FOLDER unpacks an archive.
func unzip(ts *testscript.TestScript, _ bool, args []string) {
	files, err := zip.OpenReader(ts.MkAbs(args[0]))
	ts.Check(err)
	defer files.Close()
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), files))
}

// tamper FROM TO FILE PATTERN REPLACEMENT copies an archive with one file changed.
func tamper(ts *testscript.TestScript, _ bool, args []string) {
	forge(ts, args, func(path string) {
		if strings.HasSuffix(path, recording.Ext) {
			edit(ts, false, []string{path, args[3], args[4]})
		} else {
			ts.Check(os.WriteFile(path, []byte(regexp.MustCompile(args[3]).ReplaceAllString(ts.ReadFile(path), args[4])), 0o600))
		}
	})
}

// setcell FROM TO TABLE ROW COLUMN VALUE copies an archive with one cell changed.
func setCell(ts *testscript.TestScript, _ bool, args []string) {
	forge(ts, args, func(path string) {
		rows, err := csv.NewReader(strings.NewReader(ts.ReadFile(path))).ReadAll()
		ts.Check(err)
		row, err := strconv.Atoi(args[3])
		ts.Check(err)
		rows[row][slices.Index(rows[0], args[4])] = args[5]
		var text strings.Builder
		ts.Check(csv.NewWriter(&text).WriteAll(rows))
		ts.Check(os.WriteFile(path, []byte(text.String()), 0o600))
	})
}

// forge makes the manifest agree with a change, so that checksums cannot be what catches it.
func forge(ts *testscript.TestScript, args []string, change func(path string)) {
	copyTree(ts, false, args)
	dir := ts.MkAbs(args[1])
	change(filepath.Join(dir, args[2]))
	m, err := manifest.Read(os.DirFS(dir))
	ts.Check(err)
	for i, file := range m.Files {
		m.Files[i], err = manifest.Describe(os.DirFS(dir), file.Path)
		ts.Check(err)
	}
	ts.Check(os.WriteFile(filepath.Join(dir, manifest.Name), m.Encode(), 0o600))
}
