package study

import (
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/form"
)

// bindings are a study's or a trial's changes to the games' own.
type bindings struct {
	list []*binding // where two are for the same thing, the first counts

	// doubtful says that some could not be read, so a game's own binding, or
	// the lack of one, may not be what was meant.
	doubtful bool
}

type binding struct {
	device  game.Device
	control *form.Node
	pos     blame.Pos
	sources game.Binding // nil if they are mistaken
}

// A source is a part of a device that a control is on.
type source struct {
	name  string
	given *binding // nil if it is the game's choice
}

// bindings reads {DEVICE: {CONTROL: SOURCES}}, as far as is possible without a game.
func (c *checker) bindings(n *form.Node) bindings {
	byDevice, ok := c.Entries(n)
	b := bindings{doubtful: n != nil && !ok}
	seen := map[string]*form.Node{}
	for _, d := range byDevice {
		device, known := c.device(d.Key)
		byControl, ok := c.Entries(d.Value)
		if !known || !ok {
			b.doubtful = true
			continue
		}
		for _, e := range byControl {
			id := string(device) + " " + strings.ToLower(e.Key.Text)
			if first := seen[id]; first != nil {
				c.Twice(e.Key, first)
				continue
			}
			seen[id] = e.Key
			b.list = append(b.list, &binding{device, e.Key, e.Value.Pos, c.sourceNames(device, e.Value)})
		}
	}
	return b
}

func (c *checker) sourceNames(device game.Device, n *form.Node) game.Binding {
	var names game.Binding
	items := c.Filled(n).OneOrMore()
	for _, item := range items {
		if name, ok := c.sourceName(device, item); ok {
			names = append(names, name)
		}
	}
	if len(names) < len(items) {
		return nil
	}
	return names
}

// sharedBindings reads the bindings at the top of a study. Each must be for a
// control that some trial has.
func (c *checker) sharedBindings(n *form.Node) bindings {
	b := c.bindings(n)
	var controls form.Table[bool]
	doubtful := c.trials.Doubtful
	for _, t := range c.trials.All() {
		doubtful = doubtful || t.Setup == nil || t.provisional
		for _, name := range t.controlNames() {
			controls.Add(name, true)
		}
	}
	b.list = slices.DeleteFunc(b.list, func(given *binding) bool {
		_, known := form.Spelling(given.control.Text, controls.Names)
		if !known && !doubtful {
			c.Unknown(given.control, "no trial has the control", controls.Names)
		}
		b.doubtful = b.doubtful || !known
		return !known
	})
	return b
}

// trialBindings returns the bindings of t, followed by the shared ones.
func (c *checker) trialBindings(t *trial, shared bindings) bindings {
	b := c.bindings(t.fields["bindings"])
	for _, given := range b.list {
		if _, ok := c.control(t, given.control); !ok {
			b.doubtful = true
		}
	}
	b.list, b.doubtful = append(b.list, shared.list...), b.doubtful || shared.doubtful
	for _, control := range t.controls() {
		for _, given := range b.list {
			if given.sources != nil && form.SameWord(given.control.Text, control.Name) && !c.suits(given, control) {
				given.sources = nil
			}
		}
	}
	return b
}

// suits checks that a binding has the directions that a control needs.
func (c *checker) suits(b *binding, control game.Control) bool {
	s := b.sources
	switch {
	case control.Kind != game.Axis && len(s) != 1:
		c.Errorf(b.pos, "%s is a %s, so it takes one source, not %d", control.Name, control.Kind, len(s))
	case control.Kind != game.Axis && s[0] == mouseAxis:
		c.Errorf(b.pos, "%s is a %s, and %s can work only an axis", control.Name, control.Kind, mouseAxis)
	case control.Kind != game.Axis && twoWay(s[0]):
		c.Errorf(b.pos, "%s is a %s, so it takes one direction of an axis: %[3]s- or %[3]s+", control.Name, control.Kind, s[0])
	case control.Kind != game.Axis, len(s) == 1 && twoWay(s[0]):
		return true
	case len(s) != 2 || slices.ContainsFunc(s, twoWay):
		c.Errorf(b.pos, "%s is an axis, so it takes [LEFT, RIGHT], with one direction each, or a joystick's whole axis, such as Axis0", control.Name)
	case s[0] == s[1]:
		c.Errorf(b.pos, "%s has %s for both left and right", control.Name, s[0])
	default:
		return true
	}
	return false
}

// bind returns the binding of a control on a device that was chosen at a place,
// and notes its sources for [checker.checkClashes].
func (c *checker) bind(t *trial, b bindings, control game.Control, device game.Device, at blame.Pos) game.Binding {
	var given *binding
	names := control.Bindings[device]
	switch i := slices.IndexFunc(b.list, func(b *binding) bool {
		return b.device == device && form.SameWord(b.control.Text, control.Name)
	}); {
	case i >= 0:
		given, names = b.list[i], b.list[i].sources
	case b.doubtful:
		return names
	case len(names) == 0 && needsBinding(control):
		example := "SOURCE"
		if control.Kind == game.Axis {
			example = "[LEFT, RIGHT]"
		}
		c.Errorf(at, "%[1]s has no binding on the %[2]s; add one with bindings: {%[2]s: {%[1]s: %[3]s}}", control.Name, device, example)
	}
	for _, name := range names {
		t.sources[control.Name] = append(t.sources[control.Name], source{name, given})
	}
	return names
}

// needsBinding is false of a control that the game's view can work.
func needsBinding(c game.Control) bool { return c.Kind != game.Command && c.Device != "" }

// checkClashes checks that one person can hold the roles: that no source works
// two of their controls, whichever devices the person turns out to have.
func (c *checker) checkClashes(t *trial, roles []*Role) {
	id := strings.Join(choice.Names(roles, func(r *Role) string { return r.Name }), "\n")
	if t.checked[id] {
		return
	}
	t.checked[id] = true

	// In the game's order, so that a clash reads the same in every trial.
	held := slices.DeleteFunc(t.controlNames(), func(name string) bool {
		return !slices.ContainsFunc(roles, func(r *Role) bool {
			return slices.ContainsFunc(r.Controls, func(c Control) bool { return c.Name == name })
		})
	})
	for i, first := range held {
		for _, second := range held[i+1:] {
			hasBoth := func(r game.Role) bool { return r.Holds(first) && r.Holds(second) }
			if spec := &t.Setup.Spec; !spec.InTurn || slices.ContainsFunc(spec.Roles, hasBoth) {
				c.checkClash(t, first, second)
			}
		}
	}
}

func (c *checker) checkClash(t *trial, first, second string) {
	for _, a := range t.sources[first] {
		for _, b := range t.sources[second] {
			if !overlap(a.name, b.name) {
				continue
			}
			at, name := t.pos, b.name
			if b.given != nil {
				at = b.given.pos
			} else if a.given != nil {
				at, name = a.given.pos, a.name
			}
			c.Errorf(at, "%s would work both %s and %s, which one person holds; move one of them with bindings", name, first, second)
		}
	}
}
