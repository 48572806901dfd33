package form

// A Table holds the things of one kind that a file has named.
type Table[T any] struct {
	Names  []string // in the file's order
	ByName map[string]T

	// Doubtful says that a mistake may have kept some out, so a name that is
	// not here is not necessarily wrong.
	Doubtful bool
}

// Add replaces any thing of the same name.
func (t *Table[T]) Add(name string, thing T) {
	if t.ByName == nil {
		t.ByName = map[string]T{}
	}
	if !t.Has(name) {
		t.Names = append(t.Names, name)
	}
	t.ByName[name] = thing
}

// Has reports whether a name is there.
func (t Table[T]) Has(name string) bool {
	_, ok := t.ByName[name]
	return ok
}

// All returns the things in the file's order.
func (t Table[T]) All() []T {
	things := make([]T, len(t.Names))
	for i, name := range t.Names {
		things[i] = t.ByName[name]
	}
	return things
}

// Find returns the thing that n names. If there is none, it reports missing,
// such as "there is no trial".
func (t Table[T]) Find(r *Report, n *Node, missing string) (thing T, ok bool) {
	if !r.Is(n, Scalar) {
		return thing, false
	}
	if thing, ok = t.ByName[n.Text]; !ok && !t.Doubtful {
		r.Unknown(n, missing, t.Names)
	}
	return thing, ok
}
