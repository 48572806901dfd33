package director

import (
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/syntax"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/star"
)

// Check reports the mistakes in an announcement's logic that show without an exercise,
// as [blame.Mistakes].
func Check(a *cue.Announcement) error {
	var report form.Report
	compile(a, &report).check(&report)
	return report.Err()
}

func (p *program) check(report *form.Report) {
	pieces := p.pieces()
	facts := slices.Clone(p.facts.Names)
	if p.script != nil {
		for _, stmt := range p.script.Tree.Stmts {
			if s, ok := stmt.(*syntax.AssignStmt); ok && factName(s.LHS) != nil {
				facts = append(facts, factName(s.LHS).Name)
			}
		}
	}
	entities := slices.Concat(p.unplaced, p.placed())
	for _, piece := range pieces {
		if !p.facts.Doubtful {
			checkFacts(report, piece, facts)
		}
		for _, c := range p.calls(piece, report) {
			p.checkCall(report, c, entities)
		}
	}
	if len(report.Mistakes) > 0 {
		return // what is left out could be what lets the rest fire
	}
	p.checkReach(report, p.placed())

	e := p.start(p.Layout, p.Seed, true, nil)
	if e.begin(); e.failure != nil {
		blameAt(report, blame.Top("plan"), e.failure) // all else has a place of its own
	}
}

func (p *program) pieces() (all []*star.Piece) {
	if p.script != nil {
		all = append(all, p.script)
	}
	for _, r := range p.rules {
		all = append(all, r.pieces()...)
	}
	for _, t := range p.taboos {
		all = append(all, t.when)
	}
	return all
}

// placed returns the entities of all layouts.
func (p *program) placed() (all []cue.Entity) {
	for _, l := range p.Layouts {
		all = append(all, l.Entities...)
	}
	return all
}

func (p *program) made() (made []cue.Entity) {
	for _, piece := range p.pieces() {
		for _, c := range p.calls(piece, new(form.Report)) {
			for i, arg := range c.Args {
				if id, ok := literalText(c.values[i]); ok && arg.Makes != "" {
					made = append(made, cue.Entity{ID: id, Kind: arg.Makes})
				}
			}
		}
	}
	return made
}

func (p *program) undefined(name string) string {
	message := fmt.Sprintf("%q is nothing that this simulation or the director has", name)
	if p.script != nil {
		message = fmt.Sprintf("%q is nothing that this simulation, the director or the script has", name)
	}
	if near := choice.Nearest(name, slices.Sorted(maps.Keys(p.names))); near != "" {
		return fmt.Sprintf("%s; did you mean %q?", message, near)
	}
	return message + "; a fact is written facts." + name + ", and text goes in quotes"
}

func place(n syntax.Node) blame.Pos {
	at := syntax.Start(n)
	return blame.Pos{File: at.Filename(), Line: int(at.Line), Col: 1}
}

// member returns the name in "owner.name", or nil for any other expression.
func member(e syntax.Node, owner string) *syntax.Ident {
	if dot, ok := e.(*syntax.DotExpr); ok {
		if id, ok := dot.X.(*syntax.Ident); ok && id.Name == owner {
			return dot.Name
		}
	}
	return nil
}

func factName(e syntax.Node) *syntax.Ident { return member(e, "facts") }

func walk(piece *star.Piece, visit func(syntax.Node)) {
	syntax.Walk(piece.Tree, func(n syntax.Node) bool {
		visit(n)
		return true
	})
}

func checkFacts(report *form.Report, piece *star.Piece, known []string) {
	walk(piece, func(n syntax.Node) {
		if id := factName(n); id != nil && !slices.Contains(known, id.Name) {
			report.Unknown(&form.Node{Pos: place(n), Text: id.Name}, "there is no fact", known)
		}
	})
}

// A call is one of a command or a relationship, as it is written.
type call struct {
	*cue.Signature
	at       blame.Pos
	values   []syntax.Expr // of each argument, or nil
	question bool          // of a relationship
}

func literalText(e syntax.Expr) (string, bool) {
	if l, ok := e.(*syntax.Literal); ok {
		text, ok := l.Value.(string)
		return text, ok
	}
	return "", false
}

// calls lists those in a piece, and reports any that do not match their declarations.
func (p *program) calls(piece *star.Piece, report *form.Report) (calls []call) {
	walk(piece, func(n syntax.Node) {
		expr, ok := n.(*syntax.CallExpr)
		if !ok {
			return
		}
		c := call{at: place(n)}
		if id := member(expr.Fn, "p"); id != nil {
			if c.Signature = p.commands[id.Name]; c.Signature == nil {
				report.Unknown(&form.Node{Pos: c.at, Text: id.Name}, "this simulation has no command", slices.Sorted(maps.Keys(p.commands)))
			}
		} else if id, ok := expr.Fn.(*syntax.Ident); ok {
			c.Signature = p.commands[id.Name]
			if r := p.relationships[id.Name]; r != nil {
				c.Signature, c.question = r, true
			}
		}
		if c.Signature != nil && c.match(report, expr.Args) {
			calls = append(calls, c)
		}
	})
	return calls
}

// match pairs what is written with the declared arguments, if that can be told.
func (c *call) match(report *form.Report, written []syntax.Expr) bool {
	names := choice.Names(c.Args, func(a cue.Arg) string { return a.Name })
	c.values = make([]syntax.Expr, len(c.Args))
	for i, arg := range written {
		if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
			return false
		} else if pair, ok := arg.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
			name := pair.X.(*syntax.Ident).Name
			if i, arg = slices.Index(names, name), pair.Y; i < 0 {
				report.Unknown(&form.Node{Pos: c.at, Text: name}, c.Name+" has no argument", names)
				return false
			}
		} else if i >= len(names) {
			report.Errorf(c.at, "%s takes up to %d arguments: %v", c.Name, len(names), names)
			return false
		}
		c.values[i] = arg
	}
	for i, arg := range c.Args {
		if c.values[i] == nil && arg.Default == nil && !c.question {
			report.Errorf(c.at, "%s needs the argument %s", c.Name, arg.Name)
		}
	}
	return true
}

// stranger returns the first argument that names none of some entities, and the name.
func (c *call) stranger(entities []cue.Entity) (*cue.Arg, string) {
	for i, arg := range c.Args {
		name, ok := literalText(c.values[i])
		if ok && arg.Of != nil && name != arg.Default && !slices.ContainsFunc(entities, func(e cue.Entity) bool {
			return slices.Contains(arg.Of, e.Kind) && (e.ID == name || c.question && answersTo(e, name))
		}) {
			return &c.Args[i], name
		}
	}
	return nil, ""
}

func (p *program) checkCall(report *form.Report, c call, entities []cue.Entity) {
	if arg, name := c.stranger(entities); arg != nil {
		var valid []string
		for _, e := range entities {
			if slices.Contains(arg.Of, e.Kind) && !slices.Contains(valid, e.ID) {
				valid = append(valid, e.ID)
			}
		}
		message := fmt.Sprintf("in %s, there is no %s %q", c.Name, arg.Of[0], name)
		if near := choice.Nearest(name, valid); near != "" {
			message += fmt.Sprintf("; did you mean %q?", near)
		}
		report.Errorf(c.at, "%s", message)
	}
	for i, arg := range c.Args {
		if value := constant(c.values[i]); value != nil && !c.question {
			if _, err := convert(value, arg.JSONType()); err != nil {
				report.Errorf(c.at, "%s: %s %v", c.Name, arg.Name, err)
			}
		}
	}
}

// lacks says what a rule needs that is not among some entities, or "".
func (p *program) lacks(r *rule, entities []cue.Entity) string {
	for _, v := range r.variables {
		if !slices.ContainsFunc(entities, func(e cue.Entity) bool { return answersTo(e, v.tag) }) {
			return fmt.Sprintf("nothing is tagged %q", v.tag)
		}
	}
	if r.castings(entities) == nil {
		return "there are too few entities to fill its variables"
	}
	entities = slices.Concat(entities, p.unplaced)
	for _, piece := range r.pieces() {
		for _, c := range p.calls(piece, new(form.Report)) {
			if arg, name := c.stranger(entities); arg != nil && !c.question {
				return fmt.Sprintf("there is no %s %q", arg.Of[0], name)
			}
		}
	}
	return ""
}

// CheckGame is [Check] for a game, which may well have no director.
func CheckGame(spec game.Spec) error {
	if spec.Direction == nil {
		return nil
	}
	a, err := Announce(spec.Direction, 0)
	if err != nil {
		return err
	}
	return Check(a)
}
