package script

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func read(t *testing.T, text string) (*Script, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "keys.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path, game.Spec{Controls: []game.Control{{Name: "ship.turn", Kind: game.Axis}, {Name: "ship.fire", Kind: game.Button}}})
}

func TestEverySpellingReadsAlike(t *testing.T) {
	const clean = "tick,ship.turn,ship.fire\n1,-0.5,0\n3,-0.5,1\n9,0,1\n"
	want := map[int][]game.Input{1: {{Control: "ship.turn", Value: -0.5}}, 3: {{Control: "ship.fire", Value: 1}}, 9: {{Control: "ship.turn"}}}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, text := range map[string]string{
		"clean":          clean,
		"Windows":        "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"old Mac":        strings.ReplaceAll(clean, "\n", "\r"),
		"Unicode text":   utf16,
		"German Excel":   "sep=;\nTasten f\xfcr Lauf 1;;\n;;\nTick;Ship.Turn;Ship.Fire;\n1;-0,5;0;\n;;\n3;;1\n9,0;0,00;\n\n",
		"typed by hand":  "ship.fire, \"tick\", ship.turn\nFALSE, 1, −.5\ntrue, 3\n, 9, 0",
		"with remarks":   "tick,ship.turn,ship.fire,Remarks\n1,-0.5,0,turn left\n3,,1\n9,0,,stop\n",
		"quoted decimal": "tick,ship.turn,ship.fire\n1,\"-0,5\",0\n3,,1\n9,0,\n",
	} {
		s, err := read(t, text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, s.inputs); diff != "" || s.Ticks != 9 {
			t.Errorf("%s: %d ticks\n%s", name, s.Ticks, diff)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                             `:1: found no header with a column named "tick"`,
		"title\ntick,ship.trun\n1,0":   `:2: there is no control "ship.trun"; did you mean "ship.turn"?`,
		"tick,ship.fire,Ship.Fire\n":   `:1: there are two columns named "ship.fire"`,
		"tick,ship.fire\n\n":           ":1: there are no rows",
		"tick,ship.fire\n0,1":          ":2: ticks are counted from 1",
		"tick,ship.fire\n5,1\n\n5,0":   ":4: tick 5 comes after tick 5",
		"tick;ship.fire\n1.000;1":      `:2: the tick "1.000" is not a plain whole number`,
		"tick,ship.fire\n,1":           `:2: the tick "" is not`,
		"tick,ship.fire\n1,2":          ":2: ship.fire is a button",
		"tick,ship.turn\n1,left":       `:2: ship.turn: "left" is not a number`,
		"tick,ship.turn\n1,0,5":        `:2: "5" is in column 3, which has no name`,
		"tick,ship.turn\n1,0\n2,\"1\n": ":3: extraneous or missing",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), "keys.csv"+want) {
			t.Errorf("%q: err = %v, want %q", text, err, want)
		}
	}
}
