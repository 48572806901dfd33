package export

import (
	"cmp"
	"errors"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/census"
	"github.com/drillhall/drillhall/internal/ledger"
)

func (r row) studyVersion() *ledger.Version {
	return r.study.Versions[cmp.Or(r.version, len(r.study.Versions))-1]
}

var commonFields = []field[row]{
	text("study", "the study's name", func(r row) any { return r.study.Study.Name }),
	text("study_hash", "SHA-256 sum of the frozen files of study_version", func(r row) any { return r.studyVersion().Hash }),
	integer("study_version", "the version of the study, from 1: the one that the row came about under, or for a participant or a team the latest", func(r row) any { return r.studyVersion().Number }),
	integer("pilot", "1 for a rehearsal, in which bots stood in for the people", func(r row) any { return r.study.Study.Pilot }),
	text("condition", "as the study file names it; missing for one who was never assigned", func(r row) any {
		if r.Team != nil {
			return r.Team.Condition
		}
		return of(assignment, func(a *ledger.Assignment) any { return a.Condition })(r)
	}),
	text("team", "the team's key; one who trains alone is a team of one; a participant's is their latest, and what came before any is put down to their first", of(team, func(t *census.Team) any { return t.ID })),
}

const (
	participantDoc = "the person's pseudonym; missing for an agent, or for what concerns a whole study"
	playerDoc      = "the place in the team, as the study file names it"
	sessionDoc     = "counts from 1 through all repeats; 0 is the intake"
	trialDoc       = "counts from 1 in each session"
	agentDoc       = "the program that played, as an agent or as a stand-in"
)

var orderField = integer("order", "which of the condition's counterbalanced orders, from 1", of(team, func(t *census.Team) any { return t.Order + 1 }))

var teamFields = slices.Concat(commonFields, []field[row]{
	integer("team_number", "counts from 1 in each condition", func(r row) any { return r.Team.Number }),
	integer("people", "people in the team when it is full", func(r row) any { return r.Team.People }),
	integer("people_enrolled", "people who have been in the team", func(r row) any { return len(r.Team.Members) }),
	integer("agents", "agents that the condition puts in the team", func(r row) any { return r.Team.Agents }),
	text("status", "forming, enrolled, started, finished, or broken if it has lost someone", func(r row) any { return r.Team.Status() }),
	orderField,
	integer("re_paired", "1 if someone in the team had been in another", func(r row) any { return r.Team.Regrouped }),
})

var participantFields = slices.Concat(commonFields, []field[row]{
	text("participant", participantDoc, func(r row) any { return r.Person.ID }),
	text("player", playerDoc, of(place, func(p *ledger.Place) any { return p.Player })),
	integer("randomised", "1 if their condition was drawn at random, 0 if not", of(assignment, func(a *ledger.Assignment) any {
		return a.By == ledger.RandomPerson || a.By == ledger.RandomTeam
	})),
	instant("enrolled_at", "when they joined", func(r row) any { return r.Person.Enrolled }),
	text("status", "enrolled, started, or their ending: finished, declined, screened_out, full, unmatched, stranded, no_show, dropped, withdrew, removed or closed",
		func(r row) any { return r.Person.Status() }),
	integer("trials_planned", "trials in their protocol, once they have a team", of(place, func(p *ledger.Place) any { return p.Planned })),
	integer("trials_completed", "trials that they have completed", func(r row) any { return r.Person.Completed }),
	text("reason", "why they did not finish", of(exit, func(e *ledger.Entry) any { return e.Left.Reason })),
	instant("left_at", "when their part in the study ended", of(exit, func(e *ledger.Entry) any { return e.At })),
	text("withdrawal", "unlink or erase, if they withdrew their data; erase leaves them no trials or answers", func(r row) any { return r.Person.Erasure }),
	text("method", "how they joined: link, password, recruiter or roster", func(r row) any { return r.Person.Method }),
}, assignmentFields, []field[row]{
	number("waited_ms", "ms", "time spent ready in the lobby for want of others, in waits of a second or more", func(r row) any { return game.ToMillis(r.Person.Waited) }),
	number("check_round_trip_ms", "ms", "median round trip in their latest check", of(check, func(c *ledger.Check) any { return c.RoundTrip })),
	number("check_frame_rate", "Hz", "of their display, in their latest check", of(check, func(c *ledger.Check) any { return c.FrameRate })),
	text("consent_version", "the latest that they agreed to", of(consent, func(e *ledger.Entry) any { return e.Consented.Version })),
	instant("consented_at", "when they agreed to it", of(consent, func(e *ledger.Entry) any { return e.At })),
})

func (e *exporter) writeSummaries() error {
	rows := summaries{}
	var scores []game.Score
	for _, s := range e.studies {
		rows.add(s)
		scores = append(scores, s.Study.Scores...)
	}
	write := func(name string, fields ...[]field[row]) error {
		all := slices.Concat(fields...)
		t, err := e.create(name, columnsOf(all))
		if t != nil {
			var cells []cell
			for _, r := range rows[name] {
				cells = appendRow(cells[:0], all, r)
				t.add(cells)
			}
		}
		return err
	}
	return errors.Join(
		write(participantsTable, participantFields, consentFields(e.studies)),
		write(teamsTable, teamFields),
		write(TrialsTable, trialFields, adaptedFields(e.studies), scoreFields(scores)),
		write(answersTable, answerFields),
		write(adviceTable, adviceFields),
		write(allocationTable, allocationFields),
		write(interventionsTable, interventionFields),
		write(journalTable, journalFields),
	)
}
