package archive

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/census"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
)

// Declined counts the people who left each option of a consent form unticked.
func Declined(studies []*store.Records) map[string]int {
	counts := map[string]int{}
	for _, s := range studies {
		for _, p := range census.Take(&s.Records).People {
			if p.Consent == nil {
				continue
			}
			for option, ticked := range p.Consent.Consented.Options {
				declined := counts[option]
				if !ticked {
					declined++
				}
				counts[option] = declined // even if nobody has, to show that it was offered
			}
		}
	}
	return counts
}

// withhold returns studies without any trace of those who did not tick all of
// some options. A joint trial goes too, since it is as much theirs as their partner's.
func withhold(studies []*store.Records, options []string) (kept []*store.Records, notes []string, _ error) {
	if len(options) == 0 {
		return studies, nil, nil
	}
	offered := slices.Sorted(maps.Keys(Declined(studies)))
	for _, option := range options {
		if !slices.Contains(offered, option) {
			return nil, nil, fmt.Errorf("nobody was offered the consent option %q; %s", option, choice.Hint(option, offered))
		}
	}
	for _, s := range studies {
		c, out := census.Take(&s.Records), map[string]bool{}
		for _, p := range c.People {
			if p.Consent == nil || slices.ContainsFunc(options, func(o string) bool { return !p.Consent.Consented.Options[o] }) {
				out[p.ID.String()] = true
			}
		}
		rest := &store.Records{Study: s.Study, Records: ledger.Records{
			Versions:     s.Versions,
			Participants: without(s.Participants, func(p *ledger.Participant) bool { return out[p.ID.String()] }),
			Entries:      without(s.Entries, func(e *ledger.Entry) bool { return out[e.Participant.String()] }),
			Attempts: without(s.Attempts, func(a *ledger.Attempt) bool {
				return slices.ContainsFunc(a.Plan.Cast, func(seat recording.Seat) bool { return out[seat.Participant] })
			}),
		}}
		shared := map[string]bool{}
		for _, a := range rest.Attempts {
			shared[a.ID] = true
		}
		rest.Entries = without(rest.Entries, func(e *ledger.Entry) bool { return e.Advised != nil && !shared[e.Advised.Attempt] })
		for _, t := range c.Teams {
			if slices.ContainsFunc(t.Members, func(p *census.Person) bool { return !out[p.ID.String()] }) {
				rest.Teams = append(rest.Teams, t.Team)
			}
		}
		kept = append(kept, rest)
		if len(out) > 0 {
			notes = append(notes, fmt.Sprintf("%d of the %d people in %s, who did not agree to %s, and the %d attempts that they were in",
				len(out), len(s.Participants), s.Study.Name, strings.Join(options, " and "), len(s.Attempts)-len(rest.Attempts)))
		}
	}
	return kept, notes, nil
}

func without[T any](list []T, out func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), out)
}
