package game

import "math"

// A Latch follows a button or axis so that a press shorter than a tick still
// counts. A game passes it each input, then calls Take once a tick. Between
// ticks it is only Held, so it can be saved as part of a state.
type Latch struct {
	Held float64 `json:"held"`

	peak float64 // the furthest from rest that was set since Take
}

// Set applies an input's value and reports whether it left the rest position.
func (l *Latch) Set(value float64) (pressed bool) {
	pressed = l.Held == 0 && value != 0
	l.Held = value
	if math.Abs(value) >= math.Abs(l.peak) {
		l.peak = value
	}
	return pressed
}

// Take returns the value that counts for this tick.
func (l *Latch) Take() float64 {
	value := l.Held
	if value == 0 {
		value = l.peak
	}
	l.peak = 0
	return value
}
