package exercise

import (
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/director"
	"github.com/drillhall/drillhall/wire"
)

// What the routes take and give. The page's types are generated from here.

// Terms say what to play. They are stored, as are the next three types and [Rewind], so a
// member's name and meaning must never change.
type Terms struct {
	Scenario string `json:"scenario"`
	Layout   string `json:"layout,omitempty"`
	Plan     string `json:"plan,omitempty"` // of events
	Flat     bool   `json:"flat,omitempty"` // on a drawing, and not in three dimensions
	Guided   bool   `json:"guided,omitempty"`
	Trainees int    `json:"trainees,omitempty"` // by default, as the scenario says
	Unled    bool   `json:"unled,omitempty"`    // one trainee practises with no trainer

	// Voice, if it is set, lets people talk. It is never recorded, or only for each who agrees.
	Voice wire.Recorded `json:"voice,omitempty"`

	// People leave the other parts to stand-ins.
	People []Player `json:"people"`
}

// A Player is a person in an exercise.
type Player struct {
	Name  string   `json:"name,omitempty"` // which is in no recording
	Roles []string `json:"roles"`

	// The server fills in the rest.
	Token    string `json:"token,omitempty"`    // ends their link
	Presence string `json:"presence,omitempty"` // "reading" or "ready", while their page is open
}

// An Exercise is a scenario with a cast, and each run of it.
type Exercise struct {
	ID    string    `json:"id"`
	Title string    `json:"title"`
	Made  time.Time `json:"made"`
	By    string    `json:"by"`
	Terms
	Parts []Casting `json:"parts"`
	Runs  []Run     `json:"runs"`
	State State     `json:"state,omitempty"`

	// Rewound is where the trainer has gone back to, if no run from there has begun to play.
	Rewound *Rewind `json:"rewound,omitempty"`
}

// A Run is one attempt. Each but the first branches from an earlier one. If it only
// carries that one on, people are shown the two as parts of one run.
type Run struct {
	ID     string      `json:"id"`
	Parent string      `json:"parent,omitempty"`
	From   game.Millis `json:"from,omitempty"` // when it parts from that
	Began  time.Time   `json:"began"`

	// Continues says that its parent, the one before it, was interrupted and is whole within it.
	Continues bool `json:"continues,omitempty"`

	// Number is what people call it, which its parts share. It is not stored.
	Number int `json:"number,omitempty"`

	// These are set once it has ended.
	Ended  time.Time   `json:"ended,omitzero"`
	Status string      `json:"status,omitempty"`
	Reason string      `json:"reason,omitempty"`
	Ticks  int         `json:"ticks,omitempty"`
	Length game.Millis `json:"length,omitempty"`
	Note   string      `json:"note,omitempty"` // on what became of improvised answers
}

// A State says how an exercise stands.
type State string

// The states.
const (
	Waiting     State = "waiting"
	Running     State = "running"
	Paused      State = "paused"
	Interrupted State = "interrupted" // and can be carried on
	Completed   State = "completed"
)

// A Rewind asks to play on from a moment of a run.
type Rewind struct {
	Run  string      `json:"run"`
	Time game.Millis `json:"time"` // beyond its end, that is its end
}

// A Visit is what a person's page is told.
type Visit struct {
	Title string        `json:"title"`
	Parts []Casting     `json:"parts"` // their own
	State State         `json:"state"`
	Unled bool          `json:"unled,omitempty"`
	Voice wire.Recorded `json:"voice,omitempty"`
	Seat  *wire.Seat    `json:"seat,omitempty"` // while it runs

	// Briefing is given when it is asked for.
	Briefing *wire.Welcome `json:"briefing,omitempty"`
}

// A Listed is one of the library's scenarios.
type Listed struct {
	Name    string    `json:"name"`
	Title   string    `json:"title"`
	About   string    `json:"about,omitempty"`
	BuiltIn bool      `json:"built_in,omitempty"`
	Saved   time.Time `json:"saved,omitzero"` // unless it is built in, and has not been changed
}

// An Outline is what the server makes of a scenario. With mistakes in its main file, it has only those and Stock.
type Outline struct {
	Mistakes []blame.Mistake `json:"mistakes"`
	Stock    any             `json:"stock"` // for the game's editor

	Title      string    `json:"title"`
	Layouts    []Named   `json:"layouts"`
	Parts      []Casting `json:"parts"`
	Plans      []Kept    `json:"plans"`
	Events     []string  `json:"events"` // that can be generated
	Objectives []string  `json:"objectives"`
}

// A Named is a choice.
type Named struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// A Casting is one part.
type Casting struct {
	Named
	Trainee bool `json:"trainee,omitempty"`
}

// A Kept is a plan of events that the trainer has accepted.
type Kept struct {
	Name   string `json:"name" form:"key"`
	Layout string `json:"layout" form:"required"`
	Plan   string `json:"plan" form:"required"`
}

// Generated is a batch of scenarios, with the constraint that kept it short if any did.
type Generated struct {
	director.Batch
	Obstacle string `json:"obstacle,omitempty"`
}

// Uploaded names the files that were taken, and those of no use to a scenario.
type Uploaded struct {
	Taken   []string `json:"taken"`
	LeftOut []string `json:"left_out"`
}
