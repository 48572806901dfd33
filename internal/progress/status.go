package progress

import (
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// Status returns what they may know, less what takes a worker to tell: their
// roles, controls and seat in the play that it also returns. The names of
// conditions, sessions and trials stay out of it, as does whether a partner was
// planned to be an agent, unless the study discloses it.
func (p *Person) Status() (*wire.Status, *Play) {
	plan := p.study.plan
	p.shown = p.Phase()
	s := &wire.Status{
		Title: plan.Title, Participant: p.ID.String(), Now: p.study.host.Now().UTC(), Phase: p.shown,
		Code: p.receipt(), Last: p.describeLast(), History: []wire.Played{}, Messages: slices.Clone(p.messages[p.read:]),
	}
	for _, old := range p.earned() {
		s.History = append(s.History, wire.Played{Session: old.Step.Session, Trial: old.Step.Number, Kind: string(old.Step.Kind), Total: old.Scores[game.Total]})
	}
	if p.exit != nil {
		s.Exit = p.describeExit()
		return s, nil
	}
	s.Lapsed, s.Awaited, s.Change = p.lapsed(), p.awaited(), p.change()

	play := p.Play()
	switch s.Phase {
	case wire.PhasePaused:
		s.Halt = p.halt()
	case wire.PhaseConsenting:
		s.Consent = &plan.Consent.Consent
	case wire.PhaseChecking:
		s.Check = p.describeCheck()
	case wire.PhaseAnswering:
		s.Form = p.describeForm()
	case wire.PhaseBooking, wire.PhaseResting:
		s.Break = p.describeBreak()
	case wire.PhaseWaiting:
		s.Step, s.Waiting = p.describeStep(play), p.describeWait()
	default:
		s.Step = p.describeStep(play)
	}
	return s, play
}

// sessions returns how many their protocol has, or 0 while they have no team.
func (p *Person) sessions() int {
	if p.team == nil {
		return 0
	}
	return p.team.steps[len(p.team.steps)-1].Session
}

func (p *Person) describeStep(play *Play) *wire.Step {
	w := p.window()
	d := &wire.Step{
		Session: w.session, Sessions: p.sessions(), Closes: w.end(),
		Roles: []string{}, Controls: []wire.Control{}, Instructions: []string{},
	}
	if play == nil {
		return d
	}
	t, _ := p.turn()
	d.ID, d.Trial, d.Kind, d.Game = p.stepID(t), t.Number, string(t.Kind), play.Setup.Config.Game
	d.Partners, d.Instructions, d.Goal = len(play.Cast)-1, pages(t.Instructions), play.Emphasis
	d.Disclosed = p.disclose(play)
	if c := t.Trial.Coaching; c != nil {
		d.Coaching = &wire.Coaching{During: c.During, After: c.After}
		if !slices.ContainsFunc(play.Cast, func(part Part) bool { return part.Person == p && part.Coaches() }) {
			d.Partners--
		}
	}

	steps := p.study.plan.Intake
	if t.Session > 0 {
		steps = p.team.steps
	}
	for i := t.index; i < len(steps) && steps[i].Session == t.Session; i++ {
		d.Trials = steps[i].Number
	}
	for _, score := range play.Setup.Spec.Scores {
		if score.Name == play.Emphasis {
			d.Emphasis = score.Label
		}
	}
	return d
}

func pages(instructions []*study.Instruction) []string {
	html := []string{}
	for _, in := range instructions {
		html = append(html, in.HTML)
	}
	return html
}

// describeLast tells of their latest attempt to have ended, or returns nil.
func (p *Person) describeLast() *wire.Outcome {
	n := len(p.attempts)
	if p.Running() != nil {
		n--
	}
	if n == 0 {
		return nil
	}
	a := p.attempts[n-1]
	o := &wire.Outcome{Attempt: a.ID, Status: string(a.Result.Status)}
	if a.Result.Status == recording.Completed {
		o.Advice = p.study.advice[a.ID]
	}
	o.Coached = slices.ContainsFunc(a.Plan.Cast, func(s recording.Seat) bool { return s.Participant == p.ID.String() && s.Coaches() })
	for _, score := range p.study.stepsOf(a)[a.Step].Trial.Setup.Spec.Scores {
		if value, ok := a.Result.Scores[score.Name]; ok && !score.Hidden {
			o.Scores = append(o.Scores, wire.Score{Score: score, Value: value})
		}
	}
	return o
}

// describeExit debriefs everyone who was assigned, however they left.
func (p *Person) describeExit() *wire.Exit {
	exit := &wire.Exit{Ending: p.exit.Ending}
	if p.arm != nil && p.arm.Debrief != nil {
		exit.Debrief = p.arm.Debrief.HTML
	}
	return exit
}
