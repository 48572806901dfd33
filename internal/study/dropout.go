package study

import (
	"cmp"
	"slices"
	"time"
)

var (
	dropoutKeys = keys{optional: []string{"in_trial", "grace", "no_show", "wait", "agent"}}
	policies    = convert[string]([]Policy{Pause, Redo, Substitute, RePair, End})

	usualGrace = map[Policy]time.Duration{Pause: 2 * time.Minute, Substitute: 5 * time.Second}
)

func (c *checker) dropout(n *node) Dropout {
	f := c.fields(n, "dropout", dropoutKeys)
	d := Dropout{InTrial: c.policy(f["in_trial"]), NoShow: c.policy(f["no_show"])}
	d.Grace = cmp.Or(c.duration(f["grace"], time.Second, 10*time.Minute), usualGrace[d.InTrial], 15*time.Second)
	d.Wait = cmp.Or(c.duration(f["wait"], 5*time.Second, day), 15*time.Minute)
	switch {
	case d.InTrial == Substitute:
		d.Agent = c.substitute(f["agent"], f["in_trial"])
	case d.NoShow == Substitute:
		d.Agent = c.substitute(f["agent"], f["no_show"])
	case d.InTrial != "" && d.NoShow != "":
		c.refuse(f["agent"], "agent names a substitute; set in_trial or no_show to substitute, or leave it out")
	}
	return d
}

// policy is "" if n is mistaken.
func (c *checker) policy(n *node) Policy {
	switch {
	case n == nil:
		return Redo
	case sameWord(n.text, "repair") || sameWord(n.text, "re_pair"):
		return RePair
	}
	if word, ok := c.word(n, "there is no policy", policies); ok {
		return Policy(word)
	}
	return ""
}

// substitute checks the agent n, or else the default that policy calls for,
// wherever it might take a person's seat.
func (c *checker) substitute(n, policy *node) string {
	missing := " has no agent"
	trials := c.sharedTrials()
	if n == nil {
		n, missing = &node{pos: policy.pos}, " needs the key \"agent\" here, since it lacks the usual substitute,"
		n.setScalar("expert")
	} else if all := c.trials.all(); len(trials) == 0 {
		trials = all[:min(len(all), 1)] // so that no misspelling passes
	}
	kind, ok := c.text(n)
	for _, t := range trials {
		if ok && t.Setup != nil {
			kind, ok = c.word(n, t.rules()+missing, t.agents(false))
		}
	}
	return kind
}

// sharedTrials returns those in which a person plays with another.
func (c *checker) sharedTrials() []*trial {
	shared := func(play Play) bool {
		return len(slices.DeleteFunc(slices.Clone(play), func(p Part) bool { return p.Player.Agent != "" })) > 1
	}
	var trials table[*trial]
	for _, t := range c.teams.all() {
		for _, step := range t.Orders[0] {
			if slices.ContainsFunc(step.Plays, shared) {
				trials.add(step.Trial.Name, c.trials.byName[step.Trial.Name])
			}
		}
	}
	return trials.all()
}
