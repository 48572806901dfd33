package gametest

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/testgame"
)

func patrolOptions() Options {
	return Options{
		Set:    map[string]string{"troops": "2", "duration": "200ms", "hold_at": "10"},
		Golden: "testdata/playthrough.txt",
		Secrets: func(state game.State, role game.Role) {
			if f, ok := state.(*flawed); ok {
				state = f.State
			}
			s := state.(*testgame.State)
			for _, troop := range s.Troops {
				if !s.Sees(role, troop) {
					troop.X += 1000
				}
			}
		},
	}
}

func TestPatrolConforms(t *testing.T) { Run(t, testgame.Game(), patrolOptions()) }

func TestContractCarriesFiftyTroops(t *testing.T) {
	options := patrolOptions()
	options.Set = map[string]string{"troops": "25", "duration": "50ms"}
	if err := newSuite(t, testgame.Game(), options).checkPlay(agent.Kind{Name: "random"}, 0); err != nil {
		t.Error(err)
	}
}

func newSuite(t *testing.T, g game.Game, options Options) *suite {
	t.Helper()
	setup, err := g.Configure("", options.Set)
	if err != nil {
		t.Fatal(err)
	}
	return &suite{game.Catalog{g}, setup, options}
}

// flawed is patrol with one mistake of the kind that the suite is for.
type flawed struct {
	*testgame.State
	flaw    string
	unsaved int
	shared  []int
}

var stepsEver float64

func (f *flawed) Step(inputs []game.Input) game.Outcome {
	f.unsaved++
	stepsEver++
	f.shared[0] = f.Tick + 1
	switch f.flaw {
	case "global":
		f.Distance = stepsEver
	case "unsaved":
		f.Distance = float64(f.unsaved)
	case "changed rule":
		f.Distance++
	}
	return f.State.Step(inputs)
}

func (f *flawed) View(role game.Role) any {
	switch f.flaw {
	case "leak":
		return f.State.View(game.Role{Controls: []string{"trainer.gather"}})
	case "shared view":
		return f.shared
	}
	return f.State.View(role)
}

func (f *flawed) Scores() game.Scores {
	if f.flaw == "undeclared score" {
		return game.Scores{game.Total: 0, "style": 1}
	}
	return f.State.Scores()
}

func (f *flawed) SaveTo(w io.Writer) error {
	state, err := f.Save()
	if f.flaw == "other save" {
		state = []byte("{}")
	}
	_, _ = w.Write(state)
	return err
}

type flawedRules struct {
	game.Rules
	flaw string
}

func (r flawedRules) Spec() game.Spec {
	spec := r.Rules.Spec()
	spec.OneView = r.flaw == "many views"
	return spec
}

func (r flawedRules) wrap(s game.State) *flawed {
	patrol := s.(*testgame.State)
	return &flawed{State: patrol, flaw: r.flaw, shared: []int{patrol.Tick}}
}

func (r flawedRules) New(seed uint64) game.State { return r.wrap(r.Rules.New(seed)) }

func (r flawedRules) Restore(saved []byte) (game.State, error) {
	s, err := r.Rules.Restore(saved)
	return r.wrap(s), err
}

func TestSuiteCatchesFlaws(t *testing.T) {
	t.Setenv("DRILLHALL_UPDATE", "")
	for flaw, want := range map[string]string{
		"none":             "",
		"global":           "not deterministic",
		"unsaved":          "a restored state plays on differently",
		"leak":             "gives away a secret",
		"shared view":      "shares memory with the state",
		"undeclared score": `"style" is not declared`,
		"many views":       "has a view of its own",
		"other save":       "the recorded state differs",
		"changed rule":     "play has changed",
		"invariant":        "tick 0: broken",
	} {
		t.Run(flaw, func(t *testing.T) {
			options := patrolOptions()
			sound := newSuite(t, testgame.Game(), options).setup.Rules
			g := testgame.Game()
			g.Presets = []game.Preset{game.NewPreset("standard", "", struct{}{}, func(struct{}) (game.Rules, error) {
				return flawedRules{sound, flaw}, nil
			})}
			s := newSuite(t, g, Options{})
			if s.options = options; flaw == "invariant" {
				s.options.Invariant = func(game.State) error { return errors.New("broken") }
			}
			err := s.checkPlay(agent.Kind{Name: "random"}, 0)
			if err == nil {
				err = s.checkGolden()
			}
			if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("err = %v, want %q", err, want)
			}
		})
	}
}
