// Package director runs the logic of exercises: scripts, injects, checklists and
// knowledge bases. It knows no game, only what a simulation announces in the terms
// of package cue.
//
// An announcement is compiled to a [program]. An [engine] runs that for one exercise:
// it is fed changes and time, and yields directions. It reads no clock and does no
// input or output, so equal changes give equal directions. That is what lets a
// director restart in mid-exercise, and lets the generator try a scenario out.
//
// Everything conditional is a [rule], whether it was written as one, as an inject or as
// an item of a checklist. A condition is evaluated again only when something that it
// read has changed, and those same readings explain why it fired.
//
// [Serve] puts engines on NATS, and a [Link] is the simulation's end.
package director
