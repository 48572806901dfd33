package batch

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/games/fortress"
	"github.com/drillhall/drillhall/internal/testgame"
	"github.com/drillhall/drillhall/internal/trial"
)

var games = game.Catalog{fortress.Game(), testgame.Game()}

// parse returns an order with the client's defaults.
func parse(t testing.TB, text string) *order {
	t.Helper()
	o := &order{Games: 1, FrameSkip: 1, Learners: []part{{Name: "player"}}, Rewards: map[string]map[string]float64{"": {game.Total: 1}}}
	if err := json.Unmarshal([]byte(text), o); err != nil {
		t.Fatal(err)
	}
	return o
}

// start returns a batch in which game i has seed i.
func start(t testing.TB, text string) *batch {
	t.Helper()
	b, err := newBatch(games, parse(t, text))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.close)
	for i := range b.episodes {
		b.reset(i, uint64(i))
	}
	return b
}

func draw(b *batch, rand *dmath.Rand) {
	for i := range b.actions {
		b.actions[i] = float32(rand.IntN(len(b.row[i%len(b.row)].Values)))
	}
}

func mustStep(t testing.TB, b *batch) {
	if err := b.check(); err != nil {
		t.Fatal(err)
	}
	if err := b.step(); err != nil {
		t.Fatal(err)
	}
}

// A mimic makes in a trial the moves that a learner made in a batch.
type mimic struct {
	hands   *agent.Hands
	actions []action
	moves   [][]float32 // by tick
	views   []any
}

func (m *mimic) Act(f agent.Frame) []game.Input {
	if m.views = append(m.views, f.View); f.Tick < len(m.moves) {
		for i, a := range m.actions {
			m.hands.Hold(a.Name, a.value(m.moves[f.Tick][i]))
		}
	}
	return m.hands.Inputs()
}

// Classic has freezes, and judges presses by their times.
func TestABatchPlaysTheSameGameAsATrial(t *testing.T) {
	const classic = `"game": "fortress", "params": {"duration": "1m", "tapper.enabled": "true"}`
	for name, text := range map[string]string{
		"alone":            `{` + classic + `}`,
		"with an expert":   `{` + classic + `, "learners": [{"name": "player", "holds": ["pilot"]}], "frame_skip": 3}`,
		"with random":      `{` + classic + `, "learners": [{"name": "player", "holds": ["manager"]}], "agents": {"": "random", "tapper": "idle"}}`,
		"part of a role":   `{"game": "fortress", "preset": "youturn", "learners": [{"name": "player", "holds": ["missile"]}], "rewards": {"": {"total": 1, "points": 0}}}`,
		"without shortcut": `{"game": "patrol", "params": {"troops": "2", "hold_at": "5"}, "learners": [{"name": "player", "holds": ["blue"]}], "agents": {"red": "random"}}`,
	} {
		t.Run(name, func(t *testing.T) {
			b, rand := start(t, text), dmath.NewRand(1, 0)
			l, e := b.learners[0], &b.episodes[0]
			m := &mimic{hands: agent.NewHands(l.role), actions: l.Actions}
			views, earned := map[int][]float32{0: slices.Clone(b.views)}, 0.0
			for b.over[0] == 0 {
				draw(b, &rand)
				mustStep(t, b)
				m.moves = append(m.moves, slices.Repeat([][]float32{slices.Clone(b.actions)}, b.frameSkip)...)
				views[e.tick], earned = slices.Clone(b.views), earned+b.rewards[0]
			}

			spec, options := trial.Spec{Config: b.setup.Config, Lockstep: true}, trial.Options{Agents: map[string]agent.Agent{l.role.Name: m}}
			for _, s := range b.seats {
				spec.Seats = append(spec.Seats, trial.AgentSeat(s.role, s.kind.Name))
			}
			played, err := trial.New(spec, games, options)
			if err != nil {
				t.Fatal(err)
			}
			want := played.Run(t.Context())
			if got := e.state.Scores(); !maps.Equal(got, want.Scores) || e.tick != want.Ticks || earned != got[game.Total] || earned == 0 {
				t.Errorf("earned %v in %d ticks, with the scores %v; the trial gave %+v", earned, e.tick, got, want)
			}
			packed := make([]float32, len(l.Features))
			for tick, got := range views {
				if b.packer.Pack(l.role, m.views[tick], packed); !slices.Equal(got, packed) {
					t.Fatalf("tick %d: the view is %v, and in the trial %v", tick, got, packed)
				}
			}
		})
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	play := func(threads string) *batch {
		b, rand := start(t, `{"game": "fortress", "games": 400, "threads": `+threads+`, "learners": [{"name": "player", "holds": ["manager"]}]}`), dmath.NewRand(1, 0)
		for range 30 {
			draw(b, &rand)
			mustStep(t, b)
		}
		return b
	}
	one, three := play("1"), play("3")
	if three.crew.helpers != 2 || !slices.Equal(one.views, three.views) || !slices.Equal(one.rewards, three.rewards) {
		t.Errorf("%d threads played differently from one", three.crew.helpers+1)
	}
}

func TestACommandHappensOnceAStep(t *testing.T) {
	actions, err := newActions(game.Spec{Controls: []game.Control{{Name: "gun.fire", Kind: game.Command}}}, game.Role{Controls: []string{"gun.fire"}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	e, l := &episode{held: []float64{0}}, &learner{Actions: actions}
	var got []game.Input
	for i, x := range []float32{1, 1, 0} {
		got = e.act(l, []float32{x}, game.Millis(i), got)
	}
	if want := []game.Input{{Control: "gun.fire", At: 0}, {Control: "gun.fire", At: 1}}; !reflect.DeepEqual(got, want) {
		t.Errorf("inputs = %v, want %v", got, want)
	}
}

func TestBadOrders(t *testing.T) {
	const pilot = `"game": "fortress", "learners": [{"name": "player", "holds": ["pilot"]}]`
	for text, want := range map[string]string{
		`{"game": "fortres"}`:                      `did you mean "fortress"?`,
		`{"game": "fortress", "games": 0}`:         "from 1 to 65536 games",
		`{"game": "fortress", "frame_skip": 0}`:    "frame_skip must be from 1",
		`{"game": "fortress", "threads": -1}`:      "-1 threads",
		`{` + pilot + `, "agents": {"": "exprt"}}`: `did you mean "expert"?`,

		`{"game": "fortress", "agents": {"": "nobody"}}`:                                  `no agent "nobody"`,
		`{` + pilot + `, "agents": {"pilot": "idle"}}`:                                    `no role "pilot"; choose from: manager`,
		`{"game": "fortress", "rewards": {"": {"kills": 1}}}`:                             `no score "kills"`,
		`{"game": "fortress", "rewards": {"": {}}}`:                                       "names no score",
		`{"game": "fortress", "rewards": {"pilot": {"points": 1}}}`:                       `unknown learner "pilot"`,
		`{"game": "fortress", "learners": [{"name": "a", "holds": ["pilt"]}]}`:            `did you mean "pilot"?`,
		`{"game": "fortress", "learners": [{"name": "a", "holds": []}]}`:                  "holds no controls",
		`{"game": "fortress", "learners": [{"name": "a"}, {"name": "b"}]}`:                `both "a" and "b" hold ship.turn`,
		`{"game": "patrol", "learners": [{"name": "a", "holds": ["trainer"]}]}`:           "none of these is one: trainer.gather",
		`{"game": "patrol", "params": {"troops": "100"}, "games": 65536, "learners": []}`: "a batch holds at most",
	} {
		if _, err := newBatch(games, parse(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: err = %v, want %q", text, err, want)
		}
	}
}

func message(kind byte, body string) string {
	return string(binary.NativeEndian.AppendUint32([]byte{kind}, uint32(len(body)))) + body
}

func stepMessage(actions ...float32) string { return message(stepKind, string(bytesOf(actions))) }

const openPatrol = `{"game": "patrol", "params": {"panic_at": "2"}, "games": 2, "frame_skip": 1, "rewards": {"": {"total": 1}}}`

func TestARefusalChangesNothing(t *testing.T) {
	var in, out bytes.Buffer
	exchanges := [][2]string{
		{stepMessage(), "e" + `a message of kind 's' is unknown, or out of turn`},
		{message(openKind, `{"continuous": "yes"}`), "e" + "continuous cannot take this string"},
		{message(openKind, openPatrol), "a" + `{"learners":[{"name":"red.1"`},
		{message(scoresKind, `{"games": [1]}`), "e" + "environment 1: the game has not been reset"},
		{stepMessage(0, 0, 0, 0), "e" + "environment 0: the game has not been reset"},
		{message(resetKind, `{"games": [2], "seeds": [1]}`), "e" + "the batch has only the games from 0 to 1"},
		{message(resetKind, `{"games": [0, 1], "seeds": [1]}`), "e" + "there are 1 seeds for 2 games"},
		{message(resetKind, `{"games": [0, 1], "seeds": [1, 2]}`), "a"},
		{stepMessage(1), "e" + "the actions take 16 bytes, not 4"},
		{stepMessage(1, 1, 1, 1.5), "e" + "environment 1: the action for blue.1.walk is a whole number from 0 to 2, not 1.5"},
		{stepMessage(1, 0, 1, 2), "a" + string(bytesOf([]float64{1, 1, 2, 2}))},
		{message(scoresKind, `{"games": [0, 1]}`), "a" + `[{"ticks":1,"scores":{"total":1}},{"ticks":1,"scores":{"total":2}}]`},
	}
	for _, x := range exchanges {
		in.WriteString(x[0])
	}
	if err := Serve(games, &in, &out); err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewReader(&out)
	if greeting, _ := answers.ReadString('\n'); greeting != `{"games":["fortress","patrol"],"protocol":1}`+"\n" {
		t.Errorf("greeting = %q", greeting)
	}
	for _, x := range exchanges {
		head, _ := io.ReadAll(io.LimitReader(answers, 5))
		body, _ := io.ReadAll(io.LimitReader(answers, int64(binary.NativeEndian.Uint32(head[1:]))))
		if got := string(head[:1]) + string(body); !strings.HasPrefix(got, x[1]) {
			t.Errorf("%q was answered with %q, want %q", x[0], got, x[1])
		}
	}
}

func TestWhatEndsServing(t *testing.T) {
	step := stepMessage(0, 0, 0, 0)
	for in, want := range map[string]string{
		"hello\n": "over the limit",
		step[:9]:  "cut short",
		message(openKind, openPatrol) + message(resetKind, `{"games": [0, 1], "seeds": [7, 8]}`) + step + step: "seed 7, tick 2: panic: patrol was told to",
	} {
		if err := Serve(games, strings.NewReader(in), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: err = %v, want %q", in, err, want)
		}
	}
}

func TestSteppingDoesNotAllocate(t *testing.T) {
	b, rand := start(t, `{"game": "fortress", "preset": "youturn", "games": 256, "threads": 2}`), dmath.NewRand(1, 0)
	if n := testing.AllocsPerRun(200, func() { draw(b, &rand); mustStep(t, b) }); n != 0 {
		t.Errorf("a step allocates %v times", n)
	}
}

func BenchmarkTick(bench *testing.B) {
	for _, preset := range fortress.Game().Presets {
		bench.Run(preset.Name, func(bench *testing.B) {
			b := start(bench, `{"game": "fortress", "preset": "`+preset.Name+`", "params": {"duration": "4h"}, "games": 1024, "threads": 1}`)
			rand, drawn := dmath.NewRand(1, 0), make([][]float32, 61)
			for i := range drawn {
				draw(b, &rand)
				drawn[i] = slices.Clone(b.actions)
			}
			for i := 0; bench.Loop(); i++ {
				b.actions = drawn[i%len(drawn)]
				mustStep(bench, b)
			}
			bench.ReportMetric(float64(bench.Elapsed().Nanoseconds())/float64(bench.N*len(b.episodes)), "ns/tick")
		})
	}
}
