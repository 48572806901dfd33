package results

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/figure"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/internal/tabulate"
	"github.com/drillhall/drillhall/web"
)

// A Source is what games need to add figures of their own. With the zero one, none does.
type Source struct {
	Games game.Catalog
	Path  func(recording string) string // on disk, from that in the data folder
}

// A Gallery is what one game makes of one set of its games.
type Gallery struct {
	Game    string          `json:"game"` // its title
	Of      string          `json:"of"`   // whose games they are
	Games   int             `json:"games"`
	Figures []figure.Figure `json:"figures"`

	Caution string `json:"caution,omitempty"` // such as that no people played
	Problem string `json:"problem,omitempty"` // why some figure is missing
}

// NewGallery asks a game, which must have figures, for them.
func NewGallery(g game.Game, of string, plays []figure.Play) Gallery {
	figures, err := g.Figures(plays)
	gallery := Gallery{Game: g.Title, Of: of, Games: len(plays), Figures: append([]figure.Figure{}, figures...)}
	if err != nil {
		gallery.Problem, _, _ = strings.Cut(err.Error(), "\n")
	}
	return gallery
}

// An Exhibition is galleries with no study round them.
type Exhibition struct {
	Title     string    `json:"title"`
	Galleries []Gallery `json:"galleries"`
}

// WritePage writes them as one file that needs no other.
func (e *Exhibition) WritePage(w io.Writer) error { return web.SavedResults(w, e.Title, e) }

// galleries returns one for each game's tests in an arm, and then for its practice.
func (s Source) galleries(arm string, games []counted, shown func(slot) bool) (all []Gallery) {
	players := playersOf(games)
	for _, kind := range []struct{ name, plural string }{{string(study.Test), "tests"}, {string(study.Practice), "practice"}} {
		for _, g := range s.Games {
			var plays []figure.Play
			for _, c := range games {
				if p := c.Plan; g.Figures != nil && p.Game == g.Name && p.Kind == kind.name && shown(slot{p.TrialName, p.Kind, p.Session, 0}) {
					plays = append(plays, s.play(c, players[c.unit]))
				}
			}
			if plays != nil {
				all = append(all, NewGallery(g, arm+", "+kind.plural, plays))
			}
		}
	}
	return all
}

// playersOf names each unit by its people's pseudonyms.
func playersOf(games []counted) map[ledger.TeamID]string {
	people := map[ledger.TeamID][]string{}
	for _, g := range games {
		for _, seat := range g.Plan.Cast {
			if seat.Participant != "" && !seat.Coaches() && !slices.Contains(people[g.unit], seat.Participant) {
				people[g.unit] = append(people[g.unit], seat.Participant)
			}
		}
	}
	names := map[ledger.TeamID]string{}
	for unit, all := range people {
		names[unit] = strings.Join(slices.Sorted(slices.Values(all)), " + ")
	}
	return names
}

func (s Source) play(g counted, player string) figure.Play {
	return figure.Play{
		Player: cmp.Or(player, g.unit.String()), Name: fmt.Sprintf("session %d, trial %d", g.Plan.Session, g.Plan.Trial), Scores: g.Result.Scores,
		Trace: func(columns ...string) (figure.Trace, error) {
			trace, err := figure.Trace{}, fs.ErrNotExist
			if g.Recorded() {
				trace, err = tabulate.ReadTrace(s.Path(g.Recording), columns...)
			}
			if onDisk, ok := errors.AsType[*fs.PathError](err); ok {
				err = onDisk.Err // the server's folders are nobody's business
			}
			if err != nil {
				return trace, fmt.Errorf("the recording of attempt %s cannot be read: %w", g.ID, err)
			}
			return trace, nil
		},
	}
}
