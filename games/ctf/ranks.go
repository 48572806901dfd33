package ctf

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/choice"
)

// A Rank says what its troops can do.
type Rank struct {
	Name string `json:"name"`
	Like string `json:"like"` // the stock rank that it is drawn as, and behaves as

	Health int     `json:"health"` // at the start, which is the most
	Ammo   int     `json:"ammo"`   // likewise
	Damage int     `json:"damage"` // of one round
	Heals  int     `json:"heals"`  // itself, each second
	Speed  float64 `json:"speed"`  // in units a second
	Sight  float64 `json:"sight"`  // in units

	Packs    string   `json:"packs,omitempty"` // the kind that it makes
	Services []string `json:"services"`        // that it offers from the start, besides its side's name
}

const (
	full     = 100 // health, ammo and power
	maxRanks = 50
)

// word is the form of a rank's name.
var word = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.-]*$`)

func isWord(text string) bool { return utf8.RuneCountInString(text) <= 64 && word.MatchString(text) }

type ranks []Rank

// newRanks returns the stock ranks, with the user's changes and additions.
func newRanks(p *params) (ranks, error) {
	usual := Rank{Health: full, Ammo: full, Damage: p.Shot.Damage, Speed: p.Walk.Speed, Sight: p.Sight.Range}
	all := ranks{usual, usual, usual}
	all[0].Name, all[0].Like, all[0].Services, all[0].Damage = Soldier, Soldier, []string{Backup}, p.Shot.SoldierDamage
	all[1].Name, all[1].Like, all[1].Services, all[1].Packs, all[1].Heals = Medic, Medic, []string{Medic}, Medic, 1
	all[2].Name, all[2].Like, all[2].Services, all[2].Packs = FieldOp, FieldOp, []string{Ammo, "fieldops"}, Ammo
	if len(p.Ranks) > maxRanks {
		return nil, fmt.Errorf("can define up to %d", maxRanks)
	}
	for _, text := range p.Ranks {
		if words := strings.Fields(text); len(words) > 0 {
			if err := all.define(words[0], words[1:]); err != nil {
				return nil, fmt.Errorf("has %q, in which %w", text, err)
			}
		}
	}
	return all, nil
}

func (rs ranks) index(name string) int {
	return slices.IndexFunc(rs, func(r Rank) bool { return strings.EqualFold(r.Name, name) })
}

func (rs ranks) find(name string) (*Rank, error) {
	if i := rs.index(name); i >= 0 {
		return &rs[i], nil
	}
	return nil, fmt.Errorf("there is no rank %q; %s", name, choice.Hint(name, choice.Names(rs, func(r Rank) string { return r.Name })))
}

// define adds a rank or changes one, from settings of the form KEY=VALUE.
func (rs *ranks) define(name string, settings []string) error {
	if !isWord(name) {
		return errors.New("the first word must be the rank's name")
	}
	at := rs.index(name)
	rank := (*rs)[max(at, 0)]
	for i, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		if key = strings.ToLower(key); key != "like" {
			if err := rank.set(key, value); err != nil {
				return err
			}
		} else if like, err := rs.find(value); err != nil {
			return err
		} else if rank = *like; i > 0 {
			return errors.New("like must come straight after the name")
		}
	}
	if at < 0 {
		rank.Name, *rs = name, append(*rs, rank)
		at = len(*rs) - 1
	} else {
		rank.Name = (*rs)[at].Name
	}
	(*rs)[at] = rank
	return nil
}

func (r *Rank) set(key, value string) (err error) {
	whole := func(low, high int) int {
		n, bad := strconv.Atoi(value)
		if bad != nil || n < low || n > high {
			err = fmt.Errorf("%s must be a whole number from %d to %d, as in %[1]s=%[2]d", key, low, high)
		}
		return n
	}
	number := func(high float64) float64 {
		x, bad := strconv.ParseFloat(value, 64)
		if inRange := x >= 0 && x <= high; bad != nil || !inRange {
			err = fmt.Errorf("%s must be a number from 0 to %v, as in %[1]s=4.5", key, high)
		}
		return x
	}
	switch key {
	case "health":
		r.Health = whole(1, 10_000)
	case "ammo":
		r.Ammo = whole(0, 10_000)
	case "damage":
		r.Damage = whole(0, 1000)
	case "heals":
		r.Heals = whole(0, 1000)
	case "speed":
		r.Speed = number(30)
	case "sight":
		r.Sight = number(1000)
	case "packs":
		r.Packs, err = choice.Find([]string{Medic, Ammo, "none"}, func(s string) string { return s }, strings.ToLower(value), "there are no packs of the kind")
		r.Packs = strings.TrimSuffix(r.Packs, "none")
	case "service":
		if !isWord(value) || len(r.Services) >= maxServices/2 {
			return fmt.Errorf("service must be a word, as in service=scout, and can be given up to %d times", maxServices/2-2)
		} else if !slices.Contains(r.Services, value) {
			r.Services = append(slices.Clip(r.Services), value)
		}
	default:
		return fmt.Errorf("a rank has no %q; %s", key, choice.Hint(key, []string{"like", "health", "ammo", "damage", "heals", "speed", "sight", "packs", "service"}))
	}
	return err
}

// forClass returns the rank for one that a game file names: a stock class, a rank
// of the user's, or a Python class. Failing those, it guesses from the name.
func (rs ranks) forClass(class string) (rank *Rank, guessed bool) {
	bare := class[strings.LastIndexByte(class, '.')+1:]
	lower := strings.ToLower(bare)
	for _, name := range []string{class, bare, strings.TrimPrefix(lower, "bdi")} {
		if i := rs.index(name); i >= 0 {
			return &rs[i], false
		}
	}
	for _, stock := range []string{Medic, FieldOp} {
		if strings.Contains(lower, stock) {
			return &rs[rs.index(stock)], true
		}
	}
	return &rs[0], true
}
