package star

import (
	"errors"
	"fmt"
	"math"

	"github.com/drillhall/drillhall/game/dmath"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// library holds what all scripts share. Starlark's own math differs between processors.
var library = func() starlark.StringDict {
	whole := func(f func(float64) float64) func([]float64) (starlark.Value, error) {
		return func(x []float64) (starlark.Value, error) { return starlark.NumberToInt(starlark.Float(f(x[0]))) }
	}
	exact := func(f func(x []float64) float64) func([]float64) (starlark.Value, error) {
		return func(x []float64) (starlark.Value, error) { return starlark.Float(f(x)), nil }
	}
	all := meters()
	all["math"] = module("math",
		numeric("sin", 1, exact(func(x []float64) float64 { return dmath.Dir(x[0]).Y })),
		numeric("cos", 1, exact(func(x []float64) float64 { return dmath.Dir(x[0]).X })),
		numeric("angle", 2, exact(func(x []float64) float64 { return dmath.Vec{X: x[0], Y: x[1]}.Angle() })),
		numeric("hypot", 2, exact(func(x []float64) float64 { return dmath.Vec{X: x[0], Y: x[1]}.Len() })),
		numeric("turn", 2, exact(func(x []float64) float64 { return dmath.Turn(x[0], x[1]) })),
		numeric("sqrt", 1, exact(func(x []float64) float64 { return math.Sqrt(x[0]) })),
		numeric("floor", 1, whole(math.Floor)), numeric("ceil", 1, whole(math.Ceil)), numeric("round", 1, whole(math.Round)))
	all.Freeze()
	return all
}()

func module(name string, functions ...*starlark.Builtin) *starlarkstruct.Module {
	m := &starlarkstruct.Module{Name: name, Members: starlark.StringDict{}}
	for _, f := range functions {
		m.Members[f.Name()] = f
	}
	return m
}

// numeric makes a function of so many finite numbers.
func numeric(name string, arity int, f func([]float64) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if len(args) != arity || len(kwargs) > 0 {
			return nil, fmt.Errorf("%s: got %d arguments, want %d", name, len(args)+len(kwargs), arity)
		}
		numbers := make([]float64, arity)
		for i, arg := range args {
			x, ok := starlark.AsFloat(arg)
			if !ok {
				return nil, fmt.Errorf("%s: got %s, want a number", name, arg.Type())
			} else if math.IsNaN(x) || math.IsInf(x, 0) {
				return nil, fmt.Errorf("%s: got %v, want a finite number", name, x)
			}
			numbers[i] = x
		}
		return f(numbers)
	})
}

func random(seed uint64) *starlarkstruct.Module {
	rand := dmath.NewRand(seed, 0)
	choice := func(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var from starlark.Indexable
		if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &from); err != nil {
			return nil, err
		} else if from.Len() == 0 {
			return nil, errors.New("choice: there is nothing to choose from")
		}
		return from.Index(rand.IntN(from.Len())), nil
	}
	return module("random", starlark.NewBuiltin("choice", choice),
		numeric("random", 0, func([]float64) (starlark.Value, error) { return starlark.Float(rand.Float64()), nil }))
}
