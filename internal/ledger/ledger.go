// Package ledger declares the facts of a study: who enrolled, what each did
// and was given, and what was played.
//
// Facts are only ever added, unless someone withdraws. Package store keeps them,
// package progress works out from them what comes next, and package export writes
// them as tables. Each explains itself without the study file. Their JSON is
// stored, so a member's name and meaning must never change.
package ledger

import (
	"fmt"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// Records are all the facts of one study, as of one moment.
type Records struct {
	Versions     []*Version     // oldest first
	Participants []*Participant // oldest first
	Teams        []*Team        // oldest first
	Entries      []*Entry       // oldest first
	Attempts     []*Attempt     // the intake's, then by team; each in the order of play
}

// A Version is a study as it was opened, or amended.
type Version struct {
	Number int       `json:"number"` // from 1
	Hash   string    `json:"hash"`
	At     time.Time `json:"at"`
	By     string    `json:"by,omitempty"`
	Reason string    `json:"reason,omitempty"`

	// List is the version whose random list applies. One that changes the quotas,
	// the conditions or the strata begins a list of its own.
	List int `json:"-"`
}

// A ParticipantID is unique in its data folder. Its text is the person's
// pseudonym. Zero is nobody.
type ParticipantID int64

func (id ParticipantID) String() string {
	if id == 0 {
		return ""
	}
	return fmt.Sprintf("P%04d", int64(id))
}

// A Participant is someone who has enrolled. Nothing here identifies them.
type Participant struct {
	ID       ParticipantID
	Token    string // the secret in their link
	Method   wire.Method
	Enrolled time.Time

	// A link or a roster may decide these in advance.
	InvitedTo string   // a condition
	Party     string   // equal for those who are to be one team
	Baseline  *float64 // that stratifies them
}

// A TeamID is unique in its data folder. Its text is the team's name in the
// data. Zero is no team.
type TeamID int64

func (id TeamID) String() string {
	if id == 0 {
		return ""
	}
	return fmt.Sprintf("T%04d", int64(id))
}

// A Team is one grouping of people. Nobody joins it later: people who are
// paired again make a new one.
type Team struct {
	ID        TeamID
	Condition string
	Number    int // from 1 in each condition
	People    int // that the condition calls for
	Agents    int
	Order     int // from 0, among the condition's

	// Only a team that was paired again has these. It shares no step before
	// From, and is Extra if an earlier team has used its place in the quota.
	Regrouped bool
	From      int
	Extra     bool
}

// Running is the status of an attempt that has no result yet.
const Running recording.Status = "running"

// An Attempt is one try at one play of a step. Every attempt is kept.
type Attempt struct {
	ID string

	// An attempt is a team's, or else an entrant's in the intake.
	Team    TeamID
	Entrant ParticipantID

	Step, Play int // from 0
	Number     int // from 1
	Plan       Plan
	Recording  string // a slash-separated path from the data folder, or ""
	Arranged   time.Time
	Ended      time.Time
	Result     recording.Result // only its Status while it is running

	Superseded bool // it completed, and staff had it played again, or its worker came back too late
	Erased     bool // its recording went with someone who withdrew
}

// Status returns that of its result, or "superseded". Only one that is then
// completed counts.
func (a *Attempt) Status() recording.Status {
	if a.Superseded {
		return "superseded"
	}
	return a.Result.Status
}

// A Plan says what an attempt was to be.
type Plan struct {
	Version     int              `json:"version,omitempty"` // of the study; absent means 1
	Session     int              `json:"session"`
	SessionName string           `json:"session_name"`
	Trial       int              `json:"trial"`
	TrialName   string           `json:"trial_name"`
	Kind        string           `json:"kind"`
	Emphasis    string           `json:"emphasis,omitempty"`
	Game        string           `json:"game"`
	Rules       int              `json:"rules"`
	Preset      string           `json:"preset"`
	Seed        uint64           `json:"seed"`
	Interpolate bool             `json:"interpolate"`
	Lag         game.Millis      `json:"lag_ms,omitempty"`
	Cast        []recording.Seat `json:"cast"`

	OnDropout wire.Sequel `json:"on_dropout,omitempty"` // the study's policy then

	// Adapted holds the parameters that rules chose, and RuleError says why
	// one of the study's rules could not choose.
	Adapted   map[string]string `json:"adapted,omitempty"`
	RuleError string            `json:"rule_error,omitempty"`
}
