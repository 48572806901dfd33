package study

import (
	"cmp"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/quantity"
)

var (
	dropoutKeys = form.Keys{Optional: []string{"in_trial", "grace", "no_show", "wait", "agent"}}
	policies    = form.Convert[string]([]Policy{Pause, Redo, Substitute, RePair, End})

	usualGrace = map[Policy]time.Duration{Pause: 2 * time.Minute, Substitute: 5 * time.Second}
)

func (c *checker) dropout(n *form.Node) Dropout {
	f := c.Fields(n, "dropout", dropoutKeys)
	d := Dropout{InTrial: c.policy(f["in_trial"]), NoShow: c.policy(f["no_show"])}
	d.Grace = cmp.Or(c.Duration(f["grace"], time.Second, 10*time.Minute), usualGrace[d.InTrial], 15*time.Second)
	d.Wait = cmp.Or(c.Duration(f["wait"], 5*time.Second, quantity.Day), 15*time.Minute)
	switch {
	case d.InTrial == Substitute:
		d.Agent = c.substitute(f["agent"], f["in_trial"])
	case d.NoShow == Substitute:
		d.Agent = c.substitute(f["agent"], f["no_show"])
	case d.InTrial != "" && d.NoShow != "":
		c.Refuse(f["agent"], "agent names a substitute; set in_trial or no_show to substitute, or leave it out")
	}
	return d
}

// policy is "" if n is mistaken.
func (c *checker) policy(n *form.Node) Policy {
	switch {
	case n == nil:
		return Redo
	case form.SameWord(n.Text, "repair") || form.SameWord(n.Text, "re_pair"):
		return RePair
	}
	if word, ok := c.Word(n, "there is no policy", policies); ok {
		return Policy(word)
	}
	return ""
}

// substitute checks the agent n, or else the default that policy calls for,
// wherever it might take a person's seat.
func (c *checker) substitute(n, policy *form.Node) string {
	missing := " has no agent"
	trials := c.sharedTrials()
	if n == nil {
		n, missing = &form.Node{Pos: policy.Pos}, " needs the key \"agent\" here, since it lacks the usual substitute,"
		n.SetScalar("expert")
	} else if all := c.trials.All(); len(trials) == 0 {
		trials = all[:min(len(all), 1)] // so that no misspelling passes
	}
	kind, ok := c.Text(n)
	for _, t := range trials {
		if ok && t.Setup != nil {
			kind, ok = c.Word(n, t.rules()+missing, t.agents(false))
		}
	}
	return kind
}

// sharedTrials returns those in which a person plays with another.
func (c *checker) sharedTrials() []*trial {
	shared := func(play Play) bool {
		return len(slices.DeleteFunc(slices.Clone(play), func(p Part) bool { return p.Player.Agent != "" })) > 1
	}
	var trials form.Table[*trial]
	for _, t := range c.teams.All() {
		for _, step := range t.Orders[0] {
			if slices.ContainsFunc(step.Plays, shared) {
				trials.Add(step.Trial.Name, c.trials.ByName[step.Trial.Name])
			}
		}
	}
	return trials.All()
}
