package game_test

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/google/go-cmp/cmp"
)

type params struct {
	Duration time.Duration `param:"duration" range:"1s..1h"`
	Ship     struct {
		Speed  float64  `param:"speed" range:"0..50" unit:"px/tick"`
		Lives  int      `param:"lives" range:"1..9"`
		StartX *float64 `param:"start_x"`
		Armed  bool     `param:"armed"`
	} `param:"ship"`
	Awards []int `param:"awards" range:"0..100"`
	Fines  []int `param:"fines"`
}

// rules keeps the parameters that it was made from.
type rules struct {
	game.Rules
	params
}

func (rules) Spec() game.Spec { return game.Spec{} }

func toy() game.Game {
	defaults := params{Duration: time.Minute, Awards: []int{3, 2, 1}}
	defaults.Ship.Lives = 3
	return game.Game{Name: "toy", Version: 2, Presets: []game.Preset{
		game.NewPreset("plain", "", defaults, func(p params) (game.Rules, error) { return rules{params: p}, nil }),
	}}
}

func TestConfigure(t *testing.T) {
	g := toy()
	setup, err := g.Configure("", map[string]string{"duration": "1,5 Min", "ship.start_x": "0,0", "ship.armed": "Yes", "awards": "[9, 8]"})
	if err != nil {
		t.Fatal(err)
	}
	got := setup.Rules.(rules).params
	if got.Duration != 90*time.Second || *got.Ship.StartX != 0 || !got.Ship.Armed || got.Ship.Lives != 3 || got.Awards[1] != 8 {
		t.Errorf("params = %+v", got)
	}
	want := map[string]string{"duration": "1m30s", "ship.speed": "0", "ship.lives": "3", "ship.start_x": "0", "ship.armed": "true", "awards": "9,8", "fines": ""}
	if diff := cmp.Diff(want, setup.Config.Params); diff != "" {
		t.Error(diff)
	}

	plain, err := g.Configure("plain", nil)
	if _, set := plain.Config.Params["ship.start_x"]; err != nil || set || plain.Config.Params["awards"] != "3,2,1" {
		t.Errorf("setting values changed the defaults: %v, %v", plain.Config.Params, err)
	}
}

func TestAListCanBeEmptyOnlyIfItsDefaultIs(t *testing.T) {
	for _, none := range []string{"", "[]", "[ ]"} {
		setup, err := toy().Configure("", map[string]string{"fines": none})
		if err != nil || len(setup.Rules.(rules).Fines) > 0 {
			t.Errorf("fines=%q: %v", none, err)
		}
		if _, err := toy().Configure("", map[string]string{"awards": none}); err == nil || !strings.Contains(err.Error(), "at least one item") {
			t.Errorf("awards=%q: %v", none, err)
		}
	}
}

func TestConfigureReportsEveryMistake(t *testing.T) {
	_, err := toy().Configure("", map[string]string{
		"awards": "1,x", "duration": "180", "ship.armed": "maybe", "ship.lives": "2.5", "ship.sped": "1", "ship.speed": "51", "ship.start_x": "NaN",
	})
	want := `awards is a list with commas between its items, each of which must be a whole number, not "x"
duration must be a time with its unit, such as 250ms, 30s or 3m, not "180"
ship.armed must be true or false, not "maybe"
ship.lives must be a whole number, not "2.5"
toy (preset plain) has no parameter "ship.sped"; did you mean "ship.speed"? choose from: duration, ship.speed, ship.lives, ship.start_x, ship.armed, awards, fines
ship.speed must be from 0 to 50 px/tick, not 51
ship.start_x must be a number, with a point before any decimals, not "NaN"`
	if err == nil || err.Error() != want {
		t.Errorf("got:\n%v\nwant:\n%s", err, want)
	}
	if blamed, ok := errors.AsType[*game.ParamError](err); !ok || blamed.Name != "awards" {
		t.Errorf("the first mistake blames %+v", blamed)
	}
}

func TestLoadRefusesOtherRules(t *testing.T) {
	_, err := game.Catalog{toy()}.Load(game.Config{Game: "toy", Version: 1})
	if v, ok := errors.AsType[*game.VersionError](err); !ok || v.Want != 1 || v.Have != 2 {
		t.Errorf("err = %v", err)
	}
}

func TestCheck(t *testing.T) {
	button, axis := game.Control{Kind: game.Button}, game.Control{Kind: game.Axis}
	say := game.Control{Kind: game.Command, Args: []game.Arg{{Name: "text", Type: game.TextArg}}}
	args := func(text string) game.Input { return game.Input{Args: json.RawMessage(text)} }
	for _, tt := range []struct {
		name    string
		control game.Control
		input   game.Input
		want    string
	}{
		{"button down", button, game.Input{Value: 1}, ""},
		{"button half down", button, game.Input{Value: 0.5}, "0 or 1"},
		{"button with arguments", button, args(`{}`), "no arguments"},
		{"axis at its end", axis, game.Input{Value: -1}, ""},
		{"axis past its end", axis, game.Input{Value: 1.01}, "-1 to 1"},
		{"axis not a number", axis, game.Input{Value: math.NaN()}, "-1 to 1"},
		{"command", say, args(`{"text": "hello"}`), ""},
		{"argument missing", say, game.Input{}, `needs the text argument "text"`},
		{"argument of another type", say, args(`{"text": 1}`), `needs the text argument "text"`},
		{"argument too many", say, args(`{"text": "", "loud": true}`), `no argument "loud"`},
		{"arguments in a list", say, args(`["hello"]`), "JSON object"},
	} {
		err := tt.control.Check(tt.input)
		if (err == nil) != (tt.want == "") || err != nil && !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: err = %v, want %q", tt.name, err, tt.want)
		}
	}
}

func TestHears(t *testing.T) {
	role := game.Role{Controls: []string{"allied.12.move"}}
	for audience, want := range map[game.Audience]bool{
		game.Everyone: true, "allied": true, "allied.12": true,
		game.Nobody: false, "axis": false, "allied.1": false, "all": false,
	} {
		if got := role.Hears(audience); got != want {
			t.Errorf("Hears(%q) = %v", audience, got)
		}
	}
}

func TestLatchKeepsAShortPress(t *testing.T) {
	var l game.Latch
	presses := []bool{l.Set(-1), l.Set(-0.5), l.Set(0)}
	ticks := []float64{l.Take(), l.Take()}
	l.Set(1)
	ticks = append(ticks, l.Take(), l.Take())
	l.Set(0)
	ticks = append(ticks, l.Take())
	if !cmp.Equal(presses, []bool{true, false, false}) || !cmp.Equal(ticks, []float64{-1, 0, 1, 1, 0}) {
		t.Errorf("presses = %v, ticks = %v", presses, ticks)
	}
}
