package game

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/quantity"
)

// A Param describes one parameter of a preset. Outside the game, in commands,
// study files and recordings, its value is always text.
type Param struct {
	Name    string `json:"name"`
	Type    string `json:"type"`    // switch, integer, number, duration, text, file or list
	Default string `json:"default"` // empty if the parameter is optional and unset
	Min     string `json:"min,omitempty"`
	Max     string `json:"max,omitempty"`
	Unit    string `json:"unit,omitempty"`
	Doc     string `json:"doc"`

	index []int // of the field in the preset's struct
}

// A ParamError blames one parameter.
type ParamError struct {
	Name string
	Err  error
}

func (e *ParamError) Error() string { return e.Err.Error() }
func (e *ParamError) Unwrap() error { return e.Err }

// BadParam returns a [ParamError] that reads as the name followed by the
// complaint. Games use it for values that do not fit together.
func BadParam(name, format string, args ...any) error {
	return &ParamError{name, fmt.Errorf(name+" "+format, args...)}
}

var durationType = reflect.TypeFor[time.Duration]()

// declare lists the parameters in the struct v. A field of an unknown type is
// a mistake in a game's source, so it panics.
func declare(v reflect.Value, prefix string, index []int) []Param {
	var params []Param
	for i := range v.NumField() {
		field := v.Type().Field(i)
		name := prefix + field.Tag.Get("param")
		at := append(slices.Clip(index), i)
		if field.Type.Kind() == reflect.Struct && !isFile(field.Type) {
			if !field.Anonymous {
				name += "."
			}
			params = append(params, declare(v.Field(i), name, at)...)
			continue
		}
		p := Param{
			Name: name, Type: typeName(field.Type), Default: format(v.Field(i)),
			Unit: field.Tag.Get("unit"), Doc: field.Tag.Get("doc"), index: at,
		}
		p.Min, p.Max, _ = strings.Cut(field.Tag.Get("range"), "..")
		params = append(params, p)
	}
	return params
}

func typeName(t reflect.Type) string {
	if t == durationType {
		return "duration"
	} else if isFile(t) {
		return "file"
	}
	switch t.Kind() {
	case reflect.Pointer:
		return typeName(t.Elem())
	case reflect.Bool:
		return "switch"
	case reflect.Int:
		return "integer"
	case reflect.Float64:
		return "number"
	case reflect.String:
		return "text"
	case reflect.Slice:
		return "list"
	default:
		panic(fmt.Sprintf("game: a parameter cannot have type %v", t))
	}
}

// format returns the text that assign reads back as v.
func format(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return ""
		}
		return format(v.Elem())
	case reflect.Slice:
		items := make([]string, v.Len())
		for i := range items {
			items[i] = format(v.Index(i))
		}
		return strings.Join(items, ",")
	case reflect.Struct:
		return v.FieldByName("Name").String()
	default:
		return fmt.Sprint(v.Interface())
	}
}

// assign parses text into v and checks its range. It replaces pointers and
// slices instead of writing through them, since v began as a shallow copy.
func (p Param) assign(v reflect.Value, text string) error {
	text = strings.TrimSpace(text)
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return p.assign(v.Elem(), text)
	case reflect.Slice:
		var items []string
		if text = strings.Trim(text, "[] "); text != "" {
			items = strings.Split(text, ",")
		} else if p.Default != "" {
			return errors.New("is a list that needs at least one item")
		}
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
		for i, item := range items {
			if err := p.assign(v.Index(i), item); err != nil {
				return fmt.Errorf("is a list with commas between its items, each of which %w", err)
			}
		}
		return nil
	}
	size, err := parse(v, text)
	if err != nil {
		return fmt.Errorf("must be %w, not %q", err, text)
	}
	if p.Min == "" {
		return nil
	}
	scratch := reflect.New(v.Type()).Elem()
	low, errLow := parse(scratch, p.Min)
	high, errHigh := parse(scratch, p.Max)
	if errLow != nil || errHigh != nil || size < low || size > high {
		return fmt.Errorf("must be from %s to %s, not %s", p.Min, strings.TrimSpace(p.Max+" "+p.Unit), text)
	}
	return nil
}

// parse stores text in the scalar v and returns its size, for comparison with
// a range. Its error says what was wanted.
func parse(v reflect.Value, text string) (size float64, err error) {
	switch typeName(v.Type()) {
	case "duration":
		d, err := quantity.Duration(text)
		if err != nil {
			return 0, errors.New("a time with its unit, such as 250ms, 30s or 3m")
		}
		v.SetInt(int64(d))
		return float64(d), nil
	case "switch":
		on, ok := quantity.Switch(text)
		if !ok {
			return 0, errors.New("true or false")
		}
		v.SetBool(on)
	case "integer":
		n, err := strconv.ParseInt(text, 10, 32)
		if err != nil {
			return 0, errors.New("a whole number")
		}
		v.SetInt(n)
		return float64(n), nil
	case "number":
		x, err := quantity.Decimal(text)
		if err != nil {
			return 0, errors.New("a number, with a point before any decimals")
		}
		v.SetFloat(x)
		return x, nil
	case "text":
		v.SetString(text)
	case "file":
		v.FieldByName("Name").SetString(text)
	}
	return 0, nil
}
