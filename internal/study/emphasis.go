package study

import (
	"cmp"
	"slices"
	"strings"
)

var schemeKeys = keys{required: []string{"order", "advance"}}

// A scheme is an emphasis that moves through several scores by a rule.
type scheme struct {
	order   []string
	goals   []*node // the same, as typed
	advance *formula
}

// emphasis reads the name of a score, or a scheme. It returns all the scores
// that are named.
func (c *checker) emphasis(n *node) ([]*node, *scheme) {
	switch {
	case n != nil && n.shape == list:
		c.errorf(n.pos, "emphasis must be a score, or {order: [SCORES], advance: RULE}, not a list")
	case n != nil && n.shape == mapping:
		s := c.scheme(n)
		return s.goals, s
	case c.is(n, scalar):
		return []*node{n}, nil
	}
	return nil, nil
}

// scheme gives the same result for a node and its aliases, so that players keep
// their stage wherever they meet it.
func (c *checker) scheme(n *node) *scheme {
	var key [2]*node
	for i, e := range n.entries[:min(len(n.entries), len(key))] {
		key[i] = e.value
	}
	f := c.fields(n, "an emphasis that advances", schemeKeys)
	if s, ok := c.schemes[key]; ok {
		return s
	}
	s := &scheme{advance: c.formula(f["advance"], "past", "last", "run")}
	items, _ := c.items(c.filled(f["order"]))
	if len(items) == 1 {
		c.errorf(f["order"].pos, "an order needs at least two scores; for one, write emphasis: SCORE")
	}
	for _, item := range items {
		if !c.is(item, scalar) {
			continue
		}
		if i := slices.Index(s.order, goalName(item)); i >= 0 {
			c.twice(item, s.goals[i])
			continue
		}
		s.order, s.goals = append(s.order, goalName(item)), append(s.goals, item)
	}
	c.schemes[key] = s
	return s
}

// goalName spells a score as every game must.
func goalName(n *node) string { return strings.ToLower(strings.TrimSpace(n.text)) }

// goals returns the names of the scores that can be emphasised.
func (t *trial) goals() []string {
	var names []string
	for _, score := range t.Setup.Spec.Scores {
		if !score.Measure {
			names = append(names, score.Name)
		}
	}
	return names
}

// canEmphasise checks the emphasis n against the scores of t, if they are known.
func (c *checker) canEmphasise(n *node, t *trial) bool {
	goals, _ := c.emphasis(n)
	if t.Setup == nil {
		return true
	}
	all := true
	for _, goal := range goals {
		missing := t.rules() + " has no score"
		if slices.Contains(t.scores(), goalName(goal)) {
			missing = "players strive for scores, so a study cannot emphasise the measure"
		}
		_, ok := c.word(goal, missing, t.goals())
		all = all && ok
	}
	return all
}

// checkEmphasis checks the emphasis of a step, group or session against the
// trials of the steps that it governs. If it is outranked in all of them, it
// is held to them all the same, so that no misspelling passes.
func (c *checker) checkEmphasis(n *node, in *session, steps []*step) {
	if goals, _ := c.emphasis(n); len(goals) == 0 {
		return
	}
	trials := slices.DeleteFunc(slices.Clone(steps), func(s *step) bool { return s.kind == Ask })
	if len(trials) == 0 && len(steps) > 0 && !in.doubtful {
		c.errorf(n.pos, "emphasis needs a trial, and there are only questionnaires here")
	}
	governed := slices.DeleteFunc(slices.Clone(trials), func(s *step) bool {
		return cmp.Or(s.emphasis, s.trial.emphasis, n) != n
	})
	if len(governed) == 0 {
		governed = trials
	}
	for _, s := range governed {
		if !c.canEmphasise(n, s.trial) {
			return
		}
	}
}
