package progress

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/study"
)

// Allocate returns the index of the condition for the next person, given how
// many each has, or false if every quota is met.
//
// People are randomised one by one, before teams form, since teams may differ
// in size. The seed fixes a list of places in permuted blocks, each block being
// the fewest whole teams that are in proportion to the quotas. Everyone in a
// condition, however they came to it, uses up its earliest place on the list.
func Allocate(seed uint64, conditions []*study.Condition, enrolled []int) (condition int, ok bool) {
	blocks := 0
	for _, c := range conditions {
		blocks = gcd(blocks, c.Teams)
	}
	var block []int
	for i, c := range conditions {
		block = append(block, slices.Repeat([]int{i}, c.Teams/blocks*len(c.People()))...)
	}

	rand, used := dmath.NewRand(seed, 0), slices.Clone(enrolled)
	for range blocks {
		dmath.Shuffle(&rand, block)
		for _, i := range block {
			if used[i] == 0 {
				return i, true
			}
			used[i]--
		}
	}
	return 0, false
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// Seed returns the seed for an attempt by a condition's nth team. A redo gets a
// new one, or it would repeat what the players have just seen. The result has
// 48 bits, so that R, JavaScript and spreadsheets hold it exactly.
func Seed(studySeed uint64, condition string, team int, slot Slot, attempt int) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %d %d %d %d", studySeed, condition, team, slot.Step, slot.Play, attempt))
	return binary.BigEndian.Uint64(sum[:]) >> 16
}
