package study

import "github.com/drillhall/drillhall/game"

// Played is a completed trial, as rules see it.
type Played struct {
	Step     *Step
	Scores   game.Scores
	Emphasis string
	Adapted  map[string]string
}

// A Choice is how a step is to be played.
type Choice struct {
	Setup    *game.Setup
	Emphasis string
	Adapted  map[string]string // the value of each parameter that a rule governs
}

// Choose applies the step's rules to the trials that its players have completed
// together, oldest first. If a rule fails, what it governs stays as it last
// was, so the choice can be played even when there is an error.
func (s *Step) Choose(past []Played) (Choice, error) {
	return Choice{Setup: s.Trial.Setup, Emphasis: s.Emphasis}, nil
}

// Bonus returns what a person has earned by their completed trials, oldest
// first. It is never negative, and is zero if the study has no rule for it.
func (p *Pay) Bonus(past []Played) (float64, error) { return 0, nil }
