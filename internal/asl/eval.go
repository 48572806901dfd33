package asl

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// A scope holds the variables of one use of a plan or a rule.
type scope []variable

func deref(t Term) Term {
	for {
		v, ok := t.(*variable)
		if !ok || v.value == nil {
			return t
		}
		t = v.value
	}
}

// eval makes a term of a program into a value, which may hold unbound variables.
func (a *Agent) eval(t Term, s scope) Term {
	switch t := t.(type) {
	case slot:
		return deref(&s[t.index])
	case wildcard:
		return new(variable)
	case template:
		return List(a.evalAll(t, s))
	case *cons:
		return a.prepend(a.eval(t.head, s), a.eval(t.tail, s))
	case *operation:
		if calculate := arithmetic[t.op]; calculate != nil {
			return a.finite(calculate(a.operand(t.left, s), a.operand(t.right, s)), t.op)
		}
		return Bool(a.holds(t, s))
	case *Literal:
		if t.open {
			return &Literal{Name: t.Name, Args: a.evalAll(t.Args, s), Notes: a.evalAll(t.Notes, s)}
		}
	}
	return t
}

func (a *Agent) evalAll(terms []Term, s scope) []Term {
	if len(terms) == 0 {
		return nil
	}
	a.spend(len(terms))
	values := make([]Term, len(terms))
	for i, t := range terms {
		values[i] = a.eval(t, s)
	}
	return values
}

func (a *Agent) prepend(head, tail Term) Term {
	if rest, ok := tail.(List); ok {
		a.spend(1 + len(rest)/bulk)
		return append(append(make(List, 0, 1+len(rest)), head), rest...)
	}
	return &cons{head, tail}
}

// Division and its remainder round down, as Python's do.
var arithmetic = map[string]func(x, y float64) float64{
	"+":   func(x, y float64) float64 { return x + y },
	"-":   func(x, y float64) float64 { return x - y },
	"*":   func(x, y float64) float64 { return x * y },
	"/":   func(x, y float64) float64 { return x / y },
	"**":  math.Pow,
	"div": func(x, y float64) float64 { return math.Round((x - modulo(x, y)) / y) },
	"mod": modulo,
}

func modulo(x, y float64) float64 {
	if r := math.Mod(x, y); r == 0 || r < 0 == (y < 0) {
		return r
	}
	return math.Mod(x, y) + y
}

func (a *Agent) operand(t Term, s scope) float64 {
	a.spend(1)
	n, ok := a.eval(t, s).(Number)
	if !ok {
		a.failf("arithmetic needs a number, not %s", brief(a.value(t, s)))
	}
	return float64(n)
}

func (a *Agent) finite(x float64, op string) Number {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		a.failf("%s has no result here: it divides by zero, overflows, or takes a root of a negative number", op)
	}
	return Number(x)
}

// value is [Agent.eval] for what must hold no unbound variable.
func (a *Agent) value(t Term, s scope) Term {
	v, ground := a.settle(a.eval(t, s), 0)
	if !ground {
		a.failf("%s has no value yet", a.unbound(t, s))
	}
	return v
}

// unbound names a variable of a program's term that is not ground.
func (a *Agent) unbound(t Term, s scope) string {
	for _, part := range parts(t) {
		if name := a.unbound(part, s); name != "_" {
			return name
		}
	}
	if v, ok := t.(slot); ok {
		if _, ground := a.settle(&s[v.index], 0); !ground {
			return "the variable " + v.name
		}
	}
	return "_"
}

// parts lists the terms directly inside one of a program.
func parts(t Term) []Term {
	switch t := t.(type) {
	case template:
		return t
	case *cons:
		return []Term{t.head, t.tail}
	case *operation:
		return []Term{t.left, t.right}
	case *Literal:
		return slices.Concat(t.Args, t.Notes)
	}
	return nil
}

// settle copies a value with its variables replaced: by their values, or by fresh ones.
func (a *Agent) settle(t Term, depth int) (_ Term, ground bool) {
	a.descend(depth)
	all := func(terms []Term) []Term {
		if len(terms) == 0 {
			return nil
		}
		values := make([]Term, len(terms))
		for i, t := range terms {
			var ok bool
			values[i], ok = a.settle(t, depth+1)
			ground = ground && ok
		}
		return values
	}
	ground = true
	switch t := deref(t).(type) {
	case *variable:
		return new(variable), false
	case Text:
		a.spend(len(t) / bulk)
	case List:
		items := List(all(t))
		return items, ground
	case *cons:
		both := all([]Term{t.head, t.tail})
		if _, isList := both[1].(List); ground && !isList {
			a.failf("what follows | must be a list, not %s", brief(both[1]))
		}
		return a.prepend(both[0], both[1]), ground
	case *Literal:
		l := &Literal{Name: t.Name, Args: all(t.Args), Notes: all(t.Notes)}
		return l, ground
	}
	return deref(t), ground
}

func (a *Agent) descend(depth int) {
	if a.spend(1); depth > maxNesting {
		a.failf("a value contains itself, or is nested more than %d deep", maxNesting)
	}
}

func (a *Agent) bind(v *variable, value Term) {
	v.value, a.trail = value, append(a.trail, v)
}

// undo unbinds all that has been bound since the trail was so long.
func (a *Agent) undo(mark int) {
	for _, v := range a.trail[mark:] {
		v.value = nil
	}
	a.trail = a.trail[:mark]
}

// unify takes no notice of annotations. If it fails, the caller must undo it.
func (a *Agent) unify(x, y Term, depth int) bool {
	a.descend(depth)
	x, y = deref(x), deref(y)
	if _, ok := y.(*variable); ok {
		x, y = y, x
	} else if _, isVariable := x.(*variable); !isVariable {
		if _, ok := y.(*cons); ok {
			x, y = y, x
		}
	}
	switch x := x.(type) {
	case *variable:
		if y != Term(x) {
			a.bind(x, y)
		}
		return true
	case *cons:
		if list, ok := y.(List); ok && len(list) > 0 {
			y = &cons{list[0], list[1:]}
		}
		c, ok := y.(*cons)
		return ok && a.unify(x.head, c.head, depth+1) && a.unify(x.tail, c.tail, depth+1)
	case Text:
		a.spend(len(x) / bulk)
	case List:
		list, ok := y.(List)
		return ok && a.unifyAll(x, list, depth)
	case *Literal:
		l, ok := y.(*Literal)
		return ok && x.Name == l.Name && a.unifyAll(x.Args, l.Args, depth)
	}
	_, isList := y.(List) // which == cannot take
	return !isList && x == y
}

func (a *Agent) unifyAll(xs, ys []Term, depth int) bool {
	return slices.EqualFunc(xs, ys, func(x, y Term) bool { return a.unify(x, y, depth+1) })
}

// equal compares values that are settled and ground, with their annotations in any order.
func equal(x, y Term) bool {
	switch x := x.(type) {
	case List:
		list, ok := y.(List)
		return ok && slices.EqualFunc(x, list, equal)
	case *Literal:
		l, ok := y.(*Literal)
		return ok && x.Name == l.Name && slices.EqualFunc(x.Args, l.Args, equal) && within(x.Notes, l.Notes) && within(l.Notes, x.Notes)
	}
	_, isList := y.(List)
	return !isList && x == y
}

func within(some, all []Term) bool {
	return !slices.ContainsFunc(some, func(x Term) bool { return !slices.ContainsFunc(all, func(y Term) bool { return equal(x, y) }) })
}

// compare orders two values of one kind, which are settled and ground.
func (a *Agent) compare(x, y Term) int {
	a.spend(1)
	switch x := x.(type) {
	case Number:
		if y, ok := y.(Number); ok {
			return cmp.Compare(x, y)
		}
	case Text:
		if y, ok := y.(Text); ok {
			return cmp.Compare(x, y)
		}
	case List:
		if y, ok := y.(List); ok {
			return slices.CompareFunc(x, y, a.compare)
		}
	case *Literal:
		if y, ok := y.(*Literal); ok && x.Name != y.Name {
			return strings.Compare(x.Name, y.Name)
		} else if ok {
			return slices.CompareFunc(x.Args, y.Args, a.compare)
		}
	}
	a.failf("%s and %s cannot be put in order", brief(x), brief(y))
	return 0
}
