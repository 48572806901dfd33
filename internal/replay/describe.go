package replay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/group"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

func list(c Call) (any, error) {
	const most = 200
	words := strings.Fields(strings.ToLower(c.URL.Query().Get("search")))
	listing := Listing{Entries: []Entry{}}
	for _, e := range c.Shelf.List() {
		text := strings.ToLower(e.ID + " " + e.Detail + " " + e.Status)
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			continue
		}
		if listing.Matching++; listing.Matching <= most {
			listing.Entries = append(listing.Entries, e)
		}
	}
	return listing, nil
}

func (t *Theatre) describe(s subject) (any, error) {
	tape, err := t.tapes.get(s)
	if err != nil {
		return nil, err
	}
	setup, err := t.setup(tape)
	if err != nil && s.Side != "" {
		return nil, errNoTable
	}
	cast := s.cast(tape)
	r := &Replay{
		ViewOnly: t.viewOnly(), Side: s.Side, Viewpoints: s.viewpoints(tape, setup),
		ID: s.id, Title: cmp.Or(s.Title, s.id), Game: tape.Game, Tick: tape.Tick,
		Detail: fmt.Sprintf("%s (%s), seed %d · %s", tape.Game, tape.Preset, tape.Seed, players(cast)),
		Events: map[string][]int{}, Warnings: tape.warnings(), Columns: tape.Table.Columns,
		Scores:   slices.DeleteFunc(slices.Clone(tape.Scores), func(s game.Score) bool { return s.Measure }),
		Controls: []wire.Control{}, Parts: []Viewpoint{}, Agents: []string{},
	}
	side := game.Role{Controls: r.Viewpoints[0].Controls}
	for _, tick := range tape.ticks {
		if s.Side != "" {
			tick.Events = side.Heard(tick.Events)
		}
		r.Times = append(r.Times, tick.Time)
		for _, e := range tick.Events {
			if ticks := r.Events[e.Name]; len(ticks) == 0 || ticks[len(ticks)-1] != tick.Tick {
				r.Events[e.Name] = append(ticks, tick.Tick)
			}
		}
	}
	if tape.result != nil {
		r.Status = string(tape.result.Status)
	}
	if p := tape.Parent; p != nil {
		r.Parent = &Link{Tick: p.Tick, Detail: p.Attempt}
		if id, ok := annex.Parent(s.id); ok {
			r.Parent.ID = id
		}
	}

	for _, name := range r.Viewpoints[0].Controls {
		r.Controls = append(r.Controls, control(name, setup))
	}
	if err != nil {
		r.Warnings = append(r.Warnings, fmt.Sprintf("This program cannot draw it (%v), so its states are shown as a table.", err))
		return route.Compressed(r), nil
	}
	r.Scene = cmp.Or[any](setup.Spec.Scene, struct{}{})
	if setup.Config.Version != tape.Version {
		r.Warnings = append(r.Warnings, fmt.Sprintf("It was played under version %d of the rules, and is drawn by version %d. It cannot be branched.", tape.Version, setup.Config.Version))
		return route.Compressed(r), nil
	}
	r.Parts = parts(cast, setup.Spec)
	for _, kind := range agent.Kinds(setup) {
		if !kind.Coach {
			r.Agents = append(r.Agents, kind.Name)
		}
	}
	return route.Compressed(r), nil
}

func (t *tape) warnings() []string {
	switch {
	case t.damage != nil:
		return []string{fmt.Sprintf("The file is damaged (%v), so it is shown only up to tick %d.", t.damage, t.last())}
	case t.result == nil:
		return []string{fmt.Sprintf("The recording is cut short. It is shown up to tick %d, its last good one.", t.last())}
	case t.result.Status != recording.Completed:
		return []string{fmt.Sprintf("Play ended early, at tick %d: %s.", t.last(), t.result.Reason)}
	}
	return []string{}
}

// setup returns today's rules for a tape, if they can restore its states.
func (t *Theatre) setup(tape *tape) (*game.Setup, error) {
	setup, err := t.config.Games.Approximate(tape.Config)
	if err == nil {
		_, _, err = restore(setup, tape.page(0)[0].State, game.Role{})
	}
	if err != nil {
		return nil, err
	}
	return setup, nil
}

// restore survives a game that cannot cope with a state from other rules.
func restore(setup *game.Setup, saved []byte, role game.Role) (view any, _ game.Scores, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = errors.New("the game cannot make sense of the state")
		}
	}()
	state, err := setup.Rules.Restore(saved)
	if err != nil {
		return nil, nil, err
	}
	return state.View(role), state.Scores(), nil
}

// control describes one, as far as a setup that may be nil allows.
func control(name string, setup *game.Setup) wire.Control {
	if setup != nil {
		if c, err := setup.Spec.Control(name); err == nil {
			return wire.Control{Name: name, Label: c.Label, Kind: c.Kind}
		}
	}
	return wire.Control{Name: name, Label: name, Kind: game.Axis}
}

func holder(seat recording.Seat) string {
	if seat.Participant != "" && seat.Agent != "" {
		return "a bot in place of " + seat.Participant
	}
	return cmp.Or(seat.Participant, seat.Agent, seat.Player)
}

// players gives a long run of seats with one holder by its first and last.
func players(cast []recording.Seat) string {
	var told []string
	for len(cast) > 0 {
		run := 1
		for run < len(cast) && holder(cast[run]) == holder(cast[0]) {
			run++
		}
		roles := strings.Join(cast[0].Roles, "+")
		if run > 2 {
			roles += " to " + strings.Join(cast[run-1].Roles, "+")
		} else {
			run = 1
		}
		told, cast = append(told, roles+": "+holder(cast[0])), cast[run:]
	}
	return strings.Join(told, ", ")
}

var errNoTable = route.Invalidf("Only one side can be seen here, so the whole state cannot be shown as a table.")

// cast returns the seats that the caller may know of.
func (c Call) cast(t *tape) []recording.Seat {
	return slices.DeleteFunc(slices.Clone(t.Cast), func(seat recording.Seat) bool {
		return c.Side != "" && slices.ContainsFunc(seat.Roles, func(role string) bool { return !group.Holds(c.Side, role) })
	})
}

// viewpoints lists everyone's, each player's, and each part's, without repeats.
func (c Call) viewpoints(t *tape, setup *game.Setup) []Viewpoint {
	cast, all := c.cast(t), []Viewpoint{{Name: cmp.Or(c.Side, "everyone"), Controls: []string{}}}
	for _, seat := range cast {
		all[0].Controls = append(all[0].Controls, seat.Controls...)
		all = append(all, Viewpoint{strings.Join(seat.Roles, "+"), holder(seat), seat.Controls})
	}
	if setup != nil {
		for _, c := range setup.Spec.Controls {
			if c.Outside && !slices.Contains(all[0].Controls, c.Name) {
				all[0].Controls = append(all[0].Controls, c.Name)
			}
		}
		for _, part := range parts(cast, setup.Spec) {
			if !slices.ContainsFunc(all[1:], func(v Viewpoint) bool {
				return len(v.Controls) == len(part.Controls) && slices.Contains(v.Controls, part.Controls[0])
			}) {
				all = append(all, part)
			}
		}
	}
	return all
}

// parts divides each seat by the game's usual roles, so that a branch can keep
// the recording's roles or take up the usual ones.
func parts(cast []recording.Seat, spec game.Spec) []Viewpoint {
	var all []Viewpoint
	for _, seat := range cast {
		own := len(all)
		for _, c := range spec.Controls {
			if !slices.Contains(seat.Controls, c.Name) {
				continue
			}
			name := strings.Join(seat.Roles, "+")
			if i := slices.IndexFunc(spec.Roles, func(r game.Role) bool { return r.Holds(c.Name) }); i >= 0 {
				name = spec.Roles[i].Name
			}
			if slices.ContainsFunc(all[:own], func(v Viewpoint) bool { return v.Name == name }) {
				name += " (" + seat.Player + ")"
			}
			i := slices.IndexFunc(all, func(v Viewpoint) bool { return v.Name == name })
			if i < 0 {
				i, all = len(all), append(all, Viewpoint{Name: name, Holder: holder(seat)})
			}
			all[i].Controls = append(all[i].Controls, c.Name)
		}
	}
	return all
}
