// Package cue is all that a simulation and its director say to each other.
// docs/director.md describes it for those who write in other languages.
//
// A simulation sends an [Announcement], and then an [Update] whenever it has changes
// to tell of. The director answers with [Ready], and then with [Next].
//
// Changes and directions are both numbered, from 0. A director's directions follow
// from the announcement and the changes alone, however those were divided among
// updates. So any message can be lost or repeated, and a director that has forgotten
// an exercise is simply told it all again: it arrives at the same directions under the
// same numbers, and the simulation passes over those that it has obeyed.
package cue

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/form"
)

// The subjects go on with the names of a simulation and an exercise, and then the
// kind of message.
const (
	FromSimulations = "drillhall.v1.simulations"
	FromDirector    = "drillhall.v1.directions"
)

// An Announcement says what a simulation can do, what is in it, and what logic it wants run.
type Announcement struct {
	Seed         uint64       `json:"seed"`
	Capabilities Capabilities `json:"capabilities"`
	Entities     []Entity     `json:"entities,omitempty"` // that stand in no layout, such as actions and sounds
	Layouts      []Layout     `json:"layouts"`
	Layout       string       `json:"layout"` // the one that play begins in
	Logic        Logic        `json:"logic"`
}

// Capabilities are the kinds of entity that a simulation has, the changes that it
// tells of, and the commands that it obeys.
type Capabilities struct {
	Entities      []string    `json:"entities"`
	Relationships []Signature `json:"relationships"`
	Commands      []Signature `json:"commands"`
}

// A Signature declares a relationship or a command.
type Signature struct {
	Name string `json:"name"`
	Args []Arg  `json:"args,omitempty"`
	Doc  string `json:"doc,omitempty"`

	// Aliases are further names for a command in scripts.
	Aliases []string `json:"aliases,omitempty"`

	// Verb follows "has" when a trainer is told of a relationship. By default it is
	// "been" and the name. Its subject is the first argument that has no [Arg.Joint].
	Verb string `json:"verb,omitempty"`
}

// An Arg declares an argument.
type Arg struct {
	Name    string       `json:"name"`
	Type    game.ArgType `json:"type,omitempty"`    // by default text
	Default any          `json:"default,omitempty"` // which lets a script leave it out

	// Of lists the kinds of entity that it can name, and Makes is the kind that a
	// command brings into being under that name.
	Of    []string `json:"of,omitempty"`
	Makes string   `json:"makes,omitempty"`

	// Joint leads to it after a [Signature.Verb], as "by" might. By default it is "with" and the name.
	Joint string `json:"joint,omitempty"`
}

// A Layout is one arrangement of the world.
type Layout struct {
	Name     string   `json:"name"`
	Entities []Entity `json:"entities"`
}

// An Entity is anything that has a name.
type Entity struct {
	ID    string   `json:"id"`
	Kind  string   `json:"kind"`
	Label string   `json:"label,omitempty"` // as people call it
	Tags  []string `json:"tags,omitempty"`
	X     float64  `json:"x,omitempty"`
	Z     float64  `json:"z,omitempty"`
}

// Logic is what a director runs. A simulation only carries it.
type Logic struct {
	Script    *Code    `json:"script,omitempty"`
	Injects   []Inject `json:"injects,omitempty"`
	Marks     []Mark   `json:"marks,omitempty"`
	Knowledge *Code    `json:"knowledge,omitempty"` // the text of a file of rules

	// Plan lists which of the knowledge base's events happen, and when. Without one,
	// Generate has the director make one from the seed.
	Plan     string `json:"plan,omitempty"`
	Generate *Aim   `json:"generate,omitempty"`
}

// An Aim is what a generated scenario should be like. Zero leaves a choice open.
type Aim struct {
	Length     float64  `json:"length,omitempty"` // in seconds
	Difficulty int      `json:"difficulty,omitempty"`
	Objectives []string `json:"objectives,omitempty"`
	Without    []string `json:"without,omitempty"` // events that the trainer finds implausible
}

// Code is source text, and where it begins.
type Code struct {
	Text string `json:"text"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// Read takes it from a YAML file.
func (c *Code) Read(r *form.Report, n *form.Node) {
	if r.Is(n, form.Scalar) {
		*c = Code{n.Typed, n.Pos.File, n.Pos.Line}
	}
	if n.Block {
		c.Line++
	}
}

// An Inject happens when the trainer says, and once by itself if it has a time or a condition.
type Inject struct {
	Name string   `json:"name"`
	At   *float64 `json:"at,omitempty"` // in seconds
	When *Code    `json:"when,omitempty"`
	Do   Code     `json:"do"`
}

// A Mark is earned when its condition first holds.
type Mark struct {
	Name string `json:"name"`
	When Code   `json:"when"`
}

// The changes that every director understands, with their one argument.
const (
	Loaded   = "loaded"   // layout: it has replaced the one in use
	Injected = "injected" // inject: the trainer fires it
	Scripted = "scripted" // text: the trainer's statements, to be run now
	Ruled    = "ruled"    // text: rules, which replace any of the same names
)

// The commands that a director sends of its own accord, to a simulation that has them.
const (
	MarkCommand  = "mark"  // item, earned, by
	NoteCommand  = "note"  // kind, subject, text: for the trainer
	BoardCommand = "board" // kind, subject, text: how something now stands
)

// A Change is something that happened in a simulation.
type Change struct {
	Time game.Millis     `json:"time"`
	Name string          `json:"name"`
	Args json.RawMessage `json:"args,omitempty"` // an object
}

// MaxChanges is the most that an update holds, and the most directions that an answer does.
const MaxChanges = 500

// An Update says that a simulation has reached a time. No later change is stamped before it.
type Update struct {
	Time    game.Millis `json:"time"`
	First   int         `json:"first"` // the number of the first change here
	Changes []Change    `json:"changes,omitempty"`
	Obeyed  int         `json:"obeyed"` // how many directions it has had
}

// Ready says that the director has taken an announcement. It runs whatever is free of problems.
type Ready struct {
	Problems []string `json:"problems,omitempty"`
	Refused  bool     `json:"refused,omitempty"` // it runs nothing
}

// Next answers an update.
type Next struct {
	// Unknown asks for the announcement, and then for every change again.
	Unknown bool `json:"unknown,omitempty"`

	Heard      int         `json:"heard"` // how many changes it has had
	Time       game.Millis `json:"time"`  // that it has reached
	First      int         `json:"first"` // the number of the first direction here
	Directions []Direction `json:"directions,omitempty"`
	More       bool        `json:"more,omitempty"` // it has further ones

	// Wake is the earliest time at which it will have more to say, unless something changes.
	Wake *game.Millis `json:"wake,omitempty"`
}

// A Direction is a command to obey, with every argument.
type Direction struct {
	Command string          `json:"command"`
	Args    json.RawMessage `json:"args"`
}

// Controls returns those through which a game takes its commands.
func (c Capabilities) Controls() (controls []game.Control) {
	for _, command := range c.Commands {
		control := game.Control{Name: game.Director + "." + command.Name, Label: strings.ReplaceAll(command.Name, "_", " "), Kind: game.Command, Outside: true}
		for _, arg := range command.Args {
			control.Args = append(control.Args, game.Arg{Name: arg.Name, Type: arg.JSONType()})
		}
		controls = append(controls, control)
	}
	return controls
}

// JSONType returns its type, even if that was left out.
func (a Arg) JSONType() game.ArgType {
	if a.Type == "" {
		return game.TextArg
	}
	return a.Type
}

// Clock writes a time of an exercise as minutes and seconds, as plans and reports have it.
func Clock(t game.Millis) string { return fmt.Sprintf("%d:%02d", int(t)/60_000, int(t)/1000%60) }
