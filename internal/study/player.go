package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/text"
	"github.com/drillhall/drillhall/wire"
	"github.com/dustin/go-humanize/english"
)

var (
	playerKeys  = form.Keys{Optional: []string{"agent", "yoke", "human", "reaction", "error_rate", "disclosure"}}
	playerForms = playerKeys.Optional[:3]
	disclosures = []string{"none", string(wire.IsAgent), string(wire.IsPerson)}
)

type player struct {
	Player
	pos    blame.Pos
	person bool
	agent  *form.Node // names a built-in kind; nil once it is found mistaken
	donors []donor
	poses  *form.Node // the disclosure, if it is untrue

	seated, plays bool
}

func (c *checker) player(name string, n *form.Node) *player {
	p := &player{Player: Player{Name: name}, pos: n.Pos}
	switch {
	case n.Shape == form.Mapping:
		c.describePlayer(p, n)
	case n.Shape != form.List && !c.Is(n, form.Scalar):
	case form.SameWord(n.Text, "human"):
		p.person = true
	default:
		c.Errorf(n.Pos, "a player must be human or {agent: NAME}, not %s", n.Describe())
	}
	return p
}

func (c *checker) describePlayer(p *player, n *form.Node) {
	f := c.Fields(n, "a player", playerKeys)
	switch c.OneOf(n, "a player", f, playerForms) {
	case "agent":
		c.agent(p, f["agent"])
	case "yoke":
		c.yoke(p, f["yoke"])
	case "human":
		if p.person = c.Yes(f["human"]); !p.person {
			c.Errorf(f["human"].Pos, "human can only be true; for an agent, write agent: NAME")
		}
		c.Refuse(f["reaction"], "only an agent has a reaction time to set")
		c.Refuse(f["error_rate"], "only an agent has an error rate to set")
	}
	if !p.person {
		p.Reaction = game.ToMillis(c.Duration(f["reaction"], 0, actor.MaxReaction))
		p.ErrorRate, _ = form.Parsed(&c.Report, f["error_rate"], actor.ParseErrorRate)
	}
	if word, ok := c.Word(f["disclosure"], "there is no disclosure", disclosures); ok && word != "none" {
		if p.Disclosure = wire.Nature(word); p.person != (p.Disclosure == wire.IsPerson) {
			p.poses = f["disclosure"]
		}
	}
}

// agent leaves the name of a built-in kind to be checked against each game.
func (c *checker) agent(p *player, n *form.Node) {
	typed, ok := c.Text(n)
	if !ok {
		return
	}
	name, err := actor.Name(typed)
	switch p.Agent = cmp.Or(name, typed); {
	case err != nil:
		c.Errorf(n.Pos, "%v", err)
	case strings.HasPrefix(strings.ToLower(typed), actor.Exec):
		c.Errorf(n.Pos, `a study cannot start a command; write agent: program:NAME here, and give serve or pilot --agent "NAME=exec:COMMAND"`)
	case actor.IsRemote(name) || actor.IsProgram(name):
	case actor.IsScript(name):
		c.script(p, n)
	default:
		p.agent = n
	}
}

func (c *checker) script(p *player, n *form.Node) {
	file, err := locate(".", n.Text)
	if err == nil {
		_, err = c.readScript(file)
	}
	if err != nil {
		c.Errorf(n.Pos, "cannot read %q: %v", n.Text, err)
		return
	}
	p.Agent = file
}

// readScript leaves it to the language what to make of bytes that are not UTF-8.
func (c *checker) readScript(file string) (string, error) {
	data, err := c.folder.read(file, actor.MaxScript)
	if errors.Is(err, errTooLarge) {
		err = fmt.Errorf("a script can be up to %d KiB", actor.MaxScript>>10)
	} else if err == nil {
		c.scripts[file] = []byte(text.Decode(data))
	}
	return string(c.scripts[file]), err
}

// compileScript checks one against a trial's game, once.
func (c *checker) compileScript(p *player, t *trial) {
	id := [2]string{p.Agent, t.rules()}
	if _, ok := c.scripts[p.Agent]; ok && !c.linked[id] {
		c.linked[id] = true
		compiled, err := actor.Script(p.Agent, c.readScript, t.Setup.Rules)
		c.blameScript(p.pos, err)
		for _, warning := range compiled.Warnings {
			c.warnings = append(c.warnings, warning.Error())
		}
	}
}

func (c *checker) blameScript(named blame.Pos, err error) {
	for _, err := range blame.Each(err) {
		if e, ok := errors.AsType[blame.Mistake](err); ok {
			c.Errorf(blame.Pos{File: c.folder.shown(e.File), Line: e.Line, Col: e.Col}, "%s", e.Message)
		} else {
			c.Errorf(named, "%v", err)
		}
	}
}

// checkAgent checks that an agent can take some roles in t.
func (c *checker) checkAgent(p *player, t *trial, roles []*Role) {
	if t.Setup == nil {
		return
	}
	role := game.Role{}
	for _, r := range roles {
		role.Controls = append(role.Controls, choice.Names(r.Controls, func(c Control) string { return c.Name })...)
	}
	for _, d := range p.donors {
		if why := c.misfit(&d.header, t, role); why != "" {
			c.Errorf(d.node.Pos, "%s cannot be replayed in trial %q: %s", d.node.Text, t.Name, why)
		}
	}
	if c.compileScript(p, t); p.agent == nil {
		return
	}
	name, known := form.Spelling(p.Agent, choice.Names(agent.Kinds(t.Setup), func(k agent.Kind) string { return k.Name }))
	switch _, err := agent.FindFor(t.Setup, role, name); {
	case err == nil, known && roles == nil:
		p.Agent = name
		return
	case known:
		c.Errorf(p.agent.Pos, "%v", err)
	default:
		c.Unknown(p.agent, t.rules()+" has no agent", append(t.agents(role.Holds(agent.Advise)), "FILE.star", "program:NAME", "remote:NAME"))
	}
	p.agent = nil
}

// Outsiders returns the names of the study's agents that are remote or need a command.
func (s *Study) Outsiders() (names []string) {
	for _, c := range s.Conditions {
		for _, p := range c.Players {
			if (actor.IsRemote(p.Agent) || actor.IsProgram(p.Agent)) && !slices.Contains(names, p.Agent) {
				names = append(names, p.Agent)
			}
		}
	}
	return names
}

func (p Player) describe() string {
	who := clauses{"a person"}
	if p.Yoke != nil {
		who[0] = "yoked to " + english.Plural(len(p.Yoke.Donors), "recording", "recordings")
	} else if p.Agent != "" {
		who[0] = "the agent " + p.Agent
	}
	who.addIf(p.Reaction > 0, "reacting in %v", p.Reaction.Duration())
	who.addIf(p.ErrorRate > 0, "with an error rate of %v", p.ErrorRate)
	who.addIf(p.Disclosure != "", "disclosed as %s", p.Disclosure)
	return strings.Join(who, ", ")
}
