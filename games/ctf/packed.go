package ctf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A packed view is laid out from the troop's own heading, since a learner walks and
// turns. A role with several troops has each one's numbers in turn.

const (
	packedTroops = 4 // the nearest enemies, and as many friends
	packedRays   = 8
)

var packedKinds = []string{Flag, Medic, Ammo}

var features = func() (all []game.Feature) {
	add := func(low float32, name, doc string) {
		all = append(all, game.Feature{Name: name, Low: low, High: 1, Doc: doc})
	}
	place := func(name, what, scale string) {
		add(-1, name+"_ahead", "how far ahead "+what+" is, as a share of "+scale)
		add(-1, name+"_right", "how far to the right it is")
	}
	seen := func(name, what string) {
		add(0, name+"_seen", "1 if "+what+" is in sight; otherwise it and the rest of its numbers are 0")
		place(name, what, "the range of sight")
	}
	add(0, "time_left", "as a share of the match")
	add(0, "allied", "1 on the Allied side, 0 for Axis")
	add(0, "health", "as a share of the most")
	add(0, "ammo", "as a share of the most")
	add(0, "power", "as a share of the most")
	add(0, "carrying", "1 with the flag")
	add(0, "looked", "1 if the troop looked in this tick; otherwise nothing is in sight")
	add(0, "x", "as a share of the map's width")
	add(0, "z", "as a share of the map's height")
	add(-1, "heading_x", "the cosine of the heading")
	add(-1, "heading_z", "its sine")
	place("start", "the flag's starting place", "the map's diagonal")
	place("home", "the Allied base", "the map's diagonal")
	for i := range packedRays {
		add(0, fmt.Sprint("wall_", i*360/packedRays), "the distance to a wall, so many degrees right of the heading, as a share of the range of sight")
	}
	for _, whom := range []string{"enemy", "friend"} {
		for i := 1; i <= packedTroops; i++ {
			name := fmt.Sprint(whom, "_", i)
			seen(name, fmt.Sprintf("%s %d, from the nearest,", whom, i))
			add(0, name+"_health", "as a share of its most")
			add(0, name+"_carrying", "1 with the flag")
		}
	}
	for _, kind := range packedKinds {
		seen(kind+"_pack", "the nearest pack of the kind "+kind)
	}
	return all
}()

// Features implements [game.Packer].
func (r *rules) Features(role game.Role) (all []game.Feature) {
	held := r.held(nil, role)
	for n := range held {
		for _, f := range features {
			if len(held) > 1 {
				f.Name = fmt.Sprint("troop_", n+1, "_", f.Name)
			}
			all = append(all, f)
		}
	}
	return all
}

// Pack implements [game.Packer].
func (r *rules) Pack(_ game.Role, view any, into []float32) {
	v, numbers := view.(*View), into[:0]
	for i := range v.Troops {
		k := Kit{Troop: v.Troops[i], Scene: &r.scene, Does: r.rankOf(v.Troops[i].Rank)}
		if k.Health > 0 {
			k.perceive(v)
		}
		numbers = r.packTroop(numbers, v, &k)
	}
}

func (r *rules) packTroop(numbers []float32, v *View, k *Kit) []float32 {
	facing, sight := dmath.Dir(k.Heading), max(k.Does.Sight, 1)
	size := corner(r.field.Width, r.field.Height).vec()
	add := func(values ...float64) {
		for _, x := range values {
			numbers = append(numbers, float32(min(max(x, -1), 1)))
		}
	}
	place := func(p Point, scale float64) { add(facing.Dot(k.Pos.to(p))/scale, facing.Cross(k.Pos.to(p))/scale) }
	nearer := func(a, b Point) int { return cmp.Compare(k.Pos.Dist(a), k.Pos.Dist(b)) }

	add(float64(v.Left/r.scene.Duration), bit(k.Team == Allied), ratio(k.Health, k.Does.Health), ratio(k.Ammo, k.Does.Ammo), ratio(k.Power, full))
	add(bit(k.Flag), bit(v.Looked), k.Pos.X/size.X, k.Pos.Z/size.Y, facing.X, facing.Y)
	place(r.field.Flag, size.Len())
	place(r.field.Allied.Home, size.Len())
	for i := range packedRays {
		add(r.field.reach(k.Pos, dmath.Dir(k.Heading+float64(i*360/packedRays)).Scale(sight), 1))
	}
	for _, troops := range [][]Sighting{k.Enemies, k.Friends} {
		slices.SortStableFunc(troops, func(a, b Sighting) int { return nearer(a.Pos, b.Pos) })
		for _, s := range troops[:min(len(troops), packedTroops)] {
			add(1)
			place(s.Pos, sight)
			add(ratio(s.Health, r.rankOf(s.Rank).Health), bit(s.Flag))
		}
		for range packedTroops - len(troops) {
			add(0, 0, 0, 0, 0)
		}
	}
	for _, kind := range packedKinds {
		if packs := slices.DeleteFunc(slices.Clone(k.Packs), func(p Pack) bool { return p.Kind != kind }); len(packs) == 0 {
			add(0, 0, 0)
		} else {
			add(1)
			place(slices.MinFunc(packs, func(a, b Pack) int { return nearer(a.Pos, b.Pos) }).Pos, sight)
		}
	}
	return numbers
}

func bit(b bool) float64 { return float64(dmath.OneIf(b)) }
