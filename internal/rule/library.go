package rule

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"go.starlark.net/starlark"
)

// A rule has no use for the parts of Starlark that print, change a list or build text.
var (
	functions = strings.Fields(`mean sum round
		abs all any bool dict enumerate float getattr hasattr int len list max min range reversed sorted tuple zip`)
	constants = []string{"True", "False", "None"}
	methods   = strings.Fields("count endswith get index items keys startswith values")
)

var predeclared = starlark.StringDict{
	"mean":  starlark.NewBuiltin("mean", mean),
	"sum":   starlark.NewBuiltin("sum", sum),
	"round": starlark.NewBuiltin("round", round),
}

func sum(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	total, _, err := add(b.Name(), args, kwargs)
	return number(total), err
}

func mean(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	total, n, err := add(b.Name(), args, kwargs)
	if err == nil && n == 0 {
		return nil, errors.New("mean: the list is empty")
	}
	return number(total / float64(n)), err
}

// add sums the one argument of a function. True counts as 1, so that the mean
// of comparisons is a proportion.
func add(name string, args starlark.Tuple, kwargs []starlark.Tuple) (total float64, n int, err error) {
	var list starlark.Iterable
	if err := starlark.UnpackPositionalArgs(name, args, kwargs, 1, &list); err != nil {
		return 0, 0, err
	}
	for v := range starlark.Elements(list) {
		x, ok := starlark.AsFloat(v)
		switch {
		case v == starlark.True:
			x = 1
		case !ok && v != starlark.False:
			return 0, 0, fmt.Errorf("%s: got %s, want numbers such as [t.total for t in past]", name, v.Type())
		}
		total, n = total+x, n+1
	}
	return total, n, nil
}

// round takes halves away from zero, as a spreadsheet does.
func round(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var v starlark.Value
	var digits int
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "number", &v, "ndigits?", &digits); err != nil {
		return nil, err
	}
	x, ok := starlark.AsFloat(v)
	if !ok {
		return nil, fmt.Errorf("round: got %s, want a number", v.Type())
	}
	if digits < 0 { // a tenth is not exact, but ten is
		return number(math.Round(x/math.Pow10(-digits)) * math.Pow10(-digits)), nil
	}
	return number(math.Round(x*math.Pow10(digits)) / math.Pow10(digits)), nil
}
