package progress

import (
	"maps"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// screening is how far someone has got with what comes before a team.
type screening struct {
	consent     string        // the version that they agreed to
	recordable  bool          // they ticked [study.RecordVoice] then
	check       *ledger.Check // the latest, or nil
	passedCheck bool
	intake      int // steps of it that they have passed

	// These are of the check or quiz that they are on, in the intake or later.
	spent  int             // tries that count against them
	failed *ledger.Answers // the latest, or nil
}

func (s *screening) spend(passed bool) {
	s.spent++
	if passed {
		s.spent = 0
	}
}

func (p *Person) consented() bool {
	c := p.study.plan.Consent
	return c == nil || c.Version == p.consent
}

// Voice returns "" unless their condition lets them talk, and then whether that is recorded.
func (p *Person) Voice() wire.Recorded {
	switch {
	case p.arm == nil || !p.arm.Voice:
		return ""
	case p.recordable:
		return wire.RecordedAlways
	}
	return wire.RecordedNever
}

func (p *Person) checked() bool { return p.study.plan.Check == nil || p.passedCheck }

// screened reports whether they have done all that comes before a team.
func (p *Person) screened() bool {
	return p.consented() && p.checked() && p.intake == len(p.study.plan.Intake)
}

func badInput(format string, args ...any) error {
	return wire.Errorf(wire.CodeBadInput, format, args...)
}

// during is [Person.act] for a message that belongs to one phase.
func (p *Person) during(phase wire.Phase, message string, do func() error) error {
	return p.act(func() error {
		if p.Phase() != phase {
			return outOfTurn(message, p.Phase())
		}
		return do()
	})
}

// Decide takes their answer to the study's consent.
func (p *Person) Decide(d wire.Decision) error {
	return p.during(wire.PhaseConsenting, "decision", func() error {
		asked := p.study.plan.Consent
		if d.Version != asked.Version {
			return badInput("the consent is at version %q, not %q", asked.Version, d.Version)
		}
		if !d.Agree {
			return p.study.dismiss(wire.Declined, "", p)
		}
		given := &ledger.Consent{Version: asked.Version, Hash: asked.Hash, Options: map[string]bool{}}
		for _, option := range asked.Options {
			if given.Options[option.Name] = slices.Contains(d.Options, option.Name); option.Required && !given.Options[option.Name] {
				return badInput("consent needs the option %q", option.Name)
			}
		}
		for _, name := range d.Options {
			if !given.Options[name] {
				return badInput("the consent has no option %q", name)
			}
		}
		return p.study.record(ledger.Fact{Consented: given}, p)
	})
}

// Check holds their equipment and their median round trip against the study's limits.
func (p *Person) Check(e wire.Equipment, roundTrip time.Duration) error {
	return p.during(wire.PhaseChecking, "equipment", func() error {
		need := p.study.plan.Check
		e.Devices = slices.DeleteFunc(slices.Clone(need.Devices), func(d game.Device) bool { return !slices.Contains(e.Devices, d) })
		c := &ledger.Check{Equipment: e, RoundTrip: game.ToMillis(roundTrip)}
		if need.RoundTrip > 0 && roundTrip > need.RoundTrip {
			c.Shortfalls = append(c.Shortfalls, wire.Shortfall{What: "round_trip", Got: float64(c.RoundTrip), Need: float64(game.ToMillis(need.RoundTrip))})
		}
		atLeast := func(what string, got float64, need int) {
			if got < float64(need) {
				c.Shortfalls = append(c.Shortfalls, wire.Shortfall{What: what, Got: got, Need: float64(need)})
			}
		}
		atLeast("frame_rate", math.Round(e.FrameRate), need.FrameRate)
		atLeast("width", float64(e.Width), need.Width)
		atLeast("height", float64(e.Height), need.Height)
		for _, device := range need.Devices {
			if !slices.Contains(e.Devices, device) {
				atLeast(string(device), 0, 1)
			}
		}
		return p.study.record(ledger.Fact{Checked: c}, p)
	})
}

// Questionnaire returns the one that is next for them, or nil.
func (p *Person) Questionnaire() *study.Questionnaire {
	if t, ok := p.turn(); ok {
		return t.Questionnaire
	}
	return nil
}

// Answer takes their answers to a questionnaire or a quiz.
func (p *Person) Answer(given wire.Answers) error {
	return p.during(wire.PhaseAnswering, "answers", func() error {
		t, _ := p.turn()
		if given.Step != p.stepID(t) {
			return wire.Errorf(wire.CodeBadMessage, "cannot answer step %d: that is not your next step", given.Step)
		}
		form := t.Questionnaire
		names := choice.Names(form.Questions, func(q study.Question) string { return q.Name })
		for _, name := range slices.Sorted(maps.Keys(given.To)) {
			if !slices.Contains(names, name) {
				return badInput("there is no question %.70q; %s", name, choice.Hint(name, names))
			}
		}
		answers := &ledger.Answers{Questionnaire: form.Name, Session: t.Session, AfterTrial: t.Number, Step: t.index, Try: 1, Version: p.study.version.Number}
		if p.failed != nil {
			answers.Try = p.failed.Try + 1
		}
		for _, q := range form.Questions {
			item, err := mark(q, given.To[q.Name])
			if err != nil {
				return err
			}
			answers.Items = append(answers.Items, item)
		}
		return p.study.record(ledger.Fact{Answered: answers}, p)
	})
}

// mark checks that an answer suits its question, and whether it is right.
func mark(q study.Question, a wire.Answer) (ledger.Item, error) {
	a.Text, a.Chosen = strings.TrimSpace(a.Text), slices.Compact(slices.Sorted(slices.Values(a.Chosen)))
	item := ledger.Item{Question: q.Name, Kind: q.Kind, Answer: a}
	switch {
	case a.Chosen != nil && q.Options == nil, a.Number != nil && q.Range == nil, a.Text != "" && q.Kind != wire.Text:
		return item, badInput("the answer to %q does not suit a question of the kind %s", q.Name, q.Kind)
	case a.Chosen == nil && a.Number == nil && a.Text == "" && !q.Optional:
		return item, badInput("the question %q needs an answer", q.Name)
	case len(a.Chosen) > 1 && !q.Multiple:
		return item, badInput("the question %q takes one option", q.Name)
	case a.Chosen != nil && (a.Chosen[0] < 1 || slices.Max(a.Chosen) > len(q.Options)):
		return item, badInput("the options of %q are from 1 to %d", q.Name, len(q.Options))
	case a.Number != nil && !onScale(*a.Number, q.Range):
		return item, badInput("the answer to %q must be from %v to %v, in steps of %v", q.Name, q.Range.From, q.Range.To, q.Range.Step)
	case utf8.RuneCountInString(a.Text) > wire.MaxText:
		return item, badInput("the answer to %q can have up to %d characters", q.Name, wire.MaxText)
	}
	for _, position := range a.Chosen {
		item.Labels = append(item.Labels, q.Options[position-1])
	}
	if q.Correct != nil {
		item.Correct = new(slices.Equal(a.Chosen, q.Correct))
	}
	return item, nil
}

func onScale(x float64, r *wire.Range) bool {
	const slack = 1e-6 // steps such as 0.1 are not exact
	steps := (x - r.From) / r.Step
	return steps > -slack && steps < (r.To-r.From)/r.Step+slack && math.Abs(steps-math.Round(steps)) < slack
}

func (p *Person) describeCheck() *wire.Check {
	need := p.study.plan.Check
	c := &wire.Check{Devices: need.Devices, Tries: need.Tries - p.spent}
	if p.check != nil {
		c.Shortfalls = p.check.Shortfalls
	}
	return c
}

func (p *Person) describeForm() *wire.Form {
	t, _ := p.turn()
	q := t.Questionnaire
	form := &wire.Form{Step: p.stepID(t), Session: t.Session, Title: q.Title, Instructions: pages(t.Instructions), Tries: q.Tries}
	if q.HTML != "" {
		form.Instructions = append(form.Instructions, q.HTML)
	}
	for _, question := range q.Questions {
		form.Questions = append(form.Questions, question.Question)
	}
	if p.failed != nil {
		form.Tries, form.Wrong = max(q.Tries-p.spent, 0), p.failed.Wrong()
	}
	return form
}
