package ctf

import (
	"fmt"
	"math"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// An expert plays as one of a team, with nothing but its own view and its
// teammates' messages.
//
// Both sides stand abreast, so that all can fire, and hold fire while a friend is in
// line. They tell each other where the enemy and the flag are, and call for packs
// between fights. The Allies form up out of sight and go in together. Axis waits
// across the way to the flag, and gives chase if it is taken.
type expert struct {
	Stock
	ready bool

	post    Point       // its place in the line
	towards Point       // what it watches from there
	advance game.Millis // when the Allies have all had time to form up

	flag    news // where it last was
	contact news // where an enemy last was
	fought  game.Millis
	called  game.Millis
	turned  game.Millis
}

// news is what a troop has seen, or has been told.
type news struct {
	Point
	at   game.Millis
	told game.Millis // when the team last heard of it
}

// The expert's own tasks.
const (
	taskForm    = "form_up"
	taskGuard   = "guard"
	taskChase   = "chase"
	taskSupport = "support"
	taskFetch   = "fetch_pack"
	taskWait    = "await_packs"
	taskFight   = "fight"
	taskFlank   = "find_a_line"
)

var priorities = map[string]int{
	taskForm: dutyPriority, taskGuard: dutyPriority, TaskGetFlag: dutyPriority, taskChase: dutyPriority,
	taskWait: 1500, taskSupport: 2100, taskFetch: 2200, taskFight: 2500, taskFlank: 2600,
}

func (*expert) add(k *Kit, kind string, at Point) { k.AddTask(Task{kind, at, priorities[kind]}) }

// plan finds the troop's place. Everyone works out the same line, so nobody need be told.
func (e *expert) plan(k *Kit) {
	m := &k.Scene.Map
	e.ready, e.flag, e.contact = true, news{m.Flag, 0, never}, news{at: never, told: never}
	e.fought, e.called = never, never
	way := append([]Point{m.Flag}, m.Route(m.Flag, m.Allied.Home)...)
	team := slices.DeleteFunc(slices.Clone(k.Scene.Troops), func(t Member) bool { return t.Team != k.Team })
	slot := slices.IndexFunc(team, func(t Member) bool { return t.ID == k.ID })

	centre, ahead := m.Flag, along(way, k.Scene.Sight*0.6)
	if k.Team == Allied {
		out := min(float64(k.Scene.Sight*1.8), length(way))
		centre, ahead = along(way, out), along(way, out-float64(k.Scene.Sight/2))
		e.advance = game.Millis((length(way) - out + m.Allied.Min.Dist(m.Allied.Centre()) + 15) / max(k.Does.Speed, 1) * 1000)
	}
	e.post, e.towards = abreast(m, centre, ahead, slot), ahead
}

func length(way []Point) (sum float64) {
	for i := range way[1:] {
		sum += way[i].Dist(way[i+1])
	}
	return sum
}

// along returns the point so far along a way, or its end.
func along(way []Point, distance float64) Point {
	for i, next := range way[1:] {
		leg := way[i].Dist(next)
		if distance < leg {
			return way[i].plus(way[i].to(next).WithLen(max(distance, 0))).rounded()
		}
		distance -= leg
	}
	return way[len(way)-1]
}

// abreast returns a place in lines that face a point. They fill from the centre
// outwards and from the front backwards, and leave out what walls hide from the centre.
func abreast(m *Map, centre, ahead Point, slot int) Point {
	const gap, wide, deep = 4.5, 11, 40
	forwards := centre.to(ahead).WithLen(gap)
	left := dmath.Vec{X: forwards.Y, Y: -forwards.X}
	for i := range wide * deep {
		row, place := i/wide, i%wide
		file := (place + 1) / 2 // 0, -1, 1, -2, 2 and so on
		if place%2 == 1 {
			file = -file
		}
		stagger := float64(float64(row%2) / 2)
		p := centre.plus(left.Scale(float64(file) + stagger)).plus(forwards.Scale(-float64(row))).rounded()
		if m.Clear(centre, p) {
			if slot--; slot < 0 {
				return p
			}
		}
	}
	return centre
}

func (e *expert) ChooseDuty(k *Kit) {
	switch m := &k.Scene.Map; {
	case k.Team == Axis && e.flag.Point == m.Flag:
		e.add(k, taskGuard, e.post)
	case k.Team == Axis:
		e.add(k, taskChase, e.flag.Point)
	case k.Time < e.advance && e.flag.Point == m.Flag:
		e.add(k, taskForm, e.post)
	default:
		e.add(k, TaskGetFlag, e.flag.Point)
	}
}

// learn takes news of the flag, which makes any errand to its old place pointless.
func (e *expert) learn(k *Kit, flag Point) {
	e.flag.at = k.Time
	if flag == e.flag.Point {
		return
	}
	e.flag.Point = flag
	for _, kind := range []string{taskForm, taskGuard, taskChase, TaskGetFlag} {
		k.DropTask(kind)
	}
}

// tell passes news on, unless the team has only just had some.
func (*expert) tell(k *Kit, topic string, n *news, p Point) (told bool) {
	const every = 1500
	if told = k.Time >= n.told+every; told {
		n.told = k.Time
		k.Send(k.Team, Message{Performative: "inform", Conversation: topic, Content: fmt.Sprint(p.X, p.Z)})
	}
	return told
}

func (e *expert) OnMessage(k *Kit, m Message) {
	if m.Performative == "agree" && k.Time < e.called+1000 && k.Task.Kind != taskGuard {
		e.add(k, taskWait, k.Pos)
	}
	var p Point
	if _, err := fmt.Sscan(m.Content, &p.X, &p.Z); err != nil || m.Performative != "inform" || !k.Scene.Map.Floor(p) {
		return
	}
	switch m.Conversation {
	case Flag:
		e.flag.told = k.Time
		e.learn(k, p)
	case "enemy":
		e.contact = news{p, k.Time, k.Time}
		if k.Time > e.fought+1000 && k.Ammo > 0 {
			e.support(k, p)
		}
	}
}

// support turns a troop towards a fight, or takes it there.
func (e *expert) support(k *Kit, enemy Point) {
	switch d := k.Pos.Dist(enemy); {
	case d < k.Does.Sight && k.Scene.Map.Clear(k.Pos, enemy):
		e.add(k, taskFight, k.Pos)
		k.LookAt(enemy)
	case k.Team == Allied && d < 2*k.Does.Sight, enemy.Dist(e.flag.Point) < k.Does.Sight/2:
		e.add(k, taskSupport, enemy)
	}
}

func (e *expert) PerformLookAction(k *Kit) {
	if !e.ready {
		e.plan(k)
	}
	e.watchFlag(k)
	if enemy := k.NearestEnemy(); enemy != nil {
		e.fought, e.contact.Point, e.contact.at = k.Time, enemy.Pos, k.Time
		e.tell(k, "enemy", &e.contact, enemy.Pos.rounded())
		e.engage(k, enemy)
	} else if k.Time > e.turned+300 && slices.ContainsFunc(k.Events, func(e game.Event) bool { return e.Name == "hit" }) && k.Ammo > 0 && !k.Flag {
		e.turned, e.fought = k.Time, k.Time
		e.add(k, taskFight, k.Pos)
		k.Turn(120)
	}
	if k.Time < e.contact.at+1000 && k.Pos.Dist(e.contact.Point) < k.Does.Sight && (k.Health < k.Does.Health || k.Ammo < k.Does.Ammo/2) {
		k.MakePacks() // which will be wanted before they expire
	}
	if k.Time > e.contact.at+3000 {
		k.DropTask(taskSupport)
	}
	if k.Time > e.fought+1000 || k.Ammo == 0 {
		e.resupply(k)
	}
}

func (e *expert) watchFlag(k *Kit) {
	m, flag, seen := &k.Scene.Map, k.Pos, k.Flag
	for i := range k.Packs {
		if k.Packs[i].Kind == Flag {
			flag, seen = k.Packs[i].Pos, true
		}
	}
	for i := range k.Enemies {
		if k.Enemies[i].Flag {
			flag, seen = k.Enemies[i].Pos, true
		}
	}
	switch {
	case seen && flag == e.flag.Point:
		e.flag.at = k.Time
	case seen:
		if e.tell(k, Flag, &e.flag, flag.rounded()) {
			e.learn(k, flag)
		}
	case k.Time < e.flag.at+4000 || k.Pos.Dist(e.flag.Point) > Cell*2 || !k.Sees(e.flag.Point) && k.Pos.Dist(e.flag.Point) > 1:
		// It may yet be where it was.
	case k.Team == Axis: // it has gone, and there is only one place that it is going
		e.learn(k, m.Allied.Home)
	case e.flag.Point != m.Flag: // Axis has returned it
		e.learn(k, m.Flag)
	}
}

// engage stops to fight, or steps aside if friends are in the way.
func (e *expert) engage(k *Kit, nearest *Sighting) {
	switch {
	case k.Ammo == 0 || k.Flag:
		k.DropTask(taskFight)
	case e.GetAgentToAim(k) != nil:
		k.DropTask(taskFlank)
		if k.find(taskFight) < 0 {
			e.add(k, taskFight, k.Pos)
		}
	case k.find(taskFlank) < 0:
		// Forwards as well, to keep the enemy within the cone of sight.
		aim := k.Pos.to(nearest.Pos).Angle() + float64(45*float64(1-2*k.Rand.IntN(2)))
		if p := k.Pos.plus(dmath.Dir(aim).Scale(4)).rounded(); k.Scene.Map.Clear(k.Pos, p) {
			k.DropTask(taskFight)
			e.add(k, taskFlank, p)
		}
	}
}

// GetAgentToAim picks the flag's carrier, or else the weakest, as its teammates will too.
func (*expert) GetAgentToAim(k *Kit) (target *Sighting) {
	for i := range k.Enemies {
		s := &k.Enemies[i]
		if (target == nil || s.Flag || !target.Flag && s.Health < target.Health) && k.Pos.Dist(s.Pos) >= body && !k.FriendInLine(s.Pos) {
			target = s
		}
	}
	return target
}

// resupply fetches a pack that is in sight, or else calls for some.
func (e *expert) resupply(k *Kit) {
	lacks := func(kind string, share float64) bool {
		if kind == Medic {
			return float64(k.Health) <= float64(share*float64(k.Does.Health))
		}
		return kind == Ammo && float64(k.Ammo) <= float64(share*float64(k.Does.Ammo))
	}
	if k.Flag || k.find(taskFetch) >= 0 || !lacks(Medic, 0.8) && !lacks(Ammo, 0.8) {
		return
	}
	best := float64(3 * Cell)
	for _, p := range k.Packs {
		if d := k.Pos.Dist(p.Pos); d < best && lacks(p.Kind, 0.8) {
			best = d
			e.add(k, taskFetch, p.Pos)
		}
	}
	if k.Ammo == 0 && k.Phase == TargetReached && k.find(taskFetch) < 0 {
		k.Turn(100) // to look for some
	}
	const every = 20_000
	if k.find(taskFetch) >= 0 || k.Time < e.called+every {
		return
	}
	for _, kind := range []string{Ammo, Medic} {
		if !lacks(kind, 0.4) {
			continue
		}
		e.called = k.Time
		if k.Does.Packs == kind {
			k.MakePacks()
		} else {
			k.Call(kind)
		}
	}
}

// answers says yes to a caller who is near, if it has packs to give and no other caller.
func (*expert) answers(k *Kit, call Message, kind string) bool {
	return !k.Flag && k.Power >= k.Scene.PackCost && k.find(kind) < 0 && k.Pos.Dist(*call.At) < k.Scene.Sight
}

func (e *expert) CheckMedicAction(k *Kit, call Message) bool {
	return e.answers(k, call, TaskGiveMedic)
}
func (e *expert) CheckAmmoAction(k *Kit, call Message) bool { return e.answers(k, call, TaskGiveAmmo) }
func (e *expert) CheckBackupAction(k *Kit, _ Message) bool  { return !k.Flag && k.Ammo > 0 }

func (e *expert) PerformTask(k *Kit, t Task) (busy bool) {
	switch t.Kind {
	case taskFight:
		if enemy := k.NearestEnemy(); enemy != nil && math.Abs(dmath.Turn(k.Heading, k.Pos.to(enemy.Pos).Angle())) > k.Scene.Cone/2 {
			k.LookAt(enemy.Pos)
		}
		return k.Time < max(e.fought, e.contact.at-500)+1000
	case taskWait:
		e.sweep(k, k.Heading+90)
		return k.Time < e.called+12_000
	case taskForm:
		e.sweep(k, k.Pos.to(e.towards).Angle())
		return k.Time < e.advance
	case taskGuard:
		e.keepWatch(k)
		return true
	case taskChase, TaskGetFlag:
		e.sweep(k, k.Heading+90)
		return k.Time < e.flag.at+5000
	}
	return e.Stock.PerformTask(k, t)
}

// keepWatch faces the way in, but now and then gives one look to each side behind.
func (e *expert) keepWatch(k *Kit) {
	look := game.Millis(game.Millis(k.Scene.LookEvery) * k.Scene.Tick)
	switch off := dmath.Turn(k.Pos.to(e.towards).Angle(), k.Heading); {
	case math.Abs(off) < 1 && k.Time < e.turned+3000, k.Time < e.turned+look:
	case math.Abs(off) < 1 || math.Abs(off-120) < 1:
		e.turned = k.Time
		k.Turn(120)
	default:
		e.turned = k.Time + game.Millis(k.Rand.IntN(500)) // so that not all look away at once
		k.Turn(-off)
	}
}

// sweep faces a way, if the troop has had its present heading for a second.
func (e *expert) sweep(k *Kit, heading float64) {
	if k.Time >= e.turned+1000 {
		e.turned = k.Time
		if math.Abs(dmath.Turn(k.Heading, heading)) > 1 {
			k.Turn(heading - k.Heading)
		}
	}
}
