// Package study turns a study file into a checked plan.
//
// A study file has four levels. Instructions and bindings are the basics. A
// trial is a game with its parameters and roles. A session is a list of steps,
// each a trial with seats cast in its roles. A condition is a list of sessions,
// with players placed in their seats. [Load] resolves all four, so that what
// remains for each [Condition] is a flat list of who plays what.
//
// The package is pure: it reads no clock, and apart from the rules of time zones
// only the file system that it is given.
package study

import (
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/phrase"
	"github.com/drillhall/drillhall/wire"
)

// A Study is a checked study file. It is shared, so nothing may change it once it
// is in use.
type Study struct {
	Name       string
	Title      string
	Seed       uint64
	Conditions []*Condition

	Text phrase.Book
	Zone *time.Location // of the study's dates; UTC if it names none

	Enrolment Enrolment
	Consent   *Consent // or nil
	Check     *Check   // or nil

	// Intake is what each person does alone before they are assigned: session
	// 0, with one play in each step, by the player [entrant].
	Intake []Step

	Assignment Assignment
	Schedule   Schedule
	Dropout    Dropout
	Pay        Pay
	Debrief    *Instruction // or nil

	// Files holds every file that was read, by its slash-separated path from
	// the study's folder, and Main is the path of the study file itself.
	// Loading from them gives the same study, which is how one is frozen.
	Files map[string][]byte
	Main  string

	// Hash identifies the contents of Files, whatever Main is called:
	// a SHA-256 sum in hexadecimal.
	Hash string

	// Media holds the images and videos that instructions show, by a name
	// made of a hash of the contents and the file's extension.
	// Instructions refer to each by the relative URL "media/NAME".
	// A recording, which is shown as a demonstration, is here too.
	Media map[string][]byte

	// Assets holds those of its trials' games, and Warnings what those had to assume.
	Assets   map[string][]byte
	Warnings []string

	// Scripts holds, as UTF-8, the agents that are among Files and what goes with them.
	Scripts map[string][]byte

	phrases form.Table[wording] // that it can show
}

// TeamsFirst reports whether teams form before they are randomised, so that
// everyone waits in one queue. That takes conditions whose teams are of one size.
func (s *Study) TeamsFirst() bool {
	size := len(s.Conditions[0].People())
	return size > 1 && len(s.Conditions) > 1 && !slices.ContainsFunc(s.Conditions, func(c *Condition) bool { return len(c.People()) != size })
}

// entrant is the player of the intake.
const entrant = "entrant"

// A Condition is the protocol that one kind of team follows.
type Condition struct {
	Name    string
	Teams   int      // the quota
	Players []Player // in the file's order; at least one is a person

	// Orders holds the steps, with every repeat written out. There is one list,
	// or one for each order if some are counterbalanced.
	Orders [][]Step

	Debrief *Instruction // its own, the study's, or nil

	Voice bool // its people can talk during the games that they share
}

// A Player is a place in a team.
type Player struct {
	Name  string
	Agent string // as in a trial's seat, or "" for a person
	Yoke  *Yoke  // or nil

	Reaction   game.Millis
	ErrorRate  float64
	Disclosure wire.Nature // what the others are told, or ""
}

// copyFor returns the copy of an agent that plays one role of a group. No player's own name has a colon.
func (p Player) copyFor(role string) Player {
	p.Name += ":" + role
	return p
}

// original returns the name of the player in the study file.
func (p Player) original() string {
	name, _, _ := strings.Cut(p.Name, ":")
	return name
}

// People returns the names of the players who are people.
func (c *Condition) People() []string {
	var names []string
	for _, p := range c.Players {
		if p.Agent == "" {
			names = append(names, p.Name)
		}
	}
	return names
}

// Places returns how many people the condition's quota of teams takes.
func (c *Condition) Places() int { return c.Teams * len(c.People()) }

// A Step is one trial or questionnaire in a team's protocol.
type Step struct {
	Session     int // from 1, through all repeats
	SessionName string

	// Number counts trials from 1 in each session. A questionnaire has that of
	// the trial before it, or 0.
	Number int

	Kind          Kind
	Trial         *Trial         // unless Kind is Ask
	Questionnaire *Questionnaire // if it is

	// Instructions holds the session's, on each person's first step in it,
	// and then the step's and the trial's, each once.
	Instructions []*Instruction

	// Emphasis is the name of the score that players are told to favour, or
	// "". A step's outranks its trial's, which outranks its session's.
	Emphasis string

	// Plays lists the simulations that the step needs: one if it has a cast,
	// and otherwise one for each person in the session. Every play has a
	// person in it, so a step that casts only agents has none. A questionnaire
	// has one for each person, with no roles.
	Plays []Play

	scheme *scheme // if Emphasis is the first of several
}

// A Kind says what a step is for.
type Kind string

// The kinds of step.
const (
	Practice Kind = "practice"
	Test     Kind = "test"
	Ask      Kind = "ask"
)

// A Play is one simulation: the players in it, each listed once.
type Play []Part

// A Part is all that one player does in a play.
type Part struct {
	Player Player
	Roles  []*Role
}

// A Trial is a configured game whose controls are shared out among roles.
type Trial struct {
	Name  string
	Setup *game.Setup
	Roles []*Role // in the file's order

	// Interpolate says that the picture moves smoothly between ticks, at the
	// cost of showing each one up to a tick later.
	Interpolate bool

	// Lag is the round trip that every person is to feel, or 0 for their own.
	Lag game.Millis

	Coaching *Coaching // or nil

	game  game.Game
	adapt []adaptation
}

// A Role is a set of controls, in the game's order.
type Role struct {
	Name     string
	Controls []Control
}

// A Control is a game's control with the means of working it.
type Control struct {
	Name    string
	Device  game.Device
	Binding game.Binding

	// Fallback is for people who lack Device. It is "" if the study allows
	// none, or if it would be the same device.
	Fallback        game.Device
	FallbackBinding game.Binding
}

// An Instruction is a page that people read before a trial.
type Instruction struct {
	Name string
	HTML string // rendered from Markdown; any HTML in the source stays text
}
