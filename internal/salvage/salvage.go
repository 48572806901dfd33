// Package salvage says how an attempt ended when the process that ran it could not.
package salvage

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/drillhall/drillhall/recording"
)

// Unplayed is the reason for an attempt that left no recording.
const Unplayed = "the server stopped before play began"

// Result reads what there is of a recording, and removes one that holds nothing.
// It also returns when the recording was last written to, or zero if there is none.
func Result(path string) (result recording.Result, ended time.Time, _ error) {
	info, err := os.Stat(path)
	switch {
	case err == nil && !empty(path):
		return read(path), info.ModTime(), nil
	case err == nil:
		err = os.Remove(path)
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	}
	return recording.Result{Status: recording.Cancelled, Reason: Unplayed}, ended, err
}

// empty reports whether a recording was made, and its header never written.
func empty(path string) bool {
	r, err := recording.Open(path)
	if err == nil {
		r.Close()
	}
	return errors.Is(err, recording.ErrEmpty)
}

// read returns a recording's own result, if the trial got as far as writing
// one, and otherwise says how far it got, on which devices, who stood in, and what agents missed.
func read(path string) recording.Result {
	result := recording.Result{Status: recording.Interrupted, Reason: "the server stopped during play"}
	result.Players, result.Agents = map[string]recording.Attendance{}, map[string]recording.Conduct{}
	r, err := recording.Open(path)
	if err == nil {
		defer r.Close()
		r.SkipStates = true
		for r.Next() {
			result.Ticks, result.Duration = r.Tick().Tick, r.Tick().Time
			for _, note := range r.Tick().Notes {
				if c := result.Agents[note.Player]; note.Missed {
					c.Missed, c.Error = c.Missed+1, cmp.Or(c.Error, note.Dropped)
					result.Agents[note.Player] = c
				} else if a := result.Players[note.Player]; note.Advice == nil {
					a.AddDevices(note.Devices)
					result.Players[note.Player] = a
				}
			}
			for _, in := range r.Tick().Inputs {
				if a := result.Players[in.Player]; in.Agent != "" {
					a.Agent = in.Agent
					result.Players[in.Player] = a
				}
			}
		}
		if err = r.Err(); err == nil && r.Result() != nil {
			return *r.Result()
		}
	}
	if err != nil {
		result.Reason += fmt.Sprintf(", and the recording cannot be read past tick %d", result.Ticks)
	}
	return result
}
