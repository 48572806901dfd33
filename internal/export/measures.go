package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/figure"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/tabulate"
	"github.com/drillhall/drillhall/recording"
)

// writeMeasures adds a table for each game that was played and declares some.
func (e *exporter) writeMeasures(ctx context.Context) error {
	for _, g := range e.Games {
		if g.Measures == nil {
			continue
		}
		if err := e.measure(ctx, g); err != nil {
			return err
		}
	}
	return nil
}

func (e *exporter) measure(ctx context.Context, g game.Game) error {
	series := e.seriesOf(g.Name)
	if series == nil {
		return nil
	}
	columns := []column{attemptColumn}
	for _, m := range g.Measures.Columns {
		c := column{m.Name, numberKind, m.Unit, m.Doc}
		if m.Text {
			c.kind = textKind
		}
		columns = append(columns, c)
	}
	t, err := e.create(MeasuresTable+"_game-"+g.Name, columns)
	if t == nil {
		return err
	}
	for _, plays := range series {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		rows, err := g.Measures.Of(plays)
		if err != nil {
			e.omit(fmt.Sprintf("the table %s lacks the rows of %d attempts, from %s", t.name, len(plays), plays[0].Name), err)
			continue
		}
		for i, row := range rows {
			cells := []cell{{text: plays[i].Name}}
			for _, value := range row {
				cells = append(cells, cellOf(value))
			}
			t.add(cells)
		}
	}
	return nil
}

// seriesOf groups a game's attempts that count by who played them, with practice apart from tests.
func (e *exporter) seriesOf(name string) (series [][]figure.Play) {
	places := map[[2]string]int{}
	for _, s := range e.studies {
		for _, a := range s.Attempts {
			if a.Plan.Game != name || a.Status() != recording.Completed || a.Erased || a.Substituted() {
				continue
			}
			p := e.playOf(a)
			key := [2]string{p.Player, a.Plan.Kind}
			if _, ok := places[key]; !ok {
				places[key], series = len(series), append(series, nil)
			}
			series[places[key]] = append(series[places[key]], p)
		}
	}
	return series
}

func (e *exporter) playOf(a *ledger.Attempt) figure.Play {
	var people []string
	for _, seat := range a.Plan.Cast {
		if seat.Participant != "" && !seat.Coaches() {
			people = append(people, seat.Participant)
		}
	}
	slices.Sort(people)
	return figure.Play{
		Player: cmp.Or(strings.Join(people, " + "), a.Team.String()), Name: a.ID, Scores: a.Result.Scores, Recording: e.store.Path(a.Recording),
		Trace: func(columns ...string) (figure.Trace, error) {
			trace, err := tabulate.ReadTrace(e.store.Path(a.Recording), columns...)
			if onDisk, ok := errors.AsType[*fs.PathError](err); ok {
				err = onDisk.Err // the manifest travels, so it has no path of this machine
			}
			if err != nil {
				err = fmt.Errorf("%s: %w", a.Recording, err)
			}
			return trace, err
		},
	}
}
