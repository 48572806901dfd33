package replay

import (
	"encoding/json"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/talk"
	"github.com/drillhall/drillhall/wire"
)

// What the routes take and give. The page's types are generated from here.

// An Entry is one recording on a shelf.
type Entry struct {
	ID     string   `json:"id"`
	Detail string   `json:"detail"` // whatever tells it from the others
	Status string   `json:"status,omitempty"`
	Total  *float64 `json:"total,omitempty"`
}

// A Listing has the first entries that match a search.
type Listing struct {
	Entries  []Entry `json:"entries"`
	Matching int     `json:"matching"`
}

// A Replay is all that a page needs of a recording before its frames.
type Replay struct {
	ID     string      `json:"id"`
	Title  string      `json:"title"`
	Game   string      `json:"game"`
	Detail string      `json:"detail"` // the game, its seed and its players
	Tick   game.Millis `json:"tick_ms"`

	Times  []game.Millis    `json:"times"`  // of each tick, from tick 0
	Events map[string][]int `json:"events"` // the ticks that have each

	// Status is empty if the recording has no result. Warnings say where it ends
	// early, and how it may differ from what the players saw.
	Status   string   `json:"status"`
	Warnings []string `json:"warnings"`

	// Scene is absent if this program cannot restore the states, which can then
	// be shown only as a table.
	Scene      any            `json:"scene,omitempty"`
	Viewpoints []Viewpoint    `json:"viewpoints"` // everyone's, or the side's, comes first
	Controls   []wire.Control `json:"controls"`
	Scores     []game.Score   `json:"scores"` // that a frame has
	Columns    []game.Column  `json:"columns"`

	// ViewOnly says that it has no annex, and Side that only one group of roles can be seen, and no table.
	ViewOnly bool   `json:"view_only,omitempty"`
	Side     string `json:"side,omitempty"`

	Parent *Link `json:"parent,omitempty"`

	// Parts are what a branch can share out, and Agents who can take them. There
	// are none if today's rules are not the recording's.
	Parts  []Viewpoint `json:"parts"`
	Agents []string    `json:"agents"`
}

// A Viewpoint is a set of controls, with what their holder sees.
type Viewpoint struct {
	Name     string   `json:"name"`
	Holder   string   `json:"holder,omitempty"` // in words
	Controls []string `json:"controls"`
}

// A Link joins a branch to its parent, at the last tick that they share.
type Link struct {
	ID     string `json:"id,omitempty"` // of the other, if it is on the shelf
	Tick   int    `json:"tick"`
	Detail string `json:"detail"`
}

// Limits that the client shares.
const (
	PageTicks = 256 // whose frames come in one answer
	MostPanes = 4   // recordings that are shown side by side
)

// A Still is one tick, from one viewpoint.
type Still struct {
	wire.Frame
	Scores game.Scores `json:"scores,omitempty"`

	// Held has the controls that were worked during the tick, even if they were let
	// go before its end, and Commands those that were given.
	Held     map[string]float64 `json:"held,omitempty"`
	Commands []string           `json:"commands,omitempty"`

	// Rows takes the place of the view, if the table was asked for.
	Rows [][]json.RawMessage `json:"rows,omitempty"`
}

// An Annex is what has been added to a recording.
type Annex struct {
	Bookmarks []Bookmark `json:"bookmarks"` // by tick
	Branches  []Link     `json:"branches"`
}

// A Conversation is what people said, aloud or in the voice panel.
type Conversation struct {
	Turns  []talk.Turn  `json:"turns"`
	Tracks []Soundtrack `json:"tracks"`
}

// A Soundtrack is one player's voice through a stretch of play. Its file's time is the trial's clock.
type Soundtrack struct {
	Player    string      `json:"player"`
	Recording string      `json:"recording"` // the ID of this one, or of one that it branches from
	Seat      int         `json:"seat"`
	From      game.Millis `json:"from"`
	Until     game.Millis `json:"until"`
}

// A Bookmark is stored, so a member's name and meaning must never change.
type Bookmark struct {
	Tick int       `json:"tick"`
	Note string    `json:"note"`
	By   string    `json:"by,omitempty"`
	At   time.Time `json:"at,omitzero"`
}

// A Fork asks for a branch.
type Fork struct {
	Tick int `json:"tick"`

	// Holders says who takes each of [Replay.Parts], by its name: an agent,
	// "recorded", or a person, such as "person-1", who may take several. The one
	// under "" takes the rest, and is by default "recorded".
	Holders map[string]string `json:"holders"`
}

// A Branching says how a branch stands. One with no people has been played.
type Branching struct {
	ID     string         `json:"id"`
	People map[string]int `json:"people"` // the number of each one's seat
	Scores game.Scores    `json:"scores,omitempty"`
}
