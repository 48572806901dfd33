package actor

import (
	"io/fs"
	"path"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/asl"
	"github.com/drillhall/drillhall/internal/star"
)

// MaxScript is the size of the largest file that [Script] could take, in bytes.
const MaxScript = max(star.MaxSource, asl.MaxSource)

// IsScript reports whether an agent's name is that of a file for [Script].
func IsScript(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return (ext == star.Ext || ext == asl.Ext) && !strings.HasPrefix(name, Exec)
}

// A Compiled file is an agent that runs in a sandbox.
type Compiled struct {
	Source
	Warnings []error
}

// Script compiles a file of Starlark or AgentSpeak for a game. It reads that, and
// any that goes with it, as text. Each mistake in them is a [blame.Mistake], and they
// come back all together, joined by [errors.Join].
func Script(name string, read func(name string) (string, error), rules game.Rules) (Compiled, error) {
	text, err := read(name)
	if err != nil {
		return Compiled{}, err
	} else if strings.EqualFold(path.Ext(name), asl.Ext) {
		return compileSpeaker(name, text, read, rules)
	}
	compiled, err := star.Compile(name, text)
	if err == nil {
		err = link(compiled, rules)
	}
	return Compiled{Source: Source{Bounded, func(s *Seat) Actor { return &script{Script: compiled, seat: s, hands: agent.NewHands(s.Role)} }}}, err
}

func link(s *star.Script, rules game.Rules) error {
	if l, ok := rules.(agent.Librarian); ok {
		return s.Link(l.Library())
	}
	return s.Link(nil)
}

// FromFiles reads for [Script] from files that are in memory, and are text already.
func FromFiles(files map[string][]byte) func(name string) (string, error) {
	return func(name string) (string, error) {
		if text, ok := files[name]; ok {
			return string(text), nil
		}
		return "", &fs.PathError{Op: "reading", Path: name, Err: fs.ErrNotExist}
	}
}
