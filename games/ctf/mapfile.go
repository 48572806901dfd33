package ctf

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
)

//go:embed maps
var builtIn embed.FS

const (
	maxMapFile = 256 << 10
	maxPicture = 16 << 20
)

// builtInMaps lists their names.
func builtInMaps() []string {
	entries, _ := builtIn.ReadDir("maps") // which is embedded
	return choice.Names(entries, fs.DirEntry.Name)
}

// Load reads a built-in map, a map's folder or its header file. A built-in name
// comes first, so a folder of that name is given as ./NAME.
func (m *Map) Load(from *game.Folder, name string) error {
	var warnings []string
	if lower := strings.ToLower(name); slices.Contains(builtInMaps(), lower) {
		if _, err := from.Stat(name + "/" + name + ".txt"); err == nil {
			warnings = append(warnings, fmt.Sprintf("%s is a built-in map; for the folder of that name, write ./%[1]s", name))
		}
		from, name = game.NewFolder(builtIn), "maps/"+lower
	}
	file, err := findHeader(from, strings.ReplaceAll(name, `\`, "/"))
	if err != nil {
		return err
	}
	text, err := from.ReadText(file, maxMapFile)
	if err != nil {
		return err
	}
	*m = Map{Name: strings.TrimSuffix(path.Base(file), path.Ext(file)), warnings: warnings}
	h := header{Map: m, from: from, file: file, lines: map[string]line{}}
	if err := h.split(text); err != nil {
		return err
	}
	if err := h.readGrid(); err != nil {
		return err
	}
	if err := errors.Join(h.readFlag(), h.readBase(alliedKey, &m.Allied), h.readBase(axisKey, &m.Axis)); err != nil {
		return err
	}
	m.Pictures = Pictures{h.picture("RENDER_ART_MAP"), h.picture("RENDER_COST_MAP"), h.picture("RENDER_HEIGHT_MAP")}
	h.checkReach()
	return nil
}

// findHeader takes a folder's header to be the one with its name, or the only one.
func findHeader(from *game.Folder, name string) (string, error) {
	switch info, err := from.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s: there is no such folder or file, and no such built-in map; %s", name, choice.Hint(name, builtInMaps()))
	case err != nil || !info.IsDir():
		return name, err
	}
	entries, err := from.ReadDir(name)
	if err != nil {
		return "", err
	}
	own, found := path.Base(name)+".txt", []string{}
	for _, entry := range entries {
		if lower := strings.ToLower(entry.Name()); strings.EqualFold(lower, own) {
			return path.Join(name, entry.Name()), nil
		} else if strings.HasSuffix(lower, ".txt") && !strings.HasSuffix(lower, "cost.txt") && lower[0] != '.' {
			found = append(found, entry.Name())
		}
	}
	if len(found) == 1 {
		return path.Join(name, found[0]), nil
	} else if len(found) > 1 {
		return "", fmt.Errorf("%s: it has no header %s, so name the file that is; %s", name, own, choice.Hint("", found))
	}
	return "", fmt.Errorf("%s: a map's folder holds its header, %s, and this has none", name, own)
}

// The keys of a header, less the JADE_ or pGomas_ that begins each.
const (
	flagKey   = "OBJECTIVE"
	alliedKey = "SPAWN_ALLIED"
	axisKey   = "SPAWN_AXIS"
	gridKey   = "COST_MAP"
)

var (
	keys  = []string{flagKey, alliedKey, axisKey, gridKey} // in the order that the originals rely on
	forms = map[string]string{flagKey: "x z", alliedKey: "x1 z1 x2 z2", axisKey: "x1 z1 x2 z2", gridKey: "width height file"}
)

// A header is a map's first file, while it is read.
type header struct {
	*Map
	from  *game.Folder
	file  string
	lines map[string]line // by key
}

type line struct {
	number int
	value  string
}

func (h *header) errorf(key, format string, args ...any) error {
	return fmt.Errorf("%s:%d: "+format, append([]any{h.file, h.lines[key].number}, args...)...)
}

// split finds the lines. Like the originals, it knows one with a strange key by its place.
func (h *header) split(text string) error {
	number, place := 0, 0
	for raw := range strings.Lines(text) {
		number, raw = number+1, strings.TrimSpace(raw)
		key, value, ok := strings.Cut(raw, ":")
		if key = strings.ToUpper(strings.TrimSpace(key)); strings.HasPrefix(raw, "**") && place == 0 {
			return fmt.Errorf("%s:%d: this is a cost file; name the map's folder, or the header beside it", h.file, number)
		} else if !ok {
			continue
		}
		if !strings.HasPrefix(key, "RENDER") {
			i := slices.IndexFunc(keys, func(known string) bool { return strings.HasSuffix(key, known) })
			if i < 0 && place < len(keys) && strings.IndexAny(strings.TrimSpace(value), "0123456789") == 0 {
				i = place
			} else if i < 0 {
				h.remarks = append(h.remarks, fmt.Sprintf("%s:%d: this line means nothing to the game", h.file, number))
				continue
			}
			if key = keys[i]; i != place {
				h.warnings = append(h.warnings, fmt.Sprintf("%s:%d: JGOMAS and pyGOMAS go by the order of the lines, and would misread %s here", h.file, number, key))
			}
			place++
		}
		if first, again := h.lines[key]; again {
			return fmt.Errorf("%s:%d: %s is already given on line %d", h.file, number, key, first.number)
		}
		h.lines[key] = line{number, strings.TrimSpace(value)}
	}
	for _, key := range keys {
		if _, ok := h.lines[key]; !ok {
			return fmt.Errorf("%s:%d: the header lacks the line \"pGomas_%s: %s\"", h.file, max(min(slices.Index(keys, key)+2, number), 1), key, forms[key])
		}
	}
	return nil
}

// numbers returns the first n words of a line as numbers, and the rest of it.
func (h *header) numbers(key string, n int) (numbers []int, rest string, _ error) {
	rest = h.lines[key].value
	for range n {
		end := strings.IndexAny(rest+" ", " \t,")
		number, err := strconv.ParseUint(rest[:end], 10, 16)
		if err != nil {
			return nil, "", h.misread(key)
		}
		numbers, rest = append(numbers, int(number)), strings.TrimLeft(rest[end:], " \t,")
	}
	return numbers, rest, nil
}

func (h *header) misread(key string) error {
	return h.errorf(key, "%s takes %q, with whole numbers of cells, not %.60q", key, forms[key], h.lines[key].value)
}

// beside finds a file in the header's folder, in whatever case Windows allowed.
func (h *header) beside(name string) string {
	dir := path.Dir(h.file)
	entries, _ := h.from.ReadDir(dir) // reading the file will say what is wrong
	names := choice.Names(entries, fs.DirEntry.Name)
	if i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) }); i >= 0 && !slices.Contains(names, name) {
		name = names[i]
	}
	return path.Join(dir, name)
}

func (h *header) readGrid() error {
	size, name, err := h.numbers(gridKey, 2)
	if err != nil || name == "" {
		return h.misread(gridKey)
	}
	if h.Width, h.Height = size[0], size[1]; min(h.Width, h.Height) < 1 || max(h.Width, h.Height) > maxCells {
		return h.errorf(gridKey, "a map is from 1 to %d cells each way, not %d by %d", maxCells, h.Width, h.Height)
	}
	file := h.beside(name)
	text, err := h.from.ReadText(file, maxMapFile)
	if err != nil {
		return h.errorf(gridKey, "the cost file cannot be read: %w", err)
	}
	h.Rows = strings.Split(text, "\n")
	for last := len(h.Rows) - 1; last >= 0 && (h.Rows[last] == "" || last >= h.Height && strings.TrimSpace(h.Rows[last]) == ""); last-- {
		h.Rows = h.Rows[:last]
	}
	says := fmt.Sprintf("line %d of %s says", h.lines[gridKey].number, path.Base(h.file))
	for z, row := range h.Rows {
		if rest := strings.TrimLeft(row, "* "); rest != "" {
			return fmt.Errorf("%s:%d:%d: a cell is * for a wall or a space for floor, not %.1q", file, z+1, len(row)-len(rest)+1, rest)
		} else if len(row) < h.Width || strings.Contains(row[h.Width:], "*") {
			return fmt.Errorf("%s:%d: this row has %d cells, but %s that the width is %d", file, z+1, len(row), says, h.Width)
		}
		h.Rows[z] = row[:h.Width] // less any spaces that trail it
	}
	if len(h.Rows) != h.Height {
		return fmt.Errorf("%s:%d: there are %d rows, but %s that the height is %d", file, min(len(h.Rows), h.Height)+1, len(h.Rows), says, h.Height)
	}
	return nil
}

func corner(x, z int) Point { return Point{float64(x * Cell), float64(z * Cell)} }

func (h *header) readFlag() error {
	at, rest, err := h.numbers(flagKey, 2)
	if err != nil || rest != "" {
		return h.misread(flagKey)
	}
	if h.Flag = corner(at[0], at[1]); at[0] >= h.Width || at[1] >= h.Height {
		return h.errorf(flagKey, "the flag, at %d %d, is outside the map, which is %d by %d and counts from 0", at[0], at[1], h.Width, h.Height)
	} else if !h.Floor(h.Flag) {
		return h.errorf(flagKey, "the flag, at %d %d, is in a wall", at[0], at[1])
	}
	return nil
}

func (h *header) readBase(key string, b *Base) error {
	box, shown, err := h.numbers(key, 4)
	if err != nil || shown != "" && shown != "0" && shown != "1" {
		return h.misread(key)
	}
	*b = Base{Min: corner(box[0], box[1]), Max: corner(box[2], box[3]), Hidden: shown == "0"}
	if box[0] >= box[2] || box[1] >= box[3] {
		return h.errorf(key, "the base is empty: x2 must be more than x1, and z2 more than z1")
	}
	floor := h.floorOf(*b)
	if floor == nil {
		return h.errorf(key, "the base has no floor for troops to start on")
	}
	if b.Home = b.Centre(); !h.Floor(b.Home) {
		b.Home = floor[len(floor)/2].centre()
	}
	return nil
}

func (h *header) picture(key string) (address string) {
	if _, ok := h.lines[key]; !ok {
		return ""
	}
	var data []byte
	_, name, err := h.numbers(key, 2)
	if err != nil {
		err = errors.New("the line needs a width, a height and a file")
	} else if data, err = h.from.ReadFile(h.beside(name), maxPicture); err == nil && !bytes.HasPrefix(data, []byte("BM")) {
		err = fmt.Errorf("%s is not a BMP file", name)
	}
	if err != nil {
		h.remarks = append(h.remarks, h.errorf(key, "viewers will do without this picture: %w", err).Error())
		return ""
	}
	return h.from.Keep(data, ".bmp")
}

func (h *header) checkReach() {
	steps := h.stepsFrom(cellOf(h.Flag))
	for i, key := range []string{alliedKey, axisKey} {
		floor := h.floorOf(h.Base(sides[i]))
		cut := slices.DeleteFunc(slices.Clone(floor), func(c cell) bool { return steps[h.index(c)] >= 0 })
		if side := sideTitles[i]; len(cut) == len(floor) {
			h.faults = append(h.faults, h.errorf(key, "the flag cannot be reached from the %s base, since walls are in the way", side).Error())
		} else if len(cut) > 0 {
			h.faults = append(h.faults, h.errorf(key, "the flag cannot be reached from the cell %d %d of the %s base", cut[0].x, cut[0].z, side).Error())
		}
	}
}
