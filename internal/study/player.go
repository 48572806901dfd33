package study

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	playerKeys  = form.Keys{Optional: []string{"agent", "yoke", "human", "reaction", "error_rate", "disclosure"}}
	playerForms = playerKeys.Optional[:3]
	disclosures = []string{"none", string(wire.IsAgent), string(wire.IsPerson)}
)

// Yoked is the agent of a player with a [Yoke].
const Yoked = "recorded"

// A Yoke lists the recordings whose inputs a player repeats.
type Yoke struct{ Donors []Donor }

// A Donor is one of [Study.Files].
type Donor struct {
	File string
	Seed uint64
}

type player struct {
	Player
	pos    form.Pos
	person bool
	agent  *form.Node // names a built-in kind; nil once it is found mistaken
	donors []donor
	poses  *form.Node // the disclosure, if it is untrue

	seated, plays bool
}

type donor struct {
	node   *form.Node
	header recording.Header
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
	text, ok := c.Text(n)
	if !ok {
		return
	}
	name, err := actor.Name(text)
	switch p.Agent = cmp.Or(name, text); {
	case err != nil:
		c.Errorf(n.Pos, "%v", err)
	case strings.HasPrefix(strings.ToLower(text), actor.Exec):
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
		c.scripts[file], _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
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

func (c *checker) blameScript(named form.Pos, err error) {
	for _, err := range blame.Each(err) {
		if e, ok := errors.AsType[*blame.Error](err); ok {
			c.Errorf(form.Pos{File: c.folder.shown(e.File), Line: e.Line, Col: e.Col}, "%s", e.Message)
		} else {
			c.Errorf(named, "%v", err)
		}
	}
}

func (c *checker) yoke(p *player, n *form.Node) {
	p.Agent, p.Yoke = Yoked, &Yoke{}
	for _, item := range c.Filled(n).OneOrMore() {
		ref, ok := c.Text(item)
		if !ok {
			continue
		}
		file, header, err := c.readDonor(ref)
		if err != nil {
			c.Errorf(item.Pos, "cannot replay %q: %v", ref, err)
			continue
		}
		p.Yoke.Donors, p.donors = append(p.Yoke.Donors, Donor{file, header.Seed}), append(p.donors, donor{item, *header})
	}
}

func (c *checker) readDonor(ref string) (file string, _ *recording.Header, err error) {
	if file, err = locate(".", ref); err != nil || c.donors[file] != nil {
		return file, c.donors[file], err
	}
	data, err := c.folder.read(file, min(maxDonorBytes, maxMediaBytes-c.mediaBytes))
	if errors.Is(err, errTooLarge) {
		err = fmt.Errorf("a recording can be up to %d MiB, and all of them with a study's images and videos %d MiB", maxDonorBytes>>20, maxMediaBytes>>20)
	}
	if err != nil {
		return "", nil, err
	}
	c.mediaBytes += len(data)
	r, err := recording.NewReader(bytes.NewReader(data))
	if err != nil {
		return "", nil, err
	}
	defer r.Close()
	for r.SkipStates = true; r.Next(); {
		if r.Tick().Tick > maxDonorTicks {
			return "", nil, fmt.Errorf("it can have up to %d ticks", maxDonorTicks)
		}
	}
	switch result := r.Result(); {
	case r.Err() != nil:
		return "", nil, r.Err()
	case result == nil || result.Status != recording.Completed || result.Ticks == r.Header.Limit:
		return "", nil, errors.New("its game was not played to the end")
	}
	c.donors[file] = new(r.Header)
	return file, c.donors[file], nil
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

// misfit says why a recording's inputs would not mean the same in a role of t, or is "".
func (c *checker) misfit(h *recording.Header, t *trial, role game.Role) string {
	want := t.Setup.Config
	switch {
	case role.Holds(agent.Advise):
		return "a coach cannot be yoked"
	case h.Game != want.Game || h.Preset != want.Preset:
		return fmt.Sprintf("it is of %s (preset %s), not %s", h.Game, h.Preset, t.rules())
	case t.adapt != nil:
		return "the trial adapts its parameters"
	case c.reopened: // what follows can change with a release, and the study must still load
		return ""
	case h.Version != want.Version:
		return fmt.Sprintf("it was played under version %d of the rules, and this is version %d", h.Version, want.Version)
	}
	played, err := c.games.Load(h.Config) // which fills in any parameter that is newer
	if err != nil {
		return err.Error()
	}
	got := played.Config.Params
	for _, name := range slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Keys(want.Params)), slices.Collect(maps.Keys(got))))) {
		if got[name] != want.Params[name] && !t.provisional {
			return fmt.Sprintf("its %s is %s, not %s", name, cmp.Or(got[name], "unset"), cmp.Or(want.Params[name], "unset"))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(want.Files)) {
		if !bytes.Equal(played.Config.Files[name], want.Files[name]) {
			return fmt.Sprintf("its %s, %s, has changed since", name, got[name])
		}
	}
	if !slices.ContainsFunc(h.Cast, func(s recording.Seat) bool {
		return !slices.ContainsFunc(role.Controls, func(control string) bool { return !slices.Contains(s.Controls, control) })
	}) {
		return "no one player in it held all of " + strings.Join(role.Controls, ", ")
	}
	return ""
}

// checkYokes makes sure that a play has one seed.
func (c *checker) checkYokes(players []*player) {
	yoked := slices.DeleteFunc(slices.Clone(players), func(p *player) bool { return p.Yoke == nil })
	for _, p := range yoked {
		if !slices.Equal(p.Yoke.Donors, yoked[0].Yoke.Donors) {
			c.Errorf(p.pos, "yoked players who share a game must list the same recordings, since it takes their seed")
		}
	}
}

// Donor returns the recording for a play of an order's step, if a player in it
// is yoked. The player's games take the recordings in turn, and each team goes
// on from where the one before it stops.
func (c *Condition) Donor(team, order, step int, play Play) (_ Donor, yoked bool) {
	i := slices.IndexFunc(play, func(p Part) bool { return p.Player.Yoke != nil })
	if i < 0 {
		return Donor{}, false
	}
	p, before, all := play[i].Player, 0, 0
	for j, s := range c.Orders[order] {
		if slices.ContainsFunc(s.Plays, func(play Play) bool { return play.has(p.Name) }) {
			if all++; j < step {
				before++
			}
		}
	}
	return p.Yoke.Donors[((team-1)*all+before)%len(p.Yoke.Donors)], true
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
		who[0] = "yoked to " + plural(len(p.Yoke.Donors), "recording", "recordings")
	} else if p.Agent != "" {
		who[0] = "the agent " + p.Agent
	}
	who.addIf(p.Reaction > 0, "reacting in %v", p.Reaction.Duration())
	who.addIf(p.ErrorRate > 0, "with an error rate of %v", p.ErrorRate)
	who.addIf(p.Disclosure != "", "disclosed as %s", p.Disclosure)
	return strings.Join(who, ", ")
}
