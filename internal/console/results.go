package console

import (
	"bytes"

	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/results"
	"github.com/drillhall/drillhall/internal/route"
)

// figures is the one way to a study's results, so that page and file are blinded alike.
func (c *Console) figures(d hub.Desk, r call) (*results.Results, error) {
	record, plan := d.Latest()
	records, err := c.Store.Records(r.Context(), record)
	source := results.Source{Games: c.Games, Path: c.Store.Path}
	switch {
	case err != nil:
		return nil, err
	case r.by.May(desk.SeeConditions):
		return results.Of(records, source), nil
	}
	return results.Blinded(records, source, plan), nil
}

func (c *Console) results(d hub.Desk, r call) (any, error) { return c.figures(d, r) }

func (c *Console) resultsPage(d hub.Desk, r call) (any, error) {
	figures, err := c.figures(d, r)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = figures.WritePage(&page)
	return route.File{Name: figures.Study + "-results.html", Type: "text/html; charset=utf-8", Content: page.Bytes()}, err
}
