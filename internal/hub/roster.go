package hub

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"slices"

	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/roster"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

const maxRoster = 8 << 20

// AddRoster enrols everyone in a file or nobody, or only says what that would do.
func (d Desk) AddRoster(ctx context.Context, name string, file io.Reader, preview bool) (*desk.RosterSummary, error) {
	data, err := io.ReadAll(io.LimitReader(file, maxRoster+1))
	if err != nil || len(data) > maxRoster {
		return nil, route.Invalidf("The file did not arrive whole. A roster can be up to %d MiB.", maxRoster>>20)
	}
	_, plan := d.Latest()
	if !d.viewer.May(desk.SeeConditions) {
		plan = blind(plan)
	}
	list, err := roster.Read(cmp.Or(name, "roster.csv"), bytes.NewReader(data), plan)
	switch {
	case err != nil:
		return nil, route.Invalidf("%v\nNobody was added. Mend the file, and choose it again.", err)
	case slices.Contains(list.Used, "condition") && !d.viewer.May(desk.SeeConditions):
		return nil, wire.Errorf(wire.CodeDenied, "Your account is blinded, so it cannot add a roster that has conditions.")
	}

	defer d.lock()()
	s := d.s
	if s.Standing() == desk.Closed {
		return nil, wire.Errorf(wire.CodeClosed, "The study has closed.")
	}
	summary := &desk.RosterSummary{Used: list.Used, Ignored: append([]string{}, list.Ignored...), Added: []string{}}
	var people []*ledger.Participant
	var identities []*store.Identity
	parties, known := map[string]string{"": ""}, map[string]bool{}
	for _, row := range list.People {
		id := &store.Identity{Method: wire.ByRoster, Key: roster.Key(row.ID), Name: row.ID}
		isKnown := s.known(id.Method, id.Key) != nil
		if was, ok := known[row.Team]; ok && row.Team != "" && was != isKnown {
			return nil, route.Invalidf("Nobody was added, because only part of the team %q is new. Add a team all at once.", row.Team)
		}
		known[row.Team] = isKnown
		if isKnown {
			summary.Known++
			continue
		}
		if _, ok := parties[row.Team]; !ok {
			parties[row.Team] = rand.Text() // a team's label might name its people
		}
		people = append(people, &ledger.Participant{InvitedTo: row.Condition, Party: parties[row.Team], Baseline: row.Baseline})
		identities, summary.Added = append(identities, id), append(summary.Added, row.ID)
	}
	if err := s.checkRoom(people); err != nil || preview {
		return summary, err
	}
	return summary, s.enrol(ctx, people, identities)
}

// blind returns a plan whose conditions can be named in any message.
func blind(plan *study.Study) *study.Study {
	blinded := *plan
	blinded.Conditions = nil
	for _, c := range plan.Conditions {
		blinded.Conditions = append(blinded.Conditions, &study.Condition{Name: "(hidden)", Players: c.Players})
	}
	return &blinded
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
