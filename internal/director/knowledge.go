package director

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/quantity"
	"github.com/drillhall/drillhall/internal/star"
)

const maxKnowledge = 512 << 10 // bytes

// knowledge is a file of rules, compiled.
type knowledge struct {
	facts   form.Table[starlark.Value] // as they begin
	rules   []*rule
	taboos  []taboo
	longest game.Millis // that a plausible event lasts, or zero
}

// An occasion is what the generator knows of an event.
type occasion struct {
	lasts      game.Millis
	end        *star.Piece // or nil
	difficulty int
	objectives []string
}

// A taboo is a state that no generated scenario may reach.
type taboo struct {
	name string
	when *star.Piece
}

// knowledgeFile is as docs/knowledge.md describes it.
type knowledgeFile struct {
	Facts *form.Node `json:"facts"`
	Rules []struct {
		ruleEntry
		If       cue.Code      `json:"if" form:"required"`
		After    time.Duration `json:"after" range:"0s..4h"`
		Priority float64       `json:"priority" range:"-1000..1000"`
		Repeat   bool          `json:"repeat"`
	} `json:"rules"`
	Events []struct {
		ruleEntry
		If         *cue.Code     `json:"if"`
		Lasts      time.Duration `json:"lasts" form:"required" range:"1s..4h"`
		End        *cue.Code     `json:"end"`
		Difficulty int           `json:"difficulty" form:"required" range:"1..5"`
		Objectives []string      `json:"objectives"`
	} `json:"events"`
	Never     *form.Node `json:"never"`
	Plausible struct {
		Longest time.Duration `json:"longest" range:"1s..4h"`
	} `json:"plausible"`
}

type ruleEntry struct {
	Name string     `form:"key"`
	For  *form.Node `json:"for"`
	Then cue.Code   `json:"then" form:"required"`
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

func (p *program) readKnowledge(report *form.Report, code *cue.Code) (k knowledge) {
	at := position(code)
	if len(code.Text) > maxKnowledge {
		report.Errorf(at, "a knowledge base can be up to %d KiB", maxKnowledge>>10)
		return k
	}
	var file knowledgeFile
	before := len(report.Mistakes)
	d := form.Decoder{Report: report}
	d.Decode(form.Parse(report, at.File, "a knowledge base", code.Text), "a knowledge base", &file)
	k.longest = game.ToMillis(file.Plausible.Longest)

	facts, ok := d.Entries(file.Facts)
	k.facts.Doubtful = !ok && len(report.Mistakes) > before
	for _, e := range facts {
		if !identifier.MatchString(e.Key.Text) {
			d.Errorf(e.Key.Pos, "%s cannot be the name of a fact: use letters, digits and _", e.Key.Describe())
		}
		value, _ := form.Parsed(report, e.Value, factValue)
		k.facts.Add(e.Key.Text, cmp.Or[starlark.Value](value, starlark.String("")))
	}

	// add keeps a rule unless finish finds a mistake in it.
	add := func(kind kind, entry *ruleEntry, finish func(*rule)) {
		before := len(report.Mistakes)
		r := &rule{kind: kind, name: entry.Name, at: d.Node(&entry.Name).Pos, variables: p.variables(report, entry.For)}
		if strings.ContainsAny(r.name, ";()") {
			d.Errorf(r.at, "the name of a rule cannot hold ; or brackets")
		} else if kind == eventKind && slices.ContainsFunc(k.rules, func(other *rule) bool { return other.name == r.name }) {
			d.Errorf(r.at, "%q is already the name of a rule", r.name)
		}
		if entry.Then.Text != "" {
			r.then = p.statements(report, &entry.Then, r.variables)
		}
		if finish(r); len(report.Mistakes) == before && r.then != nil && (r.when != nil || kind == eventKind) {
			k.rules = append(k.rules, r)
		}
	}
	for i := range file.Rules {
		e := &file.Rules[i]
		add(ruleKind, &e.ruleEntry, func(r *rule) {
			r.after, r.priority, r.repeat = game.ToMillis(e.After), e.Priority, e.Repeat
			if e.If.Text != "" {
				r.when = p.condition(report, &e.If, r.variables)
			}
		})
	}
	for i := range file.Events {
		e := &file.Events[i]
		add(eventKind, &e.ruleEntry, func(r *rule) {
			r.when = p.condition(report, cmp.Or(e.If, always(r.at)), r.variables)
			r.occasion = occasion{game.ToMillis(e.Lasts), p.statements(report, e.End, r.variables), e.Difficulty, e.Objectives}
		})
	}

	taboos, _ := d.Entries(file.Never)
	for _, e := range taboos {
		var code cue.Code
		if code.Read(report, e.Value); code.Text == "" {
			continue
		} else if when := p.condition(report, &code, nil); when != nil {
			k.taboos = append(k.taboos, taboo{e.Key.Text, when})
		}
	}
	return k
}

func always(at blame.Pos) *cue.Code { return &cue.Code{Text: "True", File: at.File, Line: at.Line} }

func (p *program) variables(report *form.Report, n *form.Node) (variables []variable) {
	entries, _ := report.Entries(n)
	for _, e := range entries {
		if name := e.Key.Text; !identifier.MatchString(name) || p.names[name] {
			report.Errorf(e.Key.Pos, "%s cannot stand for an entity: choose a name that means nothing else, such as who", e.Key.Describe())
		} else if tag, ok := report.Text(e.Value); ok {
			variables = append(variables, variable{name, tag})
		}
	}
	return variables
}

// factValue reads a number, a switch or else text.
func factValue(text string) (starlark.Value, error) {
	x, err := quantity.Decimal(text)
	if errors.Is(err, quantity.ErrNotNumber) {
		if on, ok := quantity.Switch(text); ok {
			return starlark.Bool(on), nil
		}
		return starlark.String(text), nil
	}
	return number(x), err
}

// number keeps whole numbers whole, as people expect to see them.
func number(x float64) starlark.Value {
	if x > -1e15 && x < 1e15 && x == float64(int64(x)) {
		return starlark.MakeInt64(int64(x))
	}
	return starlark.Float(x)
}
