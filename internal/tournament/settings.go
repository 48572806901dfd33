package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/disk"
	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
)

const maxSeeds = 1000

// settings are those of a YAML file, or what is assumed without one.
type settings struct {
	keys

	stem string  // the whole path of what was named, without its extension
	from disk.FS // where paths start
	set  map[string]string
	file string
	tree *ast.File // or nil
}

type keys struct {
	Title     string         `yaml:"title"`
	Teams     string         `yaml:"teams"`
	Roster    string         `yaml:"roster"`
	Game      string         `yaml:"game"`
	Preset    string         `yaml:"preset"`
	Set       map[string]any `yaml:"set"`
	Maps      []string       `yaml:"maps"`
	Seed      *uint64        `yaml:"seed"`
	Seeds     *int           `yaml:"seeds"`
	Sides     string         `yaml:"sides"`
	Baselines []string       `yaml:"baselines"`
	Address   string         `yaml:"address"`
	Closes    localTime      `yaml:"closes"`
}

// A localTime is on this machine's clock, unless it has an offset.
type localTime time.Time

func (t *localTime) UnmarshalYAML(node ast.Node) error {
	text := node.GetToken().Value
	for _, layout := range []string{"2006-01-02 15:04", time.DateTime, "2006-01-02T15:04", time.RFC3339} {
		if at, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			*t = localTime(at)
			return nil
		}
	}
	return &yaml.SyntaxError{Token: node.GetToken(), Message: fmt.Sprintf("closes is a date and a time, such as 2027-05-14 17:00, not %q", text)}
}

func readSettings(path string, options Options) (*settings, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	s, ext := &settings{file: path, set: map[string]string{}}, filepath.Ext(path)
	if info.IsDir() {
		ext = ""
	}
	if s.stem, err = filepath.Abs(strings.TrimSuffix(path, ext)); err != nil {
		return nil, err
	}
	switch strings.ToLower(ext) {
	case "", ".zip":
		s.Teams = path
	case ".csv", ".tsv", ".txt", ".xlsx":
		s.Roster, s.Teams = path, filepath.Dir(path)
	case ".yaml", ".yml":
		if options.Preset != "" || len(options.Set) > 0 || options.Seeds != 0 {
			return nil, fmt.Errorf("%s has the settings, so put preset, set and seeds there and not on the command line", path)
		} else if err := s.decode(); err != nil {
			return nil, err
		}
	default:
		return nil, fmt.Errorf("%s: a tournament is a folder or .zip file of teams, a roster (.csv or .xlsx), or settings (.yaml)", path)
	}
	maps.Copy(s.set, options.Set)
	s.Title, s.Preset = cmp.Or(s.Title, filepath.Base(s.stem)), cmp.Or(s.Preset, options.Preset)
	s.Seed, s.Seeds = cmp.Or(s.Seed, new(uint64(1))), cmp.Or(s.Seeds, new(cmp.Or(options.Seeds, 1)))
	return s, s.check()
}

func (s *settings) decode() error {
	const most = 64 << 10
	text, err := game.NewFolder(disk.FS{}).ReadText(s.file, most)
	if err != nil {
		return err
	}
	if s.tree, err = parser.ParseBytes([]byte(text), 0); err == nil {
		err = yaml.UnmarshalWithOptions([]byte(text), &s.keys, yaml.Strict())
	}
	if bad, ok := errors.AsType[yaml.Error](err); ok {
		at := bad.GetToken().Position
		return fmt.Errorf("%s:%d:%d: %s", s.file, at.Line, at.Column, explain(bad))
	} else if err != nil {
		return fmt.Errorf("%s: %w", s.file, err)
	}
	s.from.Dir = filepath.Dir(s.file)
	for name, value := range s.Set {
		items, isList := value.([]any)
		if !isList && value != nil {
			items = []any{value}
		}
		s.set[name] = strings.Join(choice.Names(items, func(item any) string { return fmt.Sprint(item) }), ",")
	}
	return nil
}

var wrongShape = regexp.MustCompile(`^(\w+) was used where (\w+) is expected`)

// explain puts the decoder's complaints in a user's words.
func explain(bad yaml.Error) string {
	typed := bad.GetToken().Value
	if _, ok := errors.AsType[*yaml.UnknownFieldError](bad); ok {
		known := choice.Names(reflect.VisibleFields(reflect.TypeFor[keys]()), func(f reflect.StructField) string { return f.Tag.Get("yaml") })
		return fmt.Sprintf("there is no key %q; %s", typed, choice.Hint(typed, known))
	} else if wrong, ok := errors.AsType[*yaml.TypeError](bad); ok && wrong.DstType.Kind() == reflect.String {
		return "this should be one piece of text"
	} else if ok || errors.As(bad, new(*yaml.OverflowError)) {
		return fmt.Sprintf("this should be a whole number that is not negative, not %q", typed)
	} else if m := wrongShape.FindStringSubmatch(bad.GetMessage()); m != nil && m[2] == "sequence" {
		return fmt.Sprintf("this should be a list, such as [%s]", typed)
	} else if m != nil {
		return "this should be keys with their values, each as in KEY: VALUE"
	}
	return "this is not valid YAML (" + bad.GetMessage() + "); indent with spaces, and put text that holds a colon in quotes"
}

func (s *settings) check() error {
	address, err := url.Parse(s.Address)
	switch {
	case s.Teams == "" && s.Roster == "":
		return s.blame("teams", errors.New("give teams, which is their folder, or roster, which is a table of them, or both"))
	case *s.Seeds < 1 || *s.Seeds > maxSeeds:
		return s.blame("seeds", fmt.Errorf("seeds is how many to play, from 1 to %d", maxSeeds))
	case len(s.Maps) > 0 && s.set["map"] != "":
		return s.blame("maps", errors.New("give maps, or map under set, but not both"))
	case len(slices.Compact(slices.Sorted(slices.Values(s.Maps)))) < len(s.Maps):
		return s.blame("maps", errors.New("a map is listed twice; to play more on each, raise seeds"))
	case s.Address != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https"):
		return s.blame("address", fmt.Errorf("address is where browsers reach the server, such as https://lab.example.edu/ctf/, not %q", s.Address))
	}
	return nil
}

// blame places an error at a key, if the settings came from a file.
func (s *settings) blame(key string, err error) error {
	if s.tree == nil {
		return err
	}
	line, col := 1, 1
	if path, bad := yaml.PathString("$." + key); bad == nil {
		if node, _ := path.FilterFile(s.tree); node != nil {
			line, col = node.GetToken().Position.Line, node.GetToken().Position.Column
		}
	}
	return fmt.Errorf("%s:%d:%d: %w", s.file, line, col, err)
}
