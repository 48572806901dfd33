package ctf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
)

// probe has all five of the manual's hooks, and probeScript is the same in Starlark.
// The soldier goes on two errands, and calls twice; the medic answers the second call.
type probe struct {
	Stock
	planned bool
	calls   int
}

func (*probe) ChooseDuty(*Kit) {}

func (p *probe) UpdateTargets(k *Kit) {
	if k.Rank == Soldier && !p.planned {
		p.planned = true
		k.AddTask(Task{"walled", Point{4, 4}, 9})
		k.AddTask(Task{"near", Point{12, 60}, 1})
		k.AddTask(Task{"far", Point{116, 60}, 2})
	} else if i := k.find("near"); i >= 0 && k.Time == 1000 {
		k.Tasks[i].Priority = 3
	}
}

func (*probe) ShouldUpdateTargets(k *Kit) bool { return k.Time == 1000 }
func (*probe) GetAgentToAim(*Kit) *Sighting    { return nil }

func (*probe) PerformLookAction(k *Kit) {
	if k.Rank == Soldier && (k.Time == 200 || k.Time == 600) {
		k.Call(Medic)
	}
}

func (p *probe) CheckMedicAction(*Kit, Message) bool { p.calls++; return p.calls == 2 }
func (*probe) OnMessage(k *Kit, m Message)           { k.Print(m.Performative, m.Protocol, m.Conversation) }

func (*probe) FindPath(k *Kit, goal Point) []Point {
	if goal.X > 100 && k.Time > 1000 {
		return []Point{{12, 116}, {116, 116}, goal}
	}
	return nil
}

func (p *probe) PerformTask(k *Kit, t Task) bool {
	k.Print(t.Kind, int(k.Time))
	return p.Stock.PerformTask(k, t)
}

const probeScript = `
load("ctf", "add_task", "call", "point", "stock_perform_task", "troop")

def update_targets(me):
    if me["rank"] == "soldier" and not me.get("planned"):
        me["planned"] = True
        add_task(me, "walled", point(4, 4), 9)
        add_task(me, "near", point(12, 60), 1)
        add_task(me, "far", point(116, 60), 2)
    elif "near" in me["tasks"] and me["time"] == 1000:
        me["tasks"]["near"]["priority"] = 3

def look(me):
    if me["rank"] == "soldier" and me["time"] in (200, 600):
        call(me, "medic")

def check(me, request):
    me["calls"] = me.get("calls", 0) + 1
    return me["calls"] == 2

def perform_task(me, task):
    print(task["kind"], me["time"])
    return stock_perform_task(me, task)

act = troop(
    choose_duty = lambda me: None, update_targets = update_targets, should_update_targets = lambda me: me["time"] == 1000,
    get_agent_to_aim = lambda me: None, perform_look_action = look, check_medic_action = check, perform_task = perform_task,
    on_message = lambda me, m: print(m["performative"], m["protocol"], m["conversation"]),
    find_path = lambda me, goal: [point(12, 116), point(116, 116), goal] if goal["x"] > 100 and me["time"] > 1000 else None,
)
`

// tell plays a match, and returns what its troops printed and each status of the first.
func (m match) tell(t *testing.T) (printed, statuses []string, _ recording.Result) {
	var file bytes.Buffer
	m.record, m.log = &file, func(player, line string) { printed = append(printed, player+" "+strings.TrimSpace(line)) }
	result := m.play(t, 1)
	r, err := recording.NewReader(&file)
	must(t, err)
	defer r.Close()
	for r.Next() {
		for _, note := range r.Tick().Notes {
			var said struct{ Task, Phase string }
			if note.Player == "allied.1" && json.Unmarshal(note.Status, &said) == nil {
				statuses = append(statuses, said.Phase+" "+said.Task)
			}
		}
	}
	return printed, slices.Compact(statuses), result
}

func TestBothKitsRunTheSameCycle(t *testing.T) {
	for _, name := range []string{"probe", "probe.star"} {
		printed, statuses, result := match{
			game: Game(Tactics{"probe", "", func() Hooks { return &probe{} }}), scripts: map[string][]byte{"probe.star": []byte(probeScript)},
			set:    map[string]string{"map": "yard", "allied.count": "2", "axis.count": "0", "duration": "20s", "tick": "200ms", "walk.speed": "20"},
			allied: name,
		}.tell(t)
		equal(t, name+" printed", printed, []string{
			"allied.1 refuse fipa-request allied.1/medic/2", "allied.1 agree fipa-request allied.1/medic/4", "allied.2 give_medic_packs 1200",
			"allied.1 near 4000", "allied.1 far 15200", // the long way round, of 216 units
		})
		equal(t, name+" said", strings.Join(statuses, ", "),
			"STANDING none, GOTO_TARGET far, GOTO_TARGET near, TARGET_REACHED near, STANDING none, GOTO_TARGET far, TARGET_REACHED far, STANDING none")
		equal(t, name+" made packs", result.Scores["allied_medic_packs"], 4)
	}
}

func TestTheStockTroopsOfBothKits(t *testing.T) {
	scripts := map[string][]byte{"stock.star": []byte("load('ctf', 'troop')\nact = troop()\n")}
	for _, preset := range Game().Presets {
		for _, name := range []string{"stock", "stock.star"} {
			set := map[string]string{"map": "keep", "allied.count": "2", "axis.count": "0", "duration": "1m", "tick": "200ms", "walk.speed": "25"}
			m := match{preset: preset.Name, set: set, allied: name, axis: name, scripts: scripts}
			equal(t, preset.Name+" "+name+" unopposed", m.play(t, 1).Scores["allied_won"], 1)

			set["axis.count"], set["duration"], m.allied = "3", "10s", "idle"
			equal(t, "packs on patrol", m.play(t, 1).Scores["axis_ammo_packs"], 4)
			set["duration"], m.allied = "15s", "stock"
			if hits := m.play(t, 1).Scores["axis_enemy_hits"]; hits == 0 {
				t.Errorf("%s %s did not defend", preset.Name, name)
			}
		}
	}
}

func TestContractNet(t *testing.T) {
	script, err := os.ReadFile("../../examples/ctf/auction.star")
	must(t, err)
	printed, _, _ := match{
		set:    map[string]string{"allied.count": "3", "allied.ranks": "soldier,medic,medic", "axis.count": "0", "duration": "10s", "tick": "200ms"},
		allied: "a.star", scripts: map[string][]byte{"a.star": script},
	}.tell(t)
	var told []string
	var bids []float64
	for _, line := range printed {
		var to, performative, from string
		var bid float64
		if _, _ = fmt.Sscanf(line, "%s %s from %s %f", &to, &performative, &from, &bid); performative == "propose" {
			bids = append(bids, bid)
		}
		told = append(told, from[len(Allied)+1:]+" "+performative+" "+to[len(Allied)+1:])
	}
	equal(t, "messages", strings.Join(told, ", "), "1 cfp 2, 1 cfp 3, 2 propose 1, 3 propose 1, 1 accept-proposal 2, 1 reject-proposal 3, 2 inform 1")
	equal(t, "the winner bid less", bids[0] < bids[1], true)
}

func TestOneAgentCanHoldAWholeSide(t *testing.T) {
	setup, err := Game().Configure("", map[string]string{"map": "yard", "allied.count": "3", "axis.count": "0", "walk.speed": "20"})
	must(t, err)
	var side game.Role
	for _, role := range setup.Spec.Roles {
		side.Controls = append(side.Controls, role.Controls...)
	}
	kind, err := agent.Find(setup, "expert")
	must(t, err)
	s, a, out := setup.Rules.New(1).(*state), kind.New(side, 1), game.Outcome{}
	for !out.Done {
		out = s.Step(a.Act(agent.Frame{Tick: s.Tick, Time: game.Millis(s.Tick) * setup.Spec.Tick, View: s.View(side), Events: side.Heard(out.Events)}))
	}
	equal(t, "winner", s.Winner, Allied)
}

func TestExpertBeatsStock(t *testing.T) {
	var won, played, enemyHits, teamHits, packs float64
	for seed, name := range builtInMaps() {
		for _, preset := range []string{"pygomas", "jgomas"} {
			for i, side := range sides {
				agents := []string{"expert", "stock", "expert"}[i:]
				set := map[string]string{"map": name, "allied.count": "5", "axis.count": "5", "wipeout": "on"}
				scores := match{preset: preset, set: set, allied: agents[0], axis: agents[1]}.play(t, uint64(seed)).Scores
				won, played, packs = won+scores[side+"_won"], played+1, packs+scores[side+"_ammo_packs_used"]+scores[side+"_medic_packs_used"]
				enemyHits, teamHits = enemyHits+scores[side+"_enemy_hits"], teamHits+scores[side+"_team_hits"]
			}
		}
	}
	if won < 0.8*played || teamHits > enemyHits/20 || packs < played {
		t.Errorf("it won %v of %v, hit enemies %v times and friends %v, and used %v of its own packs", won, played, enemyHits, teamHits, packs)
	}
}

func TestRecordingsAreSmall(t *testing.T) {
	var size counter
	match{set: map[string]string{"duration": "30s"}, allied: "stock", axis: "stock", record: &size}.play(t, 1)
	if size > 150<<10 {
		t.Errorf("30 s of 20 troops on the move took %d bytes", size)
	}
}
