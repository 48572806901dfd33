package trial

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
)

// lateness holds that of every tick, in whole microseconds and about two bytes each.
type lateness []byte

func (l *lateness) add(late game.Millis) {
	*l = binary.AppendVarint(*l, late.Duration().Microseconds())
}

// timing returns nil if no tick was timed.
func (l lateness) timing(paused game.Millis) *recording.Timing {
	var all []game.Millis
	for len(l) > 0 {
		micros, size := binary.Varint(l)
		all, l = append(all, game.ToMillis(time.Duration(micros)*time.Microsecond)), l[size:]
	}
	if all == nil {
		return nil
	}
	return &recording.Timing{LateMedian: quantile(all, 0.5), LateP99: quantile(all, 0.99), LateMax: quantile(all, 1), Paused: paused}
}

// quantile sorts values, and returns the least that is no less than the given
// share of them.
func quantile(values []game.Millis, share float64) game.Millis {
	slices.Sort(values)
	return values[max(int(math.Ceil(share*float64(len(values))))-1, 0)]
}
