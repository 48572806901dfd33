package hub

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"

	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/sheet"
	"github.com/drillhall/drillhall/wire"
)

// These files name people, so they are for running a study and never part of its data.

const csvType = "text/csv; charset=utf-8"

func money(cents int) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }

// People lists everyone's link, which link spells from their token, and what they are owed.
func (d Desk) People(link func(token string) string) (route.File, error) {
	defer d.lock()()
	s := d.s
	rows := [][]string{{"name", "method", "participant", "link", "next_session", "booked", "ending", "code", "bonus_earned", "bonus_listed", "problem"}}
	for _, p := range s.People() {
		if p.Erasure() != "" {
			continue
		}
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
			bonus, problem = "", "the rule failed "+d.unlessBlinded("for "+err.Error())
		}
		rows = append(rows, []string{
			sheet.Defuse(s.hub.people[p.Token].name), string(p.Method), p.ID.String(), link(p.Token), session, booked,
			string(summary.Ending), sheet.Defuse(p.Code()), bonus, money(listed), problem,
		})
	}
	text := bytes.NewBufferString("\ufeff") // or Excel garbles names
	err := csv.NewWriter(text).WriteAll(rows)
	return route.File{Name: s.record.Name + "-people.csv", Type: csvType, Content: text.Bytes()}, err
}

// Invited lists the recruiter's IDs of those whose next session is the given one,
// for the recruiter's list of who may take that wave.
func (d Desk) Invited(number string) (route.File, error) {
	defer d.lock()()
	s := d.s
	session, err := numbered("session", number, len(s.plan.Schedule.Sessions))
	list := route.File{Name: fmt.Sprintf("%s-session-%d.txt", s.record.Name, session), Type: "text/plain; charset=utf-8"}
	for _, p := range s.People() {
		if p.Method == wire.ByRecruiter && p.Summary().Session == session {
			list.Content = fmt.Appendln(list.Content, s.hub.people[p.Token].name)
		}
	}
	return list, err
}

// MakeBonusFile makes the next.
func (d Desk) MakeBonusFile() (desk.BonusSummary, error) {
	defer d.lock()()
	if err := d.s.notify(d.s.MakeBonusFile()); err != nil {
		return desk.BonusSummary{}, err
	}
	return d.s.bonusSummaries()[len(d.s.BonusFiles())-1], nil
}

func (s *openStudy) bonusSummaries() []desk.BonusSummary {
	all := []desk.BonusSummary{}
	for i, file := range s.BonusFiles() {
		b := desk.BonusSummary{File: i + 1, Made: file.Made, People: len(file.Lines)}
		for _, line := range file.Lines {
			b.Cents += line.Cents
		}
		all = append(all, b)
	}
	return all
}

// BonusFile is as Prolific's bulk payment takes it: an ID and an amount on each
// line, and no header. Anyone who has since withdrawn has no ID, and so no line.
func (d Desk) BonusFile(number string) (route.File, error) {
	defer d.lock()()
	s := d.s
	n, err := numbered("file", number, len(s.BonusFiles()))
	if err != nil {
		return route.File{}, err
	}
	list := route.File{Name: fmt.Sprintf("%s-bonus-%d.csv", s.record.Name, n), Type: csvType}
	for _, line := range s.BonusFiles()[n-1].Lines {
		if id := s.hub.people[line.Person.Token].name; id != "" {
			list.Content = fmt.Appendf(list.Content, "%s,%s\n", id, money(line.Cents))
		}
	}
	return list, nil
}

// numbered reads a number that counts from 1.
func numbered(what, text string, last int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > last {
		return 0, wire.Errorf(wire.CodeBadMessage, "there is no %s %q; the study has %d", what, text, last)
	}
	return n, nil
}
