package wire

import "github.com/drillhall/drillhall/game"

// An Invitation describes the study behind a link for joining.
type Invitation struct {
	Title string `json:"title"`
}

// An Enrolment answers a request to join.
type Enrolment struct {
	Participant string `json:"participant"` // the pseudonym that the data will carry
	Token       string `json:"token"`       // the secret in the personal link
}

// ToLobby is a message from a participant to the hub.
type ToLobby struct {
	Hello  *Hello  `json:"hello,omitempty"`
	Commit *Commit `json:"commit,omitempty"`

	// Cancel takes back a commitment, if the trial has not been arranged.
	Cancel *struct{} `json:"cancel,omitempty"`

	// Refresh asks for the status again, and so for a fresh ticket.
	Refresh *struct{} `json:"refresh,omitempty"`
}

// FromLobby is a message from the hub to a participant.
type FromLobby struct {
	Status *Status `json:"status,omitempty"`
	Error  *Error  `json:"error,omitempty"`
}

// A Commit says that the participant is ready for a step. It lasts until it is
// cancelled or the socket closes.
type Commit struct {
	Step int `json:"step"` // the ID of the step
}

// A Status is everything that a participant's page shows. It is sent whole
// whenever it changes, and never tells them their condition.
type Status struct {
	Title       string   `json:"title"`
	Participant string   `json:"participant"`
	Phase       Phase    `json:"phase"`
	Step        *Step    `json:"step,omitempty"`    // unless finished
	Waiting     *Waiting `json:"waiting,omitempty"` // while waiting
	Seat        *Seat    `json:"seat,omitempty"`    // while playing

	// Last is their latest attempt to have ended, and History has the totals
	// of all that they completed, oldest first.
	Last    *Outcome `json:"last,omitempty"`
	History []Played `json:"history"`
}

// A Phase says where a participant stands.
type Phase string

// The phases.
const (
	PhaseReading  Phase = "reading"  // has not committed to the step
	PhaseWaiting  Phase = "waiting"  // has committed
	PhasePlaying  Phase = "playing"  // has a seat to take
	PhaseFinished Phase = "finished" // has played every step
)

// A Step is the trial that a participant plays next.
type Step struct {
	ID       int `json:"id"` // from 1
	Session  int `json:"session"`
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
}

// Waiting counts the partners who keep a trial from starting. If all three are
// zero, the trial is being arranged.
type Waiting struct {
	Vacant  int `json:"vacant"`  // places in the team that nobody has taken
	Offline int `json:"offline"` // enrolled, but not in the lobby
	Busy    int `json:"busy"`    // reading, or playing an earlier trial
}

// A Seat is a place in a running trial.
type Seat struct {
	Attempt string `json:"attempt"`
	URL     string `json:"url"` // of the trial socket, which may be relative to the hub's root
	Ticket  string `json:"ticket"`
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
}

// A Score is one line of the screen that follows a trial.
type Score struct {
	game.Score
	Value float64 `json:"value"`
}
