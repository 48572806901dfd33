package asl

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/game"
)

// A builtin is an action of the language's own. It is [Agent.solve] for its invocation.
type builtin func(invocation) bool

const anyArity = -1

var library map[Key]builtin

func builtinFor(k Key) builtin {
	if b := library[k]; b != nil {
		return b
	}
	return library[Key{k.Name, anyArity}]
}

// The table is filled here since its entries lead back to it.
func init() {
	library = map[Key]builtin{
		{".print", anyArity}: printAll, {".concat", anyArity}: concat, {".dump", 0}: dump,
		{".wait", 1}: wait, {".wait", 2}: wait, {".date", 3}: date, {".time", 3}: clock,
		{".findall", 3}: findAll, {".count", 2}: count, {".abolish", 1}: abolish, {".unbind_all", 0}: unbindAll,
		{".member", 2}: member, {".nth", 3}: nth, {".range", 2}: upTo, {".substring", 3}: substring,

		{".length", 2}: func(c invocation) bool { return c.gives(Number(len(c.items(0)))) },
		{".min", 2}:    func(c invocation) bool { return c.gives(slices.MinFunc(c.some(), c.compare)) },
		{".max", 2}:    func(c invocation) bool { return c.gives(slices.MaxFunc(c.some(), c.compare)) },
		{".sort", 2}: func(c invocation) bool {
			return c.gives(List(slices.SortedStableFunc(slices.Values(c.ground()), c.compare)))
		},
		{".random", 1}:  func(c invocation) bool { return c.gives(Number(c.dice.Float64())) },
		{".my_name", 1}: func(c invocation) bool { return c.gives(Atom(c.options.Name)) },

		{".fail", 0}:      func(invocation) bool { return false },
		{".broadcast", 2}: func(c invocation) bool { return c.next() }, // which in pyGOMAS reaches nobody
		{".number", 1}:    is[Number],
		{".string", 1}:    is[Text],
		{".literal", 1}:   is[*Literal],
		{".list", 1}:      func(c invocation) bool { return is[List](c) || is[*cons](c) },
		{".structure", 1}: func(c invocation) bool { return is[*Literal](c) || is[List](c) || is[*cons](c) },
		{".atom", 1}: func(c invocation) bool {
			l, ok := c.arg(0).(*Literal)
			return ok && len(l.Args)+len(l.Notes) == 0 && c.next()
		},
		{".ground", 1}: func(c invocation) bool { _, ground := c.settle(c.arg(0), 0); return ground && c.next() },
	}
}

type invocation struct {
	*Agent
	call  *Literal // as the program has it
	scope scope
	next  sequel
}

func (c invocation) arg(i int) Term { return c.eval(c.call.Args[i], c.scope) }

func (c invocation) given(i int) Term { return c.value(c.call.Args[i], c.scope) }

// gives unifies the last argument with a result.
func (c invocation) gives(result Term) bool { return c.try(c.arg(len(c.call.Args)-1), result, c.next) }

func (c invocation) needs(i int, what string) {
	c.failf("argument %d of %s must be %s, not %s", i+1, c.call.Name, what, brief(c.given(i)))
}

func (c invocation) number(i int) float64 {
	n, ok := c.arg(i).(Number)
	if !ok {
		c.needs(i, "a number")
	}
	return float64(n)
}

// items returns the elements of a list, or the letters of a text.
func (c invocation) items(i int) List {
	t := c.arg(i)
	if _, ok := t.(*cons); ok {
		t = c.given(i)
	}
	list, ok := t.(List)
	if text, isText := t.(Text); isText {
		c.spend(len(text))
		for _, r := range text {
			list = append(list, Text(r))
		}
	} else if !ok {
		c.needs(i, "a list")
	}
	return list
}

// ground returns the first argument, which is a list with no unbound variable.
func (c invocation) ground() List {
	list, ok := c.given(0).(List)
	if !ok {
		c.needs(0, "a list")
	}
	return list
}

func (c invocation) some() List {
	list := c.ground()
	if len(list) == 0 {
		c.needs(0, "a list with something in it")
	}
	return list
}

func is[T any](c invocation) bool {
	_, ok := c.arg(0).(T)
	return ok && c.next()
}

func printAll(c invocation) bool {
	words := make([]string, len(c.call.Args))
	for i := range words {
		value, _ := c.settle(c.arg(i), 0)
		words[i] = show(value)
	}
	line := strings.Join(words, " ")
	c.spend(stepCost + len(line)/bulk)
	c.options.Print(line)
	return c.next()
}

func dump(c invocation) bool {
	s := c.status()
	for _, line := range slices.Concat(s.Beliefs, s.Intentions) {
		c.spend(stepCost)
		c.options.Print(line)
	}
	return c.next()
}

// concat joins lists, or else writes its arguments as one text.
func concat(c invocation) bool {
	if len(c.call.Args) == 0 {
		c.failf(".concat needs a last argument, for its result")
	}
	values := c.values(c.call.Args[:len(c.call.Args)-1], c.scope)
	if !slices.ContainsFunc(values, func(t Term) bool { _, isList := t.(List); return !isList }) {
		joined := List{}
		for _, list := range values {
			joined = append(joined, list.(List)...)
		}
		return c.gives(joined)
	}
	var text strings.Builder
	for _, t := range values {
		text.WriteString(show(t))
		if n, ok := t.(Number); ok && float64(n) == math.Trunc(float64(n)) {
			text.WriteString(".0") // as Python has it, and names that programs build depend on
		}
	}
	c.spend(text.Len() / bulk)
	return c.gives(Text(text.String()))
}

func member(c invocation) bool {
	wanted := c.arg(0)
	return slices.ContainsFunc(c.items(1), func(item Term) bool { return c.try(wanted, item, c.next) })
}

func nth(c invocation) bool {
	i, list := math.Trunc(c.number(0)), c.items(1)
	if i < 0 || i >= float64(len(list)) {
		c.failf(".nth counts from 0, so a list of %d has no item %v", len(list), i)
	}
	return c.gives(list[int(i)])
}

// upTo is .range(N, I).
func upTo(c invocation) bool {
	for i, end := 0.0, math.Trunc(c.number(0)); i < end; i++ {
		if c.gives(Number(i)) {
			return true
		}
	}
	return false
}

func substring(c invocation) bool {
	needle, text := show(c.given(0)), show(c.given(1))
	letters := 0
	for i := range text {
		if c.spend(1 + len(needle)/bulk); strings.HasPrefix(text[i:], needle) && c.gives(Number(letters)) {
			return true
		}
		letters++
	}
	return false
}

func findAll(c invocation) bool {
	found := List{}
	c.solve(c.call.Args[1], c.scope, func() bool {
		value, _ := c.settle(c.arg(0), 0)
		found = append(found, value)
		return false
	})
	return c.gives(found)
}

func count(c invocation) bool {
	n := Number(0)
	c.solve(c.call.Args[0], c.scope, func() bool { n++; return false })
	return c.gives(n)
}

// abolish raises no events.
func abolish(c invocation) bool {
	pattern, ok := c.arg(0).(*Literal)
	if !ok {
		c.needs(0, "a belief")
	}
	c.keep(pattern.key(), func(b *belief) bool {
		defer c.undo(len(c.trail))
		return !c.match(pattern, b.Literal, first)
	})
	return c.next()
}

func unbindAll(c invocation) bool {
	clear(c.scope)
	return c.next()
}

// wait takes a time, an event in quotes, or an event and the longest time.
func wait(c invocation) bool {
	it, last := c.running, len(c.call.Args)-1
	if it == nil {
		c.failf(".wait can be only in the body of a plan")
	}
	event, forEvent := c.arg(0).(Text)
	until := game.Millis(math.Inf(1))
	if !forEvent && last > 0 {
		c.needs(0, `an event in quotes, such as "+flag_taken"`)
	} else if !forEvent || last > 0 {
		until = c.now + game.Millis(c.number(last))
	}
	if forEvent {
		it.awaited = c.parseEvent(string(event))
	}
	it.until = until
	return c.next()
}

// The clock reads the start of 1970 when play begins.
func (a *Agent) moment() time.Time { return time.UnixMilli(int64(a.now)).UTC() }

func date(c invocation) bool {
	year, month, day := c.moment().Date()
	return c.try(List(c.evalAll(c.call.Args, c.scope)), List{Number(year), Number(month), Number(day)}, c.next)
}

func clock(c invocation) bool {
	hour, minute, second := c.moment().Clock()
	return c.try(List(c.evalAll(c.call.Args, c.scope)), List{Number(hour), Number(minute), Number(second)}, c.next)
}
