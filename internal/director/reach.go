package director

import (
	"errors"
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/star"
)

// This file finds the rules that can never fire.
//
// It starts from the facts' first values, and those that the script and the injects
// give them. A rule can fire if its condition holds for some choice among those values,
// of counts and of the time; then its own assignments become possible too. The choices
// are tried by running the condition itself, so its meaning is Starlark's and no copy
// of that. Wherever it cannot tell, it assumes that the rule can fire.

const maxTries = 2000 // of one condition

type reach struct {
	*program
	values  map[string][]starlark.Value // that each fact can have
	open    map[string]bool             // the facts that are computed, and so could be anything
	ordered map[string]bool             // the rules that something fires by name
	scope   starlark.StringDict

	// One try: the number of the option taken at each new question, and how many there were.
	path, widths []int
	answers      map[string]starlark.Value
	counts       []starlark.Value
}

func (p *program) checkReach(report *form.Report, entities []cue.Entity) {
	r := &reach{program: p, values: map[string][]starlark.Value{}, open: map[string]bool{}, ordered: map[string]bool{}}
	r.suppose()
	for _, name := range p.facts.Names {
		r.values[name] = []starlark.Value{p.facts.ByName[name]}
	}
	if p.script != nil {
		r.admit(p.script)
	}

	var unreached []*rule
	for _, rule := range p.rules {
		if lack := p.lacks(rule, entities); lack != "" {
			report.Errorf(rule.at, "the %s %q can never fire: in every layout, %s", rule.kind, rule.name, lack)
		} else if unreached = append(unreached, rule); rule.kind == injectKind {
			r.admit(rule.then) // since the trainer can fire it
		}
	}
	for before := -1; before != len(unreached); {
		before = len(unreached)
		unreached = slices.DeleteFunc(unreached, func(rule *rule) bool {
			if rule.when != nil && !r.ordered[rule.name] && !r.satisfiable(rule, entities) {
				return false
			}
			for _, piece := range rule.pieces() {
				r.admit(piece)
			}
			return true
		})
	}
	for _, rule := range unreached {
		if rule.kind == markKind {
			report.Errorf(rule.at, "the mark %q cannot be earned: %s", rule.name, r.excuse(rule))
		} else {
			report.Errorf(rule.at, "the %s %q can never fire: %s", rule.kind, rule.name, r.excuse(rule))
		}
	}
}

// excuse lists the values that the facts in a condition can have, which shows up a slip in one.
func (r *reach) excuse(rule *rule) string {
	parts := []string{"nothing can make its condition true"}
	walk(rule.when, func(n syntax.Node) {
		if id := factName(n); id != nil && !r.open[id.Name] {
			part := "facts." + id.Name + " is only ever " + strings.Join(choice.Names(r.values[id.Name], starlark.Value.String), " or ")
			if !slices.Contains(parts, part) {
				parts = append(parts, part)
			}
		}
	})
	return strings.Join(parts, "; ")
}

// admit notes what a piece can do.
func (r *reach) admit(piece *star.Piece) {
	walk(piece, func(n syntax.Node) {
		switch n := n.(type) {
		case *syntax.AssignStmt:
			if id, value := factName(n.LHS), constant(n.RHS); id != nil && (value == nil || n.Op != syntax.EQ) {
				r.open[id.Name] = true
			} else if id != nil && !slices.ContainsFunc(r.values[id.Name], func(v starlark.Value) bool { return v.String() == value.String() }) {
				r.values[id.Name] = append(r.values[id.Name], value)
			}
		case *syntax.CallExpr:
			if id, ok := n.Fn.(*syntax.Ident); ok && id.Name == "fire" && len(n.Args) == 1 {
				name, _ := literalText(n.Args[0])
				r.ordered[name] = true
			}
		}
	})
}

// constant returns the value of a literal, or nil.
func constant(e syntax.Node) starlark.Value {
	switch e := e.(type) {
	case *syntax.Ident:
		if e.Name == "True" || e.Name == "False" {
			return starlark.Bool(e.Name == "True")
		}
	case *syntax.Literal:
		switch v := e.Value.(type) {
		case int64:
			return starlark.MakeInt64(v)
		case *big.Int:
			return starlark.MakeBigInt(v)
		default:
			return scalar(v)
		}
	}
	return nil
}

var errUnknowable = errors.New("it could be anything")

// suppose makes the names through which a condition's questions are answered by choice.
func (r *reach) suppose() {
	r.scope = star.Library(0)
	for name := range r.names {
		r.scope[name] = function(name, func(*starlark.Thread, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
			return nil, errUnknowable
		})
	}
	r.scope["now"] = function("now", func(*starlark.Thread, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
		return r.choose("now()", r.counts), nil
	})
	for _, relationship := range r.relationships {
		r.scope[relationship.Name] = function(relationship.Name, func(_ *starlark.Thread, given starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			written, _, err := parseQuery(relationship, given, named)
			return r.choose(written, r.counts), err
		})
	}
	r.scope["facts"] = &factSheet{Module: starlarkstruct.Module{Name: "facts"}, get: func(name string) (starlark.Value, error) {
		if r.open[name] || r.values[name] == nil {
			return nil, errUnknowable
		}
		return r.choose("facts."+name, r.values[name]), nil
	}}
}

func (r *reach) choose(question string, options []starlark.Value) starlark.Value {
	if r.answers[question] == nil {
		depth := len(r.widths)
		if r.widths = append(r.widths, len(options)); depth == len(r.path) {
			r.path = append(r.path, 0)
		}
		r.answers[question] = options[r.path[depth]]
	}
	return r.answers[question]
}

func (r *reach) satisfiable(rule *rule, entities []cue.Entity) bool {
	// A count matters only as it compares with the condition's own numbers.
	r.counts = []starlark.Value{number(1), number(0), number(1e6)}
	knowable := true
	walk(rule.when, func(n syntax.Node) {
		if value := constant(n); value != nil {
			if x, ok := starlark.AsFloat(value); ok {
				r.counts = append(r.counts, number(x), number(x+1))
			}
		} else if op, ok := n.(*syntax.BinaryExpr); ok && op.Op >= syntax.PLUS && op.Op <= syntax.PERCENT {
			knowable = false // arithmetic could need any number
		} else if id, ok := n.(*syntax.Ident); ok && (id.Name == "random" || r.script != nil && slices.Contains(defined(r.script.Tree), id.Name)) {
			knowable = false
		}
	})
	return !knowable || slices.ContainsFunc(rule.castings(entities), func(casting []string) bool {
		rule.bind(r.scope, casting)
		return r.search(rule.when)
	})
}

// search tries the choices in turn, as an odometer does.
func (r *reach) search(condition *star.Piece) (possible bool) {
	r.path = nil
	for range maxTries {
		r.widths, r.answers = nil, map[string]starlark.Value{}
		err := star.Run(condition.Start, func(string) {}, func(thread *starlark.Thread) error {
			globals, err := condition.Init(thread, r.scope)
			possible = err == nil && bool(globals[verdict].Truth())
			return err
		})
		if possible || err != nil {
			return true
		}
		last := len(r.path) - 1
		for last >= 0 && r.path[last] == r.widths[last]-1 {
			last--
		}
		if last < 0 {
			return false
		}
		r.path = r.path[:last+1]
		r.path[last]++
	}
	return true
}
