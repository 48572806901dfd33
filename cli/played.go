package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"text/tabwriter"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/recording"
)

// played is one game of the run command, as --json prints it.
type played struct {
	Seed   uint64            `json:"seed"`
	Ticks  int               `json:"ticks"`
	Agents map[string]string `json:"agents"`
	Scores game.Scores       `json:"scores"`

	Conduct map[string]recording.Conduct `json:"conduct"`
	Advice  []recording.Advice           `json:"advice,omitempty"`

	Statistics fmt.Stringer `json:"statistics,omitempty"`
}

func printResults(setup *game.Setup, cast *cast, results []played) error {
	fmt.Printf("%s (%s), played by %v\n", setup.Config.Game, setup.Config.Preset, cast)
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	row := func(first, second any, cell func(score string) string) {
		fmt.Fprintf(w, "%v\t%v\t", first, second)
		for _, score := range setup.Spec.Scores {
			if !score.Measure {
				fmt.Fprintf(w, "%s\t", cell(score.Name))
			}
		}
		fmt.Fprintln(w)
	}
	row("seed", "ticks", func(score string) string { return score })
	for _, r := range results {
		row(r.Seed, r.Ticks, func(score string) string { return fmt.Sprint(r.Scores[score]) })
	}
	if len(results) > 1 {
		row("mean", "", func(score string) string { mean, _ := summarise(results, score); return brief(mean) })
		row("SD", "", func(score string) string { _, sd := summarise(results, score); return brief(sd) })
	}
	if err := w.Flush(); err != nil {
		return err
	}
	for _, r := range results {
		printAdvice(r)
	}
	if len(results) == 1 && results[0].Statistics != nil {
		fmt.Print("\n", results[0].Statistics)
	}
	return nil
}

// brief keeps two decimals of what may be a share, such as that of games won, and one of the rest.
func brief(x float64) string {
	if math.Abs(x) < 1.005 {
		return fmt.Sprintf("%.2f", x)
	}
	return fmt.Sprintf("%.1f", x)
}

func printAdvice(r played) {
	if len(r.Advice) > 0 {
		fmt.Printf("\nAdvice in seed %d\n", r.Seed)
	}
	for _, a := range r.Advice {
		when := fmt.Sprint("tick ", a.Tick)
		if a.After {
			when = "afterwards"
		}
		fmt.Printf("%12s  %s\n", when, actor.Tidy(withUnit(a.Text, a.Evidence)))
	}
}

// reportConduct warns of each agent that missed ticks or had messages refused.
// If any was dropped, the scores are not what was asked for, which is an error.
func reportConduct(cast *cast, results []played) (err error) {
	for _, seat := range cast.seats {
		var all recording.Conduct
		var dropped []played
		for _, r := range results {
			c := r.Conduct[seat.Player]
			if all = all.Add(c); c.Error != "" {
				dropped = append(dropped, r)
			}
		}
		who := seat.Player + "=" + seat.Agent
		warnOfConduct(who, all)
		if len(dropped) > 0 {
			err = errors.Join(err, fmt.Errorf("%s was dropped from %d of %s, and play went on without it. In seed %d:\n%s",
				who, len(dropped), count(len(results), "game"), dropped[0].Seed, dropped[0].Conduct[seat.Player].Error))
		}
	}
	return err
}

func summarise(results []played, score string) (mean, sd float64) {
	n, squares := float64(len(results)), 0.0
	for _, r := range results {
		mean += r.Scores[score] / n
	}
	for _, r := range results {
		squares += (r.Scores[score] - mean) * (r.Scores[score] - mean)
	}
	return mean, math.Sqrt(squares / (n - 1))
}
