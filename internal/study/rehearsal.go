package study

import (
	"errors"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/dustin/go-humanize/english"
)

// A rehearsal takes one person through a protocol with made-up scores, to find
// rules that fail on a short past or on a trial that lacks a score. The pasts
// are ones that the protocol can give, so a rule need not guard against others.
// Whether a value is in range depends on real scores, and is not judged.
type rehearsal struct {
	*checker
	person string
	level  float64 // about which the scores lie

	past  []Played
	plays []Play // of each of those
	met   map[*formula]int
}

// rehearsedMeetings is how often one rehearsal tries a rule.
const rehearsedMeetings = 21

func (c *checker) rehearse(s *Study) {
	if len(c.formulas) == 0 {
		return
	}
	for _, t := range c.teams.All() {
		if t.doubtful {
			continue
		}
		for _, steps := range t.Orders {
			for _, person := range t.People() {
				for _, level := range []float64{1, 10_000} { // to reach both sides of a threshold
					if c.rehearsals > maxRehearsals {
						return
					}
					r := &rehearsal{checker: c, person: person, level: level, met: map[*formula]int{}}
					r.playThrough(trialsOf(slices.Concat(s.Intake, steps)), &s.Pay)
				}
			}
		}
	}
}

func (r *rehearsal) playThrough(steps []Step, pay *Pay) {
	for i := range steps {
		r.play(&steps[i])
	}
	for _, n := range []int{0, 1, 2, 3, 20, len(r.past)} {
		if n <= len(r.past) && pay.bonus != nil && r.tries(pay.bonus) {
			_, err := pay.Bonus(r.past[:n])
			r.judge(err, n)
		}
	}
}

func (r *rehearsal) play(step *Step) {
	i := slices.IndexFunc(step.Plays, func(p Play) bool { return p.players().has(r.person) || step.Session == 0 })
	if i < 0 {
		return
	}
	play := step.Plays[i].players()
	if step.Session == 0 {
		play = Play{{Player: Player{Name: r.person}}}
	}
	choice := Choice{Emphasis: step.Emphasis}
	if r.tries(step.formulas()...) {
		past := r.together(play)
		var err error
		choice, err = step.Choose(past)
		r.judge(err, len(past))
	}
	// No two scores are equal or zero, so that rules can divide.
	scores := game.Scores{}
	for j, score := range step.Trial.Setup.Spec.Scores {
		scores[score.Name] = r.level + float64(7*len(r.past)+j)
		if score.Measure {
			scores[score.Name] = float64(1 + (len(r.past)+j)%3)
		}
	}
	r.past, r.plays = append(r.past, Played{step, scores, choice.Emphasis, choice.Adapted}), append(r.plays, play)
}

// together returns the trials in which all the people of a play took part.
func (r *rehearsal) together(play Play) []Played {
	var past []Played
	for i, earlier := range r.plays {
		if !slices.ContainsFunc(play, func(p Part) bool { return p.Player.Agent == "" && !earlier.has(p.Player.Name) }) {
			past = append(past, r.past[i])
		}
	}
	return past
}

// players leaves out any coach.
func (p Play) players() Play { return slices.DeleteFunc(slices.Clone(p), Part.Coaches) }

func (p Play) has(player string) bool {
	return slices.ContainsFunc(p, func(part Part) bool { return part.Player.Name == player })
}

func (s *Step) formulas() []*formula {
	var all []*formula
	if s.scheme != nil {
		all = append(all, s.scheme.advance)
	}
	for _, a := range s.Trial.adapt {
		all = append(all, a.next)
	}
	return all
}

// tries reports whether it is worth while to try some rules.
func (r *rehearsal) tries(formulas ...*formula) bool {
	fresh := false
	for _, f := range formulas {
		r.met[f]++
		fresh = fresh || r.met[f] <= rehearsedMeetings
	}
	if fresh {
		r.rehearsals += len(formulas)
	}
	return fresh && r.rehearsals <= maxRehearsals
}

// judge reports the rules that failed, and retires them so that it does so once.
func (r *rehearsal) judge(err error, trials int) {
	for _, err := range blame.Each(err) {
		if e, ok := errors.AsType[*ruleError](err); ok && e.formula.Rule != standIn {
			r.Errorf(e.formula.node.Pos, "this rule fails with %s in past: %v", english.Plural(trials, "trial", "trials"), e.err)
			e.formula.Rule = standIn
		}
	}
}
