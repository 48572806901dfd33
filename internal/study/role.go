package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/group"
)

var roleKeys = keys{required: []string{"controls"}}

// A claim is a role's hold on a control.
type claim struct {
	role   *Role
	device game.Device // "" for the control's default
	pos    pos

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
		t.roles = define(c, c.filled(n), func(name string, n *node) *Role { return c.role(p, name, n) })
		c.checkLeftOut(p, n)
		c.refuse(t.fields["devices"], "devices is for the game's usual roles; in roles of your own, give each control its device")
	} else {
		p.usualRoles()
		c.chooseDevices(p, t.fields["devices"])
	}
	t.Roles = t.roles.all()
	c.coaching(t)

	fallback := claim{}
	if n := t.fields["fallback"]; n != nil {
		fallback.device, _ = c.device(n)
		fallback.pos = n.pos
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
		if control.Kind == game.Command && bound.Binding == nil && bound.FallbackBinding == nil {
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
	t.roles.doubtful = t.Setup == nil || t.provisional
	if t.Setup == nil {
		return
	}
	names := t.controlNames()
	for _, usual := range t.Setup.Spec.Roles {
		role := &Role{Name: usual.Name}
		for _, name := range names {
			if usual.Holds(name) {
				p.claims[name] = claim{role: role, pos: t.pos}
				t.roles.add(role.Name, role)
			}
		}
	}
}

// chooseDevices reads a mapping from usual roles, or groups of them, to devices.
func (c *checker) chooseDevices(p *partition, n *node) {
	if n == nil {
		return
	}
	entries, _ := c.entries(c.filled(n))
	chosen := map[string]claim{}
	for _, e := range entries {
		device, known := c.device(e.value)
		if c.roleOrGroup(p.trial, e.key) {
			chosen[e.key.text] = claim{device: device, pos: e.value.pos, doubtful: !known}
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
func (c *checker) roleOrGroup(t *trial, n *node) bool {
	names := table[bool]{doubtful: t.roles.doubtful}
	for _, name := range group.With(t.roles.names) {
		names.add(name, true)
	}
	_, ok := names.find(&c.report, n, fmt.Sprintf("trial %q has no role", t.Name))
	return ok
}

func (c *checker) role(p *partition, name string, value *node) *Role {
	role := &Role{Name: name}
	switch n := c.filled(c.fields(value, "a role", roleKeys)["controls"]); {
	case n.shape == list:
		for _, item := range n.items {
			c.claim(p, item, claim{role: role, pos: item.pos})
		}
	case n.shape == mapping:
		for _, e := range n.entries {
			device, ok := c.device(e.value)
			c.claim(p, e.key, claim{role: role, device: device, pos: e.value.pos, doubtful: !ok})
		}
	case !c.is(n, scalar):
		p.doubtful = true
	case sameWord(n.text, "all"):
		for _, control := range p.trial.controlNames() {
			c.claim(p, &node{pos: n.pos, shape: scalar, typed: control, text: control}, claim{role: role, pos: n.pos})
		}
	default:
		c.errorf(n.pos, "controls must be all, a list of controls, or a mapping from control to device, not %s", n.describe())
		p.doubtful = true
	}
	return role
}

// claim gives the control that n names to a role.
func (c *checker) claim(p *partition, n *node, held claim) {
	name, ok := c.control(p.trial, n)
	switch first, taken := p.claims[name]; {
	case n.shape != scalar:
		p.doubtful = true
	case !ok:
		p.unknown = append(p.unknown, n.text)
	case !taken:
		p.claims[name] = held
	case first.role == held.role:
		c.errorf(n.pos, "this role already holds %s", name)
	default:
		c.errorf(n.pos, "role %q already holds %s; a control belongs to one role", first.role.Name, name)
	}
}

// control returns the name of the players' control that n names.
func (c *checker) control(t *trial, n *node) (string, bool) {
	text, ok := c.text(n)
	if !ok || t.Setup == nil {
		return "", false
	}
	names := t.controlNames()
	name, ok := spelling(text, names)
	object := text[:strings.LastIndexByte(text, '.')+1]
	switch {
	case ok:
	case slices.ContainsFunc(t.Setup.Spec.Controls, func(c game.Control) bool { return sameWord(c.Name, text) }):
		c.errorf(n.pos, "%s belongs to a trainer or director, not to the players", text)
	case t.provisional && !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, object) }):
		// The mistaken parameter may be the one that adds this object.
	default:
		c.unknown(n, "with these parameters, "+t.rules()+" has no control", names)
	}
	return name, ok
}

func (c *checker) checkLeftOut(p *partition, roles *node) {
	if p.doubtful || p.trial.provisional || p.trial.roles.doubtful {
		return
	}
	for _, name := range p.trial.controlNames() {
		_, held := p.claims[name]
		if !held && !slices.ContainsFunc(p.unknown, func(got string) bool { return slip(got, name) }) {
			c.errorf(roles.pos, "no role holds %s; the roles must share out every control", name)
		}
	}
}
