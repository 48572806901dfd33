package patch

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestDiff(t *testing.T) {
	for _, tt := range []struct{ name, from, to, want string }{
		{"nothing", `{"a":1}`, `{"a":1}`, `{}`},
		{"order alone", `{"a":{"x":1,"y":2},"b":1}`, `{"b":1,"a":{"y":2,"x":1}}`, `{}`},
		{"nested", `{"a":{"x":1,"y":2}}`, `{"a":{"x":1,"y":3}}`, `{"a":{"y":3}}`},
		{"removed and added", `{"a":1}`, `{"b":{}}`, `{"a":null,"b":{}}`},
		{"null is absent", `{"a":null,"b":1}`, `{"b":null}`, `{"b":null}`},
		{"arrays go whole", `{"a":[1,2]}`, `{"a":[1,3]}`, `{"a":[1,3]}`},
		{"braces in text", `{"a":"{"}`, `{"a":"}\""}`, `{"a":"}\""}`},
	} {
		if got := string(AppendDiff(nil, tt.from, tt.to)); got != tt.want {
			t.Errorf("%s: diff = %s, want %s", tt.name, got, tt.want)
		}
	}
}

func randomObject(r *rand.Rand, keys, depth int) map[string]any {
	object := map[string]any{}
	for range r.IntN(keys) {
		values := []any{float64(r.IntN(2)), `"},\`, []any{float64(r.IntN(2)), nil}, true}
		if depth > 0 {
			values = append(values, randomObject(r, 4, depth-1), randomObject(r, 4, depth-1))
		}
		object[fmt.Sprint("k", r.IntN(keys))] = values[r.IntN(len(values))]
	}
	return object
}

func TestPatchesUndoDiffs(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, keys := range []int{5, 300} { // on both sides of the switch to an index
		from := encode(randomObject(r, keys, 2))
		object := NewObject(from)
		for range 150 {
			want := randomObject(r, keys, 2)
			patch := AppendDiff(nil, from, encode(want))
			object.Apply(string(patch))
			var got map[string]any
			if err := json.Unmarshal(object.Append(nil), &got); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("from %s\npatch %s\ngot %v (%v)\nwant %v", from, patch, got, err, want)
			}
			from = encode(want)
		}
	}
}

func FuzzMembers(f *testing.F) {
	f.Add(`{}`)
	f.Add(`{ "a\"," : [1, {"b": "]"}] , "c":"\\","d" :{ } }`)
	f.Fuzz(func(t *testing.T, text string) {
		var want map[string]json.RawMessage
		if !IsObject(text) || json.Unmarshal([]byte(text), &want) != nil {
			return
		}
		got := map[string]json.RawMessage{}
		for _, m := range Members(nil, text) {
			var key string
			if err := json.Unmarshal([]byte(m.Key), &key); err != nil {
				t.Fatal(err)
			}
			got[key] = json.RawMessage(m.Value)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func encode(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}
