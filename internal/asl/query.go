package asl

// A sequel is what follows a solution. It reports whether to stop at that one.
type sequel func() bool

func first() bool { return true }

// solve calls next with each solution of a query, until that says to stop. The
// bindings of that solution then stand, and otherwise none does.
func (a *Agent) solve(query Term, s scope, next sequel) bool {
	a.spend(stepCost)
	switch q := query.(type) {
	case nil:
		return next()
	case Bool:
		return bool(q) && next()
	case *operation:
		if arithmetic[q.op] == nil {
			return a.operate(q, s, next)
		}
	case *Literal:
		if q.isAction() {
			return a.act(q, s, next)
		}
		return a.recall(a.eval(q, s).(*Literal), next)
	case slot:
		switch v := a.eval(q, s).(type) {
		case Bool, *Literal:
			return a.solve(v, s, next)
		}
	}
	a.failf("%s is neither true nor false", brief(a.value(query, s)))
	return false
}

// holds reports whether a query has a solution, and binds nothing.
func (a *Agent) holds(query Term, s scope) bool {
	defer a.undo(len(a.trail))
	return a.solve(query, s, first)
}

func (a *Agent) operate(q *operation, s scope, next sequel) bool {
	switch q.op {
	case "&":
		return a.solve(q.left, s, func() bool { return a.solve(q.right, s, next) })
	case "|":
		return a.solve(q.left, s, next) || a.solve(q.right, s, next)
	case "not":
		return !a.holds(q.right, s) && next()
	case "=":
		return a.try(a.eval(q.left, s), a.eval(q.right, s), next)
	}
	x, y := a.value(q.left, s), a.value(q.right, s)
	if q.op == "==" || q.op == `\==` {
		return equal(x, y) == (q.op == "==") && next()
	}
	order := a.compare(x, y)
	return (order < 0 && q.op[0] == '<' || order > 0 && q.op[0] == '>' || order == 0 && len(q.op) == 2) && next()
}

// try is [Agent.solve] for x = y.
func (a *Agent) try(x, y Term, next sequel) bool {
	mark := len(a.trail)
	if a.unify(x, y, 0) && next() {
		return true
	}
	a.undo(mark)
	return false
}

// match is [Agent.try] where each annotation of the pattern must be one of the other's.
func (a *Agent) match(pattern, l *Literal, next sequel) bool {
	if len(pattern.Notes) == 0 {
		return a.try(pattern, l, next)
	}
	return a.try(pattern, l, func() bool { return a.matchNotes(pattern.Notes, l.Notes, next) })
}

func (a *Agent) matchNotes(wanted, notes []Term, next sequel) bool {
	if len(wanted) == 0 {
		return next()
	}
	for _, note := range notes {
		if a.try(wanted[0], note, func() bool { return a.matchNotes(wanted[1:], notes, next) }) {
			return true
		}
	}
	return false
}

// recall tries the beliefs, oldest first, and then the rules.
func (a *Agent) recall(l *Literal, next sequel) bool {
	for _, b := range a.beliefs.of(l.key()) {
		if a.match(l, b.Literal, next) {
			return true
		}
	}
	for _, r := range a.program.rules[l.key()] {
		s := a.newScope(r)
		if a.match(l, a.eval(r.head, s).(*Literal), func() bool { return a.solve(r.condition, s, next) }) {
			return true
		}
	}
	return false
}

func (a *Agent) newScope(c *clause) scope {
	a.spend(1 + c.variables)
	return make(scope, c.variables)
}

// act runs an action, of which the host's come before the library's.
func (a *Agent) act(l *Literal, s scope, next sequel) bool {
	action, ok := a.options.Actions[l.key()]
	if !ok {
		run := builtinFor(l.key())
		if run == nil {
			a.failf("%v", checkAction(l.key(), a.options.Actions))
		}
		return run(invocation{a, l, s, next})
	}
	given := l.Args
	if action.Gives {
		given = given[:len(given)-1]
	}
	result, err := action.Do(a, a.values(given, s))
	if err != nil {
		a.failf("%s: %v", l.Name, err)
	} else if action.Gives {
		return result != nil && a.try(a.eval(l.Args[len(given)], s), result, next)
	}
	return !equal(result, Bool(false)) && next()
}

func (a *Agent) values(terms []Term, s scope) []Term {
	values := make([]Term, len(terms))
	for i, t := range terms {
		values[i] = a.value(t, s)
	}
	return values
}
