package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// table1 has the figures of Shang and Wang's Table 1.
const table1 = `Run   DMR (%)    Decisions, each with its length
0     reference  F134 R64 F10 L126 F55 L61 F38 R146 F34 R32
1     83.3333    F102 R70 F14 L25 F1 R228
2     90.0000    F72 R54 F9 L122 F48 L179 F29 R121 F68 L22
3     83.3333    F37 R53 F22 L118 F215 R90
4     100.0000   F39 R50 F9 L106 F55 L110 F61 R173 F16
5     87.5000    F60 R55 F10 L180 F82 R125 F32 R64
6     87.5000    F55 R64 F17 L119 F181 L112 F15 L73
7     83.3333    F43 R54 F5 L195 F127 R171
8     87.5000    F67 R51 F8 L261 F15 R114 F26 R73
9     80.0000    F31 R52 F7 L305 F34 R59 F13 R164 F4 L181
10    85.7143    F92 R45 F9 L124 F149 R123 F5
Mean  86.8214
`

// The log is made from the table's last column, with the wheel wandering within
// the dead zone, and the rest of the table must follow.
func TestDMRReproducesThePapersTable(t *testing.T) {
	var clean strings.Builder
	clean.WriteString("run,steering\n")
	for _, line := range strings.Split(table1, "\n")[1:12] {
		cells := strings.Fields(line)
		for _, spell := range cells[2:] {
			n, err := strconv.Atoi(spell[1:])
			must(t, err)
			for i := range n {
				steering := map[byte]float64{'F': float64(i%21 - 10), 'L': -10.125 - float64(i), 'R': 10.5 + float64(i)}[spell[0]]
				fmt.Fprintf(&clean, "%s,%v\n", cells[0], steering)
			}
		}
	}
	excel := "\ufeffPlayer 1, static;\r\n;\r\n" + strings.NewReplacer("run,steering", "Run;Steering", ",", ";", ".", ",", "\n5,", "\r\n;\r\n5;", "\n", "\r\n").Replace(clean.String())
	for name, text := range map[string]string{"clean.csv": clean.String(), "excel.csv": excel} {
		path := filepath.Join(t.TempDir(), name)
		must(t, os.WriteFile(path, []byte(text), 0o600))
		out, err := exec.CommandContext(t.Context(), "drillhall", "analyze", "dmr", path).CombinedOutput()
		if err != nil || string(out) != table1 {
			t.Errorf("%s gave %v:\n%s", name, err, out)
		}
	}
}
