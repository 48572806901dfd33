package recording_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/testgame"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
	"github.com/klauspost/compress/zstd"
)

var games = game.Catalog{testgame.Game()}

// flushes keeps each write apart.
type flushes [][]byte

func (f *flushes) Write(p []byte) (int, error) {
	*f = append(*f, bytes.Clone(p))
	return len(p), nil
}

func (f *flushes) file() []byte { return bytes.Join(*f, nil) }

func record(t testing.TB, duration string) *flushes {
	t.Helper()
	setup, err := testgame.Game().Configure("", map[string]string{"duration": duration, "hold_at": "80"})
	if err != nil {
		t.Fatal(err)
	}
	spec := trial.Spec{Attempt: "a", Config: setup.Config, Seed: 5, Lockstep: true}
	for _, role := range setup.Spec.Roles {
		spec.Seats = append(spec.Seats, trial.AgentSeat(role, "random"))
	}
	var written flushes
	tr, err := trial.New(spec, games, trial.Options{Record: trial.RecordTo(&written)})
	if err != nil {
		t.Fatal(err)
	}
	if result := tr.Run(t.Context()); result.Status != recording.Completed {
		t.Fatal(result.Reason)
	}
	return &written
}

func decompress(t testing.TB, file []byte) string {
	t.Helper()
	text, err := zstd.DecodeTo(nil, file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func compress(text string) []byte { return zstd.EncodeTo(nil, []byte(text)) }

func verify(file []byte) (*recording.Reader, error) {
	r, err := recording.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r, recording.Verify(r, games)
}

func TestACrashLosesAtMostASecond(t *testing.T) {
	var file []byte
	var last game.Millis
	snapshots := 0
	for i, frame := range *record(t, "12s") {
		if lines := strings.Split(decompress(t, frame), "\n"); i > 0 && strings.Contains(lines[0], `"state":`) {
			snapshots++
		}
		file = append(file, frame...)
		r, err := verify(file)
		if err != nil {
			t.Fatalf("after flush %d: %v", i, err)
		}
		if gap := r.Tick().Time - last; gap > 1000 {
			t.Errorf("flush %d came %v ms after the last", i, gap)
		}
		last = r.Tick().Time
	}
	if last != 12_500 || snapshots != 1 {
		t.Errorf("ended at %v ms with %d later snapshots, want 12500 and 1", last, snapshots)
	}
}

func TestAFileCutAnywhereOpens(t *testing.T) {
	written := record(t, "2s")
	file, header, reached := written.file(), len((*written)[0]), -1
	for n := 0; n < len(file); n += 61 {
		r, err := verify(file[:n])
		if n < header && errors.Is(err, recording.ErrEmpty) {
			continue
		}
		if err != nil || r.Tick().Tick < reached {
			t.Fatalf("cut at byte %d of %d: %v", n, len(file), err)
		}
		if reached = r.Tick().Tick; r.Result() != nil && reached != 200 {
			t.Fatalf("cut at byte %d, it has a result after tick %d", n, reached)
		}
	}
	if reached < 100 {
		t.Errorf("never read past tick %d", reached)
	}
}

func TestVerifyNamesWhatWasChanged(t *testing.T) {
	text := decompress(t, record(t, "1s").file())
	if _, err := verify(compress(text)); err != nil {
		t.Fatal(err)
	}
	for _, tt := range []struct{ name, pattern, with, want string }{
		{"seed", `"seed":5`, `"seed":6`, "tick 0: the recorded state differs"},
		{"input", `(walk","value":)1,`, `${1}-1,`, "the recorded state differs"},
		{"input out of range", `(walk","value":)1,`, `${1}9,`, "from -1 to 1"},
		{"input's player", `"player":"red.1"}`, `"player":"blue.1"}`, `"blue.1" does not hold`},
		{"state", `"change":{"tick":50,`, `"change":{"tick":51,`, `tick 50: the recorded state differs from the replay's: recorded {"tick":51}, replayed {"tick":50}`},
		{"event", `"name":"said"`, `"name":"sang"`, "the recorded events are"},
		{"time", `"time":500,`, `"time":501,`, "tick 50: recorded at 501 ms"},
		{"hold", `"hold":500`, `"hold":400`, "tick 80: recorded at"},
		{"tick length", `"tick_ms":10`, `"tick_ms":11`, "tick of 11 ms"},
		{"column", `"path":"x"`, `"path":"walk.held"`, "takes the column x from"},
		{"score", `("result".*"total":)\d+`, `${1}9999`, `recorded {"total":9999}`},
		{"duration", `"duration":1500`, `"duration":1600`, "a duration of 1600 ms"},
		{"tick removed", `(?m)^{"tick":7,.*\n`, ``, "found tick 8 where tick 7 belongs"},
		{"ending removed", `(?m)^{"tick":100,.*\n(.*"ticks":)100`, `${1}99`, "the game is not over at tick 99"},
		{"more after the result", `\z`, "{}\n", "goes on after its result"},
		{"rules", `"rules":1`, `"rules":7`, "needs version 7 of the rules"},
		{"later format", `"format":1`, `"format":2`, "has format 2, and this program reads up to 1"},
		{"no header", `\A.*\n`, ``, "not a recording"},
	} {
		changed := regexp.MustCompile(tt.pattern).ReplaceAllString(text, tt.with)
		if changed == text {
			t.Errorf("%s: the pattern matches nothing", tt.name)
		} else if _, err := verify(compress(changed)); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: err = %v, want %q", tt.name, err, tt.want)
		}
	}
}

func TestAFlippedBitIsNeverMissed(t *testing.T) {
	file := record(t, "1s").file()
	original := decompress(t, file)
	for n := 0; n < len(file); n += 37 {
		damaged := bytes.Clone(file)
		damaged[n] ^= 4
		if r, err := verify(damaged); err == nil && r.Result() != nil && decompress(t, damaged) != original {
			t.Errorf("with a bit of byte %d flipped, it verifies as whole", n)
		}
	}
}

func TestALineHasLimits(t *testing.T) {
	const start = `{"header": {"format": 1}}` + "\n" + `{"tick": 0, "state": {}, `
	for line, want := range map[string]string{
		`"events": [` + strings.Repeat("{},", 99_999) + "{}]}":   "<nil>",
		`"events": [` + strings.Repeat("{},", 100_000) + "{}]}":  "line 2: a line can have up to 100000 each",
		`"a": "` + strings.Repeat("a", 32<<20-len(start)) + `"}`: "<nil>",
	} {
		r, err := recording.NewReader(bytes.NewReader(compress(start + line + "\n")))
		if err != nil {
			t.Fatal(err)
		}
		if err := r.Skip(); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%.20s of %d bytes: err = %v, want %s", line, len(line), err, want)
		}
		r.Close()
	}
}

func FuzzReader(f *testing.F) {
	f.Add(decompress(f, record(f, "30ms").file()))
	f.Fuzz(func(t *testing.T, text string) {
		r, err := recording.NewReader(bytes.NewReader(compress(text)))
		if err != nil {
			return
		}
		defer r.Close()
		for want := 0; r.Next(); want++ {
			if tick := r.Tick(); tick.Tick != want || !json.Valid(tick.State) {
				t.Fatalf("tick %d read as %d, with the state %s", want, tick.Tick, tick.State)
			}
		}
	})
}
