// Package dispatch is all that a hub and its workers say to each other.
//
// The hub submits a [Job] over NATS and one worker takes it. The worker sends a
// [Report] when the trial ends, again and again until the hub has stored it.
// Ticks never cross the bus: players go to the worker, with a ticket.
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

// A Job asks for an attempt to be run. Submitting one that is running starts nothing.
type Job struct {
	Spec      trial.Spec `json:"spec"`
	Recording string     `json:"recording"` // where it goes: a slash-separated path from the data folder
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
}

const (
	jobSubject    = "drillhall.v1.jobs"
	orderSubject  = "drillhall.v1.orders"
	reportSubject = "drillhall.v1.reports"

	patience = 30 * time.Second // for an answer
)

// Submit hands a job to one worker.
func (b *Bus) Submit(ctx context.Context, job Job) (Placement, error) {
	return ask[Placement](ctx, b.conn, jobSubject, job)
}

// TakeJobs calls run for each job that falls to this worker, one at a time.
func (b *Bus) TakeJobs(run func(Job) (Placement, error)) error {
	return answer(b.conn, jobSubject, run)
}

// Order passes one to the worker.
func (b *Bus) Order(ctx context.Context, o Order) error {
	_, err := ask[struct{}](ctx, b.conn, orderSubject, o)
	return err
}

// TakeOrders calls obey for each order.
func (b *Bus) TakeOrders(obey func(Order)) error {
	return answer(b.conn, orderSubject, func(o Order) (struct{}, error) { obey(o); return struct{}{}, nil })
}

// Report tells the hub a result. If it returns nil, the result is stored.
func (b *Bus) Report(ctx context.Context, r Report) error {
	_, err := ask[struct{}](ctx, b.conn, reportSubject, r)
	return err
}

// TakeReports calls store for each report, one at a time.
func (b *Bus) TakeReports(store func(Report) error) error {
	return answer(b.conn, reportSubject, func(r Report) (struct{}, error) { return struct{}{}, store(r) })
}

// OverhearReports calls hear for each report, whoever takes it.
func (b *Bus) OverhearReports(hear func(Report)) error {
	_, err := b.conn.Subscribe(reportSubject, func(msg *nats.Msg) {
		var r Report
		if json.Unmarshal(msg.Data, &r) == nil { // the taker tells of one that is malformed
			hear(r)
		}
	})
	return errors.Join(err, b.conn.Flush())
}

type reply[T any] struct {
	Value T      `json:"value"`
	Error string `json:"error,omitempty"`
}

func ask[T any](ctx context.Context, conn *nats.Conn, subject string, question any) (T, error) {
	var r reply[T]
	data, err := json.Marshal(question)
	if err != nil {
		return r.Value, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	msg, err := conn.RequestWithContext(ctx, subject, data)
	if err == nil {
		err = json.Unmarshal(msg.Data, &r)
	}
	if err == nil && r.Error != "" {
		err = errors.New(r.Error)
	}
	return r.Value, err
}

func answer[Q, T any](conn *nats.Conn, subject string, handle func(Q) (T, error)) error {
	_, err := conn.QueueSubscribe(subject, "drillhall", func(msg *nats.Msg) {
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
		if err == nil {
			err = msg.Respond(data)
		}
		if err != nil {
			slog.Error("could not answer on the bus", "subject", subject, "error", err)
		}
	})
	if err != nil {
		return err
	}
	return conn.Flush()
}
