package asl

import (
	"errors"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/blame"
)

// A Program is a parsed file. It is never changed.
type Program struct {
	file           string
	beliefs, goals []clause // at the start
	rules          map[Key][]*clause
	plans          map[trigger][]*plan

	names    map[string]bool // of every literal in it
	calls    []call
	warnings []blame.Mistake
}

// A clause is a rule, or with no condition a belief or a goal.
type clause struct {
	head      *Literal
	condition Term // a query, or nil
	variables int
	at        blame.Pos
}

// A trigger is a kind of event.
type trigger struct {
	sign string // +, -, +!, -! or +?
	Key
}

type plan struct {
	clause
	sign, label string
	title       string // its trigger, as it is written
	source      string
	body        []step
}

type call struct {
	Key
	at blame.Pos
}

// Parse reads a program. Each mistake is a [blame.Mistake], and they come back all
// together, joined by [errors.Join].
func Parse(file, source string) (*Program, error) {
	p := newParser(file, source)
	if len(source) > MaxSource {
		return nil, p.scanner.at.Errorf("a program can be up to %d KiB", MaxSource>>10)
	}
	const mostMistakes = 10
	var mistakes []error
	for ended := false; !ended && len(mistakes) < mostMistakes; {
		func() {
			defer catch(func(e blame.Mistake) { mistakes, ended = append(mistakes, e), !p.skipClause() })
			for p.advance(); p.token.kind != endToken; p.advance() {
				p.clause()
			}
			ended = true
		}()
	}
	if mistakes != nil {
		return nil, errors.Join(mistakes...)
	} else if len(p.plans) == 0 {
		p.warnf(blame.Top(file), "there are no plans here, so the agent will do nothing")
	}
	return p.Program, nil
}

// ParseLiteral reads what [Format] wrote.
func ParseLiteral(text string) (l *Literal, err error) {
	defer catch(func(e blame.Mistake) { err = errors.New(e.Message) })
	p := newParser("", text)
	p.advance()
	if l = p.literal("a literal"); p.token.kind != endToken || l.open {
		return nil, errors.New("it is not one literal, with no variables")
	}
	return l, nil
}

type parser struct {
	*Program
	scanner scanner
	token   token
	slots   map[string]slot // of the clause in hand
	depth   int
	chains  int // of comparisons, so far
}

func newParser(file, source string) *parser {
	return &parser{
		Program: &Program{file: file, rules: map[Key][]*clause{}, plans: map[trigger][]*plan{}, names: map[string]bool{}},
		scanner: scanner{source: source, at: blame.Top(file)}, slots: map[string]slot{},
	}
}

func (p *parser) advance() (passed token) {
	passed, p.token = p.token, p.scanner.next()
	return passed
}

func (p *parser) is(marks ...string) bool {
	return p.token.kind == markToken && slices.Contains(marks, p.token.text)
}

// take passes one of some marks and returns it, or else returns "".
func (p *parser) take(marks ...string) string {
	if p.is(marks...) {
		return p.advance().text
	}
	return ""
}

func (p *parser) need(mark, why string) {
	if p.take(mark) == "" {
		p.expected(mark + " " + why)
	}
}

func (p *parser) expected(what string) {
	if p.token.kind == endToken {
		panic(p.token.at.Errorf("expected %s, but the file ends", what))
	}
	panic(p.token.at.Errorf("expected %s, but found %.40s", what, p.scanner.source[p.token.from:p.scanner.offset]))
}

func (p *parser) warnf(at blame.Pos, format string, args ...any) {
	p.warnings = append(p.warnings, at.Errorf(format, args...))
}

// nest bounds the parser's recursion, and so the depth of what it makes.
func (p *parser) nest() (leave func()) {
	if p.depth++; p.depth > maxDepth {
		panic(p.token.at.Errorf("this is nested more than %d deep", maxDepth))
	}
	return func() { p.depth-- }
}

// skipClause goes to the next full stop after a mistake, and reports whether there is one.
func (p *parser) skipClause() (found bool) {
	defer catch(func(blame.Mistake) {})
	for !p.is(".") && p.token.kind != endToken {
		p.advance()
	}
	return p.is(".")
}

// clause reads one, and stops on its full stop.
func (p *parser) clause() {
	clear(p.slots)
	p.depth = 0
	c, ending := clause{at: p.token.at}, "a full stop"
	switch {
	case p.is("@", "+", "-"):
		ending = p.plan()
	case p.take("!") != "":
		c.head, c.variables = p.literal("a goal"), len(p.slots)
		p.goals = append(p.goals, c)
	default:
		if c.head = p.literal("a belief, a goal or a plan"); c.head.isAction() {
			panic(c.at.Errorf("an action must be inside a plan; perhaps the full stop before %s should be a semicolon", c.head.Name))
		} else if p.take(":-") != "" {
			c.condition = p.query()
		}
		if c.variables = len(p.slots); c.condition == nil && c.variables == 0 {
			p.beliefs = append(p.beliefs, c)
		} else {
			p.rules[c.head.key()] = append(p.rules[c.head.key()], &c)
		}
	}
	if !p.is(".") {
		p.expected(ending)
	}
}

// plan returns what must come next.
func (p *parser) plan() (ending string) {
	from, n := p.token.from, &plan{}
	if p.take("@") != "" {
		n.label = p.literal("a label").Name
	}
	start := p.token
	n.at, n.sign = start.at, p.sign()
	n.head = p.literal("a belief or a goal")
	n.title, ending = strings.TrimSpace(p.scanner.source[start.from:p.token.from]), ": or <- after the trigger"
	if p.take(":") != "" {
		n.condition, ending = p.query(), "<- after the context"
	}
	if p.take("<-") != "" {
		n.body, ending = p.steps(nil), "a semicolon or a full stop after the step before"
	}
	n.variables, n.source = len(p.slots), p.scanner.source[from:p.scanner.offset]
	if n.sign == "-!" || n.sign == "-?" {
		p.warnf(n.at, "a plan for a failed goal is never run, here or in pyGOMAS")
	}
	t := trigger{n.sign, n.head.key()}
	p.plans[t] = append(p.plans[t], n)
	return ending
}

func (p *parser) sign() string {
	sign := p.take("+", "-")
	if sign == "" {
		p.expected("+ or - to begin a trigger")
	}
	return sign + p.take("!", "?")
}

// A step is one instruction of a plan's body, which is flat.
type step struct {
	do   string // one of these below, or the mark before a goal or a belief
	term Term
	to   int // where it may jump
	at   blame.Pos
}

const (
	doTest  = ""      // fail unless the query holds
	doIf    = "if"    // jump unless it holds
	doJump  = "jump"  //
	doLoop  = "loop"  // begin a loop, over any query's solutions
	doFor   = "for"   // take the next of them, or jump out
	doWhile = "while" // jump out unless the query holds
)

// steps appends a list of them. A semicolon is optional on either side of a closing brace.
func (p *parser) steps(body []step) []step {
	defer p.nest()()
	for !p.is("}") {
		compound := p.is("if", "for", "while")
		body = p.step(body)
		if p.take(";") == "" && (!compound || p.is(".") || p.token.kind == endToken) {
			break
		}
	}
	return body
}

func (p *parser) step(body []step) []step {
	s := step{at: p.token.at}
	switch s.do = p.take("!", "!!", "?", "+", "-", "-+", "if", "for", "while"); s.do {
	case doTest:
		s.term = p.query()
	case doIf:
		return p.choice(body, s)
	case doFor, doWhile:
		begin := step{do: doLoop, at: s.at}
		if s.term = p.condition(s.do); s.do == doFor {
			begin.term = s.term
		}
		top := len(body) + 1
		body = append(p.block(append(body, begin, s)), step{do: doJump, to: top, at: s.at})
		body[top].to = len(body)
		return body
	default:
		if p.token.kind == variableToken {
			s.term = p.primary()
		} else {
			s.term = p.literal("a goal or a belief after " + s.do)
		}
	}
	return append(body, s)
}

func (p *parser) choice(body []step, s step) []step {
	defer p.nest()()
	s.term = p.condition(doIf)
	test := len(body)
	body = p.block(append(body, s))
	if body[test].to = len(body); p.take("else") == "" {
		return body
	}
	leap := len(body)
	body = append(body, step{do: doJump, at: s.at})
	body[test].to = len(body)
	if p.is("if") {
		body = p.step(body)
	} else {
		body = p.block(body)
	}
	body[leap].to = len(body)
	return body
}

func (p *parser) condition(after string) Term {
	p.need("(", "after "+after)
	q := p.query()
	p.need(")", "to end the condition")
	return q
}

func (p *parser) block(body []step) []step {
	p.need("{", "to begin the steps")
	body = p.steps(body)
	p.need("}", "or a semicolon after the step before")
	return body
}
