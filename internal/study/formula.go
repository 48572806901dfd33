package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/rule"
)

// A formula is a rule where it stands in a study file.
type formula struct {
	*rule.Rule // standIn until all the scores are known, and if it is mistaken

	node  *form.Node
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
	return fmt.Sprintf("the rule for %s on line %d: %v", e.formula.node.Label, e.formula.node.Pos.Line, e.err)
}

func (f *formula) blame(err error) error {
	if err == nil {
		return nil
	}
	return &ruleError{f, err}
}

// String returns the rule on one line.
func (f *formula) String() string { return strings.Join(strings.Fields(f.node.Text), " ") }

// formula notes a rule for [checker.compile]. It is nil if n is.
func (c *checker) formula(n *form.Node, names ...string) *formula {
	if n == nil {
		return nil
	}
	f := &formula{Rule: standIn, node: n, names: names}
	c.formulas = append(c.formulas, f)
	return f
}

// compile checks every rule, and reports whether the scores of every trial are known.
func (c *checker) compile() (known bool) {
	var scores form.Table[bool]
	known = !c.trials.Doubtful
	for _, t := range c.trials.All() {
		if known = known && t.Setup != nil && !t.provisional; known {
			for _, name := range t.scores() {
				scores.Add(name, true)
			}
		}
	}
	if !known {
		scores.Names = nil
	}
	for i, f := range c.formulas {
		if i == maxRules {
			c.Errorf(f.node.Pos, "a study can have up to %d rules", maxRules)
			break
		}
		if !c.Is(f.node, form.Scalar) {
			continue
		}
		compiled, err := rule.Compile(strings.TrimSpace(f.node.Text), f.names, scores.Names)
		f.Rule = cmp.Or(compiled, standIn)
		for _, err := range blame.Each(err) {
			c.Errorf(f.node.Pos, "%v", err)
		}
	}
	return known
}

// adaptations reads a trial's "adapt".
func (c *checker) adaptations(t *trial, preset game.Preset) []adaptation {
	var all []adaptation
	names := choice.Names(preset.Params, func(p game.Param) string { return p.Name })
	missing := fmt.Sprintf("%s (preset %s) has no parameter", t.game.Name, preset.Name)
	var seen form.Table[*form.Node]
	for _, e := range c.dotted(t.fields["adapt"]) {
		next := c.formula(e.Value, "past", "last", "value")
		name, ok := c.Word(e.Key, missing, names)
		if !ok {
			continue
		}
		switch p := preset.Params[slices.Index(names, name)]; {
		case seen.Has(name):
			c.Twice(e.Key, seen.ByName[name])
		case !slices.Contains([]string{"number", "integer", "duration"}, p.Type):
			c.Errorf(e.Key.Pos, "a rule can govern a number or a duration, and %s is of type %s", name, p.Type)
		case t.Setup != nil && !t.provisional && t.Setup.Config.Params[name] == "":
			c.Errorf(e.Key.Pos, "%s needs a value to start from; give it one in set", name)
		default:
			all = append(all, adaptation{p, next})
		}
		seen.Add(name, e.Key)
	}
	return all
}

// dotted returns the entries of a mapping, with {a: {b: c}} read as {a.b: c}.
func (c *checker) dotted(n *form.Node) []form.Entry {
	var all []form.Entry
	entries, _ := c.Entries(c.Filled(n))
	for _, e := range entries {
		if e.Value.Shape != form.Mapping {
			all = append(all, e)
			continue
		}
		for _, inner := range c.dotted(e.Value) {
			key := *inner.Key
			key.SetScalar(e.Key.Typed + "." + key.Typed)
			all = append(all, form.Entry{Key: &key, Value: inner.Value})
		}
	}
	return all
}
