package gametest

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/drillhall/drillhall/game"
)

// checkPacked checks the packed form, if there is one, for each usual role and
// for a player who holds them all.
func (c *checker) checkPacked() error {
	packer, ok := c.setup.Rules.(game.Packer)
	if !ok {
		return nil
	}
	all := game.Role{Name: "all"}
	for _, role := range c.setup.Spec.Roles {
		all.Controls = append(all.Controls, role.Controls...)
	}
	for _, role := range append(slices.Clip(c.setup.Spec.Roles), all) {
		if err := checkPacking(packer, c.state, role); err != nil {
			return fmt.Errorf("the packed view of %s: %w", role.Name, err)
		}
	}
	return nil
}

func checkPacking(packer game.Packer, state game.State, role game.Role) error {
	features := packer.Features(role)
	unset := slices.Repeat([]float32{float32(math.NaN())}, len(features))
	packed := slices.Clone(unset)
	packer.Pack(role, state.View(role), packed)
	for i, f := range features {
		if inBounds := packed[i] >= f.Low && packed[i] <= f.High; !inBounds {
			return fmt.Errorf("%s is %v, which is not from %v to %v", f.Name, packed[i], f.Low, f.High)
		}
	}

	quick, ok := state.(game.QuickPacker)
	if !ok {
		return nil
	}
	if got, want := quick.Total(), state.Scores()[game.Total]; got != want {
		return fmt.Errorf("the quick total is %v, and the score %v", got, want)
	}
	direct := slices.Clone(unset)
	quick.Pack(role, direct)
	for i, f := range features {
		if direct[i] != packed[i] {
			return fmt.Errorf("%s is %v from the state, and %v from the view", f.Name, direct[i], packed[i])
		}
	}
	return nil
}

// checkFeatures checks what the spaces of an environment are made from.
func (s *suite) checkFeatures() error {
	packer, ok := s.setup.Rules.(game.Packer)
	if !ok {
		return nil
	}
	for _, role := range s.setup.Spec.Roles {
		features, seen := packer.Features(role), map[string]bool{}
		if len(features) == 0 {
			return errors.New("the packed view of " + role.Name + " has no features")
		}
		for _, f := range features {
			switch bounded := f.Low < f.High && !math.IsInf(float64(f.High-f.Low), 0); {
			case seen[f.Name]:
				return fmt.Errorf("the feature %q is declared twice", f.Name)
			case !columnName.MatchString(f.Name):
				return fmt.Errorf("the name of the feature %q does not match %v", f.Name, columnName)
			case f.Doc == "":
				return fmt.Errorf("the feature %q is not described", f.Name)
			case !bounded:
				return fmt.Errorf("the feature %q cannot run from %v to %v", f.Name, f.Low, f.High)
			}
			seen[f.Name] = true
		}
	}
	return nil
}
