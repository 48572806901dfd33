// Package debrief holds what came of one run of an exercise, and the marks that staff
// give it afterwards. It writes those up as a report, and as xAPI statements.
package debrief

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
)

// A Debrief is of one recording. Its marks are the whole team's.
type Debrief struct {
	ID       string      `json:"id"`
	First    string      `json:"-"` // the ID of the recording that it carries on, if any
	Title    string      `json:"title"`
	Setting  string      `json:"setting"`        // where and how it was played, in words
	Plan     string      `json:"plan,omitempty"` // of events, as it stood first
	Began    time.Time   `json:"began,omitzero"`
	Ended    time.Time   `json:"-"`              // if that is not simply Length after Began
	From     game.Millis `json:"from,omitempty"` // where the clock then stood, if it was rewound
	Length   game.Millis `json:"length"`
	Complete bool        `json:"complete"`
	Warnings []string    `json:"warnings"`

	Cast     []Actor    `json:"cast"`
	Sections []Section  `json:"sections"`
	Timeline []Incident `json:"timeline"`
	Subtotal
}

// An Actor is whoever had one part.
type Actor struct {
	Role    string `json:"role"`
	Label   string `json:"label"`
	Trainee bool   `json:"trainee,omitempty"`
	Name    string `json:"name,omitempty"`   // as staff typed it, or a study's pseudonym
	Agent   bool   `json:"agent,omitempty"`  // it was no person
	Absent  bool   `json:"absent,omitempty"` // they never came
}

// trained reports whether a person was a trainee in the part.
func (a Actor) trained() bool { return a.Trainee && !a.Agent && !a.Absent }

// A Subtotal counts marks.
type Subtotal struct {
	Earned   int `json:"earned"`
	Possible int `json:"possible"`
	Unjudged int `json:"unjudged"` // that only a person can give, and nobody has given or withheld
}

// A Section is one stage of the checklist.
type Section struct {
	ID    string      `json:"id"`
	Label string      `json:"label"`
	Tasks []Criterion `json:"tasks"`
	Subtotal
}

// A Criterion is one task, with every verdict on it.
type Criterion struct {
	ID     string `json:"id"`
	Text   string `json:"text"`
	Marks  int    `json:"marks"`
	Manual bool   `json:"manual,omitempty"`

	Recorded *Recorded `json:"recorded,omitempty"`
	Reviews  []Remark  `json:"reviews,omitempty"` // oldest first

	// The last review stands, unless what was recorded came later or there is none.
	Earned   bool `json:"earned"`
	Unjudged bool `json:"unjudged,omitempty"`
}

// Recorded is how a task stood when play ended.
type Recorded struct {
	Earned bool        `json:"earned"`
	Time   game.Millis `json:"time"`
	Role   string      `json:"role,omitempty"` // whose deed earned it
	Hand   bool        `json:"hand,omitempty"` // the trainer gave it
}

// A Remark is a verdict that was given afterwards. It is stored, so a member's
// name and meaning must never change.
type Remark struct {
	Task   string    `json:"task"`
	Earned bool      `json:"earned"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`

	// Until is how far the run had got, if it has been carried on since. A mark
	// that is recorded after that stands in its place.
	Until *game.Millis `json:"until,omitempty"`
}

func (r Remark) yieldsTo(later *Recorded) bool {
	return r.Until != nil && later != nil && later.Time > *r.Until
}

// A Kind is one of an incident's.
type Kind string

// The kinds.
const (
	Deed     Kind = "deed"
	Talk     Kind = "talk"
	Mark     Kind = "mark"
	Inject   Kind = "inject"
	Rule     Kind = "rule"
	Bookmark Kind = "bookmark"
	Problem  Kind = "problem"
)

// An Incident is one line of the timeline.
type Incident struct {
	Time game.Millis `json:"time"`
	Kind Kind        `json:"kind"`
	Role string      `json:"role,omitempty"`
	Who  string      `json:"who,omitempty"` // in words
	Text string      `json:"text"`
	Why  string      `json:"why,omitempty"`
}

// Insert adds one to the timeline, after all that happened no later.
func (d *Debrief) Insert(in Incident) {
	i := sort.Search(len(d.Timeline), func(i int) bool { return d.Timeline[i].Time > in.Time })
	d.Timeline = slices.Insert(d.Timeline, i, in)
}

// maxRemarks is for one recording.
const maxRemarks = 5000

// marksFile is an object, so that later formats can add to it.
type marksFile struct {
	Marks []Remark `json:"marks"`
}

var marking sync.Mutex // guards every such file

func readMarks(recording string) (file marksFile, _ error) {
	text, err := os.ReadFile(annex.Marks(recording))
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return file, route.Invalidf("The marks that are kept beside this recording cannot be read. Mend their file, or move it away.")
	}
	return file, nil
}

// Settle takes in the marks that lie beside its recording, and adds everything up.
func (d *Debrief) Settle(recording string) error {
	file, err := readMarks(recording)
	d.Subtotal = Subtotal{}
	for i := range d.Sections {
		s := &d.Sections[i]
		s.Subtotal = Subtotal{}
		for j := range s.Tasks {
			t := &s.Tasks[j]
			t.Reviews = slices.DeleteFunc(slices.Clone(file.Marks), func(r Remark) bool { return r.Task != t.ID })
			t.Earned, t.Unjudged = t.Recorded != nil && t.Recorded.Earned, t.Manual && t.Recorded == nil
			if n := len(t.Reviews); n > 0 && !t.Reviews[n-1].yieldsTo(t.Recorded) {
				t.Earned, t.Unjudged = t.Reviews[n-1].Earned, false
			}
			s.count(t)
			d.count(t)
		}
	}
	return err
}

func (s *Subtotal) count(t *Criterion) {
	if s.Possible += t.Marks; t.Earned {
		s.Earned += t.Marks
	} else if t.Unjudged {
		s.Unjudged += t.Marks
	}
}

// Review adds a verdict. No earlier one is changed or lost.
func (d *Debrief) Review(recording string, r Remark) error {
	if !slices.ContainsFunc(d.Sections, func(s Section) bool {
		return slices.ContainsFunc(s.Tasks, func(t Criterion) bool { return t.ID == r.Task })
	}) {
		return route.Invalidf("The checklist has no task %.60q.", r.Task)
	}
	marking.Lock()
	defer marking.Unlock()
	file, err := readMarks(recording)
	if err != nil {
		return err
	} else if file.Marks = append(file.Marks, r); len(file.Marks) > maxRemarks {
		return route.Invalidf("A recording can be marked up to %d times.", maxRemarks)
	} else if err := store.WriteJSON(annex.Marks(recording), file); err != nil {
		return err
	}
	return d.Settle(recording)
}

// CarryMarks gives a recording the verdicts on the one that it continues from a time.
func CarryMarks(from, to string, at game.Millis) error {
	marking.Lock()
	defer marking.Unlock()
	file, err := readMarks(from)
	if err != nil || file.Marks == nil {
		return err
	}
	for i, r := range file.Marks {
		file.Marks[i].Until = cmp.Or(r.Until, &at)
	}
	return store.WriteJSON(annex.Marks(to), file)
}
