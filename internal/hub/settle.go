package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"

	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
)

// settle gives a result to each attempt that was running when a server died.
func settle(ctx context.Context, st *store.Store) error {
	attempts, err := st.RunningAttempts(ctx)
	if err != nil {
		return err
	}
	for _, a := range attempts {
		result, ended := recording.Result{Status: recording.Cancelled, Reason: "the server stopped before play began"}, a.Arranged
		path := st.Path(a.Recording)
		switch info, err := os.Stat(path); {
		case err == nil && empty(path):
			if err := os.Remove(path); err != nil {
				return err
			}
		case err == nil:
			result, ended = salvage(path), info.ModTime()
		case !errors.Is(err, fs.ErrNotExist):
			return err
		}
		if err := st.EndAttempt(ctx, a, result, ended); err != nil {
			return err
		}
		slog.Warn("settled an attempt that was running when the server stopped", "attempt", a.ID, "status", result.Status, "ticks", result.Ticks)
	}
	return nil
}

// empty reports whether a recording was made, and its header never written.
func empty(path string) bool {
	r, err := recording.Open(path)
	if err == nil {
		r.Close()
	}
	return errors.Is(err, recording.ErrEmpty)
}

// salvage returns a recording's own result, if the trial got as far as writing
// one, and otherwise says how far it got, on which devices, who stood in, and what agents missed.
func salvage(path string) recording.Result {
	result := recording.Result{Status: recording.Interrupted, Reason: "the server stopped during play"}
	result.Players, result.Agents = map[string]recording.Attendance{}, map[string]recording.Conduct{}
	r, err := recording.Open(path)
	if err == nil {
		defer r.Close()
		for r.SkipStates = true; r.Next(); {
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
