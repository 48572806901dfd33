package ctf

import (
	"math"

	"github.com/drillhall/drillhall/game"
)

// Stock has the [Hooks] of pyGOMAS's stock programs. Everyone shoots at an enemy in
// sight, whoever is in the way. Axis walks a loop of three points near the flag, and
// makes packs at each. The Allies walk to the flag, and wait there if it has gone.
// Nobody calls for help, though like the troops of JGOMAS they answer every call.
type Stock struct {
	patrol []Point
	turned game.Millis
}

// UpdateTargets leaves the tasks as they are.
func (*Stock) UpdateTargets(*Kit) {}

// ShouldUpdateTargets says no.
func (*Stock) ShouldUpdateTargets(*Kit) bool { return false }

// GetAgentToAim returns the nearest enemy.
func (*Stock) GetAgentToAim(k *Kit) *Sighting { return k.NearestEnemy() }

// PerformLookAction does nothing.
func (*Stock) PerformLookAction(*Kit) {}

// CheckMedicAction says yes.
func (*Stock) CheckMedicAction(*Kit, Message) bool { return true }

// CheckAmmoAction says yes.
func (*Stock) CheckAmmoAction(*Kit, Message) bool { return true }

// CheckBackupAction says yes.
func (*Stock) CheckBackupAction(*Kit, Message) bool { return true }

// OnMessage ignores it.
func (*Stock) OnMessage(*Kit, Message) {}

// FindPath leaves that to the kit.
func (*Stock) FindPath(*Kit, Point) []Point { return nil }

// ChooseDuty adds the task of the troop's side.
func (s *Stock) ChooseDuty(k *Kit) {
	const every, radians = 2000, 0.375
	switch flag := k.Scene.Map.Flag; {
	case k.Team == Axis:
		for len(s.patrol) < 3 {
			s.patrol = append(s.patrol, k.PointNear(flag, 25))
		}
		k.AddTask(Task{TaskPatrol, s.patrol[0], dutyPriority})
		s.patrol = append(s.patrol[1:], s.patrol[0])
	case k.Pos.Dist(flag) > 1:
		k.AddTask(Task{TaskGetFlag, flag, dutyPriority})
	case k.Time >= s.turned+every:
		s.turned = k.Time
		k.Turn(radians * 180 / math.Pi)
		k.MakePacks()
	}
}

// PerformTask makes packs on patrol, and for whoever called for them.
func (*Stock) PerformTask(k *Kit, t Task) (busy bool) {
	if t.Kind == TaskPatrol || t.Kind == TaskGiveMedic || t.Kind == TaskGiveAmmo {
		k.MakePacks()
	}
	return false
}
