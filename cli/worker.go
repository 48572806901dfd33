package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/worker"
)

type workerCmd struct {
	NATS string `name:"nats" required:"" help:"The server's bus, as \"drillhall credentials worker\" prints it." env:"DRILLHALL_NATS" placeholder:"URL"`
	Data string `help:"The folder that keeps trials until the server has stored them (default: ${default})." default:"drillhall-worker" placeholder:"DIR"`
	Name string `help:"What staff know this worker as (default: the machine's name)."`

	Listen string `help:"Where players connect (default: any free port, on the interface that leads to the bus)." placeholder:"ADDR"`
	URL    string `name:"url" help:"Where browsers reach /ws/trial here, if the server has --direct and a proxy stands in front, such as wss://w1.example.org/ws/trial." placeholder:"URL"`

	Workstation bool          `help:"Run only the trials of teams that have someone at this computer, and be preferred for them."`
	Trials      *int          `help:"Run up to this many trials at once (default: 100 for each core)." placeholder:"N"`
	MinFree     string        `help:"Take no trial while the disk has less room than this (default: ${default})." default:"200MB" placeholder:"SIZE"`
	Drain       time.Duration `help:"When told to stop, first give running trials up to this long to end and be stored (default: ${default})." default:"10m" placeholder:"TIME"`

	Unguarded bool `help:"As for serve." hidden:""`

	voiceFlags
	bindings
	operation
}

func (c *workerCmd) config(games game.Catalog) (config worker.Config, err error) {
	machine, _ := os.Hostname() // a name is only a help
	config = worker.Config{
		Games: games, Unguarded: c.Unguarded, Capacity: *cmp.Or(c.Trials, new(worker.UsualCapacity())),
		Remote: &worker.Remote{Dir: c.Data, Name: cmp.Or(c.Name, machine), URL: c.URL},
	}
	if u, err := url.Parse(c.URL); c.URL != "" && (err != nil || u.Host == "" || u.Scheme != "ws" && u.Scheme != "wss") {
		return config, fmt.Errorf("--url has the form wss://HOST/ws/trial, not %q", c.URL)
	} else if config.Capacity < 1 {
		return config, errors.New("--trials must be at least 1")
	} else if store.Exists(c.Data) {
		return config, fmt.Errorf("%s is a server's data folder; give the worker one of its own with --data", c.Data)
	}
	if config.Remote.MinFree, err = parseMinFree(c.MinFree); err != nil {
		return config, err
	}
	config.Programs, err = c.programs()
	return config, err
}

func (c *workerCmd) Run(ctx context.Context, games game.Catalog) error {
	c.begin(ctx)
	config, err := c.config(games)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(c.Data, 0o700); err != nil {
		return err
	}
	lock, err := store.Lock(c.Data)
	if err != nil {
		return err
	}
	defer lock.Close()
	if config.Bus, err = dispatch.Dial(c.NATS); err != nil {
		return err
	}
	defer config.Bus.Close()
	listener, err := c.listen(ctx, config)
	if err != nil {
		return err
	}
	defer listener.Close()
	if config.Voice, err = c.exchange(listener.Addr()); err != nil {
		return err
	}
	defer config.Voice.Close()
	w, err := worker.Start(config)
	if err != nil {
		return err
	}

	serving, stop := drain(ctx, c.Drain, w.Drain)
	defer stop()
	mux := http.NewServeMux()
	mux.Handle("GET /"+trialPath, w.Handler())
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if !config.Bus.Conn().IsConnected() {
			http.Error(w, "the bus is not answering", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	if err = c.serveMetrics(serving, w.Metrics()); err == nil {
		fmt.Printf("Taking up to %s, with players at %s\n", count(config.Capacity, "trial"), config.Remote.Address)
		err = serve(serving, listener, mux)
	}
	if w.Close(); w.Unstored() > 0 {
		err = errors.Join(err, fmt.Errorf("%s still holds %s that the server has not stored; start this worker again to deliver them", c.Data, count(w.Unstored(), "trial")))
	}
	return err
}

// listen also fills in the worker's addresses.
func (c *workerCmd) listen(ctx context.Context, config worker.Config) (net.Listener, error) {
	conn := config.Bus.Conn()
	own, _, _ := net.SplitHostPort(conn.LocalAddr())
	listener, err := site.Listen(ctx, cmp.Or(c.Listen, net.JoinHostPort(own, "0")), "--listen")
	if err != nil {
		return nil, err
	}
	host, port, _ := net.SplitHostPort(listener.Addr().String()) // a listener's address is well formed
	if net.ParseIP(host).IsUnspecified() {
		host = own
	}
	if config.Remote.Address = net.JoinHostPort(host, port); c.Workstation {
		config.Remote.Station = []string{host}
		if seen, err := conn.GetClientIP(); err == nil && c.Listen == "" { // which differs behind a router
			config.Remote.Station = append(config.Remote.Station, seen.String())
		}
	}
	return listener, nil
}
