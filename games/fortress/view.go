package fortress

import (
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A Scene is what never changes during a game. Lengths are in pixels, with the
// origin at the top left and y growing downward.
type Scene struct {
	Width    float64       `json:"width"`
	Height   float64       `json:"height"`
	Hexagons [][]dmath.Vec `json:"hexagons,omitempty"`

	// Scale is the size of the outlines, relative to those of classic.
	Scale float64 `json:"scale"`

	// Panel lists the cells under the field, by their names in [Panel].
	Panel []string `json:"panel"`

	// TapInterval is the beat that players keep, if there is a tapper.
	TapInterval game.Millis `json:"tap_interval,omitempty"`
}

// A View is the screen, which is the same for every role. It does not say
// whether a mine is a foe, whether the weapon is armed, which $ of a pair is
// showing or how damaged the ship is: keeping track of those is the task.
type View struct {
	// Foes holds the letters of foe mines, in the briefing only.
	Foes string `json:"foes,omitempty"`

	Ship      *Body  `json:"ship,omitempty"`     // absent while destroyed
	Fortress  *Body  `json:"fortress,omitempty"` // likewise
	Mine      *Body  `json:"mine,omitempty"`
	Missiles  []Body `json:"missiles,omitempty"`
	Shells    []Body `json:"shells,omitempty"`
	Thrusting bool   `json:"thrusting,omitempty"`

	// Symbol is the character in the bonus slot, or "Bonus" once one is taken.
	Symbol string `json:"symbol,omitempty"`

	// Gate holds the inner and the outer end of the next gate of a track.
	Gate []dmath.Vec `json:"gate,omitempty"`

	Blasts []Blast `json:"blasts,omitempty"`
	Panel  Panel   `json:"panel"`
}

// A Body is something on the field.
type Body struct {
	Pos dmath.Vec `json:"pos"`
	Vel dmath.Vec `json:"vel"` // in pixels a tick

	// Angle is in degrees, with 0 to the right and 90 down, in every preset.
	Angle float64 `json:"angle"`
}

// A Blast is an explosion, or the flash that marks a stop, that begins at this tick.
type Blast struct {
	Kind string    `json:"kind"` // "ship", "damage", "fortress", "mine" or "stop"
	Pos  dmath.Vec `json:"pos"`
}

const (
	shipBlast     = "ship"
	damageBlast   = "damage"
	fortressBlast = "fortress"
	mineBlast     = "mine"
	stopBlast     = "stop"
)

// A Panel holds the instruments. [Scene.Panel] says which are in use.
type Panel struct {
	Points        int     `json:"points"`
	Control       int     `json:"control"`
	Velocity      int     `json:"velocity"`
	Vulnerability int     `json:"vulnerability"`
	IFF           string  `json:"iff,omitempty"`      // the mine's letter
	Interval      int     `json:"interval,omitempty"` // of the last double press, in ms
	Speed         int     `json:"speed"`
	Shots         int     `json:"shots"` // missiles in stock
	Mines         int     `json:"mines,omitempty"`
	Score         int     `json:"score,omitempty"`
	Pace          float64 `json:"pace,omitempty"` // the ship's speed, in pixels a tick
	Stops         int     `json:"stops,omitempty"`
	Laps          int     `json:"laps,omitempty"`
}
