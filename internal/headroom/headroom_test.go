package headroom

import "testing"

func TestRoomIsAmpleFromLateTicksUntilARest(t *testing.T) {
	var g governor
	for _, spell := range []struct {
		name          string
		seconds       int
		ticks, late   int64
		liveMiB       uint64
		percent, rest int
	}{
		{"before any play", 100, 0, 0, 5, frugal, 0},
		{"a few are late", 100, 4000, 10, 20, frugal, 0},
		{"a collection makes many late", 1, 4000, 100, 20, ample, 0},
		{"the room has helped", 100, 4000, 0, 20, ample, 0},
		{"a large heap", 1, 4000, 0, 256, 100, 0},
		{"a huge one", 1, 4000, 0, 4096, frugal, 0},
		{"between trials", rest - 1, 0, 0, 20, ample, 0},
		{"everyone has gone", 100, 0, 0, 20, frugal, 1},
		{"punctual play", 10, 4000, 0, 20, frugal, 0},
	} {
		rests := 0
		for range spell.seconds {
			if g.weigh(spell.ticks, spell.late, spell.liveMiB<<20) {
				rests++
			}
		}
		if g.percent != spell.percent || rests != spell.rest {
			t.Errorf("%s: %d%% after %d rests, want %d%% after %d", spell.name, g.percent, rests, spell.percent, spell.rest)
		}
	}
}
