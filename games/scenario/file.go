package scenario

import (
	"time"

	"github.com/drillhall/drillhall/internal/cue"
)

// A Scenario is a scenario.yaml with all that it names, as docs/scenarios.md describes it.
type Scenario struct {
	Title     string        `json:"title" form:"required"`
	About     string        `json:"about,omitempty"`
	Duration  time.Duration `json:"duration" range:"2s..4h"`
	Roles     []role        `json:"roles" form:"required"`
	Objects   []object      `json:"objects,omitempty"` // which layouts and scripts draw on
	Items     []object      `json:"items,omitempty"`   // which trainees carry
	Sounds    []sound       `json:"sounds,omitempty"`
	Layouts   []layout      `json:"layouts"`
	Actions   []action      `json:"actions,omitempty"`
	Checklist []stage       `json:"checklist,omitempty"`
	Injects   []inject      `json:"injects,omitempty"`
	Script    *cue.Code     `json:"script,omitempty"`
	Knowledge *cue.Code     `json:"knowledge,omitempty"`
}

// The kinds of role.
const (
	trainee    = "trainee"
	rolePlayer = "role player"
)

type role struct {
	ID        string     `json:"id" form:"key"`
	Kind      string     `json:"kind" form:"required" of:"trainee|role player"`
	Label     string     `json:"label,omitempty"`
	Count     int        `json:"count,omitempty" range:"1..32"`
	Brief     string     `json:"brief,omitempty"`
	Remote    bool       `json:"remote,omitempty"` // on the radio, with no figure
	Colour    string     `json:"colour,omitempty"`
	Accent    string     `json:"accent,omitempty"`
	Finding   string     `json:"finding,omitempty"`
	Tags      []string   `json:"tags,omitempty"`
	Carries   []supply   `json:"carries,omitempty" form:"-"`
	Dialogue  []Question `json:"dialogue,omitempty"`
	Otherwise string     `json:"otherwise,omitempty"` // the answer to what is not in the script
}

type supply struct {
	Item  string `json:"item"`
	Count int    `json:"count"`
}

// A Question is one entry of a role player's script.
type Question struct {
	Topic  string   `json:"topic" form:"key"`
	Ask    string   `json:"ask" form:"required"`
	Answer string   `json:"answer,omitempty" form:"required"` // of which trainees are not told
	Words  []string `json:"words,omitempty"`                  // others by which a search finds it
	By     string   `json:"by,omitempty" form:"-"`            // the role that improvised it
}

// A Look says how something is drawn.
type Look struct {
	// Model is a built-in one's name, or the address of a glTF file.
	Model  string     `json:"model"`
	Size   [3]float64 `json:"size" range:"0.01..300"` // its length along its heading, its width and its height
	Colour string     `json:"colour,omitempty"`
	Accent string     `json:"accent,omitempty"`
	Text   string     `json:"text,omitempty"` // written on it
	Dents  []string   `json:"dents,omitempty" of:"front|back|left|right"`
}

type object struct {
	ID string `json:"id" form:"key"`
	prop
}

// A prop is an object without its name.
type prop struct {
	Look
	At        *[2]float64 `json:"at,omitempty" range:"-500..700"`
	Above     float64     `json:"above,omitempty" range:"-50..100"`
	Heading   float64     `json:"heading,omitempty" range:"-360..360"`
	Solid     *bool       `json:"solid,omitempty"`
	Hidden    bool        `json:"hidden,omitempty"`
	Animation string      `json:"animation,omitempty"`
	Sound     string      `json:"sound,omitempty"`
	Label     string      `json:"label,omitempty"`
	Finding   string      `json:"finding,omitempty"`
	Tags      []string    `json:"tags,omitempty"`
}

// scenery is a prop that nothing can name or change, or a row of them.
type scenery struct {
	Look
	At      [2]float64 `json:"at" form:"required" range:"-500..700"`
	Above   float64    `json:"above,omitempty" range:"-50..100"`
	Heading float64    `json:"heading,omitempty" range:"-360..360"`
	Solid   *bool      `json:"solid,omitempty"`
	Repeat  int        `json:"repeat,omitempty" range:"1..200"`
	Step    [2]float64 `json:"step,omitzero" range:"-200..200"`
}

type sound struct {
	ID   string `json:"id" form:"key"`
	File string `json:"file" form:"required"` // its address, once it is loaded
	Loop bool   `json:"loop,omitempty"`
}

type layout struct {
	ID       string     `json:"id" form:"key"`
	Label    string     `json:"label,omitempty"`
	Size     [2]float64 `json:"size" form:"required" range:"4..200"`
	Ground   string     `json:"ground,omitempty" of:"grass|sand|gravel|asphalt|concrete|paving"`
	Light    string     `json:"light,omitempty" of:"day|overcast|dusk|night"`
	Surfaces []Surface  `json:"surfaces,omitempty"`
	Scenery  []scenery  `json:"scenery,omitempty"`
	Objects  []object   `json:"objects,omitempty"`
	Zones    []Zone     `json:"zones,omitempty"`
	Starts   []start    `json:"starts" form:"required"`
}

// An Area is a rectangle on the ground.
type Area struct {
	At      [2]float64 `json:"at" form:"required" range:"-500..700"`    // its centre
	Size    [2]float64 `json:"size" form:"required" range:"0.01..1200"` // along its heading, and across
	Heading float64    `json:"heading,omitempty" range:"-360..360"`
}

// A Surface is laid on the ground, over those before it.
type Surface struct {
	Area
	Material string     `json:"material" form:"required" of:"grass|sand|gravel|asphalt|concrete|paving|water|paint"`
	Colour   string     `json:"colour,omitempty"`
	Dashes   [2]float64 `json:"dashes,omitzero" range:"0.1..100"` // the lengths of each piece and gap, along its heading
	Round    bool       `json:"round,omitempty"`                  // it is the ellipse within its area
}

// A Zone is an area that logic can name.
type Zone struct {
	ID string `json:"id" form:"key"`
	Area
	Label string   `json:"label,omitempty"`
	Tags  []string `json:"tags,omitempty"`
}

type start struct {
	Role    string     `json:"role" form:"key"`
	At      [2]float64 `json:"at" form:"required" range:"0..200"`
	Heading float64    `json:"heading,omitempty" range:"-360..360"`
}

type action struct {
	ID     string   `json:"id" form:"key"`
	Label  string   `json:"label" form:"required"`
	On     []string `json:"on,omitempty"`     // IDs or tags of what it can be done to; with none, it needs no object
	Result string   `json:"result,omitempty"` // for the notes of whoever does it
}

type stage struct {
	ID    string `json:"id" form:"key"`
	Label string `json:"label" form:"required"`
	Tasks []task `json:"tasks" form:"required"`
}

// A task is one item of the checklist. With no deeds and no condition, it is marked by hand.
type task struct {
	ID     string    `json:"id" form:"key"`
	Text   string    `json:"text" form:"required"`
	Marks  int       `json:"marks,omitempty" range:"1..100"`
	Prompt string    `json:"prompt,omitempty"`
	Earn   []step    `json:"earn,omitempty"`
	If     *cue.Code `json:"if,omitempty"`
	When   *cue.Code `json:"when,omitempty" form:"-"` // both of those, as one condition
}

// A step is one deed that a task needs. It has one of the fields in the first group.
type step struct {
	Examine    string   `json:"examine,omitempty"`
	Photograph string   `json:"photograph,omitempty"`
	Measure    []string `json:"measure,omitempty"` // one object, or from one to another
	Ask        string   `json:"ask,omitempty"`
	Act        string   `json:"act,omitempty"`
	Place      string   `json:"place,omitempty"`
	Enter      string   `json:"enter,omitempty"`
	Say        string   `json:"say,omitempty" of:"near|radio"`

	About string `json:"about,omitempty"` // with Ask
	On    string `json:"on,omitempty"`    // with Act
	In    string `json:"in,omitempty"`    // with Place
	Count int    `json:"count,omitempty" range:"1..100"`
}

type inject struct {
	ID    string         `json:"id" form:"key"`
	Label string         `json:"label" form:"required"`
	At    *time.Duration `json:"at,omitempty" range:"0s..4h"`
	When  *cue.Code      `json:"when,omitempty"`
	Do    cue.Code       `json:"do" form:"required"`
}

// find returns the item with an ID, or nil.
func find[T any](items []T, id string, idOf func(*T) string) *T {
	for i := range items {
		if idOf(&items[i]) == id {
			return &items[i]
		}
	}
	return nil
}

func (r *role) id() string     { return r.ID }
func (q *Question) id() string { return q.Topic }
func (o *object) id() string   { return o.ID }
func (s *sound) id() string    { return s.ID }
func (l *layout) id() string   { return l.ID }
func (z *Zone) id() string     { return z.ID }
func (s *start) id() string    { return s.Role }
func (a *action) id() string   { return a.ID }
func (t *task) id() string     { return t.ID }

// ids lists those of some items.
func ids[T any](items []T, idOf func(*T) string) []string {
	all := make([]string, len(items))
	for i := range items {
		all[i] = idOf(&items[i])
	}
	return all
}

func (s *Scenario) tasks() (all []task) {
	for _, stage := range s.Checklist {
		all = append(all, stage.Tasks...)
	}
	return all
}
