package rule

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"go.starlark.net/starlark"
)

// A Trial is one that has been completed.
type Trial struct {
	Kind, Name     string
	Session, Trial int
	Emphasis       string
	Scores         map[string]float64
}

// facts are the attributes that a trial has beside its scores.
var facts = []string{"kind", "name", "session", "trial", "emphasis"}

// A trial is a [Trial] as a Starlark value.
type trial struct{ of *Trial }

func (t trial) String() string      { return t.of.Name }
func (trial) Type() string          { return "trial" }
func (trial) Freeze()               {}
func (trial) Truth() starlark.Bool  { return true }
func (trial) Hash() (uint32, error) { return 0, errors.New("a trial cannot be a key") }

func (t trial) AttrNames() []string {
	return append(slices.Sorted(maps.Keys(t.of.Scores)), facts...)
}

func (t trial) Attr(name string) (starlark.Value, error) {
	switch name {
	case "kind":
		return starlark.String(t.of.Kind), nil
	case "name":
		return starlark.String(t.of.Name), nil
	case "session":
		return starlark.MakeInt(t.of.Session), nil
	case "trial":
		return starlark.MakeInt(t.of.Trial), nil
	case "emphasis":
		return starlark.String(t.of.Emphasis), nil
	}
	if score, ok := t.of.Scores[name]; ok {
		return number(score), nil
	}
	return nil, starlark.NoSuchAttrError(fmt.Sprintf("trial %q has no score %q", t.of.Name, name))
}

func trials(list []Trial) *starlark.List {
	values := make([]starlark.Value, len(list))
	for i := range list {
		values[i] = trial{&list[i]}
	}
	frozen := starlark.NewList(values)
	frozen.Freeze()
	return frozen
}

// number makes a whole number an int, so that a count can serve as an index.
func number(x float64) starlark.Value {
	if x == math.Trunc(x) && math.Abs(x) < 1<<53 {
		return starlark.MakeInt64(int64(x))
	}
	return starlark.Float(x)
}
