package scenario

import (
	"maps"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// closingTicks pass between the last deed and the end, so that the director's marks for it arrive.
const closingTicks = 20

// A state is mostly still, and is saved and shown at every tick. So apart from its people,
// nothing in it is changed in place: a change makes a new object, map or slice, which
// views can share and whose encoding can be kept.
type state struct {
	*rules  `json:"-"`
	Tick    int                `json:"tick"`
	People  map[string]*person `json:"people"`
	Objects map[string]*entity `json:"objects"`
	records

	events []game.Event
	cache  struct {
		all, visible     map[string]*Thing
		figures          map[string]*Figure
		order            []string // of the objects
		objects, records []byte
		obstacles        *obstacles
	}
}

// records are all that changes only by a command.
type records struct {
	Here       string              `json:"layout"`
	End        int                 `json:"end,omitempty"` // the last tick, once that is near
	Books      map[string]Notebook `json:"books"`
	Lines      []Line              `json:"lines,omitempty"`
	Improvised []Question          `json:"improvised,omitempty"`
	Placed     int                 `json:"placed,omitempty"` // counts the items, to name each
	Progress   `json:"progress"`
}

// An entity is an object in the world.
type entity struct {
	Thing
	secrets
	Zone string `json:"zone,omitempty"` // that an item was placed in

	encoded []byte
}

// secrets are what nobody is shown of a thing.
type secrets struct {
	Finding string           `json:"finding,omitempty"`
	Routes  map[string]route `json:"routes,omitempty"`
	Journey *journey         `json:"journey,omitempty"`
}

type person struct {
	ID string `json:"id"`
	Figure
	secrets
	Arrived bool `json:"arrived,omitempty"` // a trainee is not in the world until someone takes the role

	Walk game.Latch `json:"walk,omitzero"`
	Side game.Latch `json:"side,omitzero"`
	Turn game.Latch `json:"turn,omitzero"`

	Goal    *Point   `json:"goal,omitempty"`
	Path    []Point  `json:"path,omitempty"`    // to the goal, once it has been found
	Stuck   int      `json:"stuck,omitempty"`   // ticks without getting on
	Zones   []string `json:"zones,omitempty"`   // that they are in
	Resting int      `json:"resting,omitempty"` // the tick at which a gesture ends
}

func (r *rules) New(uint64) game.State {
	s := &state{rules: r, People: map[string]*person{}, records: records{Books: map[string]Notebook{}}}
	for _, m := range r.cast {
		if !m.Remote {
			p := &person{ID: m.id, Arrived: m.Kind != trainee, secrets: secrets{Finding: m.Finding}}
			p.Thing = Thing{Look: Look{Model: "person", Size: models["person"].size, Colour: m.Colour, Accent: m.Accent}, Label: m.label, Solid: true}
			p.Actions = r.actionsOn(m.ID, m.Tags)
			s.People[m.id] = p
		}
	}
	s.load(r.Layout)
	return s
}

func (r *rules) actionsOn(id string, tags []string) (actions []string) {
	for _, a := range r.Scenario.Content.Actions {
		if a.suits(id, tags) {
			actions = append(actions, a.ID)
		}
	}
	return actions
}

// load replaces the world with a layout, and puts everyone at their start with a full kit.
func (s *state) load(id string) {
	s.Here, s.Objects = id, map[string]*entity{}
	s.cache.obstacles = nil
	s.forget()
	for _, o := range s.layout().Objects {
		s.Objects[o.ID] = s.newEntity(o)
	}
	for _, m := range s.cast {
		book := s.Books[m.id]
		book.Carrying = nil
		for _, supply := range m.Carries {
			book.Carrying = with(book.Carrying, supply.Item, supply.Count)
		}
		s.Books[m.id] = book

		if p, start := s.People[m.id], find(s.layout().Starts, m.ID, (*start).id); p != nil && start != nil {
			// Those of one role stand in ranks of four.
			const apart, abreast = 1.2, 4
			ahead, right := dmath.Dir(start.Heading), dmath.Dir(start.Heading+90)
			at := vec(start.At).Add(right.Scale(apart * float64(m.number%abreast))).Sub(ahead.Scale(apart * float64(m.number/abreast)))
			p.moveTo(s.obstacles().nearestFree(at))
			p.Y, p.Heading, p.Goal, p.Path, p.Tape, p.Journey = 0, dmath.Normal(start.Heading), nil, nil, nil, nil
		}
	}
}

func (s *state) newEntity(o object) *entity {
	e := &entity{Thing: Thing{Y: o.Above, Heading: o.Heading, Label: o.Label, Hidden: o.Hidden, Animation: o.Animation}, secrets: secrets{Finding: o.Finding}}
	e.Look, e.Solid = dressed(o.Look, o.Solid)
	if o.At != nil {
		e.X, e.Z = o.At[0], o.At[1]
	}
	e.Actions, e.Sound = s.actionsOn(o.ID, o.Tags), s.newSound(o.Sound)
	if e.Sound != nil {
		e.Sound.Since = max(s.now(), tick)
	}
	return e
}

func (s *state) now() game.Millis { return game.Millis(float64(s.Tick) * float64(tick)) }
func (s *state) layout() *layout  { return find(s.Scenario.Content.Layouts, s.Here, (*layout).id) }
func (s *state) ground() *Ground  { return s.grounds[s.Here] }

// with returns a copy of a map, with one entry set.
func with[V any](m map[string]V, key string, value V) map[string]V {
	fresh := make(map[string]V, len(m)+1)
	maps.Copy(fresh, m)
	fresh[key] = value
	return fresh
}

// added returns a copy of a list with one more item, less the oldest if it would be too long.
func added[T any](list []T, item T, most int) []T {
	return append(slices.Clip(list[max(len(list)+1-most, 0):]), item)
}

// edited returns a changed copy.
func edited[T any](items []T, edit func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		edit(&items[i])
	}
	return items
}

// put adds an object, replaces it, or with nil removes it.
func (s *state) put(id string, e *entity) {
	old := s.Objects[id]
	if e == nil {
		delete(s.Objects, id)
	} else {
		s.Objects[id], e.encoded = e, nil
	}
	if old != nil && old.blocks() || e != nil && e.blocks() {
		s.cache.obstacles = nil
	}
	order := s.cache.order
	s.forget()
	if old != nil && e != nil { // the IDs are as they were
		s.cache.order = order
	}
}

// forget drops what is kept about the objects as a whole.
func (s *state) forget() { s.cache.all, s.cache.order, s.cache.objects = nil, nil, nil }

// order lists the objects' IDs.
func (s *state) order() []string {
	if s.cache.order == nil {
		s.cache.order = slices.Sorted(maps.Keys(s.Objects))
	}
	return s.cache.order
}

// seen returns an object or a figure that trainees can pick out, or nil.
func (s *state) seen(id string) *Thing {
	if p := s.People[id]; p != nil && p.Arrived && !p.Hidden {
		return &p.Thing
	} else if e := s.Objects[id]; e != nil && !e.Hidden && e.Label != "" {
		return &e.Thing
	}
	return nil
}

func (s *state) emit(name string, to game.Audience, value any) {
	s.events = append(s.events, game.Event{Name: name, To: to, Value: value})
}
