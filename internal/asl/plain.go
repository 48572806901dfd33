package asl

import (
	"errors"
	"fmt"
)

// Plain converts a ground term to what JSON can hold. A literal becomes text.
func Plain(t Term) any {
	switch t := t.(type) {
	case List:
		items := make([]any, len(t))
		for i, item := range t {
			items[i] = Plain(item)
		}
		return items
	case *Literal:
		return show(t)
	}
	return t
}

// FromPlain converts what JSON decodes to.
func FromPlain(value any) (_ Term, err error) {
	switch v := value.(type) {
	case float64:
		return Number(v), nil
	case string:
		return Text(v), nil
	case bool:
		return Bool(v), nil
	case []any:
		items := make(List, len(v))
		for i := 0; i < len(v) && err == nil; i++ {
			items[i], err = FromPlain(v[i])
		}
		return items, err
	}
	return nil, errors.New("a result can hold only numbers, text, Booleans and lists")
}

// Want is the error of an action that is given the wrong kind of argument.
func Want(what string, got Term) error { return fmt.Errorf("it needs %s, not %s", what, brief(got)) }
