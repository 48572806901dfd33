package analyze

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game/figure"
	"github.com/drillhall/drillhall/games/driving"
	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/tabulate"
	"github.com/drillhall/drillhall/recording"
)

// A maker is a sort of player. One's games are never pooled with another's.
type maker int

const (
	people maker = iota
	standIns
	agents
)

func (m maker) String() string { return [...]string{"people", "a pilot’s bots", "agents"}[m] }

type played struct {
	figure.Play
	header recording.Header
	by     maker
}

// errUnfit marks a recording that a folder may well hold, and that cannot be analysed.
var errUnfit = errors.New("cannot be analysed")

// readAll returns the games in the order given, and a folder's in the order of play.
func readAll(ctx context.Context, paths []string) (all []played, err error) {
	seen := map[[2]string]recording.Header{} // by study and attempt
	for _, path := range paths {
		var found []played
		if info, err := os.Stat(path); err != nil {
			return nil, err
		} else if !info.IsDir() {
			p, err := read(path)
			if err != nil {
				return nil, err
			}
			found = []played{p}
		} else if found, err = readFolder(ctx, path); err != nil {
			return nil, err
		}
		// A game that a server ran counts once, however often it is named or copied.
		for _, p := range found {
			if h := p.header; h.Study != nil {
				id := [2]string{h.Study.Name, h.Attempt}
				if first, again := seen[id]; again && first.Started.Equal(h.Started) && first.Seed == h.Seed {
					continue
				} else if again {
					return nil, fmt.Errorf("%s: two games are %s of the study %s, so they come from two data folders, whose pseudonyms mean different people; name one", path, h.Attempt, h.Study.Name)
				}
				seen[id] = h
			}
			all = append(all, p)
		}
	}
	tellStudiesApart(all)
	return all, nil
}

// tellStudiesApart keeps people from being merged, since each data folder has a P0001.
func tellStudiesApart(games []played) {
	studies := map[string]bool{}
	for _, g := range games {
		if s := g.header.Study; s != nil {
			studies[s.Name] = true
		}
	}
	for i, g := range games {
		if s := g.header.Study; s != nil && len(studies) > 1 {
			games[i].Player = fmt.Sprintf("%s of %s", g.Player, s.Name)
		}
	}
}

func readFolder(ctx context.Context, root string) (found []played, err error) {
	unfit := 0
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(name, recording.Ext) {
			return cmp.Or(err, ctx.Err())
		}
		switch p, err := read(filepath.Join(root, name)); {
		case errors.Is(err, errUnfit) || errors.Is(err, recording.ErrEmpty) || err == nil && p.header.Parent != nil:
			unfit++
		case err != nil:
			return err
		default:
			found = append(found, p)
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case found == nil:
		return nil, fmt.Errorf("%s holds no completed game of driving in a file whose name ends in %s", root, recording.Ext)
	case unfit > 0:
		fmt.Fprintf(os.Stderr, "%s: left out %d of %d recordings, which are unfinished, branches, of another game, or partly by an agent in a person's place.\n", root, unfit, unfit+len(found))
	}
	slices.SortStableFunc(found, func(a, b played) int {
		s, t := cmp.Or(a.header.Study, &recording.Study{}), cmp.Or(b.header.Study, &recording.Study{})
		return cmp.Or(cmp.Compare(s.Name, t.Name), cmp.Compare(a.Player, b.Player), s.Session-t.Session, s.Trial-t.Trial,
			a.header.Started.Compare(b.header.Started), cmp.Compare(a.header.Seed, b.header.Seed))
	})
	return found, nil
}

func read(path string) (played, error) {
	r, err := recording.Open(path)
	if err != nil {
		return played{}, fmt.Errorf("%s: %w", path, err)
	}
	defer r.Close()
	if name := driving.Game().Name; r.Header.Game != name {
		return played{}, fmt.Errorf("%s %w: it is a game of %s, not of %s", path, errUnfit, r.Header.Game, name)
	}
	if err := r.Skip(); err != nil {
		return played{}, fmt.Errorf("%s: %w", path, err)
	} else if r.Result() == nil || r.Result().Status != recording.Completed {
		return played{}, fmt.Errorf("%s %w: the game was not completed", path, errUnfit)
	}
	for _, seat := range r.Header.Cast {
		if seat.Substitute || seat.Agent == "" && r.Result().Players[seat.Player].Agent != "" {
			return played{}, fmt.Errorf("%s %w: an agent stood in for a person", path, errUnfit)
		}
	}

	p := played{header: r.Header}
	p.Player, p.by = whoPlayed(&r.Header)
	p.Name, p.Agent, p.Scores = filepath.Base(annex.Stem(path)), p.by == agents, r.Result().Scores
	if s := r.Header.Study; s != nil {
		p.Name = fmt.Sprintf("session %d, trial %d", s.Session, s.Trial)
	}
	p.Trace = func(columns ...string) (figure.Trace, error) {
		trace, err := tabulate.ReadTrace(path, columns...)
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
		return trace, err
	}
	return p, nil
}

// whoPlayed counts a game as people's if any of them drove, whoever their partner was.
func whoPlayed(h *recording.Header) (player string, by maker) {
	var names []string
	by = agents
	for _, seat := range slices.DeleteFunc(slices.Clone(h.Cast), recording.Seat.Coaches) {
		name := cmp.Or(seat.Participant, seat.Player)
		switch {
		case seat.Agent == "":
			by = people
		case seat.Participant != "":
			by = min(by, standIns)
		case seat.Agent == "bounded":
			name = "agent bounded, k = " + h.Params["attention"]
		default:
			name = "agent " + seat.Agent
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " + "), by
}

func playsOf(games []played) []figure.Play {
	plays := make([]figure.Play, len(games))
	for i, g := range games {
		plays[i] = g.Play
	}
	return plays
}
