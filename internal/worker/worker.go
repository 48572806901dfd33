// Package worker runs the trials that a hub submits, and seats their players.
package worker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"net/http"
	"path/filepath"
	"sync"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/socket"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

const maxTrials = 1000

// Patience is short, since a player who falls silent may be holding keys.
var limits = socket.Limits{Message: 16 << 10, Patience: 1500 * time.Millisecond}

// Config says where a worker stands.
type Config struct {
	Bus   *dispatch.Bus
	Games game.Catalog
	Key   dispatch.Key
	URL   string // where players reach [Worker.Handler]

	// Path locates a recording that a job names.
	Path func(name string) string

	// Programs holds the commands that the machine's owner has bound.
	Programs map[string]actor.Source
}

// A Worker runs trials, each in a goroutine of its own.
type Worker struct {
	config  Config
	epoch   time.Time
	ctx     context.Context // of every trial
	stop    context.CancelCauseFunc
	runners sync.WaitGroup

	mu      sync.Mutex
	trials  map[string]*running
	started int
}

type running struct {
	*trial.Trial
	stop context.CancelCauseFunc
}

// Start begins to take jobs from the bus.
func Start(config Config) (*Worker, error) {
	w := &Worker{config: config, epoch: time.Now(), trials: map[string]*running{}}
	w.ctx, w.stop = context.WithCancelCause(context.Background())
	return w, errors.Join(config.Bus.TakeOrders(w.obey), config.Bus.TakeJobs(w.take))
}

// Close interrupts every trial, and returns when each is recorded and reported.
func (w *Worker) Close() {
	w.mu.Lock()
	w.stop(errors.New("the server was shut down"))
	w.mu.Unlock()
	w.runners.Wait()
}

// take is called for one job at a time.
func (w *Worker) take(job dispatch.Job) (dispatch.Placement, error) {
	here, attempt := dispatch.Placement{URL: w.config.URL}, job.Spec.Attempt
	if w.find(attempt) != nil {
		return here, nil
	}
	advice := newRelay()
	t, err := w.prepare(job, advice) // without the lock, since a long branch takes a second
	if err != nil {
		return here, err
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ctx.Err() != nil {
		return here, context.Cause(w.ctx)
	} else if len(w.trials) >= maxTrials {
		return here, fmt.Errorf("the worker is full, with %d trials", maxTrials)
	}
	w.started++
	ctx, stop := context.WithCancelCause(w.ctx)
	w.trials[attempt] = &running{t, stop}
	w.runners.Go(func() {
		defer stop(nil)
		if !job.Spec.Lockstep {
			w.runners.Go(func() { advice.run(ctx, w.config.Bus, attempt) })
		}
		result := t.Run(ctx)
		w.report(dispatch.Report{Attempt: attempt, Advice: advice.pending(), Result: result})
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.trials, attempt)
	})
	return here, nil
}

func (w *Worker) prepare(job dispatch.Job, advice *relay) (*trial.Trial, error) {
	path, err := w.locate(job.Recording)
	if err != nil {
		return nil, err
	}
	// Multiples of the golden ratio spread evenly, however many there are.
	_, phase := math.Modf(float64(w.started) * math.Phi)
	return trial.New(job.Spec, w.config.Games, trial.Options{
		Epoch: w.epoch, Phase: phase, Programs: w.config.Programs, Advised: advice.add,
		Record:     func() (io.WriteCloser, error) { return createDurable(path, !job.Spec.Lockstep) },
		Transcript: func() (io.WriteCloser, error) { return createDurable(annex.Transcript(path), true) },
		Open: func(name string) (*recording.Reader, error) {
			path, err := w.locate(name)
			if err != nil {
				return nil, err
			}
			return recording.Open(path)
		},
	})
}

func (w *Worker) locate(name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", fmt.Errorf("the recording %q would lie outside the data folder", name)
	}
	return w.config.Path(name), nil
}

func (w *Worker) find(attempt string) *running {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.trials[attempt]
}

func (w *Worker) obey(o dispatch.Order) {
	switch t := w.find(o.Attempt); {
	case t == nil: // it has just ended
	case o.Stop != "":
		t.stop(errors.New(o.Stop))
	default:
		t.Hold(o.Hold)
	}
}

// report keeps trying until the hub has stored the result or the worker is
// closed. Even then it is not lost, since a hub that starts reads it from the
// recording.
func (w *Worker) report(r dispatch.Report) {
	for wait := time.Second; ; wait = min(2*wait, 30*time.Second) {
		err := w.config.Bus.Report(context.Background(), r)
		if err == nil {
			return
		}
		slog.Error("the hub has not stored a result", "attempt", r.Attempt, "error", err)
		select {
		case <-w.ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

// Handler serves the trial socket.
func (w *Worker) Handler() http.Handler {
	return Handler(w.config.Key, func(attempt string) *trial.Trial {
		if t := w.find(attempt); t != nil {
			return t.Trial
		}
		return nil
	})
}

// Handler serves the trial socket for any trials, which find returns while they run.
func Handler(key dispatch.Key, find func(attempt string) *trial.Trial) http.Handler {
	return socket.Handler(limits, func(token string) (socket.Peer[wire.ToTrial, wire.FromTrial], error) {
		ticket, err := key.Check(token)
		if err != nil {
			return nil, wire.Errorf(wire.CodeDenied, "the ticket is not valid (%v); ask the lobby for another", err)
		}
		switch t := find(ticket.Attempt); {
		case t == nil:
			return nil, wire.Errorf(wire.CodeOver, "this trial has ended")
		case ticket.Watch && ticket.Blind:
			return t.WatchBlind()
		case ticket.Watch:
			return t.Watch()
		case ticket.Remote:
			return t.Connect(ticket.Seat)
		default:
			return t.Join(ticket.Seat)
		}
	})
}
