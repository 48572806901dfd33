package ctf

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/asl"
	"github.com/drillhall/drillhall/internal/contest"
)

// stockAgent plays any troop that a team has no program for, as in pyGOMAS.
const stockAgent = "stock"

// Sides implements [contest.Arena].
func (r *rules) Sides() ([2]string, error) {
	if r.Troops.Name != "" {
		return sides, game.BadParam("troops", "cannot be set, since each team brings its own; allied.count and axis.count give the most that it may")
	}
	for _, side := range sides {
		if !slices.ContainsFunc(r.members, func(m Member) bool { return m.Team == side }) {
			return sides, game.BadParam(side+".count", "cannot be 0 in a tournament")
		}
	}
	return sides, nil
}

// Field implements [contest.Arena].
func (*rules) Field(config game.Config, lineups [2]contest.Lineup) game.Config {
	troops := roster{Sides: map[string][]entry{}, Apart: true}
	config.Params, config.Files = maps.Clone(config.Params), maps.Clone(config.Files)
	for i, side := range sides {
		delete(config.Params, side+".count")
		for _, m := range lineups[i].Members {
			troops.Sides[side] = append(troops.Sides[side], entry{Rank: m.Rank, Name: m.Name, Amount: 1})
		}
	}
	config.Params["troops"] = "teams"
	config.Files["troops"], _ = json.Marshal(troops) // which is only text and numbers
	return config
}

// Lineup implements [contest.Arena]. It follows a game file if one names programs,
// and otherwise the names of the programs.
func (r *rules) Lineup(side string, files map[string]string) (contest.Lineup, error) {
	c := coursework{r: r, side: side, other: sides[1-slices.Index(sides[:], side)], files: files, paths: slices.Sorted(maps.Keys(files))}
	for _, m := range r.members {
		if m.Team == side {
			c.Members = append(c.Members, contest.Member{Rank: m.Rank, Agent: stockAgent})
		}
	}
	if len(files) == 0 {
		return c.Lineup, nil
	}
	name, listed, err := c.gameFile()
	switch {
	case err != nil:
	case listed != nil:
		err = c.follow(name, listed)
	default:
		err = c.dealOut()
	}
	return c.Lineup, err
}

// A coursework is a team's files, being read for one side.
type coursework struct {
	contest.Lineup
	r           *rules
	side, other string
	files       map[string]string
	paths       []string
}

func (c *coursework) remark(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(c.Remarks, text) {
		c.Remarks = append(c.Remarks, text)
	}
}

func (c *coursework) ending(ext string) []string {
	return slices.DeleteFunc(slices.Clone(c.paths), func(name string) bool { return !strings.EqualFold(path.Ext(name), ext) })
}

// hints are the words by which a file's name tells of a side or a rank. Most courses are taught in Spanish.
var hints = map[string]*regexp.Regexp{
	Allied:  regexp.MustCompile(`alli(ed|es)|aliad|attack|atacante|ataque`),
	Axis:    regexp.MustCompile(`axis|(^|[^a-z])eje([^a-z]|$)|defen[cds]`),
	Soldier: regexp.MustCompile(`soldier|soldad`),
	Medic:   regexp.MustCompile(`m(e|é)dic`),
	FieldOp: regexp.MustCompile(`field.?op|operador|operativo`),
}

func hinted(name string, at ...string) bool {
	return slices.ContainsFunc(at, func(what string) bool { return hints[what] != nil && hints[what].MatchString(strings.ToLower(name)) })
}

// gameFile returns the troops that serve the side, or none if no game file names a program.
func (c *coursework) gameFile() (name string, listed []entry, _ error) {
	read := map[string]*roster{}
	var broken error
	for _, name := range c.ending(".json") {
		r := &roster{Sides: map[string][]entry{}}
		text := c.files[name]
		if !strings.Contains(strings.ToLower(text), "rank") {
			continue // some other data
		}
		if err := r.read(name, text); err != nil {
			broken = cmp.Or(broken, err)
			c.remark("%v; so that file is not used", err)
			continue
		}
		read[name] = r
	}
	for _, side := range []string{c.side, c.other} {
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(read)), func(name string) bool {
			return !slices.ContainsFunc(read[name].Sides[side], c.hasProgram)
		})
		if len(names) == 0 {
			continue
		}
		// The one that is named for the side, or else the plainest.
		name = slices.MinFunc(names, func(a, b string) int {
			return cmp.Or(dmath.OneIf(hinted(b, side))-dmath.OneIf(hinted(a, side)), len(a)-len(b))
		})
		if len(names) > 1 {
			c.remark("%s all list %s troops, and %s is used", strings.Join(names, ", "), side, name)
		}
		if side != c.side {
			if broken != nil {
				break // which may be the one for this side
			}
			c.remark("no game file has programs for %s, so the %s troops of %s play that side too", c.side, side, name)
		}
		c.Remarks = append(c.Remarks, read[name].warnings...)
		return name, read[name].Sides[side], nil
	}
	return "", nil, broken
}

var stockProgram = regexp.MustCompile(`(?i)(^|/)bdi(soldier|medic|fieldop)\.asl$`)

// hasProgram reports whether an entry names one, other than a stock one that came with pyGOMAS.
func (c *coursework) hasProgram(e entry) bool {
	return e.Program != "" && (c.locate(e.Program) != "" || !stockProgram.MatchString(e.Program))
}

// locate allows for a path that was right only on its writer's machine.
func (c *coursework) locate(program string) string {
	if _, ok := c.files[program]; ok {
		return program
	}
	for tail, more := strings.ToLower(program), true; more; _, tail, more = strings.Cut(tail, "/") {
		found := slices.DeleteFunc(slices.Clone(c.paths), func(name string) bool { return !strings.HasSuffix("/"+strings.ToLower(name), "/"+tail) })
		if len(found) == 1 {
			return found[0]
		}
	}
	return ""
}

func (c *coursework) follow(name string, listed []entry) error {
	most := len(c.Members)
	c.Members = nil
	for _, e := range listed {
		m := contest.Member{Name: e.Name, Rank: c.rankFor(e.Rank), Agent: stockAgent}
		if !c.hasProgram(e) {
			c.remark("%s has no program of its own for some %s troops, so the stock one plays them", name, m.Rank)
		} else if m.Agent = c.locate(e.Program); m.Agent == "" {
			return fmt.Errorf("%s names the program %s, which is not among the files, or is there twice", name, e.Program)
		} else if !slices.Contains(programExts, strings.ToLower(path.Ext(m.Agent))) {
			return fmt.Errorf("%s names %s as a program, which it is not", name, m.Agent)
		}
		c.Members = append(c.Members, slices.Repeat([]contest.Member{m}, e.Amount)...)
	}
	if n := len(c.Members); n > most {
		return fmt.Errorf("%s lists %d troops, and %s can have up to %d in this tournament", name, n, c.side, most)
	} else if n < most {
		c.remark("%s plays with the %d troops that %s lists, where it could have %d", c.side, n, name, most)
	}
	return nil
}

// rankFor looks in the team's Python for what a class of its own is derived from. It runs none of it.
func (c *coursework) rankFor(class string) string {
	rank, guessed := c.r.ranks.forClass(class)
	if !guessed {
		return rank.Name
	}
	heading := regexp.MustCompile(`class\s+` + regexp.QuoteMeta(class[strings.LastIndexByte(class, '.')+1:]) + `\s*\(\s*([\w.]+)`)
	for _, name := range c.ending(".py") {
		if m := heading.FindStringSubmatch(c.files[name]); m != nil {
			if parent, guessed := c.r.ranks.forClass(m[1]); !guessed {
				rank = parent
			}
		}
	}
	c.remark("the Python class %s is not run, and plays as a %s", class, rank.Name)
	return rank.Name
}

var programExts = []string{asl.Ext, ".star", ".py"}

// programs leaves out custom actions, and any Python that is not a whole agent.
func (c *coursework) programs() []string {
	scripts := slices.DeleteFunc(slices.Concat(c.ending(asl.Ext), c.ending(".star")), func(name string) bool { return path.Base(name) == asl.ActionsFile })
	if len(scripts) > 0 {
		return scripts
	}
	python := slices.DeleteFunc(c.ending(".py"), func(name string) bool { return importsPyGOMAS.MatchString(c.files[name]) })
	if len(python) == 1 {
		return python
	}
	return slices.DeleteFunc(python, func(name string) bool { return !strings.Contains(c.files[name], "play(") })
}

var importsPyGOMAS = regexp.MustCompile(`(?m)^\s*(from|import)\s+pygomas`)

// dealOut gives each of the usual troops the program whose name suits it best.
func (c *coursework) dealOut() error {
	programs := c.programs()
	if len(programs) == 0 {
		return errors.New("there is no program: no .asl or .star file, and no Python file that is an agent for drillhall")
	}
	mine := slices.DeleteFunc(slices.Clone(programs), func(name string) bool { return hinted(name, c.other) && !hinted(name, c.side) })
	if len(mine) == 0 {
		mine = programs
		c.remark("no program is named for %s, so those for %s play that side too", c.side, c.other)
	}
	for i := range c.Members {
		m := &c.Members[i]
		best := suited(mine, c.side, c.r.rankOf(m.Rank).Like)
		switch len(best) {
		case 0:
			c.remark("no program is named for a %s, so the stock one plays that rank", m.Rank)
		case 1:
			m.Agent = best[0]
		default:
			return fmt.Errorf("%s could each be for the %s %s; keep one, or add a game file that says who plays what", strings.Join(best, ", "), c.side, m.Rank)
		}
	}
	for _, name := range mine {
		if !slices.ContainsFunc(c.Members, func(m contest.Member) bool { return m.Agent == name }) {
			c.remark("no %s troop plays %s", c.side, name)
		}
	}
	return nil
}

// suited returns those that are best named for a rank, and then for a side.
func suited(programs []string, side, rank string) (best []string) {
	top := 0
	for _, name := range programs {
		ranked := hinted(path.Base(name), rank)
		if !ranked && hinted(path.Base(name), Soldier, Medic, FieldOp) {
			continue
		}
		if fit := 1 + 2*dmath.OneIf(ranked) + dmath.OneIf(hinted(name, side)); fit > top {
			top, best = fit, []string{name}
		} else if fit == top {
			best = append(best, name)
		}
	}
	return best
}
