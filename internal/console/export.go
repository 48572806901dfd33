package console

import (
	"archive/zip"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/download"
	"github.com/drillhall/drillhall/internal/export"
	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/wire"
)

// noting records that a copy of people's data has been handed out. A full disk
// is no reason to withhold it, so a failure to record that is only logged.
func (c *Console) noting(what string, serve func(hub.Desk, call) (any, error)) func(hub.Desk, call) (any, error) {
	return func(d hub.Desk, r call) (any, error) {
		answer, err := serve(d, r)
		if record, _ := d.Latest(); err == nil {
			if err := c.Store.NoteCopy(r.Context(), record.ID, ledger.Copy{At: c.Now(), By: r.by.Name, What: what}); err != nil {
				slog.Error("could not record a download", "error", err)
			}
		}
		return answer, err
	}
}

// export serves one table as TABLE.csv, or the whole data set as all.zip. It is
// made in full before any is sent, so that a failure is never a short file.
func (c *Console) export(d hub.Desk, r call) (any, error) {
	file, tables := r.PathValue("file"), export.Usual
	single := slices.DeleteFunc(slices.Clone(tables), func(t string) bool { return t == export.MeasuresTable }) // which is a file for each game
	files := append(choice.Names(single, func(t string) string { return t + ".csv" }), "all.zip")
	if i := slices.Index(files, file); i < 0 {
		return nil, wire.Errorf(wire.CodeBadMessage, "there is no download %q; %s", file, choice.Hint(file, files))
	} else if i < len(single) {
		tables = single[i : i+1]
	}
	record, _ := d.Latest()
	records, err := c.Store.Records(r.Context(), record)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "drillhall-export-")
	if err != nil {
		return nil, err
	}
	_, err = export.Write(r.Context(), c.Store, []*store.Records{records}, dir, export.Options{Tables: tables, Games: c.Games})
	if incomplete, ok := errors.AsType[export.Incomplete](err); ok {
		err = wire.Errorf(wire.CodeInternal, "%v\nThe command \"drillhall export\" writes all the rest.", incomplete)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer os.RemoveAll(dir)
		if len(tables) == 1 {
			route.Attach(w, record.Name+"-"+file, "text/csv; charset=utf-8")
			http.ServeFile(w, r, filepath.Join(dir, export.File(tables[0], export.CSV)))
			return
		}
		route.Attach(w, record.Name+"-"+file, "application/zip")
		archive := zip.NewWriter(w)
		if err := archive.AddFS(os.DirFS(dir)); err != nil || archive.Close() != nil {
			slog.Warn("a download was cut short", "error", err)
			panic(http.ErrAbortHandler)
		}
	}), nil
}

func (c *Console) startDownload(d hub.Desk, r call) (any, error) {
	wish, err := route.Body[download.Wish](r.Request)
	if err != nil {
		return nil, err
	}
	record, _ := d.Latest()
	return c.downloads.Start(record, wish, r.by.Name, c.Now())
}

func (c *Console) latestDownload(d hub.Desk, r call) (any, error) {
	latest, _ := c.downloads.Latest(r.PathValue("study"))
	offer := download.Offer{Latest: latest, Options: []string{}}
	if _, plan := d.Latest(); plan.Consent != nil {
		for _, option := range plan.Consent.Options {
			offer.Options = append(offer.Options, option.Name)
		}
	}
	return offer, nil
}

func (c *Console) fetchDownload(_ hub.Desk, r call) (any, error) {
	study := r.PathValue("study")
	latest, file := c.downloads.Latest(study)
	if file == "" || latest.ID != r.PathValue("id") {
		return nil, wire.Errorf(wire.CodeOver, "That download is no longer here. Make another.")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		route.Attach(w, study+"-"+latest.Kind+".zip", "application/zip")
		http.ServeFile(w, r, file)
	}), nil
}
