package socket

import (
	"context"
	"net/http"
	"sync"
	"time"
)

// A Tally knows which sockets are open, since they outlive their requests.
type Tally struct {
	open sync.RWMutex // each holds it for reading
}

type tallyKey struct{}

// Count returns a handler whose sockets are in the tally.
func (t *Tally) Count(h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), tallyKey{}, t)))
	})
}

// Linger returns when all have closed, or after a limit.
func (t *Tally) Linger(limit time.Duration) {
	closed := make(chan struct{})
	go func() {
		t.open.Lock()
		defer t.open.Unlock()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(limit):
	}
}

// count puts a request's socket in its tally, if it has one.
func count(r *http.Request) (closed func()) {
	t, ok := r.Context().Value(tallyKey{}).(*Tally)
	if !ok {
		return func() {}
	}
	t.open.RLock()
	return t.open.RUnlock
}
