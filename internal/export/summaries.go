package export

import (
	"errors"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// A row of any summary table is a team, and in some tables more.
type row struct {
	study *store.Study
	team  *store.Team
	tally tally // of the team or the participant

	participant *store.Participant
	attempt     *store.Attempt
	seat        recording.Seat
}

// A tally counts the trials of one or more people.
type tally struct{ people, planned, completed int }

func (t tally) status() string {
	switch t.completed {
	case t.planned:
		return "finished"
	case 0:
		return "enrolled"
	}
	return "started"
}

const statusDoc = "of an attempt: completed, interrupted, cancelled, failed or running; " +
	"of a participant or team: enrolled, started or finished; of a team with vacant places: forming"

var commonFields = []field[row]{
	define("study", "", "the study's name", func(r row) any { return r.study.Name }),
	define("study_hash", "", "SHA-256 sum of the study's frozen files", func(r row) any { return r.study.Hash }),
	define("pilot", "", "1 for a rehearsal, in which bots stood in for the people", func(r row) any { return r.study.Pilot }),
	define("condition", "", "the team's condition", func(r row) any { return r.team.Condition }),
	define("team", "", "the team; one who trains alone is a team of one", func(r row) any { return r.team.ID }),
}

const (
	participantDoc = "the person's pseudonym; missing for an agent"
	playerDoc      = "the place in the team, as the study file names it"
)

var teamFields = slices.Concat(commonFields, []field[row]{
	define("team_number", "", "counts from 1 in each condition", func(r row) any { return r.team.Number }),
	define("people", "", "people in the team when it is full", func(r row) any { return r.team.People }),
	define("people_enrolled", "", "people who have joined the team", func(r row) any { return r.tally.people }),
	define("agents", "", "agents in the team", func(r row) any { return r.team.Agents }),
	define("status", "", statusDoc, func(r row) any {
		if r.tally.people < r.team.People {
			return "forming"
		}
		return r.tally.status()
	}),
})

var participantFields = slices.Concat(commonFields, []field[row]{
	define("participant", "", participantDoc, func(r row) any { return r.participant.ID }),
	define("player", "", playerDoc, func(r row) any { return r.participant.Player }),
	define("randomised", "", "1 if assigned at random, 0 if they joined by a condition's own link", func(r row) any { return r.participant.Randomised }),
	define("enrolled_at", "", "when they joined, in UTC", func(r row) any { return r.participant.Enrolled }),
	define("status", "", statusDoc, func(r row) any { return r.tally.status() }),
	define("trials_planned", "", "trials in their protocol", func(r row) any { return r.tally.planned }),
	define("trials_completed", "", "trials that they have completed", func(r row) any { return r.tally.completed }),
})

var attemptColumn = column{"attempt_id", "", "identifies one attempt at one simulation, in every table"}

var trialFields = slices.Concat(commonFields, []field[row]{
	define("participant", "", participantDoc, func(r row) any { return r.seat.Participant }),
	define("player", "", playerDoc, func(r row) any { return r.seat.Player }),
	define("session", "", "counts from 1 through all repeats", func(r row) any { return r.attempt.Plan.Session }),
	define("session_name", "", "the session, as the study file names it", func(r row) any { return r.attempt.Plan.SessionName }),
	define("trial", "", "counts from 1 in each session", func(r row) any { return r.attempt.Plan.Trial }),
	define("trial_name", "", "the trial, as the study file names it", func(r row) any { return r.attempt.Plan.TrialName }),
	define("attempt", "", "1, or more when the trial was redone", func(r row) any { return r.attempt.Number }),
	{attemptColumn, func(r row) any { return r.attempt.ID }},
	define("recording", "", "its path from the data folder; missing if no tick was played", func(r row) any { return r.attempt.Recording }),
	define("kind", "", "practice or test", func(r row) any { return r.attempt.Plan.Kind }),
	define("emphasis", "", "the score that players were told to favour", func(r row) any { return r.attempt.Plan.Emphasis }),
	define("game", "", "the game", func(r row) any { return r.attempt.Plan.Game }),
	define("preset", "", "the game's preset", func(r row) any { return r.attempt.Plan.Preset }),
	define("rules", "", "the version of the game's rules", func(r row) any { return r.attempt.Plan.Rules }),
	define("seed", "", "the seed of the simulation", func(r row) any { return r.attempt.Plan.Seed }),
	define("role", "", "the player's role; several are joined by +", func(r row) any { return strings.Join(r.seat.Roles, "+") }),
	define("held_by", "", "human or agent; a pilot's stand-ins count as human", func(r row) any {
		if r.seat.Participant != "" {
			return "human"
		}
		return "agent"
	}),
	define("agent", "", "the program that played, as an agent or as a pilot's stand-in", func(r row) any { return r.seat.Agent }),
	define("status", "", statusDoc, func(r row) any { return r.attempt.Result.Status }),
	define("reason", "", "why the attempt did not complete", func(r row) any { return r.attempt.Result.Reason }),
	define("arranged_at", "", "when the last player committed to the attempt, in UTC", func(r row) any { return r.attempt.Arranged }),
	define("ended_at", "", "when the attempt ended, in UTC", func(r row) any { return r.attempt.Ended }),
	define("ticks", "", "ticks played", func(r row) any {
		if r.attempt.Result.Status == store.Running {
			return nil
		}
		return r.attempt.Result.Ticks
	}),
	define("interpolate", "", "1 if screens moved smoothly between ticks", func(r row) any { return r.attempt.Plan.Interpolate }),
	define("device", "", "the devices that the person used; several are joined by +", func(r row) any {
		devices := r.attempt.Result.Players[r.seat.Player].Devices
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
})

// attended fills a column that only a person has, in a trial that lived to sum up.
func attended(get func(recording.Attendance) any) func(row) any {
	return func(r row) any {
		if a, ok := r.attempt.Result.Players[r.seat.Player]; ok && r.attempt.Result.Timing != nil {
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
		if t := r.attempt.Result.Timing; t != nil {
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
			if value, ok := r.attempt.Result.Scores[score.Name]; ok {
				return value
			}
			return nil
		}))
	}
	return fields
}

func (e *exporter) writeSummaries() error {
	var participants, teams, trials []row
	for _, s := range e.studies {
		p, t, a := summarise(s)
		participants, teams, trials = append(participants, p...), append(teams, t...), append(trials, a...)
	}
	return errors.Join(
		e.writeRows(participantsTable, participantFields, participants),
		e.writeRows(teamsTable, teamFields, teams),
		e.writeRows(trialsTable, slices.Concat(trialFields, scoreFields(e.studies)), trials),
	)
}

func summarise(s *store.Records) (participants, teams, trials []row) {
	byID := map[store.TeamID]*row{}
	teams = make([]row, len(s.Teams))
	for i, t := range s.Teams {
		teams[i] = row{study: s.Study, team: t}
		byID[t.ID] = &teams[i]
	}
	completed := map[string]int{}
	for _, a := range s.Attempts {
		for _, seat := range a.Plan.Cast {
			trials = append(trials, row{study: s.Study, team: byID[a.Team].team, attempt: a, seat: seat})
			if a.Result.Status == recording.Completed {
				completed[seat.Participant]++
			}
		}
	}
	for _, p := range s.Participants {
		t, own := byID[p.Team], tally{1, p.Planned, completed[p.ID.String()]}
		participants = append(participants, row{study: s.Study, team: t.team, participant: p, tally: own})
		t.tally = tally{t.tally.people + 1, t.tally.planned + own.planned, t.tally.completed + own.completed}
	}
	return participants, teams, trials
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
