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
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/recording"
)

// yokedAgent is that of a player with a [Yoke].
const yokedAgent = "recorded"

// A Yoke lists the recordings whose inputs a player repeats.
type Yoke struct{ Donors []Donor }

// A Donor is one of [Study.Files].
type Donor struct {
	File string
	Seed uint64
}

type donor struct {
	node   *form.Node
	header recording.Header
}

func (c *checker) yoke(p *player, n *form.Node) {
	p.Agent, p.Yoke = yokedAgent, &Yoke{}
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
