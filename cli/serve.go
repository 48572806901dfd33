package cli

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/drillhall/drillhall/examples"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/console"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

type serveCmd struct {
	Files []studyFile `arg:"" optional:"" name:"file" help:"A study file to open, which freezes it. Studies that are open stay open without this."`

	Demo   bool        `help:"Open a short study of each game, to try."`
	Study  []studyFile `help:"Another way to give a study file." placeholder:"FILE" sep:"none"`
	Amend  string      `help:"Make changed study files amendments, for this reason." placeholder:"REASON"`
	Data   string      `help:"The folder that keeps studies, progress and recordings (default: ${default})." default:"${data}" placeholder:"DIR"`
	Listen string      `help:"The address to serve on (default: ${default}). Use :8080 to let other machines in." default:"127.0.0.1:8080" placeholder:"ADDR"`

	MinFree string `help:"Start no trial while the disk has less room than this (default: ${default})." default:"200MB" placeholder:"SIZE"`
	ShowKey bool   `help:"Print the staff link with the server's key, even though there are accounts."`

	Database   string `group:"pool" help:"Keep a new folder's studies and results in PostgreSQL. The folder remembers it." env:"DRILLHALL_DATABASE" placeholder:"URL"`
	NATS       string `group:"pool" name:"nats" help:"Use this NATS server, with JetStream, in place of the embedded one." env:"DRILLHALL_NATS" xor:"bus" placeholder:"URL"`
	NATSListen string `group:"pool" name:"nats-listen" help:"Open the embedded NATS server's port, such as :4222, to those who have credentials." xor:"bus" placeholder:"ADDR"`
	NATSCert   string `group:"pool" name:"nats-cert" help:"Require TLS on that port, with this certificate." and:"tls" placeholder:"FILE"`
	NATSKey    string `group:"pool" name:"nats-key" help:"The certificate's private key." and:"tls" placeholder:"FILE"`

	NoDirector bool `group:"pool" help:"Leave scenarios' logic to \"drillhall director\", on the bus."`

	Trials   *int          `group:"pool" help:"Run up to this many of studies' trials in this process (default: 100 for each core). With 0, only other workers do." placeholder:"N"`
	Direct   bool          `group:"pool" help:"Send browsers straight to other workers, and not through this server."`
	Patience time.Duration `group:"pool" help:"How long another worker may be out of touch before its trials are played again (default: ${default})." default:"30s" placeholder:"TIME"`
	Drain    time.Duration `group:"operation" help:"When told to stop, first give running trials up to this long to end." placeholder:"TIME"`

	Unguarded bool `help:"Take trials even while ticks are running late, so as to measure that." hidden:""`

	httpsFlags `group:"https"`
	voiceFlags `group:"voice"`
	bindings
	operation `group:"operation"`
}

// commandLine is who the log says did what was done from here.
const commandLine = "the command line"

// The first demo's name, and those of its game and its conditions.
const demo, demoGame, demoWithAgent, demoAsPair = "demo", "fortress", "agent-partner", "human-partner"

func (c *serveCmd) config(games game.Catalog) (config site.Config, err error) {
	config = site.Config{
		Dir: c.Data, Database: c.Database, Games: games, NATS: c.NATS, NATSListen: c.NATSListen,
		Trials: c.Trials, Unguarded: c.Unguarded, Direct: c.Direct, Patience: c.Patience, NoDirector: c.NoDirector,
	}
	switch config.MinFree, err = parseMinFree(c.MinFree); {
	case err != nil:
		return config, err
	case c.NoDirector && c.NATS+c.NATSListen == "":
		return config, errors.New("--no-director needs --nats or --nats-listen, or no director could join")
	case c.Trials != nil && *c.Trials < 0:
		return config, errors.New("--trials cannot be negative")
	case c.Trials != nil && *c.Trials == 0 && c.NATS+c.NATSListen == "":
		return config, errors.New("with --trials 0 other workers must run the trials, so give --nats-listen or --nats")
	case c.Patience < dispatch.Silence:
		return config, fmt.Errorf("--patience must be at least %v", dispatch.Silence)
	}
	if err := c.checkHTTPS(); err != nil {
		return config, err
	}
	if c.NATSCert != "" {
		certificate, err := tls.LoadX509KeyPair(c.NATSCert, c.NATSKey)
		if err != nil {
			return config, fmt.Errorf("--nats-cert: %w", err)
		} else if c.NATSListen == "" {
			return config, errors.New("--nats-cert is for the port that --nats-listen opens")
		}
		config.NATSTLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	}
	config.Programs, err = c.programs()
	return config, err
}

func (c *serveCmd) Run(ctx context.Context, program Program) (err error) {
	c.begin(ctx)
	games := program.Games
	config, err := c.config(games)
	if err != nil {
		return err
	}
	if _, noDemo := games.Find(demoGame); c.Demo && noDemo != nil {
		return fmt.Errorf("this program has no demo, since %w\nOpen a study of one of those with --study FILE", noDemo)
	}
	var plans []*study.Study
	for _, file := range slices.Concat(c.Files, c.Study) {
		plan, err := file.load(games)
		if err != nil {
			return err
		}
		plans = append(plans, plan)
	}
	listener, err := site.Listen(ctx, c.Listen, "--listen")
	if err != nil {
		return err
	}
	defer listener.Close()
	if config.Voice, err = c.exchange(listener.Addr()); err != nil {
		return err
	}
	defer config.Voice.Close()
	s, err := site.Open(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()

	for _, plan := range plans {
		if c.Log != "json" && !slices.Contains(s.Hub.Studies(), plan.Name) {
			fmt.Fprintf(os.Stderr, "Opening %s, which freezes it in this data folder. Whoever joins is in its data, even you.\n", plan.Name)
		}
	}
	if c.Demo {
		demos, err := loadDemos(games, s.Hub.Studies())
		if err != nil {
			return err
		}
		plans = append(plans, demos...)
	}
	for _, plan := range plans {
		err := s.Hub.Open(ctx, plan, commandLine, c.Amend)
		if refusal, ok := errors.AsType[*wire.Error](err); ok && refusal.Code == wire.CodeTaken {
			return fmt.Errorf("%w\nGive one with --amend, or leave out the file to go on with the frozen study. If you are still trying it out, start afresh with --data NEW-FOLDER", err)
		} else if err != nil {
			return err
		}
	}
	staff, err := console.New(ctx, s.Hub, program.Exercises)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, staff.Close()) }()

	mux := s.Handler()
	staff.Mount(mux)
	staffPage := "staff"
	if key, noAccounts := staff.Key(); noAccounts || c.ShowKey {
		staffPage += "?key=" + key
	}
	serving, stop := drain(ctx, c.Drain, s.Hub.Drain)
	defer stop()
	s.Hub.Watch(serving)
	if err := c.serveMetrics(serving, s.Metrics()); err != nil {
		return err
	}
	door, err := c.openDoor(serving, listener, c.Data)
	if err != nil {
		return err
	}
	if c.Log != "json" {
		fmt.Fprint(os.Stderr, door.trust)
	}
	if err := c.printLinks(s.Hub, config.Programs, door.root, staffPage, program); err != nil {
		return err
	}
	if c.Direct {
		return door.serve(serving, route.AnySocket(mux))
	}
	return door.serve(serving, mux)
}

// loadDemos leaves out any that is open, so one that an earlier version opened goes on as it was.
func loadDemos(games game.Catalog, open []string) (plans []*study.Study, _ error) {
	for _, g := range games {
		name := demo + "-" + g.Name
		if g.Name == demoGame {
			name = demo
		}
		if _, err := fs.Stat(examples.Files, name+".yaml"); err != nil || slices.Contains(open, name) {
			continue
		}
		plan, err := study.Load(examples.Files, name+".yaml", games)
		if err != nil {
			return nil, err
		}
		plans = append(plans, plan)
	}
	return plans, nil
}

func (c *serveCmd) printLinks(h *hub.Hub, programs map[string]actor.Source, root, staffPage string, program Program) error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, name := range h.Studies() {
		tokens := h.Invitations(name)
		if agent, pair := tokens[demoWithAgent], tokens[demoAsPair]; name == demo && agent != "" && pair != "" {
			fmt.Fprintf(w, "Participant, with an agent partner:\t%sjoin/%s\n", root, agent)
			fmt.Fprintf(w, "Participants, as a pair in two browsers:\t%sjoin/%s\n", root, pair)
		} else {
			fmt.Fprintf(w, "Participants in %s:\t%sjoin/%s\n", name, root, tokens[""])
		}
	}
	for _, name := range h.Outsiders() {
		if actor.IsRemote(name) {
			fmt.Fprintf(w, "The agent %s:\t%s\n", name, h.Remotes().Address(root, name))
		} else if _, bound := programs[name]; !bound {
			fmt.Fprintf(os.Stderr, "Warning: an open study needs the agent %s, and those who play with it are paused. %s\n", name, hub.HowToBind(name))
		}
	}
	fmt.Fprintf(w, "Staff:\t%s%s\n", root, staffPage)
	if err := w.Flush(); err != nil {
		return err
	}
	if c.Log == "json" { // which nothing else on standard error may spoil
		return nil
	}
	if c.NATSListen != "" {
		fmt.Fprintf(os.Stderr, "For the URL by which workers join, run: drillhall credentials worker --data %s\n", c.Data)
	}
	if len(h.Studies()) == 0 {
		flags := "--study FILE"
		if _, err := program.Games.Find(demoGame); err == nil {
			flags += " or --demo"
		}
		fmt.Fprintf(os.Stderr, "No study is open. Write one on the staff page, or start again with %s.\n", flags)
		if program.Exercises != nil {
			fmt.Fprintln(os.Stderr, "A trainer needs none: choose Exercises on that page.")
		}
	}
	fmt.Fprintf(os.Stderr, "Keeping data in %s. Press Ctrl+C to stop.\n", c.Data)
	return nil
}
