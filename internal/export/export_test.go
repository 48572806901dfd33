package export

import (
	"bytes"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/testgame"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
)

func TestFormat(t *testing.T) {
	for _, tt := range []struct {
		value any
		want  string
	}{
		{nil, ""},
		{(*game.Millis)(nil), ""},
		{time.Time{}, ""},
		{new(game.Millis(0)), "0"},
		{math.Copysign(0, -1), "0"},
		{-35.0, "-35"},
		{1e21, "1000000000000000000000"},
		{uint64(1<<48 - 1), "281474976710655"},
		{true, "1"},
		{"=HYPERLINK(1)", "'=HYPERLINK(1)"},
		{"-2+3", "'-2+3"},
		{game.Audience("@all"), "'@all"},
		{"@", "@"},
		{time.Date(2026, 1, 2, 3, 4, 5, 0, time.FixedZone("", 3600)), "2026-01-02T02:04:05.000Z"},
	} {
		kind := numberKind
		if _, ok := tt.value.(time.Time); ok {
			kind = instantKind
		}
		if got := csvText(cellOf(tt.value), kind); got != tt.want {
			t.Errorf("format(%#v) = %q, want %q", tt.value, got, tt.want)
		}
	}
}

func TestTicksHaveARowForEachTroop(t *testing.T) {
	setup, err := testgame.Game().Configure("", map[string]string{"duration": "20ms"})
	if err != nil {
		t.Fatal(err)
	}
	roles := setup.Spec.Roles
	var file bytes.Buffer
	tr, err := trial.New(trial.Spec{
		Attempt: "a", Config: setup.Config, Lockstep: true, Seats: []trial.Seat{trial.AgentSeat(roles[0], "idle"), trial.AgentSeat(roles[1], "idle")},
	}, game.Catalog{testgame.Game()}, trial.Options{Record: trial.RecordTo(&file)})
	if err != nil {
		t.Fatal(err)
	}
	tr.Run(t.Context())
	r, err := recording.NewReader(&file)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()

	// A column that only another preset has is missing, not zero.
	var out strings.Builder
	ticks := NewTicks(&out, []game.Column{{Name: "troop"}, {Name: "altitude"}})
	want := "attempt_id,tick,time_ms,late_ms,troop,altitude\na,1,10,,blue.1,\na,1,10,,red.1,\na,2,20,,blue.1,\na,2,20,,red.1,\n"
	if err := errors.Join(ticks.Add(r), ticks.Close()); err != nil || out.String() != want {
		t.Errorf("got %v\n%s", err, &out)
	}
}
