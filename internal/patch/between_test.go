package patch

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"
)

func TestBetweenLeadsFromOneStructToTheNext(t *testing.T) {
	type item struct {
		N    int      `json:"n,omitempty"`
		Tags []string `json:"tags,omitempty"`
	}
	type view struct {
		Items  map[string]*item `json:"items"`
		Spare  map[string]*item `json:"spare,omitempty"`
		Chosen *item            `json:"chosen,omitempty"`
		Count  int              `json:"count"`
	}
	r := rand.New(rand.NewPCG(1, 2))
	draw := func() *item { return &item{r.IntN(2), make([]string, r.IntN(2))} }
	vary := func(m map[string]*item) map[string]*item {
		m = maps.Clone(m)
		if key := fmt.Sprint(r.IntN(3)); r.IntN(2) == 0 {
			m[key] = draw()
		} else {
			delete(m, key)
		}
		return m
	}
	encode := func(v view) []byte { text, _ := json.Marshal(v); return text }

	from := view{Items: map[string]*item{}, Spare: map[string]*item{}}
	rebuilt := NewObject(string(encode(from)))
	for range 2000 {
		to, memo := view{vary(from.Items), vary(from.Spare), []*item{nil, from.Chosen, draw()}[r.IntN(3)], r.IntN(2)}, Memo{}
		change, err := memo.Between(from, to)
		if again, _ := memo.Between(from, to); err != nil || string(again) != string(change) {
			t.Fatalf("%s, and from the memo %s; %v", change, again, err)
		}
		if rebuilt.Apply(string(change)); !Equal(rebuilt.Append(nil), encode(to)) || string(encode(from)) == string(encode(to)) && string(change) != "{}" {
			t.Fatalf("from %s by %s gives %s, want %s", encode(from), change, rebuilt.Append(nil), encode(to))
		}
		from = to
	}
}
