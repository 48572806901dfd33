package director

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/star"
)

// A program is an announcement with its logic compiled. What had mistakes is left out.
type program struct {
	*cue.Announcement
	knowledge // with the injects and marks among its rules

	script        *star.Piece               // or nil
	commands      map[string]*cue.Signature // by each name that scripts have for them
	relationships map[string]*cue.Signature
	names         map[string]bool // that any piece may use

	// The entities that stand in no layout, which are the announcement's own and those
	// that the logic makes; and then every one, by kind and ID.
	unplaced []cue.Entity
	exists   map[[2]string]bool
}

// A kind says how a rule was written.
type kind string

const (
	ruleKind   kind = "rule"
	eventKind  kind = "event" // a rule that waits for its place in a plan
	injectKind kind = "inject"
	markKind   kind = "mark"
)

// A rule does something when its condition comes to hold.
type rule struct {
	kind      kind
	name      string
	at        blame.Pos
	variables []variable
	when      *star.Piece // or nil
	then      *star.Piece // or nil, for a mark
	after     game.Millis // for which the condition must hold
	due       *game.Millis
	priority  float64
	repeat    bool
	occasion  // of an event
}

// A variable makes a rule apply once to each entity that has a tag.
type variable struct{ name, tag string }

func (r *rule) pieces() []*star.Piece {
	return slices.DeleteFunc([]*star.Piece{r.when, r.then, r.end}, func(p *star.Piece) bool { return p == nil })
}

func compile(a *cue.Announcement, report *form.Report) *program {
	p := &program{Announcement: a, commands: map[string]*cue.Signature{}, relationships: map[string]*cue.Signature{}, names: map[string]bool{"p": true, "facts": true}}
	for name := range builtins {
		p.names[name] = true
	}
	for i, r := range a.Capabilities.Relationships {
		p.relationships[r.Name], p.names[r.Name] = &a.Capabilities.Relationships[i], true
	}
	for i, c := range a.Capabilities.Commands {
		for _, name := range append([]string{c.Name}, c.Aliases...) {
			p.commands[name], p.names[name] = &a.Capabilities.Commands[i], true
		}
	}

	if code := a.Logic.Script; code != nil {
		if p.script = p.statements(report, code, nil); p.script != nil {
			for _, name := range defined(p.script.Tree) {
				p.names[name] = true
			}
		}
	}
	for _, in := range a.Logic.Injects {
		r := &rule{kind: injectKind, name: in.Name, at: position(&in.Do), then: p.statements(report, &in.Do, nil), when: p.condition(report, in.When, nil)}
		if in.At != nil {
			r.due = new(seconds(*in.At))
		}
		if r.then != nil && (r.when != nil || in.When == nil) {
			p.rules = append(p.rules, r)
		}
	}
	for _, m := range a.Logic.Marks {
		if when := p.condition(report, &m.When, nil); when != nil {
			p.rules = append(p.rules, &rule{kind: markKind, name: m.Name, at: position(&m.When), when: when})
		}
	}
	if code := a.Logic.Knowledge; code != nil {
		k := p.readKnowledge(report, code)
		k.rules = append(p.rules, k.rules...)
		p.knowledge = k
	}
	p.unplaced, p.exists = slices.Concat(a.Entities, p.made()), map[[2]string]bool{}
	for _, e := range slices.Concat(p.unplaced, p.placed()) {
		p.exists[[2]string{e.Kind, e.ID}] = true
	}
	return p
}

func position(code *cue.Code) blame.Pos {
	return blame.Pos{File: cmp.Or(code.File, "logic"), Line: max(code.Line, 1), Col: 1}
}

func seconds(s float64) game.Millis { return game.Millis(s * 1000) }

// statements returns nil if the code is absent or has mistakes.
func (p *program) statements(report *form.Report, code *cue.Code, variables []variable) *star.Piece {
	if code == nil {
		return nil
	}
	at := position(code)
	piece, err := star.CompilePiece(at.File, at.Line, code.Text, func(name string) bool {
		return p.names[name] || slices.ContainsFunc(variables, func(v variable) bool { return v.name == name })
	})
	for _, err := range blame.Each(err) {
		if e, ok := errors.AsType[blame.Mistake](err); ok && strings.HasPrefix(e.Message, "undefined: ") {
			e.Message = p.undefined(strings.Fields(e.Message)[1])
			err = e
		}
		blameAt(report, at, err)
	}
	if err != nil {
		return nil
	}
	return piece
}

// blameAt reports an error on its own line if it has one. A column would not count
// what YAML has before the code, so it gives none.
func blameAt(report *form.Report, otherwise blame.Pos, err error) {
	if e, ok := errors.AsType[blame.Mistake](err); ok {
		report.Errorf(blame.Pos{File: e.File, Line: e.Line, Col: 1}, "%s", e.Message)
	} else {
		report.Errorf(otherwise, "%v", err)
	}
}

// verdict is the global in which a condition leaves its value.
const verdict = "_"

// condition compiles an expression, which may run over several lines.
func (p *program) condition(report *form.Report, code *cue.Code, variables []variable) *star.Piece {
	if code == nil {
		return nil
	}
	wrapped := *code
	wrapped.Text = verdict + " = (" + strings.TrimSpace(code.Text)
	if strings.Contains(code.Text, "#") {
		wrapped.Text += "\n"
	}
	wrapped.Text += ")"
	piece := p.statements(report, &wrapped, variables)
	if piece != nil && len(piece.Tree.Stmts) > 1 {
		report.Errorf(position(code), "a condition is one expression")
		return nil
	}
	return piece
}

// defined lists the names that a script's top level gives values to.
func defined(file *syntax.File) (names []string) {
	for _, stmt := range file.Stmts {
		switch s := stmt.(type) {
		case *syntax.DefStmt:
			names = append(names, s.Name.Name)
		case *syntax.AssignStmt:
			if id, ok := s.LHS.(*syntax.Ident); ok {
				names = append(names, id.Name)
			}
		}
	}
	return names
}

// layout returns what stands in one.
func (p *program) layout(name string) []cue.Entity {
	if i := slices.IndexFunc(p.Layouts, func(l cue.Layout) bool { return l.Name == name }); i >= 0 {
		return p.Layouts[i].Entities
	}
	return nil
}

// answersTo reports whether a word is an entity's ID or one of its tags.
func answersTo(e cue.Entity, word string) bool { return e.ID == word || slices.Contains(e.Tags, word) }

// maxCastings bounds the ways in which one rule's variables are filled.
const maxCastings = 100

// castings lists the ways to fill a rule's variables with different entities. It
// stops at one more than maxCastings, so that the caller can tell of too many.
func (r *rule) castings(entities []cue.Entity) [][]string {
	all := [][]string{nil}
	for _, v := range r.variables {
		var longer [][]string
		for _, casting := range all {
			for _, e := range entities {
				if answersTo(e, v.tag) && !slices.Contains(casting, e.ID) && len(longer) <= maxCastings {
					longer = append(longer, append(slices.Clip(casting), e.ID))
				}
			}
		}
		all = longer
	}
	return all
}

// bind gives a rule's variables their values.
func (r *rule) bind(names starlark.StringDict, casting []string) {
	for i, v := range r.variables {
		names[v.name] = starlark.String(casting[i])
	}
}
