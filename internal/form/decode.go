package form

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/quantity"
)

// A Decoder fills structs from nodes, and remembers where each field came from.
//
// A field's key is the name in its json tag, and the fields of an embedded struct
// count as its own. A key that is absent leaves its field as it was. These tags say more:
//
//	form:"required"   the key must be given
//	form:"key"        no key: the name under which the struct stands in a mapping,
//	                  which is how a slice of such structs is written
//	form:"-"          not in the file
//	range:"0..10"     the bounds of each number or duration
//	of:"left|right"   the words that are allowed
//
// One value stands for a slice of one. A *[Node] keeps what was written, for later.
type Decoder struct {
	*Report
	nodes map[any]*Node
}

// A Reader is a value that decodes itself.
type Reader interface {
	Read(r *Report, n *Node)
}

// maxText is how many characters a decoded string can have.
const maxText = 2000

// Decode fills what into points to. Messages call it what.
func (d *Decoder) Decode(n *Node, what string, into any) {
	d.value(n, what, reflect.ValueOf(into).Elem(), "")
}

// Node returns the source of what field points to, or nil if the file left it out.
func (d *Decoder) Node(field any) *Node { return d.nodes[field] }

func (d *Decoder) remember(v reflect.Value, n *Node) {
	if d.nodes == nil {
		d.nodes = map[any]*Node{}
	}
	d.nodes[v.Addr().Interface()] = n
}

func (d *Decoder) value(n *Node, what string, v reflect.Value, tag reflect.StructTag) {
	if n == nil {
		return
	}
	d.remember(v, n)
	switch to := v.Addr().Interface().(type) {
	case Reader:
		to.Read(d.Report, n)
	case **Node:
		*to = n
	case *bool:
		*to = d.Yes(n)
	case *time.Duration:
		low, high := bounds(tag, time.ParseDuration)
		*to = d.Duration(n, low, high)
	case *int:
		low, high := bounds(tag, strconv.Atoi)
		*to = int(d.Number(n, uint64(low), uint64(high)))
	case *float64:
		low, high := bounds(tag, quantity.Decimal)
		if x, ok := d.Decimal(n); ok && (x < low || x > high) {
			d.Errorf(n.Pos, "%s must be from %v to %v, not %s", n.Label, low, high, n.Describe())
		} else {
			*to = x
		}
	case *string:
		if words := tag.Get("of"); words != "" {
			*to, _ = d.Word(n, "there is no "+strings.TrimPrefix(n.Label, "an item of "), strings.Split(words, "|"))
		} else if *to, _ = d.Text(n); utf8.RuneCountInString(*to) > maxText {
			d.Errorf(n.Pos, "%s can have up to %d characters", n.Label, maxText)
		}
	default:
		d.composite(n, what, v, tag)
	}
}

// bounds panics on a tag that is missing or malformed, which is a mistake in our source.
func bounds[T any](tag reflect.StructTag, parse func(string) (T, error)) (low, high T) {
	from, to, _ := strings.Cut(tag.Get("range"), "..")
	low, errLow := parse(from)
	high, errHigh := parse(to)
	if errLow != nil || errHigh != nil {
		panic(fmt.Sprintf("form: the tag %s has no range", tag))
	}
	return low, high
}

func (d *Decoder) composite(n *Node, what string, v reflect.Value, tag reflect.StructTag) {
	switch v.Kind() {
	case reflect.Pointer:
		fresh := reflect.New(v.Type().Elem())
		v.Set(fresh)
		d.value(n, what, fresh.Elem(), tag)
	case reflect.Struct:
		d.fields(n, what, v)
	case reflect.Array:
		if items, ok := d.Items(n); ok && len(items) != v.Len() {
			d.Errorf(n.Pos, "%s needs %d values, not %d; decimals take a point here, as in 1.5", n.Label, v.Len(), len(items))
		} else {
			d.elements(items, v, tag)
		}
	case reflect.Slice:
		if key, ok := keyField(v.Type().Elem()); ok {
			d.named(n, v, key)
		} else if items := n.OneOrMore(); n.Shape != Broken {
			v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
			d.elements(items, v, tag)
		}
	default:
		panic(fmt.Sprintf("form: cannot decode a %v", v.Type()))
	}
}

func (d *Decoder) elements(items []*Node, v reflect.Value, tag reflect.StructTag) {
	for i, item := range items {
		d.value(item, item.Label, v.Index(i), tag)
	}
}

func keyField(t reflect.Type) (index []int, ok bool) {
	if t.Kind() == reflect.Struct {
		for _, f := range reflect.VisibleFields(t) {
			if f.Tag.Get("form") == "key" {
				return f.Index, true
			}
		}
	}
	return nil, false
}

// named fills a slice from a mapping. A name with nothing after it has every default.
func (d *Decoder) named(n *Node, v reflect.Value, key []int) {
	entries, _ := d.Entries(n)
	v.Set(reflect.MakeSlice(v.Type(), len(entries), len(entries)))
	for i, e := range entries {
		name := v.Index(i).FieldByIndex(key)
		name.SetString(e.Key.Text)
		if e.Value.Shape == Empty {
			e.Value = &Node{Pos: e.Key.Pos, Shape: Mapping}
		}
		d.value(e.Value, e.Key.Text, v.Index(i), "")
		d.remember(name, e.Key)
	}
}

func (d *Decoder) fields(n *Node, what string, v reflect.Value) {
	var keys Keys
	fields := slices.DeleteFunc(reflect.VisibleFields(v.Type()), func(f reflect.StructField) bool {
		return f.Anonymous || !f.IsExported() || f.Tag.Get("form") == "-" || f.Tag.Get("form") == "key"
	})
	for i, f := range fields {
		fields[i].Name, _, _ = strings.Cut(f.Tag.Get("json"), ",")
		if f.Tag.Get("form") == "required" {
			keys.Required = append(keys.Required, fields[i].Name)
		} else {
			keys.Optional = append(keys.Optional, fields[i].Name)
		}
	}
	given := d.Fields(n, what, keys)
	for _, f := range fields {
		d.value(given[f.Name], f.Name, v.FieldByIndex(f.Index), f.Tag)
	}
}
