package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/clubhouse"
	"github.com/drillhall/drillhall/internal/contest"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/drillhall/drillhall/internal/stdout"
	"github.com/drillhall/drillhall/internal/tournament"
)

type tournamentCmd struct {
	File string `arg:"" help:"A folder or .zip file of teams, a roster (.csv or .xlsx), or settings (.yaml)."`
	settings
	Roster string `help:"The class list (.csv or .xlsx), which gives each student a row of the grades." placeholder:"FILE"`
	Seeds  *int   `help:"How many seeds each pair plays on each side (default: 1)." placeholder:"N"`
	Out    string `help:"The folder of results (default: FILE's name and -results, beside it)." placeholder:"DIR"`

	Python   string        `help:"Run teams' Python files with this command, such as python3. They have no sandbox." placeholder:"COMMAND"`
	Deadline time.Duration `help:"How long those have to answer each frame (default: ${default})." default:"1s" placeholder:"TIME"`
	Record   bool          `help:"Record each match as it is played, and not when it is first watched."`
	JSON     bool          `help:"Print the grades as JSON."`

	Check    bool     `help:"Only say what each team would field, and what is wrong." xor:"serve,uploads"`
	Serve    bool     `help:"Play no round robin, but serve the latest one's standings and replays, and a page for each team." xor:"serve"`
	Uploads  bool     `help:"Serve, and let teams upload sandboxed programs." xor:"uploads"`
	NewToken []string `help:"When serving, give this team a new token in place of its old one." placeholder:"TEAM" sep:"none"`
	Listen   string   `help:"The address to serve on (default: ${default}). Use :8090 to let other machines in." default:"127.0.0.1:8090" placeholder:"ADDR"`
	NoOpen   bool     `help:"Only print the link, and open no browser."`
}

func (c *tournamentCmd) Validate() error {
	serving := c.Serve || c.Uploads
	switch {
	case c.NewToken != nil && !serving:
		return errors.New("--new-token needs --serve or --uploads")
	case c.JSON && (serving || c.Check):
		return errors.New("--json prints the grades, so it cannot go with --check, --serve or --uploads")
	case serving && (c.Python != "" || c.Record):
		return errors.New("--python and --record are for playing the round robin; a server never runs Python")
	case c.Python != "":
		if _, err := actor.Command(c.Python); err != nil {
			return fmt.Errorf("--python: %w", err)
		}
	}
	return (&agentFlags{Deadline: c.Deadline}).check()
}

func (c *tournamentCmd) Run(ctx context.Context, games game.Catalog) error {
	set, err := c.values()
	if err != nil {
		return err
	}
	t, err := tournament.Open(c.File, games, tournament.Options{
		Out: c.Out, Roster: c.Roster, Preset: c.Preset, Set: set, Seeds: c.Seeds,
		Python: c.Python, Deadline: c.Deadline, Record: c.Record,
	})
	if err != nil {
		return err
	}
	for _, warning := range t.Warnings {
		fmt.Fprintln(os.Stderr, "Warning:", actor.Tidy(warning))
	}
	if c.Serve || c.Uploads {
		return c.serve(ctx, t, games)
	}
	e, err := t.Draw()
	if err != nil {
		return err
	} else if c.Check {
		return printEntrants(e)
	}
	return c.play(ctx, t, e)
}

// links returns the settings' address, or else the one that is listened on.
func links(t *tournament.Tournament, root string) clubhouse.Links {
	return clubhouse.Links(strings.TrimSuffix(cmp.Or(t.Address, root), "/") + "/")
}

func (c *tournamentCmd) play(ctx context.Context, t *tournament.Tournament, e *tournament.Edition) error {
	address, err := net.ResolveTCPAddr("tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	} else if address.IP == nil {
		address.IP = net.IPv4zero
	}
	run, err := t.Resume(e)
	if err != nil {
		return err
	}
	defer run.Close()
	for _, change := range run.Changes {
		fmt.Fprintln(os.Stderr, change)
	}
	if run.Kept > 0 {
		fmt.Fprintf(os.Stderr, "Matches kept from before: %d. Matches to play: %d.\n", run.Kept, len(run.Left))
	}
	if err := run.Play(ctx, showProgress("matches")); err != nil {
		fmt.Fprintln(os.Stderr) // to leave the bar's line
		return err
	}

	paths, err := clubhouse.Save(t, e, links(t, rootURL(address)))
	if err != nil {
		return err
	}
	if c.JSON {
		err = stdout.JSON(e.Grades().Objects())
	} else {
		err = printStandings(e)
	}
	fmt.Fprintf(os.Stderr, "\nWrote %s in %s.\nTo watch the matches, give the same command with --serve.\n", strings.Join(choice.Names(paths, filepath.Base), ", "), t.Dir)
	for _, m := range e.Matches() {
		if m.Void != "" {
			err = errors.Join(err, fmt.Errorf("%v, failed and counts for nothing until it is played again: %s", m, m.Void))
		}
	}
	return err
}

func printStandings(e *tournament.Edition) error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "PLACE\tTEAM\tPOINTS\t95% INTERVAL\tWON\tLOST\tNOTE")
	for _, s := range e.Standings() {
		place, note, interval := fmt.Sprint(s.Place), "", s.Interval()
		switch {
		case s.Baseline:
			place, note = "", "baseline"
		case s.Forfeited > 0:
			note = fmt.Sprintf("forfeited %d: %s", s.Forfeited, s.Trouble())
		case len(s.Problems)+len(s.Remarks) > 0:
			note = append(s.Problems, s.Remarks...)[0]
		}
		fmt.Fprintf(w, "%s\t%s\t%.0f%%\t%.0f%% to %.0f%%\t%d\t%d\t%s\n", place, actor.Tidy(s.Name), 100*s.Share(), 100*interval[0], 100*interval[1], s.Won, s.Lost, note)
	}
	return w.Flush()
}

// printEntrants fails if any would forfeit.
func printEntrants(e *tournament.Edition) error {
	teams, broken := 0, 0
	for _, team := range e.Entrants {
		if team.Baseline {
			continue
		}
		teams++
		title := team.Name
		if people := strings.Join(choice.Names(team.People, func(p tournament.Person) string { return p.Name }), ", "); people != "" && people != title {
			title += ": " + people
		}
		fmt.Println(actor.Tidy(title))
		for i, side := range e.Sides {
			if team.Faults[i] != "" {
				fmt.Printf("  %s: forfeits\n", side)
			} else if team.Plays(side) {
				fmt.Printf("  %s: %s\n", side, strings.Join(choice.Names(team.Lineups[i].Squads(), contest.Squad.String), ", "))
			}
		}
		for _, line := range append(team.AllFaults(), team.Remarks...) {
			fmt.Println("  " + line)
			if number, text := team.Quote(line); number > 0 {
				fmt.Printf("    %d | %s\n", number, actor.Tidy(text))
			}
		}
		if team.Fault() != "" {
			broken++
		}
	}
	fmt.Printf("\nTeams: %d. Matches: %d, %s.\n", teams, len(e.Matches()), e.Terms())
	if broken > 0 {
		return fmt.Errorf("%s would forfeit. You can play now, without --check; if their files are mended later, only their matches are played again", count(broken, "team"))
	}
	fmt.Fprintln(os.Stderr, "To play them, give the same command without --check.")
	return nil
}

func (c *tournamentCmd) serve(ctx context.Context, t *tournament.Tournament, games game.Catalog) error {
	listener, err := site.Listen(ctx, c.Listen, "--listen")
	if err != nil {
		return err
	}
	defer listener.Close()
	config := clubhouse.Config{Tournament: t, Games: games, Links: links(t, rootURL(listener.Addr())), Uploads: c.Uploads}
	if config.Tokens, err = t.Tokens(c.NewToken); err != nil {
		return err
	}
	house, err := clubhouse.Open(config)
	if err != nil {
		return err
	}
	defer house.Close()
	path, err := house.SaveTokens()
	if err != nil {
		return err
	}
	link := config.Links.For(config.Tokens.Teacher)
	fmt.Printf("Each team's link is in %s\nThe teacher's: %s\n", path, link)
	fmt.Fprintln(os.Stderr, "Press Ctrl+C to stop.")
	if !c.NoOpen {
		browse(link, os.Stdout)
	}
	return serve(ctx, listener, house.Handler())
}
