package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/cue"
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
	if e.Look, e.Solid = dressed(o.Look, o.Solid); o.At != nil {
		e.X, e.Z = o.At[0], o.At[1]
	}
	if e.Actions, e.Sound = s.actionsOn(o.ID, o.Tags), s.newSound(o.Sound); e.Sound != nil {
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

// put adds an object, replaces it, or with nil removes it.
func (s *state) put(id string, e *entity) {
	old := s.Objects[id]
	if s.Objects[id] = e; e == nil {
		delete(s.Objects, id)
	} else {
		e.encoded = nil
	}
	if old != nil && old.blocks() || e != nil && e.blocks() {
		s.cache.obstacles = nil
	}
	order := s.cache.order
	if s.forget(); old != nil && e != nil {
		s.cache.order = order
	}
}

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

// args holds those of any command but the director's.
type args struct {
	X, Z, Heading, Pitch                                                             float64
	Object, Action, Whom, Topic, Item, Channel, Text, Question, Answer, Name, Layout string
	Earned                                                                           bool
}

func (s *state) Step(inputs []game.Input) game.Outcome {
	s.Tick++
	s.events, s.cache.figures = nil, nil
	for _, in := range inputs {
		dot := strings.LastIndexByte(in.Control, '.')
		switch who, operation := in.Control[:dot], in.Control[dot+1:]; {
		case who == game.Director:
			s.obey(operation, in)
		case in.Presence != "" || in.Args == nil && operation != "finish" && operation != "end":
			s.hold(who, operation, in)
		default:
			s.command(who, operation, in.Args)
		}
	}
	s.travel()
	s.walk()
	if s.End == 0 && (s.Tick >= s.lastTick-closingTicks || s.allFinished()) {
		s.close()
	}
	return game.Outcome{Events: s.events, Done: s.Tick == s.End}
}

func (s *state) close() {
	if s.End == 0 {
		s.End, s.cache.records = s.Tick+closingTicks, nil
	}
}

func (s *state) allFinished() (yes bool) {
	for _, m := range s.cast {
		if p := s.People[m.id]; s.Books[m.id].Finished {
			yes = true
		} else if m.Kind == trainee && p.Arrived && !p.Away {
			return false
		}
	}
	return yes
}

// hold takes an axis, or news that someone has come or gone.
func (s *state) hold(who, operation string, in game.Input) {
	p := s.People[who]
	if p == nil {
		return
	}
	if p.Arrived = true; in.Presence != "" {
		p.Away = in.Presence == game.Left
	}
	if latch := map[string]*game.Latch{"walk": &p.Walk, "side": &p.Side, "turn": &p.Turn}[operation]; latch != nil {
		latch.Set(in.Value)
	}
}

func (s *state) command(who, operation string, raw json.RawMessage) {
	var a args
	_ = json.Unmarshal(raw, &a) // which have been checked
	a.X, a.Z = bounded(a.X), bounded(a.Z)
	if operation != "look" && operation != "go_to" {
		s.cache.records = nil
	}
	if who == trainerID {
		s.lead(operation, a)
	} else if refusal := s.do(s.member(who), operation, a); refusal != "" {
		s.emit("refused", game.Audience(who), "scenario.refused."+string(refusal))
	}
}

// lead carries out one of the trainer's commands.
func (s *state) lead(operation string, a args) {
	switch operation {
	case "inject":
		s.emit(cue.Injected, trainerID, map[string]string{"inject": a.Name})
	case "script":
		s.emit(cue.Scripted, trainerID, map[string]string{"text": a.Text})
	case "rules":
		s.emit(cue.Ruled, trainerID, map[string]string{"text": a.Text})
	case "load":
		s.complain(s.change(a.Layout))
	case "say":
		s.speak(Line{By: trainerID, Channel: everywhere, Text: a.Text}, nil)
	case "bookmark":
		s.Bookmarks = added(s.Bookmarks, s.newNote(s.Bookmarks, "bookmark", "", a.Text), maxNotes)
		s.emit("bookmark", trainerID, a.Text)
	case "mark":
		s.complain(s.mark(Mark{Item: a.Item, Earned: a.Earned, Hand: true}))
	case "end":
		s.close()
	}
}

func (s *state) Save() ([]byte, error) {
	people, err := json.Marshal(s.People)
	if err == nil && s.cache.records == nil {
		s.cache.records, err = json.Marshal(s.records)
	}
	if s.cache.objects == nil {
		objects := []byte{'{'}
		for i, id := range s.order() {
			e := s.Objects[id]
			if e.encoded == nil && err == nil {
				e.encoded, err = json.Marshal(map[string]*entity{id: e})
			}
			if err != nil {
				return nil, err
			} else if i > 0 {
				objects = append(objects, ',')
			}
			objects = append(objects, e.encoded[1:len(e.encoded)-1]...)
		}
		objects = append(objects, '}')
		s.cache.objects = objects
	}
	if err != nil {
		return nil, err
	}
	return slices.Concat(fmt.Appendf(nil, `{"tick":%d,"people":%s,"objects":`, s.Tick, people), s.cache.objects, []byte{','}, s.cache.records[1:]), nil
}

func (r *rules) Restore(saved []byte) (game.State, error) {
	s := &state{rules: r}
	if err := json.Unmarshal(saved, s); err != nil {
		return nil, err
	}
	whole := s.layout() != nil && s.Books != nil && s.Objects != nil && !slices.Contains(slices.Collect(maps.Values(s.Objects)), nil)
	if !whole || slices.ContainsFunc(r.cast, func(m member) bool { return !m.Remote && s.People[m.id] == nil }) {
		return nil, errors.New("the state does not belong to this scenario")
	}
	return s, nil
}
