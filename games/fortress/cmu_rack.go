package fortress

import (
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
)

// A rack holds shots in numbered slots. A new shot takes the lowest free slot
// and slots move in order, which decides the order of hits within a tick.
type rack struct {
	Slots  []slot `json:"slots,omitempty"` // up to the last one in use
	Flying int    `json:"flying"`
}

type slot struct {
	shot
	Used bool `json:"used"`
}

func (r *rack) launch(s shot, limit int) bool {
	if r.Flying == limit {
		return false
	}
	r.Flying++
	if i := slices.IndexFunc(r.Slots, func(s slot) bool { return !s.Used }); i >= 0 {
		r.Slots[i] = slot{s, true}
	} else {
		r.Slots = append(r.Slots, slot{s, true})
	}
	return true
}

// advance moves each shot and keeps those that fly on from their new place.
func (r *rack) advance(fliesOn func(dmath.Vec) bool) {
	used := 0
	for i := range r.Slots {
		s := &r.Slots[i]
		if !s.Used {
			continue
		}
		s.move()
		if fliesOn(s.Pos) {
			used = i + 1
		} else {
			*s = slot{}
			r.Flying--
		}
	}
	r.Slots = r.Slots[:used]
}

func (r *rack) bodies() []Body {
	var bodies []Body
	for i := range r.Slots {
		if r.Slots[i].Used {
			bodies = append(bodies, r.Slots[i].body())
		}
	}
	return bodies
}
