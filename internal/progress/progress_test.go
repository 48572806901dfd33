package progress

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// pair returns a condition of a shared game, a test each, and a shared game.
func pair() *study.Condition {
	a, b := study.Player{Name: "a"}, study.Player{Name: "b"}
	shared := study.Step{Plays: []study.Play{{{Player: a}, {Player: b}}}}
	solo := study.Step{Plays: []study.Play{{{Player: a}}, {{Player: b}}}}
	return &study.Condition{Teams: 20, Players: []study.Player{a, b}, Orders: [][]study.Step{[]study.Step{shared, solo, {}, shared}}}
}

func TestBarrier(t *testing.T) {
	team := NewTeam(pair())
	commit := func(player string, step int, wantStart bool) {
		t.Helper()
		if _, start, err := team.Commit(player, step); err != nil || start != wantStart {
			t.Fatalf("%s commits to step %d: start = %v, %v", player, step, start, err)
		}
	}
	waits := func(want wire.Waiting) {
		t.Helper()
		if got := team.Waiting("a"); got != want {
			t.Errorf("waiting = %+v, want %+v", got, want)
		}
	}
	end := func(s Slot, completed bool) {
		t.Helper()
		if err := team.End(s, completed); err != nil {
			t.Fatal(err)
		}
	}

	team.Enrol("a")
	team.SetOnline("a", true)
	commit("a", 0, false)
	waits(wire.Waiting{Vacant: 1})
	team.Enrol("b")
	waits(wire.Waiting{Offline: 1})
	team.SetOnline("b", true)
	waits(wire.Waiting{Busy: 1})

	// One who has left does not count as ready, even on coming back.
	team.SetOnline("a", false)
	team.SetOnline("a", true)
	commit("b", 0, false)
	team.Cancel("b")
	commit("a", 0, false)
	commit("b", 0, true)
	if _, _, err := team.Commit("a", 0); err == nil {
		t.Error("committed to a running trial")
	}

	end(Slot{}, false)
	commit("a", 0, false) // a redo needs fresh commitments
	commit("b", 0, true)
	end(Slot{}, true)
	if team.End(Slot{}, true) == nil || team.End(Slot{Step: 9}, true) == nil {
		t.Error("a play that is not next was ended")
	}

	// Each takes the test alone, and the quicker waits at the next shared game.
	commit("a", 1, true)
	end(Slot{1, 0}, true)
	commit("a", 3, false)
	commit("b", 1, true)
	waits(wire.Waiting{Busy: 1})
	end(Slot{1, 1}, true)
	commit("b", 3, true)
	end(Slot{Step: 3}, true)
	if team.Phase("a") != wire.PhaseFinished || team.Phase("b") != wire.PhaseFinished {
		t.Error("the team has not finished")
	}
}

// Whatever people do, each play completes once, nobody is in two at a time,
// and the team gets to the end.
func TestAnyOrderOfEventsFinishes(t *testing.T) {
	for seed := range uint64(200) {
		r, c := rand.New(rand.NewPCG(seed, 0)), pair()
		team, running, completed := NewTeam(c), map[string]Slot{}, map[Slot]int{}
		team.Enrol("a")
		team.Enrol("b")
		for range 2000 {
			player := c.People()[r.IntN(2)]
			slot, playing := running[player]
			switch action := r.IntN(8); {
			case action == 0:
				team.SetOnline(player, r.IntN(2) == 0)
			case action == 1:
				team.Cancel(player)
			case action == 2 && playing:
				done := r.IntN(2) == 0
				if err := team.End(slot, done); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				for _, part := range c.Orders[0][slot.Step].Plays[slot.Play] {
					delete(running, part.Player.Name)
				}
				completed[slot] += map[bool]int{true: 1}[done]
			default:
				slot, start, _ := team.Commit(player, r.IntN(len(c.Orders[0])))
				if !start {
					continue
				}
				for _, part := range c.Orders[0][slot.Step].Plays[slot.Play] {
					if _, twice := running[part.Player.Name]; twice {
						t.Fatalf("seed %d: %s is in two plays", seed, part.Player.Name)
					}
					running[part.Player.Name] = slot
				}
			}
		}
		if want := (map[Slot]int{{0, 0}: 1, {1, 0}: 1, {1, 1}: 1, {3, 0}: 1}); !maps.Equal(completed, want) {
			t.Fatalf("seed %d: completed %v", seed, completed)
		}
	}
}

func TestAllocate(t *testing.T) {
	alone := &study.Condition{Teams: 40, Players: []study.Player{{Name: "a"}, {Name: "b", Agent: "idle"}}}
	conditions := []*study.Condition{pair(), alone, alone}
	fill := func(seed uint64, enrolled []int) (order []int) {
		for {
			i, ok := Allocate(seed, conditions, enrolled)
			if !ok {
				if !slices.Equal(enrolled, []int{40, 40, 40}) {
					t.Fatalf("full at %v", enrolled)
				}
				return order
			}
			enrolled[i]++
			order = append(order, i)
		}
	}

	order, blocks := fill(1, make([]int, 3)), map[[6]int]bool{}
	for block := range slices.Chunk(order, 6) {
		if blocks[[6]int(block)] = true; !slices.Equal(slices.Sorted(slices.Values(block)), []int{0, 0, 1, 1, 2, 2}) {
			t.Errorf("the block %v is not balanced", block)
		}
	}
	if len(blocks) < 10 || !slices.Equal(order, fill(1, make([]int, 3))) || slices.Equal(order, fill(2, make([]int, 3))) {
		t.Errorf("the order does not follow from the seed alone: %v", order)
	}
	if slices.Contains(fill(1, []int{0, 40, 0}), 1) {
		t.Error("a condition that was filled by invitation got more people")
	}
}

func TestSeedsDiffer(t *testing.T) {
	seeds := []uint64{
		Seed(1, "c", 1, Slot{}, 1), Seed(2, "c", 1, Slot{}, 1), Seed(1, "d", 1, Slot{}, 1), Seed(1, "c", 2, Slot{}, 1),
		Seed(1, "c", 1, Slot{1, 0}, 1), Seed(1, "c", 1, Slot{0, 1}, 1), Seed(1, "c", 1, Slot{}, 2),
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(seeds))); len(distinct) != len(seeds) || slices.Max(seeds) >= 1<<48 {
		t.Errorf("seeds = %v", seeds)
	}
}
