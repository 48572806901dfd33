package actor

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// maxStatus is in bytes of JSON. With it, a program's done still fits in a message.
const maxStatus = 12 << 10

// A reporter is an [Actor] that can say what it is doing.
type reporter interface {
	// status is called after a turn, and only if someone heeds the answer. It
	// returns a value that encodes to JSON, or nil if it has no news.
	status() (any, error)
}

// A Report is what an actor has said of itself since the last.
type Report struct {
	Status  json.RawMessage // if it has changed
	Printed []string
}

// Report takes it.
func (d *Driver) Report() (r Report) {
	if d.terms.Heeded() {
		d.mu.Lock()
		defer d.mu.Unlock()
		r, d.report = d.report, Report{}
	}
	return r
}

// print keeps a line for the next report. Any goroutine may call it.
func (d *Driver) print(line string) {
	if d.terms.Heeded() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.report.Printed = append(d.report.Printed, line)
	}
}

// askStatus follows a turn. Nothing that goes wrong here may drop the actor, or
// else watching a game would change it.
func (d *Driver) askStatus() {
	r, ok := d.actor.(reporter)
	if !ok || !d.terms.Heeded() {
		return
	}
	status, err := encodeStatus(r)
	if err != nil {
		status, _ = json.Marshal(Tidy(fmt.Sprintf("(its status cannot be shown: %v)", err))) // text always encodes
	}
	if status != nil && !bytes.Equal(status, d.status) {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.status, d.report.Status = status, status
	}
}

func encodeStatus(r reporter) (status []byte, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	value, err := r.status()
	if err != nil || value == nil {
		return nil, err
	}
	if status, err = json.Marshal(value); len(status) > maxStatus {
		return nil, fmt.Errorf("it is larger than %d KiB", maxStatus>>10)
	}
	return bytes.ToValidUTF8(status, nil), err
}
