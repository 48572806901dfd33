package scenario

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/game/gametest"
)

// A yard is a game of testdata/yard in which everyone has taken their role.
type yard struct {
	*state
	t      *testing.T
	events []game.Event // of the latest command
}

func newYard(t *testing.T, preset string, set ...string) *yard {
	t.Helper()
	values := map[string]string{"scenario": "yard", "duration": "1h"}
	for _, s := range set {
		name, value, _ := strings.Cut(s, "=")
		values[name] = value
	}
	setup, err := Game().ConfigureIn(os.DirFS("testdata"), preset, values)
	if err != nil {
		t.Fatal(err)
	}
	y := &yard{state: setup.Rules.New(0).(*state), t: t}
	y.Step([]game.Input{{Control: "guard.1.walk", Presence: game.Joined}, {Control: "guard.2.walk", Presence: game.Joined}})
	return y
}

// give takes a control and its arguments, such as `guard.1.examine "object":"crate"`, and
// returns the events, each as its name and JSON.
func (y *yard) give(command string) string {
	y.t.Helper()
	name, args, _ := strings.Cut(command, " ")
	in := game.Input{Control: name, Args: json.RawMessage("{" + args + "}")}
	control, err := y.spec.Control(name)
	if err == nil {
		err = control.Check(in)
	}
	if err != nil {
		y.t.Fatal(err)
	}
	y.events = y.Step([]game.Input{in}).Events
	var told []string
	for _, e := range y.events {
		value, _ := json.Marshal(e.Value)
		told = append(told, e.Name+" "+string(value))
	}
	return strings.Join(told, "\n")
}

func (y *yard) expect(command string, wants ...string) {
	y.t.Helper()
	got := y.give(command)
	for _, want := range wants {
		if unwanted, not := strings.CutPrefix(want, "!"); strings.Contains(got, unwanted) == not {
			y.t.Errorf("%s gave\n%s\nwant %s", command, got, want)
		}
	}
}

func (y *yard) wait(ticks int) (done bool) {
	for range ticks {
		done = y.Step(nil).Done || done
	}
	return done
}

func (y *yard) walkTo(who string, x, z float64) {
	y.t.Helper()
	y.give(fmt.Sprintf(`%s.go_to "x":%v,"z":%v`, who, x, z))
	for i := 0; y.People[who].Goal != nil; i++ {
		if y.wait(1); i > 1000 {
			y.t.Fatalf("%s never stopped", who)
		}
	}
}

func (y *yard) view(id string) View {
	return y.View(game.Role{Controls: []string{id + ".say"}}).(View)
}

func TestConformance(t *testing.T) {
	for _, preset := range []string{"3d", "plan"} {
		t.Run(preset, func(t *testing.T) {
			gametest.Run(t, Game(), gametest.Options{
				Preset: preset, Set: map[string]string{"scenario": "warehouse", "duration": "3s", "guided": fmt.Sprint(preset == "plan")},
				Golden: "testdata/playthrough-" + preset + ".txt",
				Secrets: func(gs game.State, role game.Role) {
					s := gs.(*state)
					s.Notes, s.Improvised = []Note{{Text: "secret"}}, append(s.Improvised, Question{By: "nobody"})
					for _, e := range s.Objects {
						if e.Finding = "secret"; e.Hidden {
							e.X++
						}
					}
					for id := range s.Books {
						if id != role.Name {
							s.Books[id] = Notebook{Entries: []Entry{{Text: "secret"}}}
						}
					}
				},
			})
		})
	}
}

// When the rules' version rises, record these again with "drillhall run --record".
func TestGoldenRecordings(t *testing.T) {
	gametest.Recordings(t, Game(), "testdata/*.jsonl.zst")
}

func TestTheSceneGivesAwayNoAnswers(t *testing.T) {
	y := newYard(t, "")
	text, _ := json.Marshal([]any{y.spec.Scene, y.view("guard.1")})
	for _, secret := range []string{"In the shed", "lost the key", "It is empty", "Ghost", "Looks in the crate", "gate"} {
		if strings.Contains(string(text), secret) {
			t.Errorf("an assessed trainee is sent %q", secret)
		}
	}
	if v := y.view("trainer"); v.Objects["ghost"] == nil || v.Desk.Checklist[0].Tasks[2] != (Task{"polite", "Is polite", 3, true}) {
		t.Errorf("the trainer sees %+v", v.Desk)
	}
}

func TestNobodyWalksThroughAnything(t *testing.T) {
	y, rand := newYard(t, "", "speed=5"), dmath.NewRand(1, 0)
	solids := []box{y.Objects["crate"].box(), y.Objects["safe"].box(), y.ground().Scenery[0].box()}
	a, b, touched := y.People["guard.1"], y.People["guard.2"], 0
	for i := range 20_000 {
		var inputs []game.Input
		if i%25 == 0 {
			for _, control := range []string{"guard.1.walk", "guard.1.side", "guard.1.turn", "guard.2.walk", "guard.2.turn"} {
				inputs = append(inputs, game.Input{Control: control, Value: float64(rand.IntN(3) - 1)})
			}
		}
		before := a.vec()
		y.Step(inputs)
		for _, solid := range solids {
			if gap := solid.distance(a.vec()); gap < bodyRadius-0.02 || solid.cuts(before, a.vec()) {
				t.Fatalf("tick %d: went from %v to %v, %.3f m from something solid", i, before, a.vec(), gap)
			} else if gap < bodyRadius+0.01 {
				touched++
			}
		}
		if a.X < 0 || a.X > 30 || a.Z < 0 || a.Z > 20 || a.vec().Dist(b.vec()) < bodyRadius {
			t.Fatalf("tick %d: the guards are at %v and %v", i, a.vec(), b.vec())
		}
	}
	if touched < 50 {
		t.Errorf("the walk touched things only %d times, so it proves little", touched)
	}
}

func TestGoingSomewhere(t *testing.T) {
	y := newYard(t, "")
	p, start := y.People["guard.1"], y.Tick
	y.walkTo("guard.1", 20, 5)
	if seconds := float64(y.Tick-start) / 20; p.vec().Dist(dmath.Vec{X: 20, Y: 5}) > 0.1 || seconds < 11 || seconds > 14 {
		t.Errorf("round the wall, which is about 29 m, took %v s to %v", seconds, p.vec())
	}
	if y.walkTo("guard.1", 7, 5); y.Objects["crate"].box().distance(p.vec()) > 0.8 {
		t.Errorf("a goal inside the crate led to %v", p.vec())
	}

	y = newYard(t, "plan")
	if y.expect(`guard.1.go_to "x":4,"z":17`, `entered {"by":"guard.1","zone":"gate"}`); y.People["guard.1"].Z != 17 {
		t.Error("a token did not move at once")
	}
}

func TestExaminingAndActing(t *testing.T) {
	y := newYard(t, "plan")
	y.expect(`guard.1.examine "object":"crate"`, `examined {"by":"guard.1","object":"crate"}`)
	y.expect(`guard.1.examine "object":"crate"`, "examined")
	y.expect(`guard.1.examine "object":"ghost"`, "absent")
	y.expect(`guard.1.examine "object":"safe"`, "far")
	y.expect(`guard.1.act "action":"open","object":"crate"`, "acted")
	y.expect(`guard.1.act "action":"open","object":"guard.2"`, "unfit")
	y.expect(`guard.1.act "action":"open","object":""`, "unfit")
	y.expect(`guard.1.act "action":"whistle","object":""`, "acted")
	y.walkTo("guard.1", 14.4, 5)
	y.expect(`guard.1.examine "object":"safe"`, "far") // it is near, but behind the wall
	if got := y.view("guard.1").Mine[0].Entries; len(got) != 3 || got[0].Text != "It is empty." || got[1].Text != "It creaks." {
		t.Errorf("the notebook holds %+v", got)
	}
}

func TestMeasuring(t *testing.T) {
	y := newYard(t, "plan")
	tape := func(x1, z1, x2, z2 float64, wants ...string) {
		t.Helper()
		y.walkTo("guard.1", x1, z1+1.5)
		y.expect(fmt.Sprintf(`guard.1.measure "x":%v,"z":%v`, x1, z1), "!measured")
		y.walkTo("guard.1", x2, z2+1.5)
		y.expect(fmt.Sprintf(`guard.1.measure "x":%v,"z":%v`, x2, z2), wants...)
	}
	tape(3, 12, 7, 12, `"object":"line","other":"line","metres":4}`)
	tape(4, 12, 5, 12, `measured {"by":"guard.1","metres":1}`) // too little of it
	tape(7, 6, 7, 12, `"object":"crate","other":"line","metres":6}`, `"object":"line","other":"crate"`)
	y.expect(`guard.1.measure "x":29,"z":1`, "far")
}

func TestPhotographs(t *testing.T) {
	y := newYard(t, "")
	y.expect(`guard.1.photograph "object":""`, `"object":"crate"`, `!safe`, `!line`)
	y.expect(`guard.1.photograph "object":"line"`, `"object":"line"`, `"object":"keeper"`, `!crate`, `!ghost`)
	y.expect(`guard.1.photograph "object":"safe"`, "far")
}

func TestPlacingAndTaking(t *testing.T) {
	y := newYard(t, "plan")
	y.expect(`guard.1.place "item":"flag","x":4,"z":17`, "far")
	y.walkTo("guard.1", 4, 15)
	y.expect(`guard.1.place "item":"flag","x":4,"z":17`, `placed {"by":"guard.1","object":"flag.1","item":"flag","zone":"gate"}`)
	y.expect(`guard.1.place "item":"flag","x":4,"z":14`, "placed", "!gate")
	y.expect(`guard.1.place "item":"flag","x":4,"z":14`, "none_left")
	y.expect(`guard.1.take "object":"flag.1"`, `taken {"by":"guard.1","object":"flag.1","item":"flag","zone":"gate"}`)
	if v := y.view("guard.1"); v.Objects["flag.1"] != nil || v.Objects["flag.2"] == nil || v.Mine[0].Carrying["flag"] != 1 {
		t.Errorf("after taking one back, the view is %+v", v)
	}
}

func TestWhoHearsWhat(t *testing.T) {
	y := newYard(t, "plan")
	y.walkTo("guard.2", 28, 18)
	y.give(`guard.1.say "channel":"near","text":"one"`)
	y.give(`guard.1.say "channel":"radio","text":"two"`)
	y.give(`office.say "channel":"near","text":"three"`) // who has only the radio
	y.expect(`guard.2.ask "whom":"keeper","topic":"key","text":""`, "unheard")
	for id, want := range map[string]string{"keeper": "one two three", "guard.2": "two three", "office": "two three", "trainer": "one two three"} {
		var heard []string
		for _, line := range y.view(id).Lines {
			heard = append(heard, line.Text)
		}
		if got := strings.Join(heard, " "); got != want {
			t.Errorf("%s heard %q, want %q", id, got, want)
		}
	}
}

func TestQuestionsAndAnswers(t *testing.T) {
	y := newYard(t, "")
	y.expect(`guard.1.ask "whom":"office","topic":"time","text":""`, `asked {"by":"guard.1","whom":"office","topic":"time"}`, `"channel":"radio","text":"What is the time?"`)
	y.expect(`office.answer "topic":"time"`, "Noon.", "!asked")

	// A role player's choice of answer shows what a question in other words was about.
	y.expect(`guard.2.ask "whom":"keeper","topic":"","text":"How do I get in?"`, "asked", "!topic")
	y.expect(`keeper.answer "topic":"key"`, `asked {"by":"guard.2","whom":"keeper","topic":"key"}`, "In the shed.")

	y.give(`guard.1.ask "whom":"keeper","topic":"","text":"Whose dog is that?"`)
	y.expect(`keeper.improvise "question":"Whose is the dog?","answer":"Mine."`, `improvised {"topic":"improvised.1"`, `"text":"Mine."`)
	y.expect(`keeper.answer "topic":"improvised.1"`, "Mine.")
	y.expect(`keeper.answer "topic":""`, "remember")
	if me := y.view("keeper").Mine[0]; len(me.Script) != 2 || len(me.Pending) != 0 {
		t.Errorf("the keeper has %+v", me)
	}
}

func TestTheCommandsOfTable1(t *testing.T) {
	y := newYard(t, "")
	crate := func() Thing { return *y.view("trainer").Objects["crate"] }
	order := func(command, args string) {
		t.Helper()
		y.expect("director."+command+` "id":"crate"`+args, "!error")
	}
	order("set_collision", `,"flag":false`)
	order("set_rendering_bounding_box", `,"flag":true`)
	order("set_player_position", `,"x":1,"y":2,"z":3,"x_rot":10,"y_rot":-90,"z_rot":30`)
	order("set_3d_sound", `,"file":"siren"`)
	order("set_sound_distance", `,"min":1,"max":9`)
	order("play_sound", "")
	if c := crate(); c.Solid || !c.Box || [6]float64{c.X, c.Y, c.Z, c.Roll, c.Heading, c.Pitch} != [6]float64{1, 2, 3, 10, 270, 30} || *c.Sound != (Sound{"siren", true, 1, 9, y.now()}) {
		t.Errorf("the crate is %+v, with the sound %+v", c, c.Sound)
	}
	if order("stop_sound", ""); crate().Sound.Since != 0 {
		t.Error("the sound goes on")
	}
	if order("set_visibility", `,"flag":false`); y.view("guard.1").Objects["crate"] != nil {
		t.Error("it is still seen")
	}
	if y.give(`director.set_player_animation "id":"keeper","flag":true,"name":"wave"`); y.view("guard.1").People["keeper"].Animation != "wave" {
		t.Error("the keeper does not wave")
	}

	order("add_route_animation", `,"p1x":0,"p1y":0,"p1z":0,"p2x":3,"p2y":0,"p2z":4,"p3x":6,"p3y":1,"p3z":0,"p4x":9,"p4y":0,"p4z":0,"duration":3,"loop":false,"name":"r"`)
	order("set_route_animation", `,"loop":false,"playing":true,"name":"r"`)
	y.wait(19)
	for _, want := range [][3]float64{{3, 0, 4}, {6, 1, 0}, {9, 0, 0}, {9, 0, 0}} {
		if c := crate(); [3]float64{c.X, c.Y, c.Z} != want {
			t.Errorf("on its route the crate is at %v, %v, %v, want %v", c.X, c.Y, c.Z, want)
		}
		y.wait(20)
	}

	y.expect(`director.set_player_animation "id":"crate","flag":true,"name":"wave"`, `a crate has no animation \"wave\"`)
	y.expect(`director.play_sound "id":"safe"`, "safe has no sound")
	y.expect(`director.remove "id":"nothing"`, `"kind":"error"`)
}

func TestSpawningOnSomeoneDoesNotTrapThem(t *testing.T) {
	y := newYard(t, "")
	y.expect(`director.spawn "id":"lorry","like":"truck","x":4,"z":5,"heading":90`, "!error")
	y.walkTo("guard.1", 12, 17)
	if p := y.People["guard.1"]; p.vec().Dist(dmath.Vec{X: 12, Y: 17}) > 0.1 {
		t.Errorf("they got to %v", p.vec())
	}
	if y.give(`director.remove "id":"lorry"`); y.view("guard.1").Objects["lorry"] != nil {
		t.Error("it is still there")
	}
}

func TestMarksAndTheGuide(t *testing.T) {
	y := newYard(t, "", "guided=true")
	if g := y.view("guard.1").Guide; g.Next != "look" || *g.Where != (Point{7, 5}) || y.view("keeper").Guide != nil {
		t.Errorf("the guide is %+v", g)
	}
	y.expect(`director.mark "item":"look","earned":true,"by":"guard.2"`, `marked {"item":"look","earned":true,"time":100,"by":"guard.2"}`)
	if g := y.view("guard.1").Guide; g.Prompt != "Put a flag at the gate." || !g.Done["look"] {
		t.Errorf("the guide is %+v", g)
	}
	y.give(`trainer.mark "item":"polite","earned":true`)
	y.give(`trainer.mark "item":"flag","earned":false`)
	y.expect(`director.mark "item":"flag","earned":true,"by":""`, "!marked") // the trainer has the last word
	if s := y.Scores(); s["total"] != 5 || s["stage_round"] != 5 || s["automatic"] != 2 || s["possible"] != 6 {
		t.Errorf("scores = %v", s)
	}
}

func TestLoadingALayout(t *testing.T) {
	y := newYard(t, "")
	y.expect(`trainer.load "layout":"field"`, `loaded {"layout":"field"}`)
	if v := y.view("guard.1"); v.Ground.Layout != "field" || len(v.Objects) != 0 || v.People["keeper"].X != 8 {
		t.Errorf("the view is %+v", v)
	}
	y.expect(`trainer.load "layout":"moon"`, "there is no layout")
}

func TestEnding(t *testing.T) {
	y := newYard(t, "")
	if y.give("guard.1.finish"); y.wait(100) {
		t.Fatal("it ended while a trainee was at work")
	}
	y.Step([]game.Input{{Control: "guard.2.walk", Presence: game.Left}, {Control: "director.say", Presence: game.Left}})
	y.expect(`guard.1.examine "object":"crate"`, "ending")
	y.give(`director.mark "item":"look","earned":true,"by":""`) // which was on its way
	if done := y.wait(closingTicks - 2); !done || y.Scores()["total"] != 2 || y.Scores()["undirected"] != 1 {
		t.Errorf("done = %v, with %v", done, y.Scores())
	}

	y = newYard(t, "", "duration=5s")
	if done := []bool{y.wait(98), y.wait(1)}; !slices.Equal(done, []bool{false, true}) {
		t.Errorf("at ticks 99 and 100, done = %v", done)
	}
}

func TestTalkInAPauseIsNoPartOfPlay(t *testing.T) {
	y := newYard(t, "")
	y.give(`guard.2.finish`)
	y.give(`guard.1.go_to "x":1,"z":1`)
	before := y.People["guard.1"].vec()
	events := y.Step([]game.Input{
		{Control: "guard.1.say", Args: json.RawMessage(`{"channel":"radio","text":"I would radio"}`), Paused: true},
		{Control: "guard.1.walk", Presence: game.Left, Paused: true},
	}).Events
	if lines := y.view("guard.2").Lines; len(events) != 1 || events[0].Name != "remarked" || len(lines) != 1 || !lines[0].Paused {
		t.Errorf("the events are %+v, and the other guard has heard %+v", events, lines)
	}
	if y.People["guard.1"].vec() != before || y.End != 0 {
		t.Errorf("the guard has moved to %v, or the end has been set to %d", y.People["guard.1"].vec(), y.End)
	}
	if y.wait(1); y.People["guard.1"].vec() == before || y.End == 0 {
		t.Error("in play, the guard should walk on, and their absence end it")
	}
}
