package scenarios

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/driving"
	"github.com/drillhall/drillhall/games/scenario"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
)

var (
	games       = game.Catalog{scenario.Game(), driving.Game()}
	examplesDir = os.DirFS("../../../../examples")
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newBus(t testing.TB) *dispatch.Bus {
	bus, err := dispatch.EmbedDirector()
	must(t, err)
	t.Cleanup(bus.Close)
	return bus
}

// cast seats an agent in every usual role of a game.
func cast(t testing.TB, g game.Game, player string, set map[string]string) trial.Spec {
	setup, err := g.ConfigureIn(examplesDir, "", set)
	must(t, err)
	spec := trial.Spec{Attempt: "a", Config: setup.Config, Lockstep: true}
	for _, role := range setup.Spec.Roles {
		spec.Seats = append(spec.Seats, trial.AgentSeat(role, player))
	}
	return spec
}

// A run is a trial that has been played, and verified with no director.
type run struct {
	recording.Result
	file []byte
	log  []string // of events and the director's inputs, each after its time in seconds
}

func play(t testing.TB, bus *dispatch.Bus, spec trial.Spec, parent []byte) run {
	var file bytes.Buffer
	open := func(string) (*recording.Reader, error) { return recording.NewReader(bytes.NewReader(parent)) }
	tr, err := trial.New(spec, games, trial.Options{Direct: bus.Direct, Record: trial.RecordTo(&file), Open: open})
	if err != nil {
		t.Error(err)
		return run{}
	}
	return review(t, tr.Run(t.Context()), file.Bytes())
}

func review(t testing.TB, result recording.Result, file []byte) run {
	r := run{Result: result, file: file}
	reader, err := recording.NewReader(bytes.NewReader(file))
	if err == nil {
		err = recording.Verify(reader, games)
	}
	if err != nil || r.Status != recording.Completed {
		t.Errorf("%+v, %v", r.Result, err)
		return r
	}
	reader, _ = recording.NewReader(bytes.NewReader(file))
	for reader.SkipStates = true; reader.Next(); {
		tick := reader.Tick()
		for _, in := range tick.Inputs {
			if in.Player == game.Director {
				r.log = append(r.log, fmt.Sprintf("%.0f %s %s%s", tick.Time/1000, in.Control, in.Args, in.Presence))
			}
		}
		for _, e := range tick.Events {
			value, _ := json.Marshal(e.Value)
			r.log = append(r.log, fmt.Sprintf("%.0f %s %s", tick.Time/1000, e.Name, value))
		}
	}
	return r
}

// find returns the lines of the log that hold all the given parts.
func (r run) find(parts ...string) []string {
	return slices.DeleteFunc(slices.Clone(r.log), func(line string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(line, part) })
	})
}

func TestOneDirectorRunsEveryExerciseAtOnce(t *testing.T) {
	t.Parallel()
	bus := newBus(t)
	specs := map[string]trial.Spec{
		"good":      cast(t, games[0], "expert", map[string]string{"scenario": "accident"}),
		"idle":      cast(t, games[0], "idle", map[string]string{"scenario": "accident", "duration": "370s"}),
		"warehouse": cast(t, games[0], "expert", map[string]string{"scenario": "warehouse"}),
		"driving":   cast(t, games[1], "straight", map[string]string{"obstacles.static": "0", "director": "driving/gusts.yaml"}),
		"calm":      cast(t, games[1], "straight", map[string]string{"obstacles.static": "0"}),
	}
	var mu sync.Mutex
	var playing sync.WaitGroup
	runs := map[string]run{}
	for name, spec := range specs {
		playing.Go(func() {
			r := play(t, bus, spec, nil)
			mu.Lock()
			defer mu.Unlock()
			runs[name] = r
		})
	}
	playing.Wait()

	for name, want := range map[string][2]float64{"good": {46, 62}, "idle": {0, 62}, "warehouse": {18, 22}} {
		if s := runs[name].Scores; s["total"] != want[0] || s["automatic"] != want[0] || s["possible"] != want[1] {
			t.Errorf("%s scored %v, want %v of %v", name, s, want[0], want[1])
		}
		if errors := runs[name].find(`"kind":"error"`); len(errors) > 0 {
			t.Errorf("%s: %v", name, errors)
		}
	}
	// The rules punish only the trainee who does nothing.
	for _, consequence := range [][]string{
		{"240 noted", "an untended casualty worsens", "“casualty” is serious and “Give first aid” has not been done to anything tagged “injured”"},
		{"360 ", "director.set_visibility", "late_car"},
	} {
		if len(runs["idle"].find(consequence...)) != 1 || len(runs["good"].find(consequence[1:]...)) != 0 {
			t.Errorf("%v: the idle trainee had %v", consequence, runs["idle"].find(consequence[1]))
		}
	}
	if d := runs["driving"]; len(d.find("director.gust")) != 1 || len(d.find("director.swerve")) != 1 || d.Scores["path"] <= runs["calm"].Scores["path"] {
		t.Errorf("the drive had %v, and scored %v", d.log, d.Scores)
	}
}

func TestEachSeedHasItsOwnGeneratedScenario(t *testing.T) {
	t.Parallel()
	bus, spec := newBus(t), cast(t, games[0], "idle", map[string]string{"plan": "generate", "generate.length": "2m", "duration": "2m"})
	var plans []string
	for _, seed := range []uint64{1, 2, 1} {
		spec.Seed = seed
		r := play(t, bus, spec, nil)
		planned := r.find(" planned ")
		if len(planned) != 1 || len(r.find("noted", `"kind":"event"`)) != strings.Count(planned[0], ";")+1 {
			t.Fatalf("the plan was %v, and there happened %v", planned, r.find("noted", `"kind":"event"`))
		}
		plans = append(plans, planned[0])
	}
	if plans[0] == plans[1] || plans[0] != plans[2] {
		t.Errorf("seeds 1, 2 and 1 gave %q", plans)
	}
}

// Wherever it is cut, even between a cause and its command, a rewound exercise gives each direction once.
func TestRewindingRepeatsAndLosesNothing(t *testing.T) {
	t.Parallel()
	bus, spec := newBus(t), cast(t, games[0], "idle", map[string]string{"scenario": "warehouse", "duration": "12s", "plan": "0:03 the battery bursts"})
	parent := play(t, bus, spec, nil)
	if len(parent.find("director.set_visibility", "flames")) != 1 {
		t.Fatalf("nothing happened: %v", parent.log)
	}
	for _, tick := range []int{0, 1, 59, 60, 61, 100} {
		spec.Branch = &trial.Branch{Tick: tick}
		if branch := play(t, bus, spec, parent.file); !slices.Equal(branch.log, parent.log) {
			t.Errorf("from tick %d:\n%s\nwant\n%s", tick, strings.Join(branch.log, "\n"), strings.Join(parent.log, "\n"))
		}
	}
}

type policy func(agent.Frame) []game.Input

func (p policy) Act(f agent.Frame) []game.Input { return p(f) }

func TestTheTrainerHasEveryCommandOfThePaper(t *testing.T) {
	t.Parallel()
	const script = `ID = "forklift"
p.SetCollision(ID, 0)
p.SetVisiblity(ID, False)
p.SetVisibility(ID, True)
p.SetPlayerPosition(ID, 30, 0, 20, 0, 90, 0)
p.SetPlayerAnimation(ID, 1, "lights")
p.Set3DSound(ID, "horn")
p.PlaySound(ID)
p.StopSound(ID)
p.SetSoundDistance(ID, 2, 20)
p.SetRenderingBoundingBox(ID, 1)
p.AddRouteAnimation(ID, 0,0,0, 1,0,1, 2,0,2, 3,0,3, 1, 0, "out")
p.SetRouteAnimation(ID, 0, 1, "out")
spawn("spare", "barrier", 5, 5)
remove("solvent")
say("packer", "Hello.")
mark("calm")
after(99, lambda: load_layout("store"))`
	setup, _, err := load(nil, "warehouse", map[string]string{"duration": "4s"})
	must(t, err)
	var last scenario.View
	trainer := policy(func(f agent.Frame) []game.Input {
		last = f.View.(scenario.View)
		args, _ := json.Marshal(map[string]string{"text": map[int]string{2: "x = 1\nfor i in range(99999999): x += 1", 3: script}[f.Tick]})
		if f.Tick == 2 || f.Tick == 3 {
			return []game.Input{{Control: "trainer.script", Args: args}}
		}
		return nil
	})
	spec := cast(t, games[0], "idle", setup.Config.Params)
	spec.Seats = append(spec.Seats, trial.AgentSeat(setup.Spec.Outsiders[0], "idle"))
	var file bytes.Buffer
	tr, err := trial.New(spec, games, trial.Options{Direct: newBus(t).Direct, Record: trial.RecordTo(&file), Agents: map[string]agent.Agent{"trainer": trainer}})
	must(t, err)
	r := review(t, tr.Run(t.Context()), file.Bytes())

	if errors := r.find("noted", "error"); len(errors) != 1 || !strings.Contains(errors[0], "typed:2:") {
		t.Errorf("the errors are %v, want one for the endless script", errors)
	}
	f := last.Objects["forklift"]
	if f.Solid || f.Hidden || !f.Box || f.X != 3 || f.Animation != "lights" || f.Sound.Max != 20 || last.Objects["spare"] == nil || last.Objects["solvent"] != nil || r.Scores["total"] != 2 {
		t.Errorf("the forklift is %+v, and the scores are %v", f, r.Scores)
	}
}

func TestCheckPlaysTheScenario(t *testing.T) {
	t.Parallel()
	const text = `title: Cell
duration: 3m
script: s.star
roles: {guard: {kind: trainee}}
layouts:
  cell:
    size: [10, 10]
    scenery: [{model: wall, at: [5, 5], size: [10, 0.2, 3], heading: 90}]
    objects:
      key: {model: box, label: Key, at: [2, 8]}
      safe: {model: box, label: Safe, at: [8, 5]}
    starts: {guard: {at: [2, 2]}}
checklist:
  all:
    label: All
    tasks:
      key: {text: Finds the key, earn: {examine: key}}
      safe: {text: Finds the safe, earn: {examine: safe}}
      twice: {text: Looks again, if: examined("key") > 1}
`
	_, err := check(t.Context(), fstest.MapFS{"scenario.yaml": {Data: []byte(text)}, "s.star": {Data: []byte("\non('examined', lambda e: say('', e.objet))")}}, "scenario.yaml")
	want := `s.star:2:35: "examined" struct has no .objet attribute (did you mean .object?) (while the layout cell was played)
scenario.yaml:18:1: the mark "safe" cannot be earned: a trainee who took its steps did not get it; perhaps something is out of reach, or never appears`
	if fmt.Sprint(err) != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}

	for _, name := range scenario.BuiltIn() {
		s, err := check(t.Context(), nil, name)
		must(t, err)
		if s.Warnings != nil || slices.ContainsFunc(s.Layouts, func(o outcome) bool { return o.Marks != float64(s.Automatic) }) {
			t.Errorf("%s: %+v", name, s)
		}
	}
}
