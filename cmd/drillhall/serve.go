package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/drillhall/drillhall/examples"
	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/study"
)

type serveCmd struct {
	Demo   bool     `help:"Open a short Space Fortress study to try."`
	Study  []string `help:"Open a study file, which freezes it. Studies that are open stay open without this." placeholder:"FILE" sep:"none"`
	Data   string   `help:"The folder that keeps studies, progress and recordings (default: ${default})." default:"drillhall-data" placeholder:"DIR"`
	Listen string   `help:"The address to serve on (default: ${default}). Use :8080 to let other machines in." default:"127.0.0.1:8080" placeholder:"ADDR"`
}

// The demo's name, and those of its conditions.
const demo, demoWithAgent, demoAsPair = "demo", "agent-partner", "human-partner"

func (c *serveCmd) Run(ctx context.Context) (err error) {
	var plans []*study.Study
	for _, path := range c.Study {
		plan, err := study.LoadFile(path, games)
		if err != nil {
			return err
		}
		plans = append(plans, plan)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address, such as --listen 127.0.0.1:8081", err)
	}
	defer listener.Close()
	s, err := openSite(ctx, c.Data)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.close()) }()

	// A demo that an earlier version opened in this folder goes on as it was.
	if c.Demo && !slices.Contains(s.hub.Studies(), demo) {
		plan, err := study.Load(examples.Files, demo+".yaml", games)
		if err != nil {
			return err
		}
		plans = append(plans, plan)
	}
	for _, plan := range plans {
		if err := s.hub.Open(ctx, plan); err != nil {
			return err
		}
	}
	staffKey, err := s.store.Secret(ctx, "staff")
	if err != nil {
		return err
	}

	mux := http.NewServeMux()
	mux.Handle("/", s.hub.Handler(staffKey))
	mux.Handle("GET /"+trialPath, s.worker.Handler())
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
	if err := c.printLinks(s.hub, rootURL(listener.Addr()), staffKey); err != nil {
		return err
	}
	go s.hub.Watch(ctx)
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // Serve reports any failure
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// rootURL names this machine as others would, if it listens on every interface.
func rootURL(addr net.Addr) string {
	host, port, _ := net.SplitHostPort(addr.String()) // a listener's address is well formed
	if name, err := os.Hostname(); err == nil && net.ParseIP(host).IsUnspecified() {
		host = name
	}
	return "http://" + net.JoinHostPort(host, port) + "/"
}

func (c *serveCmd) printLinks(h *hub.Hub, root, staffKey string) error {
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
	fmt.Fprintf(w, "Staff:\t%sstaff?key=%s\n", root, staffKey)
	if err := w.Flush(); err != nil {
		return err
	}
	if len(h.Studies()) == 0 {
		fmt.Fprintln(os.Stderr, "No study is open. Start again with --study FILE, or with --demo.")
	}
	fmt.Fprintf(os.Stderr, "Keeping data in %s. Press Ctrl+C to stop.\n", c.Data)
	return nil
}
