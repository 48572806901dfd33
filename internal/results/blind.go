package results

import (
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/game/figure"
	"github.com/drillhall/drillhall/internal/study"
)

// commonSlots returns those that every condition has, in any of its orders.
func commonSlots(plan *study.Study) map[slot]bool {
	conditions := map[slot]int{}
	for _, c := range plan.Conditions {
		own := map[slot]bool{}
		for _, step := range slices.Concat(plan.Intake, slices.Concat(c.Orders...)) {
			if step.Trial != nil {
				own[slot{step.Trial.Name, string(step.Kind), step.Session, 0}] = true
				own[slot{step.Trial.Name, string(step.Kind), step.Session, step.Number}] = true
			}
		}
		for s := range own {
			conditions[s]++
		}
	}
	common := map[slot]bool{}
	for s, n := range conditions {
		common[s] = n == len(plan.Conditions)
	}
	return common
}

// anonymise numbers the trials in place of their names.
func anonymise(curves []Curve) {
	for i := range curves {
		c := &curves[i]
		c.Trial, c.Game, c.Preset = fmt.Sprint("Task ", i+1), "", ""
	}
}

// depersonalise leaves only what is pooled. How one player drove, or with whom,
// could show their condition.
func depersonalise(galleries []Gallery) {
	for i := range galleries {
		g := &galleries[i]
		g.Figures = slices.DeleteFunc(g.Figures, func(f figure.Figure) bool { return f.Personal })
		for _, f := range g.Figures {
			for j, chart := range f.Charts {
				f.Charts[j].Series = slices.DeleteFunc(chart.Series, func(s figure.Series) bool { return s.Personal })
			}
		}
		if g.Problem != "" {
			g.Problem = "a recording cannot be read"
		}
	}
}
