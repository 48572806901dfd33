package study

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/rule"
)

// This file applies a study's rules to what has been played.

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
	if s.Trial == nil {
		return Choice{}, nil
	}
	choice := Choice{Setup: s.Trial.Setup, Emphasis: s.Emphasis}
	var errs []error
	if s.scheme != nil {
		var err error
		choice.Emphasis, err = s.scheme.choose(past)
		errs = append(errs, err)
	}
	if len(s.Trial.adapt) > 0 {
		errs = append(errs, s.Trial.choose(&choice, past)...)
	}
	return choice, errors.Join(errs...)
}

// Bonus returns what a person has earned by their completed trials, oldest
// first. It is never negative, and is zero if the study has no rule for it.
func (p *Pay) Bonus(past []Played) (float64, error) {
	if p.bonus == nil {
		return 0, nil
	}
	amount, err := p.bonus.Number(rule.Env{Past: forRules(past)})
	return max(amount, 0), p.bonus.blame(err)
}

func forRules(past []Played) []rule.Trial {
	trials := make([]rule.Trial, len(past))
	for i, p := range past {
		trials[i] = rule.Trial{
			Kind: string(p.Step.Kind), Name: p.Step.Trial.Name, Session: p.Step.Session, Trial: p.Step.Number,
			Emphasis: p.Emphasis, Scores: p.Scores,
		}
	}
	return trials
}

// choose returns the emphasis that follows past.
func (s *scheme) choose(past []Played) (string, error) {
	var run []Played // trials under other schemes do not break it
	for _, p := range past {
		if p.Step.scheme != s {
			continue
		}
		if len(run) > 0 && run[0].Emphasis != p.Emphasis {
			run = nil
		}
		run = append(run, p)
	}
	if len(run) == 0 {
		return s.order[0], nil
	}
	stage := max(slices.Index(s.order, run[0].Emphasis), 0)
	if stage == len(s.order)-1 {
		return s.order[stage], nil
	}
	advance, err := s.advance.Bool(rule.Env{Past: forRules(past), Run: forRules(run)})
	if advance {
		stage++
	}
	return s.order[stage], s.advance.blame(err)
}

// An adaptation is a parameter that a rule governs.
type adaptation struct {
	param game.Param
	next  *formula
}

// choose sets the parameters that follow past.
func (t *Trial) choose(choice *Choice, past []Played) (errs []error) {
	if last, ok := t.lastPlayed(past); ok {
		errs = append(errs, t.change(choice, last.Adapted))
		env, next := rule.Env{Past: forRules(past)}, map[string]string{}
		for _, a := range t.adapt {
			if value, err := a.apply(env, choice.Setup.Config.Params[a.param.Name]); err != nil {
				errs = append(errs, a.next.blame(err))
			} else {
				next[a.param.Name] = value
			}
		}
		// Some values fit only together. Failing that, one must not hold back the rest.
		if t.change(choice, next) != nil {
			for _, name := range slices.Sorted(maps.Keys(next)) {
				errs = append(errs, t.change(choice, map[string]string{name: next[name]}))
			}
		}
	}
	choice.Adapted = map[string]string{}
	for _, a := range t.adapt {
		choice.Adapted[a.param.Name] = choice.Setup.Config.Params[a.param.Name]
	}
	return errs
}

func (t *Trial) lastPlayed(past []Played) (Played, bool) {
	for _, p := range slices.Backward(past) {
		if p.Step.Trial.Name == t.Name {
			return p, true
		}
	}
	return Played{}, false
}

// change gives a choice new values, unless the trial cannot be played with them.
func (t *Trial) change(choice *Choice, values map[string]string) error {
	params := maps.Clone(choice.Setup.Config.Params)
	maps.Copy(params, values)
	if maps.Equal(params, choice.Setup.Config.Params) {
		return nil
	}
	config := t.Setup.Config
	config.Params, config.Files = params, maps.Clone(config.Files)
	for name := range values {
		delete(config.Files, name) // or a new name would keep the old file
	}
	setup, err := game.Catalog{t.game}.Load(config)
	if err != nil {
		return fmt.Errorf("adapting trial %q: %w", t.Name, err)
	}
	if !slices.EqualFunc(setup.Spec.Controls, t.Setup.Spec.Controls, func(a, b game.Control) bool { return a.Name == b.Name }) {
		return fmt.Errorf("adapting trial %q: %v would change its controls", t.Name, values)
	}
	choice.Setup = setup
	return nil
}

// apply returns the value that follows last. Both are text, as a game has them.
func (a adaptation) apply(env rule.Env, last string) (string, error) {
	var err error
	if env.Value, err = strconv.ParseFloat(last, 64); a.param.Type == "duration" {
		var d time.Duration
		d, err = time.ParseDuration(last)
		env.Value = d.Seconds()
	}
	if err != nil {
		return "", err
	}
	switch x, err := a.next.Number(env); {
	case err != nil:
		return "", err
	case a.param.Type == "duration":
		return fmt.Sprintf("%.6fs", x), nil
	case a.param.Type == "number":
		return fmt.Sprintf("%.12g", x), nil // so that steps of 0.1 do not drift
	case x != math.Trunc(x):
		return "", fmt.Errorf("it must give a whole number, not %v; use round", x)
	default:
		return fmt.Sprintf("%.0f", x), nil
	}
}
