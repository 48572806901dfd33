package bridge

import (
	"bufio"
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drillhall/drillhall/games/ctf"
)

// Text is the protocol of JGOMAS, and of pyGOMAS up to 0.2.3. A message is a line.
type Text struct{}

func (Text) greeting() []byte {
	return fmt.Appendf(nil, "JGOMAS Render Engine Server v. 0.1.0, %s\n", time.Now().Format(time.UnixDate))
}

func (Text) accepted() []byte           { return []byte("COM Server: Connection Accepted\n") }
func (Text) mapName(name string) []byte { return fmt.Appendf(nil, "MAP NAME: %s \n", oneWord(name)) }
func (Text) closed() []byte             { return []byte("COM Server: Connection Closed\n") }
func (Text) pause() time.Duration       { return 250 * time.Millisecond }
func (Text) mapKey() string             { return "JADE" }

func (t Text) finished(winner string) []byte {
	if winner == "" {
		return t.closed()
	}
	return fmt.Appendf(nil, "COM FINISH  GAME FINISHED!! Winner Team: %s\n", map[string]string{ctf.Allied: "ALLIED", ctf.Axis: "AXIS!"}[winner])
}

func (Text) frame(scene *ctf.Scene, view *ctf.View) []byte {
	line, packs := fmt.Appendf(nil, "AGL %d ", len(view.Troops)), view.Packs
	for _, t := range view.Troops {
		carrying := 0
		if t.Flag { // which JGOMAS lists at the origin
			carrying, packs = 1, slices.Concat([]ctf.Pack{{ID: 1, Kind: ctf.Flag}}, packs)
		}
		line = fmt.Appendf(line, "%s %d %d %d %d %d %s %s %s ", oneWord(t.Name), classOf(scene, &t), teams[t.Team], t.Health, t.Ammo, carrying,
			bracket(triple(t.Pos)), bracket(triple(t.Velocity)), bracket(headingOf(&t)))
	}
	line = fmt.Appendf(line, "%d ", len(packs))
	for _, p := range packs {
		line = fmt.Appendf(line, "%d %d %s ", p.ID, packTypes[p.Kind], bracket(triple(p.Pos)))
	}
	return append(line, '\n')
}

// oneWord keeps a name from being taken for several items.
func oneWord(name string) string { return strings.Join(strings.Fields(name), "_") }

// bracket writes each number with a point, as Java does, and never with an exponent.
func bracket(point [3]float64) string {
	var numbers []string
	for _, x := range point {
		number := strconv.FormatFloat(x+0, 'f', -1, 32)
		if !strings.Contains(number, ".") {
			number += ".0"
		}
		numbers = append(numbers, number)
	}
	return "(" + strings.Join(numbers, ", ") + ")"
}

func (Text) read(in *bufio.Reader) (request, error) {
	switch line, err := in.ReadSlice('\n'); {
	case err != nil:
		return other, err
	case bytes.Contains(line, []byte("READY")):
		return ready, nil
	case bytes.Contains(line, []byte("MAPNAME")):
		return askMap, nil
	case bytes.Contains(line, []byte("QUIT")):
		return quit, nil
	}
	return other, nil
}
