package actor

import (
	"fmt"
	"regexp"
	"strings"
)

// The names of agents that are neither built in nor files begin with these.
const (
	Exec    = "exec:"    // and a command, which only the machine's owner can give
	Program = "program:" // and a label that the owner binds to a command
	Remote  = "remote:"  // and a label that a token belongs to
)

// IsRemote reports whether a name is that of a remote agent.
func IsRemote(name string) bool { return strings.HasPrefix(name, Remote) }

// IsProgram reports whether a name must be bound to a command.
func IsProgram(name string) bool { return strings.HasPrefix(name, Program) }

var label = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// Name checks any label in an agent's name as it was typed, and writes it in full.
func Name(typed string) (string, error) {
	if typed+":" == Remote {
		return Remote + "agent", nil
	}
	if prefix, rest, _ := strings.Cut(typed, ":"); (IsRemote(typed) || IsProgram(typed)) && !label.MatchString(rest) {
		return "", fmt.Errorf("after %s: comes a name of up to 64 letters, digits, _ and -, not %.70q", prefix, rest)
	}
	return typed, nil
}
