package worker

import (
	"bytes"
	"errors"
	"io"
	"sync"
)

// maxBehind is minutes of any game's recording. Past it, a write waits.
const maxBehind = 8 << 20

// A writeBehind passes writes on in the background, at once and in order, since a busy disk
// can hold one up for seconds. A failure is reported by the next call, and nothing follows it.
// One goroutine at a time may call it.
type writeBehind struct {
	to     io.WriteCloser
	writer sync.WaitGroup

	mu      sync.Mutex
	queue   *bytes.Buffer // or nil
	writing bool
	err     error
}

var queues = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (w *writeBehind) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.queue != nil && w.queue.Len() > maxBehind {
		w.mu.Unlock()
		w.writer.Wait()
		w.mu.Lock()
	}
	if w.err != nil {
		return 0, w.err
	}
	if w.queue == nil {
		w.queue = queues.Get().(*bytes.Buffer)
	}
	if !w.writing {
		w.writing = true
		w.writer.Go(w.catchUp)
	}
	return w.queue.Write(p)
}

func (w *writeBehind) catchUp() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.queue != nil && w.err == nil {
		queue := w.queue
		w.queue = nil
		w.mu.Unlock()
		_, err := queue.WriteTo(w.to)
		queue.Reset()
		queues.Put(queue)
		w.mu.Lock()
		w.err = err
	}
	w.writing = false
}

func (w *writeBehind) Close() error {
	w.writer.Wait()
	return errors.Join(w.err, w.to.Close())
}
