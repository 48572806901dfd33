// Package batch steps many games at once for a program that learns to play them.
//
// It is the other half of the Python package's environments. Actions come in
// and packed views go out as arrays, and nothing is recorded, so a step costs
// little more than the game does. It keeps the clock and seats agents as
// package trial does in lockstep: equal seeds and inputs make the same game.
//
// When to start a game again, and with what seed, is for the client to say.
package batch

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/disk"
)

const (
	maxGames     = 1 << 16
	maxFrameSkip = 10_000
)

// An order is the client's first message.
type order struct {
	Game   string            `json:"game"`
	Preset string            `json:"preset"`
	Params map[string]string `json:"params"`

	Games     int `json:"games"`
	FrameSkip int `json:"frame_skip"` // ticks in a step
	Threads   int `json:"threads"`    // at most; by default, one for each core

	// Learners, if empty, are one for each usual role.
	Learners   []part `json:"learners"`
	Continuous *bool  `json:"continuous"`

	// Agents is by role, and Rewards, the weights of scores, by learner.
	// A key may stand for a group, and "" stands for the rest.
	Agents  map[string]string             `json:"agents"`
	Rewards map[string]map[string]float64 `json:"rewards"`
}

// A part says what one learner plays.
type part struct {
	Name string `json:"name"`

	// Holds names roles, controls and objects. If it is nil, the learner has
	// every player's controls.
	Holds []string `json:"holds"`
}

// A batch is games of one setup, with one cast.
type batch struct {
	setup     *game.Setup
	packer    game.Packer
	learners  []*learner
	seats     []seat
	frameSkip int
	onlyTotal bool // no reward needs another score

	episodes []episode
	row      []action // one game's, for each learner in turn
	features int      // in one game's views

	// These hold a row for each game.
	actions []float32
	views   []float32
	rewards []float64
	over    []byte

	crew *crew
}

// newBatch starts no game. The caller must close the batch.
func newBatch(games game.Catalog, o *order) (*batch, error) {
	switch {
	case o.Games < 1 || o.Games > maxGames:
		return nil, fmt.Errorf("a batch holds from 1 to %d games, not %d", maxGames, o.Games)
	case o.FrameSkip < 1 || o.FrameSkip > maxFrameSkip:
		return nil, fmt.Errorf("frame_skip must be from 1 to %d, not %d", maxFrameSkip, o.FrameSkip)
	case o.Threads < 0:
		return nil, fmt.Errorf("there cannot be %d threads", o.Threads)
	}
	g, err := games.Find(o.Game)
	if err != nil {
		return nil, err
	}
	b := &batch{frameSkip: o.FrameSkip, episodes: make([]episode, o.Games), onlyTotal: true}
	if b.setup, err = g.ConfigureIn(disk.FS{}, o.Preset, o.Params); err != nil {
		return nil, err
	}
	var packs bool
	if b.packer, packs = b.setup.Rules.(game.Packer); !packs {
		return nil, errors.New(g.Name + " does not suit an environment: its views have no packed form, which its rules could give by implementing game.Packer")
	}
	if b.learners, err = newLearners(b.setup, b.packer, o); err != nil {
		return nil, err
	}
	if b.seats, err = newSeats(b.setup, b.learners, o.Agents); err != nil {
		return nil, err
	}

	for i, l := range b.learners {
		l.index, l.firstFeature, l.firstAction = i, b.features, len(b.row)
		b.features, b.row = b.features+len(l.Features), append(b.row, l.Actions...)
		b.onlyTotal = b.onlyTotal && !slices.ContainsFunc(l.reward, func(t term) bool { return t.score != game.Total })
	}
	if most := maxMessage / (4*max(b.features, len(b.row)) + 8*len(b.learners) + 1); o.Games > most {
		return nil, fmt.Errorf("with views of this size, a batch holds at most %d games, not %d", most, o.Games)
	}
	b.actions, b.views = make([]float32, o.Games*len(b.row)), make([]float32, o.Games*b.features)
	b.rewards, b.over = make([]float64, o.Games*len(b.learners)), make([]byte, o.Games)
	b.crew = newCrew(o.Games, cmp.Or(o.Threads, runtime.GOMAXPROCS(0)), b.stepSome)
	return b, nil
}

func (b *batch) close() { b.crew.close() }

// check refuses a step that some game cannot take, before any has taken it.
func (b *batch) check() error {
	for i := range b.episodes {
		if b.episodes[i].state == nil {
			return b.blame(i, errNotStarted)
		}
		for j, x := range rowOf(b.actions, i, len(b.row)) {
			if a := &b.row[j]; !a.allows(x) {
				return b.blame(i, a.refuse(x))
			}
		}
	}
	return nil
}

var errNotStarted = errors.New("the game has not been reset")

// blame names the game that an error is about, if there are several.
func (b *batch) blame(i int, err error) error {
	if len(b.episodes) == 1 {
		return err
	}
	return fmt.Errorf("environment %d: %w", i, err)
}

// step applies actions that have passed check. After an error the batch is of no use.
func (b *batch) step() error { return b.crew.run() }

func (b *batch) stepSome(from, to int, inputs *[]game.Input) (err error) {
	i := from
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
		if err != nil {
			err = fmt.Errorf("seed %d, tick %d: %w", b.episodes[i].seed, b.episodes[i].tick, err)
		}
	}()
	for ; i < to; i++ {
		e := &b.episodes[i]
		if err := b.play(e, rowOf(b.actions, i, len(b.row)), inputs); err != nil {
			return err
		}
		b.report(i)
	}
	return nil
}

// rowOf returns one game's part of an array.
func rowOf[T any](array []T, i, width int) []T { return array[i*width : (i+1)*width] }
