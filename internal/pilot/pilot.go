// Package pilot rehearses a study with bots.
//
// Each bot does what a participant's browser does: it joins by the invitation,
// visits the lobby and does what its status asks. The trials go through the hub,
// the bus and a worker as any others do, but in lockstep, with an agent standing
// in for each person.
//
// The bots take turns, so that the seed decides everything. When none of them
// can do anything, the clock skips to the next time that one is waiting for.
//
// With faults, they reach the hub through real sockets, and some of them lag,
// drop, join twice and never return.
package pilot

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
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

	Interrupted int `json:"interrupted"` // attempts that they saw stop early

	// Endings counts the bots by how they left. Without faults they are always
	// punctual, so any that did not finish show a flaw in the study's schedule.
	Endings map[wire.Ending]int `json:"endings"`
	Faults  map[Fault]int       `json:"faults,omitempty"`

	// Agents sums the conduct of each that missed a tick or had a message refused.
	Agents map[string]recording.Conduct `json:"agents,omitempty"`
}

// Options say how to run a pilot.
type Options struct {
	// Faults, if it is set, is the server at which the hub and its worker listen.
	Faults *client.Server

	// Deadline is how long a program has to answer a frame, or 0 for the usual.
	Deadline time.Duration

	// Progress is called after each completed attempt.
	Progress func(done, total int)
}

type pilot struct {
	hub       *hub.Hub
	rehearsal *hub.Rehearsal
	faults    *faults // or nil
	progress  func(done, total int)
	summary   Summary
	seen      map[string]bool // attempts
	bots      []*bot
	playing   []*bot // oldest first
}

// Run fills every quota of a study with bots and plays it to the end.
func Run(ctx context.Context, h *hub.Hub, plan *study.Study, options Options) (Summary, error) {
	p := &pilot{hub: h, progress: options.Progress, seen: map[string]bool{}, summary: Summary{Study: plan.Name, Endings: map[wire.Ending]int{}}}
	turns := math.MaxInt
	for _, c := range plan.Conditions {
		p.summary.Participants += c.Places()
		p.summary.Planned += c.Teams*simulations(c.Orders[0]) + c.Places()*simulations(plan.Intake)
		turns = min(turns, len(c.Orders[0]))
	}
	if options.Faults != nil {
		p.summary.Faults = map[Fault]int{}
		p.faults = &faults{server: *options.Faults, rand: rand.New(rand.NewPCG(plan.Seed, 0)), count: p.summary.Faults}
	}
	ctx, cancel := context.WithCancel(ctx) // which closes any sockets
	defer cancel()

	var err error
	if p.rehearsal, err = h.Rehearse(ctx, plan, standIn, start(plan)); err != nil {
		return p.summary, err
	}
	p.rehearsal.Deadline = options.Deadline
	for i := 0; i < p.summary.Participants && err == nil; i++ {
		b := &bot{pilot: p}
		if p.faults != nil {
			b.lifetime = p.faults.lifetime(i, turns)
		}
		err = p.join(ctx, b)
	}
	if err == nil {
		err = p.run(ctx)
	}
	for _, b := range p.bots {
		if b.status.Exit != nil {
			p.summary.Endings[b.status.Exit.Ending]++
		}
	}
	p.summary.Teams, p.summary.Agents = p.rehearsal.Teams(), faultyAgents(p.rehearsal.Attempts())
	return p.summary, err
}

func faultyAgents(attempts []ledger.Attempt) map[string]recording.Conduct {
	faulty := map[string]recording.Conduct{}
	for _, a := range attempts {
		for _, seat := range a.Plan.Cast {
			if c, sum := a.Result.Agents[seat.Player], faulty[seat.Agent]; c != (recording.Conduct{}) && seat.Agent != "" {
				faulty[seat.Agent] = sum.Add(c)
			}
		}
	}
	return faulty
}

// saw counts an attempt, once.
func (p *pilot) saw(o *wire.Outcome) error {
	if p.seen[o.Attempt] {
		return nil
	}
	switch p.seen[o.Attempt] = true; {
	case o.Status == string(recording.Completed):
		p.summary.Completed++
		p.progress(p.summary.Completed, p.summary.Planned)
	case o.Status == string(recording.Interrupted) && p.faults != nil:
		p.summary.Interrupted++
	default:
		attempts := p.rehearsal.Attempts()
		a := attempts[slices.IndexFunc(attempts, func(a ledger.Attempt) bool { return a.ID == o.Attempt })]
		return fmt.Errorf("the attempt %s ended as %s: %s", o.Attempt, o.Status, a.Result.Reason)
	}
	return nil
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
func (p *pilot) join(ctx context.Context, b *bot) error {
	enrolment, err := p.hub.Enrol(ctx, p.rehearsal.Invitation, wire.Application{})
	if err != nil {
		return err
	}
	b.token, p.bots = enrolment.Token, append(p.bots, b)
	for err = b.connect(ctx); err == nil && b.inIntake(); {
		if _, err = b.act(ctx); err == nil {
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
			switch t := b.waitsFor(); {
			case b.done():
			case b.status.Halt == wire.NotReady:
				return errors.New("a remote agent has disconnected")
			case t.IsZero():
				return fmt.Errorf("%s is stuck in the phase %s", b.status.Participant, b.status.Phase)
			default:
				times = append(times, t)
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
		if b.done() {
			continue
		}
		if err := b.refresh(ctx); err != nil {
			return false, err
		}
	}
	// One whose trial a partner starts in this round acts in the next, however
	// soon the trial ends.
	for _, b := range slices.DeleteFunc(slices.Clone(p.bots), func(b *bot) bool { return !b.hasTurn() }) {
		did, err := p.turn(ctx, b)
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

func (p *pilot) turn(ctx context.Context, b *bot) (did bool, err error) {
	if p.faults == nil {
		return b.act(ctx)
	}
	if did, err = p.faults.strike(ctx, b); err == nil && !did {
		_, err = b.act(ctx)
	}
	if err != nil {
		return false, err
	}
	return true, p.faults.playLive(ctx, p.bots)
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
