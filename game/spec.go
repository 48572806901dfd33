package game

import "github.com/drillhall/drillhall/internal/choice"

// A Spec describes a game whose parameters are decided.
type Spec struct {
	Tick     Millis
	Controls []Control

	// Roles is the usual way to share out the controls. A study may choose
	// any other partition of them.
	Roles []Role

	// Outsiders lists the roles that hold [Control.Outside] controls and that someone
	// may take, such as a trainer's. They stay empty unless they are asked for.
	Outsiders []Role

	// Direction, if it is set, has a director steer play, through the controls of
	// [Director]. It encodes to the announcement that docs/director.md describes.
	Direction any

	Scores []Score
	Table  Table

	// Scene holds what every player may know and what never changes during
	// play, such as the size of the field. It must encode to JSON.
	Scene any

	// Patched has people sent each view as a change from the last, which suits one that is
	// large and mostly still. Views must then be structs of one type, whose large parts
	// are shared between ticks while they do not change.
	Patched bool

	// OneView says that every role has the same view, which is then made and encoded once for all.
	OneView bool

	// InTurn says that someone who holds several of the usual roles works one at a time,
	// which the game's view chooses. So those roles may have the same keys.
	InTurn bool

	// Agents names, by role, who plays it in a run that chooses nobody, if that is not the expert.
	Agents map[string]string

	// Warnings tell whoever set the parameters of what had to be assumed.
	Warnings []string
}

// Director is the object whose controls are a director's commands, and the player
// that a recording names for them. It has no seat.
const Director = "director"

// Control returns the control with the given name.
func (s Spec) Control(name string) (Control, error) {
	for i := range s.Controls { // in place, since there can be thousands
		if s.Controls[i].Name == name {
			return s.Controls[i], nil
		}
	}
	return choice.Find(s.Controls, func(c Control) string { return c.Name }, name, "there is no control")
}

// A Score declares one entry of [Scores].
type Score struct {
	Name  string `json:"name"`  // lower case with underscores
	Label string `json:"label"` // as shown to players
	Doc   string `json:"doc"`
	Unit  string `json:"unit,omitempty"`

	// Measure marks a count or statistic that describes play. The rest are
	// what players strive for, and what a study can emphasise.
	Measure bool `json:"measure,omitempty"`

	// Hidden keeps a measure off the screen that follows a game, where it would
	// mean nothing or would change how people play.
	Hidden bool `json:"hidden,omitempty"`
}

// A Table says how a saved state becomes rows of the tick table. It is stored
// in each recording, so the table can be made without the game.
//
// A path is a chain of member names joined by dots, such as "ship.pos.x".
// After an array, "#" gives its length. A path that leads nowhere gives a
// missing value.
type Table struct {
	// Rows is the path of an array or object whose elements are the rows,
	// such as troops. If it is empty, the state is the only row.
	Rows    string   `json:"rows,omitempty"`
	Columns []Column `json:"columns"`
}

// A Column declares one column of the tick table.
type Column struct {
	Name string `json:"name"`
	Path string `json:"path"` // from the row
	Doc  string `json:"doc"`
	Unit string `json:"unit,omitempty"`

	// Type is that of the values at Path, by default [NumberArg].
	Type ArgType `json:"type,omitempty"`
}
