package ctf

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A Kit is one troop as its [Hooks] know it. It runs the working cycle of JGOMAS
// over a list of tasks, and each tick does this:
//
//  1. It puts each message to a hook. A call that is accepted becomes a task.
//  2. If the troop has looked, it calls PerformLookAction, and shoots at whoever
//     GetAgentToAim returns.
//  3. It goes back to [Standing] if its task has been moved, dropped or outranked, or
//     if it is on its way and ShouldUpdateTargets says so.
//  4. It works in its present phase.
//
// kit.star is the same for Starlark.
type Kit struct {
	Troop // as it is now
	Scene *Scene
	Does  *Rank // what its rank can do
	Rand  dmath.Rand

	Time   game.Millis
	Events []game.Event // its own, since the last frame

	// These are what it saw when it last looked. Packs includes the flag.
	Enemies, Friends []Sighting
	Packs            []Pack

	Phase Phase
	Tasks []Task // in which hooks may change priorities
	Task  Task   // the one in hand, unless it is Standing

	hooks    Hooks
	controls [operations]string // "" for any that the agent does not hold
	squad    *squad
	path     []Point     // the legs still to walk
	routed   bool        // the game finds the way to the one leg
	ordered  game.Millis // when it last set off
}

// A Phase is a state of the working cycle.
type Phase string

// The phases.
const (
	Standing      Phase = "STANDING"       // it picks the task of highest priority
	GotoTarget    Phase = "GOTO_TARGET"    // it walks to the task's place
	TargetReached Phase = "TARGET_REACHED" // it performs the task, and strikes it off
)

// A Task is something to do at a place. A troop has at most one of each kind.
type Task struct {
	Kind     string
	Pos      Point
	Priority int
}

// The kinds of task that the kit adds by itself, and the stock duties.
const (
	TaskGoHome     = "go_home" // with the flag, at priority 3000
	TaskGiveMedic  = "give_medic_packs"
	TaskGiveAmmo   = "give_ammo_packs"
	TaskGiveBackup = "give_backup" // these three at 2000
	TaskGetFlag    = "get_flag"
	TaskPatrol     = "patrol" // these two at 1000
)

const (
	dutyPriority = 1000
	callPriority = 2000
	flagPriority = 3000
)

// Hooks decide what a troop does. Embed [Stock] and override some, since more may be added.
type Hooks interface {
	// UpdateTargets may add tasks or change their priorities, before one is picked.
	UpdateTargets(*Kit)

	// ShouldUpdateTargets says whether a troop that is on its way should pick again.
	ShouldUpdateTargets(*Kit) bool

	// GetAgentToAim returns whom to shoot at, or nil.
	GetAgentToAim(*Kit) *Sighting

	// PerformLookAction acts on what has just been seen.
	PerformLookAction(*Kit)

	// These say whether to answer a teammate's call.
	CheckMedicAction(*Kit, Message) bool
	CheckAmmoAction(*Kit, Message) bool
	CheckBackupAction(*Kit, Message) bool

	// OnMessage is given every message but those three calls.
	OnMessage(*Kit, Message)

	// ChooseDuty is called in each tick that finds the troop with no task.
	ChooseDuty(*Kit)

	// PerformTask is called at a task's place, and again each tick until it is not busy.
	PerformTask(*Kit, Task) (busy bool)

	// FindPath returns the corners of the way to a goal, to be walked in straight
	// lines, or nil to leave that to the kit.
	FindPath(k *Kit, goal Point) []Point
}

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
		if k.Troop, k.Time, k.Events = v.Troops[i], f.Time, f.Events; k.Health == 0 {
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

func (k *Kit) perceive(v *View) {
	k.Enemies, k.Friends, k.Packs = k.Enemies[:0], k.Friends[:0], v.Packs
	seen := v.Seen
	if len(v.Troops) > 1 { // then the view holds what any of them sees
		seen = slices.Clone(seen)
		for _, t := range v.Troops {
			if t.Health > 0 && t.ID != k.ID {
				seen = append(seen, Sighting{t.ID, t.Team, t.Rank, t.Pos, t.Heading, t.Health, t.Flag})
			}
		}
		seen = slices.DeleteFunc(seen, func(s Sighting) bool { return !k.Sees(s.Pos) })
		k.Packs = slices.DeleteFunc(slices.Clone(k.Packs), func(p Pack) bool { return !k.Sees(p.Pos) })
	}
	for i := range seen {
		if s := &seen[i]; s.Team == k.Team {
			k.Friends = append(k.Friends, *s)
		} else {
			k.Enemies = append(k.Enemies, *s)
		}
	}
}

func (k *Kit) act(looked bool) {
	for _, e := range k.Events {
		if m, ok := e.Value.(Message); ok {
			k.receive(m)
		} else if e.Name == "blocked" && k.Phase == GotoTarget && e.Value == k.path[0] {
			k.finish()
		}
	}
	if k.Flag && k.find(TaskGoHome) < 0 {
		k.DropTask(TaskGetFlag)
		k.AddTask(Task{TaskGoHome, k.Scene.Map.Allied.Home, flagPriority})
	}
	if looked {
		k.hooks.PerformLookAction(k)
		if target := k.hooks.GetAgentToAim(k); target != nil {
			k.Shoot(target.Pos)
		}
	}

	was := k.Phase
	if was != Standing && (!k.inHand(k.best()) || was == GotoTarget && k.hooks.ShouldUpdateTargets(k)) {
		k.Phase = Standing
	}
	if k.Phase == Standing {
		k.pick(was == GotoTarget)
	}
	if k.Phase == GotoTarget {
		k.walk()
	} else if k.Phase == TargetReached && !k.hooks.PerformTask(k, k.Task) {
		k.finish()
	}
}

func (k *Kit) receive(m Message) {
	var kind string
	var accepted bool
	switch m.Call {
	case Medic:
		kind, accepted = TaskGiveMedic, k.hooks.CheckMedicAction(k, m)
	case Ammo:
		kind, accepted = TaskGiveAmmo, k.hooks.CheckAmmoAction(k, m)
	case Backup:
		kind, accepted = TaskGiveBackup, k.hooks.CheckBackupAction(k, m)
	default:
		k.hooks.OnMessage(k, m)
		return
	}
	if !accepted {
		k.Reply(m, "refuse", "")
		return
	}
	k.AddTask(Task{kind, *m.At, callPriority})
	k.Reply(m, "agree", "")
}

// best returns the task of highest priority, and of those the oldest, or nil.
func (k *Kit) best() (best *Task) {
	for i := range k.Tasks {
		if best == nil || k.Tasks[i].Priority > best.Priority {
			best = &k.Tasks[i]
		}
	}
	return best
}

func (k *Kit) inHand(t *Task) bool { return t != nil && t.Kind == k.Task.Kind && t.Pos == k.Task.Pos }

func (k *Kit) pick(walking bool) {
	if len(k.Tasks) == 0 {
		k.hooks.ChooseDuty(k)
	}
	k.hooks.UpdateTargets(k)
	best := k.best()
	if best == nil {
		k.halt()
		return
	}
	same := walking && k.inHand(best)
	if k.Task, k.Phase = *best, GotoTarget; same {
		return
	}
	goal := k.Task.Pos
	k.path, k.routed = k.hooks.FindPath(k, goal), false
	if k.path == nil && k.Scene.Routes {
		k.path, k.routed = []Point{goal}, true
	} else if k.path == nil {
		k.path = k.Scene.Map.Route(k.Pos, goal)
	}
	if k.ordered = never; len(k.path) == 0 {
		k.finish()
	}
}

const never = -1e9 // as a time

// walk gives the order for each leg in turn, and again if the troop has been stopped.
func (k *Kit) walk() {
	const near, patience = 0.1, 1000
	for len(k.path) > 0 && k.Pos.Dist(k.path[0]) < near {
		k.path, k.ordered = k.path[1:], never
	}
	switch {
	case len(k.path) == 0:
		k.Phase = TargetReached
		k.halt()
	case !k.Scene.Map.Floor(k.path[0]):
		k.finish()
	case k.ordered != never && (len(k.Route) > 0 || k.Time < k.ordered+patience):
	case k.routed:
		k.ordered = k.Time
		k.orderAt(goTo, k.path[0])
	default:
		k.ordered = k.Time
		k.orderAt(walkTo, k.path[0])
	}
}

func (k *Kit) halt() {
	if len(k.Route) > 0 {
		k.order(stop, nil)
	}
}

// finish strikes off the task in hand, whether it is done or out of reach.
func (k *Kit) finish() {
	k.Tasks, k.Phase = slices.DeleteFunc(k.Tasks, func(t Task) bool { return k.inHand(&t) }), Standing
}

func (k *Kit) find(kind string) int {
	return slices.IndexFunc(k.Tasks, func(t Task) bool { return t.Kind == kind })
}

// AddTask adds one, in place of any of the same kind.
func (k *Kit) AddTask(t Task) {
	if i := k.find(t.Kind); i >= 0 {
		k.Tasks[i] = t
	} else {
		k.Tasks = append(k.Tasks, t)
	}
}

// DropTask removes any of a kind.
func (k *Kit) DropTask(kind string) {
	if i := k.find(kind); i >= 0 {
		k.Tasks = slices.Delete(k.Tasks, i, i+1)
	}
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
	args := strconv.AppendFloat(append(make([]byte, 0, 32), `{"x":`...), p.X, 'g', -1, 64)
	k.order(op, append(strconv.AppendFloat(append(args, `,"z":`...), p.Z, 'g', -1, 64), '}'))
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
