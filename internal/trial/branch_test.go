package trial

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
)

// parentOf plays a game with random agents and a freeze, and returns the way to
// open its recording, and its ticks.
func parentOf(t *testing.T) (Spec, Options, []recording.Tick) {
	spec := pairSpec(t, "duration=1s", "hold_at=20")
	spec.Lockstep, spec.Seats[0].Agent, spec.Seats[1].Agent = true, "random", "random"
	parent := newMatch(t, spec, Options{}).run()
	_, ticks := parent.finish(recording.Completed, "")
	spec.Attempt, spec.Branch, spec.Seats = "b", &Branch{Tick: 40}, slices.Clone(spec.Seats)
	return spec, Options{Open: func(string) (*recording.Reader, error) {
		return recording.NewReader(bytes.NewReader(parent.file.Bytes()))
	}}, ticks
}

func TestABranchOfRecordedSeatsIsItsParent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spec, options, want := parentOf(t)
		for i := range spec.Seats {
			spec.Seats[i].Agent, spec.Seats[i].Yoke = Yoked, "parent"
		}
		for _, spec.Branch.Tick = range []int{0, 20, 99} {
			_, got := newMatch(t, spec, options).run().finish(recording.Completed, "")
			for i := range want {
				if !bytes.Equal(got[i].State, want[i].State) || len(got[i].Inputs) != len(want[i].Inputs) {
					t.Fatalf("from tick %d, tick %d is %+v, want %+v", spec.Branch.Tick, i, got[i], want[i])
				}
			}
		}
	})
}

func TestAPersonPlaysOnFromATick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spec, options, parent := parentOf(t)
		spec.Lockstep, spec.Seats[0].Agent, spec.Seats[1].Agent, spec.Seats[1].Player = false, "", "idle", "other"
		m := newMatch(t, spec, options).run()
		you := m.join("red.1").ready(game.Keyboard)
		synctest.Wait()
		time.Sleep(time.Until(m.room.resumes()) + 95*ms)
		you.walk(1)

		result, ticks := m.finish(recording.Completed, "")
		if !reflect.DeepEqual(ticks[:41], parent[:41]) {
			t.Error("the branch does not begin as its parent does")
		}
		i := slices.IndexFunc(ticks, func(tick recording.Tick) bool {
			return slices.ContainsFunc(tick.Inputs, func(in recording.Input) bool { return in.Received != nil })
		})
		if i != 50 || ticks[i].Inputs[0].At != parent[40].Time+95 {
			t.Errorf("their input came at tick %d, want 50, on a clock that goes on from the parent's", i)
		}
		if a := result.Players["red.1"]; a.Absent != 0 || result.Timing.LateMax != 0 {
			t.Errorf("the parent's ticks count as absence or lateness: %+v, %+v", a, result.Timing)
		}
	})
}

func TestABranchThatNobodyJoinsLeavesNoFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spec, options, _ := parentOf(t)
		spec.Lockstep, spec.Seats[0].Agent = false, ""
		if _, ticks := newMatch(t, spec, options).run().finish(recording.Cancelled, "away"); ticks != nil {
			t.Errorf("it recorded %d ticks", len(ticks))
		}
	})
}

func TestABranchIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spec, options, _ := parentOf(t)
		for _, tt := range []struct {
			tick int
			seed uint64
			want string
		}{
			{100, 0, "the game is over at tick 100"},
			{40, 1, "do not lead to its state at tick 40"},
		} {
			spec.Branch.Tick, spec.Seed = tt.tick, tt.seed
			if _, err := New(spec, games, options); err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("err = %v, want %q", err, tt.want)
			}
		}
	})
}
