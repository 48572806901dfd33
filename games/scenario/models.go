package scenario

import (
	"maps"
	"slices"
)

// A model is one that the client can build.
type model struct {
	size       [3]float64
	solid      bool
	animations []string
}

// poses are the animations of a figure.
var poses = []string{"stand", "walk", "sit", "lie", "kneel", "wave", "point", "talk", "writhe", "cough"}

var beacons = []string{"lights"}

var models = map[string]model{
	"barrel":       {[3]float64{0.6, 0.6, 0.9}, true, nil},
	"barrier":      {[3]float64{2, 0.4, 1}, true, nil},
	"bench":        {[3]float64{0.6, 1.8, 0.85}, true, nil},
	"box":          {[3]float64{1, 1, 1}, true, nil},
	"building":     {[3]float64{12, 10, 7}, true, nil},
	"bush":         {[3]float64{1.6, 1.6, 1.2}, true, nil},
	"camera":       {[3]float64{0.5, 0.3, 4}, true, nil},
	"car":          {[3]float64{4.4, 1.8, 1.45}, true, beacons},
	"cone":         {[3]float64{0.4, 0.4, 0.7}, false, nil},
	"crate":        {[3]float64{1.2, 1, 1.1}, true, nil},
	"cylinder":     {[3]float64{1, 1, 1}, true, nil},
	"debris":       {[3]float64{2, 2, 0.1}, false, nil},
	"desk":         {[3]float64{0.8, 1.6, 0.75}, true, nil},
	"door":         {[3]float64{0.15, 1.2, 2.1}, true, []string{"open"}},
	"extinguisher": {[3]float64{0.2, 0.2, 0.6}, false, nil},
	"fence":        {[3]float64{3, 0.1, 1.1}, true, nil},
	"fire":         {[3]float64{1.5, 1.5, 2}, false, nil},
	"forklift":     {[3]float64{3.2, 1.2, 2.1}, true, beacons},
	"lamp":         {[3]float64{0.25, 0.25, 7}, true, nil},
	"marker":       {[3]float64{0.25, 0.25, 0.25}, false, nil},
	"panel":        {[3]float64{0.15, 0.5, 0.6}, false, beacons},
	"person":       {[3]float64{0.5, 0.5, 1.75}, true, poses},
	"shelf":        {[3]float64{6, 1.1, 4}, true, nil},
	"sign":         {[3]float64{0.1, 0.8, 2.6}, true, nil},
	"signal":       {[3]float64{0.3, 0.3, 3.4}, true, []string{"red", "amber", "green"}},
	"smoke":        {[3]float64{2, 2, 5}, false, nil},
	"sphere":       {[3]float64{1, 1, 1}, true, nil},
	"stain":        {[3]float64{2, 1.5, 0.01}, false, nil},
	"tracks":       {[3]float64{10, 1.6, 0.01}, false, nil},
	"tree":         {[3]float64{0.5, 0.5, 7}, true, nil}, // its trunk
	"triangle":     {[3]float64{0.3, 0.5, 0.45}, false, nil},
	"truck":        {[3]float64{7.5, 2.4, 3.2}, true, beacons},
	"van":          {[3]float64{5.6, 2.1, 2.5}, true, beacons},
	"wall":         {[3]float64{4, 0.25, 3}, true, nil},
}

// sounds are those that the client can make, and whether each goes on until it is stopped.
var sounds = map[string]bool{
	"alarm": true, "beep": false, "crackle": true, "crash": false, "engine": true,
	"groan": true, "hiss": true, "horn": false, "ring": true, "siren": true,
}

// Stock is what every scenario can use without files of its own.
type Stock struct {
	Sizes      map[string][3]float64 `json:"sizes"`      // by model
	Animations map[string][]string   `json:"animations"` // of those that have any
	Sounds     []string              `json:"sounds"`
}

// InStock lists it, for an editor.
func InStock() Stock {
	s := Stock{map[string][3]float64{}, map[string][]string{}, slices.Sorted(maps.Keys(sounds))}
	for name, m := range models {
		s.Sizes[name] = m.size
		if m.animations != nil {
			s.Animations[name] = slices.Clone(m.animations)
		}
	}
	return s
}

// dressed fills in what a look leaves to its model, and says whether it is solid.
func dressed(look Look, solid *bool) (Look, bool) {
	m, builtIn := models[look.Model]
	if look.Size == [3]float64{} {
		look.Size = m.size
	}
	if solid != nil {
		return look, *solid
	}
	return look, m.solid || !builtIn
}
