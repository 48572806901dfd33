package game

import "slices"

// A Role is a set of controls. One who holds several roles is given to the
// game as their union.
type Role struct {
	Name     string
	Controls []string
}

// Holds reports whether the control belongs to the role.
func (r Role) Holds(control string) bool { return slices.Contains(r.Controls, control) }

// Hears reports whether the role is in the audience.
func (r Role) Hears(a Audience) bool {
	if a == Everyone || a == Nobody {
		return a == Everyone
	}
	// Every role is asked of every event, and one object's name usually differs from another's at its end.
	n := len(a)
	for _, c := range r.Controls {
		if len(c) > n && c[n] == '.' && c[n-1] == a[n-1] && c[:n] == string(a) {
			return true
		}
	}
	return false
}

// Heard returns a copy of the events that the role hears.
func (r Role) Heard(events []Event) []Event {
	var heard []Event
	for _, e := range events {
		if r.Hears(e.To) {
			heard = append(heard, e)
		}
	}
	return heard
}
