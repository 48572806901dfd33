package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/remote"
	"github.com/drillhall/drillhall/recording"
)

// bindings are the flags by which the machine's owner lets studies start commands.
type bindings struct {
	Agent []string `help:"Run this command wherever a study has the agent program:NAME." placeholder:"NAME=exec:COMMAND" sep:"none"`
}

func (b *bindings) programs() (map[string]actor.Source, error) {
	programs := map[string]actor.Source{}
	for _, flag := range b.Agent {
		label, command, ok := strings.Cut(flag, "="+actor.Exec)
		name, err := actor.Name(actor.Program + strings.TrimPrefix(label, actor.Program))
		if !ok || err != nil {
			return nil, fmt.Errorf(`--agent takes a name and a command, such as "tutor=exec:python3 tutor.py", not %q`, flag)
		} else if _, again := programs[name]; again {
			return nil, fmt.Errorf("--agent gives %s twice", label)
		}
		if programs[name], err = actor.Command(command); err != nil {
			return nil, err
		}
	}
	return programs, nil
}

// agentFlags are for commands that play in lockstep.
type agentFlags struct {
	Deadline time.Duration `help:"How long a program has to answer each frame (default: ${default})." default:"1s" placeholder:"TIME"`
	Listen   string        `help:"Where remote agents and any browsers connect (default: any free port on this machine)." default:"127.0.0.1:0" placeholder:"ADDR"`
}

func (f *agentFlags) check() error {
	if f.Deadline < time.Millisecond || f.Deadline > time.Hour {
		return errors.New("--deadline must be from 1ms to 1h")
	}
	return nil
}

func warnOfConduct(who string, c recording.Conduct) {
	if c.Refused > 0 {
		fmt.Fprintf(os.Stderr, "Warning: %s had %s refused. The first: %s\n", who, count(c.Refused, "message"), c.Refusal)
	}
	if c.Mistakes > 0 {
		fmt.Fprintf(os.Stderr, "Warning: %s played on after %s. The first:\n%s\n", who, count(c.Mistakes, "mistake"), c.Mistake)
	}
	if c.Missed > 0 && c.Error == "" {
		fmt.Fprintf(os.Stderr, "Warning: %s missed its deadline in %s, so these scores may not repeat. A longer --deadline would give it time.\n", who, count(c.Missed, "tick"))
	}
}

// awaitRemotes returns when each of some agents is connected, and says what it waits for.
func awaitRemotes(ctx context.Context, lobby *remote.Lobby, root string, agents []string) error {
	for _, name := range agents {
		if !lobby.Connected(name) {
			fmt.Fprintf(os.Stderr, "Waiting for %s to connect to %s\n", name, lobby.Address(root, name))
		}
	}
	for _, name := range agents {
		for !lobby.Connected(name) {
			select {
			case <-ctx.Done():
				return fmt.Errorf("stopped while waiting for %s", name)
			case <-time.After(20 * time.Millisecond):
			}
		}
	}
	return nil
}
