// Package cli is the command line, and the one place where the platform's parts
// are wired together. It knows no game: a program names its own to [Main].
//
// Results go to standard output; progress and errors go to standard error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/exercise"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
	"golang.org/x/time/rate"
)

type commands struct {
	Serve      serveCmd      `cmd:"" help:"Run studies for people in their browsers."`
	Study      studyCmd      `cmd:"" help:"Write, check and preview study files."`
	Pilot      pilotCmd      `cmd:"" help:"Rehearse a study with bots, on a fast clock."`
	Export     exportCmd     `cmd:"" help:"Write a data folder as tables."`
	Results    resultsCmd    `cmd:"" help:"Write a study's learning curves, participant flow and timing quality as one page."`
	Archive    archiveCmd    `cmd:"" help:"Put a study's versions, tables and recordings into one file that anyone can verify."`
	Run        runCmd        `cmd:"" help:"Play games as fast as possible, or in real time to be watched."`
	Tournament tournamentCmd `cmd:"" help:"Play a round robin between teams of programs, and write standings and grades."`
	Games      gamesCmd      `cmd:"" help:"List the games, or one game's parameters, controls and agents."`
	Replay     replayCmd     `cmd:"" help:"Watch recordings in the browser."`
	Branch     branchCmd     `cmd:"" help:"Have agents play on from a tick of a recording."`
	Verify     verifyCmd     `cmd:"" help:"Play recordings again, and compare every tick."`
	Statistics statisticsCmd `cmd:"" help:"Print a game's own statistics from its recording."`
	Batch      batchCmd      `cmd:"" help:"Step games for the Python package, which runs this itself." hidden:""`

	Worker      workerCmd      `cmd:"" help:"Run trials for a server on another machine."`
	Director    directorCmd    `cmd:"" help:"Run scenarios' logic for the simulations on a bus."`
	Backup      backupCmd      `cmd:"" help:"Copy a data folder into one file, even while it is being served."`
	Restore     restoreCmd     `cmd:"" help:"Make a data folder from a backup."`
	Move        moveCmd        `cmd:"" help:"Move a data folder's database from SQLite to PostgreSQL, or back."`
	Credentials credentialsCmd `cmd:"" help:"Print the URL by which a worker, a director or a simulation joins the server's bus."`
	Bench       benchCmd       `cmd:"" help:"Measure what this machine can hold."`
	Selftest    selftestCmd    `cmd:"" help:"Play one short trial at a server's public address, and confirm that it was stored."`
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
	options := []kong.Option{
		kong.Name("drillhall"),
		kong.Description("Training experiments in which people and agents play real-time simulations together."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Bind(p, p.Games),
		kong.BindTo(ctx, (*context.Context)(nil)),
	}
	for _, c := range p.Commands {
		options = append(options, kong.DynamicCommand(c.Name, c.Help, "", c.Flags))
	}
	command := kong.Parse(&commands{}, options...)
	if err := command.Run(); err != nil {
		// With no prefix, so that editors can follow FILE:LINE:COL.
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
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
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func newServer(handler http.Handler) *http.Server {
	return &http.Server{Handler: handler, ErrorLog: log.New(anonymous{}, "", 0), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
}

// serve returns when ctx ends.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := newServer(handler)
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // Serve reports any failure
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
