package worker

import (
	"context"
	"sync"

	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/recording"
)

// A relay passes a coach's advice to the hub as it is given, since no recording
// holds what a person types. The last report brings whatever is left.
type relay struct {
	more chan struct{}

	mu     sync.Mutex
	unsent []recording.Advice // which the trial bounds
}

func newRelay() *relay { return &relay{more: make(chan struct{}, 1)} }

func (r *relay) add(a recording.Advice) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unsent = append(r.unsent, a)
	if len(r.more) == 0 {
		r.more <- struct{}{}
	}
}

func (r *relay) pending() []recording.Advice {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.unsent
}

func (r *relay) run(ctx context.Context, bus *dispatch.Bus, report dispatch.Report) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-r.more:
		}
		report.Advice = r.pending()
		if bus.Report(ctx, report) == nil {
			r.mu.Lock()
			r.unsent = r.unsent[len(report.Advice):]
			r.mu.Unlock()
		}
	}
}
