package hub

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/salvage"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

const (
	// usualPatience is how long a worker may be out of touch before its trials are played again.
	usualPatience = 30 * time.Second

	// People are told of a wait for a worker that lasts longer than noticeable, and
	// are given back the time of one that lasts longer than a pulse.
	noticeable = time.Second

	workerLost = "its worker was lost"
)

// An attempt is one that is running.
type attempt struct {
	*ledger.Attempt
	study *openStudy
	stamp string

	queued  time.Time               // since when it has lacked a worker, or zero
	giveUp  context.CancelCauseFunc // on finding one
	leavers []*person               // who leave the study once that has ended it
	url     string                  // of its worker, once one has taken it
	trouble wire.Trouble
	excused bool // nobody is to blame for leaving it, since the hub or the worker was away

	advised int // the number of the latest piece that is stored
}

// stamp tells an attempt from any that another folder, or this one before a restore, gave the same ID.
func stamp(a *ledger.Attempt) string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Append(nil, a.ID, a.Plan.Seed, a.Arranged.UnixNano())))
}

// place finds an attempt a worker, in the background.
func (h *Hub) place(a *attempt, job dispatch.Job) {
	var near []string
	for _, p := range a.study.PeopleIn(a.Attempt) {
		for _, m := range append(p.Others(), p) {
			if v := h.people[m.Token].visit; v != nil {
				near = append(near, v.address)
			}
		}
	}
	job.Stamp, job.Key = a.stamp, h.config.Key.For(a.ID)
	ctx, giveUp := context.WithCancelCause(h.open)
	a.queued, a.giveUp = time.Now(), giveUp
	h.submitting.Go(func() {
		defer giveUp(nil)
		switch placement, err := h.pool.Place(ctx, job, near); {
		case errors.Is(err, dispatch.ErrUnsure) && h.open.Err() != nil: // the next hub will find out
		case err != nil && ctx.Err() != nil:
			h.endUnplayed(a, recording.Cancelled, context.Cause(ctx).Error())
		case err != nil:
			h.endUnplayed(a, recording.Failed, "no worker took the trial: "+err.Error())
		default:
			h.placed(a, &job, placement.URL)
			if cause := context.Cause(ctx); cause != nil && h.open.Err() == nil { // it was given up a moment too late
				_ = h.pool.Order(h.open, a.stamp, dispatch.Order{Attempt: a.ID, Stop: cause.Error()}) // or else it ends for want of players
			}
		}
	})
}

func (h *Hub) placed(a *attempt, job *dispatch.Job, url string) {
	if seen, elsewhere := h.pool.Locate(a.stamp); elsewhere {
		url = seen.URL
	}
	if err := h.remotes.Offer(&job.Spec, h.config.Key, url); err != nil {
		slog.Error("could not offer a seat to a remote agent", "attempt", a.ID, "error", err)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.running[a.ID] != a { // it was that quick
		h.pool.Forget(a.stamp)
		return
	}
	s, waited := a.study, time.Since(a.queued)
	h.metrics.waits.Observe(waited.Seconds())
	if waited > pulseEvery && s.rehearsal == nil {
		var entries []*ledger.Entry
		for _, p := range s.PeopleIn(a.Attempt) {
			entries = append(entries, &ledger.Entry{At: s.Now(), Participant: p.ID, Team: a.Team, Fact: ledger.Fact{Outage: &ledger.Outage{From: a.Arranged}}})
		}
		err := s.Append(nil, entries)
		s.log(err)
		if err == nil {
			s.log(s.Stored(entries...))
		}
	}
	a.queued = time.Time{}
	a.tell(url, "")
}

// queuedFor returns their attempt if it has yet to find a worker, or nil.
func (p *person) queuedFor() *attempt {
	if record := p.Running(); record != nil && !p.study.hub.running[record.ID].queued.IsZero() {
		return p.study.hub.running[record.ID]
	}
	return nil
}

// tell passes on to an attempt's people any change in where and how it stands.
func (a *attempt) tell(url string, trouble wire.Trouble) {
	if url == a.url && trouble == a.trouble {
		return
	}
	a.url, a.trouble = url, trouble
	for _, p := range a.study.PeopleIn(a.Attempt) {
		a.study.Touch(p)
	}
	_ = a.study.notify(nil)
}

// endUnplayed keeps trying to store that an attempt never ran, since its people can do
// nothing until it has ended. After a restart, settling does that.
func (h *Hub) endUnplayed(a *attempt, status recording.Status, reason string) {
	report := dispatch.Report{Attempt: a.ID, Result: recording.Result{Status: status, Reason: reason}}
	for h.takeReport(report) != nil && h.open.Err() == nil {
		time.Sleep(time.Second)
	}
}

// mindAttempts tells people of any trouble with theirs, and ends those whose workers are lost.
func (h *Hub) mindAttempts() {
	connected := h.config.Bus.Conn().IsConnected()
	for _, a := range h.running {
		seen, elsewhere := h.pool.Locate(a.stamp)
		if !elsewhere {
			seen.URL, seen.Silent = a.url, !connected
		}
		switch {
		case !a.queued.IsZero() && time.Since(a.queued) > noticeable:
			a.tell("", wire.NoWorker)
		case !a.queued.IsZero():
		case h.fault == wire.NoDatabase:
			a.tell(seen.URL, wire.CannotStore)
		case seen.Missing > h.config.Patience:
			a.study.log(h.lose(a))
		case seen.Silent:
			a.excused = true
			a.tell(seen.URL, wire.OutOfTouch)
		default:
			a.tell(seen.URL, "")
		}
	}
}

// lose gives up on an attempt's worker. If that comes back, see [Hub.takeLate].
func (h *Hub) lose(a *attempt) error {
	// The files may have come, just before the database or an earlier hub went.
	result, written, err := salvage.Result(h.config.Store.Path(a.Recording))
	if err != nil {
		return err
	} else if written.IsZero() {
		result = recording.Result{Status: recording.Interrupted, Reason: workerLost}
	}
	return h.end(a, result)
}

// settle gives a result to each attempt that was running when a hub died, unless a
// worker elsewhere has it.
func (h *Hub) settle(ctx context.Context) error {
	st := h.config.Store
	attempts, err := st.RunningAttempts(ctx)
	if err != nil {
		return err
	}
	for _, a := range attempts {
		if elsewhere, err := h.pool.Recall(ctx, stamp(a)); err != nil {
			return fmt.Errorf("asking the bus who has the attempt %s: %w", a.ID, err)
		} else if elsewhere {
			continue
		}
		result, ended, err := salvage.Result(st.Path(a.Recording))
		if err != nil {
			return err
		} else if ended.IsZero() {
			ended = a.Arranged
		}
		if err := st.EndAttempt(ctx, a, result, ended); err != nil {
			return err
		}
		slog.Warn("settled an attempt that was running when the server stopped", "attempt", a.ID, "status", result.Status, "ticks", result.Ticks)
	}
	return nil
}

// adopt takes on the attempts that [Hub.settle] has left running.
func (s *openStudy) adopt(past ledger.Records) {
	for _, record := range past.Attempts {
		if record.Result.Status == ledger.Running {
			seen, _ := s.hub.pool.Locate(stamp(record))
			s.hub.running[record.ID] = &attempt{Attempt: record, study: s, stamp: stamp(record), url: seen.URL, excused: true}
		}
	}
	for _, e := range past.Entries {
		if e.Advised != nil && s.hub.running[e.Advised.Attempt] != nil {
			s.hub.running[e.Advised.Attempt].advised = e.Advised.Number
		}
	}
}

// Drain starts no more trials, and returns when those that have started are stored, or ctx ends.
func (h *Hub) Drain(ctx context.Context) {
	h.pool.Stop()
	for ; ctx.Err() == nil; time.Sleep(sweepEvery / 5) {
		h.mu.Lock()
		started := len(h.running) - h.queued(0)
		h.mu.Unlock()
		if started == 0 {
			return
		}
	}
}

// queued counts the attempts that have waited for a worker for at least some time.
func (h *Hub) queued(least time.Duration) (n int) {
	for _, a := range h.running {
		if !a.queued.IsZero() && time.Since(a.queued) >= least {
			n++
		}
	}
	return n
}

func (h *Hub) poolAlerts() (alerts []string) {
	if !h.config.Bus.Conn().IsConnected() {
		return []string{"The NATS server is not answering. Trials that are running go on, and are stored when it is back. No new one starts."}
	}
	places := 0
	for _, w := range h.pool.Workers() {
		if w.Silent && (w.Station == nil || w.Holds != nil) {
			alerts = append(alerts, fmt.Sprintf("The worker %s is out of touch. Any trial that it had is played again after %v, unless it comes back.", w.Name, h.config.Patience))
		} else if !w.Silent && !w.Draining && w.Station == nil {
			places += w.Capacity
		}
	}
	if n := h.queued(noticeable); n > 0 {
		alerts = append(alerts, fmt.Sprintf("Trials that are waiting for a worker: %d. The workers have %d places in all, and any that is free is on one that is "+
			"strained, short of disk space, or without the trial's game or agents. Start another worker, or let them wait their turn.", n, places))
	}
	return alerts
}
