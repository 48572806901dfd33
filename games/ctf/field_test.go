package ctf

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/drillhall/drillhall/game"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

// The test map has no border. Its wall runs from x = 80 to 88 and z = 8 to 32, and
// the floor at its bottom right is walled in.
const (
	testHeader = "[pGomas]\npGomas_OBJECTIVE: 14 1\npGomas_SPAWN_ALLIED: 0 4 2 6\npGomas_SPAWN_AXIS: 12 0 14 1\npGomas_COST_MAP: 16 6 m_cost.txt\n[pGomas]\n"
	testRows   = "" +
		"                \n" +
		"          *     \n" +
		"          *     \n" +
		"          *     \n" +
		"              **\n" +
		"              * \n"
)

// A field is a match on the test map, in which no round misses by chance. Each
// side has a soldier, a medic and a field op, who start in the top left corner.
type field struct {
	*state
	t     *testing.T
	heard []string // every event so far, as "allied.1 hit 2"
}

func newField(t *testing.T, preset string, settings ...string) *field {
	t.Helper()
	set := map[string]string{"map": "m", "allied.count": "3", "axis.count": "3", "shot.miss": "0"}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, ":")
		set[key] = value
	}
	setup, err := Game().ConfigureIn(files("m/m.txt", testHeader, "m/m_cost.txt", testRows), preset, set)
	must(t, err)
	f := &field{state: setup.Rules.New(1).(*state), t: t}
	for _, troop := range f.Troops {
		f.put(troop.ID, 0.5, 0.5, 180)
	}
	return f
}

func (f *field) troop(id string) *troop { return &f.Troops[f.r.byName[id]] }

func (f *field) put(id string, x, z, heading float64) *troop {
	t := f.troop(id)
	t.Point = Point{x, z}
	t.turnTo(heading)
	return t
}

func (f *field) view(id string) *View { return f.View(f.r.roles[f.r.byName[id]]).(*View) }

// step plays a tick, with inputs that the platform would have let through.
func (f *field) step(inputs ...game.Input) game.Outcome {
	f.t.Helper()
	for _, in := range inputs {
		control, err := f.r.Spec().Control(in.Control)
		must(f.t, err)
		if in.Presence == "" {
			must(f.t, control.Check(in))
		}
	}
	out := f.Step(inputs)
	for _, e := range out.Events {
		if m, ok := e.Value.(Message); ok {
			e.Value = strings.TrimSpace(fmt.Sprint(m.From, " ", m.Performative, " ", m.Call+m.Content))
		}
		f.heard = append(f.heard, strings.TrimSpace(strings.TrimSuffix(fmt.Sprint(e.To, " ", e.Name, " ", e.Value), "<nil>")))
	}
	return out
}

func (f *field) wait(ticks int) {
	for range ticks {
		f.step()
	}
}

// expect checks the events since it was last called.
func (f *field) expect(want ...string) {
	f.t.Helper()
	if got, want := strings.Join(f.heard, "\n"), strings.Join(want, "\n"); got != want {
		f.t.Errorf("by tick %d the events were:\n%s\nwant:\n%s", f.Tick, got, want)
	}
	f.heard = nil
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func about(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if math.Abs(got-want) > within {
		t.Errorf("%s: got %v, want %v ± %v", what, got, want, within)
	}
}

func hold(control string, value float64) game.Input {
	return game.Input{Control: control, Value: value}
}

func at(control string, x, z float64) game.Input {
	return game.Input{Control: control, Args: fmt.Appendf(nil, `{"x":%v,"z":%v}`, x, z)}
}

func with(control string, args map[string]string) game.Input {
	raw, _ := json.Marshal(args)
	return game.Input{Control: control, Args: raw}
}

func service(control, name string) game.Input {
	return with(control, map[string]string{"service": name})
}

func letter(from, to, performative, content string) game.Input {
	args := map[string]string{"protocol": "p", "conversation": "c"}
	maps.Copy(args, map[string]string{"to": to, "performative": performative, "content": content})
	return with(from+".send", args)
}
