package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/rule"
)

// A formula is a rule where it stands in a study file.
type formula struct {
	*rule.Rule // standIn until all the scores are known, and if it is mistaken

	node  *node
	names []string // that it may use
}

// standIn always fails, so that the rules beside a mistaken one can be tried.
var standIn, _ = rule.Compile("None", nil, nil)

// A ruleError is the failure of a formula.
type ruleError struct {
	formula *formula
	err     error
}

func (e *ruleError) Unwrap() error { return e.err }
func (e *ruleError) Error() string {
	return fmt.Sprintf("the rule for %s on line %d: %v", e.formula.node.label, e.formula.node.pos.line, e.err)
}

func (f *formula) blame(err error) error {
	if err == nil {
		return nil
	}
	return &ruleError{f, err}
}

// String returns the rule on one line.
func (f *formula) String() string { return strings.Join(strings.Fields(f.node.text), " ") }

// formula notes a rule for [checker.compile]. It is nil if n is.
func (c *checker) formula(n *node, names ...string) *formula {
	if n == nil {
		return nil
	}
	f := &formula{Rule: standIn, node: n, names: names}
	c.formulas = append(c.formulas, f)
	return f
}

// compile checks every rule, and reports whether the scores of every trial are known.
func (c *checker) compile() (known bool) {
	var scores table[bool]
	known = !c.trials.doubtful
	for _, t := range c.trials.all() {
		if known = known && t.Setup != nil && !t.provisional; known {
			for _, name := range t.scores() {
				scores.add(name, true)
			}
		}
	}
	if !known {
		scores.names = nil
	}
	for i, f := range c.formulas {
		if i == maxRules {
			c.errorf(f.node.pos, "a study can have up to %d rules", maxRules)
			break
		}
		if !c.is(f.node, scalar) {
			continue
		}
		compiled, err := rule.Compile(strings.TrimSpace(f.node.text), f.names, scores.names)
		f.Rule = cmp.Or(compiled, standIn)
		for _, err := range unjoin(err) {
			c.errorf(f.node.pos, "%v", err)
		}
	}
	return known
}

// adaptations reads a trial's "adapt".
func (c *checker) adaptations(t *trial, preset game.Preset) []adaptation {
	var all []adaptation
	names := choice.Names(preset.Params, func(p game.Param) string { return p.Name })
	missing := fmt.Sprintf("%s (preset %s) has no parameter", t.game.Name, preset.Name)
	var seen table[*node]
	for _, e := range c.dotted(t.fields["adapt"]) {
		next := c.formula(e.value, "past", "last", "value")
		name, ok := c.word(e.key, missing, names)
		if !ok {
			continue
		}
		switch p := preset.Params[slices.Index(names, name)]; {
		case seen.has(name):
			c.twice(e.key, seen.byName[name])
		case !slices.Contains([]string{"number", "integer", "duration"}, p.Type):
			c.errorf(e.key.pos, "a rule can govern a number or a duration, and %s is of type %s", name, p.Type)
		case t.Setup != nil && !t.provisional && t.Setup.Config.Params[name] == "":
			c.errorf(e.key.pos, "%s needs a value to start from; give it one in set", name)
		default:
			all = append(all, adaptation{p, next})
		}
		seen.add(name, e.key)
	}
	return all
}

// dotted returns the entries of a mapping, with {a: {b: c}} read as {a.b: c}.
func (r *report) dotted(n *node) []entry {
	var all []entry
	entries, _ := r.entries(r.filled(n))
	for _, e := range entries {
		if e.value.shape != mapping {
			all = append(all, e)
			continue
		}
		for _, inner := range r.dotted(e.value) {
			key := *inner.key
			key.setScalar(e.key.typed + "." + key.typed)
			all = append(all, entry{&key, inner.value})
		}
	}
	return all
}
