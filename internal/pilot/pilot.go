// Package pilot rehearses a study with bots.
//
// Each bot does what a participant's browser does: it joins by the invitation,
// visits the lobby and does what its status asks. The trials go through the hub,
// the bus and a worker as any others do, but in lockstep, with an agent standing
// in for each person.
//
// The bots take turns, so that the seed decides everything. When none of them
// can do anything, the clock skips to the next time that one is waiting for.
package pilot

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

const standIn = "expert"

// A Summary is what the bots saw, which can be checked against an export.
type Summary struct {
	Study        string `json:"study"`
	Participants int    `json:"participants"`
	Teams        int    `json:"teams"`
	Planned      int    `json:"planned"`   // simulations that the plan calls for
	Completed    int    `json:"completed"` // attempts that the bots saw finish

	// Endings counts the bots by how they left. They are always punctual, so
	// any that did not finish show a fault in the study's schedule.
	Endings map[wire.Ending]int `json:"endings"`
}

type pilot struct {
	rehearsal *hub.Rehearsal
	bots      []*bot
	playing   []*bot // oldest first
	saw       func(attempt string)
}

// Run fills every quota of a study with bots and plays it to the end. It calls
// progress after each completed attempt.
func Run(ctx context.Context, h *hub.Hub, plan *study.Study, progress func(done, total int)) (summary Summary, err error) {
	summary = Summary{Study: plan.Name, Endings: map[wire.Ending]int{}}
	for _, c := range plan.Conditions {
		summary.Participants += c.Places()
		summary.Planned += c.Teams*simulations(c.Orders[0]) + c.Places()*simulations(plan.Intake)
	}
	seen := map[string]bool{}
	p := &pilot{saw: func(attempt string) {
		if !seen[attempt] {
			seen[attempt], summary.Completed = true, len(seen)+1
			progress(summary.Completed, summary.Planned)
		}
	}}
	if p.rehearsal, err = h.Rehearse(ctx, plan, standIn, start(plan)); err != nil {
		return summary, err
	}
	for range summary.Participants {
		if err := p.join(ctx, h); err != nil {
			return summary, err
		}
	}
	if err := p.run(ctx); err != nil {
		return summary, err
	}
	for _, b := range p.bots {
		summary.Endings[b.status.Exit.Ending]++
	}
	summary.Teams = p.rehearsal.Teams()
	return summary, nil
}

func simulations(steps []study.Step) (n int) {
	for _, step := range steps {
		if step.Kind != study.Ask {
			n += len(step.Plays)
		}
	}
	return n
}

// start returns a time at which a study can be joined and played to its end,
// even if its dates have gone by.
func start(plan *study.Study) time.Time {
	if opens := plan.Enrolment.Opens; !opens.IsZero() {
		return opens
	}
	times, rests := []time.Time{plan.Enrolment.Closes}, time.Hour
	for _, session := range plan.Schedule.Sessions {
		times, rests = append(times, session.Opens, session.Closes), rests+session.Rest
	}
	for _, slot := range plan.Schedule.Slots {
		times = append(times, slot.Start)
	}
	first := time.Now().Add(rests)
	for _, t := range times {
		if !t.IsZero() && t.Before(first) {
			first = t
		}
	}
	return first.Add(-rests)
}

// join takes one bot through the intake before the next comes, since the order
// in which they leave it decides their conditions.
func (p *pilot) join(ctx context.Context, h *hub.Hub) error {
	enrolment, err := h.Enrol(ctx, p.rehearsal.Invitation, wire.Application{})
	if err != nil {
		return err
	}
	b := &bot{pilot: p, token: enrolment.Token}
	if b.visit, err = h.Visit(b.token); err != nil {
		return err
	}
	p.bots = append(p.bots, b)
	for err = b.refresh(); err == nil && b.inIntake(); {
		if _, err = b.act(); err == nil {
			err = b.awaitResult(ctx)
		}
	}
	return err
}

func (p *pilot) run(ctx context.Context) error {
	for {
		acted, err := p.round(ctx)
		if err != nil {
			return err
		}
		if acted {
			continue
		}
		var times []time.Time
		for _, b := range p.bots {
			if t := b.waitsFor(); !t.IsZero() {
				times = append(times, t)
			} else if b.status.Phase != wire.PhaseFinished {
				return errors.New("a bot is stuck in the phase " + string(b.status.Phase))
			}
		}
		if times == nil {
			return nil
		}
		if err := p.rehearsal.SkipTo(slices.MinFunc(times, time.Time.Compare)); err != nil {
			return err
		}
	}
}

// round gives each bot one turn, and lets every trial that starts come to its end.
func (p *pilot) round(ctx context.Context) (acted bool, err error) {
	for _, b := range p.bots {
		if err := b.refresh(); err != nil {
			return false, err
		}
	}
	// One whose trial a partner starts in this round acts in the next, however
	// soon the trial ends.
	for _, b := range slices.DeleteFunc(slices.Clone(p.bots), func(b *bot) bool { return !b.hasTurn() }) {
		did, err := b.act()
		if err != nil {
			return false, err
		}
		if acted = acted || did; b.inTrial() {
			p.playing = append(p.playing, b)
		}
		// A few more trials than cores keep the cores busy while others wait for the disk.
		if err := p.drain(ctx, 4*runtime.GOMAXPROCS(0)); err != nil {
			return false, err
		}
	}
	return acted, p.drain(ctx, 0)
}

// drain waits until no more than so many trials are running.
func (p *pilot) drain(ctx context.Context, most int) error {
	for ; len(p.playing) > most; p.playing = p.playing[1:] {
		if err := p.playing[0].awaitResult(ctx); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}
