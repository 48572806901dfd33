package gametest

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
)

func (s *suite) checkGolden() error {
	path := s.options.Golden
	if path == "" {
		return errors.New("every game needs a golden playthrough; set Options.Golden")
	}
	got, err := s.transcript()
	if err != nil {
		return err
	}
	if os.Getenv("DRILLHALL_UPDATE") != "" {
		return os.WriteFile(path, []byte(got), 0o600)
	}
	const remedy = "if that is intended, raise the game's version and run the test with DRILLHALL_UPDATE=1"
	want, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("%w; to write it, run the test with DRILLHALL_UPDATE=1", err)
	}
	gotLines := strings.Split(got, "\n")
	wantLines := strings.Split(strings.ReplaceAll(string(want), "\r\n", "\n"), "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			return fmt.Errorf("%s:%d: play has changed; %s\n got %s\nwant %s", path, i+1, remedy, gotLines[i], wantLines[i])
		}
	}
	return nil // both end with their one line of digest
}

// transcript tells a game by random agents: every tick with an event or a hold,
// the views at intervals, and a digest that any changed bit of state disturbs.
func (s *suite) transcript() (string, error) {
	const seed, viewEvery = 1, 100
	file, err := s.record(agent.Kind{Name: "random"}, seed)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	config := s.setup.Config
	fmt.Fprintf(&b, "%s, rules %d, preset %s, seed %d, random agents\n", config.Game, config.Version, config.Preset, seed)
	for _, name := range slices.Sorted(maps.Keys(s.options.Set)) {
		fmt.Fprintf(&b, "set %s = %s\n", name, s.options.Set[name])
	}

	state, digest := s.setup.Rules.New(seed), sha256.New()
	err = eachTick(file, func(tick recording.Tick) error {
		if tick.Tick > 0 {
			state.Step(inputsOf(tick))
		}
		digest.Write([]byte(saved(state)))
		if line := describe(tick); line != "" {
			fmt.Fprintf(&b, "tick %d:%s\n", tick.Tick, line)
		}
		if tick.Tick%viewEvery == 0 {
			s.writeViews(&b, tick.Tick, state)
		}
		return nil
	})
	fmt.Fprintf(&b, "scores %s\ndigest of every state %x\n", text(state.Scores()), digest.Sum(nil))
	return b.String(), err
}

func describe(tick recording.Tick) string {
	var b strings.Builder
	for _, e := range tick.Events {
		b.WriteString(" " + e.Name)
		if e.Value != nil {
			b.WriteString("=" + text(e.Value))
		}
		if e.To != game.Everyone {
			fmt.Fprintf(&b, " (to %s)", e.To)
		}
	}
	if tick.Hold > 0 {
		fmt.Fprintf(&b, " [hold %v ms]", tick.Hold)
	}
	return b.String()
}

// writeViews writes each different view once, with the roles that have it.
func (s *suite) writeViews(b *strings.Builder, tick int, state game.State) {
	var views []string
	roles := map[string][]string{}
	for _, role := range s.setup.Spec.Roles {
		view := text(state.View(role))
		if roles[view] == nil {
			views = append(views, view)
		}
		roles[view] = append(roles[view], role.Name)
	}
	for _, view := range views {
		fmt.Fprintf(b, "tick %d, seen by %s: %s\n", tick, strings.Join(roles[view], ", "), view)
	}
}
