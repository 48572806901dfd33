package asl

import (
	"math"
	"slices"
	"strconv"
)

// Queries and terms share one grammar. From the loosest, its operators are:
//
//	|   &   not   = == \== < <= > >=   + -   * / div mod   unary + -   **

var comparisons = []string{"=", "==", `\==`, "<", "<=", ">", ">="}

func (p *parser) query() Term {
	defer p.nest()()
	return p.chain(func() Term { return p.chain(p.negation, "&") }, "|")
}

// chain reads operands with some operators between them, which bind to the left.
func (p *parser) chain(operand func() Term, operators ...string) Term {
	t := operand()
	for p.is(operators...) {
		t = &operation{p.advance().text, t, operand()}
	}
	return t
}

func (p *parser) negation() Term {
	if p.take("not") != "" {
		defer p.nest()()
		return &operation{op: "not", right: p.negation()}
	}
	// As in Python, 1 < X < 3 compares each pair.
	var all Term
	left := p.sum()
	for p.is(comparisons...) {
		before := p.chains
		pair := &operation{op: p.advance().text, left: left, right: p.sum()}
		// What is in the middle belongs to two pairs, so nesting would double its size each time.
		if p.chains > before && p.is(comparisons...) {
			panic(p.token.at.Errorf("a chain of comparisons cannot have another in its middle; join them with &"))
		}
		if left = pair.right; all == nil {
			all = pair
		} else {
			all = &operation{"&", all, pair}
			p.chains++
		}
	}
	if all == nil {
		return left
	}
	return all
}

func (p *parser) sum() Term {
	return p.chain(func() Term { return p.chain(p.signed, "*", "/", "div", "mod") }, "+", "-")
}

func (p *parser) signed() Term {
	defer p.nest()()
	if sign := p.take("+", "-"); sign != "" {
		t := p.signed()
		if n, ok := t.(Number); ok && sign == "-" {
			return -n
		}
		return &operation{sign, Number(0), t}
	}
	t := p.primary()
	if p.take("**") != "" {
		return &operation{"**", t, p.signed()}
	}
	return t
}

func (p *parser) primary() Term {
	switch t := p.token; {
	case t.kind == nameToken:
		return p.literal("")
	case t.kind == textToken:
		return Text(p.advance().text)
	case t.kind == numberToken:
		x, _ := strconv.ParseFloat(p.advance().text, 64) // which can only be too large
		if math.IsInf(x, 0) {
			panic(t.at.Errorf("this number is too large"))
		}
		return Number(x)
	case t.kind == variableToken && p.advance().text == "_":
		return wildcard{}
	case t.kind == variableToken:
		if _, known := p.slots[t.text]; !known {
			p.slots[t.text] = slot{len(p.slots), t.text}
		}
		return p.slots[t.text]
	case p.is("true", "false"):
		return Bool(p.advance().text == "true")
	case p.take("[") != "":
		return p.list()
	case p.take("(") != "":
		inner := p.query()
		p.need(")", "to close the bracket")
		return inner
	}
	p.expected("a value, a belief or an action")
	return nil
}

// list reads what follows its bracket.
func (p *parser) list() Term {
	if p.take("]") != "" {
		return List{}
	}
	items := p.several(func() Term { return p.chain(p.negation, "&") })
	var t Term = List(items)
	if slices.ContainsFunc(items, isOpen) {
		t = template(items)
	}
	if p.take("|") != "" {
		t = p.sum()
		for _, item := range slices.Backward(items) {
			t = &cons{item, t}
		}
	}
	p.need("]", "or a comma in the list")
	return t
}

func (p *parser) several(item func() Term) []Term {
	items := []Term{item()}
	for p.take(",") != "" {
		items = append(items, item())
	}
	return items
}

func (p *parser) literal(what string) *Literal {
	if p.token.kind != nameToken {
		p.expected(what)
	}
	name := p.advance()
	l := &Literal{Name: name.text}
	if p.take("(") != "" {
		l.Args = p.several(p.query)
		p.need(")", "or a comma in the arguments of "+l.Name)
	}
	if p.take("[") != "" {
		l.Notes = p.several(p.query)
		p.need("]", "or a comma in the annotations of "+l.Name)
	}
	if len(l.Name) > maxName || len(l.Notes) > maxNotes {
		panic(name.at.Errorf("a name can have up to %d letters, and %d annotations", maxName, maxNotes))
	}
	if p.names[l.Name] = true; l.isAction() {
		p.calls = append(p.calls, call{l.key(), name.at})
	}
	l.open = slices.ContainsFunc(l.Args, isOpen) || slices.ContainsFunc(l.Notes, isOpen)
	return l
}
