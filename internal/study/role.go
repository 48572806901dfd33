package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/group"
)

var roleKeys = form.Keys{Required: []string{"controls"}}

// A claim is a role's hold on a control.
type claim struct {
	role   *Role
	device game.Device // "" for the control's default
	pos    blame.Pos

	doubtful bool // the device is mistaken
}

// A partition is the sharing out of a trial's controls, while it is read.
type partition struct {
	trial  *trial
	claims map[string]claim // by control

	unknown  []string // names that were claimed but are no control's
	doubtful bool     // some claims could not be read
}

// shareControls gives t its roles, and their controls their bindings.
func (c *checker) shareControls(t *trial, shared bindings) {
	p := &partition{trial: t, claims: map[string]claim{}}
	if n := t.fields["roles"]; n != nil {
		t.roles = define(c, c.Filled(n), func(name string, n *form.Node) *Role { return c.role(p, name, n) })
		c.checkLeftOut(p, n)
		c.Refuse(t.fields["devices"], "devices is for the game's usual roles; in roles of your own, give each control its device")
	} else {
		p.usualRoles()
		c.chooseDevices(p, t.fields["devices"])
	}
	t.Roles = t.roles.All()
	c.coaching(t)

	fallback := claim{}
	if n := t.fields["fallback"]; n != nil {
		fallback.device, _ = c.device(n)
		fallback.pos = n.Pos
	}
	b := c.trialBindings(t, shared)
	for _, control := range t.controls() {
		held, ok := p.claims[control.Name]
		if !ok {
			continue
		}
		bound := Control{Name: control.Name, Device: cmp.Or(held.device, control.Device)}
		if !held.doubtful {
			bound.Binding = c.bind(t, b, control, bound.Device, held.pos)
		}
		if fallback.device != "" && fallback.device != bound.Device {
			bound.Fallback = fallback.device
			bound.FallbackBinding = c.bind(t, b, control, fallback.device, fallback.pos)
		}
		if !needsBinding(control) && bound.Binding == nil && bound.FallbackBinding == nil {
			bound.Device, bound.Fallback = "", "" // only the game's view works it
		}
		held.role.Controls = append(held.role.Controls, bound)
	}
}

// controls returns the controls that the roles of t must partition.
func (t *trial) controls() []game.Control {
	if t.Setup == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.Setup.Spec.Controls), func(c game.Control) bool { return c.Outside })
}

func (t *trial) controlNames() []string {
	var names []string
	for _, control := range t.controls() {
		names = append(names, control.Name)
	}
	return names
}

// usualRoles shares out the controls as the game does, less any role that is
// a trainer's or a director's.
func (p *partition) usualRoles() {
	t := p.trial
	t.roles.Doubtful = t.Setup == nil || t.provisional
	if t.Setup == nil {
		return
	}
	names := t.controlNames()
	for _, usual := range t.Setup.Spec.Roles {
		role := &Role{Name: usual.Name}
		for _, name := range names {
			if usual.Holds(name) {
				p.claims[name] = claim{role: role, pos: t.pos}
				t.roles.Add(role.Name, role)
			}
		}
	}
}

// chooseDevices reads a mapping from usual roles, or groups of them, to devices.
func (c *checker) chooseDevices(p *partition, n *form.Node) {
	if n == nil {
		return
	}
	entries, _ := c.Entries(c.Filled(n))
	chosen := map[string]claim{}
	for _, e := range entries {
		device, known := c.device(e.Value)
		if c.roleOrGroup(p.trial, e.Key) {
			chosen[e.Key.Text] = claim{device: device, pos: e.Value.Pos, doubtful: !known}
		}
	}
	for control, usual := range p.claims {
		if held, ok := group.Find(chosen, usual.role.Name); ok {
			held.role = usual.role
			p.claims[control] = held
		}
	}
}

// roleOrGroup reports whether n names one of a trial's.
func (c *checker) roleOrGroup(t *trial, n *form.Node) bool {
	names := form.Table[bool]{Doubtful: t.roles.Doubtful}
	for _, name := range group.With(t.roles.Names) {
		names.Add(name, true)
	}
	_, ok := names.Find(&c.Report, n, fmt.Sprintf("trial %q has no role", t.Name))
	return ok
}

func (c *checker) role(p *partition, name string, value *form.Node) *Role {
	role := &Role{Name: name}
	switch n := c.Filled(c.Fields(value, "a role", roleKeys)["controls"]); {
	case n.Shape == form.List:
		for _, item := range n.Items {
			c.claim(p, item, claim{role: role, pos: item.Pos})
		}
	case n.Shape == form.Mapping:
		for _, e := range n.Entries {
			device, ok := c.device(e.Value)
			c.claim(p, e.Key, claim{role: role, device: device, pos: e.Value.Pos, doubtful: !ok})
		}
	case !c.Is(n, form.Scalar):
		p.doubtful = true
	case form.SameWord(n.Text, "all"):
		for _, control := range p.trial.controlNames() {
			c.claim(p, &form.Node{Pos: n.Pos, Shape: form.Scalar, Typed: control, Text: control}, claim{role: role, pos: n.Pos})
		}
	default:
		c.Errorf(n.Pos, "controls must be all, a list of controls, or a mapping from control to device, not %s", n.Describe())
		p.doubtful = true
	}
	return role
}

// claim gives the control that n names to a role.
func (c *checker) claim(p *partition, n *form.Node, held claim) {
	name, ok := c.control(p.trial, n)
	switch first, taken := p.claims[name]; {
	case n.Shape != form.Scalar:
		p.doubtful = true
	case !ok:
		p.unknown = append(p.unknown, n.Text)
	case !taken:
		p.claims[name] = held
	case first.role == held.role:
		c.Errorf(n.Pos, "this role already holds %s", name)
	default:
		c.Errorf(n.Pos, "role %q already holds %s; a control belongs to one role", first.role.Name, name)
	}
}

// control returns the name of the players' control that n names.
func (c *checker) control(t *trial, n *form.Node) (string, bool) {
	text, ok := c.Text(n)
	if !ok || t.Setup == nil {
		return "", false
	}
	names := t.controlNames()
	name, ok := form.Spelling(text, names)
	object := text[:strings.LastIndexByte(text, '.')+1]
	switch {
	case ok:
	case slices.ContainsFunc(t.Setup.Spec.Controls, func(c game.Control) bool { return form.SameWord(c.Name, text) }):
		c.Errorf(n.Pos, "%s belongs to a trainer or director, not to the players", text)
	case t.provisional && !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, object) }):
		// The mistaken parameter may be the one that adds this object.
	default:
		c.Unknown(n, "with these parameters, "+t.rules()+" has no control", names)
	}
	return name, ok
}

func (c *checker) checkLeftOut(p *partition, roles *form.Node) {
	if p.doubtful || p.trial.provisional || p.trial.roles.Doubtful {
		return
	}
	for _, name := range p.trial.controlNames() {
		_, held := p.claims[name]
		if !held && !slices.ContainsFunc(p.unknown, func(got string) bool { return form.Slip(got, name) }) {
			c.Errorf(roles.Pos, "no role holds %s; the roles must share out every control", name)
		}
	}
}
