package progress

import (
	"maps"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// SetAbsent names the agents that cannot play now. Whoever needs one next is
// paused, and is given the time back when it comes.
func (s *Study) SetAbsent(agents []string) error {
	absent := map[string]time.Time{}
	for _, name := range agents {
		if absent[name] = s.absent[name]; absent[name].IsZero() {
			absent[name] = s.host.Now()
		}
	}
	if maps.Equal(absent, s.absent) {
		return nil
	}
	var entries []*ledger.Entry
	for _, p := range s.people {
		name := p.absentAgent()
		if name == "" || slices.Contains(agents, name) {
			continue
		}
		if w := p.window(); !w.end().IsZero() || w.booking != nil {
			entries = append(entries, p.entry(ledger.Fact{Outage: &ledger.Outage{From: s.absent[name]}}))
		}
	}
	if entries != nil {
		if err := s.append(nil, entries); err != nil {
			return err
		}
	}
	s.absent = absent
	s.touchAll()
	return s.settle()
}

// absentAgent names one that is all that keeps them from their next trial, or is "".
func (p *Person) absentAgent() string {
	if len(p.study.absent) == 0 || p.team == nil || p.exit != nil || p.Running() != nil {
		return ""
	}
	t, ok := p.turn()
	if !ok || p.seeking() {
		return ""
	}
	for _, part := range t.Plays[t.play] {
		if _, absent := p.study.absent[part.Player.Agent]; absent {
			if w := p.window(); (!w.book || w.booking != nil) && !p.study.host.Now().Before(w.start()) {
				return part.Player.Agent
			}
		}
	}
	return ""
}

// disclose returns what they are told of the others in a play.
func (p *Person) disclose(play *Play) (partners []wire.Partner) {
	for _, part := range play.Cast {
		if is := part.Player.Disclosure; part.Person != p && is != "" {
			partners = append(partners, wire.Partner{Is: is, Coach: part.Coaches()})
		}
	}
	return partners
}

// Advised takes advice that the host has stored.
func (s *Study) Advised(entries []*ledger.Entry) {
	for _, e := range entries {
		s.apply(e)
	}
}

// keepAdvice holds on to what belongs with an attempt's scores.
func (s *Study) keepAdvice(a *ledger.Advice) {
	if a.After && a.Shown && a.Text != "" {
		s.advice[a.Attempt] = append(s.advice[a.Attempt], wire.Advice{Text: a.Text, Evidence: a.Evidence})
	}
}

// earned returns their completed trials, less those that they only coached.
func (p *Person) earned() []played {
	return slices.DeleteFunc(slices.Clone(p.past), func(old played) bool { return !old.had(p) })
}

// had reports whether someone played in it, which a coach does not.
func (old played) had(p *Person) bool {
	name := p.ID.String()
	return slices.ContainsFunc(old.attempt.Plan.Cast, func(s recording.Seat) bool { return s.Participant == name && !s.Coaches() })
}

// together returns the trials in which all the people who play in a cast have played.
func together(cast []Part) (past []study.Played) {
	people := slices.DeleteFunc(slices.Clone(cast), func(part Part) bool { return part.Person == nil || part.Coaches() })
	if len(people) == 0 {
		return nil
	}
	for _, old := range people[0].Person.past {
		if !slices.ContainsFunc(people, func(part Part) bool { return !old.had(part.Person) }) {
			past = append(past, old.Played)
		}
	}
	return past
}
