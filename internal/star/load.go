package star

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/drillhall/drillhall/internal/choice"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A shelved module is one of a game's library, compiled.
type shelved struct {
	program *starlark.Program
	names   []string // that can be loaded
}

// shelf has the modules by their source. Only games bring any, so there are few.
var shelf sync.Map

func shelve(name, source string) (*shelved, error) {
	if m, ok := shelf.Load(source); ok {
		return m.(*shelved), nil
	}
	tree, err := dialect.Parse("<"+name+">", source, 0)
	if err != nil {
		return nil, err
	}
	m := &shelved{}
	for _, stmt := range tree.Stmts {
		if id := defined(stmt); id != nil && !strings.HasPrefix(id.Name, "_") {
			m.names = append(m.names, id.Name)
		}
	}
	tree.Stmts = rewrite(tree.Stmts)
	if m.program, err = starlark.FileProgram(tree, predeclared); err != nil {
		return nil, err
	}
	shelf.Store(source, m)
	return m, nil
}

// defined returns the one name that a statement gives a value, or nil.
func defined(stmt syntax.Stmt) *syntax.Ident {
	switch s := stmt.(type) {
	case *syntax.DefStmt:
		return s.Name
	case *syntax.AssignStmt:
		id, _ := s.LHS.(*syntax.Ident)
		return id
	}
	return nil
}

// Link gives a script, before it is used, the modules that it loads from a game's
// library, which has their source by name. It reports mistakes as [Compile] does.
func (s *Script) Link(library map[string]string) error {
	var mistakes []error
	for _, load := range s.loads {
		name := load.ModuleName()
		source, ok := library[name]
		if !ok {
			offered := "and this game has no library"
			if len(library) > 0 {
				offered = "only the game's library; " + choice.Hint(name, slices.Sorted(maps.Keys(library)))
			}
			mistakes = append(mistakes, errorAt(load.Load, "a script is one file, with math and random there already; it can load no other, %s", offered))
			continue
		}
		m, err := shelve(name, source)
		if err != nil {
			return fmt.Errorf("the game's library is broken: %w", err)
		}
		s.modules[name] = m
		for _, id := range load.From {
			if !slices.Contains(m.names, id.Name) {
				mistakes = append(mistakes, errorAt(id.NamePos, "%s has no %q; %s", name, id.Name, choice.Hint(id.Name, m.names)))
			}
		}
	}
	return errors.Join(mistakes...)
}

// loader runs each module once for a player, with the names that the script has.
func (s *Script) loader(names starlark.StringDict) func(*starlark.Thread, string) (starlark.StringDict, error) {
	loaded := map[string]starlark.StringDict{}
	return func(thread *starlark.Thread, name string) (globals starlark.StringDict, err error) {
		m := s.modules[name]
		if globals = loaded[name]; m == nil {
			return nil, errors.New("it is not in the game's library")
		} else if globals == nil {
			globals, err = m.program.Init(thread, names)
			globals.Freeze()
			loaded[name] = globals
		}
		return globals, err
	}
}
