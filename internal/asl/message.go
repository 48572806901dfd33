package asl

import (
	"fmt"
	"maps"
	"slices"

	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/choice"
)

// A Force says what the receiver of a message is to do with it.
type Force string

// The forces. The content of the first four is a literal, and of the rest text.
const (
	Tell      Force = "tell"      // believe it
	Untell    Force = "untell"    // stop believing it
	Achieve   Force = "achieve"   // begin it as a goal
	Unachieve Force = "unachieve" // drop that goal
	TellHow   Force = "tellHow"   // learn these plans
	UntellHow Force = "untellHow" // forget the plans with this label
	AskHow    Force = "askHow"    // send back the plans for this trigger
)

var forces = []Force{Tell, Untell, Achieve, Unachieve, TellHow, UntellHow, AskHow}

// A Message passes between agents.
type Message struct {
	Force   Force
	Content Term // a *Literal or a Text
}

// NewMessage makes one from the last two arguments of .send.
func NewMessage(force, content Term) (m Message, err error) {
	m.Content = content
	if m.Force, err = choice.Find(forces, func(f Force) string { return string(f) }, show(force), "there is no force"); err != nil {
		return m, err
	}
	if _, isText := content.(Text); m.Force.AboutPlans() && !isText {
		return m, fmt.Errorf("%s takes text in quotes, not %s", m.Force, brief(content))
	} else if _, isLiteral := content.(*Literal); !m.Force.AboutPlans() && !isLiteral {
		return m, fmt.Errorf("%s takes a literal, such as help(Where), not %s", m.Force, brief(content))
	}
	return m, nil
}

// AboutPlans reports whether it is one of the three whose content is text.
func (f Force) AboutPlans() bool { return slices.Contains(forces[4:], f) }

// Receive acts on a message, and returns any answers to it.
func (a *Agent) Receive(from string, m Message) (answers []Message) {
	a.happen(func() {
		a.spend(stepCost)
		a.at = blame.Top("a message from " + from)
		if m.Force.AboutPlans() {
			answers = a.study(m.Force, string(m.Content.(Text)))
			return
		}
		said := *m.Content.(*Literal)
		l := &Literal{Name: said.Name, Args: said.Args, Notes: append(slices.Clip(said.Notes), &Literal{Name: "source", Args: []Term{Atom(from)}})}
		switch m.Force {
		case Tell:
			a.believe(newBelief(l, from))
			a.raise("+", l)
		case Untell:
			if gone := a.retract(l); gone != nil {
				a.raise("-", gone)
			}
		case Achieve:
			a.raise("+!", l)
		default:
			a.abandon(&said)
		}
	})
	return answers
}

// abandon drops each intention that was begun for a goal, and ends it wherever it is a subgoal.
func (a *Agent) abandon(goal *Literal) {
	is := func(sign string, event *Literal) bool {
		defer a.undo(len(a.trail))
		return sign == "+!" && a.unify(goal, event, 0)
	}
	defer func() { a.intentions = slices.DeleteFunc(a.intentions, (*intention).over) }()
	for _, it := range a.intentions {
		depth := slices.IndexFunc(it.frames, func(f frame) bool { return is(f.plan.sign, f.event) })
		if is(it.sign, it.goal) {
			depth = 0
		}
		if depth >= 0 {
			a.unwind(it, depth)
			it.until, it.awaited = 0, nil
		}
	}
}

func (a *Agent) study(force Force, text string) (answers []Message) {
	a.spend(len(text) / bulk) // its sender has paid to have it read
	switch force {
	case AskHow:
		for _, p := range a.plans[a.parseEvent(text).trigger] {
			answers = append(answers, Message{TellHow, Text(p.source)})
		}
	case UntellHow:
		a.spend(len(a.plans))
		for t, plans := range a.plans {
			a.plans[t] = slices.DeleteFunc(slices.Clone(plans), func(p *plan) bool { return "@"+p.label == text })
		}
	default:
		lesson, err := Parse(a.at.File, text)
		if err != nil {
			a.failf("its plan has a mistake: %v", err)
		}
		for _, plans := range lesson.plans {
			a.lessons += len(plans)
		}
		if a.lessons > maxLearnt { // none is kept, since which came first would depend on the map's order
			a.failf("an agent can be sent up to %d plans", maxLearnt)
		}
		maps.Copy(a.learnt, lesson.names)
		for t, plans := range lesson.plans {
			a.plans[t] = slices.Concat(a.plans[t], plans)
		}
	}
	return answers
}

// parseEvent reads a trigger, such as "+!go(_)".
func (a *Agent) parseEvent(text string) *awaited {
	a.spend(ReadCost * len(text))
	defer catch(func(e blame.Mistake) { a.failf("%.40q is not an event: %s", text, e.Message) })
	p := newParser("", text)
	p.advance()
	sign, l := p.sign(), p.literal("a belief or a goal")
	if !a.minds(l.Name) && len(a.learnt) < maxBeliefs {
		a.learnt[l.Name] = true
	}
	return &awaited{trigger{sign, l.key()}, a.eval(l, make(scope, len(p.slots))).(*Literal)}
}
