package ctf

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// others returns other people's maps and game files, which are not ours to keep.
func others(t *testing.T) fs.FS {
	const dir = "../../../shared/reference/maps"
	if _, err := os.Stat(dir); err != nil {
		t.Skip("other people's maps are not at " + dir)
	}
	return os.DirFS(dir)
}

// readme returns the rows of their README that match, and checks that there are so many.
func readme(t *testing.T, fsys fs.FS, pattern string, n int) [][]string {
	text, err := fs.ReadFile(fsys, "README.md")
	must(t, err)
	rows := regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1)
	equal(t, "rows", len(rows), n)
	return rows
}

func facts(m *Map) string {
	box := func(b Base) string { return fmt.Sprint(b.Min.X/Cell, b.Min.Z/Cell, b.Max.X/Cell, b.Max.Z/Cell) }
	return fmt.Sprintf("%d×%d | %d | %v, %v | %s | %s", m.Width, m.Height, strings.Count(strings.Join(m.Rows, ""), "*"), m.Flag.X/Cell, m.Flag.Z/Cell, box(m.Allied), box(m.Axis))
}

func TestRealMaps(t *testing.T) {
	fsys := others(t)
	for _, row := range readme(t, fsys, "`(\\w+/\\w+)` \\| (\\d+×[\\d |,]+\\d) \\|", 22) {
		var m Map
		must(t, m.Load(game.NewFolder(fsys), row[1]))
		equal(t, row[1], facts(&m), row[2])
		equal(t, row[1]+" faults", m.Faults(), nil)
		if strings.HasSuffix(row[1], "map_04") {
			equal(t, "orientation", []bool{m.Floor(corner(16, 21)), m.Floor(corner(21, 16))}, []bool{false, true})
			equal(t, "pictures", []bool{m.Pictures.Ground != "", m.Pictures.Heights != ""}, []bool{false, true})
		}
	}
}

func TestRealGameFiles(t *testing.T) {
	fsys := others(t)
	for _, row := range readme(t, fsys, "`([\\w-]+\\.json)` \\| (\\d+ \\| \\d+ \\| \\d+) \\|", 8) {
		setup, err := Game().ConfigureIn(fsys, "", map[string]string{"troops": "games/" + row[1]})
		must(t, err)
		n, names := map[string]int{}, map[string]bool{}
		for _, m := range setup.Spec.Scene.(Scene).Troops {
			n[m.Team]++
			n["custom"] += dmath.OneIf(strings.Contains(m.Class, "."))
			names[m.Name] = true
		}
		equal(t, row[1], fmt.Sprint(n[Allied], " | ", n[Axis], " | ", n["custom"]), row[2])
		equal(t, "different names", len(names), n[Allied]+n[Axis])
		equal(t, "warned", setup.Spec.Warnings != nil, n["custom"] > 0)
	}
}

// Studies in progress rest on these, so a change needs a new version of the rules.
func TestOurMaps(t *testing.T) {
	var got []string
	for _, name := range builtInMaps() {
		var m Map
		must(t, m.Load(game.NewFolder(nil), strings.ToUpper(name)))
		equal(t, name, append(m.Faults(), m.Remarks()...), nil)
		got = append(got, name+" "+game.AssetName([]byte(facts(&m)+strings.Join(m.Rows, "")), "")[:6])
	}
	equal(t, "maps", strings.Join(got, ", "), "keep c6f934, outpost 00467c, ravine 22a35c, town d31242, yard d4bb10")
}

func wide(text string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestMapsAsPeopleSaveThem(t *testing.T) {
	load := func(fsys fs.FS, name string) string {
		var m Map
		must(t, m.Load(game.NewFolder(fsys), name))
		return facts(&m) + strings.Join(m.Rows, "/")
	}
	want := load(files("m/m.txt", testHeader, "m/m_cost.txt", testRows), "m")
	for name, change := range map[string]func(string) string{
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"blank lines":     func(s string) string { return s + "\n  \n\n" },
		"trailing spaces": strings.NewReplacer("\n", " \n").Replace,
		"a BOM":           func(s string) string { return "\ufeff" + s },
		"UTF-16":          wide,
		"JGOMAS":          strings.NewReplacer("pGomas", "JADE").Replace,
		"capitals":        strings.ToUpper,
		"other keys":      strings.NewReplacer("OBJECTIVE", "BANDERA", "[pGomas]\npG", "Title: my map\n\npG").Replace,
		"tabs":            strings.NewReplacer(": 14 1", " :\t14\t 1 ", "2 6\n", "2, 6 1\n").Replace,
	} {
		equal(t, name, load(files("m/m.txt", change(testHeader), "m/m_cost.txt", change(testRows)), "m/"), want)
	}
	spaced := files("a copy/my map.txt", strings.Replace(testHeader, "m_cost", "my map_cost", 1), "a copy/my map_cost.txt", testRows)
	equal(t, "a renamed folder", load(spaced, "a copy"), want)
	equal(t, "a header", load(spaced, `a copy\my map.txt`), want)
}

func TestAMapThatMayNotBeWhatWasMeant(t *testing.T) {
	fsys := files("yard/yard.txt", strings.NewReplacer("ALLIED", "AXIS", "AXIS", "ALLIED").Replace(testHeader), "yard/m_cost.txt", testRows)
	for name, want := range map[string]string{
		"yard":   "yard is a built-in map; for the folder of that name, write ./yard",
		"./yard": "yard/yard.txt:3: JGOMAS and pyGOMAS go by the order of the lines, and would misread SPAWN_AXIS here",
	} {
		setup, err := Game().ConfigureIn(fsys, "", map[string]string{"map": name})
		must(t, err)
		equal(t, name, setup.Spec.Warnings[0], want)
	}
}

func TestBadMaps(t *testing.T) {
	for _, tt := range []struct{ old, bad, want string }{
		{"16 6", "0 0", "m/m.txt:5: a map is from 1 to 256 cells each way, not 0 by 0"},
		{"16 6", "16 7", "m/m_cost.txt:7: there are 6 rows, but line 5 of m.txt says that the height is 7"},
		{"m_cost", "gone", "m/m.txt:5: the cost file cannot be read: m/gone.txt: file does not exist"},
		{"* \n", "*\n", "m/m_cost.txt:6: this row has 15 cells, but line 5 of m.txt says that the width is 16"},
		{"**", "*é", `m/m_cost.txt:5:16: a cell is * for a wall or a space for floor, not "é"`},
		{"14 1\n", "10 1\n", "m/m.txt:2: the flag, at 10 1, is in a wall"},
		{"14 1\n", "16 1\n", "m/m.txt:2: the flag, at 16 1, is outside the map"},
		{"14 1\n", "1.5 1\n", `m/m.txt:2: OBJECTIVE takes "x z", with whole numbers of cells, not "1.5 1"`},
		{"0 4 2 6", "2 4 0 6", "m/m.txt:3: the base is empty"},
		{"0 4 2 6", "10 1 11 3", "m/m.txt:3: the base has no floor"},
		{"pGomas_SPAWN_AXIS: 12 0 14 1\n", "", `m/m.txt:4: the header lacks the line "pGomas_SPAWN_AXIS: x1 z1 x2 z2"`},
		{"SPAWN_AXIS", "SPAWN_ALLIED", "m/m.txt:4: SPAWN_ALLIED is already given on line 3"},
		{"14 1\n", "15 5\n", "m/m.txt:3: the flag cannot be reached from the Allied base"},
		{"12 0 14 1", "12 4 16 6", "m/m.txt:4: the flag cannot be reached from the cell 15 5 of the Axis base"},
	} {
		var m Map
		err := m.Load(game.NewFolder(files("m/m.txt", strings.Replace(testHeader, tt.old, tt.bad, 1), "m/m_cost.txt", strings.Replace(testRows, tt.old, tt.bad, 1))), "m")
		if got := fmt.Sprint(err, m.Faults()); !strings.Contains(got, tt.want) {
			t.Errorf("got %s\nwant %s", got, tt.want)
		}
	}
}

func TestGameFiles(t *testing.T) {
	fsys := files(
		"a/red.json", "\ufeff"+`{"host": "lab", "Allied": [{"rank": "BDIMedic", "name": "doc", "password": "hush", "amount": "2", "asl": "ai\\doc.asl"},
			{"rank": "BDISoldier", "amount": 0}, {"rank": "my.Tank", "name": "doc"}]}`,
		"blue.json", `{"axis": [{"rank": "my.SuperFieldOP", "amout": 3}]}`)
	setup, err := Game().ConfigureIn(fsys, "", map[string]string{"troops": "a/red.json, blue.json", "ranks": "tank health=300"})
	must(t, err)
	if stored, _ := json.Marshal(setup.Config); strings.Contains(string(stored), "hush") || strings.Contains(string(stored), "lab") {
		t.Errorf("recordings would hold %s", stored)
	}
	setup, err = game.Catalog{Game()}.Load(setup.Config)
	must(t, err)
	equal(t, "troops", setup.Spec.Scene.(Scene).Troops, []Member{
		{"allied.1", "doc_0", Allied, Medic, "BDIMedic", "a/ai/doc.asl"},
		{"allied.2", "doc_1", Allied, Medic, "BDIMedic", "a/ai/doc.asl"},
		{"allied.3", "doc_2", Allied, "tank", "my.Tank", ""},
		{"axis.1", "axis.1", Axis, FieldOp, "my.SuperFieldOP", ""},
	})
	equal(t, "warnings", setup.Spec.Warnings, []string{`the rank my.SuperFieldOP is not defined, so it plays as a fieldop; to choose, set ranks to "SuperFieldOP like=fieldop"`})

	setup, err = Game().ConfigureIn(fsys, "", map[string]string{"troops": "blue.json", "allied.count": "2"})
	must(t, err)
	equal(t, "a slip", setup.Spec.Warnings[0], `blue.json:1: the key "amout" means nothing here; did you mean "amount"? choose from: rank, name, amount, asl, password`)
	equal(t, "with opponents", len(setup.Spec.Roles), 3)
	_, err = Game().ConfigureIn(fsys, "", map[string]string{"troops": "blue.json", "axis.count": "2"})
	equal(t, "with a count as well", fmt.Sprint(err), "axis.count cannot be set, since blue.json lists that side's troops")

	for text, want := range map[string]string{
		"":                                       "g.json:1: a game file is JSON, and this is not",
		"{\n\"axis\": [\n{},\n]}":                "g.json:4: a game file is JSON, and this is not",
		"[]":                                     "g.json:1: a game file is an object",
		"{}":                                     "g.json:1: it lists no troops",
		"{\n\"allies\": []}":                     "g.json:1: it lists no troops",
		"{\"axis\": [],\n\"axis\": []}":          `g.json:2: "axis" is given twice`,
		"{\"axis\":\n{}}":                        `g.json:2: "axis" must be a list`,
		`{"axis": []}`:                           "there are no troops on either side",
		"{\"axis\": [{\"rank\":\"a\"},\n\n{}]}":  "g.json:3: a troop needs a rank",
		"{\"axis\": [{\"name\": \"se\xf1al\"}]}": "g.json:1: name is not valid UTF-8",
		`{"axis": [{"rank": 1}]}`:                "rank must be text in quotes, not 1",
		`{"axis": [{"rank":"a", "amount": null}]}`:                             "amount must be a whole number from 0 to 250, not null",
		`{"axis": [{"rank":"a", "amount": 1e9}]}`:                              "amount must be a whole number",
		`{"axis": [{"rank":"a", "amount": 200}, {"rank":"a", "amount": 200}]}`: "a side can have up to 250 troops",
	} {
		if _, err := Game().ConfigureIn(files("g.json", text), "", map[string]string{"troops": "g.json"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
