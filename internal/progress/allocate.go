package progress

import (
	"reflect"
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
)

// The seed's streams.
const (
	listStreams = 16      // from 0, this many for each version: one for each stratum
	orderStream = 1 << 16 // and on, by condition
	placeStream = 1 << 32 // and on, by team
)

// count notes an assignment. Everyone in a condition uses up its earliest place
// on their stratum's list, however they came to it, unless they replace another.
func (a *arm) count(e *ledger.Entry) {
	on := listOf(e.Assigned)
	switch by := e.Assigned.By; {
	case by == ledger.RandomTeam && !a.whole[e.Team]:
		a.whole[e.Team] = true
		a.drawn[on] += len(a.People()) // even if agents fill some of it
	case by == ledger.RandomPerson || by == ledger.Invited:
		a.drawn[on]++
	}
}

func listOf(a *ledger.Assignment) list { return list{max(a.List, 1), a.Stratum} }

// SameList reports whether an amendment can go on with a study's random list.
func SameList(old, amended *study.Study) bool {
	return reflect.DeepEqual(old.Assignment, amended.Assignment) && slices.EqualFunc(old.Conditions, amended.Conditions, func(a, b *study.Condition) bool {
		return a.Teams == b.Teams && len(a.People()) == len(b.People())
	})
}

// draw returns the assignment of one person or one whole team, to the first
// place on their stratum's list that is unused and whose arm is open. The seed
// fixes the list. It is in permuted blocks, each being the fewest whole teams
// that are in proportion to the quotas, as many times over as the study says.
func (s *Study) draw(people []*Person, open func(*arm) bool) (*ledger.Assignment, bool) {
	if !slices.ContainsFunc(s.arms, open) {
		return nil, false
	}
	assignment := s.stratify(people)
	assignment.By = ledger.RandomPerson
	if s.plan.TeamsFirst() {
		assignment.By = ledger.RandomTeam
	}

	divisor := 0
	for _, a := range s.arms {
		divisor = gcd(divisor, a.Teams)
	}
	var block []*arm
	on := listOf(assignment)
	used := map[*arm]int{}
	for _, a := range s.arms {
		places, size := a.Teams/divisor*s.plan.Assignment.Block, len(a.People())
		used[a] = a.drawn[on]
		if s.plan.TeamsFirst() {
			used[a] = (used[a] + size - 1) / size
		} else {
			places *= size
		}
		block = append(block, slices.Repeat([]*arm{a}, places)...)
	}

	rand := dmath.NewRand(s.plan.Seed, uint64(on.stratum)+listStreams*uint64(on.version-1))
	a, number, position := nextPlace(rand, block, used, open)
	assignment.Condition, assignment.Block, assignment.Position = a.Name, number, position
	return assignment, true
}

// nextPlace walks a list of permuted blocks to the first open place that is not
// used, and counts blocks and positions from 1. Something in block must be open.
func nextPlace[T comparable](rand dmath.Rand, block []T, used map[T]int, open func(T) bool) (place T, number, position int) {
	for number = 1; ; number++ {
		dmath.Shuffle(&rand, block)
		for i, place := range block {
			if used[place]--; used[place] < 0 && open(place) {
				return place, number, i + 1
			}
		}
	}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// stratify begins an assignment, with the stratum of some people's mean baseline.
func (s *Study) stratify(people []*Person) *ledger.Assignment {
	rules := s.plan.Assignment
	if len(rules.Cuts) == 0 {
		return &ledger.Assignment{List: s.version.List}
	}
	var baselines []float64
	for _, p := range people {
		if baseline, ok := p.baseline(rules); ok {
			baselines = append(baselines, baseline)
		}
	}
	if len(baselines) == 0 {
		return &ledger.Assignment{List: s.version.List} // those with none have a list of their own
	}
	assignment := &ledger.Assignment{List: s.version.List, Stratum: 1, Baseline: new(mean(baselines))}
	for _, cut := range rules.Cuts {
		if *assignment.Baseline >= cut {
			assignment.Stratum++
		}
	}
	return assignment
}

func (p *Person) baseline(rules study.Assignment) (float64, bool) {
	if rules.FromRoster && p.Baseline != nil {
		return *p.Baseline, true
	}
	var scores []float64
	for _, old := range p.past {
		if score, ok := old.Scores[rules.Baseline]; ok && old.Step.Session == 0 && old.Step.Kind == study.Test {
			scores = append(scores, score)
		}
	}
	return mean(scores), len(scores) > 0
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

// nextOrder returns the order of steps for an arm's next new team. Orders come
// in permuted blocks too, and one whose team fell apart unplayed comes again.
func (s *Study) nextOrder(a *arm) int {
	used, block := map[int]int{}, make([]int, len(a.Orders))
	for i := range block {
		block[i] = i
	}
	for _, t := range a.teams {
		if t.counts() {
			used[t.Order]++
		}
	}
	rand := dmath.NewRand(s.plan.Seed, orderStream+uint64(a.index))
	order, _, _ := nextPlace(rand, block, used, func(int) bool { return true })
	return order
}
