package star

import (
	"context"
	"encoding/json"
	"strings"

	starjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// CompileFunctions is [Compile] for a file that has no act, but functions for
// another program to call. It returns how many parameters each of them has.
func CompileFunctions(file, source string) (*Script, map[string]int, error) {
	functions := map[string]int{}
	s, err := compile(file, source, func(name string) bool { return name == "beliefs" || predeclared(name) }, func(s *Script, stmts []syntax.Stmt) error {
		s.act = syntax.MakePosition(&file, 1, 1)
		for _, stmt := range stmts {
			if def, ok := stmt.(*syntax.DefStmt); ok && !strings.HasPrefix(def.Name.Name, "_") {
				functions[def.Name.Name] = len(def.Params)
			}
		}
		return nil
	})
	return s, functions, err
}

// Call runs one of them with a turn's budget, and says how many steps it took.
// It can ask for the caller's beliefs by name.
func (p *Player) Call(ctx context.Context, name string, args []any, beliefs func(name string) any) (result any, steps int, err error) {
	p.beliefs = beliefs
	err = p.run(ctx, func(thread *starlark.Thread) error {
		defer func() { steps = int(min(thread.Steps, maxSteps)) }()
		given, err := decode(thread, args)
		if err != nil {
			return err
		}
		var tuple starlark.Tuple
		for arg := range starlark.Elements(given.(*starlark.List)) {
			tuple = append(tuple, arg)
		}
		returned, err := starlark.Call(thread, p.globals[name], tuple, nil)
		if err == nil {
			err = charge(thread, 1, returned)
		}
		if err == nil {
			returned, err = starlark.Call(thread, starjson.Module.Members["encode"], starlark.Tuple{returned}, nil)
		}
		if err != nil {
			return err
		}
		return json.Unmarshal([]byte(returned.(starlark.String)), &result)
	})
	return result, steps, err
}

func (p *Player) recall(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var name string
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &name); err != nil || p.beliefs == nil {
		return starlark.NewList(nil), err // at the top level, nothing is believed yet
	}
	found, err := decode(thread, p.beliefs(name))
	if err != nil {
		return nil, err
	}
	return found, charge(thread, 1, found)
}
