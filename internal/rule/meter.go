package rule

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Starlark counts steps, but one step can fill a gigabyte: [0] * 100000000. So a
// rule is rewritten to pay a step for each element of whatever it hands to an
// operator or a function, and is denied those that make much more than they get.

const maxSteps = 1_000_000

var errTooMuchWork = fmt.Errorf("it takes more than %d steps", maxSteps)

// The functions that meter adds have names that no rule can spell.
const (
	weighed = "<weighed>"
	numeric = "<numeric>"
)

func meter(expr syntax.Expr) {
	for _, n := range nodes(expr) {
		switch n := n.(type) {
		case *syntax.BinaryExpr:
			switch n.Op {
			case syntax.AND, syntax.OR, syntax.EQ: // the last names an argument
			case syntax.STAR, syntax.PERCENT:
				pass(numeric, &n.X, &n.Y)
			default:
				pass(weighed, &n.X, &n.Y)
			}
		case *syntax.SliceExpr:
			pass(weighed, &n.X)
		case *syntax.IndexExpr:
			pass(weighed, &n.Y)
		case *syntax.DictEntry:
			pass(weighed, &n.Key)
		case *syntax.CallExpr:
			if method, ok := n.Fn.(*syntax.DotExpr); ok {
				pass(weighed, &method.X)
			}
			for i := range n.Args {
				pass(weighed, argument(&n.Args[i]))
			}
		}
	}
}

// argument finds the value in x, name=x, *x or **x.
func argument(arg *syntax.Expr) *syntax.Expr {
	if named, ok := (*arg).(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
		return &named.Y
	}
	if spread, ok := (*arg).(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
		return &spread.X
	}
	return arg
}

// pass turns each operand x into function(x).
func pass(function string, operands ...*syntax.Expr) {
	for _, x := range operands {
		at := syntax.Start(*x)
		*x = &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: function}, Lparen: at, Args: []syntax.Expr{*x}, Rparen: at}
	}
}

func needNumber(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	if _, ok := starlark.AsFloat(args[0]); !ok {
		return nil, fmt.Errorf("* and %% take numbers, not a value of type %s", args[0].Type())
	}
	return args[0], charge(thread, args[0])
}

func weigh(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	return args[0], charge(thread, args[0])
}

// charge takes a step for v and for everything in it.
func charge(thread *starlark.Thread, v starlark.Value) error {
	if thread.Steps++; thread.Steps >= maxSteps {
		return errTooMuchWork
	}
	switch v := v.(type) {
	case starlark.Int:
		if _, ok := v.Int64(); !ok {
			return errors.New("a number has grown too large")
		}
	case starlark.String, starlark.Bytes:
		thread.Steps += uint64(starlark.Len(v))
	case *starlark.Dict:
		for _, pair := range v.Items() {
			if err := charge(thread, pair); err != nil {
				return err
			}
		}
	case starlark.Iterable:
		for element := range starlark.Elements(v) {
			if err := charge(thread, element); err != nil {
				return err
			}
		}
	}
	return nil
}
