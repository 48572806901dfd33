package asl

import (
	"hash/maphash"
	"slices"
)

type belief struct {
	*Literal
	hash   uint64
	weight int
	source string // who told it, or ""
	text   string // once it has been shown
}

// beliefs are kept by name, each in the order of their coming. A list is never
// changed, so a query can go through one while actions remove from it.
type beliefs struct {
	lists  map[Key][]*belief
	order  []Key
	count  int
	weight int
	told   map[string]int // how many have each source
}

func (bs *beliefs) of(k Key) []*belief { return bs.lists[k] }

// hashSeed only speeds the search for an equal, so it changes no outcome.
var hashSeed = maphash.MakeSeed()

func newBelief(l *Literal, source string) *belief {
	b := &belief{Literal: l, source: source}
	b.measure(l)
	return b
}

// measure leaves annotations out of the hash, since their order does not matter.
func (b *belief) measure(t Term) {
	const prime = 1099511628211
	b.weight++
	switch t := t.(type) {
	case Number:
		b.hash = (b.hash ^ maphash.Comparable(hashSeed, t)) * prime
	case Text:
		b.hash, b.weight = (b.hash^maphash.String(hashSeed, string(t)))*prime, b.weight+len(t)/bulk
	case List:
		for _, item := range t {
			b.measure(item)
		}
	case *Literal:
		b.measure(Text(t.Name))
		b.measure(List(t.Args))
		hash := b.hash
		b.measure(List(t.Notes))
		b.hash = hash
	}
}

// find returns the index of one that is equal, or -1.
func (b *belief) find(among []*belief) int {
	return slices.IndexFunc(among, func(other *belief) bool { return other.hash == b.hash && equal(other.Literal, b.Literal) })
}

// believe adds a belief that is settled and ground, unless it is there already.
func (a *Agent) believe(b *belief) {
	bs, k := &a.beliefs, b.key()
	list, known := bs.lists[k]
	switch a.spend(1 + len(list)/bulk); {
	case b.find(list) >= 0:
		return
	case b.source != "" && bs.told[b.source] >= maxTold:
		a.failf("%s has told this agent %d beliefs, which is the most; %s is dropped", b.source, maxTold, brief(b.Literal))
	case b.source == "" && bs.count >= maxBeliefs || bs.weight+b.weight > maxWeight:
		a.failf("there is no room for %s, since an agent can have %d beliefs with %d parts in all; remove old ones with - or -+", brief(b.Literal), maxBeliefs, maxWeight)
	case !known:
		if len(bs.order) == maxBeliefs {
			a.failf("beliefs can have up to %d different names", maxBeliefs)
		}
		bs.order = append(bs.order, k)
	}
	bs.lists[k] = append(list, b)
	bs.tally(b, 1)
	a.changed = true
}

func (bs *beliefs) tally(b *belief, sign int) {
	if bs.weight += sign * b.weight; b.source == "" {
		bs.count += sign
	} else {
		bs.told[b.source] += sign
	}
}

// keep removes the beliefs of a name, but for those that pass a test.
func (a *Agent) keep(k Key, passes func(*belief) bool) {
	list := a.beliefs.of(k)
	a.spend(1 + len(list)/bulk)
	var kept, gone []*belief
	for _, b := range list {
		if passes(b) {
			kept = append(kept, b)
		} else {
			gone = append(gone, b)
		}
	}
	for _, b := range gone {
		a.beliefs.tally(b, -1)
		a.beliefs.lists[k], a.changed = kept, true
	}
}

func (a *Agent) forget(b *belief) { a.keep(b.key(), func(other *belief) bool { return other != b }) }

// retract removes the oldest belief that matches, if any, and binds the pattern to it.
func (a *Agent) retract(pattern *Literal) *Literal {
	for _, b := range a.beliefs.of(pattern.key()) {
		if a.match(pattern, b.Literal, first) {
			a.forget(b)
			return b.Literal
		}
	}
	return nil
}

// Beliefs returns those with a name, oldest first for each number of arguments.
func (a *Agent) Beliefs(name string) (found []*Literal) {
	if i := a.offered(name); i >= 0 {
		for _, b := range a.offers[i].beliefs() {
			found = append(found, b.Literal)
		}
		return found
	}
	for _, k := range a.beliefs.order {
		if k.Name == name {
			for _, b := range a.beliefs.of(k) {
				found = append(found, b.Literal)
			}
		}
	}
	return found
}

// minds reports whether any plan or rule could depend on beliefs of a name.
func (a *Agent) minds(name string) bool { return a.program.names[name] || a.learnt[name] }

// An offer is the latest percepts of a name that the agent does not mind.
type offer struct {
	name string
	each func() [][]Term
}

func (o offer) beliefs() (all []*belief) {
	for _, args := range o.each() {
		all = append(all, &belief{Literal: &Literal{Name: o.name, Args: args, Notes: fromPercept}})
	}
	return all
}

func (a *Agent) offered(name string) int {
	return slices.IndexFunc(a.offers, func(o offer) bool { return o.name == name })
}

// Offer is [Agent.Perceive] for percepts that come often and take work. If the program
// never names them, they are worked out only when a viewer or a custom action asks.
// So each must give the same whenever it is called.
func (a *Agent) Offer(name string, each func() [][]Term) {
	i := a.offered(name)
	switch {
	case a.minds(name):
		if i >= 0 {
			a.offers = slices.Delete(a.offers, i, i+1)
		}
		a.Perceive(name, each()...)
	case i < 0:
		a.offers, a.changed = append(a.offers, offer{name, each}), true
	default:
		a.offers[i].each, a.changed = each, true
	}
}

var fromPercept = []Term{&Literal{Name: "source", Args: []Term{Atom("percept")}}}

// Perceive replaces the beliefs of a name by one for each list of arguments. There is
// at least one, and all are of one length. A belief that stays as it was raises no event.
func (a *Agent) Perceive(name string, each ...[]Term) {
	now := make([]*belief, len(each))
	for i, args := range each {
		now[i] = newBelief(&Literal{Name: name, Args: args, Notes: fromPercept}, "")
	}
	before := a.beliefs.of(now[0].key())
	for _, b := range before {
		if b.find(now) < 0 {
			a.happen(func() { a.forget(b); a.raise("-", b.Literal) })
		}
	}
	for _, b := range now {
		if b.find(before) < 0 {
			a.happen(func() { a.believe(b); a.raise("+", b.Literal) })
		}
	}
}
