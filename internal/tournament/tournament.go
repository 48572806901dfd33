// Package tournament plays round robins between teams of programs, such as a
// class's coursework. It knows no game, but needs one that is a [contest.Arena].
//
// [Open] reads the settings and finds the teams. [Tournament.Draw] freezes them
// into an [Edition], which holds all that is needed to play any of its matches
// again, whatever has become of the teams' files. A match is named by a hash of what
// decides it. So an interrupted run resumes, and a changed team plays only its own again.
//
// A match between sandboxed teams follows from its seed, and recording it would
// take most of the time. So it is recorded when someone asks to watch it.
package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/contest"
)

// Options come from the command line.
type Options struct {
	Out string // the folder of results, if not the usual one

	// These stand in for a settings file, and are refused beside one.
	Roster string
	Preset string
	Set    map[string]string
	Seeds  *int

	// Python is the command that runs teams' Python files. Without it, they forfeit.
	Python   string
	Deadline time.Duration // for those

	Record bool // every match, as it is played
}

// A Tournament is its settings and its teams, as they are now.
type Tournament struct {
	Title    string
	Dir      string    // of its results
	Address  string    // at which it is served, if the settings say
	Closes   time.Time // for uploads, or zero
	Sides    [2]string
	Venues   []Venue
	Teams    []*Team // as they were handed in, without any upload
	Warnings []string

	games     game.Catalog
	options   Options
	setups    []*game.Setup // of each venue
	arena     contest.Arena
	seeds     []uint64
	baselines []*Team
}

// A Venue is the rules on one map.
type Venue struct {
	Name   string      `json:"name"`
	Config game.Config `json:"config"`
}

// Open reads a settings file, a roster, or a folder or zip file of teams. It writes nothing.
func Open(path string, games game.Catalog, options Options) (*Tournament, error) {
	s, err := readSettings(path, options)
	if err != nil {
		return nil, err
	}
	t := &Tournament{Title: s.Title, Dir: cmp.Or(options.Out, s.stem+"-results"), Address: s.Address, Closes: time.Time(s.Closes), games: games, options: options}
	for i := range s.Seeds {
		t.seeds = append(t.seeds, uint64(s.Seed)+uint64(i))
	}
	if err := t.checkFormat(); err != nil {
		return nil, err
	} else if err := t.configure(s); err != nil {
		return nil, err
	} else if err := t.gather(s); err != nil {
		return nil, err
	}
	return t, t.addBaselines(s)
}

func (t *Tournament) configure(s *settings) error {
	g, err := findArena(t.games, s.Game)
	if err != nil {
		return s.blame(&s.Game, err)
	} else if _, err := g.Preset(s.Preset); err != nil {
		return s.blame(&s.Preset, err)
	}
	names := s.Maps
	if len(names) == 0 {
		names = []string{s.Set["map"]}
	}
	for i, name := range names {
		set := maps.Clone(s.Set)
		if name != "" {
			set["map"] = name
		}
		setup, err := g.ConfigureIn(s.from, s.Preset, set)
		if err == nil {
			t.arena = setup.Rules.(contest.Arena)
			t.Sides, err = t.arena.Sides()
		}
		var mistakes []error
		for _, err := range blame.Each(err) {
			source := any(&s.Set)
			if bad, ok := errors.AsType[*game.ParamError](err); ok && bad.Name == "map" && len(s.Maps) > 0 {
				source = &s.Maps[i]
			}
			mistakes = append(mistakes, s.blame(source, err))
		}
		if mistakes != nil {
			return errors.Join(mistakes...)
		}
		t.Warnings, t.setups = append(t.Warnings, setup.Spec.Warnings...), append(t.setups, setup)
		t.Venues = append(t.Venues, Venue{filepath.Base(cmp.Or(setup.Config.Params["map"], setup.Config.Preset)), setup.Config})
	}
	return nil
}

// findArena takes the first that will do, if none is named.
func findArena(games game.Catalog, name string) (game.Game, error) {
	suits := func(g game.Game) bool {
		setup, err := g.Configure("", nil)
		if err != nil {
			return false
		}
		_, ok := setup.Rules.(contest.Arena)
		return ok
	}
	if name == "" {
		if i := slices.IndexFunc(games, suits); i >= 0 {
			return games[i], nil
		}
		return game.Game{}, errors.New("this program has no game for two teams")
	}
	g, err := games.Find(name)
	if err == nil && !suits(g) {
		err = fmt.Errorf("%s is not a game for two teams", name)
	}
	return g, err
}

func (t *Tournament) gather(s *settings) (err error) {
	side, err := t.side(s.Sides)
	if err != nil {
		return s.blame(&s.Sides, err)
	}
	var handed []*Team
	if s.Teams != "" {
		var skipped []string
		if handed, skipped, err = findTeams(s.from.Path(s.Teams)); err != nil {
			return s.blame(&s.Teams, err)
		} else if len(skipped) > 0 && s.Roster == "" {
			t.Warnings = append(t.Warnings, "these files are no team's, and are passed over: "+strings.Join(skipped, ", "))
		}
	}
	if t.Teams = handed; s.Roster != "" {
		if t.Teams, err = t.readRoster(s.from.Path(s.Roster), handed); err != nil {
			return err
		}
		if s.file == "" && t.options.Roster == "" && len(handed) > 0 && !slices.ContainsFunc(t.Teams, func(team *Team) bool { return len(team.Files) > 0 }) {
			t.Warnings = append(t.Warnings, "no team has work beside the roster; if it is all in one folder or .zip file, give that, with --roster "+s.Roster)
		}
	}
	if len(t.Teams) == 0 {
		return fmt.Errorf("%s has no teams; each is a folder, a .zip file, or one .asl, .star or .py file, or else a row of a roster", cmp.Or(s.Roster, s.Teams))
	} else if len(t.Teams) > maxTeams {
		return fmt.Errorf("there are %d teams, and a tournament has up to %d", len(t.Teams), maxTeams)
	}
	for _, team := range t.Teams {
		team.Side = cmp.Or(team.Side, side)
	}
	return nil
}

const maxTeams = 500

// side reads the name of one, or gives "" for both.
func (t *Tournament) side(typed string) (string, error) {
	switch name := strings.ToLower(typed); name {
	case "", "both":
		return "", nil
	case t.Sides[0], t.Sides[1]:
		return name, nil
	}
	return "", fmt.Errorf("there is no side %q; choose from: both, %s, %s", typed, t.Sides[0], t.Sides[1])
}

func (t *Tournament) addBaselines(s *settings) error {
	if p, ok := t.setups[0].Rules.(agent.Provider); ok && s.Baselines == nil {
		for _, kind := range p.Agents() {
			if !kind.Coach {
				s.Baselines = append(s.Baselines, kind.Name)
			}
		}
	}
	for i, name := range s.Baselines {
		team := &Team{Name: name, Agent: name}
		if _, unknown := agent.FindFor(t.setups[0], t.setups[0].Spec.Roles[0], name); unknown != nil {
			if _, err := os.Stat(s.from.Path(name)); err != nil {
				return s.blame(&s.Baselines[i], fmt.Errorf("%w, or give a team's file or folder", unknown))
			}
			team = readTeam(s.from.Path(name))
		}
		team.ID, team.Baseline = "baseline."+slug(team.Name), true // which no slug can equal
		if fault := t.Enter(team).Fault(); fault != "" {
			return s.blame(&s.Baselines[i], fmt.Errorf("the baseline %s cannot play: %s", name, fault))
		} else if slices.ContainsFunc(t.baselines, func(b *Team) bool { return b.ID == team.ID }) {
			return s.blame(&s.Baselines[i], fmt.Errorf("two baselines are named %s", team.Name))
		}
		t.baselines = append(t.baselines, team)
	}
	return nil
}
