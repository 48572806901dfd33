package ctf

import (
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
)

// A Scene is what everyone knows, and what never changes.
type Scene struct {
	Map    Map      `json:"map"`
	Cell   float64  `json:"cell"`   // units along the side of one
	Troops []Member `json:"troops"` // the Allied first
	Ranks  []Rank   `json:"ranks"`

	// A troop sees what is nearer than its rank's sight, which is usually Sight, and
	// within Cone degrees to either side of its heading, unless a wall is between.
	Sight float64 `json:"sight"`
	Cone  float64 `json:"cone"`

	Tick      game.Millis `json:"tick"`
	Duration  game.Millis `json:"duration"`
	Refresh   game.Millis `json:"refresh"`    // between frames, for viewers that connect over TCP
	LookEvery int         `json:"look_every"` // ticks
	FireEvery int         `json:"fire_every"` // ticks

	Routes      bool `json:"routes"`       // go_to finds a way round the walls
	FreeAim     bool `json:"free_aim"`     // shoot_at does not turn the troop
	FlagReturns bool `json:"flag_returns"` // when Axis touches it where it fell
	PackCost    int  `json:"pack_cost"`    // in power
	PackGives   int  `json:"pack_gives"`
}

// A View is what a role knows at one tick. No list in it is ever null. The state
// gives it as a pointer, and nobody may change it.
//
// A role that holds some control of every troop sees everything, as spectators do.
type View struct {
	// Troops holds those of which the role has a control, living or not, in the order
	// of [Scene.Troops].
	Troops []Troop `json:"troops"`

	// Seen holds the other living troops that they see, and Packs the packs, with the
	// flag unless it is carried. Troops look only every [Scene.LookEvery] ticks. In
	// between Looked is false, both lists are empty, and the last look should stand.
	Looked bool       `json:"looked"`
	Seen   []Sighting `json:"seen"`
	Packs  []Pack     `json:"packs"`

	// Shots holds this tick's, by troops that are held or in sight. Messages holds
	// this tick's, from or to those that are held; an agent should rather go by the
	// events, of which it misses none.
	Shots    []Shot    `json:"shots"`
	Messages []Message `json:"messages"`

	Left   game.Millis `json:"left"`             // until Axis wins
	Winner string      `json:"winner,omitempty"` // once the match is over

	// Statistics is in the last view of the match, for everyone.
	Statistics *Statistics `json:"statistics,omitempty"`
}

// Quote implements [game.Quoter].
func (v View) Quote(words func(string) string) any {
	v.Messages = slices.Clone(v.Messages)
	for i := range v.Messages {
		v.Messages[i].Content = words(v.Messages[i].Content)
	}
	return &v
}

// A Troop is all that there is to know of one.
type Troop struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Team string `json:"team"`
	Rank string `json:"rank"`

	Pos      Point   `json:"pos"`
	Velocity Point   `json:"velocity"` // in units a second
	Heading  float64 `json:"heading"`
	Health   int     `json:"health"` // 0 once it is out
	Ammo     int     `json:"ammo"`
	Power    int     `json:"power"`
	Flag     bool    `json:"flag"` // it carries the flag

	Route    []Point  `json:"route"`    // the corners still to come, and then its goal
	Services []string `json:"services"` // that it offers
}

// A Sighting is what can be seen of another troop.
type Sighting struct {
	ID      string  `json:"id"`
	Team    string  `json:"team"`
	Rank    string  `json:"rank"`
	Pos     Point   `json:"pos"`
	Heading float64 `json:"heading"`
	Health  int     `json:"health"`
	Flag    bool    `json:"flag"`
}

// A Pack lies on the floor.
type Pack struct {
	ID   int    `json:"id"`             // 1 for the flag
	Kind string `json:"kind"`           // "medic", "ammo" or "flag"
	Team string `json:"team,omitempty"` // of its maker
	Pos  Point  `json:"pos"`
}

// A Shot is one round. If it hit a troop that is out of sight, it seems to go on to the wall.
type Shot struct {
	By   string `json:"by"`
	From Point  `json:"from"`
	To   Point  `json:"to"`
	Hit  string `json:"hit,omitempty"` // the troop's ID
}

// scratch is where a view is gathered, so that each of its lists is allocated once.
// Troops and packs are there by their places in the state's lists.
type scratch struct{ held, seen, packs []int }

func (s *state) View(role game.Role) any {
	s.held = s.r.held(s.held[:0], role)
	all := len(s.held) == len(s.Troops) && role.Name != s.Troops[0].ID // a troop that is alone is still no spectator

	// Most views have one troop, and a match makes many, so the two are allocated together.
	both := &struct {
		View
		first [1]Troop
	}{}
	v := &both.View
	v.Troops = slices.Grow(both.first[:0], len(s.held))[:len(s.held)]
	v.Shots, v.Messages = []Shot{}, []Message{}
	v.Looked = all || s.Tick%s.r.scene.LookEvery == 0
	v.Left, v.Winner = game.ToMillis(max(s.r.Duration-s.time(s.Tick), 0)), s.Winner
	for i, held := range s.held {
		t := &s.Troops[held]
		v.Troops[i] = Troop{t.ID, t.Name, t.Team, t.Rank, t.Point, t.Velocity, t.Heading, t.Health, t.Ammo, t.Power, t.Flag == 1, listed(t.Route), listed(t.Services)}
	}
	s.look(v, all)

	known := func(troop int) bool { return slices.Contains(s.held, troop) || slices.Contains(s.seen, troop) }
	for i := range s.Shots {
		switch fired := &s.Shots[i]; {
		case !known(fired.by):
		case known(fired.hit):
			v.Shots = append(v.Shots, fired.Shot)
		default:
			v.Shots = append(v.Shots, Shot{By: fired.By, From: fired.From, To: fired.Wall})
		}
	}
	for _, m := range s.Messages {
		if s.among(s.held, m.From) || slices.ContainsFunc(m.To, func(id string) bool { return s.among(s.held, id) }) {
			v.Messages = append(v.Messages, m)
		}
	}
	if s.Winner != "" {
		v.Statistics = s.statistics()
	}
	return v
}

func listed[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

func (s *state) among(troops []int, id string) bool {
	return slices.ContainsFunc(troops, func(i int) bool { return s.Troops[i].ID == id })
}

// held fills a list with the troops of which a role has some control.
func (r *rules) held(troops []int, role game.Role) []int {
	prefix := "?" // of the latest troop's controls, which usually come together
	for _, control := range role.Controls {
		if strings.HasPrefix(control, prefix) {
			continue
		}
		if o, ok := r.orders[control]; ok {
			troops, prefix = append(troops, o.troop), control[:len(r.members[o.troop].ID)+1]
		}
	}
	return inOrder(troops)
}

func inOrder(list []int) []int {
	if len(list) > 1 {
		slices.Sort(list)
	}
	return slices.Compact(list)
}

// look fills in what the troops that are held can see.
func (s *state) look(v *View, all bool) {
	s.seen, s.packs = s.seen[:0], s.packs[:0]
	flag := all && s.Flag != nil
	if all {
		for i := range s.Packs {
			s.packs = append(s.packs, i)
		}
	}
	for _, held := range s.held {
		t := &s.Troops[held]
		if all || !v.Looked || !t.alive() {
			continue
		}
		for i := range s.Troops {
			if other := &s.Troops[i]; other.alive() && t.inRange(other.Point) && !slices.Contains(s.held, i) && s.inSight(t, other.Point) {
				s.seen = append(s.seen, i)
			}
		}
		for i := range s.Packs {
			if p := s.Packs[i].Pos; t.inRange(p) && s.inSight(t, p) {
				s.packs = append(s.packs, i)
			}
		}
		flag = flag || s.Flag != nil && t.inRange(*s.Flag) && s.inSight(t, *s.Flag)
	}
	if len(s.held) > 1 {
		s.seen, s.packs = inOrder(s.seen), inOrder(s.packs)
	}

	v.Seen, v.Packs = make([]Sighting, len(s.seen)), []Pack{}
	for i, seen := range s.seen {
		t := &s.Troops[seen]
		v.Seen[i] = Sighting{t.ID, t.Team, t.Rank, t.Point, t.Heading, t.Health, t.Flag == 1}
	}
	if flag {
		v.Packs = append(make([]Pack, 0, 1+len(s.packs)), Pack{ID: flagID, Kind: Flag, Pos: *s.Flag})
	}
	v.Packs = slices.Grow(v.Packs, len(s.packs))
	for _, i := range s.packs {
		v.Packs = append(v.Packs, s.Packs[i].Pack)
	}
}

func (t *troop) inRange(p Point) bool {
	x, z := p.X-t.X, p.Z-t.Z
	return float64(x*x)+float64(z*z) < float64(t.rank.Sight*t.rank.Sight)
}

// inSight is for a point that is in range.
func (s *state) inSight(t *troop, p Point) bool {
	d := t.to(p)
	return (s.r.cone == -1 || d.Dot(t.facing) >= float64(s.r.cone*d.Len())) && s.r.field.reach(t.Point, d, 1) >= 1
}
