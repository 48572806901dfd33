package director

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/drillhall/drillhall/internal/cue"
)

// explain says why a trigger's condition holds, in words that can follow "because".
func (e *engine) explain(t *trigger) string {
	if len(t.read) == 0 {
		return ""
	}
	var clauses []string
	length := 0
	for _, l := range e.decisive(t.when.Tree.Stmts[0].(*syntax.AssignStmt).RHS, true, t.read) {
		if length > maxText { // which is all that would be shown
			break
		} else if clause := e.clause(l.source); !slices.Contains(clauses, clause) {
			clauses, length = append(clauses, clause), length+len(clause)
		}
	}
	if last := len(clauses) - 1; last > 0 {
		return strings.Join(clauses[:last], ", ") + " and " + clauses[last]
	}
	return strings.Join(clauses, "")
}

// decisive returns those of an expression's lookups that gave it its truth. If "a or b"
// holds by b, then a was read and found false, but is no reason.
func (e *engine) decisive(expr syntax.Expr, truth bool, read []lookup) []lookup {
	switch x := expr.(type) {
	case *syntax.ParenExpr:
		return e.decisive(x.X, truth, read)
	case *syntax.UnaryExpr:
		if x.Op == syntax.NOT {
			return e.decisive(x.X, !truth, read)
		}
	case *syntax.BinaryExpr:
		if x.Op != syntax.AND && x.Op != syntax.OR {
			break
		}
		// They are in the order of evaluation, so the left operand's come first.
		i := slices.IndexFunc(read, func(l lookup) bool {
			return cmp.Or(cmp.Compare(l.line, x.OpPos.Line), cmp.Compare(l.col, x.OpPos.Col)) > 0
		})
		switch either := truth == (x.Op == syntax.OR); { // whether one operand is enough
		case i < 0 && either && !e.looksUp(x.Y):
			return nil // the right one may have decided it unseen, and no reason is better than a wrong one
		case i < 0:
			return e.decisive(x.X, truth, read)
		case either:
			return e.decisive(x.Y, truth, read[i:])
		}
		return slices.Concat(e.decisive(x.X, truth, read[:i]), e.decisive(x.Y, truth, read[i:]))
	}
	return read
}

// looksUp reports whether an expression is sure to read some source when it is evaluated.
func (e *engine) looksUp(expr syntax.Expr) bool {
	switch x := expr.(type) {
	case *syntax.Ident:
		return x.Name == "facts" || x.Name == "now" || e.relationships[x.Name] != nil
	case *syntax.ParenExpr:
		return e.looksUp(x.X)
	case *syntax.UnaryExpr:
		return e.looksUp(x.X)
	case *syntax.DotExpr:
		return e.looksUp(x.X)
	case *syntax.CallExpr:
		return e.looksUp(x.Fn)
	case *syntax.BinaryExpr:
		return e.looksUp(x.X) || x.Op != syntax.AND && x.Op != syntax.OR && e.looksUp(x.Y)
	}
	return false
}

func (e *engine) clause(s *source) string {
	switch {
	case s == &e.time:
		return "the time is " + cue.Clock(e.now)
	case s.query != nil:
		return e.sentence(s.query)
	}
	return quoted(spaced(s.fact)) + " is " + spelt(s.value)
}

// spelt writes a value without Starlark's quotes and capitals.
func spelt(v starlark.Value) string {
	if text, ok := starlark.AsString(v); ok {
		return cmp.Or(text, "empty")
	}
	return strings.ToLower(v.String())
}

func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }
func quoted(text string) string { return "“" + text + "”" }

// sentence says how often something has happened, as in: “Cone” has been placed in “Approach” 3 times.
func (e *engine) sentence(q *query) string {
	ofSubject, ofOthers := "some", "some"
	if q.count == 0 {
		ofSubject, ofOthers = "no", "any"
	}
	subject, has := ofSubject+"thing", "has"
	rest := []string{cmp.Or(q.of.Verb, "been "+spaced(q.of.Name))}
	first := slices.IndexFunc(q.of.Args, func(a cue.Arg) bool { return a.Joint == "" })
	for i, arg := range q.of.Args {
		joint := cmp.Or(arg.Joint, "with "+spaced(arg.Name))
		switch value := q.filter[arg.Name]; {
		case i == first:
			var definite bool
			if subject, definite = e.noun(arg, value, ofSubject); definite && q.count == 0 {
				has = "has not"
			}
		case value == true:
			rest = append(rest, joint)
		case value == false:
			rest = append(rest, "not", joint)
		case value != nil:
			noun, _ := e.noun(arg, value, ofOthers)
			rest = append(rest, joint, noun)
		}
	}
	if q.count > 1 {
		rest = append(rest, fmt.Sprintf("%d times", q.count))
	}
	return subject + " " + has + " " + strings.Join(rest, " ")
}

// noun names an argument's value. If that is nil or a tag, it is no definite
// one, and begins with the quantifier: "some", "any" or "no".
func (e *engine) noun(arg cue.Arg, value any, quantifier string) (_ string, definite bool) {
	pronoun := quantifier + "thing"
	if len(arg.Of) > 0 && arg.Of[0] == "person" {
		pronoun = quantifier + "body"
	}
	word, isText := value.(string)
	switch {
	case value == nil:
		return pronoun, false
	case !isText:
		return spelt(scalar(value)), true
	case slices.ContainsFunc(e.entities, func(other cue.Entity) bool { return other.ID != word && slices.Contains(other.Tags, word) }):
		return pronoun + " tagged " + quoted(spaced(word)), false
	}
	for _, entities := range [][]cue.Entity{e.entities, e.unplaced} {
		for _, entity := range entities {
			if entity.ID == word && entity.Label != "" && slices.Contains(arg.Of, entity.Kind) {
				return quoted(entity.Label), true
			}
		}
	}
	return quoted(spaced(word)), true
}
