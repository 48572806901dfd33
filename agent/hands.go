package agent

import (
	"slices"

	"github.com/drillhall/drillhall/game"
)

// Hands turn what an agent wants held during the next tick into inputs, which
// are changes. They ignore controls outside the role, so that one policy can
// serve whichever part of it an agent is given.
type Hands struct {
	controls   []string
	held, want []float64
	inputs     []game.Input
}

// NewHands returns hands that rest on the role's controls.
func NewHands(role game.Role) *Hands {
	n := len(role.Controls)
	return &Hands{controls: role.Controls, held: make([]float64, n), want: make([]float64, n)}
}

// Hold asks for a button or axis to have a value during the next tick.
func (h *Hands) Hold(control string, value float64) {
	if i := slices.Index(h.controls, control); i >= 0 {
		h.want[i] = value
	}
}

// Inputs ends a turn, releasing whatever was not asked for in it.
// The result is valid until the next call.
func (h *Hands) Inputs() []game.Input {
	h.inputs = h.inputs[:0]
	for i, want := range h.want {
		if want != h.held[i] {
			h.inputs = append(h.inputs, game.Input{Control: h.controls[i], Value: want})
		}
		h.held[i], h.want[i] = want, 0
	}
	return h.inputs
}
