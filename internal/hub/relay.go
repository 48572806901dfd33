package hub

import (
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/dispatch"
)

// toWorkers goes through no proxy.
var toWorkers = &http.Transport{DialContext: (&net.Dialer{Timeout: 5 * time.Second}).DialContext, ResponseHeaderTimeout: 10 * time.Second, DisableKeepAlives: true}

// relay passes a trial socket on to a worker, for browsers that can reach only the
// hub. The worker checks the ticket.
func (h *Hub) relay(w http.ResponseWriter, r *http.Request) {
	workers := h.pool.Workers()
	i := slices.IndexFunc(workers, func(w dispatch.Worker) bool { return w.ID == r.PathValue("worker") && w.Address != "" })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	proxy := httputil.ReverseProxy{
		Transport: toWorkers,
		Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL = &url.URL{Scheme: "http", Host: workers[i].Address, Path: "/ws/trial"}
			r.Out.Header.Del("Cookie") // staff watch through here too
			r.Out.Header.Del("Authorization")
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) {
			h.relayFailures.Do(func() { slog.Warn("could not reach a worker's trial socket", "worker", workers[i].ID) })
			w.WriteHeader(http.StatusBadGateway)
		},
	}
	proxy.ServeHTTP(w, r)
}
