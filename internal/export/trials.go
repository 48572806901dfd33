package export

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

var attemptColumn = column{"attempt_id", textKind, "", "identifies one attempt at one simulation, in every table"}

var trialFields = slices.Concat(commonFields, []field[row]{
	text("participant", participantDoc, func(r row) any { return r.Seat.Participant }),
	text("player", playerDoc, func(r row) any { return r.Seat.Player }),
	integer("session", sessionDoc, func(r row) any { return r.Attempt.Plan.Session }),
	text("session_name", "the session, as the study file names it", func(r row) any { return r.Attempt.Plan.SessionName }),
	integer("trial", trialDoc, func(r row) any { return r.Attempt.Plan.Trial }),
	text("trial_name", "the trial, as the study file names it", func(r row) any { return r.Attempt.Plan.TrialName }),
	integer("attempt", "1, or more when the trial was redone", func(r row) any { return r.Attempt.Number }),
	{attemptColumn, func(r row) any { return r.Attempt.ID }},
	text("recording", "its path from the data folder; missing if no tick was played, or if it was erased", func(r row) any { return r.Attempt.Recording }),
	text("kind", "practice or test", func(r row) any { return r.Attempt.Plan.Kind }),
	text("emphasis", "the score that players were told to favour", func(r row) any { return r.Attempt.Plan.Emphasis }),
	text("game", "the game", func(r row) any { return r.Attempt.Plan.Game }),
	text("preset", "the game's preset", func(r row) any { return r.Attempt.Plan.Preset }),
	integer("rules", "the version of the game's rules", func(r row) any { return r.Attempt.Plan.Rules }),
	integer("seed", "the seed of the simulation", func(r row) any { return r.Attempt.Plan.Seed }),
	text("role", "the player's role; several are joined by +", func(r row) any { return strings.Join(r.Seat.Roles, "+") }),
	text("held_by", "human, agent, or mixed if an agent stood in for part; a pilot's stand-ins count as human", func(r row) any {
		if r.Attempt.Result.Players[r.Seat.Player].Agent != "" {
			return "mixed"
		}
		return holder(r.Seat)
	}),
	text("agent", agentDoc, func(r row) any { return cmp.Or(r.Seat.Agent, r.Attempt.Result.Players[r.Seat.Player].Agent) }),
	text("status", "completed, interrupted, cancelled, failed, running, or superseded if staff had it played again or its worker came back too late", func(r row) any { return r.Attempt.Status() }),
	text("reason", "why the attempt did not complete", func(r row) any { return r.Attempt.Result.Reason }),
	instant("arranged_at", "when the last player committed to the attempt", func(r row) any { return r.Attempt.Arranged }),
	instant("ended_at", "when the attempt ended", func(r row) any { return r.Attempt.Ended }),
	integer("ticks", "ticks played", func(r row) any {
		if r.Attempt.Result.Status == ledger.Running {
			return nil
		}
		return r.Attempt.Result.Ticks
	}),
	integer("interpolate", "1 if screens moved smoothly between ticks", func(r row) any { return r.Attempt.Plan.Interpolate }),
	text("device", "the devices that the person used; several are joined by +", func(r row) any {
		devices := r.Attempt.Result.Players[r.Seat.Player].Devices
		return strings.Join(choice.Names(devices, func(d game.Device) string { return string(d) }), "+")
	}),
	integer("device_fallback", "1 if they worked some control with the study's fallback device", attended(func(a recording.Attendance) any { return a.Fallback })),
	number("absent_ms", "ms", "play that went on while their seat was empty", attended(func(a recording.Attendance) any { return a.Absent })),
	number("hidden_ms", "ms", "play that went on while their page was hidden", hindered(wire.Hidden)),
	number("unfocused_ms", "ms", "play that went on while their keys went to another window", hindered(wire.Unfocused)),
	number("unplugged_ms", "ms", "play that went on while their joystick was disconnected", hindered(wire.Unplugged)),
	number("silence_max_ms", "ms", "the longest wait for their connection to answer a ping, sent twice a second", attended(func(a recording.Attendance) any { return a.Silence })),
	integer("dropped_frames", "frames not sent because their connection had fallen behind", attended(func(a recording.Attendance) any { return a.Dropped })),
	number("round_trip_ms", "ms", "median of their clock samples' round trips; a sample's error is at most half of its round trip", attended(func(a recording.Attendance) any { return a.RoundTrip })),
	number("late_p50_ms", "ms", "median lateness of a tick", timed(func(t *recording.Timing) any { return t.LateMedian })),
	number("late_p99_ms", "ms", "99th percentile of the lateness of a tick", timed(func(t *recording.Timing) any { return t.LateP99 })),
	number("late_max_ms", "ms", "greatest lateness of a tick", timed(func(t *recording.Timing) any { return t.LateMax })),
	number("paused_ms", "ms", "time that the game stood still for someone to come back", timed(func(t *recording.Timing) any { return t.Paused })),
	number("agent_ms", "ms", "play during which an agent held the seat, as its own or as a stand-in", func(r row) any { return heldFor(r, "agent") }),
	integer("substituted", "1 if an agent had the place of anyone who was meant to be a person in this attempt, for any part of it", func(r row) any {
		return r.Attempt.Substituted()
	}),
	integer("shared_screen", "1 if another player was at their screen", attended(func(a recording.Attendance) any { return a.Shared })),
	integer("erased", "1 if a partner's withdrawal took the recording, so that the scores can no longer be verified", func(r row) any { return r.Attempt.Erased }),
	text("rule_error", "why one of the study's rules failed, leaving its emphasis or parameter as it was", func(r row) any { return r.Attempt.Plan.RuleError }),
	number("duration_ms", "ms", "the length of play, with the game's freezes and without pauses", func(r row) any {
		if d := r.Attempt.Result.Duration; d > 0 {
			return d
		}
		return nil
	}),
	number("human_ms", "ms", "play during which the person held the seat; with agent_ms and absent_ms it makes up duration_ms", func(r row) any { return heldFor(r, "human") }),
	number("jitter_ms", "ms", "mean difference between the round trips of successive pings, sent twice a second", attended(func(a recording.Attendance) any { return a.Jitter })),
	integer("coach", "1 if this row is the coach's, who has no scores", func(r row) any { return r.Seat.Coaches() }),
	text("coached_by", "human or agent; missing if the trial had no coach", func(r row) any {
		if coach, ok := coachOf(r.Attempt); ok {
			return holder(coach)
		}
		return nil
	}),
	text("disclosure", "what the others were told that this player is, agent or person; missing if they were told nothing", func(r row) any { return r.Seat.Disclosure }),
	number("agent_reaction_ms", "ms", "the reaction time that an agent was given", ofAgent(func(s recording.Seat) any { return s.Reaction })),
	number("agent_error_rate", "", "the share of ticks in which an agent was made to act at random", ofAgent(func(s recording.Seat) any { return s.ErrorRate })),
	text("yoked_to", "the study's recording whose inputs this player repeated", func(r row) any { return r.Seat.Replays }),
	integer("agent_missed", "ticks for which an agent's answer came late, or after it was dropped", conducted(func(c recording.Conduct) any { return c.Missed })),
	integer("agent_refused", "an agent's messages that were not acted on", conducted(func(c recording.Conduct) any { return c.Refused })),
	text("agent_error", "why an agent was dropped", conducted(func(c recording.Conduct) any { return c.Error })),
	number("lag_ms", "ms", "the equalising delay: the round trip that people felt, unless their own was longer", func(r row) any { return r.Attempt.Plan.Lag }),
})

// ofAgent fills a column that only an agent's own seat has.
func ofAgent(get func(recording.Seat) any) func(row) any {
	return func(r row) any {
		if holder(r.Seat) == "agent" {
			return get(r.Seat)
		}
		return nil
	}
}

// conducted fills a column for a seat in which some agent played.
func conducted(get func(recording.Conduct) any) func(row) any {
	return func(r row) any {
		if c, ok := r.Attempt.Result.Agents[r.Seat.Player]; ok {
			return get(c)
		}
		return nil
	}
}

// heldFor returns how long a seat was held by a human, or by an agent.
func heldFor(r row, by string) any {
	result := &r.Attempt.Result
	a, attended := r.Attendance()
	switch {
	case attended && by == "agent":
		return a.Covered
	case result.Duration == 0 || !attended && r.Seat.Agent == "": // the server was killed, and never summed up
		return nil
	case by != holder(r.Seat):
		return 0
	}
	// Absence is measured up to the moment of the end, which is just after the last tick.
	return max(game.ToMillis((result.Duration - a.Absent - a.Covered).Duration()), 0)
}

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

// scoreFields has a column for every score, and always the total.
func scoreFields(scores []game.Score) []field[row] {
	var fields []field[row]
	for _, score := range append(slices.Clip(scores), game.Score{Name: game.Total, Doc: "the score that the game is played for"}) {
		if !slices.ContainsFunc(fields, func(f field[row]) bool { return f.name == scorePrefix+score.Name }) {
			fields = append(fields, scoreField(score))
		}
	}
	return fields
}

const scorePrefix = "score_"

func scoreField(score game.Score) field[row] {
	return number(scorePrefix+score.Name, score.Unit, score.Doc, func(r row) any {
		if value, ok := r.Attempt.Result.Scores[score.Name]; ok && !r.Seat.Coaches() {
			return value
		}
		return nil
	})
}

// adaptedFields has a column for every parameter that a rule has chosen.
func adaptedFields(studies []*store.Records) []field[row] {
	kinds := map[string]kind{}
	for _, s := range studies {
		for _, a := range s.Attempts {
			for name, value := range a.Plan.Adapted {
				kinds[name] = cmp.Or(kinds[name], numberKind)
				if !setting(value).numeric {
					kinds[name] = textKind
				}
			}
		}
	}
	var fields []field[row]
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		fields = append(fields, field[row]{
			column{"set_" + name, kinds[name], "", "this parameter, as a rule chose it; a duration is in seconds"},
			func(r row) any { return setting(r.Attempt.Plan.Adapted[name]) },
		})
	}
	return fields
}

func setting(value string) cell {
	if n, err := strconv.ParseFloat(value, 64); err == nil {
		return numberCell(n)
	} else if span, err := time.ParseDuration(value); err == nil {
		return numberCell(span.Seconds())
	}
	return cell{text: value}
}
