package ledger

import (
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// An Entry is something that happened outside any trial: to one participant, or
// if that is zero, to the whole study.
type Entry struct {
	At          time.Time
	Participant ParticipantID
	Team        TeamID // that they were in afterwards
	Fact
}

// A Fact has exactly one member.
type Fact struct {
	Consented *Consent    `json:"consented,omitempty"`
	Checked   *Check      `json:"checked,omitempty"`
	Answered  *Answers    `json:"answered,omitempty"`
	Assigned  *Assignment `json:"assigned,omitempty"`
	Seated    *Place      `json:"seated,omitempty"`
	Booked    *Booking    `json:"booked,omitempty"`
	Released  *Booking    `json:"released,omitempty"` // so the session needs another
	Came      *Arrival    `json:"came,omitempty"`
	Waited    *Wait       `json:"waited,omitempty"`
	Left      *Exit       `json:"left,omitempty"`
	Listed    *Bonus      `json:"listed,omitempty"`

	Intervened *Intervention `json:"intervened,omitempty"`
	Read       *wire.Read    `json:"read,omitempty"`
	Replanned  *Place        `json:"replanned,omitempty"` // by an amendment
	Outage     *Outage       `json:"outage,omitempty"`
	Advised    *Advice       `json:"advised,omitempty"` // in an entry with a team and no participant
}

// Advice is what the coach of an attempt said. Its text goes when anyone in the
// attempt withdraws, if it was typed or they are erased.
type Advice struct {
	Attempt string `json:"attempt"`
	Player  string `json:"player"` // in the attempt's cast
	recording.Advice
}

// Consent is what someone agreed to.
type Consent struct {
	Version string          `json:"version"`
	Hash    string          `json:"hash"`
	Options map[string]bool `json:"options,omitempty"` // every one that was offered
}

// A Check is one try at the check of equipment.
type Check struct {
	wire.Equipment
	RoundTrip  game.Millis      `json:"round_trip"`
	Shortfalls []wire.Shortfall `json:"shortfalls,omitempty"` // none if it passed
}

// Answers are one try at a questionnaire or a quiz.
type Answers struct {
	Questionnaire string `json:"questionnaire"`
	Session       int    `json:"session"`     // 0 in the intake
	AfterTrial    int    `json:"after_trial"` // 0 before the session's first
	Step          int    `json:"step"`        // from 0, in the intake or the team's order
	Try           int    `json:"try"`         // from 1
	Version       int    `json:"version"`     // of the study
	Items         []Item `json:"items"`       // one for each question
}

// Wrong names the questions that were answered wrongly.
func (a *Answers) Wrong() []string {
	var names []string
	for _, item := range a.Items {
		if item.Correct != nil && !*item.Correct {
			names = append(names, item.Question)
		}
	}
	return names
}

// An Item answers one question. It is empty if they passed over it.
type Item struct {
	Question string            `json:"question"`
	Kind     wire.QuestionKind `json:"kind"`
	wire.Answer
	Labels  []string `json:"labels,omitempty"`  // of the options chosen
	Correct *bool    `json:"correct,omitempty"` // if the question has a right answer
}

// An Assignment puts someone in a condition, for good.
type Assignment struct {
	Condition string `json:"condition"`
	By        Basis  `json:"by"`

	List int `json:"list,omitempty"` // as in [Version]; absent means 1

	// A study with strata has a list of its own for each, counted from 1.
	Stratum  int      `json:"stratum,omitempty"`
	Baseline *float64 `json:"baseline,omitempty"` // their own, or their team's mean

	// These place a random assignment in its list, from 1.
	Block    int `json:"block,omitempty"`
	Position int `json:"position,omitempty"`
}

// A Basis says how a condition was chosen.
type Basis string

// The bases.
const (
	RandomPerson Basis = "random_person"
	RandomTeam   Basis = "random_team"
	Invited      Basis = "invited"     // by a link or a roster
	Replacement  Basis = "replacement" // for someone who left before their team had played
	Moved        Basis = "moved"       // by staff, into the team of someone who had a condition
)

// A Place is where someone sits in the entry's team.
type Place struct {
	Player  string `json:"player"`
	Step    int    `json:"step"`    // from which they go on
	Planned int    `json:"planned"` // trials in all, the intake's included
}

// A Booking is a slot for a session.
type Booking struct {
	Session int       `json:"session"`
	Start   time.Time `json:"start"`
	End     time.Time `json:"end"`

	// Unseen marks one that a partner made while they were away.
	Unseen bool `json:"unseen,omitempty"`
}

// An Arrival shows that someone came for a session and was kept from it, by
// other people or for want of a slot.
type Arrival struct {
	Session int `json:"session"`
}

// An Outage is a time, up to its entry's, in which the server ran no trials,
// or in which the entry's participant was kept waiting for an agent.
type Outage struct {
	From time.Time `json:"from"`
}

// A Wait is time spent in the lobby, ready, for want of other people.
type Wait struct {
	Length game.Millis `json:"length"`
	Lapsed bool        `json:"lapsed,omitempty"` // it ran out, with nobody found or put out
}

// An Exit ends someone's part in the study.
type Exit struct {
	Ending wire.Ending `json:"ending"`
	Reason string      `json:"reason,omitempty"`
	Code   string      `json:"code,omitempty"`
	Remedy wire.Sequel `json:"remedy,omitempty"` // for their place, if they dropped out
}

// A Bonus is one line of a bonus file.
type Bonus struct {
	File  int `json:"file"` // from 1
	Cents int `json:"cents"`
}
