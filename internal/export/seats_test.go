package export

import (
	"strings"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
	"github.com/google/go-cmp/cmp"
)

func TestSpellsCoverEveryTickOnce(t *testing.T) {
	presence := func(player string, p game.Presence, agent string) recording.Input {
		return recording.Input{Input: game.Input{Presence: p}, Player: player, Agent: agent}
	}
	inputs := map[int][]recording.Input{
		1: {presence("a", game.Joined, ""), presence("b", game.Joined, "")},
		2: {presence("a", game.Left, ""), presence("a", game.Joined, "")}, // a second window, within one tick
		3: {presence("a", game.Left, "")},
		5: {presence("a", game.Joined, "expert")},
		6: {{Player: "a", Agent: "expert"}},
		8: {presence("a", game.Joined, "")},
	}
	seats := newSeating(&recording.Header{Attempt: "x", Cast: []recording.Seat{
		{Player: "a", Participant: "P0001"},
		{Player: "b", Agent: "idle"},
		{Player: "c", Participant: "P0002", Controls: []string{agent.Advise}}, // who must not seem to have been away
	}})
	for tick := range 10 {
		seats.add(&recording.Tick{Tick: tick, Time: game.Millis(10 * tick), Inputs: inputs[tick]})
	}
	var text strings.Builder
	table := &table{columns: columnsOf(spellFields)}
	table.encoder, table.err = newCSV(&text, seatsTable, table.columns)
	table.add(seats.appendRows(nil))
	if err := table.close(); err != nil {
		t.Fatal(err)
	}
	const want = `attempt_id,player,participant,held_by,agent,first_tick,last_tick,from_ms,to_ms
x,a,P0001,human,,1,2,0,20
x,a,P0001,nobody,,3,4,20,40
x,a,P0001,agent,expert,5,7,40,70
x,a,P0001,human,,8,9,70,90
x,b,,agent,idle,1,9,0,90
`
	if diff := cmp.Diff(want, text.String()); diff != "" {
		t.Error(diff)
	}
}
