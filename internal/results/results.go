// Package results works out a study's learning curves, participant flow and
// timing quality, for any game. It reads no recording, unless a game that adds
// figures of its own asks for one.
//
// Every figure can be recomputed from the exported tables, which a test has R
// do. docs/results.md states the method, and the page repeats it.
package results

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/census"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/web"
)

// Results are all that the page shows. Their JSON is what `results --json` prints.
type Results struct {
	Study   string    `json:"study"`
	Title   string    `json:"title"`
	Hash    string    `json:"hash"`
	Version int       `json:"version"`
	AsOf    time.Time `json:"as_of"` // the latest fact, so that equal data give an equal page
	Pilot   bool      `json:"pilot"`
	Blinded bool      `json:"blinded"`

	Enrolled   int   `json:"enrolled"`
	Unassigned Fates `json:"unassigned"`
	Arms       []Arm `json:"arms"` // by name

	Scores   []Variable `json:"scores"`   // those that some curve has
	Curves   []Curve    `json:"curves"`   // the one to show first leads
	Versions []int      `json:"versions"` // of the study, under which counted games were played

	Galleries []Gallery `json:"galleries"` // by arm
}

// A Variable is a score, as its game declares it.
type Variable game.Score

// An Arm is a condition that someone has been assigned to.
type Arm struct {
	Condition string  `json:"condition"`
	Flow      Flow    `json:"flow"`
	Sample    Sample  `json:"sample"`
	Timing    Quality `json:"timing"`
}

// everyone names the one arm of blinded results. No condition can have the name.
const everyone = "All conditions"

// Of returns a study's results, by condition.
func Of(r *store.Records, source Source) *Results {
	return compute(r, source, func(condition string) string { return condition }, func(slot) bool { return true })
}

// Blinded returns them with the conditions pooled, and none of the study file's
// names. Curves keep only what the plan gives to every condition, since the rest
// would show some conditions' scores apart. Going by the data instead would
// reveal who had brought a new condition to them.
func Blinded(r *store.Records, source Source, plan *study.Study) *Results {
	common := commonSlots(plan)
	results := compute(r, source, func(string) string { return everyone }, func(s slot) bool { return common[s] })
	results.Blinded = true
	anonymise(results.Curves)
	depersonalise(results.Galleries)
	return results
}

// WritePage writes them as one file that needs no other.
func (r *Results) WritePage(w io.Writer) error { return web.SavedResults(w, r.Title, r) }

// A group holds what is known of one arm.
type group struct {
	people []*census.Person
	parts  []census.Part // people's only
}

func compute(r *store.Records, source Source, armOf func(condition string) string, shown func(slot) bool) *Results {
	c := census.Take(&r.Records)
	latest := r.Versions[len(r.Versions)-1]
	results := &Results{
		Study: r.Study.Name, Title: r.Study.Title, Hash: latest.Hash, Version: latest.Number, AsOf: asOf(r).UTC(), Pilot: r.Study.Pilot,
		Enrolled: len(c.People), Arms: []Arm{}, Galleries: []Gallery{},
	}

	groups, byPerson := map[string]*group{}, map[*census.Person]*group{}
	var unassigned []*census.Person
	for _, p := range c.People {
		condition := conditionOf(p)
		if condition == "" {
			unassigned = append(unassigned, p)
			continue
		}
		g := entry(groups, armOf(condition))
		g.people, byPerson[p] = append(g.people, p), g
	}
	for _, part := range c.Parts {
		if g := byPerson[part.Person]; g != nil {
			g.parts = append(g.parts, part)
		}
	}
	results.Unassigned = fatesOf(unassigned)

	drawn := newDrawing(shown)
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		g := groups[name]
		games, sample := sampleOf(slices.DeleteFunc(slices.Clone(g.parts), func(p census.Part) bool { return p.Seat.Coaches() }))
		drawn.add(name, games)
		results.Galleries = append(results.Galleries, source.galleries(name, games, shown)...)
		results.Arms = append(results.Arms, Arm{Condition: name, Flow: flowOf(g), Sample: sample, Timing: qualityOf(g.parts)})
	}
	results.Curves, results.Scores, results.Versions = drawn.finish(r.Study.Scores)
	return results
}

// conditionOf returns "" for someone who was never assigned.
func conditionOf(p *census.Person) string {
	switch {
	case p.Team != nil:
		return p.Team.Condition
	case p.Assignment != nil:
		return p.Assignment.Condition
	}
	return ""
}

func asOf(r *store.Records) time.Time {
	times := []time.Time{r.Versions[len(r.Versions)-1].At}
	for _, p := range r.Participants {
		times = append(times, p.Enrolled)
	}
	for _, e := range r.Entries {
		times = append(times, e.At)
	}
	for _, a := range r.Attempts {
		times = append(times, cmp.Or(a.Ended, a.Arranged))
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// entry returns what a map has for a key, first making it if need be.
func entry[K comparable, V any](m map[K]*V, key K) *V {
	if m[key] == nil {
		m[key] = new(V)
	}
	return m[key]
}
