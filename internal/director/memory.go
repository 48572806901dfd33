package director

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/cue"
)

const (
	maxFacts   = 2000
	maxQueries = 10_000 // different ones, in an exercise
	maxText    = 2000   // in a fact or an argument
)

// memory holds all that a condition can read.
type memory struct {
	now     game.Millis
	time    source
	ticking bool // a timer will say when the time has changed
	facts   map[string]*source
	history map[string][]map[string]any // the arguments of each change, by its name
	queries map[string]*query           // by how they are written
	asked   map[string][]*query         // the same, by relationship
	repeats map[queryKey]*query
	arisen  map[[2]string]bool // the entities that have been made, by kind and ID

	reading   *trigger         // whose condition is being evaluated
	judging   *starlark.Thread // that evaluates any condition, or nil
	declaring bool             // the script's top level is running, and may add facts
}

func newMemory() memory {
	return memory{
		facts: map[string]*source{}, history: map[string][]map[string]any{}, arisen: map[[2]string]bool{},
		queries: map[string]*query{}, asked: map[string][]*query{}, repeats: map[queryKey]*query{},
	}
}

// A source is one value that conditions read.
type source struct {
	fact    string // that it is, if it is one
	query   *query // or likewise
	value   starlark.Value
	readers map[*trigger]bool // since it last changed
}

func (s *source) changed() {
	for t := range s.readers {
		t.stale = true
	}
	clear(s.readers)
}

// A lookup is a source that a condition has read, and where in the condition.
type lookup struct {
	*source
	line, col int32
}

func (m *memory) read(s *source) starlark.Value {
	t := m.reading
	if t == nil {
		return s.value
	}
	at := m.judging.CallFrame(m.judging.CallStackDepth() - 1).Pos
	if l := (lookup{s, at.Line, at.Col}); !slices.Contains(t.read, l) {
		if s.readers == nil {
			s.readers = map[*trigger]bool{}
		}
		t.read, s.readers[t] = append(t.read, l), true
	}
	return s.value
}

func (e *engine) setFact(name string, value starlark.Value) {
	s := e.facts[name]
	if s == nil {
		s = &source{fact: name}
		e.facts[name] = s
	} else if s.value.String() == value.String() {
		return
	}
	s.value = value
	s.changed()
	e.post("fact", name, value.String())
}

// factSheet is "facts" in Starlark.
type factSheet struct {
	starlarkstruct.Module // for the methods that every value has
	get                   func(name string) (starlark.Value, error)
	set                   func(name string, value starlark.Value) error
}

func (f *factSheet) Attr(name string) (starlark.Value, error)         { return f.get(name) }
func (f *factSheet) SetField(name string, value starlark.Value) error { return f.set(name, value) }

func (e *engine) factSheet() *factSheet {
	unknown := func(name string) error {
		return fmt.Errorf("there is no fact %q; %s", name, choice.Hint(name, slices.Sorted(maps.Keys(e.facts))))
	}
	get := func(name string) (starlark.Value, error) {
		if s := e.facts[name]; s != nil {
			return e.read(s), nil
		}
		return nil, unknown(name)
	}
	set := func(name string, value starlark.Value) error {
		switch _, err := plain(value); {
		case e.judging != nil:
			return errJudging
		case err != nil:
			return fmt.Errorf("the fact %s %w", name, err)
		case e.facts[name] == nil && (!e.declaring || len(e.facts) == maxFacts):
			return unknown(name)
		}
		e.setFact(name, value)
		return nil
	}
	return &factSheet{starlarkstruct.Module{Name: "facts"}, get, set}
}

// A query counts the changes of one relationship that have certain arguments.
type query struct {
	source
	of     *cue.Signature
	filter map[string]any
	count  int
}

// add counts a change if it matches. A tag stands for any entity that has it.
func (q *query) add(args map[string]any, entities []cue.Entity) {
	for name, want := range q.filter {
		tag, _ := want.(string)
		id, _ := args[name].(string)
		if args[name] != want && !slices.ContainsFunc(entities, func(e cue.Entity) bool { return e.ID == id && slices.Contains(e.Tags, tag) }) {
			return
		}
	}
	q.count++
	q.value = starlark.MakeInt(q.count)
	q.changed()
}

func (e *engine) remember(name string, args map[string]any) {
	maps.DeleteFunc(args, func(_ string, v any) bool { return scalar(v) == starlark.None })
	e.history[name] = append(e.history[name], args)
	for _, q := range e.asked[name] {
		q.add(args, e.entities)
	}
}

// count answers a relationship's function.
func (e *engine) count(thread *starlark.Thread, r *cue.Signature, given starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	key, plainly := keyOf(r, given, named)
	if q := e.repeats[key]; plainly && q != nil {
		return e.read(&q.source), nil
	}
	written, filter, err := parseQuery(r, given, named)
	if err != nil {
		return nil, err
	}
	q := e.queries[written]
	if q == nil {
		if len(e.queries) == maxQueries {
			return nil, fmt.Errorf("an exercise can ask up to %d different questions", maxQueries)
		}
		q = &query{of: r, filter: filter}
		q.source = source{query: q, value: starlark.MakeInt(0)}
		thread.Steps += uint64(len(e.history[r.Name]))
		for _, args := range e.history[r.Name] {
			q.add(args, e.entities)
		}
		e.queries[written], e.asked[r.Name] = q, append(e.asked[r.Name], q)
	}
	if plainly {
		e.repeats[key] = q
	}
	return e.read(&q.source), nil
}

// A queryKey finds a query that is written in the usual way, without parsing it again.
type queryKey struct {
	*cue.Signature
	count int
	args  [3]starlark.String
}

func keyOf(r *cue.Signature, given starlark.Tuple, named []starlark.Tuple) (key queryKey, ok bool) {
	key, ok = queryKey{Signature: r, count: len(given)}, len(named) == 0 && len(given) <= len(key.args)
	for i := 0; i < len(given) && ok; i++ {
		key.args[i], ok = given[i].(starlark.String)
		ok = ok && len(key.args[i]) <= maxText
	}
	if !ok {
		return queryKey{}, false
	}
	return key, true
}

// parseQuery returns a call in one spelling, and the arguments that it asks for.
func parseQuery(r *cue.Signature, given starlark.Tuple, named []starlark.Tuple) (written string, filter map[string]any, _ error) {
	values, err := unpack(r, given, named)
	if err != nil {
		return "", nil, err
	}
	var parts []string
	filter = map[string]any{}
	for i, v := range values {
		if v == nil || v == starlark.None {
			continue
		} else if filter[r.Args[i].Name], err = plain(v); err != nil {
			return "", nil, fmt.Errorf("%s: %s %w", r.Name, r.Args[i].Name, err)
		}
		if len(parts) == i {
			parts = append(parts, v.String())
		} else {
			parts = append(parts, r.Args[i].Name+"="+v.String())
		}
	}
	return r.Name + "(" + strings.Join(parts, ", ") + ")", filter, nil
}
