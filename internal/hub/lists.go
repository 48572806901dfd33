package hub

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"net/http"
	"strconv"

	"github.com/drillhall/drillhall/internal/sheet"
	"github.com/drillhall/drillhall/wire"
)

// These files name people, so they are for running a study and never part of its data.

func money(cents int) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }

// listPeople has everyone's link, and what they are owed.
func (h *Hub) listPeople(r *http.Request) (file, error) {
	return inStudy(h, r, func(s *openStudy) (file, error) {
		rows := [][]string{{"name", "method", "participant", "link", "next_session", "booked", "ending", "code", "bonus_earned", "bonus_listed", "problem"}}
		for _, p := range s.People() {
			summary, session, booked := p.Summary(), "", ""
			if summary.Session > 0 {
				session = strconv.Itoa(summary.Session)
			}
			if _, at, ok := p.Appointment(); ok && !at.End.IsZero() {
				booked = at.Start.In(s.plan.Zone).Format("2006-01-02 15:04 MST")
			}
			earned, listed, err := p.Earnings()
			bonus, problem := money(earned), ""
			if err != nil {
				bonus, problem = "", err.Error()
			}
			rows = append(rows, []string{
				sheet.Defuse(h.people[p.Token].name), string(p.Method), p.ID.String(), personalLink(r, p.Token), session, booked,
				string(summary.Exit.Ending), sheet.Defuse(summary.Exit.Code), bonus, money(listed), problem,
			})
		}
		text := bytes.NewBufferString("\ufeff") // or Excel garbles names
		err := csv.NewWriter(text).WriteAll(rows)
		return file{s.record.Name + "-people.csv", "text/csv", text.Bytes()}, err
	})
}

// listInvited has the recruiter's IDs of those whose next session is the given
// one, for the recruiter's list of who may take that wave.
func (h *Hub) listInvited(r *http.Request) (file, error) {
	return inStudy(h, r, func(s *openStudy) (file, error) {
		session, err := numbered(r, "session", len(s.plan.Schedule.Sessions))
		list := file{name: fmt.Sprintf("%s-session-%d.txt", s.record.Name, session), kind: "text/plain"}
		for _, p := range s.People() {
			if p.Method == wire.ByRecruiter && p.Summary().Session == session {
				list.content = fmt.Appendln(list.content, h.people[p.Token].name)
			}
		}
		return list, err
	})
}

func (h *Hub) makeBonusFile(r *http.Request) (any, error) {
	return inStudy(h, r, func(s *openStudy) (any, error) {
		if err := s.notify(s.MakeBonusFile()); err != nil {
			return nil, err
		}
		return s.bonusSummaries()[len(s.BonusFiles())-1], nil
	})
}

// bonusFile is as Prolific's bulk payment takes it: an ID and an amount on each
// line, and no header.
func (h *Hub) bonusFile(r *http.Request) (file, error) {
	return inStudy(h, r, func(s *openStudy) (file, error) {
		number, err := numbered(r, "file", len(s.BonusFiles()))
		if err != nil {
			return file{}, err
		}
		list := file{name: fmt.Sprintf("%s-bonus-%d.csv", s.record.Name, number), kind: "text/csv"}
		for _, line := range s.BonusFiles()[number-1].Lines {
			list.content = fmt.Appendf(list.content, "%s,%s\n", h.people[line.Person.Token].name, money(line.Cents))
		}
		return list, nil
	})
}

// numbered reads a part of the path that counts from 1.
func numbered(r *http.Request, name string, last int) (int, error) {
	n, err := strconv.Atoi(r.PathValue(name))
	if err != nil || n < 1 || n > last {
		return 0, wire.Errorf(wire.CodeBadMessage, "there is no %s %q; the study has %d", name, r.PathValue(name), last)
	}
	return n, nil
}
