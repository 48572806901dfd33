package study

// A table holds the things of one kind that a study has named.
type table[T any] struct {
	names  []string // in the file's order
	byName map[string]T

	// doubtful says that a mistake may have kept some out, so a name that is
	// not here is not necessarily wrong.
	doubtful bool
}

// define reads a mapping from names to things. A thing with mistakes in it is
// still defined, so that references to it are not mistakes too.
func define[T any](c *checker, n *node, read func(name string, value *node) T) table[T] {
	entries, ok := c.entries(n)
	t := table[T]{doubtful: n != nil && !ok}
	for _, e := range entries {
		t.add(e.key.text, read(c.name(e.key), e.value))
	}
	return t
}

func (t *table[T]) add(name string, thing T) {
	if t.byName == nil {
		t.byName = map[string]T{}
	}
	if !t.has(name) {
		t.names = append(t.names, name)
	}
	t.byName[name] = thing
}

func (t table[T]) has(name string) bool {
	_, ok := t.byName[name]
	return ok
}

func (t table[T]) all() []T {
	things := make([]T, len(t.names))
	for i, name := range t.names {
		things[i] = t.byName[name]
	}
	return things
}

// find returns the thing that n names. If there is none, it reports missing,
// such as "there is no trial".
func (t table[T]) find(r *report, n *node, missing string) (thing T, ok bool) {
	if !r.is(n, scalar) {
		return thing, false
	}
	if thing, ok = t.byName[n.text]; !ok && !t.doubtful {
		r.unknown(n, missing, t.names)
	}
	return thing, ok
}
