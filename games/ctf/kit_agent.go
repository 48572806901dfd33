package ctf

import (
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// Tactics are an agent made with the kit.
type Tactics struct {
	Name, Doc string
	New       func() Hooks // for each troop
}

// Agents implements [agent.Provider].
func (r *rules) Agents() (kinds []agent.Kind) {
	for _, t := range r.tactics {
		kinds = append(kinds, agent.Kind{Name: t.Name, Doc: t.Doc, New: func(role game.Role, seed uint64) agent.Agent { return r.newSquad(t, role, seed) }})
	}
	return kinds
}

// A squad is the agent for a role, which usually has one troop.
type squad struct {
	kits   []*Kit // in the order of [View.Troops]
	inputs []game.Input
	log    func(string)
}

func (r *rules) newSquad(t Tactics, role game.Role, seed uint64) *squad {
	s, kits := &squad{log: func(string) {}}, make([]*Kit, len(r.members))
	for _, control := range role.Controls {
		o, ok := r.orders[control]
		if !ok {
			continue
		}
		if kits[o.troop] == nil {
			rank := r.rankOf(r.members[o.troop].Rank)
			kits[o.troop] = &Kit{Scene: &r.scene, Does: rank, Rand: dmath.NewRand(seed, uint64(o.troop)), Phase: Standing, hooks: t.New(), squad: s}
		}
		kits[o.troop].controls[o.operation] = control
	}
	s.kits = slices.DeleteFunc(kits, func(k *Kit) bool { return k == nil })
	return s
}

func (s *squad) Act(f agent.Frame) []game.Input {
	s.inputs = s.inputs[:0]
	v := f.View.(*View)
	for i, k := range s.kits {
		k.Troop, k.Time, k.Events = v.Troops[i], f.Time, f.Events
		if k.Health == 0 {
			continue
		}
		if len(s.kits) > 1 {
			k.Events = slices.DeleteFunc(slices.Clone(f.Events), func(e game.Event) bool { return string(e.To) != k.ID })
		}
		if v.Looked {
			k.perceive(v)
		}
		k.act(v.Looked)
	}
	return s.inputs
}

// PrintTo implements [agent.Printer].
func (s *squad) PrintTo(log func(string)) { s.log = log }

// Status implements [agent.Reporter], for the first troop.
func (s *squad) Status() any {
	type status struct {
		Task  string   `json:"task"`
		Phase Phase    `json:"phase,omitempty"`
		Tasks []string `json:"tasks,omitempty"`
	}
	if len(s.kits) == 0 || s.kits[0].Health == 0 {
		return status{Task: "none"}
	}
	k := s.kits[0]
	said := status{Task: k.Task.Kind, Phase: k.Phase}
	if k.Phase == Standing {
		said.Task = "none"
	}
	for _, t := range k.Tasks {
		said.Tasks = append(said.Tasks, fmt.Sprintf("%s at %d, %d (priority %d)", t.Kind, int(t.Pos.X), int(t.Pos.Z), t.Priority))
	}
	return said
}
