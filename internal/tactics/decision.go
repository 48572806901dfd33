// Package tactics analyses games of driving as Shang and Wang did: how alike a
// player's decisions are from run to run, and how many obstacles they can cope
// with. It also finds the rules that they seem to drive by.
//
// It works from scores and tick tables, and so from recordings of any age. Only
// [Decide] has a part in a game's state, so the rest may use any arithmetic.
package tactics

import "strings"

// A Decision is what the steering says at one moment.
type Decision string

// The decisions.
const (
	Forward Decision = "F"
	Left    Decision = "L"
	Right   Decision = "R"
)

// Decide counts steering as a turn only beyond the dead zone. Left is negative.
func Decide(steering, deadZone float64) Decision {
	switch {
	case steering < -deadZone:
		return Left
	case steering > deadZone:
		return Right
	}
	return Forward
}

// A Vector is a run's decisions, with each spell of one decision as one mark.
type Vector struct {
	Marks   []Decision
	Lengths []int // of each spell, in samples
}

// Add appends a sample.
func (v *Vector) Add(d Decision) {
	if n := len(v.Marks); n > 0 && v.Marks[n-1] == d {
		v.Lengths[n-1]++
		return
	}
	v.Marks, v.Lengths = append(v.Marks, d), append(v.Lengths, 1)
}

func (v Vector) String() string {
	var b strings.Builder
	for _, mark := range v.Marks {
		b.WriteString(string(mark))
	}
	return b.String()
}

// DMR returns the decision matching rate of two vectors that are not empty, in per
// cent. It compares as many marks as the shorter has, so that circling the goal
// costs nothing. But if that is two or fewer, as after an early crash, the marks
// that it lacks count as differences.
func DMR(a, b Vector) float64 {
	shorter, matches := min(len(a.Marks), len(b.Marks)), 0
	for i := range shorter {
		if a.Marks[i] == b.Marks[i] {
			matches++
		}
	}
	length := shorter
	if shorter <= 2 {
		length = max(len(a.Marks), len(b.Marks))
	}
	return 100 * float64(matches) / float64(length)
}
