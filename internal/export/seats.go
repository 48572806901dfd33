package export

import (
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
)

// A spell is a run of ticks through which one seat was held in one way.
type spell struct {
	attempt     string
	seat        *recording.Seat
	heldBy      string
	agent       string
	first, last int
	from, to    game.Millis
}

var spellFields = []field[*spell]{
	{attemptColumn, func(s *spell) any { return s.attempt }},
	text("player", playerDoc, func(s *spell) any { return s.seat.Player }),
	text("participant", participantDoc, func(s *spell) any { return s.seat.Participant }),
	text("held_by", "human, agent, or nobody if the seat was empty; a pilot's stand-ins count as human", func(s *spell) any { return s.heldBy }),
	text("agent", agentDoc, func(s *spell) any { return s.agent }),
	integer("first_tick", "the first tick of the spell", func(s *spell) any { return s.first }),
	integer("last_tick", "its last tick", func(s *spell) any { return s.last }),
	number("from_ms", "ms", "when the tick before the spell fell due, from the start of play", func(s *spell) any { return s.from }),
	number("to_ms", "ms", "when its last tick fell due", func(s *spell) any { return s.to }),
}

// seating follows who holds each seat of a recording, by the comings and goings
// among its inputs. Each seat's spells cover every tick, once. A coach has none,
// since the game is never told that they have come or gone.
type seating struct {
	header *recording.Header
	spells [][]*spell // by seat
	time   game.Millis
}

func newSeating(h *recording.Header) *seating {
	return &seating{header: h, spells: make([][]*spell, len(h.Cast))}
}

func (s *seating) add(tick *recording.Tick) {
	if tick.Tick == 0 {
		return
	}
	for i := range s.header.Cast {
		if s.header.Cast[i].Coaches() {
			continue
		}
		now := spell{attempt: s.header.Attempt, seat: &s.header.Cast[i], heldBy: "nobody", first: tick.Tick, from: s.time}
		var before *spell
		if n := len(s.spells[i]); n > 0 {
			before = s.spells[i][n-1]
			now.heldBy, now.agent = before.heldBy, before.agent
		}
		for _, in := range tick.Inputs {
			switch {
			case in.Player != now.seat.Player || in.Presence == "":
			case in.Presence == game.Left:
				now.heldBy, now.agent = "nobody", ""
			case in.Agent != "":
				now.heldBy, now.agent = "agent", in.Agent
			default:
				now.heldBy, now.agent = holder(*now.seat), now.seat.Agent
			}
		}
		if before == nil || before.heldBy != now.heldBy {
			before = new(now)
			s.spells[i] = append(s.spells[i], before)
		}
		before.last, before.to = tick.Tick, tick.Time
	}
	s.time = tick.Time
}

func holder(seat recording.Seat) string {
	if seat.Participant != "" {
		return "human"
	}
	return "agent"
}

func (s *seating) appendRows(cells []cell) []cell {
	for _, spell := range slices.Concat(s.spells...) {
		cells = appendRow(cells, spellFields, spell)
	}
	return cells
}
