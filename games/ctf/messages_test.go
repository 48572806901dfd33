package ctf

import (
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/typed"
)

func TestEachSideHasItsOwnDirectory(t *testing.T) {
	f := newField(t, "pygomas")
	f.step(service("allied.2.offer", "scout"), service("allied.3.offer", "scout"), service("axis.1.offer", "scout"), service("axis.1.offer", Allied))
	f.step(service("allied.1.ask", "scout"), service("allied.2.ask", "scout"), service("axis.2.ask", "scout"), service("allied.1.ask", Allied), service("allied.1.ask", Axis))
	f.expect("allied.1 directory {scout [allied.2 allied.3]}", "allied.2 directory {scout [allied.3]}", "axis.2 directory {scout [axis.1]}",
		"allied.1 directory {allied [allied.2 allied.3]}", "allied.1 directory {axis []}")

	f.troop("allied.3").Health = 0
	f.step(service("allied.2.withdraw", "scout"), service("allied.1.ask", "scout"), service("axis.1.ask", "fieldops"), service("axis.2.offer", "a,b"))
	f.expect("allied.1 directory {scout []}", "axis.1 directory {fieldops [axis.3]}", "axis.2 refused offer: a service's name has from 1 to 64 characters, and no comma")
}

func TestCalls(t *testing.T) {
	f := newField(t, "pygomas")
	f.put("axis.1", 30, 20, 0)
	f.step(hold("axis.1.call_medic", 1), hold("axis.1.call_ammo", 1), hold("axis.1.call_ammo", 0), hold("allied.2.call_backup", 1), service("allied.1.call", Backup))
	equal(t, "place", *f.view("axis.2").Messages[0].At, Point{30, 20})
	f.wait(5)
	f.expect("axis.2 message axis.1 request medic", "axis.3 message axis.1 request ammo", "allied.1 message allied.2 request backup",
		"allied.1 refused call: no living teammate has that name, or offers that service")
}

func TestMessages(t *testing.T) {
	f := newField(t, "pygomas")
	f.step(letter("allied.1", "allied.3, medic,allied", "ACCEPT_PROPOSAL", "yes"))
	f.expect("allied.2 message allied.1 accept-proposal yes", "allied.3 message allied.1 accept-proposal yes")
	equal(t, "in a view", f.view("allied.1").Messages, []Message{{"allied.1", []string{"allied.2", "allied.3"}, "accept-proposal", "p", "c", "yes", "", nil}})
	equal(t, "in the enemy's", f.view("axis.1").Messages, nil)

	for want, in := range map[string]game.Input{
		"axis.1 is on the other side":       letter("allied.1", "axis.1", "inform", ""),
		"no living teammate":                letter("allied.1", Axis, "inform", ""),
		`"infrom"; did you mean "inform"?`:  letter("allied.1", Allied, "infrom", ""),
		"has up to 2000 bytes of content, ": letter("allied.1", Allied, "inform", strings.Repeat("a", 2001)),
	} {
		if f.step(in); len(f.heard) != 1 || !strings.HasPrefix(f.heard[0], "allied.1 refused send: ") || !strings.Contains(f.heard[0], want) {
			t.Errorf("got %q, want a refusal with %s", f.heard, want)
		}
		f.heard = nil
	}
}

func TestAFloodIsCutOffUntilTheNextSecond(t *testing.T) {
	f := newField(t, "pygomas")
	big := letter("allied.1", Allied, "inform", strings.Repeat("a", maxContent))
	f.step(append(slices.Repeat([]game.Input{big}, 200), letter("allied.2", "allied.1", "inform", "still here"))...)
	equal(t, "messages", len(f.Messages), 32)
	equal(t, "the last events", f.heard[62:], []string{"allied.1 refused send: a troop can deliver up to 128 KiB in a second", "allied.1 message allied.2 inform still here"})
	f.wait(17)
	f.step(big)
	equal(t, "in that second", len(f.Messages), 0)
	f.step(big)
	equal(t, "in the next", len(f.Messages), 1)
}

func TestTypedWordsArePutBackOnlyInWhatIsShown(t *testing.T) {
	f, piece := newField(t, "pygomas"), typed.NewPiece("ann", "hello")
	role := f.r.roles[1]
	frame := agent.Frame{Events: role.Heard(f.step(letter("allied.1", Medic, "inform", piece.StandIn)).Events), View: f.View(role)}
	typed.Words{piece.StandIn: piece.Text}.Restore(&frame)
	equal(t, "event, view and state", []string{frame.Events[0].Value.(Message).Content, frame.View.(*View).Messages[0].Content, f.Messages[0].Content},
		[]string{"hello", "hello", piece.StandIn})
}
