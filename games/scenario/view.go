package scenario

import "github.com/drillhall/drillhall/game"

// A Scene is what everyone may know, and never changes.
type Scene struct {
	Title    string      `json:"title"`
	About    string      `json:"about,omitempty"`
	Plan     bool        `json:"plan"` // it is played on a drawing
	Guided   bool        `json:"guided"`
	Duration game.Millis `json:"duration"`
	Reach    float64     `json:"reach"`   // from the edge of an object
	Earshot  float64     `json:"earshot"` // between people
	Lens     Lens        `json:"lens"`
	Cast     []Part      `json:"cast"`
	Actions  []Choice    `json:"actions"`
	Items    []Choice    `json:"items"`
	Models   []string    `json:"models"` // the addresses of all the scenario's own, to fetch early
}

// A Lens says what a photograph takes in.
type Lens struct {
	Angle float64 `json:"angle"` // from one side to the other
	Range float64 `json:"range"`
}

// A Part is a person's role.
type Part struct {
	ID        string     `json:"id"`
	Label     string     `json:"label"`
	Trainee   bool       `json:"trainee,omitempty"`
	Remote    bool       `json:"remote,omitempty"`    // they are on the radio, and have no figure
	Questions []Question `json:"questions,omitempty"` // that they can be asked, with no answers
}

// A Choice is an action, an item, a layout or an inject.
type Choice struct {
	ID    string      `json:"id"`
	Label string      `json:"label"`
	Alone bool        `json:"alone,omitempty"` // an action needs no object
	Look  *Look       `json:"look,omitempty"`  // of an item
	At    game.Millis `json:"at,omitempty"`    // when an inject fires by itself
}

// A View is what a role knows at one tick. Whatever has not changed is shared with the last.
type View struct {
	Ground  *Ground            `json:"ground"`
	Objects map[string]*Thing  `json:"objects"`
	People  map[string]*Figure `json:"people"` // who are there
	Mine    []Self             `json:"mine"`   // the roles that are held
	Lines   []Line             `json:"lines"`  // the latest that they have heard
	Guide   *Guide             `json:"guide,omitempty"`
	Desk    *Desk              `json:"desk,omitempty"` // for the trainer and spectators
	Ending  bool               `json:"ending,omitempty"`
}

// Ground is all of a layout that never changes. It runs from the origin to Size.
type Ground struct {
	Layout   string     `json:"layout"`
	Label    string     `json:"label"`
	Size     [2]float64 `json:"size"`
	Material string     `json:"material"`
	Light    string     `json:"light"`
	Surfaces []Surface  `json:"surfaces"`
	Scenery  []Thing    `json:"scenery"`
}

// A Thing is anything that is drawn.
type Thing struct {
	Look
	X       float64 `json:"x"`
	Y       float64 `json:"y,omitempty"`
	Z       float64 `json:"z"`
	Heading float64 `json:"heading"`
	Pitch   float64 `json:"pitch,omitempty"` // its front is raised
	Roll    float64 `json:"roll,omitempty"`  // it leans to its right

	Label     string   `json:"label,omitempty"`   // without which it cannot be picked out
	Actions   []string `json:"actions,omitempty"` // that can be done to it
	Item      string   `json:"item,omitempty"`    // that it is, if it was placed, and so can be taken
	Solid     bool     `json:"solid,omitempty"`
	Hidden    bool     `json:"hidden,omitempty"` // from all but the trainer
	Box       bool     `json:"box,omitempty"`    // its bounds are shown
	Animation string   `json:"animation,omitempty"`
	Sound     *Sound   `json:"sound,omitempty"`
}

// A Sound comes from a thing. It is at full volume within Min metres, and silent beyond Max.
type Sound struct {
	Source string  `json:"source"` // a built-in one's name, or a file's address
	Loop   bool    `json:"loop,omitempty"`
	Min    float64 `json:"min"`
	Max    float64 `json:"max"`

	// Since is when it was started, or zero while it is silent.
	Since game.Millis `json:"since,omitempty"`
}

// A Figure is a person in the world.
type Figure struct {
	Thing
	Gaze    float64 `json:"gaze,omitempty"`    // in degrees up from level
	Gesture string  `json:"gesture,omitempty"` // an animation, for a moment
	Tape    *Point  `json:"tape,omitempty"`    // its first end, while they measure
	Away    bool    `json:"away,omitempty"`    // nobody holds the role just now
}

// A Point is a place on the ground.
type Point struct {
	X float64 `json:"x"`
	Z float64 `json:"z"`
}

// Self is what only the holder of a role knows.
type Self struct {
	ID    string `json:"id"`
	Brief string `json:"brief,omitempty"`
	Goal  *Point `json:"goal,omitempty"` // to which they are walking
	Notebook
	Script    []Question `json:"script,omitempty"`
	Otherwise string     `json:"otherwise,omitempty"`
}

// A Notebook is what a person has gathered.
type Notebook struct {
	Carrying map[string]int `json:"carrying,omitempty"`
	Entries  []Entry        `json:"entries,omitempty"`
	Pending  []Enquiry      `json:"pending,omitempty"` // what a role player has yet to answer
	Finished bool           `json:"finished,omitempty"`
}

// An Entry is something that a trainee has found out or done.
type Entry struct {
	Time   game.Millis `json:"time"`
	Kind   string      `json:"kind"`             // finding, action, measurement or photograph
	Labels []string    `json:"labels,omitempty"` // of what it concerns; for an action, its own comes first
	Text   string      `json:"text,omitempty"`
	Metres float64     `json:"metres,omitempty"`

	// Ends are those of a tape. A photograph was taken from the first, along Heading and Gaze.
	Ends    []Point `json:"ends,omitempty"`
	Heading float64 `json:"heading,omitempty"`
	Gaze    float64 `json:"gaze,omitempty"`
}

// An Enquiry is a question that has been put.
type Enquiry struct {
	By      string `json:"by"`
	Topic   string `json:"topic,omitempty"`
	Text    string `json:"text"`
	Channel string `json:"channel"`
}

// A Line is something that was said.
type Line struct {
	N       int         `json:"n"` // counts all that have been said
	Time    game.Millis `json:"time"`
	By      string      `json:"by,omitempty"`    // a person, an object or the trainer; otherwise it is narration
	Label   string      `json:"label,omitempty"` // of whoever that is
	Channel string      `json:"channel"`         // near, radio or all
	Text    string      `json:"text"`
	Heard   []string    `json:"heard,omitempty"`  // by whom, if it was said nearby; for the trainer only
	Paused  bool        `json:"paused,omitempty"` // it was said in a pause, and so is no part of play
}

// A Guide prompts a trainee.
type Guide struct {
	Stage  Stage           `json:"stage"`
	Done   map[string]bool `json:"done"`
	Next   string          `json:"next,omitempty"` // the ID of a task; none when nothing is left that scores by itself
	Prompt string          `json:"prompt,omitempty"`
	Where  *Point          `json:"where,omitempty"`
}

// A Stage is one of the checklist's.
type Stage struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	Tasks []Task `json:"tasks"`
}

// A Task is one item of a stage.
type Task struct {
	ID     string `json:"id"`
	Text   string `json:"text"`
	Marks  int    `json:"marks"`
	Manual bool   `json:"manual,omitempty"` // nothing but the trainer can mark it
}

// A Desk is what the trainer works from.
type Desk struct {
	Checklist []Stage  `json:"checklist"`
	Injects   []Choice `json:"injects"`
	Layouts   []Choice `json:"layouts"`
	Zones     []Zone   `json:"zones"`
	Progress
}

// Progress is how an exercise stands.
type Progress struct {
	Marks     map[string]Mark `json:"marks,omitempty"` // by task
	Notes     []Note          `json:"notes,omitempty"` // the latest
	Bookmarks []Note          `json:"bookmarks,omitempty"`

	// Board has, by kind and then by name, the value of each fact, how each rule and event
	// stands, the plan of events, and when each inject last fired.
	Board map[string]map[string]string `json:"board,omitempty"`

	Faults int `json:"faults,omitempty"` // counts the notes of errors

	// Undirected says that the director has gone. What it has missed is made up when it returns.
	Undirected bool `json:"undirected,omitempty"`
}

// A Mark is the verdict on a task.
type Mark struct {
	Item   string      `json:"item"`
	Earned bool        `json:"earned"`
	Time   game.Millis `json:"time"`
	By     string      `json:"by,omitempty"`   // the person whose deed earned it
	Hand   bool        `json:"hand,omitempty"` // the trainer gave it
}

// A Note is for the trainer. Its kind is error, printed, done or plan; or else rule,
// event or inject, when one of those has fired, and then its text says why.
type Note struct {
	N       int         `json:"n"`
	Time    game.Millis `json:"time"`
	Kind    string      `json:"kind"`
	Subject string      `json:"subject,omitempty"`
	Text    string      `json:"text"`
}
