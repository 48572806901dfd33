package bridge

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/drillhall/drillhall/games/ctf"
)

// WriteMap puts a map in a folder of maps, as a protocol's viewers would have it,
// since they are sent only its name. It leaves alone any that is there already.
func WriteMap(dir string, m *ctf.Map, p Protocol) error {
	root, err := os.OpenRoot(dir) // since the name may come from any recording
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // it holds nothing unwritten
	if err := root.Mkdir(m.Name, 0o755); errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	cells := func(points ...ctf.Point) (text string) {
		for _, p := range points {
			text += fmt.Sprintf(" %d %d", int(p.X)/ctf.Cell, int(p.Z)/ctf.Cell)
		}
		return text
	}
	costs := m.Name + "_cost.txt"
	header := fmt.Appendf(nil, "[%[1]s]\n%[1]s_OBJECTIVE:%[2]s\n%[1]s_SPAWN_ALLIED:%[3]s\n%[1]s_SPAWN_AXIS:%[4]s\n%[1]s_COST_MAP: %[5]d %[6]d %[7]s\n[%[1]s]\n",
		p.mapKey(), cells(m.Flag), cells(m.Allied.Min, m.Allied.Max), cells(m.Axis.Min, m.Axis.Max), m.Width, m.Height, costs)
	return errors.Join(
		root.WriteFile(filepath.Join(m.Name, m.Name+".txt"), header, 0o644),
		root.WriteFile(filepath.Join(m.Name, costs), []byte(strings.Join(m.Rows, "\n")+"\n"), 0o644))
}
