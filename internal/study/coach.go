package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/quantity"
	"github.com/drillhall/drillhall/wire"
)

var (
	coachKeys   = form.Keys{Required: []string{"advice"}, Optional: []string{"time", "phrases"}}
	adviceTimes = []string{"during", "after", "both"}
)

// coachRole is in no trial's Roles, since it stands outside the partition.
var coachRole = &Role{Name: "coach", Controls: []Control{{Name: agent.Advise}}}

// Coaching says when a trial's players are shown their coach's advice.
type Coaching struct {
	During, After bool

	// Time is how long a person has to sum up a game, and Phrases what they can
	// say with one key.
	Time    time.Duration
	Phrases []wire.Advice
}

// Coaches reports whether a part is the coach's.
func (p Part) Coaches() bool { return slices.Contains(p.Roles, coachRole) }

// coaching gives t its coach, if it has one, once it has its other roles.
func (c *checker) coaching(t *trial) {
	n := t.fields["coach"]
	if !n.Given() {
		t.roles.Doubtful = t.roles.Doubtful || n != nil
		return
	}
	f := c.Fields(n, "a coach", coachKeys)
	when, ok := c.Word(f["advice"], "advice cannot be shown", adviceTimes)
	t.Coaching = &Coaching{During: when != "after", After: when != "during"}
	t.Coaching.Time = cmp.Or(c.Duration(f["time"], 5*time.Second, 10*time.Minute), time.Minute)
	if ok && !t.Coaching.After {
		c.Refuse(f["time"], "time is for advice after the game; set advice to after or both, or leave it out")
	}
	t.Coaching.Phrases = define(c, c.Filled(f["phrases"]), func(topic string, n *form.Node) wire.Advice {
		text, _ := c.Text(n)
		if utf8.RuneCountInString(text) > actor.MaxAdvice {
			c.Errorf(n.Pos, "a phrase can have up to %d characters", actor.MaxAdvice)
		}
		return wire.Advice{Topic: topic, Text: text}
	}).All()
	if len(t.Coaching.Phrases) > maxPhrases {
		c.Errorf(f["phrases"].Pos, "a coach can have up to %d phrases, one for each digit's key", maxPhrases)
	}
	if t.roles.Has(coachRole.Name) {
		c.Errorf(n.Pos, "this trial has a coach, so no role that plays can be named %q", coachRole.Name)
	} else {
		t.roles.Add(coachRole.Name, coachRole)
	}
}

// coached adds any coach to the plays of a step.
func (c *checker) coached(coach *player, st *step, plays []Play) []Play {
	if coach == nil {
		return plays
	}
	for i, play := range plays {
		if play.has(coach.Name) {
			c.Errorf(st.pos, "seat %q cannot both coach and play", st.cast[coachRole.Name])
			return plays
		}
		plays[i] = append(play, c.part(coach, st.trial, []*Role{coachRole}))
	}
	if coach.person && len(plays) != 1 {
		c.Errorf(st.pos, "a person coaches one game, and here the others would play %d; cast the roles that play, or seat an agent as the coach", len(plays))
		coach.plays = true
	}
	return plays
}

func (c *Coaching) describe() string {
	var when clauses
	when.addIf(c.During, "during play")
	when.addIf(c.After, "after the game, for which a person has %s", quantity.FormatDuration(c.Time))
	var text strings.Builder
	text.WriteString("  The coach's advice is shown " + strings.Join(when, " and ") + "\n")
	for i, phrase := range c.Phrases {
		fmt.Fprintf(&text, "    Key %d, %s: %q\n", i+1, phrase.Topic, phrase.Text)
	}
	return text.String()
}
