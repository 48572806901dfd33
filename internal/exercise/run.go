package exercise

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/debrief"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/salvage"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// standIn is the agent that plays a part for which there is nobody.
const standIn = "expert"

// An unled exercise waits this long for its trainee, and can then be carried on.
const unledPatience = 10 * time.Minute

// A live is the run that a worker has, which is the last of its exercise's.
type live struct {
	id, url string
	held    bool
	doomed  bool          // its exercise is being deleted
	ended   chan struct{} // is closed when it has been settled
}

func (e *entry) state() State {
	switch {
	case e.live != nil && e.live.held:
		return Paused
	case e.live != nil:
		return Running
	case len(e.Runs) == 0:
		return Waiting
	case e.Rewound == nil && e.Runs[len(e.Runs)-1].Status == string(recording.Completed):
		return Completed
	}
	return Interrupted
}

// recordingOf returns a run's, from the data folder.
func recordingOf(run string) string { return path.Join(Dir, annex.RootID(run), run+recording.Ext) }

// specify seats the people in their order, then any trainer, and then the stand-ins.
func (h *Hall) specify(e *entry) (spec trial.Spec, setup *game.Setup, err error) {
	spec = trial.Spec{Seed: e.Seed, Interpolate: true, Asides: true}
	if err = h.read(e.ID, configFile, &spec.Config); err != nil {
		return spec, nil, err
	} else if setup, err = h.Games.Load(spec.Config); err != nil {
		return spec, nil, route.Invalidf("This exercise can no longer be played: %v.", err)
	}
	if e.Unled {
		spec.Absence = trial.Absence{Pause: true, Grace: unledPatience, Arrival: unledPatience}
	}
	roles := slices.Clone(setup.Spec.Roles)
	for n, p := range e.People {
		seat := trial.Seat{Seat: recording.Seat{Player: fmt.Sprintf("person-%d", n+1)}, Open: !e.Unled, Voice: e.Voice}
		roles = slices.DeleteFunc(roles, func(r game.Role) bool {
			if slices.Contains(p.Roles, r.Name) {
				seat.AddRole(r, setup.Spec)
			}
			return slices.Contains(p.Roles, r.Name)
		})
		if !e.partsOf(p)[0].Trainee {
			seat.Understudy = standIn
		}
		spec.Seats = append(spec.Seats, seat)
	}
	if trainer := setup.Spec.Outsiders[0]; !e.Unled {
		seat := trial.Seat{Seat: recording.Seat{Player: trainer.Name}, Open: true, Voice: e.Voice}
		seat.AddRole(trainer, setup.Spec)
		spec.Seats = append(spec.Seats, seat)
	}
	for _, role := range roles {
		spec.Seats = append(spec.Seats, trial.AgentSeat(role, standIn))
	}
	return spec, setup, nil
}

func (e *entry) partsOf(p Player) []Casting {
	return slices.DeleteFunc(slices.Clone(e.Parts), func(c Casting) bool { return !slices.Contains(p.Roles, c.ID) })
}

// Start begins an exercise, or carries it on from where it was interrupted. It does nothing to one that runs.
func (h *Hall) Start(ctx context.Context, id string) error {
	return h.order(id, func(e *entry) error {
		x := h.snapshot(e)
		switch x.State {
		case Waiting:
			return h.begin(ctx, e, Run{}, false)
		case Interrupted:
			if to := x.Rewound; to != nil {
				return h.begin(ctx, e, Run{Parent: to.Run, From: to.Time}, false)
			}
			last := x.Runs[len(x.Runs)-1]
			return h.begin(ctx, e, Run{Parent: last.ID, From: last.Length, Continues: true}, false)
		case Completed:
			return route.Invalidf("This exercise is over.")
		}
		return nil
	})
}

// Rewind ends any run that is being played, and begins another. If that one was paused, so is this.
func (h *Hall) Rewind(ctx context.Context, id string, to Rewind) error {
	return h.order(id, func(e *entry) error {
		x := h.snapshot(e)
		switch i := x.index(to.Run); {
		case i < 0 || to.Time < 0:
			return route.Invalidf("There is no such moment in this exercise.")
		case x.Runs[i].Status == string(recording.Completed) && to.Time >= x.Runs[i].Length:
			return route.Invalidf("That run was over at %s. Choose an earlier time.", cue.Clock(x.Runs[i].Length))
		}
		if err := h.checkRoom(len(x.Runs)); err != nil {
			return err
		} else if err := h.stop(ctx, e, "the trainer rewound it", false); err != nil {
			return err
		}
		// A run that was stopped in its countdown has left nothing but its parent.
		if last := x.Runs[len(x.Runs)-1]; last.ID == to.Run && e.index(to.Run) < 0 {
			to = Rewind{last.Parent, min(to.Time, last.From)}
		}
		return h.begin(ctx, e, Run{Parent: to.Run, From: to.Time}, x.State == Paused)
	})
}

func (h *Hall) checkRoom(runs int) error {
	if runs >= maxRuns {
		return route.Invalidf("An exercise can have up to %d runs, counting each time that one is carried on. Set up a new one.", maxRuns)
	} else if free, err := h.Store.Free(); err == nil && free < h.MinFree {
		return route.Invalidf("The server's disk is nearly full, so nothing more can be recorded.")
	}
	return nil
}

// begin plays a run, given where it comes from. It needs the entry's turn, and no run to
// be live. Nothing else then changes its runs.
func (h *Hall) begin(ctx context.Context, e *entry, run Run, held bool) error {
	spec, setup, err := h.specify(e)
	if err != nil {
		return err
	} else if err := h.checkRoom(len(e.Runs)); err != nil {
		return err
	}
	run.ID, run.Began = e.ID, h.Now().UTC()
	if run.Parent != "" {
		parent := e.Runs[e.index(run.Parent)]
		for n := 1; e.index(run.ID) >= 0 || slices.Contains(e.forgotten, run.ID); n++ {
			run.ID = annex.Branch(parent.ID, n)
		}
		tick := int(min(run.From/setup.Spec.Tick, game.Millis(parent.Ticks)))
		spec.Branch = &trial.Branch{Recording: recordingOf(parent.ID), Tick: tick}
		run.From = game.Millis(tick) * setup.Spec.Tick
	}
	spec.Attempt = run.ID

	// It is stored first, so that no recording is ever without its run.
	l := &live{id: run.ID, held: held, ended: make(chan struct{})}
	h.mu.Lock()
	e.Runs, e.live, e.Rewound = append(e.Runs, run), l, nil
	err = h.save(e)
	h.mu.Unlock()
	if err == nil && run.Continues {
		err = debrief.CarryMarks(h.Store.Path(recordingOf(run.Parent)), h.Store.Path(recordingOf(run.ID)), run.From)
	}
	var placement dispatch.Placement
	if ctx = context.WithoutCancel(ctx); err == nil {
		placement, err = h.Bus.Submit(ctx, dispatch.Job{Spec: spec, Recording: recordingOf(run.ID)})
	}
	if err != nil {
		h.settle(e, recording.Result{})
		return route.Invalidf("The exercise could not start: %v.", err)
	}
	h.mu.Lock()
	l.url = placement.URL
	h.mu.Unlock()
	return h.Bus.Order(ctx, dispatch.Order{Attempt: run.ID, Hold: held})
}

// Hold pauses an exercise, or lets it go on.
func (h *Hall) Hold(ctx context.Context, id string, on bool) error {
	return h.order(id, func(e *entry) error {
		h.mu.Lock()
		l := e.live
		h.mu.Unlock()
		if l == nil {
			return route.Invalidf("This exercise is not running.")
		} else if err := h.Bus.Order(ctx, dispatch.Order{Attempt: l.id, Hold: on}); err != nil {
			return err
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		l.held = on
		return nil
	})
}

// stop returns once any live run is on disk, and settled.
func (h *Hall) stop(ctx context.Context, e *entry, reason string, doomed bool) error {
	h.mu.Lock()
	l := e.live
	if l != nil {
		l.doomed = doomed
	}
	h.mu.Unlock()
	if l == nil {
		return nil
	}
	// An order is seen through even if whoever gave it has gone.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	if err := h.Bus.Order(ctx, dispatch.Order{Attempt: l.id, Stop: reason}); err != nil {
		return err
	}
	select {
	case <-l.ended:
		return nil
	case <-ctx.Done():
		return route.Invalidf("The exercise has not stopped yet. Try again.")
	}
}

// ended may hear of a run more than once.
func (h *Hall) ended(r dispatch.Report) {
	h.mu.Lock()
	e := h.exercises[annex.RootID(r.Attempt)]
	fresh := e != nil && e.live != nil && e.live.id == r.Attempt && r.Result.Status != "" && !h.closed
	h.mu.Unlock()
	if fresh {
		h.settle(e, r.Result)
	}
}

// settle gives the last run its result. One with no ticks is read from the recording,
// and a run that left none is forgotten.
func (h *Hall) settle(e *entry, result recording.Result) {
	h.mu.Lock()
	last := len(e.Runs) - 1
	run, doomed := e.Runs[last], e.live != nil && e.live.doomed
	h.mu.Unlock()
	file := h.Store.Path(recordingOf(run.ID))
	var err error
	if run.Ended = h.Now(); result.Ticks == 0 {
		result, run.Ended, err = salvage.Result(file)
	}
	run.Ended = run.Ended.UTC()
	run.Status, run.Reason, run.Ticks, run.Length = string(result.Status), result.Reason, result.Ticks, result.Duration
	if result.Status != recording.Cancelled && run.Length < run.From {
		run.Continues = false // since a crash has cut it short, and it must not hide its parent
	}
	if !doomed {
		run.Note = h.learn(e.Scenario, file)
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	if e.Runs[last] = run; result.Status == recording.Cancelled {
		e.Runs, e.forgotten = e.Runs[:last], append(e.forgotten, run.ID)
		err = errors.Join(err, os.RemoveAll(annex.Marks(file))) // which were only copies
		if run.Parent != "" && !run.Continues {
			e.Rewound = &Rewind{run.Parent, run.From}
		}
	}
	if err = errors.Join(err, h.save(e)); err != nil {
		slog.Error("could not store how an exercise ended; its recording has that too", "exercise", e.ID, "error", err)
	}
	if e.live != nil {
		close(e.live.ended)
		e.live = nil
	}
}

// learn adds a run's improvised answers to its scenario, and says what came of that.
func (h *Hall) learn(scenario, recording string) string {
	files, err := h.Library.FS(scenario)
	if err != nil {
		return "" // there will be no later run
	}
	name, content, added, err := h.World.Learn(files, recording)
	if err == nil && added > 0 {
		_, err = h.Library.Write(scenario, name, "", bytes.NewReader(content))
	}
	switch {
	case err != nil:
		return fmt.Sprintf("What was improvised could not be added to the scenario (%v). It is in the timeline.", err)
	case added > 0:
		return fmt.Sprintf("Improvised answers added to the scenario: %d.", added)
	}
	return ""
}

// seat returns nil unless a worker has the exercise. It needs the lock.
func (h *Hall) seat(e *entry, index int) (*wire.Seat, error) {
	if e.live == nil || e.live.url == "" {
		return nil, nil
	}
	ticket, err := h.Key.Sign(dispatch.Ticket{Attempt: e.live.id, Seat: index})
	return &wire.Seat{Attempt: e.live.id, URL: e.live.url, Ticket: ticket}, err
}

// Lead returns the trainer's seat, or in an unled exercise a spectator's.
// It waits for a run that is being prepared.
func (h *Hall) Lead(id string) (seat *wire.Seat, _ error) {
	err := h.order(id, func(e *entry) (err error) {
		h.mu.Lock()
		defer h.mu.Unlock()
		if seat, err = h.seat(e, len(e.People)); seat == nil {
			return wire.Errorf(wire.CodeOver, "This exercise is not running.")
		} else if e.Unled {
			seat.Ticket, err = h.Key.Sign(dispatch.Ticket{Attempt: seat.Attempt, Watch: true})
		}
		return err
	})
	return seat, err
}

func (x Exercise) index(run string) int {
	return slices.IndexFunc(x.Runs, func(r Run) bool { return r.ID == run })
}
