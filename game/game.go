// Package game defines what a simulation owes the platform.
//
// A [Game] is a declaration: a name and a list of presets, each with its
// parameters. Giving values to the parameters yields [Rules], whose [Spec]
// lists the controls, scores and tick length. Rules and a seed yield a
// [State]: one trial in progress, advanced one tick at a time. Help text,
// checks of study files and the columns of an export all derive from these
// declarations, so the platform knows no particular game.
//
// An [Input] names a control, and a [Role] is a set of controls, so a game
// cannot tell a person from an agent. What a role may know reaches it only
// through its view and through the events that it hears.
//
// Equal parameters, seed and inputs must yield equal states on every machine,
// because verification and analysis rebuild trials from them. Games therefore
// read no clock, start no goroutines, never depend on map order, and do their
// arithmetic as package [github.com/drillhall/drillhall/game/dmath] describes.
// Package [github.com/drillhall/drillhall/game/gametest] checks all this.
//
// The interfaces here will not grow. Further abilities are optional
// interfaces, such as [github.com/drillhall/drillhall/agent.Provider].
package game

import (
	"fmt"
	"io"
	"io/fs"
	"math"
	"time"

	"github.com/drillhall/drillhall/game/figure"
)

// A Game declares a simulation.
type Game struct {
	Name  string // as typed in commands and study files
	Title string // as shown to people

	// Version numbers the rules. Raise it with any change that gives equal
	// parameters, seed and inputs a different outcome or saved state, and with
	// any change of a default, on which studies in progress rest.
	Version int

	// Presets holds at least one preset. The first is the default.
	Presets []Preset

	// Phrases holds the words of the game's view, in English, so that a study
	// can replace them. Each key starts with the game's name and a dot.
	Phrases map[string]string

	// View holds the files that draw the game in a browser, unless the client
	// has a view of it built in. At its top are view.js, a module with the
	// exports that view.d.ts in this folder declares, and if need be view.css.
	// Every file in it is served to anyone who asks.
	View fs.FS

	// Figures, if set, adds to a study's results. It is given one condition's games,
	// each player's in the order of play, and may return some figures with an error.
	Figures func([]figure.Play) ([]figure.Figure, error)

	// Measures, if set, adds a table to exports.
	Measures *figure.Measures
}

// Rules are a game with all its parameters decided. They never change, and
// many trials may share them at once.
type Rules interface {
	Spec() Spec

	// New returns the state before the first tick. Zero is a seed like any other.
	New(seed uint64) State

	// Restore returns the state that [State.Save] described.
	Restore(saved []byte) (State, error)
}

// A State is one trial in progress. It is used by one goroutine at a time.
type State interface {
	// Step advances one tick. The inputs are those that arrived since the
	// last step, oldest first, and have passed [Control.Check].
	Step(inputs []Input) Outcome

	// View returns all that the role may know now, as a value that encodes
	// to JSON and shares no memory that later steps change. The view before
	// the first tick is the briefing, which players study at leisure.
	View(Role) any

	// Scores returns the scores so far.
	Scores() Scores

	// Save returns the whole state, random generator included, as a compact
	// JSON object. Recordings store the members that changed, replace arrays
	// whole, and treat null as absent, so a large collection of mostly still
	// things is best saved as an object.
	Save() ([]byte, error)
}

// A Saver is a [State] that can be saved without new memory. A live trial saves
// at every tick, and each collection of what that leaves behind delays ticks.
type Saver interface {
	// SaveTo writes what [State.Save] would return. It may add a newline.
	SaveTo(w io.Writer) error
}

// A Statistician is a [State] that can sum up play more fully than scores do.
type Statistician interface {
	// Statistics returns a value that encodes to JSON, and whose text is whole lines for people.
	Statistics() fmt.Stringer
}

// An Outcome is what one step reports.
type Outcome struct {
	// Events is valid until the next step, which may reuse its memory.
	Events []Event

	// Hold freezes play after this tick. It moves every later deadline,
	// uses no ticks and is not lateness.
	Hold Millis

	// Done marks the last tick.
	Done bool
}

// Millis is a time or a span in milliseconds.
//
// The trial's clock reads zero when play starts. Tick n, counted from 1, falls
// due at n tick lengths plus all earlier holds, at any speed of simulation.
type Millis float64

// ToMillis converts d, keeping whole microseconds.
func ToMillis(d time.Duration) Millis { return Millis(d.Microseconds()) / 1000 }

// Duration converts m, to the nearest microsecond.
func (m Millis) Duration() time.Duration {
	return time.Duration(math.Round(float64(m*1000))) * time.Microsecond
}

// An Event is something that happened during a tick. All are recorded.
type Event struct {
	Name  string   `json:"name"`
	To    Audience `json:"to,omitempty"`
	Value any      `json:"value,omitempty"` // a number, text, or anything else that encodes to JSON
}

// An Audience says which roles hear an event. Apart from the two constants,
// it names an object, such as "allied.3", or a group of objects, such as
// "allied": a role hears the event if it holds a control of such an object.
type Audience string

// The audiences that are not objects.
const (
	Everyone Audience = ""
	Nobody   Audience = "nobody" // only the recording
)

// Scores maps the names in [Spec.Scores] to finite values. A score that has
// no value, such as the mean of nothing, is absent. [Total] is always present.
type Scores map[string]float64

// Total names the score that every game has.
const Total = "total"
