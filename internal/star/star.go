// Package star runs agents that are written in Starlark, and any other [Piece] of it.
//
// A script defines act(frame, memory), and is given a trial's messages as the
// values that their JSON decodes to. It reads nothing else but its game's library,
// and its work and its memory are bounded, so equal messages and seed give equal answers.
package star

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/drillhall/drillhall/internal/blame"
	starjson "go.starlark.net/lib/json"
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Ext ends the name of a script's file.
const Ext = ".star"

// MaxSource is the size of the largest, in bytes.
const MaxSource = 128 << 10

func errorAt(at syntax.Position, format string, args ...any) error {
	return blame.Pos{File: at.Filename(), Line: int(at.Line), Col: int(at.Col)}.Errorf(format, args...)
}

// A Script is a compiled file. It is safe for concurrent use.
type Script struct {
	program *starlark.Program
	act     syntax.Position
	loads   []*syntax.LoadStmt
	modules map[string]*shelved
}

// Recursion stays off, since nothing would bound the stack.
var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}

// Compile checks a script. Each mistake is a [blame.Mistake], and they come back all
// together, joined by [errors.Join].
func Compile(file, source string) (*Script, error) {
	return compile(file, source, predeclared, func(s *Script, stmts []syntax.Stmt) error {
		for _, stmt := range stmts {
			if def, ok := stmt.(*syntax.DefStmt); ok && def.Name.Name == "act" && len(def.Params) == 2 {
				s.act = def.Def
			} else if id := defined(stmt); !ok && id != nil && id.Name == "act" { // to what a library makes
				s.act = id.NamePos
			}
		}
		if !s.act.IsValid() {
			return blame.Top(file).Errorf("a script must define a function, def act(frame, memory), or set act to one from its game's library")
		}
		return nil
	})
}

// compile lets inspect find what it needs at the top level.
func compile(file, source string, predeclared func(string) bool, inspect func(*Script, []syntax.Stmt) error) (*Script, error) {
	tree, err := parse(file, 1, source)
	if err != nil {
		return nil, err
	}
	s := &Script{modules: map[string]*shelved{}}
	for _, stmt := range tree.Stmts {
		if load, ok := stmt.(*syntax.LoadStmt); ok {
			s.loads = append(s.loads, load)
		}
	}
	mistakes := inspect(s, tree.Stmts)
	s.program, err = build(tree, predeclared)
	if err := errors.Join(append([]error{mistakes}, blame.Each(err)...)...); err != nil {
		return nil, err
	}
	return s, nil
}

// parse reads source that begins on the given line of a file.
func parse(file string, line int, source string) (*syntax.File, error) {
	if len(source) > MaxSource {
		return nil, blame.Pos{File: file, Line: line, Col: 1}.Errorf("a script can be up to %d KiB", MaxSource>>10)
	}
	if i := strings.IndexByte(source, 0); i >= 0 { // which Starlark would take for the end
		at := blame.Offset(file, source, i)
		at.Line += line - 1
		return nil, at.Errorf("there is a null character here; save the file as plain text with the encoding UTF-8")
	}
	tree, err := dialect.Parse(file, syntax.FilePortion{Content: []byte(source), FirstLine: int32(line), FirstCol: 1}, 0)
	if e, ok := errors.AsType[syntax.Error](err); ok {
		return nil, errorAt(e.Pos, "%s, so this is not valid Starlark", e.Msg)
	}
	return tree, err
}

// build meters a tree, which spoils it for any other use, and compiles it.
func build(tree *syntax.File, predeclared func(string) bool) (*starlark.Program, error) {
	tree.Stmts = rewrite(tree.Stmts)
	program, err := starlark.FileProgram(tree, predeclared)
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		var mistakes []error
		for _, e := range list {
			mistakes = append(mistakes, errorAt(e.Pos, "%s", e.Msg))
		}
		err = errors.Join(mistakes...)
	}
	return program, err
}

func predeclared(name string) bool {
	return library.Has(name) || name == "welcome" || name == "random" || name == "status"
}

// Blame places an error at the script's function, for an answer that is refused.
func (s *Script) Blame(err error) error { return errorAt(s.act, "in what act returned: %v", err) }

// A Player is a script at work in one seat.
type Player struct {
	script  *Script
	print   func(string)
	globals starlark.StringDict
	beliefs func(name string) any // for [Player.Call]
	memory  *starlark.Dict
	steps   uint64         // in all its turns
	spent   uint64         // steps since the memory was weighed
	status  starlark.Value // that it has given since it was last asked, or nil
}

// Start runs the top level of a script, after which its globals are frozen.
func (s *Script) Start(ctx context.Context, welcome any, seed uint64, log func(line string)) (*Player, error) {
	p, names := &Player{script: s, print: log, memory: new(starlark.Dict)}, maps.Clone(library)
	return p, p.run(ctx, func(thread *starlark.Thread) (err error) {
		if names["welcome"], err = decode(thread, welcome); err != nil {
			return err
		}
		names["welcome"].Freeze()
		names["random"], names["status"] = random(seed), starlark.NewBuiltin("status", p.setStatus)
		names["beliefs"] = starlark.NewBuiltin("beliefs", p.recall)
		thread.Load = s.loader(names)
		globals, err := s.program.Init(thread, names)
		if err != nil {
			return err
		}
		if err := Freeze(thread, globals); err != nil {
			return errorAt(s.act, "in its global values: %v", err)
		}
		p.globals = globals
		return nil
	})
}

// An Entry is one member of the dict that a script returns.
type Entry struct {
	Key   string
	Value json.RawMessage
}

// Act takes one turn.
func (p *Player) Act(ctx context.Context, frame any) (answer []Entry, _ error) {
	err := p.run(ctx, func(thread *starlark.Thread) error {
		given, err := decode(thread, frame)
		if err != nil {
			return err
		}
		returned, err := starlark.Call(thread, p.globals["act"], starlark.Tuple{given, p.memory}, nil)
		if err != nil {
			return err
		}
		if answer, err = encode(thread, returned); err != nil {
			return p.script.Blame(err)
		}
		return p.weighMemory(thread.Steps)
	})
	return answer, err
}

// Afford fails if the script has taken more than a mean number of steps in each of
// so many turns. It is allowed a few whole turns besides, for setting out.
func (p *Player) Afford(turns, mean int) error {
	const headStart = 10 * maxSteps
	if p.steps > headStart+uint64(turns)*uint64(mean) {
		return errorAt(p.script.act, "it has taken over %d steps a tick on average, which is the most here; do heavy work less often", mean)
	}
	return nil
}

func (p *Player) setStatus(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return starlark.None, starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &p.status)
}

// Status returns as JSON what the script last gave to status, or nil if it has
// been returned already. That costs the script no steps.
func (p *Player) Status() (any, error) {
	status, thread := p.status, new(starlark.Thread)
	if p.status = nil; status == nil {
		return nil, nil
	} else if err := charge(thread, 1, status); err != nil {
		return nil, err
	}
	text, err := starlark.Call(thread, starjson.Module.Members["encode"], starlark.Tuple{status}, nil)
	if err != nil {
		return nil, err
	}
	return json.RawMessage(text.(starlark.String)), nil
}

// weighMemory does so only when enough has been spent to have filled it, so that
// a large one does not slow every turn. Keeping a frame takes almost no steps,
// so a turn counts for at least a frame's worth.
func (p *Player) weighMemory(spent uint64) error {
	const aFrame = 10_000
	if p.spent += spent + aFrame; p.spent < maxMemory {
		return nil
	}
	p.spent = 0
	s := scale{limit: maxMemory}
	if err := s.add(p.memory, 0); err != nil {
		return errorAt(p.script.act, "in its memory: %v", err)
	} else if s.weight > maxMemory {
		return errorAt(p.script.act, "its memory holds more than %d values and letters", maxMemory)
	}
	return nil
}

// run gives work a budget of its own, and places any error in the script.
func (p *Player) run(ctx context.Context, work func(*starlark.Thread) error) error {
	return Run(p.script.act, p.print, func(thread *starlark.Thread) error {
		defer context.AfterFunc(ctx, func() { thread.Cancel("it was stopped") })()
		defer func() { p.steps += thread.Steps }()
		return work(thread)
	})
}

func decode(thread *starlark.Thread, message any) (starlark.Value, error) {
	text, err := json.Marshal(message)
	if err != nil {
		return nil, err
	}
	return starlark.Call(thread, starjson.Module.Members["decode"], starlark.Tuple{starlark.String(text)}, nil)
}

func encode(thread *starlark.Thread, returned starlark.Value) (answer []Entry, _ error) {
	dict, ok := returned.(*starlark.Dict)
	if returned == starlark.None {
		return nil, nil
	} else if !ok {
		return nil, fmt.Errorf("got %s, want a dict from controls to values", returned.Type())
	}
	if err := charge(thread, 1, dict); err != nil {
		return nil, err
	}
	for key, value := range dict.Entries() {
		name, ok := starlark.AsString(key)
		if !ok {
			return nil, fmt.Errorf("got a key of type %s, want the name of a control", key.Type())
		}
		text, err := starlark.Call(thread, starjson.Module.Members["encode"], starlark.Tuple{value}, nil)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		answer = append(answer, Entry{name, json.RawMessage(text.(starlark.String))})
	}
	return answer, nil
}
