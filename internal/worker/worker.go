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
	Dir   string // the data folder, which takes the recordings
	URL   string // where players reach [Worker.Handler]
}

// A Worker runs trials, each in a goroutine of its own.
type Worker struct {
	config  Config
	epoch   time.Time
	ctx     context.Context // of every trial
	stop    context.CancelCauseFunc
	running sync.WaitGroup

	mu      sync.Mutex
	trials  map[string]*trial.Trial
	started int
}

// Start begins to take jobs from the bus.
func Start(config Config) (*Worker, error) {
	w := &Worker{config: config, epoch: time.Now(), trials: map[string]*trial.Trial{}}
	w.ctx, w.stop = context.WithCancelCause(context.Background())
	return w, config.Bus.TakeJobs(w.take)
}

// Close interrupts every trial, and returns when each is recorded and reported.
func (w *Worker) Close() {
	w.mu.Lock()
	w.stop(errors.New("the server was shut down"))
	w.mu.Unlock()
	w.running.Wait()
}

func (w *Worker) take(job dispatch.Job) (dispatch.Placement, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	here, attempt := dispatch.Placement{URL: w.config.URL}, job.Spec.Attempt
	switch {
	case w.trials[attempt] != nil:
		return here, nil
	case w.ctx.Err() != nil:
		return here, context.Cause(w.ctx)
	case len(w.trials) >= maxTrials:
		return here, fmt.Errorf("the worker is full, with %d trials", maxTrials)
	case !filepath.IsLocal(job.Recording):
		return here, fmt.Errorf("the recording %q would lie outside the data folder", job.Recording)
	}

	// Multiples of the golden ratio spread evenly, however many there are.
	_, phase := math.Modf(float64(w.started) * math.Phi)
	t, err := trial.New(job.Spec, w.config.Games, trial.Options{
		Epoch: w.epoch, Phase: phase,
		Record: func() (io.WriteCloser, error) { return createDurable(filepath.Join(w.config.Dir, job.Recording)) },
	})
	if err != nil {
		return here, err
	}
	w.started++
	w.trials[attempt] = t
	w.running.Go(func() {
		w.report(attempt, t.Run(w.ctx))
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.trials, attempt)
	})
	return here, nil
}

// report keeps trying until the hub has stored the result or the worker is
// closed. Even then it is not lost, since a hub that starts reads it from the
// recording.
func (w *Worker) report(attempt string, result recording.Result) {
	for wait := time.Second; ; wait = min(2*wait, 30*time.Second) {
		err := w.config.Bus.Report(context.Background(), dispatch.Report{Attempt: attempt, Result: result})
		if err == nil {
			return
		}
		slog.Error("the hub has not stored a result", "attempt", attempt, "error", err)
		select {
		case <-w.ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

// Handler serves the trial socket.
func (w *Worker) Handler() http.Handler { return socket.Handler(limits, w.admit) }

func (w *Worker) admit(token string) (socket.Peer[wire.ToTrial, wire.FromTrial], error) {
	ticket, err := w.config.Key.Check(token)
	if err != nil {
		return nil, wire.Errorf(wire.CodeDenied, "the ticket is not valid (%v); ask the lobby for another", err)
	}
	w.mu.Lock()
	t := w.trials[ticket.Attempt]
	w.mu.Unlock()
	if t == nil {
		return nil, wire.Errorf(wire.CodeOver, "this trial has ended")
	}
	return t.Join(ticket.Seat)
}
