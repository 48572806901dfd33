package trial

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// FuzzMessages checks that whatever a player sends, a line at a time, the trial
// is completed and its recording verifies.
func FuzzMessages(f *testing.F) {
	f.Add(`{"input": {"control": "red.1.walk", "value": -0.5, "at": 3020.5, "seen": 1}}
{"input": {"control": "red.1.say", "args": {"text": "hello"}}}
{"clock": {"offset": 1e3, "round_trip": 20}}
{"ping": {"client": 1}}`)
	f.Add(`{"clock": {"offset": -1e308, "round_trip": 0}}
{"input": {"control": "red.1.walk", "value": 1, "at": 1e308, "seen": -9}}
{"ready": {"devices": {"red.1.walk": "keyboard"}}}
{"hindered": {"by": ["hidden"]}}
{"voice": {"call": true}}
{"done": {}}`)
	f.Fuzz(func(t *testing.T, lines string) {
		synctest.Test(t, func(t *testing.T) {
			m := newMatch(t, pairSpec(t, "duration=1s"), Options{})
			red, _ := m.begin()
			for line := range strings.Lines(lines) {
				message, err := wire.Decode[wire.ToTrial]([]byte(line))
				if err == nil {
					err = red.Handle(message)
				}
				if _, coded := errors.AsType[*wire.Error](err); err != nil && !coded {
					t.Errorf("the refusal of %s has no code: %v", line, err)
				}
				time.Sleep(30 * ms)
			}
			m.finish(recording.Completed, "")
		})
	})
}
