package tactics

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/drillhall/drillhall/game/figure"
)

// Figures draws the paper's figures from games in the order of play. If some
// recording cannot be read, it returns what it can along with the error.
func Figures(plays []figure.Play) ([]figure.Figure, error) {
	repeats := repeatsOf(plays)
	figures := successFigures(unrehearsed(plays, repeats))
	matching, errMatching := matchingFigures(repeats)
	traces, errTraces := traceFigures(examples(plays, repeats))
	return slices.Concat(figures, matching, traces), errors.Join(errMatching, errTraces)
}

// A kind is a sort of layout. One with any obstacle that moves is mobile.
type kind string

const (
	static kind = "static"
	mobile kind = "mobile"
)

func kindOf(p figure.Play) kind {
	if p.Scores["mobile_obstacles"] > 0 {
		return mobile
	}
	return static
}

// A drill is one player on one layout.
type drill struct {
	player   string
	scenario float64
}

func drillOf(p figure.Play) drill { return drill{p.Player, p.Scores["scenario"]} }

// repeatsOf returns the games of each drill that has several.
func repeatsOf(plays []figure.Play) [][]figure.Play {
	return slices.DeleteFunc(groups(plays, drillOf), func(runs []figure.Play) bool { return len(runs) < 2 })
}

// unrehearsed leaves out layouts that were repeated, since success on those shows
// memory as well as skill. If a kind has no others, they are better than nothing.
func unrehearsed(plays []figure.Play, repeats [][]figure.Play) (kept []figure.Play) {
	repeated := map[drill]bool{}
	for _, runs := range repeats {
		repeated[drillOf(runs[0])] = true
	}
	for _, all := range groups(plays, kindOf) {
		if fresh := slices.DeleteFunc(slices.Clone(all), func(p figure.Play) bool { return repeated[drillOf(p)] }); len(fresh) > 0 {
			all = fresh
		}
		kept = append(kept, all...)
	}
	return kept
}

// mostTraces bounds the games that are drawn tick by tick, and so the page's size.
const mostTraces = 40

// examples are all the games, if they are few. Otherwise they are each player's
// first of each kind, on a layout that they repeated if there is one.
func examples(plays []figure.Play, repeats [][]figure.Play) []figure.Play {
	if len(plays) <= mostTraces {
		return plays
	}
	type slot struct {
		player string
		kind   kind
	}
	var firsts []figure.Play
	for _, g := range groups(append(slices.Concat(repeats...), plays...), func(p figure.Play) slot { return slot{p.Player, kindOf(p)} }) {
		firsts = append(firsts, g[0])
	}
	return firsts[:min(len(firsts), mostTraces)]
}

// groups puts together the items with equal keys, and otherwise keeps their order.
func groups[T any, K comparable](items []T, key func(T) K) (all [][]T) {
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, ok := places[k]; !ok {
			places[k], all = len(all), append(all, nil)
		}
		all[places[k]] = append(all[places[k]], item)
	}
	return all
}

func byPlayer(plays []figure.Play) [][]figure.Play {
	return groups(plays, func(p figure.Play) string { return p.Player })
}

// byScore groups games in the order of one of their scores.
func byScore(plays []figure.Play, score string) [][]figure.Play {
	all := groups(plays, func(p figure.Play) float64 { return p.Scores[score] })
	slices.SortFunc(all, func(a, b []figure.Play) int { return cmp.Compare(a[0].Scores[score], b[0].Scores[score]) })
	return all
}

// valuesOf lists the values that a score takes, in order.
func valuesOf(plays []figure.Play, score string) []float64 {
	seen := map[float64]bool{}
	for _, p := range plays {
		seen[p.Scores[score]] = true
	}
	return slices.Sorted(maps.Keys(seen))
}
