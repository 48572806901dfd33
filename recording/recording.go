// Package recording reads, writes and verifies the record of one attempt at a trial.
//
// A recording is JSON Lines compressed with zstd, so standard tools can read
// it. The first line holds a [Header], each later one a [Tick], and the last a
// [Result]. It is written as the trial runs, in independent zstd frames of at
// most a second of play, so a file that is cut short opens up to its last flush.
//
// A recording holds states as well as inputs. Export reads the states, and so
// outlives changes to the rules; [Verify] plays the inputs again and compares.
// docs/recordings.md specifies the format.
package recording

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

// Format is the version of the format that this package writes, and the latest
// that it reads.
const Format = 1

// Ext ends the name of a recording's file.
const Ext = ".jsonl.zst"

// A Header says what was played, by whom, and how to read the rest.
type Header struct {
	Format  int    `json:"format"`
	Attempt string `json:"attempt"`
	game.Config
	Seed   uint64      `json:"seed"`
	Tick   game.Millis `json:"tick_ms"`
	Limit  int         `json:"limit,omitempty"` // a tick at which to stop even if the game is not over
	Cast   []Seat      `json:"cast"`
	Study  *Study      `json:"study,omitempty"`
	Parent *Parent     `json:"parent,omitempty"` // of a branch

	// Started is when the trial's clock read zero. It is absent in a branch,
	// and if the trial ran in lockstep, as fast as its agents answered.
	Started time.Time `json:"started,omitzero"`

	// Interpolate says that screens were told to move smoothly between ticks.
	Interpolate bool `json:"interpolate"`

	// Lag is the round trip that people were made to feel, at least.
	Lag game.Millis `json:"lag_ms,omitempty"`

	Scores []game.Score `json:"scores"`
	Table  game.Table   `json:"table"`
}

// A Parent is the attempt that a branch plays on from. The branch repeats its
// ticks up to Tick, and so can be read and verified alone.
type Parent struct {
	Attempt string  `json:"attempt"`
	Tick    int     `json:"tick"`
	Cast    []Seat  `json:"cast"`
	Parent  *Parent `json:"parent,omitempty"` // if it was a branch itself
}

// CastAt returns those who made a tick's inputs.
func (h *Header) CastAt(tick int) []Seat {
	cast := h.Cast
	for p := h.Parent; p != nil && tick <= p.Tick; p = p.Parent {
		cast = p.Cast
	}
	return cast
}

// A Study places a trial in its study.
type Study struct {
	Name    string `json:"name"`
	Hash    string `json:"hash"`
	Team    string `json:"team"`
	Session int    `json:"session"`
	Trial   int    `json:"trial"`
}

// A Seat is one player's part in a trial.
type Seat struct {
	Player      string `json:"player"`
	Participant string `json:"participant,omitempty"` // a pseudonym

	// Agent names the program that played. With a Participant as well, it
	// stood in for that person in a rehearsal.
	Agent string `json:"agent,omitempty"`

	// Substitute says that the agent has the place of a person who has left the
	// team, or who never came.
	Substitute bool `json:"substitute,omitempty"`

	// Reaction and ErrorRate are the agent's handicaps.
	Reaction  game.Millis `json:"reaction_ms,omitempty"`
	ErrorRate float64     `json:"error_rate,omitempty"`

	// Disclosure is what the others were told that this player is: "agent",
	// "person", or "" for nothing.
	Disclosure string `json:"disclosure,omitempty"`

	// Replays names the study's file whose inputs a yoked partner repeated.
	Replays string `json:"replays,omitempty"`

	Roles    []string `json:"roles"`
	Controls []string `json:"controls"`
}

// Coaches reports whether the seat is a coach's, who has no part in the scores.
func (s Seat) Coaches() bool { return slices.Contains(s.Controls, agent.Advise) }

// A Tick is one step. Tick 0 holds the state before the first.
type Tick struct {
	Tick int         `json:"tick"`
	Time game.Millis `json:"time"` // when it fell due, on the trial's clock

	// Late is how long after Time the step began. It is nil in lockstep, and
	// for a step that was played during a pause.
	Late *game.Millis `json:"late,omitempty"`
	Hold game.Millis  `json:"hold,omitempty"`

	// Paused is how long the trial's clock stood still just before this step,
	// for staff, or for a player to come back.
	Paused game.Millis `json:"paused,omitempty"`

	Inputs []Input `json:"inputs,omitempty"`
	Notes  []Note  `json:"notes,omitempty"`

	// Events has each Value as a [json.RawMessage] when it has been read.
	Events []game.Event `json:"events,omitempty"`

	// State is the whole state after the step, whether or not the file holds
	// it whole at this tick.
	State json.RawMessage `json:"state,omitempty"`
}

// An Input is one that the tick applied. The last three fields describe only
// those that came over a network.
type Input struct {
	game.Input
	Player string `json:"player"`
	Agent  string `json:"agent,omitempty"` // that made it, while it stood in for the player

	Received *game.Millis `json:"received,omitempty"` // when it arrived
	Claimed  *game.Millis `json:"claimed,omitempty"`  // the sender's time, if At had to be bounded
	Seen     *int         `json:"seen,omitempty"`     // the tick on the sender's screen
}

// A Note is something learned about a player since the last tick, which has no
// effect on the game.
type Note struct {
	Player  string                 `json:"player"`
	Devices map[string]game.Device `json:"devices,omitempty"` // by control, on taking the seat
	Shared  bool                   `json:"shared,omitempty"`  // then: another player is at their screen
	Clock   *ClockSample           `json:"clock,omitempty"`

	// Hindered lists what keeps them from playing from now on, and is empty
	// when that has passed.
	Hindered *[]string `json:"hindered,omitempty"`

	// Missed says that their agent had not answered the frame before this tick,
	// and Dropped why it is out from this tick on.
	Missed  bool   `json:"missed,omitempty"`
	Dropped string `json:"dropped,omitempty"`

	// Status is what their agent says that it is doing from this tick on, and
	// Printed the lines that it has printed.
	Status  json.RawMessage `json:"status,omitempty"`
	Printed []string        `json:"printed,omitempty"`

	Advice *Advice `json:"advice,omitempty"` // that they gave, as the coach
}

// Advice is one thing that a coach said.
type Advice struct {
	Number int    `json:"number"` // from 1 in the attempt
	Tick   int    `json:"tick"`   // the latest that had been played
	After  bool   `json:"after,omitempty"`
	Shown  bool   `json:"shown"` // to some player, during the game or after it
	Topic  string `json:"topic,omitempty"`

	// Typed says that a person wrote the text, which a recording therefore lacks.
	Typed    bool   `json:"typed,omitempty"`
	Text     string `json:"text,omitempty"`
	Evidence string `json:"evidence,omitempty"`
}

// A ClockSample is the best of one round of a client's probes.
type ClockSample struct {
	Offset    game.Millis `json:"offset"`     // the worker's clock less the client's
	RoundTrip game.Millis `json:"round_trip"` // Offset is wrong by at most half of this
}

// A Status says how an attempt ended.
type Status string

// The ways to end.
const (
	Completed   Status = "completed"
	Interrupted Status = "interrupted" // play began, and stopped early
	Cancelled   Status = "cancelled"   // play never began, so there is no recording
	Failed      Status = "failed"      // the game, an agent or the disk broke
)

// A Result says how an attempt ended.
type Result struct {
	Status   Status      `json:"status"`
	Reason   string      `json:"reason,omitempty"` // unless it completed
	Ticks    int         `json:"ticks"`
	Duration game.Millis `json:"duration,omitempty"` // the last tick's time; some recordings lack it
	Scores   game.Scores `json:"scores,omitempty"`   // only if it completed

	// Dropouts names the players who were away, if that is what interrupted it.
	Dropouts []string `json:"dropouts,omitempty"`

	// Timing and Players are absent in lockstep.
	Timing  *Timing               `json:"timing,omitempty"`
	Players map[string]Attendance `json:"players,omitempty"` // those who joined over a network

	// Agents has each player for whom one played, stand-ins included.
	Agents map[string]Conduct `json:"agents,omitempty"`
}

// Conduct sums up how well an agent kept to the protocol.
type Conduct struct {
	Missed int    `json:"missed"`          // ticks, including all after it was dropped
	Error  string `json:"error,omitempty"` // why it was dropped

	// Refused counts its messages that were not acted on, and Refusal says why the first was not.
	Refused int    `json:"refused,omitempty"`
	Refusal string `json:"refusal,omitempty"`

	// Mistakes counts the places at which its program went wrong and carried on, and Mistake gives the first.
	Mistakes int    `json:"mistakes,omitempty"`
	Mistake  string `json:"mistake,omitempty"`
}

// Add sums two, keeping the first's texts if it has any.
func (c Conduct) Add(d Conduct) Conduct {
	return Conduct{
		Missed: c.Missed + d.Missed, Error: cmp.Or(c.Error, d.Error), Refused: c.Refused + d.Refused, Refusal: cmp.Or(c.Refusal, d.Refusal),
		Mistakes: c.Mistakes + d.Mistakes, Mistake: cmp.Or(c.Mistake, d.Mistake),
	}
}

// Refuse counts a message that was not acted on.
func (c *Conduct) Refuse(why error) {
	if c.Refused++; c.Refusal == "" {
		c.Refusal = why.Error()
	}
}

// Timing sums up how late the ticks were.
type Timing struct {
	LateMedian game.Millis `json:"late_p50"`
	LateP99    game.Millis `json:"late_p99"`
	LateMax    game.Millis `json:"late_max"`

	Paused game.Millis `json:"paused,omitempty"` // in all, which is not lateness
}

// Attendance sums up how well one player could play.
type Attendance struct {
	Devices  []game.Device `json:"devices"`
	Fallback bool          `json:"fallback"` // some control was on its fallback device
	Shared   bool          `json:"shared,omitempty"`

	// Agent names the one that stood in for them, if any did, and Covered says
	// for how long.
	Agent   string      `json:"agent,omitempty"`
	Covered game.Millis `json:"covered,omitempty"`

	// Absent is the time with nobody in the seat, and Hindered the time that
	// they sat under each hindrance, such as a hidden page.
	Absent   game.Millis            `json:"absent"`
	Hindered map[string]game.Millis `json:"hindered,omitempty"`

	Silence   game.Millis  `json:"longest_silence"`      // the longest wait for their connection to answer
	Dropped   int          `json:"dropped_frames"`       // not sent, because the client had fallen behind
	RoundTrip *game.Millis `json:"round_trip,omitempty"` // the median over clock samples

	// Jitter is the mean difference between the round trips of successive pings.
	Jitter *game.Millis `json:"jitter,omitempty"`
}

// AddDevices merges those of a [Note] into the sorted list.
func (a *Attendance) AddDevices(byControl map[string]game.Device) {
	a.Devices = slices.AppendSeq(a.Devices, maps.Values(byControl))
	slices.Sort(a.Devices)
	a.Devices = slices.Compact(a.Devices)
}
