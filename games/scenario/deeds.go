package scenario

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

const (
	lensAngle  = 60.0
	lensRange  = 25.0
	maxEntries = 300 // in a notebook
	maxSubject = 20  // things that one photograph counts for

	// tapeSlack is how near a thing an end of the tape counts as on it.
	tapeSlack = 0.6
)

// A Deed is the value of an event for something that a person has done. It has the
// members that the relationship of that name declares.
type Deed struct {
	By     string  `json:"by"`
	Object string  `json:"object,omitempty"`
	Other  string  `json:"other,omitempty"`
	Action string  `json:"action,omitempty"`
	Whom   string  `json:"whom,omitempty"`
	Topic  string  `json:"topic,omitempty"`
	Item   string  `json:"item,omitempty"`
	Zone   string  `json:"zone,omitempty"`
	Metres float64 `json:"metres,omitempty"`
}

// A refusal ends the key of a phrase.
type refusal string

const (
	absent   refusal = "absent"
	ending   refusal = "ending"
	tooFar   refusal = "far"
	full     refusal = "full"
	noneLeft refusal = "none_left"
	unfit    refusal = "unfit"
	unheard  refusal = "unheard"
)

// do carries out a person's command, or returns why not.
func (s *state) do(m *member, operation string, a args) refusal {
	p, at := s.People[m.id], Point{rounded(a.X), rounded(a.Z)}
	switch {
	case operation == "look":
		p.Heading, p.Gaze = heading(a.Heading), rounded(min(max(a.Pitch, -89), 89))
		return ""
	case s.End > 0:
		return ending
	}
	switch operation {
	case "go_to":
		s.goTo(p, at)
	case "say":
		return s.say(m, Line{Channel: a.Channel, Text: a.Text, Paused: a.paused})
	case "ask":
		return s.ask(m, s.member(a.Whom), a.Topic, a.Text)
	case "answer":
		return s.answer(m, a.Topic)
	case "improvise":
		return s.improvise(m, a.Question, a.Answer)
	case "examine":
		return s.examine(p, a.Object)
	case "act":
		return s.act(p, a.Action, a.Object)
	case "measure":
		return s.measure(p, at)
	case "photograph":
		return s.photograph(p, a.Object)
	case "place":
		return s.place(p, a.Item, at)
	case "take":
		return s.take(p, a.Object)
	case "finish":
		s.editBook(m.id, func(b *Notebook) { b.Finished = true })
		s.did("finished", Deed{By: m.id})
	}
	return ""
}

func (s *state) did(name string, d Deed) { s.emit(name, game.Audience(d.By), d) }

func (s *state) editBook(id string, edit func(*Notebook)) {
	book := s.Books[id]
	edit(&book)
	s.Books[id] = book
}

// write adds to a person's notes. An entry that says the same as an earlier one takes its place.
func (s *state) write(p *person, gesture string, e Entry) refusal {
	entries := slices.DeleteFunc(slices.Clone(s.Books[p.ID].Entries), func(old Entry) bool {
		return e.Ends == nil && old.Kind == e.Kind && old.Text == e.Text && slices.Equal(old.Labels, e.Labels)
	})
	if len(entries) == maxEntries {
		return full
	}
	e.Time = s.now()
	entries = append(entries, e)
	s.editBook(p.ID, func(b *Notebook) { b.Entries = entries })
	s.gesture(p, gesture)
	return ""
}

func (s *state) gesture(p *person, name string) {
	if p != nil {
		p.Gesture, p.Resting = name, s.Tick+gestureTicks
	}
}

// within returns a thing that is within a person's reach.
func (s *state) within(p *person, id string) (*Thing, refusal) {
	switch t := s.seen(id); {
	case t == nil:
		return nil, absent
	case t.box().distance(p.vec()) > s.Reach || !s.obstacles().inSight(p.vec(), t):
		return nil, tooFar
	default:
		return t, ""
	}
}

// stoop is the gesture for handling a thing.
func stoop(t *Thing) string {
	if t.Y+t.Size[2] < 1 || t.Animation == "lie" || t.Animation == "sit" || t.Animation == "writhe" {
		return "kneel"
	}
	return "point"
}

func (s *state) examine(p *person, id string) refusal {
	t, refused := s.within(p, id)
	if refused != "" {
		return refused
	}
	entry := Entry{Kind: "finding", Labels: []string{t.Label}}
	if other := s.People[id]; other != nil {
		entry.Text = other.Finding
	} else {
		entry.Text = s.Objects[id].Finding
	}
	if refused = s.write(p, stoop(t), entry); refused == "" {
		s.did("examined", Deed{By: p.ID, Object: id})
	}
	return refused
}

func (s *state) act(p *person, name, id string) (refused refusal) {
	a := find(s.Scenario.Content.Actions, name, (*action).id)
	if a == nil || (a.On == nil) != (id == "") {
		return unfit
	}
	entry, gesture := Entry{Kind: "action", Labels: []string{a.Label}, Text: a.Result}, "talk"
	if id != "" {
		t, refused := s.within(p, id)
		if refused != "" {
			return refused
		} else if !slices.Contains(t.Actions, name) {
			return unfit
		}
		entry.Labels, gesture = append(entry.Labels, t.Label), stoop(t)
	}
	if refused = s.write(p, gesture, entry); refused == "" {
		s.did("acted", Deed{By: p.ID, Action: name, Object: id})
	}
	return refused
}

// everyThing yields all that can be picked out, each with its ID.
func (s *state) everyThing(yield func(string, *Thing) bool) {
	for _, id := range slices.Concat(s.order(), ids(s.cast, func(m *member) string { return m.id })) {
		if t := s.seen(id); t != nil && !yield(id, t) {
			return
		}
	}
}

// measure counts for a thing by itself if the tape runs along most of its length, and for
// each pair of things that lie at its two ends.
func (s *state) measure(p *person, end Point) refusal {
	if p.vec().Dist(end.vec()) > s.Reach {
		return tooFar
	}
	s.gesture(p, "kneel")
	if p.Tape == nil {
		p.Tape = &end
		return ""
	}
	ends, metres := []Point{*p.Tape, end}, math.Round(100*p.Tape.vec().Dist(end.vec()))/100
	p.Tape = nil
	var at [2][]string
	for id, t := range s.everyThing {
		for i, end := range ends {
			if id != p.ID && t.box().distance(end.vec()) <= tapeSlack && len(at[i]) < maxSubject/4 {
				at[i] = append(at[i], id)
			}
		}
	}
	var deeds []Deed
	var labels []string
	for _, a := range at[0] {
		for _, b := range at[1] {
			switch t := s.seen(a); {
			case a != b:
				deeds = append(deeds, Deed{Object: a, Other: b}, Deed{Object: b, Other: a})
				if labels == nil {
					labels = []string{t.Label, s.seen(b).Label}
				}
			case metres >= 0.7*max(t.Size[0], t.Size[1]):
				deeds, labels = append(deeds, Deed{Object: a, Other: a}), []string{t.Label}
			}
		}
	}
	if refused := s.write(p, "kneel", Entry{Kind: "measurement", Labels: labels, Metres: metres, Ends: ends}); refused != "" {
		return refused
	}
	if deeds == nil {
		deeds = []Deed{{}}
	}
	for _, d := range deeds {
		d.By, d.Metres = p.ID, metres
		s.did("measured", d)
	}
	return ""
}

func (s *state) photograph(p *person, id string) refusal {
	shows := func(t *Thing) bool {
		return t.box().distance(p.vec()) <= lensRange && s.obstacles().inSight(p.vec(), t)
	}
	if t := s.seen(id); id != "" {
		if t == nil || id == p.ID {
			return absent
		} else if !shows(t) {
			return tooFar
		}
		p.Heading = heading(t.vec().Sub(p.vec()).Angle())
		p.Gaze = rounded(dmath.Turn(0, dmath.Vec{X: t.vec().Dist(p.vec()), Y: t.Y + float64(t.Size[2]*0.5) - eyeHeight}.Angle()))
	}
	var subjects []string
	for other, t := range s.everyThing {
		if other == id || other != p.ID && math.Abs(dmath.Turn(p.Heading, t.vec().Sub(p.vec()).Angle())) <= lensAngle/2 && shows(t) {
			subjects = append(subjects, other)
		}
	}
	slices.SortStableFunc(subjects, func(a, b string) int {
		rank := func(other string) float64 {
			if other == id {
				return -1
			}
			return s.seen(other).vec().Dist(p.vec())
		}
		return cmp.Compare(rank(a), rank(b))
	})
	subjects = subjects[:min(len(subjects), maxSubject)]

	entry := Entry{Kind: "photograph", Ends: []Point{{p.X, p.Z}}, Heading: p.Heading, Gaze: p.Gaze}
	for _, subject := range subjects[:min(len(subjects), 4)] {
		entry.Labels = append(entry.Labels, s.seen(subject).Label)
	}
	if refused := s.write(p, "point", entry); refused != "" {
		return refused
	}
	if subjects == nil {
		subjects = []string{""}
	}
	for _, subject := range subjects {
		s.did("photographed", Deed{By: p.ID, Object: subject})
	}
	return ""
}

func (s *state) place(p *person, name string, at Point) refusal {
	item := find(s.Scenario.Content.Items, name, (*object).id)
	switch {
	case item == nil || s.Books[p.ID].Carrying[name] <= 0:
		return noneLeft
	case p.vec().Dist(at.vec()) > s.Reach:
		return tooFar
	case len(s.Objects) >= maxObjects:
		return unfit
	}
	s.Placed++
	id, e := fmt.Sprintf("%s.%d", name, s.Placed), s.newEntity(*item) // no object can have a dot in its name
	for s.People[id] != nil {
		id += "."
	}
	e.X, e.Z, e.Heading, e.Item, e.Label = at.X, at.Z, heading(p.Heading+180), name, cmp.Or(item.Label, name)
	least := math.Inf(1)
	for _, z := range s.layout().Zones { // the smallest that it is in
		if area := z.Size[0] * z.Size[1]; z.box().distance(at.vec()) == 0 && area < least {
			e.Zone, least = z.ID, area
		}
	}
	s.put(id, e)
	s.carry(p, name, -1)
	s.did("placed", Deed{By: p.ID, Item: name, Zone: e.Zone, Object: id})
	return ""
}

func (s *state) take(p *person, id string) refusal {
	t, refused := s.within(p, id)
	if refused != "" {
		return refused
	} else if t.Item == "" {
		return unfit
	}
	s.carry(p, t.Item, 1)
	s.did("taken", Deed{By: p.ID, Item: t.Item, Zone: s.Objects[id].Zone, Object: id})
	s.put(id, nil)
	return ""
}

func (s *state) carry(p *person, item string, more int) {
	s.editBook(p.ID, func(b *Notebook) { b.Carrying = with(b.Carrying, item, b.Carrying[item]+more) })
	s.gesture(p, "kneel")
}
