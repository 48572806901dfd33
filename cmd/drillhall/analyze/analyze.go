// Package analyze is the command that applies the driving paper's measures to files.
//
//nolint:misspell // the package has the command's name
package analyze

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/drillhall/drillhall/cli"
	"github.com/drillhall/drillhall/game/figure"
)

// Command returns it.
func Command() cli.Command {
	return cli.Command{Name: "analyze", Help: "Measure tactics in the driving game.", Flags: &struct {
		DMR    dmrCmd    `cmd:"" name:"dmr" help:"Compare the steering of runs with that of the first." example:"analyze dmr steering.csv --dead-zone 10"`
		Danger dangerCmd `cmd:"" help:"Draw success, limits, danger and decisions from recordings." example:"analyze danger recordings --out danger.html"`
		Rules  rulesCmd  `cmd:"" help:"Find the rules that recorded games were driven by, and make an agent of them." example:"analyze rules recordings --out driver.star"`
	}{}}
}

func printTable(t *figure.Table) error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	cells := make([]string, len(t.Columns))
	line := func() { fmt.Fprintln(w, strings.TrimRight(strings.Join(cells, "\t"), "\t")) }
	for i, c := range t.Columns {
		cells[i] = c.Label
	}
	line()
	for _, row := range t.Rows {
		for i, cell := range row {
			switch cell := cell.(type) {
			case nil:
				cells[i] = ""
			case float64:
				cells[i] = strconv.FormatFloat(cell, 'f', t.Columns[i].Decimals, 64)
			default:
				cells[i] = strings.Join(strings.Fields(fmt.Sprint(cell)), " ")
			}
		}
		line()
	}
	return w.Flush()
}
