package ctf

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// PointNear returns a random point on the floor, up to so many whole units from a
// centre in x and in z, or the centre if it finds none.
func (k *Kit) PointNear(centre Point, within int) Point {
	const tries = 100
	offset := func() float64 { return float64(k.Rand.IntN(2*within+1) - within) }
	for range tries {
		if p := (Point{centre.X + offset(), centre.Z + offset()}); k.Scene.Map.Floor(p) {
			return p
		}
	}
	return centre
}

// Sees reports whether a point is in the troop's sight.
func (k *Kit) Sees(p Point) bool {
	d := k.Pos.to(p)
	return d.Len() < k.Does.Sight && d.Dot(dmath.Dir(k.Heading)) >= float64(dmath.Dir(k.Scene.Cone).X*d.Len()) && k.Scene.Map.Clear(k.Pos, p)
}

// NearestEnemy returns the nearest in sight, or nil.
func (k *Kit) NearestEnemy() *Sighting {
	if len(k.Enemies) == 0 {
		return nil
	}
	return new(slices.MinFunc(k.Enemies, func(a, b Sighting) int { return cmp.Compare(k.Pos.Dist(a.Pos), k.Pos.Dist(b.Pos)) }))
}

// FriendInLine reports whether a round that is fired at a point would first meet a friend who is in sight.
func (k *Kit) FriendInLine(p Point) bool {
	aim, distance := k.Pos.to(p).WithLen(1), k.Pos.Dist(p)
	for i := range k.Friends {
		if along, ok := inLine(k.Pos.to(k.Friends[i].Pos), aim); ok && along <= distance {
			return true
		}
	}
	return false
}

// Print prints a line, which replays show at this tick.
func (k *Kit) Print(a ...any) { k.squad.log(strings.TrimSuffix(fmt.Sprintln(a...), "\n")) }

// Shoot fires a round at a point, if there is one to fire.
func (k *Kit) Shoot(p Point) {
	if k.Ammo > 0 {
		k.orderAt(shootAt, p.rounded())
	}
}

// LookAt faces a point, unless the troop is walking.
func (k *Kit) LookAt(p Point) { k.orderAt(lookAt, p.rounded()) }

// Turn turns so many degrees to the right, unless the troop is walking.
func (k *Kit) Turn(degrees float64) { k.LookAt(k.Pos.plus(dmath.Dir(k.Heading + degrees).Scale(100))) }

// MakePacks makes as many as the troop's rank and power allow.
func (k *Kit) MakePacks() {
	if control := k.controls[supply]; control != "" && k.Does.Packs != "" && k.Power >= k.Scene.PackCost {
		k.squad.inputs = append(k.squad.inputs, game.Input{Control: control, Value: 1}, game.Input{Control: control})
	}
}

// Call calls for [Medic], [Ammo], [Backup] or any other service.
func (k *Kit) Call(service string) { k.orderWith(call, "service", service) }

// Offer enters a service in the team's directory.
func (k *Kit) Offer(service string) { k.orderWith(offer, "service", service) }

// Withdraw takes it out again.
func (k *Kit) Withdraw(service string) { k.orderWith(withdraw, "service", service) }

// Ask looks up a service. The answer comes among Events, as a [Listing].
func (k *Kit) Ask(service string) { k.orderWith(ask, "service", service) }

// Send sends a message to IDs, names or services, with commas between.
func (k *Kit) Send(to string, m Message) {
	k.orderWith(send, "to", to, "performative", m.Performative, "protocol", m.Protocol, "conversation", m.Conversation, "content", m.Content)
}

// Reply answers a message, in the same conversation.
func (k *Kit) Reply(m Message, performative, content string) {
	m.Performative, m.Content = performative, content
	k.Send(m.From, m)
}

func (k *Kit) order(op operation, args json.RawMessage) {
	if control := k.controls[op]; control != "" {
		k.squad.inputs = append(k.squad.inputs, game.Input{Control: control, Args: args})
	}
}

func (k *Kit) orderAt(op operation, p Point) {
	args := append(make([]byte, 0, 32), `{"x":`...)
	args = strconv.AppendFloat(args, p.X, 'g', -1, 64)
	args = append(args, `,"z":`...)
	args = strconv.AppendFloat(args, p.Z, 'g', -1, 64)
	k.order(op, append(args, '}'))
}

// orderWith takes each argument's name and then its text.
func (k *Kit) orderWith(op operation, texts ...string) {
	named := map[string]string{}
	for pair := range slices.Chunk(texts, 2) {
		named[pair[0]] = pair[1]
	}
	args, _ := json.Marshal(named) // strings always encode
	k.order(op, args)
}
