package ctf

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/game/gametest"
	"github.com/drillhall/drillhall/recording"
)

// brief makes a whole match, with fights, packs and the flag, in few ticks.
var brief = map[string]string{
	"map": "yard", "allied.count": "3", "axis.count": "2", "duration": "25s", "tick": "200ms", "walk.speed": "16",
	"shot.soldier_damage": "12", "shot.damage": "6", "pack.life": "5s",
}

func TestConformance(t *testing.T) {
	for _, preset := range Game().Presets {
		t.Run(preset.Name, func(t *testing.T) {
			gametest.Run(t, Game(), gametest.Options{
				Preset: preset.Name, Set: brief, Golden: "testdata/playthrough-" + preset.Name + ".txt",
				Invariant: func(s game.State) error { return s.(*state).invariant() },
				Secrets:   func(s game.State, role game.Role) { s.(*state).alterSecrets(role) },
			})
		})
	}
}

func (s *state) invariant() error {
	flags, lying := dmath.OneIf(s.Flag != nil), map[[2]string]int{}
	for _, t := range s.Troops {
		if flags += t.Flag; !s.r.field.Floor(t.Point) || t.Velocity.vec().Len() > t.rank.Speed+0.01 || t.Flag == 1 && (t.Team != Allied || !t.alive()) ||
			min(t.Health, t.Ammo, t.Power) < 0 || max(t.Health, t.Ammo, t.Power) > full {
			return fmt.Errorf("a troop is %+v", t)
		}
	}
	if flags != 1 {
		return fmt.Errorf("there are %d flags", flags)
	}
	for _, p := range s.Packs {
		lying[[2]string{p.Team, p.Kind}]++
	}
	for _, side := range sides {
		for _, kind := range []string{Medic, Ammo} {
			if c, n := s.tally(side).packs(kind), lying[[2]string{side, kind}]; c.Delivered != c.TeamTaken+c.EnemyTaken+c.NotTaken+n {
				return fmt.Errorf("%d %s packs of %s lie on the floor, but the counts are %+v", n, kind, side, c)
			}
		}
	}
	return nil
}

// alterSecrets judges what is out of sight by the kit's test, not the view's own.
func (s *state) alterSecrets(role game.Role) {
	if s.Winner != "" {
		return // the statistics tell all
	}
	own := s.Troops[s.r.byName[role.Name]]
	k := Kit{Troop: Troop{Pos: own.Point, Heading: own.Heading}, Scene: &s.r.scene, Does: own.rank}
	hidden := func(p Point) bool { return !own.alive() || s.Tick%s.r.scene.LookEvery != 0 || !k.Sees(p) }
	for i := range s.Troops {
		if t := &s.Troops[i]; t.ID != own.ID {
			if t.Ammo, t.Power, t.Route, t.Services = 7, 7, []Point{{7, 7}}, nil; hidden(t.Point) {
				t.Health, t.Flag, t.Point = 7, 1-t.Flag, Point{-1e4, 0}
			}
		}
	}
	if s.Flag != nil && hidden(*s.Flag) {
		s.Flag = nil
	}
	s.Packs = slices.DeleteFunc(s.Packs, func(p pack) bool { return hidden(p.Pos) })
	s.Messages = slices.DeleteFunc(s.Messages, func(m Message) bool { return m.From != own.ID && !slices.Contains(m.To, own.ID) })
	s.Allied, s.Axis = tally{}, tally{}
}

// These were recorded on amd64, and CI also checks them on arm64: that they verify,
// and that the agents play them the same again.
func TestGoldenRecordings(t *testing.T) {
	for _, preset := range Game().Presets {
		var again bytes.Buffer
		set := map[string]string{"map": "yard", "allied.count": "3", "axis.count": "3", "walk.speed": "12", "duration": "40s"}
		result := match{preset: preset.Name, set: set, allied: "expert", axis: "stock", record: &again}.play(t, 1)
		path := "testdata/expert-" + preset.Name + recording.Ext
		if os.Getenv("DRILLHALL_UPDATE") != "" {
			must(t, os.WriteFile(path, again.Bytes(), 0o600))
		}
		r, err := recording.Open(path)
		must(t, err)
		if err := recording.Verify(r, game.Catalog{Game()}); err != nil || r.Result() == nil {
			t.Fatalf("%s: result %+v: %v", path, r.Result(), err)
		}
		if was := r.Result(); was.Ticks != result.Ticks || fmt.Sprint(was.Scores) != fmt.Sprint(result.Scores) || was.Scores["allied_enemy_hits"] == 0 {
			t.Errorf("%s ended %+v, and now ends %+v", path, was, result)
		}
		r.Close()
	}
}
