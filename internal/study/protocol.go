package study

import (
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/wire"
)

// This file declares what a [Study] says of its people: how they come, when
// they play, and what happens when they do not.

// Enrolment says how people join. Staff can always add a roster.
type Enrolment struct {
	By        []wire.Method // at least one
	Parameter string        // of a link's query, which holds the recruiter's ID

	// Newcomers are taken between these. Either may be zero.
	Opens, Closes time.Time

	Share bool // several people may use one workstation
}

// Consent is what people agree to before anything else.
type Consent struct {
	wire.Consent
	Hash string // of the wording, options included: a SHA-256 sum in hexadecimal
}

// A Check is what a person's equipment must reach. A zero limit is no limit.
type Check struct {
	RoundTrip     time.Duration // the greatest median
	FrameRate     int           // the least
	Width, Height int           // of the page, in CSS pixels
	Devices       []game.Device // keyboard, mouse or joystick
	Tries         int
}

// A Questionnaire is one page of questions. It is a quiz if Tries is not zero.
type Questionnaire struct {
	Name      string
	Title     string
	HTML      string // its introduction, or ""
	Questions []Question
	Tries     int
}

// A Question is as a participant sees it, with what they must not see.
type Question struct {
	wire.Question
	Correct []int // the positions of the options to choose, from 1 and in order; nil if any will do
}

// Assignment says how people are randomised.
type Assignment struct {
	Block int // how many of the smallest blocks make one; at least 1

	// Baseline names the score whose mean over a person's tests in the intake
	// stratifies them. It is "" if there are no strata, or if FromRoster.
	Baseline   string
	FromRoster bool

	// Cuts rise, and each is the least baseline of a stratum after the first.
	Cuts []float64
}

// A Schedule says when sessions can be played. It is the same in every
// condition, since people meet it before they have one.
type Schedule struct {
	Slots    []Slot   // by their starts, which differ
	Sessions []Timing // for every session of the longest condition; the first is at 0
}

// A Slot is a time that people can book.
type Slot struct {
	Start, End time.Time
	Places     int // people
}

// Timing says when one session can be begun. Any part may be zero.
type Timing struct {
	Rest, Within  time.Duration // the least and most from the end of the session before; zero for the first
	Opens, Closes time.Time
	Book          bool // it needs a slot
}

// Dropout says what absence means.
type Dropout struct {
	InTrial Policy
	Grace   time.Duration // that a seat may stand empty in a trial

	NoShow Policy
	Wait   time.Duration // that one person waits for another in the lobby

	Agent string // the substitute, if either policy has one
}

// A Policy is what is done about someone's absence.
type Policy string

// The policies.
const (
	Pause      Policy = "pause"
	Redo       Policy = "redo"
	Substitute Policy = "substitute"
	RePair     Policy = "re-pair"
	End        Policy = "end"
)

// Pay says what people are given.
type Pay struct {
	Codes    map[wire.Ending]string
	Sessions map[int]string // the code for completing each session, from 1
	Lapsed   string         // the code for a wait that came to nothing

	// Return is an address with the blank {code}, or "".
	Return string

	// Waiting is paid for each minute, up to WaitingCap in all unless that is zero.
	Waiting, WaitingCap float64

	bonus *formula // or nil
}
