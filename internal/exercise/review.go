package exercise

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/internal/debrief"
	"github.com/drillhall/drillhall/internal/replay"
)

// List implements [replay.Shelf], for its runs.
func (x Exercise) List() (entries []replay.Entry) {
	for _, r := range x.Runs {
		if !x.CarriedOn(r.ID) {
			entries = append(entries, replay.Entry{ID: r.ID, Detail: fmt.Sprintf("Run %d", r.Number), Status: r.Status})
		}
	}
	return entries
}

// CarriedOn reports whether a run has a later part, which stands for it.
func (x Exercise) CarriedOn(run string) bool {
	return slices.ContainsFunc(x.Runs, func(r Run) bool { return r.Continues && r.Parent == run })
}

// Name implements [replay.Shelf].
func (x Exercise) Name(run string) (string, bool) {
	return recordingOf(run), x.index(run) >= 0
}

// Annotate adds to a run's debrief what its recording does not hold.
func (x Exercise) Annotate(d *debrief.Debrief) {
	if i := x.index(d.ID); i >= 0 {
		d.Ended = cmp.Or(x.Runs[i].Ended, x.Runs[i].Began.Add((d.Length - x.Runs[i].From).Duration()))
		for ; i > 0 && x.Runs[i].Continues; i-- {
			text := fmt.Sprintf("The run was interrupted here (%s), and carried on", x.Runs[i-1].Reason)
			d.Insert(debrief.Incident{Time: x.Runs[i].From, Kind: debrief.Problem, Text: text})
		}
		d.First, d.Began, d.From = x.Runs[i].ID, x.Runs[i].Began, x.Runs[i].From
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
