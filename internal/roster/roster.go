// Package roster reads a list of the people who are to take part in a study.
package roster

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/sheet"
	"github.com/drillhall/drillhall/internal/study"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	maxPeople   = 20_000
	maxID       = 200 // characters
	maxMistakes = 50
)

// idColumns are those that can tell people apart, the surest first.
var idColumns = []string{
	"id", "participant", "participant id", "participant_id", "student id", "student_id", "student number",
	"email", "e-mail", "email address", "e-mail address", "name", "full name",
}

var rounded = regexp.MustCompile(`^\d([.,]\d+)?E\+\d\d$`)

// A Roster is a checked list of people.
type Roster struct {
	Used    []string // columns, beginning with the one that the IDs came from
	Ignored []string // columns, which are stored nowhere
	People  []Person
}

// A Person is one row. All but the ID may be missing.
type Person struct {
	ID        string
	Condition string
	Team      string // a label that they share with those who are to be their team
	Baseline  *float64

	line int
}

// Key folds a name or an ID, so that the ways in which people type it are equal.
func Key(id string) string {
	return cases.Fold().String(norm.NFKC.String(strings.Join(strings.Fields(id), " ")))
}

type reader struct {
	*sheet.Sheet
	plan     *study.Study
	name     string
	lines    map[string]int // of the IDs, by key
	mistakes []error
}

// Read checks a CSV or xlsx file against a study. Its error has a line for each
// mistake, as NAME:LINE: message.
func Read(name string, file io.Reader, plan *study.Study) (*Roster, error) {
	table, err := sheet.Read(name, file, idColumns...)
	if err != nil {
		return nil, err
	}
	r := &reader{Sheet: table, plan: plan, name: name, lines: map[string]int{}}
	roster := &Roster{Used: r.used()}
	roster.Ignored = slices.DeleteFunc(slices.Clone(r.Columns), func(c string) bool { return c == "" || slices.Contains(roster.Used, c) })
	if plan.Assignment.FromRoster && !slices.Contains(roster.Used, "baseline") {
		return nil, r.Errorf(`the study is stratified by the roster, which needs a column named "baseline"`)
	}

	for len(r.mistakes) < maxMistakes {
		cells, err := r.Next()
		if errors.Is(err, io.EOF) {
			r.checkTeams(roster.People)
			break
		} else if err != nil {
			r.mistakes = append(r.mistakes, err)
			continue
		}
		if roster.People = append(roster.People, r.person(roster.Used, cells)); len(roster.People) > maxPeople {
			return nil, r.Errorf("a roster can have up to %d people", maxPeople)
		}
	}
	if r.mistakes == nil && roster.People == nil {
		return nil, r.Errorf("there is nobody below the header")
	}
	return roster, errors.Join(r.mistakes...)
}

func (r *reader) used() []string {
	present := func(c string) bool { return slices.Contains(r.Columns, c) }
	used := []string{idColumns[slices.IndexFunc(idColumns, present)]}
	for _, c := range []string{"condition", "team", "baseline"} {
		if present(c) && (c != "baseline" || r.plan.Assignment.FromRoster) {
			used = append(used, c)
		}
	}
	return used
}

func (r *reader) mistake(line int, format string, args ...any) {
	r.mistakes = append(r.mistakes, fmt.Errorf("%s:%d: %s", r.name, line, fmt.Sprintf(format, args...)))
}

func (r *reader) person(used, cells []string) Person {
	cell := func(column string) string {
		if !slices.Contains(used, column) {
			return ""
		}
		return cells[slices.Index(r.Columns, column)]
	}
	p := Person{ID: cell(used[0]), Team: Key(cell("team")), line: r.Line()}
	switch first, twice := r.lines[Key(p.ID)]; {
	case p.ID == "":
		r.mistake(p.line, "the column %q is empty; fill it in, or delete the row", used[0])
	case utf8.RuneCountInString(p.ID) > maxID:
		r.mistake(p.line, "an ID can have up to %d characters", maxID)
	case sheet.IsTotal(Key(p.ID)):
		r.mistake(p.line, "%q looks like a sum and not a person; delete the row", p.ID)
	case strings.ContainsRune(p.ID, utf8.RuneError):
		r.mistake(p.line, "%q is not valid UTF-8; save the file as CSV UTF-8, or as xlsx", p.ID)
	case rounded.MatchString(p.ID):
		r.mistake(p.line, "%q is a long number that a spreadsheet has rounded; format the column as text, and fill it in again", p.ID)
	case twice:
		r.mistake(p.line, "%q is also on line %d; delete one of the rows, or if they are two people, give each an ID of their own", p.ID, first)
	default:
		r.lines[Key(p.ID)] = p.line
	}

	if typed := cell("condition"); typed != "" {
		p.Condition = r.condition(typed)
	}
	if slices.Contains(used, "baseline") {
		if baseline, err := r.Quantity(cell("baseline")); err != nil {
			r.mistake(p.line, "the baseline %v", err)
		} else {
			p.Baseline = &baseline
		}
	}
	return p
}

func (r *reader) condition(typed string) string {
	names := choice.Names(r.plan.Conditions, func(c *study.Condition) string { return c.Name })
	if slices.Contains(names, typed) {
		return typed
	}
	alike := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return Key(name) != Key(typed) })
	if len(alike) != 1 {
		r.mistake(r.Line(), "there is no condition %.70q; %s", typed, choice.Hint(typed, names))
		return ""
	}
	return alike[0]
}

// checkTeams makes sure that each of the roster's teams can be formed as it stands.
func (r *reader) checkTeams(people []Person) {
	if r.mistakes != nil {
		return // what is wrong with a team might follow from them
	}
	sizes := map[string]int{}
	for _, p := range people {
		sizes[p.Team]++
	}
	r.checkInvited(people)
	firsts := map[string]Person{}
	for _, p := range people {
		first, seen := firsts[p.Team]
		if p.Team == "" || seen && p.Condition == first.Condition {
			continue
		} else if seen {
			r.mistake(p.line, "team %q has another condition on line %d", p.Team, first.line)
			continue
		}
		firsts[p.Team] = p
		for _, c := range r.plan.Conditions {
			if want := len(c.People()); want != sizes[p.Team] && (p.Condition == "" || p.Condition == c.Name) {
				r.mistake(p.line, "team %q has %d on the roster, but a team in the condition %q has %d; mend the team, or give it a condition that fits", p.Team, sizes[p.Team], c.Name, want)
				break
			}
		}
	}
}

// checkInvited makes sure that people who are put in a condition can make whole
// teams, where everyone else has a team before they have a condition.
func (r *reader) checkInvited(people []Person) {
	for _, c := range r.plan.Conditions {
		invited := slices.DeleteFunc(slices.Clone(people), func(p Person) bool { return p.Condition != c.Name || p.Team != "" })
		if size := len(c.People()); r.plan.TeamsFirst() && len(invited)%size != 0 {
			r.mistake(invited[0].line, "the roster puts %d in the condition %q, whose teams have %d, so someone would have no partner", len(invited), c.Name, size)
		}
	}
}
