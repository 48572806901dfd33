package exercise

import (
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/internal/debrief"
	"github.com/drillhall/drillhall/internal/replay"
)

// List implements [replay.Shelf], for its runs.
func (x Exercise) List() (entries []replay.Entry) {
	for i, r := range x.Runs {
		entries = append(entries, replay.Entry{ID: r.ID, Detail: fmt.Sprintf("Run %d", i+1), Status: r.Status})
	}
	return entries
}

// Name implements [replay.Shelf].
func (x Exercise) Name(run string) (string, bool) {
	return recordingOf(run), x.index(run) >= 0
}

// Annotate adds to a run's debrief what its recording does not hold.
func (x Exercise) Annotate(d *debrief.Debrief) {
	if i := x.index(d.ID); i >= 0 {
		d.Began = x.Runs[i].Began
		d.From = x.Runs[i].From
	}
	for i, a := range d.Cast {
		for _, p := range x.People {
			if slices.Contains(p.Roles, a.Role) {
				d.Cast[i].Name = p.Name
			}
		}
		for j, in := range d.Timeline {
			if in.Role == a.Role && d.Cast[i].Name != "" {
				d.Timeline[j].Who = d.Cast[i].String()
			}
		}
	}
}
