package director

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/star"
)

// Beside the budget of each turn, all of an exercise's logic has an allowance of steps,
// which grows with the exercise's time. So no loop of timers can keep a processor busy.
const (
	firstSteps     = 20_000_000
	stepsPerSecond = 2_000_000
)

// An engine runs one exercise.
type engine struct {
	*program
	memory
	agenda

	scope    starlark.StringDict // of every piece
	entities []cue.Entity        // of the layout in use
	handlers []handler
	timers   []timer // by time, and then in the order that they were set
	waiting  int     // those of them that scripts have set
	steps    uint64  // spent so far
	actor    string  // who made the latest change, if it says
	caller   string  // whose order is being carried out, unless it is the scenario's own

	// rehearsing engines only keep the facts, and give no directions.
	rehearsing bool
	failure    error // the first, in a rehearsal

	directions []cue.Direction // that have not been collected
	log        func(kind, subject, text string)
}

type timer struct {
	due  game.Millis
	ring func()
}

// A handler is a script's function for one kind of change.
type handler struct {
	change string
	fn     starlark.Callable
}

// start returns an engine at time zero, with all that is due then done. Log takes
// the notes for which the simulation has no command.
func (p *program) start(layout string, seed uint64, rehearsing bool, log func(kind, subject, text string)) *engine {
	e := &engine{program: p, memory: newMemory(), rehearsing: rehearsing, log: log}
	e.scope = e.library(seed)
	e.entities = p.layout(layout)
	for _, name := range p.facts.Names {
		e.setFact(name, p.facts.ByName[name])
	}
	if p.script != nil {
		e.declaring = true
		_ = e.run(p.script.Start, func(thread *starlark.Thread) error { // which tells the trainer of a failure
			globals, err := p.script.Init(thread, e.scope)
			if err == nil {
				err = star.Freeze(thread, globals)
			}
			if err == nil {
				maps.Copy(e.scope, globals)
			}
			return err
		})
		e.declaring = false
	}
	e.adopt(p.rules)
	e.settle()
	return e
}

// advance rings every timer up to a time.
func (e *engine) advance(to game.Millis) {
	for len(e.timers) > 0 && e.timers[0].due <= to {
		t := e.timers[0]
		e.timers, e.now = e.timers[1:], max(t.due, e.now)
		t.ring()
		e.settle()
	}
	e.now = max(to, e.now)
}

func (e *engine) setTimer(due game.Millis, ring func()) {
	i, _ := slices.BinarySearchFunc(e.timers, due, func(t timer, due game.Millis) int { return cmp.Or(cmp.Compare(t.due, due), -1) })
	e.timers = slices.Insert(e.timers, i, timer{due, ring})
}

// readClock has conditions that read the time looked at again on the next whole second.
func (e *engine) readClock() {
	if e.reading == nil {
		return
	}
	if e.read(&e.time); !e.ticking {
		e.ticking = true
		e.setTimer(game.Millis(math.Floor(float64(e.now/1000))+1)*1000, func() {
			e.ticking = false
			e.time.changed()
		})
	}
}

// hear takes the next change.
func (e *engine) hear(c cue.Change) {
	e.advance(c.Time)
	var args map[string]any
	_ = json.Unmarshal(c.Args, &args) // and a change with none is still counted
	text := func(name string) string { s, _ := args[name].(string); return s }
	e.actor = text("by")

	e.caller = "the trainer"
	switch c.Name {
	case cue.Loaded:
		e.entities = e.layout(text("layout"))
		e.recast()
	case cue.Injected:
		e.tell(e.order(text("inject"), e.force))
	case cue.Scripted:
		var report form.Report
		if piece := e.statements(&report, &cue.Code{Text: text("text"), File: "typed"}, nil); piece != nil && e.exec(piece) == nil {
			e.note("done", "typed", text("text"))
		}
		e.tell(report.Err())
	case cue.Ruled:
		e.replaceRules(text("text"))
	}
	e.caller = ""
	if r := e.relationships[c.Name]; r != nil {
		e.noteMade(r, args)
		e.remember(c.Name, args)
	}

	for _, h := range slices.Clone(e.handlers) {
		if h.change == c.Name && e.call(h.fn, e.describe(c.Name, args)) != nil {
			e.handlers = slices.DeleteFunc(e.handlers, func(other handler) bool { return other == h })
		}
	}
	e.settle()
}

// replaceRules changes nothing unless the text is free of mistakes.
func (e *engine) replaceRules(text string) {
	var report form.Report
	k := e.readKnowledge(&report, &cue.Code{Text: text, File: "rules"})
	known := slices.Concat(k.facts.Names, slices.Sorted(maps.Keys(e.facts)))
	for _, r := range k.rules {
		for _, piece := range r.pieces() {
			checkFacts(&report, piece, known)
		}
	}
	if len(e.triggers)+len(k.rules) > maxTriggers {
		report.Errorf(blame.Top("rules"), "an exercise can have up to %d rules", maxTriggers)
	}
	if e.tell(report.Err()); report.Err() != nil {
		return
	}
	for _, name := range k.facts.Names {
		if e.facts[name] == nil { // what has happened stays so
			e.setFact(name, k.facts.ByName[name])
		}
	}
	e.adopt(k.rules)
	e.note("done", "rules", fmt.Sprintf("Now in force: %s.", strings.Join(ruleNames(k.rules), "; ")))
}

// run does some work in Starlark, and tells the trainer if it fails.
func (e *engine) run(start syntax.Position, work func(*starlark.Thread) error) error {
	err := star.Run(start, func(line string) { e.note("printed", "", line) }, func(thread *starlark.Thread) error {
		if float64(e.steps) > firstSteps+float64(e.now)*stepsPerSecond/1000 {
			return &starlark.EvalError{Msg: "the exercise's logic has taken too many steps in all, so this is stopped"}
		}
		defer func() { e.steps += thread.Steps }()
		return work(thread)
	})
	e.tell(err)
	return err
}

func (e *engine) exec(piece *star.Piece) error {
	return e.run(piece.Start, func(thread *starlark.Thread) error {
		_, err := piece.Init(thread, e.scope)
		return err
	})
}

func (e *engine) holds(condition *star.Piece) (yes bool, err error) {
	defer func() { e.judging = nil }()
	err = e.run(condition.Start, func(thread *starlark.Thread) error {
		e.judging = thread
		globals, err := condition.Init(thread, e.scope)
		yes = err == nil && bool(globals[verdict].Truth())
		return err
	})
	return yes, err
}

var errJudging = errors.New("a condition can only ask, and change nothing")

func (e *engine) call(fn starlark.Callable, args ...starlark.Value) error {
	var start syntax.Position
	if f, ok := fn.(*starlark.Function); ok {
		start = f.Position()
	}
	return e.run(start, func(thread *starlark.Thread) error {
		_, err := starlark.Call(thread, fn, args, nil)
		return err
	})
}

// tell passes on any error.
func (e *engine) tell(err error) {
	if err != nil {
		e.failure = cmp.Or(e.failure, err)
		e.note("error", "", err.Error())
	}
}

func (e *engine) note(kind, subject, text string) {
	if !e.report(cue.NoteCommand, kind, subject, text) && !e.rehearsing {
		e.log(kind, subject, text)
	}
}

func (e *engine) post(kind, subject, text string) { e.report(cue.BoardCommand, kind, subject, text) }

func (e *engine) report(command, kind, subject, text string) bool {
	if e.commands[command] == nil || e.rehearsing {
		return false
	}
	e.direct(command, map[string]any{"kind": kind, "subject": subject, "text": fmt.Sprintf("%.*s", maxText, text)})
	return true
}

func (e *engine) direct(command string, args map[string]any) {
	if !e.rehearsing {
		encoded, _ := json.Marshal(args) // text, switches and finite numbers
		e.directions = append(e.directions, cue.Direction{Command: command, Args: encoded})
	}
}
