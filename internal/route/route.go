// Package route holds what the participants' routes and the staff's have in common.
package route

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/drillhall/drillhall/internal/socket"
	"github.com/drillhall/drillhall/wire"
	"github.com/klauspost/compress/gzhttp"
)

// Guard refuses requests that other sites make, and sets the headers that every answer has.
func Guard(next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		policy := "default-src 'self'; object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
		if r.Context().Value(anySocket{}) != nil {
			policy += "; connect-src 'self' ws: wss:"
		}
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer") // links hold secrets
		header.Set("Cache-Control", "no-store")
		// An isolated page gets a finer clock.
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Embedder-Policy", "require-corp")
		next.ServeHTTP(w, r)
	})
}

type anySocket struct{}

// AnySocket has each [Guard] within it let pages open sockets to other hosts. A
// worker may join after a page has loaded, so they cannot be listed.
func AnySocket(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), anySocket{}, true)))
	})
}

// Secure reports whether a request came by HTTPS, here or at a proxy.
func Secure(r *http.Request) bool {
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https"
}

// Sender returns the IP address that a request came from, or that the nearest proxy
// says it did. Anyone can say so, and no right may rest on it.
func Sender(r *http.Request) string {
	if chain := r.Header.Get("X-Forwarded-For"); chain != "" {
		return strings.TrimSpace(chain[strings.LastIndex(chain, ",")+1:])
	}
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	return host
}

// A File is to be saved, and is small enough to make in memory.
type File struct {
	Name, Type string
	Content    []byte
}

// A Func serves its result: a [File] as that, an [http.Handler] by calling it,
// and anything else as JSON.
type Func func(*http.Request) (any, error)

func (f Func) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	value, err := f(r)
	if err != nil {
		Refuse(w, err)
		return
	}
	switch v := value.(type) {
	case File:
		Attach(w, v.Name, v.Type)
		_, _ = w.Write(v.Content) // fails only if the client has gone
	case http.Handler:
		v.ServeHTTP(w, r)
	default:
		writeJSON(w, http.StatusOK, v)
	}
}

// Compressed serves a long answer as JSON, with gzip for a client that takes it.
func Compressed(value any) http.Handler {
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, value) }))
}

// Attach marks an answer as a file to be saved.
func Attach(w http.ResponseWriter, name, mediaType string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	w.Header().Set("Content-Type", mediaType)
}

// Invalidf returns the error for a request that is well formed, but asks for what cannot be.
func Invalidf(format string, args ...any) error {
	return wire.Errorf(wire.CodeBadInput, format, args...)
}

// Refuse answers with an error, which is hidden unless it is a [wire.Error].
func Refuse(w http.ResponseWriter, err error) {
	public := socket.Public(err)
	status, ok := map[wire.Code]int{
		wire.CodeBadMessage: http.StatusBadRequest,
		wire.CodeBadInput:   http.StatusBadRequest,
		wire.CodeDenied:     http.StatusForbidden,
		wire.CodeTaken:      http.StatusConflict,
		wire.CodeFull:       http.StatusConflict,
		wire.CodeClosed:     http.StatusGone,
		wire.CodeOver:       http.StatusGone,
		wire.CodeFlood:      http.StatusTooManyRequests,
	}[public.Code]
	if !ok {
		status = http.StatusInternalServerError
	}
	writeJSON(w, status, map[string]*wire.Error{"error": public})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // fails only if the client has gone
}

// Body reads a request's JSON, strictly. An empty body is the zero value.
func Body[T any](r *http.Request) (value T, _ error) {
	const limit = 32 << 10
	body := json.NewDecoder(io.LimitReader(r.Body, limit))
	body.DisallowUnknownFields()
	if err := body.Decode(&value); err != nil && !errors.Is(err, io.EOF) {
		return value, wire.Errorf(wire.CodeBadMessage, "the body is a JSON object of up to %d KiB, or nothing: %v", limit>>10, err)
	}
	return value, nil
}

// Home spells out the server's root, with its last slash, as the sender of a request would reach it.
func Home(r *http.Request) string {
	link := url.URL{Scheme: "http", Host: r.Host, Path: path.Join("/", r.Header.Get("X-Forwarded-Prefix"))}
	if Secure(r) {
		link.Scheme = "https"
	}
	return strings.TrimSuffix(link.String(), "/") + "/"
}

// PersonalLink does that for someone's link.
func PersonalLink(r *http.Request, token string) string {
	return Home(r) + "p/" + url.PathEscape(token)
}
