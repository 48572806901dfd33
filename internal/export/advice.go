package export

import (
	"slices"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/recording"
)

var adviceFields = slices.Concat(commonFields, []field[row]{
	{attemptColumn, func(r row) any { return r.Attempt.ID }},
	integer("session", sessionDoc, func(r row) any { return r.Attempt.Plan.Session }),
	integer("trial", trialDoc, func(r row) any { return r.Attempt.Plan.Trial }),
	integer("number", "counts an attempt's advice from 1", func(r row) any { return r.entry.Advised.Number }),
	text("player", playerDoc, func(r row) any { return r.Seat.Player }),
	text("participant", participantDoc, func(r row) any { return r.Seat.Participant }),
	text("agent", agentDoc, func(r row) any { return r.Seat.Agent }),
	text("when", "during the game, or after it", func(r row) any {
		if r.entry.Advised.After {
			return "after"
		}
		return "during"
	}),
	integer("tick", "the latest tick that had been played", func(r row) any { return r.entry.Advised.Tick }),
	integer("shown", "1 if it was shown to the players", func(r row) any { return r.entry.Advised.Shown }),
	text("topic", "the coach's name for it; missing if a person typed it", func(r row) any { return r.entry.Advised.Topic }),
	text("text", "the advice; missing if a withdrawal destroyed it", func(r row) any { return r.entry.Advised.Text }),
	text("evidence", "what an agent saw that called for it", func(r row) any { return r.entry.Advised.Evidence }),
})

// coachOf returns the seat from which an attempt was coached, if it was.
func coachOf(a *ledger.Attempt) (recording.Seat, bool) {
	if i := slices.IndexFunc(a.Plan.Cast, recording.Seat.Coaches); i >= 0 {
		return a.Plan.Cast[i], true
	}
	return recording.Seat{}, false
}
