package replay

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"regexp"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/group"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// The limits: on the branches of one recording, and on those that run at once.
const maxBranches, maxRunning = 200, 8

// A branch is one that is running.
type branch struct {
	url    string // of its worker, once one has taken it
	ended  chan struct{}
	result recording.Result // once it has
}

func (b *branch) await(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-b.ended:
		return nil
	}
}

// branches lists those that have a file.
func branches(s subject) []Link {
	links := []Link{}
	for n := 1; n <= maxBranches; n++ {
		id := annex.Branch(s.id, n)
		switch r, err := recording.Open(branchPath(s, n)); {
		case errors.Is(err, os.ErrNotExist):
		case err != nil:
			links = append(links, Link{ID: id, Detail: "cannot be opened"})
		default:
			r.Close()
			if r.Header.Parent != nil {
				links = append(links, Link{id, r.Header.Parent.Tick, players(r.Header.Cast)})
			}
		}
	}
	return links
}

func branchPath(parent subject, n int) string {
	return annex.Branch(annex.Stem(parent.path), n) + recording.Ext
}

func (t *Theatre) branch(s subject) (any, error) {
	fork, err := route.Body[Fork](s.Request)
	if err != nil {
		return nil, err
	}
	return t.Branch(s.Context(), s.Shelf, s.id, fork)
}

// Branch starts one. If it has no people, it returns when the game has been played.
func (t *Theatre) Branch(ctx context.Context, shelf Shelf, id string, fork Fork) (*Branching, error) {
	parent, err := t.locate(Call{Shelf: shelf}, id)
	if err != nil {
		return nil, err
	}
	spec, people, err := t.specify(parent, fork)
	if err != nil {
		return nil, err
	}
	child, b, err := t.reserve(parent)
	if err != nil {
		return nil, err
	}
	spec.Attempt = child.id
	placement, err := t.config.Bus.Submit(context.WithoutCancel(ctx), dispatch.Job{Spec: spec, Recording: child.name})
	if err != nil {
		t.ended(dispatch.Report{Attempt: child.id})
		return nil, route.Invalidf("The branch could not start: %v.", err)
	}
	t.mu.Lock()
	b.url = placement.URL
	t.mu.Unlock()

	if !spec.Lockstep {
		return &Branching{ID: child.id, People: people}, nil
	}
	if err := b.await(ctx); err != nil {
		return nil, err
	} else if b.result.Status != recording.Completed {
		return nil, route.Invalidf("The branch ended early, at tick %d: %s.", b.result.Ticks, b.result.Reason)
	}
	return &Branching{child.id, people, b.result.Scores}, nil
}

// IsPerson reports whether one of [Fork.Holders] is.
var IsPerson = regexp.MustCompile(`^person-[1-9]\d?$`).MatchString

// specify also returns the number of each person's seat.
func (t *Theatre) specify(parent subject, fork Fork) (spec trial.Spec, people map[string]int, _ error) {
	tape, err := t.tapes.get(parent)
	if err != nil {
		return spec, nil, err
	}
	setup, err := t.config.Games.Load(tape.Config)
	if err != nil {
		return spec, nil, route.Invalidf("This recording cannot be branched: %v.", err)
	} else if fork.Tick < 0 || fork.Tick > tape.last() {
		return spec, nil, route.Invalidf("The tick is from 0 to %d, not %d.", tape.last(), fork.Tick)
	}
	all := parts(tape.Cast, setup.Spec)
	names := group.With(choice.Names(all, func(v Viewpoint) string { return v.Name }))
	for _, name := range slices.Sorted(maps.Keys(fork.Holders)) {
		if _, err := choice.Find(names, func(s string) string { return s }, name, "The recording has no role"); err != nil && name != "" {
			return spec, nil, route.Invalidf("%v.", err)
		}
	}

	spec = trial.Spec{
		Config: tape.Config, Seed: tape.Seed, Branch: &trial.Branch{Recording: parent.name, Tick: fork.Tick},
		Interpolate: true, Absence: trial.Informal,
	}
	people = map[string]int{}
	for _, part := range all {
		role := game.Role{Name: part.Name, Controls: part.Controls}
		own, _ := group.Find(fork.Holders, part.Name)
		switch holder := cmp.Or(own, fork.Holders[""], trial.Yoked); {
		case holder == trial.Yoked:
			spec.Seats = append(spec.Seats, trial.AgentSeat(role, holder))
			spec.Seats[len(spec.Seats)-1].Yoke = parent.name
		case !IsPerson(holder):
			spec.Seats = append(spec.Seats, trial.AgentSeat(role, holder))
		default:
			if _, seated := people[holder]; !seated {
				people[holder] = len(spec.Seats)
				spec.Seats = append(spec.Seats, trial.Seat{Seat: recording.Seat{Player: holder}})
			}
			spec.Seats[people[holder]].AddRole(role, setup.Spec)
		}
	}
	spec.Lockstep = len(people) == 0
	return spec, people, nil
}

// reserve takes the first number that neither a file nor a running branch has.
func (t *Theatre) reserve(parent subject) (subject, *branch, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.running) >= maxRunning {
		return subject{}, nil, wire.Errorf(wire.CodeFlood, "%d branches are being played. Wait for one to end.", maxRunning)
	}
	for n := 1; n <= maxBranches; n++ {
		id := annex.Branch(parent.id, n)
		if _, err := os.Stat(branchPath(parent, n)); err == nil || t.running[id] != nil {
			continue
		}
		child, err := t.locate(parent.Call, id)
		if err == nil {
			t.running[id] = &branch{ended: make(chan struct{})}
		}
		return child, t.running[id], err
	}
	return subject{}, nil, route.Invalidf("A recording can have up to %d branches.", maxBranches)
}

func (t *Theatre) ended(r dispatch.Report) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if b := t.running[r.Attempt]; b != nil {
		b.result = r.Result
		close(b.ended)
		delete(t.running, r.Attempt)
	}
}

// seat gives out a ticket to a running branch.
func (t *Theatre) seat(s subject) (any, error) {
	const most = 1000 // the worker knows which there are
	seat, err := whole("seat", s.PathValue("seat"), most)
	if err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	b := t.running[s.id]
	if b == nil || b.url == "" {
		return nil, wire.Errorf(wire.CodeOver, "That branch is no longer being played.")
	}
	ticket, err := t.config.Key.Sign(dispatch.Ticket{Attempt: s.id, Seat: seat})
	return wire.Seat{Attempt: s.id, URL: b.url, Ticket: ticket}, err
}

// stop ends a running branch, and returns once what was played of it is on disk.
func (t *Theatre) stop(s subject) (any, error) {
	return struct{}{}, t.halt(s.Context(), s.id, "it was stopped")
}

func (t *Theatre) halt(ctx context.Context, id, reason string) error {
	t.mu.Lock()
	b := t.running[id]
	t.mu.Unlock()
	if b == nil {
		return nil
	}
	if err := t.config.Bus.Order(ctx, dispatch.Order{Attempt: id, Stop: reason}); err != nil {
		return err
	}
	return b.await(ctx)
}

// Drop stops the branches of some attempts and empties the theatre's memory, so
// that nothing of them is written or shown once they are erased.
func (t *Theatre) Drop(ctx context.Context, attempts []string) (err error) {
	t.tapes.clear()
	t.mu.Lock()
	running := slices.Collect(maps.Keys(t.running))
	t.mu.Unlock()
	for _, id := range running {
		if slices.Contains(attempts, annex.RootID(id)) {
			err = errors.Join(err, t.halt(ctx, id, "one of its players withdrew"))
		}
	}
	return err
}
