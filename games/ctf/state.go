package ctf

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// Each source of chance has its own stream, so that a seed's starting places are
// the same whoever plays.
const (
	spawnStream = iota
	missStream
	scatterStream
)

type state struct {
	r *rules

	Tick    int          `json:"tick"`
	Winner  string       `json:"winner,omitempty"`
	Troops  keyed[troop] `json:"troops"`
	Packs   keyed[pack]  `json:"packs"`
	Made    int          `json:"made"` // packs, so far
	Flag    *Point       `json:"flag"` // nil while it is carried
	Allied  tally        `json:"allied"`
	Axis    tally        `json:"axis"`
	Misses  dmath.Rand   `json:"misses"`
	Scatter dmath.Rand   `json:"scatter"`

	// These are of the latest tick.
	Shots    []shot    `json:"shots,omitempty"`
	Messages []Message `json:"messages,omitempty"`

	events []game.Event
	scratch
}

type troop struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Team string `json:"team"`
	Rank string `json:"rank"`
	Point
	Heading  float64 `json:"heading"`
	Velocity Point   `json:"velocity,omitzero"`
	Health   int     `json:"health"`
	Ammo     int     `json:"ammo"`
	Power    int     `json:"power"`
	Flag     int     `json:"flag"` // 0 or 1

	// Views share these, so their elements never change.
	Route    []Point  `json:"route,omitempty"`
	Services []string `json:"services"`

	Hands   hands `json:"hands,omitzero"`
	Cooling int   `json:"cooling,omitempty"` // the first tick in which it may fire, if it must wait
	Making  int   `json:"making,omitempty"`  // the tick of its next pack, while it fills an order
	Sent    int   `json:"sent,omitempty"`    // of its allowance for messages, in this second

	rank   *Rank
	side   int
	facing dmath.Vec // the heading
	wishes
}

// hands has a latch for each control that is held.
type hands [goTo]game.Latch

// wishes are what a troop's commands ask of the present tick.
type wishes struct {
	goal    Point
	going   bool // to the goal
	routed  bool // and round the walls
	fired   int
	turned  bool // to shoot, and so takes no step
	calls   int
	refused bool
}

type pack struct {
	Pack
	Expires int `json:"expires"` // at this tick
}

func (t troop) key() string { return t.ID }
func (p pack) key() string  { return strconv.Itoa(p.ID) }

// keyed is a list that is saved as an object, so that a recording stores only
// the members that change. It is restored in no particular order.
type keyed[T interface{ key() string }] []T

func (k keyed[T]) MarshalJSON() ([]byte, error) {
	text := []byte{'{'}
	for i := range k {
		member, err := json.Marshal(&k[i])
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = append(append(strconv.AppendQuote(text, k[i].key()), ':'), member...)
	}
	return append(text, '}'), nil
}

func (k *keyed[T]) UnmarshalJSON(text []byte) error {
	var members map[string]T
	err := json.Unmarshal(text, &members)
	*k = slices.Collect(maps.Values(members))
	return err
}

func (r *rules) New(seed uint64) game.State {
	s := &state{r: r, Flag: new(r.field.Flag), Misses: dmath.NewRand(seed, missStream), Scatter: dmath.NewRand(seed, scatterStream)}
	spawn := dmath.NewRand(seed, spawnStream)
	floors := map[string][]cell{Allied: r.field.floorOf(r.field.Allied), Axis: r.field.floorOf(r.field.Axis)}
	for _, m := range r.members {
		rank, floor := r.rankOf(m.Rank), floors[m.Team]
		c := floor[spawn.IntN(len(floor))]
		within := func(c int) float64 { return float64(c*Cell*100+1+spawn.IntN(Cell*100-1)) / 100 }
		t := troop{
			ID: m.ID, Name: m.Name, Team: m.Team, Rank: m.Rank, Point: Point{within(c.x), within(c.z)},
			Health: rank.Health, Ammo: rank.Ammo, Power: full, Services: append([]string{m.Team}, rank.Services...),
		}
		t.face(t.to(r.field.Flag))
		s.Troops = append(s.Troops, t)
	}
	s.link()
	return s
}

func (r *rules) Restore(saved []byte) (game.State, error) {
	s := &state{r: r}
	if err := json.Unmarshal(saved, s); err != nil {
		return nil, fmt.Errorf("restoring ctf: %w", err)
	}
	slices.SortFunc(s.Packs, func(a, b pack) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(s.Troops, func(a, b troop) int { return cmp.Compare(r.byName[a.ID], r.byName[b.ID]) })
	if !slices.EqualFunc(s.Troops, r.members, func(t troop, m Member) bool { return t.ID == m.ID && r.field.Floor(t.Point) }) {
		return nil, fmt.Errorf("restoring ctf: its troops are not the %d of these parameters, on the floor of this map", len(r.members))
	}
	s.link()
	return s, nil
}

// link works out what is not saved.
func (s *state) link() {
	s.events = []game.Event{}
	for i, m := range s.r.members {
		t := &s.Troops[i]
		t.rank, t.side, t.facing = s.r.rankOf(m.Rank), slices.Index(sides[:], m.Team), dmath.Dir(t.Heading)
	}
	for i := range s.Shots {
		fired := &s.Shots[i]
		fired.by, fired.hit = s.r.byName[fired.By], s.r.byName[fired.Hit]
		if fired.Hit == "" {
			fired.hit = -1
		}
	}
}

func (s *state) Save() ([]byte, error) { return json.Marshal(s) }

func (t *troop) alive() bool { return t.Health > 0 }

func (s *state) tally(side string) *tally {
	if side == Allied {
		return &s.Allied
	}
	return &s.Axis
}

// tell reports something that only a troop knows.
func (s *state) tell(t *troop, name string, value any) {
	s.events = append(s.events, game.Event{Name: name, To: game.Audience(t.ID), Value: value})
}

// refuse tells a troop of its first command in a tick that had no effect.
func (s *state) refuse(t *troop, op operation, why error) {
	if !t.refused {
		t.refused = true
		s.tell(t, "refused", declared[op].Name+": "+why.Error())
	}
}
