package progress

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// What is said here reaches blinded staff, so it names no condition.

// Log returns the interventions, oldest first.
func (s *Study) Log() []*ledger.Entry { return s.log }

// Standing says whether the study is running.
func (s *Study) Standing() desk.Standing {
	switch {
	case s.closed:
		return desk.Closed
	case s.hold.on():
		return desk.Paused
	}
	return desk.Open
}

// Intervene carries out an order from a member of staff, and logs it. What it
// means for a running attempt is the host's to carry out.
func (s *Study) Intervene(order desk.Order, by string) error {
	i := ledger.Intervention{Action: order.Action, By: by, Note: strings.TrimSpace(order.Note)}
	if slices.Contains([]ledger.Action{ledger.Remove, ledger.Move, ledger.Reinstate}, i.Action) {
		i.Remedy = order.Remedy
	}
	p := s.byName[order.Participant]
	switch {
	case utf8.RuneCountInString(i.Note) > wire.MaxText:
		return badInput("A note or a message can have up to %d characters.", wire.MaxText)
	case !slices.Contains([]wire.Sequel{"", wire.ThenSubstitute, wire.ThenRePair, wire.ThenEnd}, i.Remedy):
		return badInput("The remedy for an empty place is substitute, re-pair or end.")
	case order.Participant == "":
		return s.intervene(i)
	case p == nil:
		return badInput("This study has no participant %.20q.", order.Participant)
	}
	return p.act(func() error {
		if !slices.Contains(p.Actions(), order.Action) {
			return badInput("Staff cannot %.20s %v, who is now %s.", order.Action, p.ID, p.Phase())
		}
		return p.intervene(order, i)
	})
}

func (s *Study) intervene(i ledger.Intervention) error {
	allowed := map[desk.Standing][]ledger.Action{desk.Open: {ledger.Pause, ledger.Close}, desk.Paused: {ledger.Resume, ledger.Close}}
	if !slices.Contains(allowed[s.Standing()], i.Action) {
		return badInput("Staff cannot %.20s a study that is %s.", i.Action, s.Standing())
	}
	entries := []*ledger.Entry{{At: s.host.Now(), Fact: ledger.Fact{Intervened: &i}}}
	for _, p := range s.people {
		// Settling would dismiss them too, but with a write for each.
		if i.Action == ledger.Close && p.exit == nil && p.Running() == nil {
			entries = append(entries, p.entry(s.exit(wire.StudyClosed, "")))
		}
	}
	if err := s.append(nil, entries); err != nil {
		return err
	}
	return s.settle()
}

// Actions returns those that staff can take for them now.
func (p *Person) Actions() []ledger.Action {
	phase, mutable := p.Phase(), p.erasure == "" && !p.study.closed
	idle := mutable && p.exit == nil && phase != wire.PhasePlaying
	_, hasTurn := p.turn()
	w := p.window()
	allowed := map[ledger.Action]bool{
		ledger.Message:   p.erasure == "",
		ledger.Pause:     p.exit == nil && !p.hold.on(),
		ledger.Resume:    p.exit == nil && p.hold.on(),
		ledger.Stop:      phase == wire.PhasePlaying,
		ledger.Redo:      slices.ContainsFunc(p.attempts, p.study.Redoable),
		ledger.Skip:      idle && p.consented() && (!p.checked() || hasTurn && !p.seeking()),
		ledger.Start:     idle && p.screened() && (w.book && w.booking == nil || p.study.host.Now().Before(w.start())),
		ledger.Move:      idle && p.screened() && p.teamSize() > 1,
		ledger.Remove:    idle,
		ledger.Reinstate: mutable && p.exit != nil && p.exit.Ending != wire.Finished,
	}
	return slices.DeleteFunc(ledger.Actions(), func(a ledger.Action) bool { return !allowed[a] })
}

// Redoable reports whether an attempt counts, and all its people can play it again.
func (s *Study) Redoable(a *ledger.Attempt) bool {
	return a.Status() == recording.Completed && a.Team != 0 && !s.closed && !slices.ContainsFunc(s.PeopleIn(a), func(p *Person) bool {
		return p.Team() != a.Team || p.Running() != nil || p.erasure != "" || p.exit != nil && p.exit.Ending != wire.Finished
	})
}

// logged returns entries for the people whom an intervention for p changes. Its
// note is about p, so it is in their entry alone, and goes if they withdraw.
func (p *Person) logged(i ledger.Intervention, people ...*Person) (entries []*ledger.Entry) {
	for _, m := range people {
		own := i
		if m != p {
			own.Note = ""
		}
		entries = append(entries, m.entry(ledger.Fact{Intervened: &own}))
	}
	return entries
}

func (p *Person) intervene(order desk.Order, i ledger.Intervention) error {
	s := p.study
	switch i.Action {
	case ledger.Message:
		if i.Note == "" {
			return badInput("The message is empty.")
		}
	case ledger.Pause, ledger.Resume:
		return s.append(nil, p.logged(i, append(p.mates(), p)...))
	case ledger.Stop:
		i.Attempt = p.Running().ID
	case ledger.Redo:
		n := slices.IndexFunc(p.attempts, func(a *ledger.Attempt) bool { return a.ID == order.Attempt && s.Redoable(a) })
		if n < 0 {
			return badInput("%v has no attempt %.70q that can be played again.", p.ID, order.Attempt)
		}
		i.Attempt = order.Attempt
		return s.append(nil, p.logged(i, s.PeopleIn(p.attempts[n])...))
	case ledger.Skip:
		return p.skip(order.Session, i)
	case ledger.Start:
		i.Session = p.session()
		return s.append(nil, p.logged(i, p.company(i.Session)...))
	case ledger.Move:
		return p.move(order.With, i)
	case ledger.Remove:
		return s.append(nil, append(p.logged(i, p), p.entry(s.exit(wire.Removed, ""))))
	case ledger.Reinstate:
		return p.reinstate(i)
	}
	return s.append(nil, p.logged(i, p))
}

// skip passes their next step for all who are in it, or for their whole team
// every step before a session.
func (p *Person) skip(to int, i ledger.Intervention) error {
	t, _ := p.turn()
	switch {
	case to == 0 && !p.checked():
		return p.study.append(nil, p.logged(i, p))
	case to == 0:
		i.Session, i.Steps = t.Session, []int{t.index}
		others := slices.DeleteFunc(p.mates(), func(m *Person) bool { return !has(t.Plays[t.play], m.player) })
		if slices.ContainsFunc(others, func(m *Person) bool { return m.Running() != nil && m.Running().Step == t.index }) {
			return badInput("That step is being played. Stop the game, or let it end, first.")
		}
		return p.study.append(nil, p.logged(i, append(others, p)...))
	case !p.screened() || to <= t.Session || to > p.sessions():
		return badInput("%v can skip only to a later session of their own.", p.ID)
	}
	var entries []*ledger.Entry
	for _, m := range append(p.mates(), p) {
		if m.Running() != nil {
			return badInput("%v is playing. Stop their game, or let it end, first.", m.ID)
		}
		own := i
		for u, ok := m.turnFrom(m.next); ok && u.Session < to; u, ok = m.turnFrom(u.index + 1) {
			own.Session, own.Steps = u.Session, append(own.Steps, u.index)
		}
		if own.Steps != nil {
			entries = append(entries, p.logged(own, m)...)
		}
	}
	return p.study.append(nil, entries)
}

func (p *Person) move(with []string, i ledger.Intervention) error {
	s, people := p.study, []*Person{p}
	for _, name := range with {
		q := s.byName[strings.ToUpper(strings.TrimSpace(name))]
		switch {
		case q == nil || slices.Contains(people, q):
			return badInput("%.20q is not another participant in this study.", name)
		case !slices.Contains(q.Actions(), ledger.Move):
			return badInput("%v cannot be moved, being %s.", q.ID, q.Phase())
		}
		people = append(people, q)
	}
	for _, m := range people {
		if m.arm == nil && (m.InvitedTo != "" || !s.plan.TeamsFirst()) {
			return badInput("%v has yet to be assigned, which happens when they open their link for the first session.", m.ID)
		}
		for _, q := range people {
			if m.arm != nil && q.arm != nil && m.arm != q.arm || m.team != nil && q.team != nil && m.team.Order != q.team.Order {
				return badInput("%v and %v do not follow the same protocol, so they cannot be a team.", m.ID, q.ID)
			}
		}
	}
	if size := p.teamSize(); len(people) > size || len(people) < size && i.Remedy != wire.ThenSubstitute {
		return badInput("A team has %d people. It can have fewer only if agents are to substitute.", size)
	}
	return s.form(people, ledger.Moved, p.logged(i, people...)...)
}

func (p *Person) reinstate(i ledger.Intervention) error {
	s, people := p.study, []*Person{p}
	if p.team == nil {
		if !s.vacancies(false).fit(p.destination()) {
			return wire.Errorf(wire.CodeFull, "The study has no place for %v. Amend its quotas first.", p.ID)
		}
	} else {
		for _, player := range p.team.arm.People() {
			m := p.team.people[player]
			switch {
			case m == p || p.team.member(player) != nil:
			case m != nil && m.team == p.team && m.exit.Ending == wire.Stranded && m.erasure == "":
				people = append(people, m)
			case p.team.needs(player, p.next) && cmp.Or(study.Policy(i.Remedy), p.team.remedy(player, s.plan.Dropout)) == study.End:
				return badInput("The team of %v has an empty place. Choose an agent or a new partner for it, or reinstate whoever left it.", p.ID)
			}
		}
	}
	var entries []*ledger.Entry
	for _, m := range people {
		i.Session = m.session()
		entries = append(entries, p.logged(i, m)...)
	}
	return s.append(nil, entries)
}
