package fortress

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/drillhall/drillhall/game"
)

func TestControlsExistWithTheirObjects(t *testing.T) {
	const (
		pilot   = "{pilot [ship.turn ship.thrust missile.fire]}"
		manager = "{manager [mine.identify bonus.points bonus.missiles]}"
	)
	for _, tt := range []struct{ game, want string }{
		{"classic", pilot + " " + manager},
		{"classic mine.enabled=false", pilot + " {manager [bonus.points bonus.missiles]}"},
		{"classic bonus.enabled=false", pilot + " {manager [mine.identify]}"},
		{"classic mine.enabled=false bonus.enabled=false", pilot},
		{"classic tapper.enabled=true", pilot + " " + manager + " {tapper [tapper.tap]}"},
		{"youturn", pilot},
		{"autoturn", "{pilot [ship.thrust missile.fire]}"},
		{"aiming", "{pilot [ship.turn missile.fire]}"},
		{"firing", "{pilot [missile.fire]}"},
		{"turning", "{pilot [ship.turn]}"},
		{"drifting", "{pilot [ship.turn missile.fire]}"},
		{"stopping", "{pilot [ship.turn ship.thrust]}"},
		{"track", "{pilot [ship.turn ship.thrust]}"},
		{"slow-flight", "{pilot [ship.turn ship.thrust]}"},
		{"mines", "{pilot [missile.fire]} {manager [mine.identify]}"},
		{"mines missile.auto_every=10", "{manager [mine.identify]}"},
		{"bonuses", "{manager [bonus.points bonus.missiles]}"},
	} {
		spec, held := configureLine(t, tt.game).Spec, 0
		expect(t, "roles of "+tt.game, fmt.Sprint(spec.Roles), "["+tt.want+"]")
		for _, role := range spec.Roles {
			held += len(role.Controls)
		}
		expect(t, "controls of "+tt.game, len(spec.Controls), held)
	}
}

func TestRefusals(t *testing.T) {
	for _, tt := range []struct{ preset, settings, blamed string }{
		{"classic", "hexagon.small=185", "hexagon.small"},
		{"classic", "control.inner_radius=186", "control.inner_radius"},
		{"classic", "ship.start_x=447", ""},
		{"classic", "ship.start_x=448", "ship.start_x"},
		{"classic", "ship.start_y=448", "ship.start_y"},
		{"classic", "ship.start_x=201", ""},
		{"classic", "ship.start_x=202", "ship.start_x"},
		{"classic", "ship.start_x=223 fortress.enabled=false", ""},
		{"classic", "mine.distance=290", ""},
		{"classic", "mine.distance=291", "mine.distance"},
		{"classic", "mine.distance=291 mine.enabled=false", ""},
		{"classic", "mine.iff_min=400ms", ""},
		{"classic", "mine.iff_min=401ms", "mine.iff_min"},
		{"classic", "mine.letters=A,B,C,D,E,F", ""},
		{"classic", "mine.letters=ABCDEE", "mine.letters"},
		{"classic", "bonus.symbols=##", "bonus.symbols"},
		{"classic", "bonus.symbols=#$%", "bonus.symbols"},
		{"classic", "ship.start_speed=3 ship.start_spread=2", ""},
		{"classic", "ship.start_speed=3 ship.start_spread=2.1", "ship.start_speed"},
		{"firing", "missile.auto_every=6", "ship.can_turn"},
		{"drifting", "ship.start_x=100", "ship.start_x"},
		{"drifting", "ship.start_y=100", "ship.start_y"},
		{"drifting", "ship.start_x=100 ship.start_y=100", ""},
		{"drifting", "hexagon.big=400", "hexagon.big"},
		{"drifting", "field.collision=170", "hexagon.big"},
		{"aiming", "mine.distances=223", ""},
		{"aiming", "mine.distances=100,224", "mine.distances"},
		{"youturn", "hexagon.small=200", "hexagon.small"},
		{"youturn", "hexagon.big=400", "hexagon.big"},
		{"youturn", "spawn.left=550", "spawn.left"},
		{"youturn", "spawn.left=0 spawn.right=100", "spawn.left"},
		{"youturn", "ship.start_x=355 ship.start_y=315", "ship.start_x"},
		{"youturn", "ship.start_y=10", "ship.start_y"},
	} {
		t.Run(tt.preset+" "+tt.settings, func(t *testing.T) {
			_, err := Game().Configure(tt.preset, parseSettings(strings.Fields(tt.settings)))
			blamed := ""
			if bad, ok := errors.AsType[*game.ParamError](err); ok {
				blamed = bad.Name
			} else if err != nil {
				t.Fatal(err)
			}
			if blamed != tt.blamed {
				t.Errorf("got error %v, want blame on %q", err, tt.blamed)
			}
		})
	}
}

// Whatever values are accepted must give a game that ends, with finite numbers
// throughout, in the hands of the expert and of a player who tries everything.
func TestAnyParameters(t *testing.T) {
	t.Parallel()
	const ticks = 300
	for _, preset := range Game().Presets {
		settings, played, examples := anySettings(preset), 0, 200
		if isPartTask(preset) { // they share classic's code
			examples = 25
		}
		for seed := range examples {
			set := settings.Example(seed)
			setup, err := Game().Configure(preset.Name, set)
			if err != nil {
				continue
			}
			played++
			t.Run(fmt.Sprint(preset.Name, "/", seed), func(t *testing.T) {
				defer func(shown string) {
					if r := recover(); r != nil || t.Failed() {
						t.Errorf("with %s: %v", shown, r)
					}
				}(fmt.Sprint(set))
				set["duration"] = (ticks * setup.Spec.Tick).Duration().String()
				short, err := Game().Configure(preset.Name, set)
				if err != nil {
					t.Fatal(err)
				}
				for _, seats := range [][]seat{soloExpert, {{"random", everyControl}}} {
					var last *View
					scores := playGame(t, short, uint64(seed), seats, func(f frame) { last = f.View })
					if _, err := json.Marshal([]any{last, scores}); err != nil {
						t.Error(err)
					}
				}
				if said := coachGame(t, short, uint64(seed), builtIn(t, short, "random", 0)).last; !legible(said) {
					t.Errorf("the coach said %+v", said)
				}
			})
		}
		if played < examples/5 {
			t.Errorf("%s accepted only %d examples of %d", preset.Name, played, examples)
		}
	}
}

// anySettings changes about one parameter in eight. More would seldom fit together.
func anySettings(preset game.Preset) *rapid.Generator[map[string]string] {
	return rapid.Custom(func(t *rapid.T) map[string]string {
		set := map[string]string{}
		for _, p := range rapid.Permutation(preset.Params).Draw(t, "order")[:len(preset.Params)/8] {
			set[p.Name] = anyValue(p).Draw(t, p.Name)
		}
		return set
	})
}

// anyValue favours the ends of a range.
func anyValue(p game.Param) *rapid.Generator[string] {
	var inside *rapid.Generator[string]
	switch p.Type {
	case "switch":
		return rapid.SampledFrom([]string{"true", "false"})
	case "text":
		return rapid.String()
	case "duration":
		low, _ := time.ParseDuration(p.Min)
		high, _ := time.ParseDuration(p.Max)
		inside = rapid.Map(rapid.Int64Range(int64(low), int64(high)), func(n int64) string { return time.Duration(n).String() })
	case "number":
		low, _ := strconv.ParseFloat(p.Min, 64)
		high, _ := strconv.ParseFloat(p.Max, 64)
		inside = rapid.Map(rapid.Float64Range(low, high), func(x float64) string { return fmt.Sprint(x) })
	default: // an integer, which is also a list of one
		low, _ := strconv.Atoi(p.Min)
		high, _ := strconv.Atoi(p.Max)
		inside = rapid.Map(rapid.IntRange(low, high), strconv.Itoa)
	}
	return rapid.OneOf(inside, rapid.Just(p.Min), rapid.Just(p.Max))
}
