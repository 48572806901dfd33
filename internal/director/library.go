package director

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/star"
)

const (
	maxWaiting   = 200  // handlers, and likewise timers that scripts have set
	commandSteps = 2000 // that a command costs, which bounds how many a turn can send
	shortestWait = 50   // ms, so that a timer cannot ring in the instant that set it
)

// A builtin is one of the director's own functions.
type builtin struct {
	params []string
	asks   bool // it changes nothing, so a condition may call it
	call   func(e *engine, args []starlark.Value) (starlark.Value, error)
}

// builtins is filled by init, since its functions lead back to it.
var builtins map[string]builtin

func init() {
	byName := func(do func(*engine, *trigger)) builtin {
		return builtin{params: []string{"name"}, call: func(e *engine, args []starlark.Value) (starlark.Value, error) {
			return starlark.None, e.order(asText(args[0]), func(t *trigger) { do(e, t) })
		}}
	}
	builtins = map[string]builtin{
		"now":     {nil, true, (*engine).nowFunc},
		"tagged":  {[]string{"tag"}, true, (*engine).taggedFunc},
		"where":   {[]string{"id"}, true, (*engine).whereFunc},
		"on":      {[]string{"change", "function"}, false, (*engine).onFunc},
		"after":   {[]string{"seconds", "function"}, false, (*engine).afterFunc},
		"fire":    byName((*engine).force),
		"enable":  byName(func(e *engine, t *trigger) { e.turn(t, true) }),
		"disable": byName(func(e *engine, t *trigger) { e.turn(t, false) }),
		"plan": {[]string{"text"}, false, func(e *engine, args []starlark.Value) (starlark.Value, error) {
			return starlark.None, e.follow(asText(args[0]))
		}},
	}
}

// asText gives only the type of anything else, which could be vast.
func asText(v starlark.Value) string {
	if text, ok := starlark.AsString(v); ok {
		return text
	}
	return "<" + v.Type() + ">"
}

// A hostFunction is one of ours. Unlike a [starlark.Builtin], it is not charged for the
// size of its arguments, so it must not look further into them than [plain] does.
type hostFunction struct {
	*starlark.Builtin
}

func function(name string, f func(*starlark.Thread, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)) hostFunction {
	return hostFunction{starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		return f(thread, args, named)
	})}
}

// library returns all that a piece can name, before the script adds to it.
func (e *engine) library(seed uint64) starlark.StringDict {
	names := star.Library(seed)
	names["facts"] = e.factSheet()
	for name, b := range builtins {
		names[name] = function(name, func(thread *starlark.Thread, given starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			args := make([]starlark.Value, len(b.params))
			var pairs []any
			for i, param := range b.params {
				pairs = append(pairs, param, &args[i])
			}
			if err := starlark.UnpackArgs(name, given, named, pairs...); err != nil {
				return nil, err
			} else if !b.asks && e.judging != nil {
				return nil, errJudging
			}
			thread.Steps += uint64(len(e.entities))
			if !b.asks {
				thread.Steps += commandSteps
			}
			return b.call(e, args)
		})
	}
	for _, r := range e.relationships {
		names[r.Name] = function(r.Name, func(thread *starlark.Thread, given starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			return e.count(thread, r, given, named)
		})
	}
	p := &starlarkstruct.Module{Name: "p", Members: starlark.StringDict{}}
	for name, c := range e.commands {
		p.Members[name] = function(name, func(thread *starlark.Thread, given starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			thread.Steps += commandSteps
			return starlark.None, e.command(c, given, named)
		})
	}
	maps.Copy(names, p.Members)
	names["p"] = p
	return names
}

func (e *engine) nowFunc([]starlark.Value) (starlark.Value, error) {
	e.readClock()
	return number(float64(e.now / 1000)), nil
}

func (e *engine) taggedFunc(args []starlark.Value) (starlark.Value, error) {
	var ids []starlark.Value
	for _, entity := range e.entities {
		if slices.Contains(entity.Tags, asText(args[0])) {
			ids = append(ids, starlark.String(entity.ID))
		}
	}
	return starlark.NewList(ids), nil
}

func (e *engine) whereFunc(args []starlark.Value) (starlark.Value, error) {
	id := asText(args[0])
	i := slices.IndexFunc(e.entities, func(entity cue.Entity) bool { return entity.ID == id })
	if i < 0 {
		return nil, fmt.Errorf("where: this layout has no %.100q", id)
	}
	return starlarkstruct.FromStringDict(starlark.String("place"), starlark.StringDict{"x": starlark.Float(e.entities[i].X), "z": starlark.Float(e.entities[i].Z)}), nil
}

func (e *engine) onFunc(args []starlark.Value) (starlark.Value, error) {
	r, err := choice.Find(e.Capabilities.Relationships, func(r cue.Signature) string { return r.Name }, asText(args[0]), "on: this simulation has no change")
	fn, ok := args[1].(*starlark.Function)
	switch {
	case err != nil:
		return nil, err
	case !ok || fn.NumParams() != 1:
		return nil, errors.New("on: the second argument is a function that takes the change")
	case len(e.handlers) == maxWaiting:
		return nil, fmt.Errorf("on: a script can have up to %d handlers", maxWaiting)
	}
	e.handlers = append(e.handlers, handler{r.Name, fn})
	return starlark.None, nil
}

func (e *engine) afterFunc(args []starlark.Value) (starlark.Value, error) {
	wait, isNumber := starlark.AsFloat(args[0])
	fn, ok := args[1].(*starlark.Function)
	switch {
	case !isNumber || !(wait >= 0 && seconds(wait) <= longestExercise):
		return nil, errors.New("after: the first argument is a number of seconds, up to a day")
	case !ok:
		return nil, errors.New("after: the second argument is a function, such as lambda: say(…)")
	case e.waiting == maxWaiting:
		return nil, fmt.Errorf("after: up to %d calls can be waiting", maxWaiting)
	}
	e.waiting++
	bound := e.variables()
	e.setTimer(e.now+max(seconds(wait), shortestWait), func() {
		e.waiting--
		maps.Copy(e.scope, bound)
		_ = e.call(fn) // which tells the trainer of a failure
	})
	return starlark.None, nil
}

// variables returns the values that rules' variables have now, for a function that
// will read them later.
func (e *engine) variables() starlark.StringDict {
	bound := starlark.StringDict{}
	for name, value := range e.scope {
		if _, isText := value.(starlark.String); isText && !e.names[name] {
			bound[name] = value
		}
	}
	return bound
}

// unpack returns a call's value for each declared argument, or nil where it has none.
func unpack(s *cue.Signature, given starlark.Tuple, named []starlark.Tuple) ([]starlark.Value, error) {
	values := make([]starlark.Value, len(s.Args))
	pairs := make([]any, 0, 2*len(s.Args))
	for i, arg := range s.Args {
		pairs = append(pairs, arg.Name+"?", &values[i])
	}
	return values, starlark.UnpackArgs(s.Name, given, named, pairs...)
}

func (e *engine) command(c *cue.Signature, given starlark.Tuple, named []starlark.Tuple) error {
	if e.judging != nil {
		return errJudging
	}
	values, err := unpack(c, given, named)
	if err != nil {
		return err
	}
	args := make(map[string]any, len(values))
	for i, arg := range c.Args {
		if values[i] == nil && arg.Default == nil {
			return fmt.Errorf("%s needs the argument %s", c.Name, arg.Name)
		} else if values[i] == nil {
			values[i] = scalar(arg.Default)
		}
		if args[arg.Name], err = convert(values[i], arg.JSONType()); err != nil {
			return fmt.Errorf("%s: %s %w", c.Name, arg.Name, err)
		}
		if id, ok := args[arg.Name].(string); ok && arg.Of != nil && id != arg.Default && !slices.ContainsFunc(arg.Of, func(kind string) bool {
			return e.exists[[2]string{kind, id}] || e.arisen[[2]string{kind, id}]
		}) {
			return fmt.Errorf("%s: there is no %s %.100q", c.Name, arg.Of[0], id)
		}
	}
	e.noteMade(c, args)
	e.direct(c.Name, args)
	return nil
}

// convert takes 0 and 1 for a switch, as the paper's scripts do.
func convert(v starlark.Value, want game.ArgType) (any, error) {
	value, err := plain(v)
	if err != nil {
		return nil, err
	}
	switch x := value.(type) {
	case bool:
		if want == game.BoolArg {
			return x, nil
		}
	case string:
		if want == game.TextArg {
			return x, nil
		}
	case float64:
		if want == game.NumberArg {
			return x, nil
		} else if want == game.BoolArg && (x == 0 || x == 1) {
			return x == 1, nil
		}
	}
	wanted := map[game.ArgType]string{game.BoolArg: "True or False", game.TextArg: "text in quotes", game.NumberArg: "a number"}
	return nil, fmt.Errorf("must be %s, not %.40s", wanted[want], v.String())
}

// plain returns a switch, a finite number or some text as JSON would hold it.
func plain(v starlark.Value) (any, error) {
	if b, ok := v.(starlark.Bool); ok {
		return bool(b), nil
	} else if text, ok := starlark.AsString(v); ok && len(text) <= utf8.UTFMax*maxText && utf8.RuneCountInString(text) <= maxText {
		return text, nil
	} else if x, ok := starlark.AsFloat(v); ok && !math.IsNaN(x) && !math.IsInf(x, 0) {
		return x, nil
	}
	return nil, fmt.Errorf("can be True, False, a finite number or up to %d characters of text, and not this %s", maxText, v.Type())
}

// scalar is the reverse of plain. Anything else is None.
func scalar(v any) starlark.Value {
	switch v := v.(type) {
	case bool:
		return starlark.Bool(v)
	case float64:
		return number(v)
	case string:
		return starlark.String(v)
	}
	return starlark.None
}

// describe returns a change as a handler is given it. What it left out is None.
func (e *engine) describe(name string, args map[string]any) starlark.Value {
	fields := starlark.StringDict{}
	for _, arg := range e.relationships[name].Args {
		fields[arg.Name] = scalar(args[arg.Name])
	}
	return starlarkstruct.FromStringDict(starlark.String(name), fields)
}

// noteMade remembers the entities that a command or a change brings into being.
func (e *engine) noteMade(s *cue.Signature, args map[string]any) {
	for _, arg := range s.Args {
		if id, ok := args[arg.Name].(string); ok && arg.Makes != "" {
			e.arisen[[2]string{arg.Makes, id}] = true
		}
	}
}
