// Package gametest is the suite that every game passes.
//
// One call to [Run] checks what the platform relies on and cannot check at run
// time: that a game's declaration is sound, that play is deterministic, that a
// saved state carries on exactly as the original does, that a recording
// replays, that views hide what they should, and that the rules still give the
// golden playthrough. A failure names the agent, the seed and the tick.
//
// Set DRILLHALL_UPDATE=1 to write golden playthroughs instead of comparing them.
package gametest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
)

// Options hold what the suite cannot know about a game.
type Options struct {
	// Preset and Set configure the game. Choose a short one.
	Preset string
	Set    map[string]string

	// Golden is the path of the playthrough: a readable transcript of one
	// game by random agents, which shows any change of the rules as a diff.
	Golden string

	// Invariant, if set, is called after every tick.
	Invariant func(game.State) error

	// Secrets, if set, is given a copy of the state after every tick, and
	// changes every fact in it that the role must not know. The role's view
	// must stay the same.
	Secrets func(game.State, game.Role)
}

const seeds = 3

// Run checks one configuration of a game, with each of its agents.
func Run(t *testing.T, g game.Game, options Options) {
	t.Helper()
	setup, err := g.Configure(options.Preset, options.Set)
	if err != nil {
		t.Fatal(err)
	}
	s := suite{game.Catalog{g}, setup, options}
	check := func(name string, f func() error) {
		t.Run(name, func(t *testing.T) {
			if err := f(); err != nil {
				t.Error(err)
			}
		})
	}
	check("declaration", s.checkDeclaration)
	check("features", s.checkFeatures)
	check("view", s.checkView)
	check("playthrough", s.checkGolden)
	for _, kind := range agent.Kinds(setup) {
		for seed := range uint64(seeds) {
			check(fmt.Sprintf("%s/seed %d", kind.Name, seed), func() error { return s.checkPlay(kind, seed) })
		}
	}
}

// Recordings verifies each that matches a pattern, such as "testdata/*.jsonl.zst". Made
// once and kept, they show that the rules give equal bits later and on other processors.
func Recordings(t *testing.T, g game.Game, pattern string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no recording matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		r, err := recording.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := recording.Verify(r, game.Catalog{g}); err != nil || r.Result() == nil {
			t.Errorf("%s: result %+v: %v", path, r.Result(), err)
		}
		r.Close()
	}
}

type suite struct {
	games   game.Catalog
	setup   *game.Setup
	options Options
}

// record plays a game through the real runner, with an agent in each usual role.
// A coach watches random ones, and with those any trainer and director are random too.
func (s *suite) record(kind agent.Kind, seed uint64) ([]byte, error) {
	var file bytes.Buffer
	spec := trial.Spec{Attempt: "gametest", Config: s.setup.Config, Seed: seed, Lockstep: true, NeedsAgents: true}
	player := kind.Name
	if kind.Coach {
		player, spec.Seats = "random", []trial.Seat{trial.AgentSeat(trial.CoachRole(), kind.Name)}
	}
	for _, role := range s.setup.Spec.Roles {
		spec.Seats = append(spec.Seats, trial.AgentSeat(role, player))
	}
	outsider := "idle"
	if player == "random" {
		outsider = player
	}
	for _, role := range append(slices.Clone(s.setup.Spec.Outsiders), trial.DirectorRole(s.setup.Spec)) {
		if role.Controls != nil {
			spec.Seats = append(spec.Seats, trial.AgentSeat(role, outsider))
		}
	}
	t, err := trial.New(spec, s.games, trial.Options{Record: trial.RecordTo(&file)})
	if err != nil {
		return nil, err
	}
	if result := t.Run(context.Background()); result.Status != recording.Completed {
		return nil, fmt.Errorf("after tick %d: %s", result.Ticks, result.Reason)
	}
	return file.Bytes(), nil
}

func (s *suite) checkPlay(kind agent.Kind, seed uint64) error {
	first, err := s.record(kind, seed)
	if err != nil {
		return err
	}
	r, err := recording.NewReader(bytes.NewReader(first))
	if err != nil {
		return err
	}
	defer r.Close()
	if err := recording.Verify(r, s.games); err != nil {
		return fmt.Errorf("the game is not deterministic: %w", err)
	}
	if second, err := s.record(kind, seed); err != nil || !bytes.Equal(first, second) {
		return errors.Join(errors.New("the agents played the same seed differently"), err)
	}

	c := checker{suite: s, state: s.setup.Rules.New(seed)}
	return eachTick(first, c.check)
}

func eachTick(file []byte, visit func(recording.Tick) error) error {
	r, err := recording.NewReader(bytes.NewReader(file))
	if err != nil {
		return err
	}
	defer r.Close()
	for r.Next() {
		if err := visit(r.Tick()); err != nil {
			return fmt.Errorf("tick %d: %w", r.Tick().Tick, err)
		}
	}
	return r.Err()
}

// A checker steps a state beside a twin, which is restored afresh from the
// recording at every tick.
type checker struct {
	*suite
	state, twin game.State
	views       []any  // of the previous tick
	viewsText   string // as they were then
}

func (c *checker) check(tick recording.Tick) (err error) {
	if tick.Tick > 0 {
		if err := c.step(inputsOf(tick)); err != nil {
			return err
		}
	}
	if c.twin, err = c.setup.Rules.Restore(tick.State); err != nil {
		return err
	}
	c.views = c.viewsOf(c.state)
	c.viewsText = text(c.views)
	if got := text(c.viewsOf(c.twin)); got != c.viewsText {
		return fmt.Errorf("a restored state has other views:\n got %s\nwant %s", got, c.viewsText)
	}
	if err := c.checkOneView(); err != nil {
		return err
	}
	if err := c.checkScores(); err != nil {
		return err
	}
	if err := checkColumns(c.setup.Spec.Table, tick.State); err != nil {
		return err
	}
	if err := c.checkSecrets(tick.State); err != nil {
		return err
	}
	if err := c.checkPacked(); err != nil {
		return err
	}
	if c.options.Invariant != nil {
		return c.options.Invariant(c.state)
	}
	return nil
}

func (c *checker) step(inputs []game.Input) error {
	want := text(c.state.Step(inputs)) + saved(c.state)
	if got := text(c.twin.Step(inputs)) + saved(c.twin); got != want {
		return fmt.Errorf("a restored state plays on differently:\n got %s\nwant %s", got, want)
	}
	if got := text(c.views); got != c.viewsText {
		return fmt.Errorf("a view shares memory with the state, since stepping changed it:\n now %s\nonce %s", got, c.viewsText)
	}
	return nil
}

func (c *checker) viewsOf(state game.State) []any {
	var views []any
	for _, role := range c.setup.Spec.Roles {
		views = append(views, state.View(role))
	}
	return views
}

func (c *checker) checkOneView() error {
	for i, view := range c.views {
		if c.setup.Spec.OneView && text(view) != text(c.views[0]) {
			return fmt.Errorf("the spec has OneView, but %s has a view of its own", c.setup.Spec.Roles[i].Name)
		}
	}
	return nil
}

func (c *checker) checkScores() error {
	scores := c.state.Scores()
	if _, ok := scores[game.Total]; !ok {
		return errors.New("the scores have no total")
	}
	if !maps.Equal(scores, c.twin.Scores()) {
		return fmt.Errorf("a restored state has the scores %v, not %v", c.twin.Scores(), scores)
	}
	for name, value := range scores {
		if !slices.ContainsFunc(c.setup.Spec.Scores, func(s game.Score) bool { return s.Name == name }) {
			return fmt.Errorf("the score %q is not declared", name)
		}
		if math.IsInf(value, 0) {
			return fmt.Errorf("the score %q is %v", name, value)
		}
	}
	return nil
}

func (c *checker) checkSecrets(state []byte) error {
	if c.options.Secrets == nil {
		return nil
	}
	for i, role := range c.setup.Spec.Roles {
		altered, err := c.setup.Rules.Restore(state)
		if err != nil {
			return err
		}
		c.options.Secrets(altered, role)
		if got, want := text(altered.View(role)), text(c.views[i]); got != want {
			return fmt.Errorf("the view of %s gives away a secret:\n with it changed %s\n       as it was %s", role.Name, got, want)
		}
	}
	return nil
}

func inputsOf(tick recording.Tick) []game.Input {
	var inputs []game.Input
	for _, in := range tick.Inputs {
		inputs = append(inputs, in.Input)
	}
	return inputs
}

// text encodes what a game has promised will encode.
func text(v any) string { return must(json.Marshal(v)) }

func saved(s game.State) string { return must(s.Save()) }

func must(b []byte, err error) string {
	if err != nil {
		panic(fmt.Sprintf("gametest: %v", err))
	}
	return string(b)
}
