package hub

import (
	"archive/zip"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/export"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/wire"
)

// download serves one table as TABLE.csv, or the whole data set as all.zip.
// It is made in full before any is sent, so that a failure is never a short file.
func (h *Hub) download(w http.ResponseWriter, r *http.Request) {
	name, file := r.PathValue("study"), r.PathValue("file")
	dir, err := os.MkdirTemp("", "drillhall-export-")
	if err != nil {
		refuse(w, err)
		return
	}
	defer os.RemoveAll(dir)
	table, single := strings.CutSuffix(file, ".csv")
	if err := h.export(r, file, dir); err != nil {
		refuse(w, err)
		return
	}

	if single {
		attach(w, name+"-"+file, "text/csv; charset=utf-8")
		http.ServeFile(w, r, filepath.Join(dir, export.File(table)))
		return
	}
	attach(w, name+"-"+file, "application/zip")
	archive := zip.NewWriter(w)
	if err := archive.AddFS(os.DirFS(dir)); err != nil || archive.Close() != nil {
		slog.Warn("a download was cut short", "error", err)
		panic(http.ErrAbortHandler)
	}
}

func (h *Hub) export(r *http.Request, file, dir string) error {
	tables := export.Summaries
	files := append(choice.Names(tables, func(t string) string { return t + ".csv" }), "all.zip")
	if i := slices.Index(files, file); i < 0 {
		return wire.Errorf(wire.CodeBadMessage, "there is no download %q; %s", file, choice.Hint(file, files))
	} else if i < len(tables) {
		tables = tables[i : i+1]
	}
	s, err := inStudy(h, r, func(s *openStudy) (*openStudy, error) { return s, nil })
	if err != nil {
		return err
	}
	records, err := h.config.Store.Records(r.Context(), s.record)
	if err != nil {
		return err
	}
	_, err = export.Write(r.Context(), h.config.Store, []*store.Records{records}, dir, export.Options{Tables: tables})
	if incomplete, ok := errors.AsType[export.Incomplete](err); ok {
		return wire.Errorf(wire.CodeInternal, "%v\nThe command \"drillhall export\" writes all the rest.", incomplete)
	}
	return err
}
