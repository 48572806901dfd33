package star

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Starlark counts steps, but one step can fill a gigabyte: [0] * 100000000. So a
// script pays a step for each element that an operator or a built-in function
// could visit or make. A script keeps large tables, so it must be able to pass
// them about and add to them cheaply.
const (
	maxSteps  = 1_000_000 // in a turn
	maxMemory = 1_000_000 // elements and bytes of text, between turns
	maxDepth  = 100       // of values inside one another
	maxBits   = 256       // in an integer
)

var errTooMuchWork = fmt.Errorf("it takes more than %d steps in one go", maxSteps)

// A scale adds up the size of values, to just past a limit.
type scale struct{ weight, limit int }

func (s *scale) add(v starlark.Value, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("a value contains itself, or is nested more than %d deep", maxDepth)
	}
	s.weight++
	switch v := v.(type) {
	case starlark.String, starlark.Bytes:
		s.weight += starlark.Len(v)
	case starlark.Iterable:
		dict, _ := v.(*starlark.Dict)
		for element := range starlark.Elements(v) {
			if err := s.add(element, depth+1); err != nil || s.weight > s.limit {
				return err
			}
			if dict != nil {
				value, _, _ := dict.Get(element) // one of its own keys
				if err := s.add(value, depth+1); err != nil {
					return err
				}
			}
		}
	case *starlark.Builtin:
		if v.Receiver() != nil {
			return s.add(v.Receiver(), depth+1)
		}
	case *starlark.Function: // which can keep values alive
		for i := range v.NumFreeVars() {
			if _, held := v.FreeVar(i); held != nil && held != starlark.Value(v) && s.weight <= s.limit {
				if err := s.add(held, depth+1); err != nil {
					return err
				}
			}
		}
		for i := range v.NumParams() {
			if usual := v.ParamDefault(i); usual != nil && s.weight <= s.limit {
				if err := s.add(usual, depth+1); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func spend(thread *starlark.Thread, steps int) error {
	if thread.Steps += uint64(max(steps, 0)); thread.Steps >= maxSteps {
		return errTooMuchWork
	}
	return nil
}

// charge spends the whole size of some values, so many times over.
func charge(thread *starlark.Thread, times int, values ...starlark.Value) error {
	s := scale{limit: maxSteps}
	for _, v := range values {
		if err := s.add(v, 0); err != nil {
			return err
		}
	}
	return spend(thread, s.weight*times)
}

// The functions that [rewrite] calls have names that no script can spell.
const (
	weighed = "<weighed>"
	sliced  = "<sliced>"
	metered = "<metered>"
)

func operatorName(op syntax.Token) string { return "<" + op.String() + ">" }

// plainOperators gives the operator within each augmented assignment.
var plainOperators = map[syntax.Token]syntax.Token{
	syntax.PLUS_EQ: syntax.PLUS, syntax.MINUS_EQ: syntax.MINUS, syntax.STAR_EQ: syntax.STAR, syntax.SLASH_EQ: syntax.SLASH,
	syntax.SLASHSLASH_EQ: syntax.SLASHSLASH, syntax.PERCENT_EQ: syntax.PERCENT, syntax.AMP_EQ: syntax.AMP, syntax.PIPE_EQ: syntax.PIPE,
	syntax.CIRCUMFLEX_EQ: syntax.CIRCUMFLEX, syntax.LTLT_EQ: syntax.LTLT, syntax.GTGT_EQ: syntax.GTGT,
}

var comparisons = []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.GT, syntax.LE, syntax.GE}

func meters() starlark.StringDict {
	all := starlark.StringDict{}
	define := func(name string, f func(*starlark.Thread, starlark.Tuple) (starlark.Value, error)) {
		all[name] = starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return f(thread, args)
		})
	}
	define(weighed, func(thread *starlark.Thread, x starlark.Tuple) (starlark.Value, error) {
		return x[0], charge(thread, 1, x[0])
	})
	define(sliced, func(thread *starlark.Thread, x starlark.Tuple) (starlark.Value, error) {
		return x[0], spend(thread, length(x[0]))
	})
	define(metered, func(_ *starlark.Thread, x starlark.Tuple) (starlark.Value, error) { return meter(x[0]), nil })
	operators := append([]syntax.Token{syntax.IN, syntax.NOT_IN}, comparisons...)
	for augmented, plain := range plainOperators {
		operators = append(operators, augmented, plain)
	}
	for _, op := range operators {
		define(operatorName(op), func(thread *starlark.Thread, x starlark.Tuple) (starlark.Value, error) {
			return operate(thread, op, x[0], x[1])
		})
	}
	return all
}

// length is that of a sequence, bounded so that products cannot overflow, or 0.
func length(v starlark.Value) int { return min(max(starlark.Len(v), 0), maxSteps) }

func operate(thread *starlark.Thread, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if plain, augmented := plainOperators[op]; augmented {
		if method := inPlace(op, x); method != nil {
			_, err := starlark.Call(thread, meter(method), starlark.Tuple{y}, nil)
			return x, err
		}
		op = plain
	}
	if err := chargeOperator(thread, op, x, y); err != nil {
		return nil, err
	}
	if slices.Contains(comparisons, op) {
		holds, err := starlark.Compare(op, x, y)
		return starlark.Bool(holds), err
	}
	return bounded(starlark.Binary(op, x, y))
}

// inPlace returns the method by which an augmented assignment changes x, or nil.
func inPlace(op syntax.Token, x starlark.Value) (method starlark.Value) {
	if list, ok := x.(*starlark.List); ok && op == syntax.PLUS_EQ {
		method, _ = list.Attr("extend")
	} else if dict, ok := x.(*starlark.Dict); ok && op == syntax.PIPE_EQ {
		method, _ = dict.Attr("update")
	}
	return method
}

func chargeOperator(thread *starlark.Thread, op syntax.Token, x, y starlark.Value) error {
	if starlark.Len(x) < 0 && starlark.Len(y) < 0 {
		return nil
	}
	switch op {
	case syntax.PLUS:
		return spend(thread, length(x)+length(y))
	case syntax.STAR:
		if starlark.Len(x) < 0 {
			x, y = y, x
		}
		times, _ := starlark.AsInt32(y) // which Starlark refuses for itself
		return spend(thread, length(x)*times)
	case syntax.PERCENT:
		format, _ := starlark.AsString(x)
		return charge(thread, max(strings.Count(format, "%("), 1), x, y)
	case syntax.IN, syntax.NOT_IN:
		if t := y.Type(); t == "dict" || t == "set" || t == "range" {
			return charge(thread, 1, x)
		}
	case syntax.EQL, syntax.NEQ:
		if x == starlark.None || y == starlark.None {
			return nil
		}
	}
	return charge(thread, 1, x, y)
}

func bounded(v starlark.Value, err error) (starlark.Value, error) {
	if n, ok := v.(starlark.Int); ok {
		if _, small := n.Int64(); !small && n.BigInt().BitLen() > maxBits {
			return nil, errors.New("a number has grown too large")
		}
	}
	return v, err
}

// meter makes a built-in function pay for its work. A script's own pay as they go.
func meter(f starlark.Value) starlark.Value {
	b, ok := f.(*starlark.Builtin)
	if !ok || slices.Contains([]string{"len", "append", "range", "type", "bool", "choice"}, b.Name()) {
		return f
	}
	return starlark.NewBuiltin(b.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if err := chargeCall(thread, b, args, kwargs); err != nil {
			return nil, err
		}
		for _, pair := range kwargs {
			if pair[0] == starlark.String("key") {
				pair[1] = meter(pair[1])
			}
		}
		if b.Name() == "sorted" && len(args) > 1 {
			args = slices.Concat(args[:1], starlark.Tuple{meter(args[1])}, args[2:])
		}
		return bounded(b.CallInternal(thread, args, kwargs))
	})
}

func chargeCall(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) error {
	values, receiver := slices.Clip(args), b.Receiver()
	for _, pair := range kwargs {
		values = append(values, pair[1])
	}
	text, _ := starlark.AsString(receiver)
	times := 1
	switch name := b.Name(); {
	case receiver == nil:
	case name == "join" && len(args) > 0:
		values, times = args, 1+len(text)
	case name == "replace" && len(args) > 0:
		old, _ := starlark.AsString(args[0])
		times += strings.Count(text, old)
		values = values[1:]
		if err := spend(thread, len(text)); err != nil {
			return err
		}
	case name == "format":
		values, times = append(values, receiver), max(strings.Count(text, "{"), 1)
	case name == "get" || name == "setdefault" || name == "pop" && (receiver.Type() != "list" || len(args) == 0):
		values = args[:min(len(args), 1)]
	case name == "pop" || name == "insert":
		const movedInAStep = 64
		return spend(thread, length(receiver)/movedInAStep)
	case name != "extend" && name != "update" && name != "add" && name != "discard":
		values = append(values, receiver)
	}
	return charge(thread, times, values...)
}
