package wire

import "github.com/drillhall/drillhall/game"

// Consent is what a participant is asked to agree to.
type Consent struct {
	Version string          `json:"version"`
	HTML    string          `json:"html"`
	Options []ConsentOption `json:"options,omitempty"`
}

// A ConsentOption has a tick box of its own.
type ConsentOption struct {
	Name     string `json:"name"`
	Text     string `json:"text"`
	Required bool   `json:"required,omitempty"`
}

// A Decision answers a [Consent]. To refuse is to leave the study.
type Decision struct {
	Version string   `json:"version"`
	Agree   bool     `json:"agree"`
	Options []string `json:"options,omitempty"` // the names of those that are ticked
}

// A Check asks for a participant's [Equipment].
type Check struct {
	Devices []game.Device `json:"devices,omitempty"` // each to be shown to work
	Tries   int           `json:"tries"`             // that are left

	// Shortfalls says why the last try failed.
	Shortfalls []Shortfall `json:"shortfalls,omitempty"`
}

// Equipment answers a [Check]. The hub measures the round trip itself, by the
// socket's pings, so it is sent no sooner than two seconds after hello.
type Equipment struct {
	FrameRate float64       `json:"frame_rate"`
	Width     int           `json:"width"`
	Height    int           `json:"height"`
	Devices   []game.Device `json:"devices,omitempty"` // those that worked
}

// A Shortfall is a requirement that was not met.
type Shortfall struct {
	What string  `json:"what"` // round_trip, frame_rate, width, height, or a device
	Got  float64 `json:"got"`
	Need float64 `json:"need"`
}

// A Form is a questionnaire or a quiz.
type Form struct {
	Step         int        `json:"step"`    // an ID, from the same series as a trial's
	Session      int        `json:"session"` // from 1, or 0 in the intake
	Title        string     `json:"title,omitempty"`
	Instructions []string   `json:"instructions"` // pages of HTML, which come before the questions
	Questions    []Question `json:"questions"`

	// Only a quiz has these: the tries that are left, and the names of the
	// questions that the last one got wrong.
	Tries int      `json:"tries,omitempty"`
	Wrong []string `json:"wrong,omitempty"`
}

// A QuestionKind says what a [Question] takes.
type QuestionKind string

// The kinds of question.
const (
	Likert QuestionKind = "likert" // one of a row of ordered options
	Choice QuestionKind = "choice" // one of a list of options, or several
	Slider QuestionKind = "slider" // a number
	Text   QuestionKind = "text"
)

// MaxText is the most characters in an [Answer].
const MaxText = 2000

// A Question is plain text.
type Question struct {
	Name     string       `json:"name"`
	Text     string       `json:"text"`
	Kind     QuestionKind `json:"kind"`
	Optional bool         `json:"optional,omitempty"`

	Options  []string `json:"options,omitempty"` // of a Likert question or a choice
	Multiple bool     `json:"multiple,omitempty"`
	Range    *Range   `json:"range,omitempty"` // of a slider
	Long     bool     `json:"long,omitempty"`  // text that may take several lines
}

// A Range is the scale of a slider.
type Range struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
	Step float64 `json:"step"`
	Low  string  `json:"low,omitempty"` // the label at From
	High string  `json:"high,omitempty"`
}

// Answers fill in a [Form].
type Answers struct {
	Step int               `json:"step"`
	To   map[string]Answer `json:"to"` // by question; an optional one may be left out
}

// An Answer has the one member that suits its question.
type Answer struct {
	Chosen []int    `json:"chosen,omitempty"` // positions among the options, from 1
	Number *float64 `json:"number,omitempty"`
	Text   string   `json:"text,omitempty"`
}

// A Demonstration is a recorded game, as one who held every control saw it.
type Demonstration struct {
	Game   string      `json:"game"`
	Tick   game.Millis `json:"tick_ms"`
	Scene  any         `json:"scene"`
	Frames []Frame     `json:"frames"` // from tick 0
}
