package wire

import (
	"time"

	"github.com/drillhall/drillhall/game"
)

// ToLobby is a message from a participant to the hub.
type ToLobby struct {
	Hello     *Hello     `json:"hello,omitempty"`
	Decision  *Decision  `json:"decision,omitempty"`
	Equipment *Equipment `json:"equipment,omitempty"`
	Answers   *Answers   `json:"answers,omitempty"`
	Book      *Booking   `json:"book,omitempty"`
	Commit    *Commit    `json:"commit,omitempty"`

	// Cancel takes back a commitment, if the trial has not been arranged.
	Cancel *struct{} `json:"cancel,omitempty"`

	// Leave ends their part in the study, for good. It is refused during a trial.
	Leave *struct{} `json:"leave,omitempty"`

	// Read says that they have read every message up to this one.
	Read *Read `json:"read,omitempty"`

	// Refresh asks for the status again, and so for a fresh ticket.
	Refresh *struct{} `json:"refresh,omitempty"`
}

// FromLobby is a message from the hub to a participant.
type FromLobby struct {
	Status *Status `json:"status,omitempty"`
	Error  *Error  `json:"error,omitempty"`
}

// A Commit says that the participant is ready for a step. It lasts until it is
// cancelled, the socket closes or the wait runs out.
type Commit struct {
	Step int `json:"step"` // the ID of the step
}

// Read names a [Message].
type Read struct {
	Message int `json:"message"`
}

// A Message is plain text from staff.
type Message struct {
	ID   int       `json:"id"` // from 1
	At   time.Time `json:"at"`
	Text string    `json:"text"`
}

// A Booking takes a slot for the next session, for the whole team.
type Booking struct {
	Start time.Time `json:"start"`
}

// A Status is everything that a participant's page shows. It is sent whole
// whenever it changes, and never tells them their condition.
type Status struct {
	Title       string    `json:"title"`
	Participant string    `json:"participant"`
	Now         time.Time `json:"now"` // by the hub's clock, which sets every deadline
	Phase       Phase     `json:"phase"`

	Consent *Consent `json:"consent,omitempty"` // while consenting
	Check   *Check   `json:"check,omitempty"`   // while checking
	Form    *Form    `json:"form,omitempty"`    // while answering
	Break   *Break   `json:"break,omitempty"`   // while booking or resting
	Step    *Step    `json:"step,omitempty"`    // while reading, waiting or playing
	Waiting *Waiting `json:"waiting,omitempty"` // while waiting
	Seat    *Seat    `json:"seat,omitempty"`    // while playing
	Exit    *Exit    `json:"exit,omitempty"`    // when finished

	// Halt says why they are paused.
	Halt Halt `json:"halt,omitempty"`

	// Trouble says what is keeping their trial from starting, or from being stored.
	Trouble Trouble `json:"trouble,omitempty"`

	// Messages are those that they have yet to read, oldest first.
	Messages []Message `json:"messages,omitempty"`

	// Heard counts the well-formed messages that this connection has sent, so a
	// client can tell whether a status reflects its latest.
	Heard int `json:"heard,omitempty"`

	// Lapsed says that their latest wait ran out. They may wait again by
	// committing, come back later, or leave as one who was let down.
	Lapsed bool `json:"lapsed,omitempty"`

	// Awaited is when a partner's wait for them runs out.
	Awaited *Awaited `json:"awaited,omitempty"`

	// Change tells of the latest change to their team, until they next complete a trial.
	Change Change `json:"change,omitempty"`

	// Code is for their ending, a lapsed wait or the session just completed.
	Code *Receipt `json:"code,omitempty"`

	// Station is there if others may use their workstation at the same time.
	Station *Station `json:"station,omitempty"`

	// Last is their latest attempt to have ended, and History has the totals
	// of all that they completed, oldest first.
	Last    *Outcome `json:"last,omitempty"`
	History []Played `json:"history"`
}

// A Phase says where a participant stands.
type Phase string

// The phases.
const (
	PhaseConsenting Phase = "consenting"
	PhaseChecking   Phase = "checking"
	PhaseAnswering  Phase = "answering"
	PhaseBooking    Phase = "booking"  // needs a slot for the next session
	PhaseResting    Phase = "resting"  // the next session has not opened
	PhaseReading    Phase = "reading"  // has not committed to the step
	PhaseWaiting    Phase = "waiting"  // has committed, or is waiting for a team
	PhasePlaying    Phase = "playing"  // has a seat to take
	PhasePaused     Phase = "paused"   // can start nothing for now, and no deadline runs
	PhaseFinished   Phase = "finished" // has left the study, in any way
)

// A Halt is a reason for a pause.
type Halt string

// The reasons.
const (
	ByStaff    Halt = "staff"
	NoSpace    Halt = "disk"     // the server has no room to record a trial
	NoDatabase Halt = "database" // which is not answering

	// NotReady says that their next game lacks something that staff must supply.
	NotReady Halt = "not_ready"
)

// A Trouble is the server's, and passes by itself.
type Trouble string

// The troubles.
const (
	NoWorker    Trouble = "busy"     // the trial waits its turn for a worker
	OutOfTouch  Trouble = "worker"   // if the worker is not heard from soon, the trial is played again
	CannotStore Trouble = "database" // the worker keeps the result meanwhile
)

// A Step is the trial that a participant plays next. While they have no team
// to play it with, its ID is 0 and it tells only the session.
type Step struct {
	ID       int `json:"id"`      // from 1
	Session  int `json:"session"` // from 1, or 0 in the intake
	Sessions int `json:"sessions"`
	Trial    int `json:"trial"`  // from 1 in each session
	Trials   int `json:"trials"` // in this session

	Kind         string    `json:"kind"` // practice or test
	Game         string    `json:"game"`
	Roles        []string  `json:"roles"`
	Controls     []Control `json:"controls"`
	Partners     int       `json:"partners"`           // people and agents alike
	Instructions []string  `json:"instructions"`       // pages of HTML
	Emphasis     string    `json:"emphasis,omitempty"` // the label of the score to favour
	Goal         string    `json:"goal,omitempty"`     // and its name

	// Closes is the last moment to begin the session, if they have yet to.
	Closes time.Time `json:"closes,omitzero"`

	Disclosed []Partner `json:"disclosed,omitempty"` // those of whom the study tells anything
	Coaching  *Coaching `json:"coaching,omitempty"`  // if it has a coach, whom Partners leaves out
}

// A Partner is what a study says of another player, which need not be true.
type Partner struct {
	Is    Nature `json:"is"`
	Coach bool   `json:"coach,omitempty"`
}

// A Nature is what a partner is said to be.
type Nature string

// The natures.
const (
	IsAgent  Nature = "agent"
	IsPerson Nature = "person"
)

// A Break is the time before a session.
type Break struct {
	Session  int `json:"session"`
	Sessions int `json:"sessions,omitempty"` // unless that would tell their condition

	// The session can be begun between these. Either may be absent.
	Opens  time.Time `json:"opens,omitzero"`
	Closes time.Time `json:"closes,omitzero"`

	Booked *Slot  `json:"booked,omitempty"`
	Slots  []Slot `json:"slots,omitempty"`  // that they can book, or move to
	Missed bool   `json:"missed,omitempty"` // an earlier slot for this session went by
	Team   bool   `json:"team,omitempty"`   // a booking binds other people too
}

// A Slot is a time at which a session can be begun.
type Slot struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
}

// Waiting counts the partners who keep a trial from starting. If all three are
// zero, the trial is being arranged.
type Waiting struct {
	Vacant  int `json:"vacant"`  // places in the team that nobody has taken
	Offline int `json:"offline"` // enrolled, but not in the lobby
	Busy    int `json:"busy"`    // reading, answering, resting, or playing an earlier trial

	// Until is when the wait runs out, and Then what happens. A partner's
	// progress puts it off.
	Until time.Time `json:"until,omitzero"`
	Then  Sequel    `json:"then,omitempty"`
}

// A Sequel is what follows a wait that runs out.
type Sequel string

// The sequels.
const (
	ThenPause      Sequel = "pause"      // their place is kept; see [Status.Lapsed]
	ThenRedo       Sequel = "redo"       // the trial is played again, or the session booked again
	ThenSubstitute Sequel = "substitute" // an agent takes the absent person's place
	ThenRePair     Sequel = "re-pair"    // they are found another partner
	ThenEnd        Sequel = "end"        // their part in the study ends
)

// Awaited tells someone that a partner is waiting for them.
type Awaited struct {
	Until time.Time `json:"until"`
	Out   bool      `json:"out,omitempty"` // after that, they are out of the study
}

// A Change is something that has happened to a participant's team.
type Change string

// The changes.
const (
	PartnerLeft     Change = "partner_left" // and another is being sought
	PartnerReplaced Change = "partner_replaced"
	AgentStandsIn   Change = "agent_stands_in"
)

// A Seat is a place in a running trial.
type Seat struct {
	Attempt string `json:"attempt"`
	URL     string `json:"url"` // of the trial socket, which may be relative to the hub's root
	Ticket  string `json:"ticket"`
}

// An Exit is the last page.
type Exit struct {
	Ending  Ending `json:"ending"`
	Debrief string `json:"debrief,omitempty"` // HTML
}

// An Ending says how someone's part in a study ended.
type Ending string

// The endings.
const (
	Finished    Ending = "finished"
	Declined    Ending = "declined"     // to consent
	ScreenedOut Ending = "screened_out" // by the check or a quiz
	TurnedAway  Ending = "full"         // the study filled before they had a team
	Unmatched   Ending = "unmatched"    // no partner was found
	Stranded    Ending = "stranded"     // a partner left, or did not come
	NoShow      Ending = "no_show"      // they did not come in time
	Dropped     Ending = "dropped"      // they left a trial
	Withdrew    Ending = "withdrew"
	Removed     Ending = "removed" // by staff
	StudyClosed Ending = "closed"  // before they had finished
)

// Endings lists them all.
func Endings() []Ending {
	return []Ending{Finished, Declined, ScreenedOut, TurnedAway, Unmatched, Stranded, NoShow, Dropped, Withdrew, Removed, StudyClosed}
}

// A Receipt is a completion code, to be given to a recruiter.
type Receipt struct {
	Code    string `json:"code"`
	URL     string `json:"url,omitempty"`     // that hands it in
	Session int    `json:"session,omitempty"` // if it is for completing one

	// Earlier is that of a session which they had just completed when they left.
	Earlier *Receipt `json:"earlier,omitempty"`
}

// A Station lets several participants share a page.
type Station struct {
	Team       string `json:"team,omitempty"`       // is equal for teammates
	Invitation string `json:"invitation,omitempty"` // by which another can join or sign in
}

// Played sums up a completed trial.
type Played struct {
	Session int     `json:"session"`
	Trial   int     `json:"trial"`
	Kind    string  `json:"kind"`
	Total   float64 `json:"total"`
}

// An Outcome tells how an attempt ended.
type Outcome struct {
	Attempt string  `json:"attempt"`
	Status  string  `json:"status"`
	Scores  []Score `json:"scores,omitempty"` // if it completed

	Advice  []Advice `json:"advice,omitempty"`  // that the coach gave after it
	Coached bool     `json:"coached,omitempty"` // they were the coach, so the scores are not theirs
}

// A Score is one line of the screen that follows a trial.
type Score struct {
	game.Score
	Value float64 `json:"value"`
}
