package tournament

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/contest"
	"github.com/drillhall/drillhall/internal/group"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
)

// allowance keeps one team's Starlark from holding up everyone, in steps a tick.
// The troop kit takes about a tenth of it.
const allowance = 20_000

// A bout is a match that is ready to be played.
type bout struct {
	*Match
	spec     trial.Spec
	programs map[string]actor.Source // that have no sandbox
	sides    map[string]int          // by player

	mu       sync.Mutex
	problems [2][]string
}

func (t *Tournament) prepare(m *Match) (*bout, error) {
	setup, err := t.games.Load(m.Venue.Config)
	if err != nil {
		return nil, err
	}
	arena := setup.Rules.(contest.Arena)
	if setup, err = t.games.Load(arena.Field(setup.Config, [2]contest.Lineup{m.Teams[0].Lineups[0], m.Teams[1].Lineups[1]})); err != nil {
		return nil, err
	}
	b := &bout{Match: m, programs: map[string]actor.Source{}, sides: map[string]int{}, spec: trial.Spec{
		Attempt: m.ID, Config: setup.Config, Seed: m.Seed, Lockstep: true, Deadline: t.options.Deadline, Allowance: allowance, Files: map[string][]byte{},
	}}
	for side, team := range m.Teams {
		for name, text := range team.Files {
			if actor.IsScript(name) {
				b.spec.Files[team.agent(name)] = []byte(text)
			}
		}
		roles := slices.DeleteFunc(slices.Clone(setup.Spec.Roles), func(r game.Role) bool { return !group.Holds(t.Sides[side], r.Name) })
		for i, member := range team.Lineups[side].Members {
			name := team.agent(member.Agent)
			b.spec.Seats, b.sides[roles[i].Name] = append(b.spec.Seats, trial.AgentSeat(roles[i], name)), side
			if path := team.Paths[member.Agent]; path != "" {
				if b.programs[name], err = actor.Command(t.options.Python, path); err != nil {
					return nil, err
				}
			}
		}
	}
	return b, nil
}

// agent returns a seat's name for one of the team's files, or for an agent that is built in.
func (team *Team) agent(name string) string {
	if _, isFile := team.Files[name]; isFile {
		return team.ID + "/" + name
	}
	return name
}

// run records the match in a file, if one is named. That is there only once it is whole.
func (b *bout) run(ctx context.Context, games game.Catalog, file string) (result recording.Result, _ error) {
	options := trial.Options{Programs: b.programs, Log: b.overhear}
	play := func() error {
		t, err := trial.New(b.spec, games, options)
		if err != nil {
			return err
		} else if result = t.Run(ctx); result.Status != recording.Completed {
			return errors.New(result.Reason)
		}
		return nil
	}
	var err error
	if file == "" {
		err = play()
	} else {
		err = store.WriteFile(file, func(f *os.File) error { options.Record = trial.RecordTo(f); return play() })
	}
	return result, err
}

// placed matches a mistake in a program, which begins with its file and line.
var placed = regexp.MustCompile(`^([^:]+):(\d+):(?:\d+:)? `)

// overhear picks the mistakes from what agents print, since the result has only each one's first.
func (b *bout) overhear(player, line string) {
	if side := b.sides[player]; strings.HasPrefix(line, b.Teams[side].ID+"/") && placed.MatchString(line) {
		b.note(side, line)
	}
}

func (b *bout) note(side int, problem string) {
	const most = 10
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.problems[side]) < most {
		b.problems[side] = addNew(b.problems[side], strings.TrimPrefix(problem, b.Teams[side].ID+"/"))
	}
}

// play returns an error only if it is stopped.
func (t *Tournament) play(ctx context.Context, m *Match) (*Outcome, error) {
	o := &Outcome{Forfeits: [2]bool{m.Teams[0].Faults[0] != "", m.Teams[1].Faults[1] != ""}}
	if o.Forfeits[0] || o.Forfeits[1] {
		return o.award(0), nil
	}
	b, err := t.prepare(m)
	var result recording.Result
	if err == nil && (t.options.Record || len(b.programs) > 0) {
		result, err = b.run(ctx, t.games, t.recordingPath(keptDir, m))
	} else if err == nil {
		result, err = b.run(ctx, t.games, "")
	}
	if ctx.Err() != nil { // which may have ended a team's programs first
		return nil, context.Cause(ctx)
	} else if err != nil {
		return &Outcome{Void: err.Error()}, nil
	}

	overheard := b.problems
	b.problems, o.Forfeits = [2][]string{}, [2]bool{true, true}
	for _, seat := range b.spec.Seats {
		side, c := b.sides[seat.Player], result.Agents[seat.Player]
		if c.Error != "" {
			b.note(side, c.Error+" (so it was dropped from the match)")
		} else if o.Forfeits[side] = false; c.Missed > 0 {
			b.note(side, seat.Agent+" was too slow to answer in some ticks")
		}
		if c.Mistakes > 0 {
			b.note(side, c.Mistake)
		}
		if c.Refused > 0 {
			b.note(side, seat.Agent+" had a message refused: "+c.Refusal)
		}
	}
	for side, lines := range overheard {
		o.Problems[side] = addNew(b.problems[side], lines...)
	}
	o.Ticks, o.Duration, o.Scores = result.Ticks, result.Duration, result.Scores
	return o.award(result.Scores[game.Total]), nil
}

// award gives the points for a total, unless a team has forfeited.
func (o *Outcome) award(total float64) *Outcome {
	for side, lead := range [2]float64{total, -total} {
		switch {
		case o.Forfeits[side]:
		case o.Forfeits[1-side] || lead > 0:
			o.Points[side] = 1
		case lead == 0:
			o.Points[side] = 0.5
		}
	}
	return o
}

// Recorded returns the path of a match's recording, or "" if [Tournament.Record] has yet to make it.
func (t *Tournament) Recorded(m *Match) string {
	for _, dir := range []string{keptDir, cacheDir} {
		if _, err := os.Stat(t.recordingPath(dir, m)); err == nil {
			return t.recordingPath(dir, m)
		}
	}
	return ""
}

// ErrUnrepeatable says that a match cannot be shown as it was played.
var ErrUnrepeatable = errors.New("this match cannot be played again as it was")

// Record plays a match again from its seed, and keeps the recording if it ends as it did before.
func (t *Tournament) Record(ctx context.Context, m *Match) error {
	if !m.sandboxed(0) || !m.sandboxed(1) {
		return fmt.Errorf("%w: a Python team played in it, and its recording has been removed", ErrUnrepeatable)
	}
	b, err := t.prepare(m)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnrepeatable, err)
	}
	path := t.recordingPath(cacheDir, m)
	unchecked := path + ".unchecked"
	defer os.Remove(unchecked)
	if result, err := b.run(ctx, t.games, unchecked); err != nil {
		return err
	} else if result.Ticks != m.Ticks || !maps.Equal(result.Scores, m.Scores) {
		return fmt.Errorf("%w: it ends otherwise under this version of drillhall; serve it with the one that played it", ErrUnrepeatable)
	}
	return errors.Join(prune(filepath.Dir(path)), os.Rename(unchecked, path))
}
