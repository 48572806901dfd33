package export

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/talk"
)

type turn struct {
	talk.Turn
	attempt *ledger.Attempt
}

var turnFields = []field[turn]{
	{attemptColumn, func(t turn) any { return t.attempt.ID }},
	text("player", playerDoc, func(t turn) any { return t.Player }),
	text("participant", participantDoc, func(t turn) any {
		for _, seat := range t.attempt.Plan.Cast {
			if seat.Player == t.Player {
				return seat.Participant
			}
		}
		return nil
	}),
	text("act", "spoke, typed, or connected for a stretch in which they had a call and a microphone", func(t turn) any { return string(t.Kind) }),
	number("from_ms", "ms", "when it began, from the start of play, and so in the audio file", func(t turn) any { return t.From }),
	number("to_ms", "ms", "when it ended", func(t turn) any { return t.To }),
	text("channel", "that it was said on", func(t turn) any { return t.Channel }),
	text("heard_by", "the players that it was sent to, with spaces between", func(t turn) any { return strings.Join(t.HeardBy, " ") }),
	integer("characters", "how many were typed", func(t turn) any { return fromOne(utf8.RuneCountInString(t.Text)) }),
	text("audio", "the file that has it, in the data folder; missing without consent", func(t turn) any {
		if !t.Recorded {
			return nil
		}
		return annex.Audio(t.attempt.Recording, t.Seat)
	}),
}

// writeVoice adds the table of who spoke when, if anyone could. It has none of their words.
func (e *exporter) writeVoice() error {
	if !slices.Contains(e.Tables, voiceTable) {
		return nil
	}
	var t *table
	for _, s := range e.studies {
		for _, a := range s.Attempts {
			if !a.Recorded() {
				continue
			}
			turns, err := talk.Read(annex.Talk(e.store.Path(a.Recording)))
			if err != nil {
				e.omit(annex.Talk(a.Recording), err)
			} else if t == nil && turns != nil {
				if t, err = e.create(voiceTable, columnsOf(turnFields)); err != nil {
					return err
				}
			}
			for _, one := range turns {
				t.add(appendRow(nil, turnFields, turn{one, a}))
			}
		}
	}
	return nil
}
