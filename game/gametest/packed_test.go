package gametest

import (
	"math"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/testgame"
)

// badPacker packs patrol with one mistake.
type badPacker struct {
	game.Rules
	flaw string
}

func (p badPacker) Features(game.Role) []game.Feature {
	features := []game.Feature{{Name: "a", High: 1, Doc: "one"}, {Name: "b", High: 1, Doc: "another"}}
	switch p.flaw {
	case "twice":
		features[1].Name = "a"
	case "unbounded":
		features[1].High = float32(math.Inf(1))
	}
	return features
}

func (p badPacker) Pack(_ game.Role, _ any, into []float32) {
	if into[0] = 0; p.flaw == "too high" {
		into[1] = 2
	} else if p.flaw != "unset" {
		into[1] = 1
	}
}

func (p badPacker) New(seed uint64) game.State { return badQuickPacker{p.Rules.New(seed), p} }

type badQuickPacker struct {
	game.State
	rules badPacker
}

func (s badQuickPacker) Pack(role game.Role, into []float32) {
	if s.rules.Pack(role, nil, into); s.rules.flaw == "quick view" {
		into[0] = 1
	}
}

func (s badQuickPacker) Total() float64 {
	if s.rules.flaw == "quick total" {
		return -1
	}
	return s.Scores()[game.Total]
}

func TestSuiteCatchesFlawedPacking(t *testing.T) {
	for flaw, want := range map[string]string{
		"none":        "",
		"twice":       `"a" is declared twice`,
		"unbounded":   "cannot run from 0 to +Inf",
		"too high":    "b is 2, which is not from 0 to 1",
		"unset":       "b is NaN",
		"quick view":  "a is 1 from the state, and 0 from the view",
		"quick total": "the quick total is -1",
	} {
		t.Run(flaw, func(t *testing.T) {
			s := newSuite(t, testgame.Game(), patrolOptions())
			s.setup.Rules = badPacker{s.setup.Rules, flaw}
			err := s.checkFeatures()
			if err == nil {
				err = s.checkPlay(agent.Kind{Name: "random"}, 0)
			}
			if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("err = %v, want %q", err, want)
			}
		})
	}
}
