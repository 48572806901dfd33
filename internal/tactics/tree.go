package tactics

import (
	"maps"
	"math"
	"slices"
)

// leastShare is the least share of all ticks that a rule can rest on.
const leastShare = 0.001

// A tree is rules in the making.
type tree struct {
	log        log
	situations []situation // in order, since sums depend on it
	rules      []rule
	commonest  int
	least      float64 // ticks

	// weights favour the rarer decisions, or rules would hardly ever turn.
	weights [len(decisions)]float64
}

func newTree(l log) *tree {
	t := &tree{log: l, situations: slices.SortedFunc(maps.Keys(l), func(a, b situation) int { return slices.Compare(a[:], b[:]) })}
	var root rule
	for i, c := range cues {
		root.high[i] = len(c.cuts) + 1
	}
	all := t.fill(root).seen.ticks
	for d, ticks := range all {
		t.weights[d] = 1 / math.Sqrt(max(ticks, 1))
	}
	t.commonest, t.least = slices.Index(all[:], slices.Max(all[:])), leastShare*sum(all)
	t.rules = []rule{t.fill(root)} // again, since its decision rests on the weights
	return t
}

// fill gives a rule its tally and its decision.
func (t *tree) fill(r rule) rule {
	r.seen = tally{}
	for _, s := range t.situations {
		if r.covers(s) {
			r.seen.add(t.log[s])
		}
	}
	weighted := t.weigh(&r)
	r.decision = slices.Index(weighted[:], slices.Max(weighted[:]))
	return r
}

func (t *tree) weigh(r *rule) (weighted [len(decisions)]float64) {
	for d, ticks := range r.seen.ticks {
		weighted[d] = ticks * t.weights[d]
	}
	return weighted
}

// impurity is Gini's, times the rule's weight.
func (t *tree) impurity(r *rule) float64 {
	w := t.weigh(r)
	return sum(w) - (w[0]*w[0]+w[1]*w[1]+w[2]*w[2])/sum(w)
}

// grow makes the best split, and reports whether any was worth making.
func (t *tree) grow() bool {
	best, at, halves := 1e-9, -1, []rule(nil)
	for i, whole := range t.rules {
		for c := range cues {
			for cut := whole.low[c] + 1; cut < whole.high[c]; cut++ {
				below, above := whole, whole
				below.high[c], above.low[c] = cut, cut
				below, above = t.fill(below), t.fill(above)
				if min(sum(below.seen.ticks), sum(above.seen.ticks)) < t.least {
					continue
				}
				if gain := t.impurity(&whole) - t.impurity(&below) - t.impurity(&above); gain > best {
					best, at, halves = gain, i, []rule{below, above}
				}
			}
		}
	}
	if at >= 0 {
		t.rules = slices.Replace(t.rules, at, at+1, halves...)
	}
	return at >= 0
}

// merged joins any two rules that agree and that together make a box.
func (t *tree) merged() []rule {
	for i, a := range t.rules {
		for j, b := range t.rules {
			for c := range cues {
				joined, beside := a, a
				joined.high[c], beside.low[c], beside.high[c] = b.high[c], a.high[c], b.high[c]
				if i != j && a.decision == b.decision && beside.low == b.low && beside.high == b.high {
					t.rules[i] = t.fill(joined)
					t.rules = slices.Delete(t.rules, j, j+1)
					return t.merged()
				}
			}
		}
	}
	return t.rules
}
