//go:build !linux

package metronome

import "time"

func beat(time.Time) (stop func(), _ error) { return nil, nil }
