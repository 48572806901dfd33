// Package desk declares what the staff's routes take and give.
// docs/console.md lists the routes. The console's types are generated from here.
package desk

import (
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/wire"
)

// An Overview describes one study.
type Overview struct {
	Name      string            `json:"name"`
	Title     string            `json:"title"`
	Hash      string            `json:"hash"` // of its latest version
	Standing  Standing          `json:"standing"`
	Versions  []*ledger.Version `json:"versions"` // oldest first
	Sessions  int               `json:"sessions"` // in the longest condition
	Enrolled  int               `json:"enrolled"`
	Completed int               `json:"completed"` // attempts
	Alerts    []string          `json:"alerts"`

	// These are empty for those without the right to see them.
	Invitation string             `json:"invitation"`          // the token for random assignment
	Recruiter  string             `json:"recruiter,omitempty"` // the parameter for a recruiter's ID, if it takes them
	Conditions []ConditionSummary `json:"conditions"`
	Bonuses    []BonusSummary     `json:"bonuses"` // oldest first

	// These are empty in a brief one.
	People   []PersonSummary  `json:"people"`
	Attempts []AttemptSummary `json:"attempts"` // the latest, newest first
}

// A Standing says whether a study is running.
type Standing string

// The standings.
const (
	Open   Standing = "open"
	Paused Standing = "paused"
	Closed Standing = "closed"
)

// A ConditionSummary says how full a condition is.
type ConditionSummary struct {
	Name       string `json:"name"`
	Invitation string `json:"invitation"`
	Enrolled   int    `json:"enrolled"`
	Places     int    `json:"places"`
}

// A BonusSummary describes a bonus file.
type BonusSummary struct {
	File   int       `json:"file"` // from 1
	Made   time.Time `json:"made"`
	People int       `json:"people"`
	Cents  int       `json:"cents"`
}

// A RosterSummary says what was made of a roster, or in a preview what would be.
type RosterSummary struct {
	Used    []string `json:"used"` // columns, beginning with that of the IDs
	Ignored []string `json:"ignored"`
	Added   []string `json:"added"` // IDs
	Known   int      `json:"known"` // people from an earlier roster, who stay as they are
}

// A State sums up what staff need to know of someone.
type State string

// The states.
const (
	Stuck   State = "stuck"   // cannot go on, or has not for long, without help
	Lagging State = "lagging" // their connection is slow
	Due     State = "due"     // ought to be here, and is not
	Waiting State = "waiting" // for other people
	Playing State = "playing"
	Active  State = "active" // online: reading, answering or booking
	Held    State = "paused" // by staff
	Away    State = "away"   // resting, or offline with no appointment
	Ended   State = "ended"
)

// States lists them, the most urgent first.
func States() []State {
	return []State{Stuck, Lagging, Due, Waiting, Playing, Active, Held, Away, Ended}
}

// A PersonSummary says where a participant stands.
type PersonSummary struct {
	Participant string `json:"participant"`
	Team        string `json:"team"`

	// These are empty for those without the right to see them.
	Name      string `json:"name,omitempty"` // or ID, that they came with
	Token     string `json:"token"`
	Condition string `json:"condition"`

	State     State       `json:"state"`
	Detail    string      `json:"detail,omitempty"` // the state, in a sentence
	Since     time.Time   `json:"since,omitzero"`   // when they began to wait or play, or last got further
	Until     time.Time   `json:"until,omitzero"`   // when a wait runs out, or their session opens
	RoundTrip game.Millis `json:"round_trip,omitempty"`
	Attempt   string      `json:"attempt,omitempty"` // that they are playing

	Online  bool        `json:"online"`
	Phase   wire.Phase  `json:"phase"`
	Ending  wire.Ending `json:"ending,omitempty"`
	Reason  string      `json:"reason,omitempty"`
	Session int         `json:"session"` // that they are in or that comes next, or 0
	Done    int         `json:"done"`
	Planned int         `json:"planned"` // 0 until they have a team
}

// An AttemptSummary says how an attempt stands.
type AttemptSummary struct {
	ID        string      `json:"id"`
	Arranged  time.Time   `json:"arranged"`
	Team      string      `json:"team"`
	Session   int         `json:"session"`
	Trial     int         `json:"trial"`
	Kind      string      `json:"kind"`
	Players   []string    `json:"players"`
	Status    string      `json:"status"` // as in the export
	Reason    string      `json:"reason,omitempty"`
	RuleError string      `json:"rule_error,omitempty"`
	Away      game.Millis `json:"away"` // the most play that anyone missed, by absence or a hindrance
	Total     *float64    `json:"total,omitempty"`
	Recorded  bool        `json:"recorded,omitempty"` // it has ended, and can be replayed
	Redoable  bool        `json:"redoable,omitempty"` // only in a [Dossier]
}

// PageSize is the most people in one [Live].
const PageSize = 100

// Live is the screen that a lab is run from.
type Live struct {
	Now      time.Time        `json:"now"`
	Standing Standing         `json:"standing"`
	Alerts   []string         `json:"alerts"`
	Counts   map[State]int    `json:"counts"`   // of everyone enrolled
	Matching int              `json:"matching"` // the filter
	People   []PersonSummary  `json:"people"`   // one page of those, by urgency and then by team
	Attempts []AttemptSummary `json:"attempts"` // those running, and then the latest to end
}

// A Dossier is all that staff can know of one person.
type Dossier struct {
	Person   PersonSummary    `json:"person"`
	Team     []PersonSummary  `json:"team"`     // the others who are or were in their team
	Attempts []AttemptSummary `json:"attempts"` // newest first
	Log      []Logged         `json:"log"`      // newest first

	// Actions are those that can be taken now, and Next is the step that a skip would pass.
	Actions []ledger.Action `json:"actions"`
	Next    string          `json:"next,omitempty"`

	Withdrawn ledger.Erasure `json:"withdrawn,omitempty"`
}

// An Order asks for an intervention.
type Order struct {
	Action      ledger.Action `json:"action"`
	Participant string        `json:"participant,omitempty"` // or none, for the whole study
	Note        string        `json:"note,omitempty"`        // the reason, or a message's text

	Attempt string      `json:"attempt,omitempty"` // to redo
	Session int         `json:"session,omitempty"` // to skip to; by default one step is skipped
	With    []string    `json:"with,omitempty"`    // the others in the team that a move makes
	Remedy  wire.Sequel `json:"remedy,omitempty"`  // for an empty place: substitute, re-pair or end
}

// Logged is an intervention that has been made.
type Logged struct {
	At          time.Time     `json:"at"`
	By          string        `json:"by"`
	Action      ledger.Action `json:"action"`
	Participant string        `json:"participant,omitempty"`
	Detail      string        `json:"detail,omitempty"`
	Note        string        `json:"note,omitempty"`
}

// A Withdrawal is a receipt. It says what a withdrawal destroyed, or in a preview what it would.
type Withdrawal struct {
	Study       string         `json:"study"`
	Participant string         `json:"participant"`
	Enrolled    time.Time      `json:"enrolled"`
	Policy      ledger.Erasure `json:"policy"`
	At          time.Time      `json:"at,omitzero"` // absent in a preview
	By          string         `json:"by,omitempty"`

	Identity   bool     `json:"identity"`       // a name or an ID
	Texts      int      `json:"texts"`          // typed answers, and staff's messages and notes
	Talk       int      `json:"talk,omitempty"` // games of theirs from which voices, or who spoke when, were kept
	Answers    int      `json:"answers"`        // whole questionnaires
	Trials     int      `json:"trials"`         // their rows, in attempts of any kind
	Recordings int      `json:"recordings"`     // their own and joint ones
	Partners   []string `json:"partners"`       // whose joint trials can no longer be verified

	// Copies were made while they were in the data, and are beyond drillhall's reach.
	Copies []ledger.Copy `json:"copies"`
}

// A Draft is a study that is being written or amended.
type Draft struct {
	Name  string      `json:"name"`
	Main  string      `json:"main"`
	Files []DraftFile `json:"files"`
	Saved time.Time   `json:"saved"`
}

// A DraftFile is one of a draft's.
type DraftFile struct {
	Path string `json:"path"`
	Size int    `json:"size"`
	Text bool   `json:"text"` // YAML or Markdown, which can be edited

	// Stamp changes with the file. A write that names an old one is refused.
	Stamp string `json:"stamp"`
}

// NewDraft asks for one: a copy of the open study of that name if there is one,
// and otherwise the default template. Naming a template asks for a new study.
type NewDraft struct {
	Name     string `json:"name"`
	Template string `json:"template,omitempty"`
}

// A Template is a working study from which a draft can start.
type Template struct {
	Name string `json:"name"`
	Doc  string `json:"doc"`
}

// A Sampling asks how a game would begin.
type Sampling struct {
	Preset string            `json:"preset,omitempty"`
	Set    map[string]string `json:"set"`
	Seed   uint64            `json:"seed"`
}

// An Opening answers it with the scene and the view at tick 0, or with what is wrong.
type Opening struct {
	Scene    any      `json:"scene,omitempty"`
	View     any      `json:"view,omitempty"`
	Mistakes []string `json:"mistakes,omitempty"`
}

// A Verdict is the result of checking a draft. Only one that passes has more than mistakes.
type Verdict struct {
	Mistakes []blame.Mistake `json:"mistakes"`
	Study    string          `json:"study,omitempty"` // its name
	Hash     string          `json:"hash,omitempty"`
	Plan     string          `json:"plan,omitempty"` // as "study plan" prints it

	// Amends says that a study of its name is open, and Obstacle why it cannot be amended so.
	Amends   bool   `json:"amends,omitempty"`
	Obstacle string `json:"obstacle,omitempty"`
}

// A Release opens a draft, or amends a study with it. The draft then goes.
type Release struct {
	Hash   string `json:"hash"`             // from the verdict, so that what opens is what was read
	Reason string `json:"reason,omitempty"` // which an amendment needs
}
