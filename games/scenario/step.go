package scenario

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/cue"
)

// args holds those of any command but the director's.
type args struct {
	X, Z, Heading, Pitch                                                             float64
	Object, Action, Whom, Topic, Item, Channel, Text, Question, Answer, Name, Layout string
	Earned                                                                           bool

	paused bool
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
			s.command(who, operation, in)
		}
	}
	paused := slices.ContainsFunc(inputs, func(in game.Input) bool { return in.Paused })
	if !paused {
		s.travel()
		s.walk()
	}
	if s.End == 0 && (s.Tick >= s.lastTick-closingTicks || !paused && s.allFinished()) {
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
	p.Arrived = true
	if in.Presence != "" {
		p.Away = in.Presence == game.Left
	}
	if latch := map[string]*game.Latch{"walk": &p.Walk, "side": &p.Side, "turn": &p.Turn}[operation]; latch != nil {
		latch.Set(in.Value)
	}
}

func (s *state) command(who, operation string, in game.Input) {
	var a args
	_ = json.Unmarshal(in.Args, &a) // which have been checked
	a.paused = in.Paused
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
		s.speak(Line{By: trainerID, Channel: everywhere, Text: a.Text, Paused: a.paused}, nil)
	case "bookmark":
		s.Bookmarks = added(s.Bookmarks, s.newNote(s.Bookmarks, "bookmark", "", a.Text), maxNotes)
		s.emit("bookmark", trainerID, a.Text)
	case "mark":
		s.complain(s.mark(Mark{Item: a.Item, Earned: a.Earned, Hand: true}))
	case "end":
		s.close()
	}
}
