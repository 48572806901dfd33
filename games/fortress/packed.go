package fortress

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// This file packs a [View] for agents that learn. Most of it is as seen from
// the cockpit, ahead and to the right, since the right move seldom depends on
// which way is up. Like the screen it has no memory: timing a double shot and
// recalling the foe letters are still the player's task.
//
// Lengths are in halves of the field's width, and whatever is absent is zero.

// A packer holds the parameters that scale a view.
type packer struct {
	centre dmath.Vec
	half   float64 // of the field's width
	fast   float64 // a speed that packs as 1
	reach  float64 // of a missile
	limit  int     // of missiles in flight
	weak   int
}

// A cockpit is a view as the pilot has it.
type cockpit struct {
	packer
	present         bool // or else the ship's vectors are zero
	pos, vel, ahead dmath.Vec

	missiles, shells salvo
}

// A salvo is all that is packed of a list of shots.
type salvo struct {
	count   int
	nearest shot
	squared float64 // the distance to it
}

func (c *cockpit) board(ship *Body) {
	if ship != nil {
		c.present, c.pos, c.vel, c.ahead = true, ship.Pos, ship.Vel, dmath.Dir(ship.Angle)
	}
}

func (c *cockpit) spot(in *salvo, s shot) {
	gap := s.Pos.Sub(c.pos)
	if squared := gap.Dot(gap); in.count == 0 || squared < in.squared {
		in.nearest, in.squared = s, squared
	}
	in.count++
}

func (p packer) look(v *View) cockpit {
	c := cockpit{packer: p}
	c.board(v.Ship)
	for _, m := range v.Missiles {
		c.spot(&c.missiles, shot{m.Pos, m.Vel})
	}
	for _, s := range v.Shells {
		c.spot(&c.shells, shot{s.Pos, s.Vel})
	}
	return c
}

func signed(name, doc string) game.Feature {
	return game.Feature{Name: name, Low: -1, High: 1, Doc: doc}
}

func unsigned(name, doc string) game.Feature { return game.Feature{Name: name, High: 1, Doc: doc} }

// share returns x as a share of whole, cut to the range from -1 to 1.
func share(x, whole float64) float32 {
	switch {
	case x > whole:
		return 1
	case x < -whole:
		return -1
	case x == 0: // even of nothing
		return 0
	}
	return float32(x / whole)
}

// Each method below fills the start of into with the features that are listed
// above it, and returns the rest.

var shipFeatures = []game.Feature{
	unsigned("ship", "whether the ship exists"),
	unsigned("thrusting", "whether it is thrusting"),
	signed("ship_x", "how far right of the centre it is"),
	signed("ship_y", "how far below the centre it is"),
	signed("heading_x", "the cosine of its heading, clockwise from the right"),
	signed("heading_y", "the sine of its heading"),
	signed("drift_ahead", "its velocity along its heading"),
	signed("drift_right", "its velocity to its right"),
}

func (c *cockpit) ship(v *View, into []float32) []float32 {
	out := (*[8]float32)(into)
	*out = [8]float32{}
	if c.present {
		*out = [...]float32{
			1, bit(v.Thrusting), share(c.pos.X-c.centre.X, c.half), share(c.pos.Y-c.centre.Y, c.half),
			float32(c.ahead.X), float32(c.ahead.Y), share(c.ahead.Dot(c.vel), c.fast), share(c.ahead.Cross(c.vel), c.fast),
		}
	}
	return into[len(out):]
}

func targetFeatures(name string) []game.Feature {
	return []game.Feature{
		unsigned(name+"_distance", "how far the "+name+" is from the ship"),
		signed(name+"_cos", "the cosine of its bearing: 1 when it is dead ahead"),
		signed(name+"_sin", "the sine of its bearing: positive when it is to the right"),
		signed(name+"_aim", "how far right of the line of fire it is; a missile reaches it from -0.5 to 0.5"),
		signed(name+"_closing", "how fast the ship is nearing it"),
		signed(name+"_circling", "how fast the ship is going round it, anticlockwise"),
	}
}

func (c *cockpit) target(b *Body, into []float32) []float32 {
	out := (*[6]float32)(into)
	*out = [6]float32{}
	if c.present && b != nil {
		gap, vel := b.Pos.Sub(c.pos), c.vel.Sub(b.Vel)
		distance, ahead, right := gap.Len(), c.ahead.Dot(gap), c.ahead.Cross(gap)
		aim := share(right, c.reach+c.reach)
		if ahead < 0 {
			aim = float32(math.Copysign(1, right))
		}
		fast := float64(c.fast * distance)
		*out = [...]float32{
			share(distance, c.half), share(ahead, distance), share(right, distance), aim,
			share(gap.Dot(vel), fast), share(gap.Cross(vel), fast),
		}
	}
	return into[len(out):]
}

var gunFeatures = []game.Feature{
	unsigned("missiles", "missiles in flight, as a share of the most there can be"),
	unsigned("missile_nearness", "1 less the distance from the ship to the nearest, which is usually the latest"),
}

func (c *cockpit) gun(into []float32) []float32 {
	into[0], into[1] = share(float64(c.missiles.count), float64(c.limit)), 0
	if c.present && c.missiles.count > 0 {
		into[1] = 1 - share(math.Sqrt(c.missiles.squared), c.half)
	}
	return into[2:]
}

// The centre stands for the fortress, since a pilot steers by it even while
// the fortress is gone.
var fortressFeatures = slices.Concat([]game.Feature{
	unsigned("fortress", "whether the fortress exists"),
	unsigned("vulnerability", "its vulnerability, as a share of that at which a double shot destroys it"),
	unsigned("weak", "whether it has reached that"),
	unsigned("shell", "whether a shell is in flight"),
	signed("shell_ahead", "how far ahead of the ship the nearest is"),
	signed("shell_right", "how far to its right"),
	signed("shell_drift_ahead", "that shell's velocity, less the ship's, along the ship's heading"),
	signed("shell_drift_right", "the same, to the ship's right"),
}, targetFeatures("centre"))

func (c *cockpit) fortress(v *View, into []float32) []float32 {
	out, hits := (*[8]float32)(into), v.Panel.Vulnerability
	*out = [8]float32{bit(v.Fortress != nil), share(float64(hits), float64(c.weak)), bit(hits >= c.weak), bit(c.shells.count > 0)}
	if s := &c.shells.nearest; c.present && c.shells.count > 0 {
		gap, vel, fast := s.Pos.Sub(c.pos), s.Vel.Sub(c.vel), c.fast+c.fast
		out[4], out[5] = share(c.ahead.Dot(gap), c.half), share(c.ahead.Cross(gap), c.half)
		out[6], out[7] = share(c.ahead.Dot(vel), fast), share(c.ahead.Cross(vel), fast)
	}
	return c.target(&Body{Pos: c.centre}, into[len(out):])
}

var mineFeatures = append([]game.Feature{unsigned("mine", "whether there is a mine")}, targetFeatures("mine")...)

func (c *cockpit) mine(v *View, into []float32) []float32 {
	into[0] = bit(v.Mine != nil)
	return c.target(v.Mine, into[1:])
}

func panelFeatures(letters []string) []game.Feature {
	features := []game.Feature{
		signed("stock", "missiles left, as a share of those at the start; negative when borrowed"),
		unsigned("symbol", "whether the bonus slot shows anything"),
		unsigned("dollar", "whether it shows $"),
		unsigned("bonus_taken", "whether it says that the bonus was taken"),
		unsigned("interval", "the last double press on this mine, in seconds"),
		unsigned("briefing", "whether the letters that follow are the foes', and not the mine's"),
	}
	for i, letter := range letters {
		name := strings.ToLower(letter)
		if c := []rune(letter)[0]; c > unicode.MaxASCII || !unicode.IsUpper(c) {
			name = fmt.Sprint(i + 1)
		}
		features = append(features, unsigned("letter_"+name, "whether the letter "+letter+" is showing"))
	}
	return features
}

func (r *classicRules) packPanel(v *View, into []float32) {
	out := (*[6]float32)(into)
	*out = [...]float32{
		share(float64(v.Panel.Shots), float64(r.Missile.Stock)),
		bit(v.Symbol != ""), bit(v.Symbol == dollar), bit(v.Symbol == bonusTaken),
		share(float64(v.Panel.Interval), 1000), bit(v.Foes != ""),
	}
	for i, letter := range r.letters {
		into[len(out)+i] = bit(v.Panel.IFF == letter || v.Foes != "" && strings.Contains(v.Foes, letter))
	}
}

// Features implements [game.Packer]. Switching off mines or bonuses removes
// none, so that an agent can go from a part of the game to the whole.
func (r *classicRules) Features(game.Role) []game.Feature {
	return slices.Concat(shipFeatures, gunFeatures, fortressFeatures, mineFeatures, panelFeatures(r.letters))
}

// Pack implements [game.Packer].
func (r *classicRules) Pack(_ game.Role, view any, into []float32) {
	c := r.packer().look(view.(*View))
	r.pack(&c, view.(*View), into)
}

func (r *classicRules) packer() packer {
	return packer{r.centre(), r.Field.Size / 2, r.Ship.MaxSpeed, r.Field.Reach, r.Missile.Limit, r.Fortress.Weak}
}

func (r *classicRules) pack(c *cockpit, v *View, into []float32) {
	r.packPanel(v, c.mine(v, c.fortress(v, c.gun(c.ship(v, into)))))
}

// Features implements [game.Packer].
func (r *cmuRules) Features(game.Role) []game.Feature {
	return slices.Concat(shipFeatures, gunFeatures, fortressFeatures)
}

// Pack implements [game.Packer].
func (r *cmuRules) Pack(_ game.Role, view any, into []float32) {
	c := r.packer().look(view.(*View))
	r.pack(&c, view.(*View), into)
}

func (r *cmuRules) packer() packer {
	// This ship has no top speed, but does not last long at a shell's.
	return packer{r.centre, r.Field.Width / 2, r.Shell.Speed, r.Missile.Reach, r.Missile.Limit, r.Fortress.Weak}
}

func (r *cmuRules) pack(c *cockpit, v *View, into []float32) {
	c.fortress(v, c.gun(c.ship(v, into)))
}

// Features implements [game.Packer].
func (r *aimingRules) Features(game.Role) []game.Feature {
	return slices.Concat(shipFeatures, gunFeatures, mineFeatures)
}

// Pack implements [game.Packer].
func (r *aimingRules) Pack(_ game.Role, view any, into []float32) {
	c := r.packer().look(view.(*View))
	r.pack(&c, view.(*View), into)
}

func (r *aimingRules) packer() packer {
	return packer{centre: r.centre(), half: r.Field.Size / 2, reach: r.Field.Reach, limit: r.Missile.Limit}
}

func (r *aimingRules) pack(c *cockpit, v *View, into []float32) {
	c.mine(v, c.gun(c.ship(v, into)))
}

func bit(b bool) float32 { return float32(dmath.OneIf(b)) }
