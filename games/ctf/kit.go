package ctf

import (
	"slices"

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
	k.Task, k.Phase = *best, GotoTarget
	if same {
		return
	}
	goal := k.Task.Pos
	k.path, k.routed = k.hooks.FindPath(k, goal), false
	if k.path == nil && k.Scene.Routes {
		k.path, k.routed = []Point{goal}, true
	} else if k.path == nil {
		k.path = k.Scene.Map.Route(k.Pos, goal)
	}
	k.ordered = never
	if len(k.path) == 0 {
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
	case k.ordered != never && (len(k.Route) > 0 || k.Time < k.ordered+patience): // it is on its way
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
