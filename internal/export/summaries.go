package export

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/census"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

func (r row) studyVersion() *ledger.Version {
	return r.study.Versions[cmp.Or(r.version, len(r.study.Versions))-1]
}

var commonFields = []field[row]{
	define("study", "", "the study's name", func(r row) any { return r.study.Study.Name }),
	define("study_hash", "", "SHA-256 sum of the frozen files of study_version", func(r row) any { return r.studyVersion().Hash }),
	define("study_version", "", "from 1: the one that the row came about under, or for a participant or a team the latest", func(r row) any { return r.studyVersion().Number }),
	define("pilot", "", "1 for a rehearsal, in which bots stood in for the people", func(r row) any { return r.study.Study.Pilot }),
	define("condition", "", "missing for one who was never assigned", func(r row) any {
		if r.Team != nil {
			return r.Team.Condition
		}
		return of(assignment, func(a *ledger.Assignment) any { return a.Condition })(r)
	}),
	define("team", "", "one who trains alone is a team of one; a participant's is their latest, and what came before any is put down to their first", of(team, func(t *census.Team) any { return t.ID })),
}

const (
	participantDoc = "the person's pseudonym; missing for an agent, or for what concerns a whole study"
	playerDoc      = "the place in the team, as the study file names it"
	sessionDoc     = "counts from 1 through all repeats; 0 is the intake"
	heldByDoc      = "human or agent; in trials, mixed if an agent stood in for part; in seats, nobody if it was empty; a pilot's stand-ins count as human"
	agentDoc       = "the program that played, as an agent or as a stand-in"
)

var orderField = define("order", "", "of the condition's counterbalanced orders, from 1", of(team, func(t *census.Team) any { return t.Order + 1 }))

var teamFields = slices.Concat(commonFields, []field[row]{
	define("team_number", "", "counts from 1 in each condition", func(r row) any { return r.Team.Number }),
	define("people", "", "people in the team when it is full", func(r row) any { return r.Team.People }),
	define("people_enrolled", "", "people who have been in the team", func(r row) any { return len(r.Team.Members) }),
	define("agents", "", "agents that the condition puts in the team", func(r row) any { return r.Team.Agents }),
	define("status", "", statusDoc, func(r row) any { return r.Team.Status() }),
	orderField,
	define("re_paired", "", "1 if someone in the team had been in another", func(r row) any { return r.Team.Regrouped }),
})

var participantFields = slices.Concat(commonFields, []field[row]{
	define("participant", "", participantDoc, func(r row) any { return r.Person.ID }),
	define("player", "", playerDoc, of(place, func(p *ledger.Place) any { return p.Player })),
	define("randomised", "", "1 if their condition was drawn at random, 0 if not", of(assignment, func(a *ledger.Assignment) any {
		return a.By == ledger.RandomPerson || a.By == ledger.RandomTeam
	})),
	define("enrolled_at", "", "when they joined, in UTC", func(r row) any { return r.Person.Enrolled }),
	define("status", "", statusDoc, func(r row) any { return r.Person.Status() }),
	define("trials_planned", "", "trials in their protocol, once they have a team", of(place, func(p *ledger.Place) any { return p.Planned })),
	define("trials_completed", "", "trials that they have completed", func(r row) any { return r.Person.Completed }),
	define("reason", "", reasonDoc, of(exit, func(e *ledger.Entry) any { return e.Left.Reason })),
	define("left_at", "", "when their part in the study ended, in UTC", of(exit, func(e *ledger.Entry) any { return e.At })),
	define("withdrawal", "", "unlink or erase, if they withdrew their data; erase leaves them no trials or answers", func(r row) any { return r.Person.Erasure }),
	define("method", "", "how they joined: link, password, recruiter or roster", func(r row) any { return r.Person.Method }),
}, assignmentFields, []field[row]{
	define("waited_ms", "ms", "time spent ready in the lobby for want of others, in waits of a second or more", func(r row) any { return game.ToMillis(r.Person.Waited) }),
	define("check_round_trip_ms", "ms", "median round trip in their latest check", of(check, func(c *ledger.Check) any { return c.RoundTrip })),
	define("check_frame_rate", "Hz", "of their display, in their latest check", of(check, func(c *ledger.Check) any { return c.FrameRate })),
	define("consent_version", "", "the latest that they agreed to", of(consent, func(e *ledger.Entry) any { return e.Consented.Version })),
	define("consented_at", "", "when they agreed to it, in UTC", of(consent, func(e *ledger.Entry) any { return e.At })),
})

const statusDoc = "of an attempt: completed, interrupted, cancelled, failed, running, or superseded if staff had it played again; " +
	"of a participant: enrolled, started, or their ending (finished, declined, screened_out, full, unmatched, stranded, no_show, dropped, withdrew, removed or closed); " +
	"of a team: forming, enrolled, started, finished, or broken if it has lost someone"

const reasonDoc = "why an attempt did not complete, or why a participant did not finish"

var attemptColumn = column{"attempt_id", "", "identifies one attempt at one simulation, in every table"}

var trialFields = slices.Concat(commonFields, []field[row]{
	define("participant", "", participantDoc, func(r row) any { return r.Seat.Participant }),
	define("player", "", playerDoc, func(r row) any { return r.Seat.Player }),
	define("session", "", sessionDoc, func(r row) any { return r.Attempt.Plan.Session }),
	define("session_name", "", "the session, as the study file names it", func(r row) any { return r.Attempt.Plan.SessionName }),
	define("trial", "", "counts from 1 in each session", func(r row) any { return r.Attempt.Plan.Trial }),
	define("trial_name", "", "the trial, as the study file names it", func(r row) any { return r.Attempt.Plan.TrialName }),
	define("attempt", "", "1, or more when the trial was redone", func(r row) any { return r.Attempt.Number }),
	{attemptColumn, func(r row) any { return r.Attempt.ID }},
	define("recording", "", "its path from the data folder; missing if no tick was played, or if it was erased", func(r row) any { return r.Attempt.Recording }),
	define("kind", "", "practice or test", func(r row) any { return r.Attempt.Plan.Kind }),
	define("emphasis", "", "the score that players were told to favour", func(r row) any { return r.Attempt.Plan.Emphasis }),
	define("game", "", "the game", func(r row) any { return r.Attempt.Plan.Game }),
	define("preset", "", "the game's preset", func(r row) any { return r.Attempt.Plan.Preset }),
	define("rules", "", "the version of the game's rules", func(r row) any { return r.Attempt.Plan.Rules }),
	define("seed", "", "the seed of the simulation", func(r row) any { return r.Attempt.Plan.Seed }),
	define("role", "", "the player's role; several are joined by +", func(r row) any { return strings.Join(r.Seat.Roles, "+") }),
	define("held_by", "", heldByDoc, func(r row) any {
		if r.Attempt.Result.Players[r.Seat.Player].Agent != "" {
			return "mixed"
		}
		return holder(r.Seat)
	}),
	define("agent", "", agentDoc, func(r row) any { return cmp.Or(r.Seat.Agent, r.Attempt.Result.Players[r.Seat.Player].Agent) }),
	define("status", "", statusDoc, func(r row) any { return r.Attempt.Status() }),
	define("reason", "", reasonDoc, func(r row) any { return r.Attempt.Result.Reason }),
	define("arranged_at", "", "when the last player committed to the attempt, in UTC", func(r row) any { return r.Attempt.Arranged }),
	define("ended_at", "", "when the attempt ended, in UTC", func(r row) any { return r.Attempt.Ended }),
	define("ticks", "", "ticks played", func(r row) any {
		if r.Attempt.Result.Status == ledger.Running {
			return nil
		}
		return r.Attempt.Result.Ticks
	}),
	define("interpolate", "", "1 if screens moved smoothly between ticks", func(r row) any { return r.Attempt.Plan.Interpolate }),
	define("device", "", "the devices that the person used; several are joined by +", func(r row) any {
		devices := r.Attempt.Result.Players[r.Seat.Player].Devices
		return strings.Join(choice.Names(devices, func(d game.Device) string { return string(d) }), "+")
	}),
	define("device_fallback", "", "1 if they worked some control with the study's fallback device", attended(func(a recording.Attendance) any { return a.Fallback })),
	define("absent_ms", "ms", "play that went on while their seat was empty", attended(func(a recording.Attendance) any { return a.Absent })),
	define("hidden_ms", "ms", "play that went on while their page was hidden", hindered(wire.Hidden)),
	define("unfocused_ms", "ms", "play that went on while their keys went to another window", hindered(wire.Unfocused)),
	define("unplugged_ms", "ms", "play that went on while their joystick was disconnected", hindered(wire.Unplugged)),
	define("silence_max_ms", "ms", "the longest wait for their connection to answer a ping, sent twice a second", attended(func(a recording.Attendance) any { return a.Silence })),
	define("dropped_frames", "", "frames not sent because their connection had fallen behind", attended(func(a recording.Attendance) any { return a.Dropped })),
	define("round_trip_ms", "ms", "median of their clock samples' round trips; a sample's error is at most half of its round trip", attended(func(a recording.Attendance) any { return a.RoundTrip })),
	define("late_p50_ms", "ms", "median lateness of a tick", timed(func(t *recording.Timing) any { return t.LateMedian })),
	define("late_p99_ms", "ms", "99th percentile of the lateness of a tick", timed(func(t *recording.Timing) any { return t.LateP99 })),
	define("late_max_ms", "ms", "greatest lateness of a tick", timed(func(t *recording.Timing) any { return t.LateMax })),
	define("paused_ms", "ms", "time that the game stood still for someone to come back", timed(func(t *recording.Timing) any { return t.Paused })),
	define("agent_ms", "ms", "play that went on while an agent stood in for them", attended(func(a recording.Attendance) any { return a.Covered })),
	define("substituted", "", "1 if an agent had the place of anyone who was meant to be a person in this attempt, for any part of it", func(r row) any {
		return slices.ContainsFunc(r.Attempt.Plan.Cast, func(s recording.Seat) bool { return s.Substitute || r.Attempt.Result.Players[s.Player].Agent != "" })
	}),
	define("shared_screen", "", "1 if another player was at their screen", attended(func(a recording.Attendance) any { return a.Shared })),
	define("erased", "", "1 if a partner's withdrawal took the recording, so that the scores can no longer be verified", func(r row) any { return r.Attempt.Erased }),
	define("rule_error", "", "why one of the study's rules failed, leaving its emphasis or parameter as it was", func(r row) any { return r.Attempt.Plan.RuleError }),
})

// attended fills a column that only a person has, in a trial that lived to sum up.
func attended(get func(recording.Attendance) any) func(row) any {
	return func(r row) any {
		if a, ok := r.Attendance(); ok {
			return get(a)
		}
		return nil
	}
}

func hindered(by wire.Hindrance) func(row) any {
	return attended(func(a recording.Attendance) any { return a.Hindered[string(by)] })
}

// timed fills a column that only a trial in real time has.
func timed(get func(*recording.Timing) any) func(row) any {
	return func(r row) any {
		if t := r.Attempt.Result.Timing; t != nil {
			return get(t)
		}
		return nil
	}
}

// scoreFields has a column for every score of every study, and always the total.
func scoreFields(studies []*store.Records) []field[row] {
	var scores []game.Score
	for _, s := range studies {
		scores = append(scores, s.Study.Scores...)
	}
	var fields []field[row]
	for _, score := range append(scores, game.Score{Name: game.Total, Doc: "the score that the game is played for"}) {
		name := "score_" + score.Name
		if slices.ContainsFunc(fields, func(f field[row]) bool { return f.name == name }) {
			continue
		}
		fields = append(fields, define(name, score.Unit, score.Doc, func(r row) any {
			if value, ok := r.Attempt.Result.Scores[score.Name]; ok {
				return value
			}
			return nil
		}))
	}
	return fields
}

// adaptedFields has a column for every parameter that a rule has chosen.
func adaptedFields(studies []*store.Records) []field[row] {
	names := map[string]string{}
	for _, s := range studies {
		for _, a := range s.Attempts {
			maps.Copy(names, a.Plan.Adapted)
		}
	}
	var fields []field[row]
	for _, name := range slices.Sorted(maps.Keys(names)) {
		fields = append(fields, define("set_"+name, "", "this parameter, as a rule chose it; a duration is in seconds", func(r row) any {
			text := r.Attempt.Plan.Adapted[name]
			if number, err := strconv.ParseFloat(text, 64); err == nil {
				return number
			} else if span, err := time.ParseDuration(text); err == nil {
				return span.Seconds()
			}
			return text
		}))
	}
	return fields
}

func (e *exporter) writeSummaries() error {
	rows := summaries{}
	for _, s := range e.studies {
		rows.add(s)
	}
	write := func(table string, fields ...[]field[row]) error {
		return e.writeRows(table, slices.Concat(fields...), rows[table])
	}
	return errors.Join(
		write(participantsTable, participantFields, consentFields(e.studies)),
		write(teamsTable, teamFields),
		write(trialsTable, trialFields, adaptedFields(e.studies), scoreFields(e.studies)),
		write(answersTable, answerFields),
		write(allocationTable, allocationFields),
		write(interventionsTable, interventionFields),
		write(journalTable, journalFields),
	)
}

func (e *exporter) writeRows(name string, fields []field[row], rows []row) error {
	if !e.wants(name) {
		return nil
	}
	t, err := e.create(name, columnsOf(fields))
	if err != nil {
		return err
	}
	for _, r := range rows {
		addRow(t, fields, r)
	}
	return nil
}
