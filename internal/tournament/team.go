package tournament

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/contest"
)

// A Team is who they are, and what they have handed in.
type Team struct {
	ID     string   `json:"id"`
	Name   string   `json:"name"`
	People []Person `json:"people,omitempty"`
	Side   string   `json:"side,omitempty"` // if it plays only one

	// A Baseline is there to be measured against. Agent names one that is built in.
	Baseline bool   `json:"baseline,omitempty"`
	Agent    string `json:"agent,omitempty"`

	Files    map[string]string `json:"files,omitempty"`  // their text, by path
	Unread   string            `json:"unread,omitempty"` // why there are none
	Uploaded time.Time         `json:"uploaded,omitzero"`

	// Paths says where Python files lie on this machine. It is never stored, and an
	// upload has none, so that neither can start a command.
	Paths map[string]string `json:"-"`

	number string // in a course system
	folder string // that the roster gives
}

// An Entrant is a team whose files have been checked.
type Entrant struct {
	Team
	Lineups [2]contest.Lineup `json:"lineups"`
	Faults  [2]string         `json:"faults"`            // why it forfeits each side, or ""
	Remarks []string          `json:"remarks,omitempty"` // on what may not work as it is meant to
	Digest  string            `json:"digest"`            // of all that bears on its play
}

// Plays reports whether it is drawn to play a side.
func (team *Team) Plays(side string) bool { return team.Side == "" || team.Side == side }

// SameWork reports whether another is this team with these files. Their digests may
// still differ, since Python plays in a round robin and never in a server.
func (e *Entrant) SameWork(other *Entrant) bool {
	return e.ID == other.ID && maps.Equal(e.Files, other.Files)
}

// Fault returns the first reason that it forfeits, or "".
func (e *Entrant) Fault() string { return cmp.Or(e.Faults[0], e.Faults[1]) }

// AllFaults returns every one, each once.
func (e *Entrant) AllFaults() []string {
	return addNew(nil, strings.FieldsFunc(e.Faults[0]+"\n"+e.Faults[1], func(r rune) bool { return r == '\n' })...)
}

// Enter finds who plays each side for a team, and compiles their programs.
func (t *Tournament) Enter(team *Team) *Entrant {
	e, checked := &Entrant{Team: *team}, map[string]error{}
	for i, side := range t.Sides {
		if !team.Plays(side) {
			continue
		} else if team.Unread != "" {
			e.Faults[i] = team.Unread
			continue
		}
		lineup, err := t.arena.Lineup(side, team.Files)
		e.Remarks = addNew(e.Remarks, lineup.Remarks...)
		if err != nil {
			e.Faults[i] = actor.Tidy(err.Error())
			continue
		}
		var faults []string
		for j := range lineup.Members {
			m := &lineup.Members[j]
			m.Agent = cmp.Or(team.Agent, m.Agent)
			if _, done := checked[m.Agent]; !done {
				checked[m.Agent] = t.checkProgram(e, m.Agent)
			}
			if err := checked[m.Agent]; err != nil {
				faults = addNew(faults, strings.Split(err.Error(), "\n")...)
			}
		}
		e.Lineups[i], e.Faults[i] = contest.Lineup{Members: lineup.Members}, strings.Join(faults, "\n")
	}
	e.Digest = digest(e.ID, e.Files, e.Lineups, e.Faults)
	return e
}

func (t *Tournament) checkProgram(e *Entrant, name string) error {
	switch _, isFile := e.Files[name]; {
	case !isFile:
		return nil
	case actor.IsScript(name):
		compiled, err := actor.Script(name, e.read, t.setups[0].Rules)
		for _, warning := range compiled.Warnings {
			e.Remarks = addNew(e.Remarks, warning.Error())
		}
		return err
	case !e.Uploaded.IsZero():
		return fmt.Errorf("%s is Python, and only .asl and .star programs can be uploaded", name)
	case e.Baseline:
		return fmt.Errorf("%s is Python, and a server, which plays baselines in practice, runs none", name)
	case t.options.Python == "":
		return fmt.Errorf("%s is Python, which has no sandbox, and so runs only if the tournament is played with --python", name)
	case e.Paths[name] == "":
		return fmt.Errorf("%s is Python, which cannot run from inside a .zip file; unpack it", name)
	}
	return nil
}

func (team *Team) read(name string) (string, error) {
	if text, ok := team.Files[name]; ok {
		return text, nil
	}
	return "", fs.ErrNotExist
}

// addNew keeps a list short, and free of repeats.
func addNew(list []string, lines ...string) []string {
	const most = 30
	for _, line := range lines {
		if line = actor.Tidy(line); len(list) < most && !slices.Contains(list, line) {
			list = append(list, line)
		}
	}
	return list
}

func digest(values ...any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(values) // which are all plain data
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
