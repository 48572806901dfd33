package ledger

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/wire"
)

// An Intervention is something that staff did, to a participant or to a whole study.
type Intervention struct {
	Action Action `json:"action"`
	By     string `json:"by"`
	Note   string `json:"note,omitempty"` // the reason, or a message's text

	Attempt string      `json:"attempt,omitempty"` // that was watched, stopped or superseded
	Session int         `json:"session,omitempty"` // that was opened, or the last that was skipped in; 0 is the intake
	Steps   []int       `json:"steps,omitempty"`   // that were skipped, from 0; none for the check
	Remedy  wire.Sequel `json:"remedy,omitempty"`  // for the empty places in their team, from now on
	Policy  Erasure     `json:"policy,omitempty"`
}

// Detail puts its particulars into words.
func (i *Intervention) Detail() string {
	parts := []string{i.Attempt, string(i.Policy)}
	switch {
	case i.Action == Skip && i.Steps == nil:
		parts = append(parts, "the check")
	case i.Action == Skip && len(i.Steps) == 1:
		parts = append(parts, fmt.Sprintf("a step in session %d", i.Session))
	case i.Action == Skip:
		parts = append(parts, fmt.Sprintf("%d steps, to the end of session %d", len(i.Steps), i.Session))
	case i.Action == Start:
		parts = append(parts, fmt.Sprint("session ", i.Session))
	case i.Remedy != "":
		parts = append(parts, "for an empty place: "+string(i.Remedy))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
}

// An Action is a kind of intervention.
type Action string

// The actions that can be ordered. The first two apply to a study, or to a
// person with their team; Close applies to a study; and the rest to a person.
const (
	Pause     Action = "pause"
	Resume    Action = "resume"
	Close     Action = "close"
	Message   Action = "message"
	Stop      Action = "stop"      // a running attempt, which is then played again
	Redo      Action = "redo"      // a completed attempt, which is superseded
	Skip      Action = "skip"      // the check, a step, or all before some session
	Start     Action = "start"     // their next session now, whatever the schedule says
	Move      Action = "move"      // into a new team, with others who are named
	Remove    Action = "remove"    // from the study
	Reinstate Action = "reinstate" // someone who had left it, with any whom that stranded
)

// The actions that are logged as they are taken by other means.
const (
	Amend    Action = "amend"
	Watch    Action = "watch"
	Withdraw Action = "withdraw"
)

// Actions lists them all.
func Actions() []Action {
	return []Action{Pause, Resume, Close, Message, Stop, Redo, Skip, Start, Move, Remove, Reinstate, Amend, Watch, Withdraw}
}

// An Erasure is how much of someone's data a withdrawal destroys.
type Erasure string

// The policies.
const (
	Unlink Erasure = "unlink" // who they are, and all typed text
	Erase  Erasure = "erase"  // also their answers, their scores and every recording that they are in
)

// A Copy is an export or a backup that has left the data folder.
type Copy struct {
	At   time.Time `json:"at"`
	By   string    `json:"by"`
	What string    `json:"what"`
}
