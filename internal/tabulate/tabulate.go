// Package tabulate turns saved states into rows, as a game's table says.
package tabulate

import (
	"iter"
	"strconv"
	"strings"

	"github.com/drillhall/drillhall/internal/patch"
	"github.com/tidwall/gjson"
)

// Rows follows all of a table's paths in one pass over a state. It is used by
// one goroutine at a time.
type Rows struct {
	path   string
	root   step
	values []string
}

// A step is a place that paths lead to or through.
type step struct {
	columns []int
	next    map[string]*step // by encoded key
}

// New takes the path of the rows, and the path of each column from a row. An
// empty one is the state itself for the rows, and leads nowhere for a column.
func New(rows string, columns []string) *Rows {
	r := &Rows{path: rows, values: make([]string, len(columns))}
	for i, path := range columns {
		if path == "" {
			continue
		}
		at := &r.root
		for name := range strings.SplitSeq(path, ".") {
			key := strconv.Quote(name)
			if at.next == nil {
				at.next = map[string]*step{}
			}
			if at.next[key] == nil {
				at.next[key] = &step{}
			}
			at = at.next[key]
		}
		at.columns = append(at.columns, i)
	}
	return r
}

// Of yields a state's rows. Each holds its values as JSON, with "" for one that
// is missing, and is valid until the next.
func (r *Rows) Of(state []byte) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		row := func(text string) bool {
			clear(r.values)
			r.follow(&r.root, text)
			return yield(r.values)
		}
		if r.path == "" {
			row(string(state))
		} else {
			gjson.GetBytes(state, r.path).ForEach(func(_, element gjson.Result) bool { return row(element.Raw) })
		}
	}
}

func (r *Rows) follow(at *step, value string) {
	for _, i := range at.columns {
		r.values[i] = value
	}
	switch {
	case at.next == nil:
	case patch.IsObject(value):
		var buf [24]patch.Member
		for _, m := range patch.Members(buf[:0], value) {
			if next := at.next[m.Key]; next != nil {
				r.follow(next, m.Value)
			}
		}
	case strings.HasPrefix(value, "["): // whose length, or one of whose elements
		for key, next := range at.next {
			r.follow(next, gjson.Get(value, key[1:len(key)-1]).Raw)
		}
	}
}
