// Package cli is the command line, and the one place where the platform's parts
// are wired together. It knows no game: a program names its own to [Main].
//
// Results go to standard output; progress and errors go to standard error.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/exercise"
	"github.com/dustin/go-humanize/english"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
	"golang.org/x/time/rate"
)

//nolint:staticcheck // kong reads every value of a tag that is repeated
type commands struct {
	Version kong.VersionFlag `help:"Print the version, and those of the formats and the games' rules."`

	Serve      serveCmd      `cmd:"" group:"studies" help:"Run studies for people in their browsers." example:"serve --demo" example:"serve dyads.yaml --listen :8080"`
	Study      studyCmd      `cmd:"" group:"studies" help:"Write, check and preview study files."`
	Pilot      pilotCmd      `cmd:"" group:"studies" help:"Rehearse a study with bots, on a fast clock." example:"pilot dyads.yaml --teams 2"`
	Export     exportCmd     `cmd:"" group:"studies" help:"Write a data folder as tables." example:"export" example:"export --data drillhall-pilot --out tables --ticks"`
	Results    resultsCmd    `cmd:"" group:"studies" help:"Write a study's learning curves, participant flow and timing quality as one page." example:"results" example:"results --data drillhall-pilot --out pilot.html"`
	Archive    archiveCmd    `cmd:"" group:"studies" help:"Put a study's versions, tables and recordings into one file that anyone can verify." example:"archive --out dyads.zip"`
	Run        runCmd        `cmd:"" group:"play" help:"Play games as fast as possible, or in real time to be watched." example:"run fortress --games 10 --agent random" example:"run ctf --agent allied=troop.asl --watch"`
	Tournament tournamentCmd `cmd:"" group:"play" help:"Play a round robin between teams of programs, and write standings and grades." example:"tournament class --check" example:"tournament class --roster class.csv --seeds 3" example:"tournament class --serve"`
	Games      gamesCmd      `cmd:"" group:"play" help:"List the games, or one game's parameters, controls and agents." example:"games fortress --preset youturn"`
	Replay     replayCmd     `cmd:"" group:"play" help:"Watch recordings in the browser." example:"replay mine.jsonl.zst expert.jsonl.zst"`
	Branch     branchCmd     `cmd:"" group:"play" help:"Have agents play on from a tick of a recording." example:"branch mine.jsonl.zst --tick 500 --agent expert"`
	Verify     verifyCmd     `cmd:"" group:"play" help:"Play recordings again, and compare every tick." example:"verify drillhall-data"`
	Statistics statisticsCmd `cmd:"" group:"play" help:"Print a game's own statistics from its recording." example:"statistics match.jsonl.zst"`
	Batch      batchCmd      `cmd:"" help:"Step games for the Python package, which runs this itself." hidden:""`

	Worker      workerCmd      `cmd:"" group:"hosting" help:"Run trials for a server on another machine." example:"worker --nats nats://worker:SECRET@hub.example.org:4222"`
	Director    directorCmd    `cmd:"" group:"hosting" help:"Run scenarios' logic for the simulations on a bus." example:"director --nats nats://director:SECRET@hub.example.org:4222"`
	Backup      backupCmd      `cmd:"" group:"hosting" help:"Copy a data folder into one file, even while it is being served." example:"backup --out monday.zip"`
	Restore     restoreCmd     `cmd:"" group:"hosting" help:"Make a data folder from a backup." example:"restore monday.zip --replace"`
	Move        moveCmd        `cmd:"" group:"hosting" help:"Move a data folder's database from SQLite to PostgreSQL, or back." example:"move postgres://lab@db.example.org/drillhall"`
	Credentials credentialsCmd `cmd:"" group:"hosting" help:"Print the URL by which a worker, a director or a simulation joins the server's bus." example:"credentials worker"`
	Bench       benchCmd       `cmd:"" group:"hosting" help:"Measure what this machine can hold."`
	Selftest    selftestCmd    `cmd:"" group:"hosting" help:"Play one short trial at a server's public address, and confirm that it was stored." example:"selftest https://lab.example.org/staff?key=KEY"`

	Completion completionCmd `cmd:"" group:"hosting" help:"Set up completion by the Tab key, in bash, zsh or fish." example:"completion bash"`
}

// Main runs the command in [os.Args] with the given games, and exits with
// status 1 if it fails.
func Main(games ...game.Game) { Program{Games: games}.Main() }

// A Program is the platform with some games, and any commands that serve only them.
type Program struct {
	Games    game.Catalog
	Commands []Command

	// Exercises gives the console its pages for trainers. It is for this module's own use.
	Exercises exercise.World
}

// A Command is a subcommand that a program adds.
type Command struct {
	Name, Help string

	// Example is the words after the program's name. A subcommand gives its own in an example tag.
	Example string

	// Flags points to a struct in the style of [kong]. Its Run method, or those of
	// its subcommands, may ask for a [context.Context] and the [game.Catalog].
	Flags any
}

// Main runs the command in [os.Args], and exits with status 1 if it fails.
func (p Program) Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once

	if len(os.Args) == 1 {
		os.Args = append(os.Args, "--help")
	}
	parser := p.parser(ctx)
	p.offerCompletions(parser)
	command, err := parser.Parse(os.Args[1:])
	if mistake, ok := errors.AsType[*kong.ParseError](err); ok {
		err = fmt.Errorf("%w\nSee \"%s --help\".", err, cmp.Or(mistake.Context.Selected(), parser.Model.Node).FullPath()) //nolint:revive,staticcheck // it is a sentence
	}
	parser.FatalIfErrorf(err)
	if err := command.Run(); err != nil {
		// With no prefix, so that editors can follow FILE:LINE:COL.
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (p Program) parser(ctx context.Context) *kong.Kong {
	options := []kong.Option{
		kong.Name("drillhall"),
		kong.Description("Training experiments in which people and agents play real-time simulations together.\n\nTo try it: drillhall serve --demo"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 120}),
		kong.Vars{"version": p.version(), "data": usualData},
		kong.PostBuild(addExamples),
		groups,
		kong.Bind(p, p.Games),
		kong.BindTo(ctx, (*context.Context)(nil)),
	}
	for _, c := range p.Commands {
		var tags []string
		if c.Example != "" {
			tags = append(tags, fmt.Sprintf("example:%q", c.Example))
		}
		options = append(options, kong.DynamicCommand(c.Name, c.Help, "own", c.Flags, tags...))
	}
	return kong.Must(&commands{}, options...)
}

// showProgress returns a function that draws a bar if someone is watching, and
// otherwise writes a line now and then. It must be called by one goroutine at a time.
func showProgress(what string) func(done, total int) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		often := rate.Sometimes{Interval: 30 * time.Second}
		often.Do(func() {}) // so that quick work says nothing
		return func(done, total int) {
			often.Do(func() { fmt.Fprintf(os.Stderr, "%d of %d %s\n", done, total, what) })
		}
	}
	var bar *progressbar.ProgressBar
	return func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total,
				progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(what), progressbar.OptionShowCount(),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		_ = bar.Set(done) // a bar that cannot be drawn is no reason to stop
	}
}

// count writes a number with its noun, such as "1 team" or "2 teams".
func count(n int, noun string) string { return english.Plural(n, noun, "") }
