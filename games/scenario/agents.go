package scenario

import (
	"encoding/json"
	"slices"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// Agents implements [agent.Provider].
func (r *rules) Agents() []agent.Kind {
	return []agent.Kind{{
		Name: "expert", Doc: "as a role player, answers from the script; as the first trainee, takes every step that the checklist lists, and finishes",
		New: func(holder game.Role, _ uint64) agent.Agent { return r.newExpert(holder) },
	}}
}

const (
	thinkingTicks = 20   // before an answer, and between one deed and the next
	waitingTicks  = 2400 // for something that is not there yet
	walkingTicks  = 4000
)

// An expert plays each of the roles that it holds.
type expert struct {
	*rules
	thinking map[string]int // ticks, by role player
	leader   string         // the trainee who does the work, if it holds them
	moves    []move         // that are left
	ticks    int            // spent on the first of those
	sent     bool           // on its way there
}

// A move is one command, and where to give it.
type move struct {
	task      string
	operation string

	// prepare returns the place to be near, if there is one, and the arguments. It fails
	// while what it needs is not there.
	prepare func(v *View) (near *dmath.Vec, args map[string]any, ok bool)
}

func (r *rules) newExpert(holder game.Role) *expert {
	e := &expert{rules: r, thinking: map[string]int{}}
	if i := slices.IndexFunc(r.cast, func(m member) bool { return m.Kind == trainee }); i >= 0 && holder.Hears(game.Audience(r.cast[i].id)) {
		e.leader = r.cast[i].id
		for _, t := range r.tasks {
			for _, s := range t.Earn {
				for _, m := range e.movesFor(s) {
					m.task = t.Text
					e.moves = append(e.moves, m)
				}
			}
		}
	}
	return e
}

func give(who, operation string, args map[string]any) game.Input {
	encoded, _ := json.Marshal(args) // text and finite numbers
	return game.Input{Control: who + "." + operation, Args: encoded}
}

func (e *expert) Act(f agent.Frame) (inputs []game.Input) {
	v := f.View.(View)
	if v.Ending || v.Desk != nil { // a trainer's view lists trainees who are not its own
		return nil
	}
	for i := range v.Mine {
		switch me := &v.Mine[i]; {
		case me.Pending != nil:
			if e.thinking[me.ID]++; e.thinking[me.ID]%thinkingTicks == 0 {
				inputs = append(inputs, give(me.ID, "answer", map[string]any{"topic": me.Pending[0].Topic}))
			}
		case me.ID == e.leader && len(e.moves) > 0:
			inputs = append(inputs, e.work(&v, me)...)
		case e.member(me.ID).Kind == trainee && !me.Finished && f.Tick%thinkingTicks == 0:
			inputs = append(inputs, give(me.ID, "finish", map[string]any{}))
		}
	}
	return inputs
}

// Status implements [agent.Reporter].
func (e *expert) Status() any {
	if len(e.moves) == 0 {
		return nil
	}
	return map[string]string{"task": e.moves[0].task}
}

func (e *expert) work(v *View, me *Self) []game.Input {
	m := e.moves[0]
	near, args, ok := m.prepare(v)
	there := near == nil || v.People[me.ID].vec().Dist(*near) < 0.2
	e.ticks++
	switch {
	case !ok && e.ticks < waitingTicks, e.ticks < 2*thinkingTicks && !e.sent:
		return nil
	case ok && !there && !e.sent:
		e.sent, e.ticks = true, 0
		return []game.Input{give(me.ID, "go_to", map[string]any{"x": near.X, "z": near.Y})}
	case ok && e.sent && (e.ticks < thinkingTicks || me.Goal != nil && e.ticks < walkingTicks):
		return nil
	}
	e.moves, e.ticks, e.sent = e.moves[1:], 0, false
	if !ok || m.operation == "" {
		return nil
	}
	return []game.Input{give(me.ID, m.operation, args)}
}

func (v *View) thing(id string) *Thing {
	if f := v.People[id]; f != nil {
		return &f.Thing
	}
	return v.Objects[id]
}

// beside returns a move that is made so far from a thing, on the side that the leader comes from.
func (e *expert) beside(operation string, gap float64, find func(*View) string, args func(id string) map[string]any) move {
	return move{operation: operation, prepare: func(v *View) (*dmath.Vec, map[string]any, bool) {
		id := find(v)
		t := v.thing(id)
		if t == nil {
			return nil, nil, false
		}
		me, b := v.People[e.leader].vec(), t.box()
		if b.distance(me) <= gap+0.2 {
			return nil, args(id), true
		}
		edge := b.nearest(me)
		return new(edge.Add(me.Sub(edge).WithLen(gap))), args(id), true
	}}
}

func (e *expert) movesFor(s step) []move {
	id := e.person(s.object())
	it := func(*View) string { return id }
	object := func(id string) map[string]any { return map[string]any{"object": id} }
	anywhere := func(operation string, args map[string]any) move {
		return move{operation: operation, prepare: func(*View) (*dmath.Vec, map[string]any, bool) { return nil, args, true }}
	}
	switch {
	case s.Examine != "":
		return []move{e.beside("examine", 0.8, it, object)}
	case s.Photograph != "":
		return []move{e.beside("photograph", 2, it, object)}
	case s.Measure != nil:
		other := e.person(s.Measure[len(s.Measure)-1])
		return []move{tapeEnd(id, other, -1), tapeEnd(other, id, 1)}
	case s.Ask != "":
		args := map[string]any{"whom": id, "topic": s.About, "text": ""}
		if s.About == "" {
			args["text"] = "?"
		}
		if e.member(id).Remote {
			return []move{anywhere("ask", args)}
		}
		return []move{e.beside("ask", 1.2, it, func(string) map[string]any { return args })}
	case s.Act != "":
		args := func(id string) map[string]any { return map[string]any{"action": s.Act, "object": id} }
		if find(e.Scenario.Content.Actions, s.Act, (*action).id).On == nil {
			return []move{anywhere("act", args(""))}
		}
		if s.On == "" {
			it = func(v *View) string { return v.firstWith(s.Act) }
		}
		return []move{e.beside("act", 0.8, it, args)}
	case s.Place != "":
		moves := make([]move, max(s.Count, 1))
		for i := range moves {
			moves[i] = e.inZone("place", s.In, float64(2*i+1)/float64(len(moves))-1, map[string]any{"item": s.Place})
		}
		return moves
	case s.Enter != "":
		return []move{e.inZone("", s.Enter, 0, map[string]any{})}
	default:
		return []move{anywhere("say", map[string]any{"channel": s.Say, "text": "…"})}
	}
}

// firstWith returns a thing to which an action can be done, or "".
func (v *View) firstWith(action string) (first string) {
	consider := func(id string, t *Thing) {
		if slices.Contains(t.Actions, action) && (first == "" || id < first) {
			first = id
		}
	}
	for id, t := range v.Objects {
		consider(id, t)
	}
	for id, f := range v.People {
		consider(id, &f.Thing)
	}
	return first
}

// tapeEnd puts it on one thing where that is nearest to the other, or if they are the same, at one end.
func tapeEnd(on, other string, end float64) move {
	return move{operation: "measure", prepare: func(v *View) (*dmath.Vec, map[string]any, bool) {
		t, far := v.thing(on), v.thing(other)
		if t == nil || far == nil {
			return nil, nil, false
		}
		b := t.box()
		at := b.nearest(far.vec())
		if on == other {
			at = b.lengthwise(end)
		}
		return &at, map[string]any{"x": at.X, "z": at.Y}, true
	}}
}

// lengthwise returns a point on the longer axis, from -1 at one end to 1 at the other.
func (b box) lengthwise(share float64) dmath.Vec {
	if b.half.X >= b.half.Y {
		return b.world(dmath.Vec{X: b.half.X}.Scale(share))
	}
	return b.world(dmath.Vec{Y: b.half.Y}.Scale(share))
}

// inZone returns a move at a share of the way along a zone, or with none, wherever the leader is.
func (e *expert) inZone(operation, zone string, share float64, args map[string]any) move {
	return move{operation: operation, prepare: func(v *View) (*dmath.Vec, map[string]any, bool) {
		at := v.People[e.leader].vec()
		z := find(find(e.Scenario.Content.Layouts, v.Ground.Layout, (*layout).id).Zones, zone, (*Zone).id)
		if z != nil {
			at = z.box().lengthwise(share)
		}
		args["x"], args["z"] = at.X, at.Y
		return &at, args, z != nil || zone == ""
	}}
}
