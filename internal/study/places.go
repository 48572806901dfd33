package study

// Places returns how many people the condition's quota of teams takes.
func (c *Condition) Places() int { return c.Teams * len(c.People()) }
