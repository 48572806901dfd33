package patch

import (
	"encoding/json"
	"reflect"
	"unsafe"
)

// Between returns the patch from the JSON of one struct to that of another of its type.
// It encodes only the fields that differ, and of a map only the entries that do, so it
// costs little where the two share what is large.
func Between(from, to any) ([]byte, error) { return Memo{}.Between(from, to) }

// A Memo serves for many pairs of structs that have maps in common, and compares those
// once. The maps must not change while it is in use.
type Memo map[mapPair][]byte

type mapPair struct {
	field    int
	from, to unsafe.Pointer
}

// Between is the function of that name.
func (m Memo) Between(from, to any) (_ []byte, err error) {
	a, b, all := reflect.ValueOf(from), reflect.ValueOf(to), []byte{'{'}
	for i := range a.NumField() {
		var members []byte
		if x, y := a.Field(i), b.Field(i); !x.CanInterface() {
			continue
		} else if x.Kind() != reflect.Map {
			members, err = fieldDiff(a, b, i)
		} else if key := (mapPair{i, x.UnsafePointer(), y.UnsafePointer()}); m[key] != nil {
			members = m[key]
		} else {
			members, err = fieldDiff(a, b, i)
			m[key] = members
		}
		if err != nil {
			return nil, err
		} else if len(members) > 0 && len(all) > 1 {
			all = append(all, ',')
		}
		all = append(all, members...)
	}
	return append(all, '}'), nil
}

// fieldDiff returns a patch for one field, less its braces.
func fieldDiff(from, to reflect.Value, field int) ([]byte, error) {
	if reflect.DeepEqual(from.Field(field).Interface(), to.Field(field).Interface()) {
		return []byte{}, nil
	}
	a, b := reflect.New(from.Type()), reflect.New(from.Type())
	x, y := a.Elem().Field(field), b.Elem().Field(field)
	x.Set(from.Field(field))
	y.Set(to.Field(field))
	if x.Kind() == reflect.Map && x.Len() > 0 && y.Len() > 0 {
		setApart(x, y)
	}
	before, err := json.Marshal(a.Interface())
	if err != nil {
		return nil, err
	}
	after, err := json.Marshal(b.Interface())
	if err != nil {
		return nil, err
	}
	diff := AppendDiff(nil, string(before), string(after))
	return diff[1 : len(diff)-1], nil
}

// setApart replaces two maps with ones that lack what they have in common. One common
// entry stays, so that neither becomes empty and is left out of the JSON.
func setApart(x, y reflect.Value) {
	onlyX, onlyY, kept := reflect.MakeMap(x.Type()), reflect.MakeMap(y.Type()), false
	shared := 0
	for key, old := range x.Seq2() {
		now := y.MapIndex(key)
		if now.IsValid() {
			shared++
		}
		if same := now.IsValid() && reflect.DeepEqual(old.Interface(), now.Interface()); !same || !kept {
			onlyX.SetMapIndex(key, old)
			onlyY.SetMapIndex(key, now)
			kept = kept || same
		}
	}
	if shared < y.Len() {
		for key, now := range y.Seq2() {
			if !x.MapIndex(key).IsValid() {
				onlyY.SetMapIndex(key, now)
			}
		}
	}
	x.Set(onlyX)
	y.Set(onlyY)
}
