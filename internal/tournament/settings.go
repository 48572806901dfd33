package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/disk"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/quantity"
)

const maxSeeds = 1000

// settings are those of a YAML file, or else of the command line.
type settings struct {
	Title     string     `json:"title"`
	Teams     string     `json:"teams"`
	Roster    string     `json:"roster"`
	Game      string     `json:"game"`
	Preset    string     `json:"preset"`
	Set       parameters `json:"set"`
	Maps      []string   `json:"maps"`
	Seed      seed       `json:"seed"`
	Seeds     int        `json:"seeds" range:"1..1000"`
	Sides     string     `json:"sides"`
	Baselines []string   `json:"baselines"`
	Address   string     `json:"address"`
	Closes    localTime  `json:"closes"`

	stem    string  // the path of what was named, without its extension
	from    disk.FS // where paths start
	file    string  // or "", if there is none
	decoder form.Decoder
}

type seed uint64

func (s *seed) Read(r *form.Report, n *form.Node) { *s = seed(r.Number(n, 0, math.MaxUint64)) }

// A localTime is a deadline on this machine's clock, unless it has an offset.
type localTime time.Time

func (t *localTime) Read(r *form.Report, n *form.Node) {
	*t, _ = form.Parsed(r, n, func(text string) (localTime, error) {
		d, err := quantity.ReadDate(text)
		if err != nil {
			return localTime{}, err
		}
		at, err := d.Until(time.Local)
		return localTime(at), err
	})
}

// parameters are the game's, by dotted name, as the text that it reads.
type parameters map[string]string

func (p parameters) add(r *form.Report, prefix string, n *form.Node) {
	entries, _ := r.Entries(n)
	for _, e := range entries {
		name := prefix + strings.ToLower(e.Key.Text)
		if e.Value.Shape == form.Mapping {
			p.add(r, name+".", r.Filled(e.Value))
			continue
		} else if _, again := p[name]; again {
			r.Errorf(e.Key.Pos, "%s is set twice", name)
		}
		var texts []string
		for _, item := range e.Value.OneOrMore() {
			text, _ := r.Text(item)
			texts = append(texts, text)
		}
		p[name] = strings.Join(texts, ",")
	}
}

func (p *parameters) Read(r *form.Report, n *form.Node) { p.add(r, "", n) }

func readSettings(path string, options Options) (*settings, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file or folder %s", path)
	} else if err != nil {
		return nil, err
	}
	s := &settings{Roster: options.Roster, Preset: options.Preset, Set: parameters{}, Seed: 1, Seeds: *cmp.Or(options.Seeds, new(1))}
	maps.Copy(s.Set, options.Set)
	ext := filepath.Ext(path)
	if info.IsDir() {
		ext = ""
	}
	if s.stem = filepath.Clean(strings.TrimSuffix(path, ext)); strings.Trim(filepath.Base(s.stem), ".") == "" { // which is no name
		if s.stem, err = filepath.Abs(s.stem); err != nil {
			return nil, err
		}
	}
	s.Title = filepath.Base(s.stem)
	switch strings.ToLower(ext) {
	case "", ".zip":
		s.Teams = path
	case ".csv", ".tsv", ".txt", ".xlsx":
		if options.Roster != "" {
			return nil, fmt.Errorf("%s is a roster too; with --roster, name the folder or .zip file of teams", path)
		}
		s.Roster, s.Teams = path, filepath.Dir(path)
	case ".yaml", ".yml":
		if options.Roster+options.Preset != "" || len(options.Set) > 0 || options.Seeds != nil {
			return nil, fmt.Errorf("%s has the settings, so put roster, preset, set and seeds there and not on the command line", path)
		} else if err := s.decode(path); err != nil {
			return nil, err
		}
	default:
		return nil, fmt.Errorf("%s: a tournament is a folder or .zip file of teams, a roster (.csv or .xlsx), or settings (.yaml)", path)
	}
	return s, s.check()
}

func (s *settings) decode(file string) error {
	const most = 64 << 10
	data, err := game.NewFolder(disk.FS{}).ReadFile(file, most)
	if err != nil {
		return err
	}
	report := new(form.Report)
	s.file, s.from.Dir, s.decoder.Report = file, filepath.Dir(file), report
	if text, ok := report.Contents(file, data); ok {
		s.decoder.Decode(form.Parse(report, file, "a tournament", text), "a tournament", s)
	}
	return report.Err()
}

func (s *settings) check() error {
	address, err := url.Parse(s.Address)
	switch {
	case s.Teams == "" && s.Roster == "":
		return s.blame(&s.Teams, errors.New("give teams, which is their folder, or roster, which is a table of them, or both"))
	case s.Seeds < 1 || s.Seeds > maxSeeds:
		return fmt.Errorf("--seeds is how many to play, from 1 to %d", maxSeeds)
	case len(s.Maps) > 0 && s.Set["map"] != "":
		return s.blame(&s.Maps, errors.New("give maps, or map under set, but not both"))
	case len(slices.Compact(slices.Sorted(slices.Values(s.Maps)))) < len(s.Maps):
		return s.blame(&s.Maps, errors.New("a map is listed twice; to play more on each, raise seeds"))
	case s.Address != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https"):
		return s.blame(&s.Address, fmt.Errorf("address is where browsers reach the server, such as https://lab.example.edu/ctf/, not %q", s.Address))
	}
	return nil
}

// blame places an error at the source of what field points to, if the settings came from a file.
func (s *settings) blame(field any, err error) error {
	if s.file == "" {
		return err
	}
	at := blame.Top(s.file)
	if n := s.decoder.Node(field); n != nil {
		at.Line, at.Col = n.Pos.Line, n.Pos.Col
	}
	var placed blame.Mistakes
	for _, err := range blame.Each(err) {
		placed = append(placed, at.Errorf("%v", err))
	}
	return placed
}
