package hub

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"io"
	"net/http"
	"slices"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/roster"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// A RosterSummary says what was made of a roster, or in a preview what would be.
type RosterSummary struct {
	Used    []string `json:"used"` // columns, beginning with that of the IDs
	Ignored []string `json:"ignored"`
	Added   []string `json:"added"` // IDs
	Known   int      `json:"known"` // people from an earlier roster, who stay as they are
}

// importRoster enrols everyone in the request's file, or nobody.
func (h *Hub) importRoster(r *http.Request) (any, error) {
	plan, err := inStudy(h, r, func(s *openStudy) (*study.Study, error) { return s.plan, nil })
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(r.Body, maxRoster+1))
	if err != nil || len(data) > maxRoster {
		return nil, wire.Errorf(wire.CodeBadInput, "The file did not arrive whole. A roster can be up to %d MB.", maxRoster>>20)
	}
	list, err := roster.Read(cmp.Or(r.URL.Query().Get("name"), "roster.csv"), bytes.NewReader(data), plan)
	if err != nil {
		return nil, wire.Errorf(wire.CodeBadInput, "%v\nNobody was added. Mend the file, and choose it again.", err)
	}

	return inStudy(h, r, func(s *openStudy) (any, error) {
		summary := RosterSummary{Used: list.Used, Ignored: append([]string{}, list.Ignored...), Added: []string{}}
		var people []*ledger.Participant
		var identities []*store.Identity
		parties, known := map[string]string{"": ""}, map[string]bool{}
		for _, row := range list.People {
			id := &store.Identity{Method: wire.ByRoster, Key: roster.Key(row.ID), Name: row.ID}
			isKnown := s.known(id.Method, id.Key) != nil
			if was, ok := known[row.Team]; ok && row.Team != "" && was != isKnown {
				return nil, wire.Errorf(wire.CodeBadInput, "Nobody was added, because only part of the team %q is new. Add a team all at once.", row.Team)
			}
			if known[row.Team] = isKnown; isKnown {
				summary.Known++
				continue
			}
			if _, ok := parties[row.Team]; !ok {
				parties[row.Team] = rand.Text() // a team's label might name its people
			}
			people = append(people, &ledger.Participant{InvitedTo: row.Condition, Party: parties[row.Team], Baseline: row.Baseline})
			identities, summary.Added = append(identities, id), append(summary.Added, row.ID)
		}
		if err := s.checkRoom(people); err != nil || r.URL.Query().Has("preview") {
			return summary, err
		}
		return summary, s.enrol(r.Context(), people, identities)
	})
}

func (s *openStudy) checkRoom(people []*ledger.Participant) error {
	const advice = "Nobody was added. Shorten the roster, and choose it again."
	each, all := s.Vacancies()
	for i, c := range s.plan.Conditions {
		invited := slices.DeleteFunc(slices.Clone(people), func(p *ledger.Participant) bool { return p.InvitedTo != c.Name })
		if len(invited) > max(each[i], 0) {
			return wire.Errorf(wire.CodeFull, "The roster adds %d to the condition %q, which has room for %d. %s", len(invited), c.Name, max(each[i], 0), advice)
		}
	}
	if len(people) > max(all, 0) {
		return wire.Errorf(wire.CodeFull, "The roster adds %d to the study, which has room for %d. %s", len(people), max(all, 0), advice)
	}
	return nil
}
