package worker

import (
	"cmp"
	"errors"
	"net/http"
	"time"

	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/socket"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/wire"
)

// Patience is short, since a player who falls silent may be holding keys.
var limits = socket.Limits{Message: 16 << 10, Patience: 1500 * time.Millisecond}

// Handler serves the trial socket.
func (w *Worker) Handler() http.Handler {
	limits, keys := limits, w.config.Key.For
	if w.config.Remote != nil {
		limits.AnyOrigin = true // since the page is the hub's
		keys = func(attempt string) dispatch.TicketKey { return cmp.Or(w.find(attempt), &running{}).key }
	}
	return handler(limits, keys, func(attempt string) *trial.Trial { return cmp.Or(w.find(attempt), &running{}).Trial })
}

// Handler serves the trial socket for any trials, which find returns while they run.
func Handler(key dispatch.Key, find func(attempt string) *trial.Trial) http.Handler {
	return handler(limits, key.For, find)
}

func handler(limits socket.Limits, keys func(attempt string) dispatch.TicketKey, find func(attempt string) *trial.Trial) http.Handler {
	return socket.Handler(limits, func(token string) (socket.Peer[wire.ToTrial, wire.FromTrial], error) {
		ticket, err := dispatch.CheckTicket(token, keys)
		if err != nil && !errors.Is(err, dispatch.ErrNoKey) {
			return nil, wire.Errorf(wire.CodeDenied, "the ticket is not valid (%v); ask the lobby for another", err)
		}
		switch t := find(ticket.Attempt); {
		case err != nil || t == nil:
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
