package tactics

import (
	"fmt"
	"strings"

	"github.com/drillhall/drillhall/game/figure"
)

// bounds returns the ends of a rule's range of one cue. An open end is nil.
func (r *rule) bounds(c int) (low, high any) {
	cuts := cues[c].cuts
	if r.low[c] > 0 {
		low = cuts[r.low[c]-1]
	}
	if r.high[c] <= len(cuts) {
		high = cuts[r.high[c]-1]
	}
	return low, high
}

// hands returns the mean steering and pedal of the ticks that kept to the rule.
func (r *rule) hands() (steering, pedal float64) {
	ticks := r.seen.ticks[r.decision]
	if decisions[r.decision] != Forward {
		steering = r.seen.steering[r.decision] / ticks
	}
	return steering, r.seen.pedal[r.decision] / ticks
}

// Table lists the rules, each with the share of the ticks that it covered and the
// share of those in which the driver did as it says.
func (r *Rules) Table() *figure.Table {
	table, all := &figure.Table{Columns: []figure.Column{{Label: "Rule"}}}, 0.0
	for _, c := range cues {
		table.Columns = append(table.Columns, figure.Column{Label: c.label})
	}
	table.Columns = append(table.Columns, figure.Column{Label: "Decision"}, figure.Column{Label: "Covers (%)", Decimals: 1}, figure.Column{Label: "Kept to (%)", Decimals: 1})
	for _, rule := range r.rules {
		all += sum(rule.seen.ticks)
	}
	for i, rule := range r.rules {
		row := []any{i + 1}
		for c := range cues {
			switch low, high := rule.bounds(c); {
			case low == nil && high == nil:
				row = append(row, "any")
			case low == nil:
				row = append(row, fmt.Sprint("under ", high))
			case high == nil:
				row = append(row, fmt.Sprint(low, " or more"))
			default:
				row = append(row, fmt.Sprint(low, " to ", high))
			}
		}
		ticks := sum(rule.seen.ticks)
		table.Add(append(row, string(decisions[rule.decision]), 100*ticks/all, 100*rule.seen.ticks[rule.decision]/ticks)...)
	}
	return table
}

// Script returns an agent, in Starlark, that drives by the rules.
func (r *Rules) Script() string {
	var rows strings.Builder
	for _, rule := range r.rules {
		rows.WriteString("    (")
		for c := range cues {
			low, high := rule.bounds(c)
			fmt.Fprintf(&rows, "%-16s", strings.ReplaceAll(fmt.Sprintf("(%v, %v),", low, high), "<nil>", "None"))
		}
		steering, pedal := rule.hands()
		fmt.Fprintf(&rows, "%q, %5.2f, %5.2f),\n", decisions[rule.decision], steering, pedal)
	}
	return fmt.Sprintf(script, r.Fit.LearntRuns, &rows)
}

const script = `# An agent for the game driving, with rules found in %d recorded games.
#
# The first rule that fits is used. A range includes its first end and not its
# second, and None is no end. Bearings are in degrees to the right of the heading.
# The rules are for an obstacle on the right, and are mirrored for one on the left.
RULES = [
    # danger         obstacle's      goal's bearing  decision, steering, pedal
%s]

def within(value, ends):
    low, high = ends
    return (low == None or value >= low) and (high == None or value < high)

def act(frame, memory):
    now = frame["view"]["measures"]
    obstacle = now.get("bearing", 180)
    side = -1 if obstacle < 0 else 1
    for danger, bearing, goal, _, steering, pedal in RULES:
        if within(now["danger"], danger) and within(side * obstacle, bearing) and within(side * now["goal_bearing"], goal):
            return {"car.steer": side * steering, "car.pedal": pedal}
    return {}
`
