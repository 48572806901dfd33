package study

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/form"
)

var schemeKeys = form.Keys{Required: []string{"order", "advance"}}

// A scheme is an emphasis that moves through several scores by a rule.
type scheme struct {
	order   []string
	goals   []*form.Node // the same, as typed
	advance *formula
}

// emphasis reads the name of a score, or a scheme. It returns all the scores
// that are named.
func (c *checker) emphasis(n *form.Node) ([]*form.Node, *scheme) {
	switch {
	case n != nil && n.Shape == form.List:
		c.Errorf(n.Pos, "emphasis must be a score, or {order: [SCORES], advance: RULE}, not a list")
	case n != nil && n.Shape == form.Mapping:
		s := c.scheme(n)
		return s.goals, s
	case c.Is(n, form.Scalar):
		return []*form.Node{n}, nil
	}
	return nil, nil
}

// scheme gives the same result for a node and its aliases, so that players keep
// their stage wherever they meet it.
func (c *checker) scheme(n *form.Node) *scheme {
	var key [2]*form.Node
	for i, e := range n.Entries[:min(len(n.Entries), len(key))] {
		key[i] = e.Value
	}
	f := c.Fields(n, "an emphasis that advances", schemeKeys)
	if s, ok := c.schemes[key]; ok {
		return s
	}
	s := &scheme{advance: c.formula(f["advance"], "past", "last", "run")}
	items, _ := c.Items(c.Filled(f["order"]))
	if len(items) == 1 {
		c.Errorf(f["order"].Pos, "an order needs at least two scores; for one, write emphasis: SCORE")
	}
	for _, item := range items {
		if !c.Is(item, form.Scalar) {
			continue
		}
		if i := slices.Index(s.order, goalName(item)); i >= 0 {
			c.Twice(item, s.goals[i])
			continue
		}
		s.order, s.goals = append(s.order, goalName(item)), append(s.goals, item)
	}
	c.schemes[key] = s
	return s
}

// goalName spells a score as every game must.
func goalName(n *form.Node) string { return strings.ToLower(strings.TrimSpace(n.Text)) }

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
func (c *checker) canEmphasise(n *form.Node, t *trial) bool {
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
		_, ok := c.Word(goal, missing, t.goals())
		all = all && ok
	}
	return all
}

// checkEmphasis checks the emphasis of a step, group or session against the
// trials of the steps that it governs. If it is outranked in all of them, it
// is held to them all the same, so that no misspelling passes.
func (c *checker) checkEmphasis(n *form.Node, in *session, steps []*step) {
	if goals, _ := c.emphasis(n); len(goals) == 0 {
		return
	}
	trials := slices.DeleteFunc(slices.Clone(steps), func(s *step) bool { return s.kind == Ask })
	if len(trials) == 0 && len(steps) > 0 && !in.doubtful {
		c.Errorf(n.Pos, "emphasis needs a trial, and there are only questionnaires here")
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
