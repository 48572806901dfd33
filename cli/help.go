package cli

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	completion "github.com/jotaen/kong-completion"
	"github.com/posener/complete"
)

// groups head the lists of commands and of flags.
var groups = kong.Groups{
	"studies": "Studies:", "play": "Games and recordings:", "own": "For one game:", "hosting": "Hosting:",
	"pool": "Other machines:", "https": "HTTPS:", "voice": "Voice:", "operation": "Running unattended:",
}

// addExamples puts each command's in its help.
func addExamples(k *kong.Kong) error {
	for _, command := range k.Model.Leaves(false) {
		if lead, examples := "\n    "+k.Model.Name+" ", command.Tag.GetAll("example"); len(examples) > 0 {
			command.Detail = strings.TrimSpace(command.Detail + "\n\nFor example:\n" + lead + strings.Join(examples, lead))
		}
	}
	return nil
}

// version says all that decides whether two programs can share data.
func (p Program) version() string {
	release := "(unknown)"
	if build, ok := debug.ReadBuildInfo(); ok {
		release = build.Main.Version
	}
	rules := choice.Names(p.Games, func(g game.Game) string { return fmt.Sprint(g.Name, " ", g.Version) })
	return fmt.Sprintf("drillhall %s, built by %s for %s/%s\nFormats: data folder %d, recording %d, protocol %d\nRules: %s",
		release, runtime.Version(), runtime.GOOS, runtime.GOARCH, store.Format(), recording.Format, wire.Version, strings.Join(rules, ", "))
}

type completionCmd struct{ completion.Completion }

func (*completionCmd) Help() string {
	return "It prints a line for your shell's start-up file, which then completes commands, flags, games and files."
}

// offerCompletions answers a shell and exits, if a shell is asking.
func (p Program) offerCompletions(parser *kong.Kong) {
	if os.Getenv("COMP_LINE") == "" {
		return
	}
	var presets []string
	for _, g := range p.Games {
		presets = append(presets, choice.Names(g.Presets, func(p game.Preset) string { return p.Name })...)
	}
	completion.Register(parser, completion.WithPredictors(map[string]complete.Predictor{
		"game":     complete.PredictSet(choice.Names(p.Games, func(g game.Game) string { return g.Name })...),
		"preset":   complete.PredictSet(presets...),
		"template": complete.PredictSet(choice.Names(study.Templates(), func(t study.Template) string { return t.Name })...),
	}))
}
