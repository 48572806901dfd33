package ctf

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
)

// A roster is what pyGOMAS game files say of the troops. Their hosts and passwords
// are not kept.
type roster struct {
	Sides map[string][]entry `json:"sides"`

	// Apart says that the sides are different teams' work, so that each has names of its own.
	Apart bool `json:"apart,omitempty"`

	warnings []string // of keys that were passed over, as pyGOMAS does
}

type entry struct {
	Rank    string `json:"rank"`
	Name    string `json:"name,omitempty"`
	Amount  int    `json:"amount"`
	Program string `json:"asl,omitempty"` // from the folder that the game file was named from
}

const maxGameFile = 1 << 20

var (
	fileKeys  = []string{Allied, Axis, "host", "manager", "service", "manager_password", "service_password"}
	entryKeys = []string{"rank", "name", "amount", "asl", "password"}
)

// Load implements [game.Loader].
func (r *roster) Load(from *game.Folder, names string) error {
	*r = roster{Sides: map[string][]entry{}}
	files := []string{names}
	if _, err := from.Stat(names); err != nil {
		files = strings.Split(names, ",")
	}
	for _, name := range files {
		name = strings.TrimSpace(name)
		text, err := from.ReadText(name, maxGameFile)
		if err != nil {
			return err
		}
		if err := r.read(name, text); err != nil {
			return err
		}
	}
	return nil
}

// A gameFile is one that is being read.
type gameFile struct {
	name, text string
	*json.Decoder
}

// errorAt blames the line of the first token from an offset on.
func (f gameFile) errorAt(offset int64, format string, args ...any) error {
	rest := strings.TrimLeft(f.text[offset:], ",: \t\n")
	return fmt.Errorf("%s:%d: %s", f.name, 1+strings.Count(f.text[:len(f.text)-len(rest)], "\n"), fmt.Sprintf(format, args...))
}

// open reads a bracket, from a file that is known to be JSON.
func (f gameFile) open(bracket json.Delim, want string) error {
	at := f.InputOffset()
	if token, _ := f.Token(); token != bracket {
		return f.errorAt(at, "%s", want)
	}
	return nil
}

func (r *roster) read(name, text string) error {
	f := gameFile{name, text, json.NewDecoder(strings.NewReader(text))}
	if e, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		return fmt.Errorf("%s:%d: a game file is JSON, and this is not: %w", name, 1+strings.Count(text[:max(e.Offset-1, 0)], "\n"), e)
	}
	if err := f.open('{', `a game file is an object, with the lists "allied" and "axis"`); err != nil {
		return err
	}
	listed := map[string]bool{}
	for f.More() {
		at := f.InputOffset()
		token, _ := f.Token()
		switch key := strings.ToLower(token.(string)); {
		case listed[key]:
			return f.errorAt(at, "%q is given twice", key)
		case key == Allied || key == Axis:
			listed[key] = true
			if err := r.readSide(f, key); err != nil {
				return err
			}
		default:
			r.checkKey(f, at, key, fileKeys)
			_ = f.Decode(new(json.RawMessage)) // which is JSON, and of no use here
		}
	}
	if len(listed) == 0 {
		return f.errorAt(0, `it lists no troops; a game file has the list "allied" or "axis", or both`)
	}
	return nil
}

func (r *roster) checkKey(f gameFile, at int64, key string, known []string) {
	const most = 10
	if !slices.Contains(known, strings.ToLower(key)) && len(r.warnings) < most {
		r.warnings = append(r.warnings, f.errorAt(at, "the key %.70q means nothing here; %s", key, choice.Hint(key, known)).Error())
	}
}

func (r *roster) readSide(f gameFile, side string) error {
	if err := f.open('[', strconv.Quote(side)+" must be a list of troops, in square brackets"); err != nil {
		return err
	}
	for f.More() {
		at := f.InputOffset()
		var fields map[string]json.RawMessage
		if f.Decode(&fields) != nil {
			return f.errorAt(at, `a troop is an object, such as {"rank": "BDISoldier"}`)
		}
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			r.checkKey(f, at, key, entryKeys)
		}
		e, err := readEntry(fields)
		if err != nil {
			return f.errorAt(at, "%v", err)
		}
		if e.Program = strings.ReplaceAll(e.Program, `\`, "/"); e.Program != "" && !path.IsAbs(e.Program) {
			e.Program = path.Join(path.Dir(strings.ReplaceAll(f.name, `\`, "/")), e.Program)
		}
		if e.Amount > 0 {
			r.Sides[side] = append(r.Sides[side], e)
		}
		if r.count(side) > maxSide {
			return f.errorAt(at, "a side can have up to %d troops", maxSide)
		}
	}
	_, err := f.Token()
	return err
}

func readEntry(fields map[string]json.RawMessage) (entry, error) {
	e := entry{Amount: 1}
	texts := map[string]*string{"rank": &e.Rank, "name": &e.Name, "asl": &e.Program}
	for _, typed := range slices.Sorted(maps.Keys(fields)) {
		switch key, value := strings.ToLower(typed), fields[typed]; {
		case key == "amount":
			n, err := strconv.ParseFloat(strings.Trim(string(value), `" `), 64)
			if err != nil || n != math.Floor(n) || n < 0 || n > maxSide {
				return e, fmt.Errorf("amount must be a whole number from 0 to %d, not %.40s", maxSide, value)
			}
			e.Amount = int(n)
		case texts[key] != nil && json.Unmarshal(value, texts[key]) != nil:
			return e, fmt.Errorf("%s must be text in quotes, not %.40s", key, value)
		case texts[key] != nil && !utf8.Valid(value):
			return e, fmt.Errorf("%s is not valid UTF-8; save the file with the encoding UTF-8", key)
		}
	}
	e.Rank, e.Name = strings.TrimSpace(e.Rank), strings.TrimSpace(e.Name)
	return e, e.check()
}

func (e entry) check() error {
	switch {
	case !isWord(e.Rank):
		return fmt.Errorf("a troop needs a rank: BDISoldier, BDIMedic, BDIFieldOp or one of your own, not %.70q", e.Rank)
	case !address.MatchString(e.Name):
		return fmt.Errorf("a name has up to 64 characters, on one line and with no comma, unlike %.70q", e.Name)
	}
	return nil
}

func (r *roster) count(side string) (n int) {
	for _, e := range r.Sides[side] {
		n += e.Amount
	}
	return n
}

// A Member is what never changes about a troop.
type Member struct {
	ID   string `json:"id"`   // its role, such as "allied.3"
	Name string `json:"name"` // as in the game file, such as "scout_0", or else its ID; only rival teams in a tournament can share one
	Team string `json:"team"`
	Rank string `json:"rank"` // one of [Scene.Ranks]

	// Class and Program are the rank and the asl that the game file gives, if any.
	// The path is from where the game file was named.
	Class   string `json:"class,omitempty"`
	Program string `json:"program,omitempty"`
}

// enlist makes the members of a side, from the game file or the side's own parameters.
func (r *rules) enlist(side string, p sideParams) error {
	listed := r.Troops.Content.Sides[side]
	if len(listed) > 0 && p.Count != nil {
		return game.BadParam(side+".count", "cannot be set, since %s lists that side's troops", r.Troops.Name)
	}
	if r.Troops.Content.Apart {
		clear(r.named)
	}
	first := len(r.members)
	add := func(m Member) {
		m.ID, m.Team = fmt.Sprintf("%s.%d", side, len(r.members)-first+1), side
		m.Name = cmp.Or(m.Name, m.ID)
		r.members = append(r.members, m)
	}
	for _, e := range listed {
		if e.check() != nil || e.Amount > maxSide-(len(r.members)-first) {
			return game.BadParam("troops", "is stored wrongly")
		}
		rank, guessed := r.ranks.forClass(e.Rank)
		warning := fmt.Sprintf("the rank %s is not defined, so it plays as a %s; to choose, set ranks to %q",
			e.Rank, rank.Name, e.Rank[strings.LastIndexByte(e.Rank, '.')+1:]+" like="+rank.Name)
		if guessed && !slices.Contains(r.warnings, warning) {
			r.warnings = append(r.warnings, warning)
		}
		for range e.Amount {
			add(Member{Name: r.freeName(e.Name), Rank: rank.Name, Class: e.Rank, Program: e.Program})
		}
	}

	count := usualCount
	if p.Count != nil {
		count = *p.Count
	} else if r.Troops.Name != "" {
		count = 0
	}
	for i, name := range p.Ranks {
		if _, err := r.ranks.find(name); err != nil {
			return game.BadParam(side+".ranks", "is mistaken in item %d: %w", i+1, err)
		}
	}
	for i := range count {
		add(Member{Rank: r.rankOf(p.Ranks[i%len(p.Ranks)]).Name})
	}
	return nil
}

// freeName numbers a name as pyGOMAS does, and carries on where entries share one.
func (r *rules) freeName(stem string) string {
	if stem == "" {
		return ""
	}
	r.named[stem]++
	return fmt.Sprintf("%s_%d", stem, r.named[stem]-1)
}

// index lets a member be found. No name has a comma.
func (r *rules) index(i int, m Member) {
	if r.byName[m.Team+","+m.Name], r.byName[m.ID] = i, i; !r.Troops.Content.Apart {
		r.byName[m.Name] = i
	}
}

// known finds the member that a side knows by an ID or a name.
func (r *rules) known(side, name string) (i int, ok bool) {
	if i, ok = r.byName[side+","+name]; !ok {
		i, ok = r.byName[name]
	}
	return i, ok
}
