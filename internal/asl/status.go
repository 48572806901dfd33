package asl

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Status is what a viewer shows of an agent.
type Status struct {
	Intentions []string `json:"intentions"` // oldest first, each from its first plan to its latest
	Beliefs    []string `json:"beliefs"`    // its own and those that it was told, and then percepts
}

// Status returns nil if nothing has changed since it was last called.
func (a *Agent) Status() *Status {
	if !a.changed {
		return nil
	}
	a.changed = false
	return a.status()
}

func (a *Agent) status() *Status {
	const mostIntentions, mostOfAName, mostLetters = 20, 20, 4000
	s := &Status{[]string{}, []string{}}
	for i, it := range a.intentions {
		if i == mostIntentions {
			s.Intentions = append(s.Intentions, fmt.Sprintf("and %d more", len(a.intentions)-i))
			break
		}
		s.Intentions = append(s.Intentions, it.describe())
	}
	letters, hidden := 0, 0
	add := func(list []*belief) {
		for i, b := range list {
			if i == mostOfAName || letters > mostLetters {
				hidden += len(list) - i
				break
			}
			s.Beliefs, letters = append(s.Beliefs, b.describe()), letters+len(b.text)
		}
	}
	var percepts [][]*belief
	for _, k := range a.beliefs.order {
		if list := a.beliefs.of(k); len(list) == 0 || a.offered(k.Name) >= 0 {
			continue
		} else if list[0].perceived() {
			percepts = append(percepts, list)
		} else {
			add(list)
		}
	}
	for _, o := range a.offers {
		percepts = append(percepts, o.beliefs())
	}
	for _, list := range slices.Backward(percepts) { // the first that it had never change
		add(list)
	}
	if hidden > 0 {
		s.Beliefs = append(s.Beliefs, fmt.Sprintf("and %d more", hidden))
	}
	return s
}

func (b *belief) perceived() bool { return len(b.Notes) == 1 && b.Notes[0] == fromPercept[0] }

func (b *belief) describe() string {
	const longest = 300
	if b.text == "" {
		l := *b.Literal
		if b.perceived() { // which would be on most of them
			l.Notes = nil
		}
		if b.text = Format(rounded(&l)); len(b.text) > longest {
			b.text = strings.ToValidUTF8(b.text[:longest], "") + "…"
		}
	}
	return b.text
}

// rounded keeps two decimals.
func rounded(t Term) Term {
	switch t := t.(type) {
	case Number:
		if math.Abs(float64(t)) < 1e12 {
			return Number(math.Round(float64(t)*100) / 100)
		}
	case List:
		items := make(List, len(t))
		for i, item := range t {
			items[i] = rounded(item)
		}
		return items
	case *Literal:
		return &Literal{Name: t.Name, Args: rounded(List(t.Args)).(List), Notes: t.Notes}
	}
	return t
}

func (it *intention) describe() string {
	const longest = 60
	text := fmt.Sprintf("%.*s", longest, it.frames[0].plan.title)
	if n := len(it.frames); n > 1 {
		text += fmt.Sprintf(" →%s %.*s", strings.Repeat(" … →", min(n-2, 1)), longest, it.top().plan.title)
	}
	text += fmt.Sprint(", at line ", it.top().position().Line)
	switch {
	case it.awaited != nil:
		return text + ", waiting for " + it.awaited.sign + it.awaited.Name
	case it.until > 0:
		return text + fmt.Sprintf(", waiting until %.2f s", it.until/1000)
	}
	return text
}
