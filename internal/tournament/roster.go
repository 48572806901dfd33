package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/disk"
	"github.com/drillhall/drillhall/internal/sheet"
)

// The columns that a roster is read by, the most telling first. Any other is only copied to the grades.
var (
	teamColumns   = []string{"team", "team name", "group", "groups", "group name"}
	nameColumns   = []string{"name", "full name", "student", "student name"}
	firstColumns  = []string{"first name", "firstname", "given name", "forename"}
	lastColumns   = []string{"last name", "lastname", "surname", "family name"}
	idColumns     = []string{"username", "login", "id", "student id", "id number", "email", "e mail", "email address", "e mail address"}
	folderColumns = []string{"folder", "files", "path"}
)

const nothingHanded = "nothing has been handed in"

// A Person is one row of the roster.
type Person struct {
	Name  string      `json:"name"`
	Cells [][2]string `json:"cells"` // each with its column's name
}

func (p Person) cell(columns ...string) string {
	for _, column := range columns {
		if i := slices.IndexFunc(p.Cells, func(c [2]string) bool { return strings.Join(words(c[0]), " ") == column }); i >= 0 && p.Cells[i][1] != "" {
			return p.Cells[i][1]
		}
	}
	return ""
}

// readRoster makes a team of each row, or of the rows that name the same one, and finds its files.
func (t *Tournament) readRoster(path string, handed []*Team) (teams []*Team, _ error) {
	keys := slices.Concat(teamColumns, nameColumns, lastColumns, idColumns, folderColumns)
	table, err := sheet.Open(path, keys...)
	if err != nil {
		return nil, err
	}
	byID := map[string]*Team{}
	for {
		cells, err := table.Next()
		switch {
		case errors.Is(err, io.EOF):
			t.pair(teams, handed)
			t.querySlips(teams)
			return teams, nil
		case err != nil:
			return nil, err
		case strings.ContainsRune(strings.Join(cells, ""), utf8.RuneError): // which any byte that is not UTF-8 matches too
			return nil, table.Errorf("this row has letters that cannot be read; save the roster as CSV UTF-8, or as .xlsx")
		}
		p := personOf(table.Columns, cells)
		shared, folder := p.cell(teamColumns...), p.cell(folderColumns...)
		name := cmp.Or(shared, p.Name, folder)
		side, err := t.side(p.cell("side"))
		team := byID[slug(name)]
		switch {
		case err != nil:
			return nil, table.Errorf("%w", err)
		case len(words(name)) == 0:
			return nil, table.Errorf("this row names no team and no student; a name needs a letter or a digit")
		case folder == "" && (sheet.IsTotal(name) || sheet.IsTotal(cells[0])):
			return nil, table.Errorf("this row looks like a sum and not a student; delete it, or if it is a team, give it a column named folder")
		case team == nil:
			team = named(&Team{Name: name})
			teams, byID[team.ID] = append(teams, team), team
		case shared == "" || !slices.Equal(words(name), words(team.Name)):
			return nil, table.Errorf("%q is too like an earlier row's name; tell them apart in a column named team", name)
		case folder != "" && team.folder != "" && folder != team.folder, side != "" && team.Side != "" && side != team.Side:
			return nil, table.Errorf("an earlier row gives %s another folder or side", name)
		}
		if team.People, team.Side = append(team.People, p), cmp.Or(team.Side, side); folder != "" {
			team.folder = folder
			team.take(readTeam(disk.FS{Dir: filepath.Dir(path)}.Path(strings.ReplaceAll(folder, `\`, "/"))))
		}
	}
}

func personOf(columns, cells []string) (p Person) {
	for i, column := range columns {
		if column != "" {
			p.Cells = append(p.Cells, [2]string{column, cells[i]})
		}
	}
	p.Name = cmp.Or(p.cell(nameColumns...), strings.TrimSpace(p.cell(firstColumns...)+" "+p.cell(lastColumns...)), p.cell(idColumns...))
	return p
}

func (team *Team) take(work *Team) {
	team.Files, team.Paths, team.Unread = work.Files, work.Paths, work.Unread
}

// answersTo reports whether work is named for the team, or for one of its people.
func (team *Team) answersTo(work *Team) bool {
	names := []string{team.Name}
	for _, p := range team.People {
		names = append(names, p.Name, p.cell(lastColumns...)+p.cell(firstColumns...))
		for _, column := range idColumns {
			id, _, _ := strings.Cut(p.cell(column), "@")
			names = append(names, id)
		}
	}
	theirs := words(work.Name)
	return slices.ContainsFunc(names, func(name string) bool {
		ours := words(name)
		return len(ours) > 0 && (strings.Join(ours, "") == strings.Join(theirs, "") || slices.Equal(slices.Sorted(slices.Values(ours)), slices.Sorted(slices.Values(theirs))))
	})
}

// pair gives each team that has no folder the work that is named for it. It never guesses between two.
func (t *Tournament) pair(teams, handed []*Team) {
	claims := map[*Team][]*Team{}
	for _, work := range handed {
		owners := slices.DeleteFunc(slices.Clone(teams), func(team *Team) bool { return team.folder != "" || !team.answersTo(work) })
		switch {
		case len(owners) == 1:
			claims[owners[0]] = append(claims[owners[0]], work)
		case len(owners) > 1:
			t.Warnings = append(t.Warnings, "the work named "+work.Name+" could be that of "+owners[0].Name+" or of "+owners[1].Name+", so it does not play; name it in the roster, in a column named folder")
		case len(work.Files) > 0 && slices.ContainsFunc(teams, func(team *Team) bool { return team.folder == "" }):
			t.Warnings = append(t.Warnings, "the work named "+work.Name+" matches no row of the roster, so it does not play; name it there, in a column named folder")
		}
	}
	for _, team := range teams {
		works := claims[team]
		if usable := slices.DeleteFunc(slices.Clone(works), func(work *Team) bool { return len(work.Files) == 0 }); len(usable) > 0 {
			works = usable
		}
		switch {
		case team.folder != "":
		case len(works) == 0:
			team.Unread = nothingHanded
		case slices.ContainsFunc(works, func(work *Team) bool { return digest(work.Files) != digest(works[0].Files) }):
			team.Unread = "different work was handed in as " + works[0].Name + " and as " + works[len(works)-1].Name + "; the roster's column folder can say which counts"
		default:
			team.take(works[0])
		}
	}
}

// querySlips asks about each team with no work whose name is nearly that of one with some.
// A slip in the roster would cost a student their grade, and hand every other team a win.
func (t *Tournament) querySlips(teams []*Team) {
	for _, team := range teams {
		if team.Unread != nothingHanded || team.People[0].cell(teamColumns...) == "" {
			continue
		}
		if i := slices.IndexFunc(teams, func(other *Team) bool { return len(other.Files) > 0 && isSlip(team.Name, other.Name) }); i >= 0 {
			team.Unread += "; is the name a slip for " + teams[i].Name + "?"
			t.Warnings = append(t.Warnings, fmt.Sprintf("the roster puts %s in %s, which has no work and so forfeits; did you mean %s?", team.People[0].Name, team.Name, teams[i].Name))
		}
	}
}

// isSlip is false of names that differ in a number or an initial, as Group 1 and Group 2 do.
func isSlip(typed, name string) bool {
	return slices.EqualFunc(words(typed), words(name), func(a, b string) bool {
		return a == b || !strings.ContainsFunc(a+b, unicode.IsDigit) && len(b) > 3 && choice.Nearest(a, []string{b}) != ""
	})
}
