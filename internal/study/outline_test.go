package study

import (
	"fmt"
	"strings"
	"testing"
)

func TestSquaresAreBalanced(t *testing.T) {
	for n, rows := range map[int]int{2: 2, 3: 6, 4: 4, 5: 10, 6: 6} {
		if got := squareRows(n); got != rows {
			t.Fatalf("a square of %d has %d rows, want %d", n, got, rows)
		}
		places, follows := map[[2]int]int{}, map[[2]int]int{}
		for k := range rows {
			row := squareRow(n, k)
			for place, thing := range row {
				places[[2]int{thing, place}]++
				if place > 0 {
					follows[[2]int{row[place-1], thing}]++
				}
			}
		}
		for a := range n {
			for b := range n {
				if pair := [2]int{a, b}; places[pair] != rows/n || a != b && follows[pair] != rows/n {
					t.Errorf("of %d things, %d is in place %d %d times and before it %d times, want %d", n, a, b, places[pair], follows[pair], rows/n)
				}
			}
		}
	}
}

func TestOrders(t *testing.T) {
	s := mustLoad(t, `format: 1
name: x
seed: 0
trials: {a: &t {game: drill}, b: *t, c: *t, x: *t, y: *t, z: *t}
questionnaires: {q: {questions: {why: {ask: Why, text: short}}}}
sessions:
  four: {seats: [s], steps: [{counterbalance: [{test: a}, {test: b}, {test: c}, {ask: q}]}]}
  three: {seats: [s], steps: [{counterbalance: [{test: x}, {test: y}, {test: z}]}]}
conditions:
  c:
    teams: 1
    players: {p: human}
    sessions: [{counterbalance: [{session: four, seats: {s: p}}, {session: three, repeat: 2, seats: {s: p}}]}]
`)
	orders := s.Conditions[0].Orders
	if len(orders) != 12 || len(s.Schedule.Sessions) != 3 {
		t.Fatalf("got %d orders of %d sessions, want 12 of 3", len(orders), len(s.Schedule.Sessions))
	}
	for k, want := range map[int]string{
		0:  "a1.1 b1.2 q1.2 c1.3 x2.1 y2.2 z2.3 x3.1 y3.2 z3.3",
		3:  "z1.1 y1.2 x1.3 z2.1 y2.2 x2.3 q3.0 a3.1 c3.2 b3.3",
		10: "c1.1 q1.1 b1.2 a1.3 x2.1 z2.2 y2.3 x3.1 z3.2 y3.3",
	} {
		var got []string
		for _, step := range orders[k] {
			name := "q"
			if step.Kind != Ask {
				name = step.Trial.Name
			}
			got = append(got, fmt.Sprintf("%s%d.%d", name, step.Session, step.Number))
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("order %d is %s, want %s", k, got, want)
		}
	}
}
