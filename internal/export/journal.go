package export

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/wire"
	"github.com/tidwall/gjson"
)

var entryFields = slices.Concat(commonFields, []field[row]{
	text("participant", participantDoc, func(r row) any { return r.entry.Participant }),
	instant("at", "when it happened", func(r row) any { return r.entry.At }),
})

var assignmentFields = []field[row]{
	text("assigned_by", "random_person; random_team, if the team formed first; invited, by a link or a roster; replacement, of one who left before their team had played; or moved, by staff into a team",
		of(assignment, func(a *ledger.Assignment) any { return a.By })),
	integer("stratum", "counts from 1, by rising baseline", of(assignment, func(a *ledger.Assignment) any { return fromOne(a.Stratum) })),
	number("baseline", "", "that decided the stratum: their own, or with random_team their team's mean", of(assignment, func(a *ledger.Assignment) any { return a.Baseline })),
}

var allocationFields = slices.Concat(entryFields, assignmentFields, []field[row]{
	integer("list", "the version of the study that began the random list; one that changes quotas, conditions or strata begins its own", of(assignment, func(a *ledger.Assignment) any { return max(a.List, 1) })),
	integer("block", "of the stratum's random list, from 1", of(assignment, func(a *ledger.Assignment) any { return fromOne(a.Block) })),
	integer("position", "in that block, from 1", of(assignment, func(a *ledger.Assignment) any { return fromOne(a.Position) })),
	orderField,
})

var journalFields = slices.Concat(entryFields, []field[row]{
	text("entry", "consented, checked, assigned, seated (in a team), booked, released (a slot), came (and had to wait), waited, read (a message), "+
		"replanned (by an amendment), left, listed (in a bonus file), or outage (of the server)", func(r row) any {
		return fact(r.entry).Get("@keys.0").String()
	}),
	text("detail", "the entry's particulars, as JSON; spans are in ms", func(r row) any { return fact(r.entry).Get("@values.0").Raw }),
})

var interventionFields = slices.Concat(entryFields, []field[row]{
	text("staff", "the account that intervened", func(r row) any { return r.entry.Intervened.By }),
	text("action", "pause, resume, close, amend, message, stop, redo, skip, start, move, remove, reinstate, watch or withdraw; "+
		"a row for each person whom it touched, or one with none for a whole study", func(r row) any { return r.entry.Intervened.Action }),
	{attemptColumn, func(r row) any { return r.entry.Intervened.Attempt }},
	text("particulars", "of an intervention, in words", func(r row) any { return r.entry.Intervened.Detail() }),
	text("note", "the reason that staff gave, or the text of their message", func(r row) any { return r.entry.Intervened.Note }),
})

// withAmendments returns a study's entries with one for each amendment among them.
func withAmendments(s *store.Records) []*ledger.Entry {
	entries := slices.Clone(s.Entries)
	for _, v := range s.Versions[1:] {
		i := len(entries)
		for i > 0 && entries[i-1].At.After(v.At) {
			i--
		}
		entries = slices.Insert(entries, i, &ledger.Entry{At: v.At, Fact: ledger.Fact{Intervened: &ledger.Intervention{Action: ledger.Amend, By: v.By, Note: v.Reason}}})
	}
	return entries
}

// versionAt returns the number of the one that was in force at some time.
func versionAt(s *store.Records, at time.Time) (number int) {
	for number = len(s.Versions); number > 1 && s.Versions[number-1].At.After(at); {
		number--
	}
	return number
}

// fact leaves out completion codes, which anyone who had one could hand in.
func fact(e *ledger.Entry) gjson.Result {
	f := e.Fact
	if f.Left != nil {
		f.Left = &ledger.Exit{Ending: f.Left.Ending, Reason: f.Left.Reason}
	}
	encoded, _ := json.Marshal(f) // it was read from JSON
	return gjson.ParseBytes(encoded)
}

// An answer is an item, or one of the several options chosen in it.
type answer struct {
	*ledger.Item
	value any
	text  string
}

func answersIn(a *ledger.Answers) []answer {
	var all []answer
	for i := range a.Items {
		item := &a.Items[i]
		for j, position := range item.Chosen {
			all = append(all, answer{item, position, item.Labels[j]})
		}
		if item.Chosen == nil {
			all = append(all, answer{item, item.Number, item.Text})
		}
	}
	return all
}

var answerFields = slices.Concat(entryFields, []field[row]{
	integer("session", sessionDoc, func(r row) any { return r.entry.Answered.Session }),
	integer("after_trial", "the trial that it followed in the session, or 0", func(r row) any { return r.entry.Answered.AfterTrial }),
	integer("step", "tells apart the askings of one questionnaire; counts from 1 in the intake, and from 1 again through the sessions", func(r row) any { return r.entry.Answered.Step + 1 }),
	text("questionnaire", "as the study file names it", func(r row) any { return r.entry.Answered.Questionnaire }),
	integer("try", "1, or more when a quiz was taken again", func(r row) any { return r.entry.Answered.Try }),
	text("question", "as the study file names it", func(r row) any { return r.answer.Question }),
	text("question_kind", string(wire.Likert+", "+wire.Choice+", "+wire.Slider+" or "+wire.Text), func(r row) any { return r.answer.Kind }),
	number("answer", "", "a slider's number, or the position of the option chosen, from 1; several options have a row each", func(r row) any { return r.answer.value }),
	text("answer_text", "the option chosen, or what they typed", func(r row) any { return r.answer.text }),
	integer("correct", "1 if the question has a right answer and they gave it, 0 if they did not", func(r row) any { return r.answer.Correct }),
})

// consentFields has a column for every option that anyone was offered.
func consentFields(studies []*store.Records) []field[row] {
	offered := map[string]bool{}
	for _, s := range studies {
		for _, e := range s.Entries {
			if e.Consented != nil {
				maps.Copy(offered, e.Consented.Options)
			}
		}
	}
	var fields []field[row]
	for _, name := range slices.Sorted(maps.Keys(offered)) {
		fields = append(fields, integer("agreed_"+name, "1 if they ticked this option of the consent", of(consent, func(e *ledger.Entry) any {
			if ticked, ok := e.Consented.Options[name]; ok {
				return ticked
			}
			return nil
		})))
	}
	return fields
}
