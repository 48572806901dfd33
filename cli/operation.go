package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/pprof"
	"os"
	"time"

	"github.com/drillhall/drillhall/internal/headroom"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/dustin/go-humanize"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// operation holds the flags of commands that run unattended.
type operation struct {
	Metrics string `help:"Serve Prometheus metrics at /metrics on this address, such as 127.0.0.1:9090." placeholder:"ADDR"`
	Log     string `help:"The form of the log: text or json (default: ${default})." enum:"text,json" default:"text" placeholder:"FORM"`
}

// begin sets up the process.
func (o *operation) begin(ctx context.Context) {
	go headroom.Govern(ctx)
	if o.Log == "json" {
		slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stderr, nil)))
	}
}

// serveMetrics does so in the background, until ctx ends.
func (o *operation) serveMetrics(ctx context.Context, own []prometheus.Collector) error {
	if o.Metrics == "" {
		return nil
	}
	listener, err := site.Listen(ctx, o.Metrics, "--metrics")
	if err != nil {
		return err
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(append(own, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))...)
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	mux.Handle("GET /debug/pprof/heap", pprof.Handler("heap"))
	go func() { _ = serve(ctx, listener, mux) }() // its clients report any failure
	return nil
}

// drain returns a context that ends after ctx has, once finish has had up to a limit to return.
func drain(ctx context.Context, limit time.Duration, finish func(context.Context)) (context.Context, context.CancelFunc) {
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() {
		defer stop()
		if limit > 0 {
			slog.Info("draining; a second signal stops at once", "limit", limit.String())
			draining, cancel := context.WithTimeout(serving, limit)
			defer cancel()
			finish(draining)
		}
	})
	return serving, stop
}

func parseMinFree(text string) (uint64, error) {
	size, err := humanize.ParseBytes(text)
	if err != nil {
		return 0, fmt.Errorf("--min-free is a size, such as 500MB, not %q", text)
	}
	return size, nil
}
