package tabulate

import (
	"strings"
	"testing"
)

func TestPaths(t *testing.T) {
	for _, tt := range []struct{ name, rows, columns, state, want string }{
		{"nested, and twice", "", "a.x a.y.z b a.x", `{"b":"t","a":{"y":{"z":true},"x":1.5}}`, `1.5,true,"t",1.5;`},
		{"leading nowhere", "", "a.x b.x c", `{"b":2}`, `,,;`},
		{"a length and an element", "", "a.# a.1.x a.2.x", `{"a":[{"x":1},{"x":2}]}`, `2,2,;`},
		{"rows of an array", "t.u", "x y", `{"t":{"u":[{"x":1,"y":2},{"x":3}]}}`, `1,2;3,;`},
		{"rows of an object", "t", "x", `{"t":{"a":{"x":1},"b":{"x":2}}}`, `1;2;`},
		{"no rows", "t", "x", `{}`, ``},
	} {
		var got strings.Builder
		for row := range New(tt.rows, strings.Fields(tt.columns)).Of([]byte(tt.state)) {
			got.WriteString(strings.Join(row, ",") + ";")
		}
		if got.String() != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got.String(), tt.want)
		}
	}
}
