package ctf

import (
	"cmp"
	_ "embed"
	"errors"
	"math"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

type rules struct {
	params
	scene   Scene
	field   *Map
	tactics []Tactics

	ranks    ranks
	members  []Member       // the Allied first
	named    map[string]int // how many have each name of the game file
	byName   map[string]int // the members, by ID and by name
	warnings []string

	controls []game.Control
	roles    []game.Role
	orders   map[string]order // by control

	seconds float64 // in a tick
	cone    float64 // the cosine of the widest angle of sight
	minutes bool    // the statistics give the duration as JGOMAS does
}

func newRules(p params, tactics []Tactics, minutes bool) (game.Rules, error) {
	r := &rules{params: p, tactics: tactics, minutes: minutes, named: map[string]int{}, byName: map[string]int{}, seconds: float64(p.Tick.Microseconds()) / 1e6}
	r.field, r.warnings = &r.Map.Content, slices.Concat(p.Map.Content.faults, p.Map.Content.warnings, p.Troops.Content.warnings)
	if p.Map.Name == "" {
		return nil, game.BadParam("map", "cannot be empty")
	} else if err := r.field.check(); err != nil {
		return nil, game.BadParam("map", "is stored wrongly: %w", err)
	}
	var err error
	if r.ranks, err = newRanks(&p); err != nil {
		return nil, game.BadParam("ranks", "%w", err)
	}
	if err := errors.Join(r.enlist(Allied, p.Allied), r.enlist(Axis, p.Axis)); err != nil {
		return nil, err
	} else if len(r.members) == 0 {
		return nil, errors.New("there are no troops on either side")
	}
	for i, m := range r.members {
		r.index(i, m)
	}
	r.declareControls()

	cone := min(float64(p.Sight.Angle*(180/math.Pi)), 180)
	r.cone = dmath.Dir(cone).X
	r.scene = Scene{
		Map: *r.field, Cell: Cell, Troops: r.members, Ranks: r.ranks, Sight: p.Sight.Range, Cone: cone,
		Tick: game.ToMillis(p.Tick), Duration: game.ToMillis(p.Duration), Refresh: game.ToMillis(p.Refresh),
		LookEvery: max(p.ticks(p.Sight.Every), 1), FireEvery: max(p.ticks(p.Shot.Every), 1),
		Routes: p.Walk.Routes, FreeAim: p.Shot.FreeAim, FlagReturns: p.Flag.Returns, PackCost: p.Packs.Cost, PackGives: p.Packs.Gives,
	}
	return r, nil
}

func (r *rules) rankOf(name string) *Rank { return &r.ranks[r.ranks.index(name)] }

func (r *rules) Spec() game.Spec {
	return game.Spec{Tick: r.scene.Tick, Controls: r.controls, Roles: r.roles, Scores: scores(), Table: table, Scene: r.scene, Agents: r.usualAgents(), Warnings: r.warnings}
}

// usualAgents gives each troop of a game file its program, or else the stock one.
func (r *rules) usualAgents() map[string]string {
	agents := map[string]string{}
	for _, m := range r.members {
		if m.Class != "" {
			agents[m.ID] = cmp.Or(m.Program, stockAgent)
		}
	}
	return agents
}

//go:embed kit.star
var starlarkKit string

// Library implements [agent.Librarian].
func (*rules) Library() map[string]string { return map[string]string{"ctf": starlarkKit} }

var table = game.Table{Rows: "troops", Columns: []game.Column{
	{Name: "troop", Path: "id", Type: game.TextArg, Doc: "the troop's role"},
	{Name: "name", Path: "name", Type: game.TextArg, Doc: "its name in the game file, or else its role"},
	{Name: "side", Path: "team", Type: game.TextArg, Doc: "allied or axis"},
	{Name: "rank", Path: "rank", Type: game.TextArg, Doc: "its rank"},
	{Name: "x", Path: "x", Unit: "units", Doc: "its place, from the left; a cell has 8 units"},
	{Name: "z", Path: "z", Unit: "units", Doc: "its place, from the top"},
	{Name: "heading", Path: "heading", Unit: "degrees", Doc: "the way that it faces, from +x towards +z"},
	{Name: "health", Path: "health", Doc: "0 once it is out"},
	{Name: "ammo", Path: "ammo", Doc: "rounds left"},
	{Name: "power", Path: "power", Doc: "what it has to make packs with"},
	{Name: "flag", Path: "flag", Doc: "1 while it carries the flag, otherwise 0"},
}}
