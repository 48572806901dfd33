package patch

import (
	"encoding/json"
	"reflect"
)

// Between returns the patch from the JSON of one struct to that of another of its type.
// It encodes only the fields that differ, and of a map only the entries that do, so it
// costs little where the two share what is large.
func Between(from, to any) ([]byte, error) {
	a, b := copied(from), copied(to)
	for i := range a.NumField() {
		switch x, y := a.Field(i), b.Field(i); {
		case !x.CanSet():
		case reflect.DeepEqual(x.Interface(), y.Interface()):
			x.SetZero()
			y.SetZero()
		case x.Kind() == reflect.Map && x.Len() > 0 && y.Len() > 0:
			setApart(x, y)
		}
	}
	before, err := json.Marshal(a.Interface())
	if err != nil {
		return nil, err
	}
	after, err := json.Marshal(b.Interface())
	if err != nil {
		return nil, err
	}
	return AppendDiff(nil, string(before), string(after)), nil
}

func copied(v any) reflect.Value {
	c := reflect.New(reflect.TypeOf(v)).Elem()
	c.Set(reflect.ValueOf(v))
	return c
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
