// Package worker runs the trials that a hub submits, and seats their players.
package worker

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/metronome"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/internal/typed"
	"github.com/drillhall/drillhall/internal/voice"
	"github.com/drillhall/drillhall/recording"
	"golang.org/x/time/rate"
)

// closingLimit is how long a worker that is closed goes on trying to report.
const closingLimit = 10 * time.Second

// Config says where a worker stands.
type Config struct {
	Bus   *dispatch.Bus
	Games game.Catalog

	// Programs holds the commands that the machine's owner has bound.
	Programs map[string]actor.Source

	// Capacity is how many trials it takes from a pool. Unless it is Unguarded, it
	// takes fewer while its timers are running late.
	Capacity  int
	Unguarded bool

	// Voice carries calls. Without it, people who would talk can only type.
	Voice *voice.Exchange

	// A resident worker has these three.
	Key  dispatch.Key
	URL  string                   // where players reach [Worker.Handler]
	Path func(name string) string // locates a recording that a job names

	// Any other has this.
	Remote *Remote
}

// Remote describes a worker in a process of its own. Its members are as in [dispatch.Beat].
type Remote struct {
	Name, Address, URL string
	Station            []string

	// Dir keeps trials until the hub has stored them. None is taken while its disk
	// has less than MinFree bytes of room.
	Dir     string
	MinFree uint64
}

// A Worker runs trials, each in a goroutine of its own.
type Worker struct {
	config    Config
	contact   dispatch.Contact
	metronome *metronome.Metronome
	ctx       context.Context // of every trial
	lastCall  context.Context // of every report
	stop      context.CancelCauseFunc
	runners   sync.WaitGroup
	started   int
	setups    trial.Setups

	changed     chan struct{}
	drive       *drive
	delivering  chan struct{}
	undelivered rate.Sometimes

	mu                sync.Mutex
	trials            map[string]*running
	held              map[holding]bool // from when a job is taken until it is stored
	probes            gauge
	draining, noSpace bool
}

type running struct {
	*trial.Trial
	stop context.CancelCauseFunc
	key  dispatch.TicketKey
	live bool
}

type holding struct{ attempt, stamp string }

// Start reports whatever an earlier run left in the outbox, and begins to take jobs from the bus.
func Start(config Config) (w *Worker, err error) {
	w = &Worker{
		config: config, contact: dispatch.Contact{ID: dispatch.Resident, URL: config.URL},
		metronome: metronome.New(), trials: map[string]*running{}, held: map[holding]bool{},
		changed: make(chan struct{}, 1), drive: &drive{syncing: make(chan struct{}, maxSyncing)}, delivering: make(chan struct{}, maxDelivering),
		undelivered: rate.Sometimes{Interval: 10 * time.Second},
	}
	w.ctx, w.stop = context.WithCancelCause(context.Background())
	w.lastCall = lastCall(w.ctx, closingLimit)
	var left []docket
	if config.Remote != nil {
		w.contact = dispatch.Contact{ID: strings.ToLower(rand.Text()[:12]), Address: config.Remote.Address, URL: config.Remote.URL}
		if left, err = w.leftovers(); err != nil {
			return w, err
		}
	}
	w.mu.Lock()
	for _, d := range left {
		w.hold(holding{d.Report.Attempt, d.Report.Stamp}, func() docket { return d })
	}
	w.mu.Unlock()
	if err := errors.Join(config.Bus.TakeOrders(w.contact.ID, w.obey), config.Bus.TakeJobs(w.contact.ID, w.take)); err != nil {
		return w, err
	}
	w.beat(false)
	w.runners.Go(w.pulse)
	return w, nil
}

// Drain takes no more jobs, and returns when the hub has stored all that were taken, or ctx ends.
func (w *Worker) Drain(ctx context.Context) {
	w.mu.Lock()
	w.draining = true
	w.mu.Unlock()
	w.change()
	for w.Unstored() > 0 && ctx.Err() == nil {
		time.Sleep(probeEvery)
	}
}

// Unstored counts the jobs that it has taken, and that the hub has yet to store.
func (w *Worker) Unstored() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.held)
}

// Close interrupts every trial, and returns when each is recorded, and reported if it can be.
func (w *Worker) Close() {
	w.mu.Lock()
	w.stop(errors.New("the server was shut down"))
	w.mu.Unlock()
	w.runners.Wait()
	w.beat(true)
}

// take is called for one job at a time.
func (w *Worker) take(job dispatch.Job) (here dispatch.Placement, err error) {
	here.URL = w.config.URL
	attempt := job.Spec.Attempt
	d, file, err := w.newDocket(job)
	if err != nil {
		return here, err
	}
	if repeated, err := w.admit(job); repeated || err != nil {
		return here, err
	}
	advice := newRelay()
	t, err := w.prepare(job, file, advice) // without the lock, since a long branch takes a second
	if err != nil {
		return here, err
	}
	if err := w.claim(job, d); err != nil {
		return here, err
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ctx.Err() != nil {
		return here, context.Cause(w.ctx)
	}
	w.started++
	ctx, stop := context.WithCancelCause(w.ctx)
	live, coached := !job.Spec.Lockstep, slices.ContainsFunc(job.Spec.Seats, func(s trial.Seat) bool { return s.Coaches() })
	w.trials[attempt] = &running{t, stop, job.Key, live}
	w.hold(holding{attempt, job.Stamp}, func() docket {
		if live {
			defer w.metronome.Use()()
		}
		if live && coached {
			w.runners.Go(func() { advice.run(ctx, w.config.Bus, d.Report) })
		}
		ended := d
		ended.Report.Result = t.Run(ctx)
		ended.Report.Advice = advice.pending()
		stop(nil)
		w.mu.Lock()
		delete(w.trials, attempt)
		w.mu.Unlock()
		w.change()
		w.drive.syncing <- struct{}{}
		defer func() { <-w.drive.syncing }()
		_ = w.file(ended) // the recording has the result too
		return ended
	})
	return here, nil
}

// admit also reports whether the job has been taken before.
func (w *Worker) admit(job dispatch.Job) (repeated bool, _ error) {
	capacity := w.config.Capacity
	if job.Stamp == "" { // no other worker could run it
		capacity = max(capacity, UsualCapacity())
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.held[holding{job.Spec.Attempt, job.Stamp}]:
		return true, nil
	case w.trials[job.Spec.Attempt] != nil, w.room(capacity) == 0:
		return false, dispatch.ErrFull
	}
	return false, nil
}

// claim refuses as a full worker does, so that the job goes to another.
func (w *Worker) claim(job dispatch.Job, d docket) error {
	var err error
	if w.config.Remote != nil { // a broken disk is better found while the job can still go elsewhere
		err = os.MkdirAll(w.folder(job.Stamp), 0o700)
	}
	if err == nil {
		err = w.config.Bus.Claim(w.ctx, job, w.contact)
	}
	if err == nil {
		err = w.file(d)
	}
	if err != nil {
		slog.Warn("did not take a job", "attempt", job.Spec.Attempt, "error", errors.Join(err, w.discard(d)))
		return dispatch.ErrFull
	}
	return nil
}

// hold delivers what run returns, in the background. The caller has the lock.
func (w *Worker) hold(h holding, run func() docket) {
	w.held[h] = true
	w.change()
	w.runners.Go(func() {
		if w.deliver(run()) {
			w.mu.Lock()
			defer w.mu.Unlock()
			delete(w.held, h)
		}
	})
}

func (w *Worker) prepare(job dispatch.Job, path string, advice *relay) (*trial.Trial, error) {
	// Multiples of the golden ratio spread evenly, however many there are.
	_, phase := math.Modf(float64(w.started) * math.Phi)
	live := !job.Spec.Lockstep // so that no closure keeps the job
	return trial.New(job.Spec, w.config.Games, trial.Options{
		Epoch: w.metronome.Epoch, Phase: phase, Setups: &w.setups, Programs: w.config.Programs, Advised: advice.add, Direct: w.config.Bus.Direct,
		Record:     func() (io.WriteCloser, error) { return w.drive.create(path, live) },
		Transcript: func() (io.WriteCloser, error) { return w.drive.create(annex.Transcript(path), true) },
		Voice: voice.Options{
			Exchange: w.config.Voice,
			Log:      func() (io.WriteCloser, error) { return w.drive.create(annex.Talk(path), true) },
			Audio:    func(seat int) (io.WriteCloser, error) { return w.drive.create(annex.Audio(path, seat), false) },
		},
		Open: func(name string) (*recording.Reader, error) {
			path, err := w.locate(name)
			if err != nil {
				return nil, err
			}
			return recording.Open(path)
		},
		Typed: func(name string) (typed.Words, error) { return typed.Read(w.config.Path(name)) }, // after Open
	})
}

func (w *Worker) locate(name string) (string, error) {
	if w.config.Remote != nil {
		return "", errors.New("only the hub's own worker can open its recordings")
	} else if !filepath.IsLocal(name) {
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
