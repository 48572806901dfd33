// Package dispatch is all that a hub and its workers say to each other.
//
// Each worker sends a [Beat] every second. The hub's [Pool] offers a [Job] to one
// that has room, which must win a claim in JetStream before it starts, so no job
// runs twice. The worker sends a [Report] when the trial ends, again and again
// until the hub has stored it, with its files in JetStream's object store.
// Ticks never cross the bus: players go to the worker, with a ticket.
//
// One worker is [Resident]. It shares the hub's process and data folder, so it
// sends no files, and it alone can run a job that opens recordings.
package dispatch

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
	"github.com/nats-io/nats.go"
)

// Resident is the ID of the hub's own worker.
const Resident = "resident"

// A Job asks for an attempt to be run. Submitting one that is running starts nothing.
type Job struct {
	Spec      trial.Spec `json:"spec"`
	Recording string     `json:"recording"` // where it goes: a slash-separated path from the data folder

	// The rest is for a job that goes to a [Pool]. The attempt's name may come again, as
	// after a restore, but never its Stamp, which is letters and digits.
	Stamp string    `json:"stamp,omitempty"`
	Key   TicketKey `json:"key,omitempty"`
	Offer uint64    `json:"offer,omitempty"` // for [Bus.Claim]
}

// A Placement says where a job is running.
type Placement struct {
	URL string `json:"url"` // of the trial socket, which may be relative to the hub's root
}

// An Order is from staff, for an attempt that may still be running.
type Order struct {
	Attempt string `json:"attempt"`
	Hold    bool   `json:"hold"`           // whether it is to stand paused
	Stop    string `json:"stop,omitempty"` // the reason, if it is to end
}

// A Report says how an attempt ended, or if it has no result, only what its coach
// has said so far. Advice can be reported more than once.
type Report struct {
	Attempt string             `json:"attempt"`
	Advice  []recording.Advice `json:"advice,omitempty"`
	Result  recording.Result   `json:"result,omitzero"`

	// A worker that is not resident gives the job's Stamp, and names the Files
	// that it has uploaded: the recording, and whatever lies beside it.
	Stamp string   `json:"stamp,omitempty"`
	Files []string `json:"files,omitempty"`
}

// A Contact says where a worker is.
type Contact struct {
	ID      string `json:"id"`                // which is new each time that it starts
	Address string `json:"address,omitempty"` // at which the hub reaches its trial socket, unless it is resident
	URL     string `json:"url,omitempty"`     // at which browsers do, if that differs
}

// A Beat describes a worker.
type Beat struct {
	Contact
	Name    string   `json:"name"`
	Station []string `json:"station,omitempty"` // its IP addresses, if it is only for those who sit at it

	Abilities []string `json:"abilities"` // see [Rules]; and the programs that it has commands for
	Capacity  int      `json:"capacity"`
	Running   int      `json:"running"`
	Room      int      `json:"room"`            // for more trials, now
	Holds     []string `json:"holds,omitempty"` // the stamp of each job that it runs or has yet to report
	Draining  bool     `json:"draining,omitempty"`
	Gone      bool     `json:"gone,omitempty"` // this is its last
}

// BeatEvery is the longest that a worker goes without one.
const BeatEvery = time.Second

// These errors keep their identity across the bus.
var (
	ErrFull    = errors.New("the worker has no room")
	ErrNoFiles = errors.New("the uploaded files were not there")
	ErrUnknown = errors.New("the hub has no such attempt")
)

const (
	workerSubjects = "drillhall.v1.workers." // and an ID, and "jobs" or "orders"
	beatSubject    = "drillhall.v1.beats"
	reportSubject  = "drillhall.v1.reports"

	patience = 30 * time.Second // for an answer

	maxStoring = 8 // reports at once
)

// Submit hands a job to the resident worker.
func (b *Bus) Submit(ctx context.Context, job Job) (Placement, error) {
	return b.submit(ctx, Resident, job)
}

func (b *Bus) submit(ctx context.Context, worker string, job Job) (Placement, error) {
	return ask[Placement](ctx, b, workerSubjects+worker+".jobs", job)
}

// TakeJobs calls run for each job that is offered to a worker, one at a time.
func (b *Bus) TakeJobs(worker string, run func(Job) (Placement, error)) error {
	return answer(b.conn, workerSubjects+worker+".jobs", 1, run)
}

// Order passes one to the resident worker.
func (b *Bus) Order(ctx context.Context, o Order) error { return b.order(ctx, Resident, o) }

func (b *Bus) order(ctx context.Context, worker string, o Order) error {
	_, err := ask[struct{}](ctx, b, workerSubjects+worker+".orders", o)
	return err
}

// TakeOrders calls obey for each order to a worker.
func (b *Bus) TakeOrders(worker string, obey func(Order)) error {
	return answer(b.conn, workerSubjects+worker+".orders", 1, func(o Order) (struct{}, error) { obey(o); return struct{}{}, nil })
}

// Beat sends one, which nothing answers.
func (b *Bus) Beat(beat Beat) error {
	data, err := json.Marshal(beat)
	if err != nil {
		return err
	}
	return b.conn.Publish(beatSubject, data)
}

// Report tells the hub a result. If it returns nil, the result is stored.
func (b *Bus) Report(ctx context.Context, r Report) error {
	_, err := ask[struct{}](ctx, b, reportSubject, r)
	return err
}

// TakeReports calls store for each report, a few at a time.
func (b *Bus) TakeReports(store func(Report) error) error {
	return answer(b.conn, reportSubject, maxStoring, func(r Report) (struct{}, error) { return struct{}{}, store(r) })
}

// OverhearReports calls hear for each report, whoever takes it.
func (b *Bus) OverhearReports(hear func(Report)) error { return listen(b.conn, reportSubject, hear) }

func listen[T any](conn *nats.Conn, subject string, hear func(T)) error {
	_, err := conn.Subscribe(subject, func(msg *nats.Msg) {
		var news T
		if err := json.Unmarshal(msg.Data, &news); err != nil {
			slog.Error("a message on the bus is malformed", "subject", subject, "error", err)
			return
		}
		hear(news)
	})
	return errors.Join(err, conn.Flush())
}

type reply[T any] struct {
	Value T      `json:"value"`
	Error string `json:"error,omitempty"`
}

// A refusal is an answer, where any other error leaves open whether the question arrived.
type refusal string

func (r refusal) Error() string { return string(r) }

func (r refusal) Is(target error) bool { return string(r) == target.Error() }

func ask[T any](ctx context.Context, b *Bus, subject string, question any) (T, error) {
	var r reply[T]
	data, err := json.Marshal(question)
	if err != nil {
		return r.Value, refusal(err.Error())
	}
	ctx, cancel := b.whileConnected(ctx, patience)
	defer cancel()
	msg, err := b.conn.RequestWithContext(ctx, subject, data)
	if errors.Is(err, nats.ErrMaxPayload) {
		err = refusal("it is larger than the NATS server's max_payload")
	} else if err == nil {
		err = json.Unmarshal(msg.Data, &r)
	}
	if err == nil && r.Error != "" {
		err = refusal(r.Error)
	}
	return r.Value, err
}

func answer[Q, T any](conn *nats.Conn, subject string, atOnce int, handle func(Q) (T, error)) error {
	busy := make(chan struct{}, atOnce)
	_, err := conn.Subscribe(subject, func(msg *nats.Msg) {
		busy <- struct{}{}
		go func() {
			defer func() { <-busy }()
			if err := respond(msg, handle); err != nil && !conn.IsClosed() {
				slog.Error("could not answer on the bus", "subject", subject, "error", err)
			}
		}()
	})
	if err != nil {
		return err
	}
	return conn.Flush()
}

func respond[Q, T any](msg *nats.Msg, handle func(Q) (T, error)) error {
	var question Q
	var r reply[T]
	err := json.Unmarshal(msg.Data, &question)
	if err == nil {
		r.Value, err = handle(question)
	}
	if err != nil {
		r.Error = err.Error()
	}
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return msg.Respond(data)
}
