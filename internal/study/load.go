package study

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"testing/fstest"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/format"
	"github.com/drillhall/drillhall/recording"
)

// fileFormat numbers the form of study file that this package reads.
const fileFormat = 1

// Load checks the study file main and resolves it. It reads nothing outside
// that file's folder. The error is [Mistakes], unless main cannot be read.
func Load(fsys fs.FS, main string, games game.Catalog) (*Study, error) {
	return loadFS(fsys, main, games, false)
}

func loadFS(fsys fs.FS, main string, games game.Catalog, reopened bool) (*Study, error) {
	dir, err := fs.Sub(fsys, path.Dir(main))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", main, cause(err))
	}
	return load(newFolder(dir, path.Base(main), main), games, reopened)
}

// LoadFile is [Load] for a file on disk. Not even a symbolic link leads out of
// its folder. Mistakes name the file by path, as given.
func LoadFile(path string, games game.Catalog) (*Study, error) {
	root, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	defer func() { _ = root.Close() }() // only read
	return load(newFolder(root.FS(), filepath.Base(path), path), games, false)
}

// LoadFiles is [Load] for a frozen study: its [Study.Files] and [Study.Main].
func LoadFiles(files map[string][]byte, main string, games game.Catalog) (*Study, error) {
	fsys := fstest.MapFS{}
	for name, data := range files {
		fsys[name] = &fstest.MapFile{Data: data}
	}
	return loadFS(fsys, main, games, true)
}

// A checker resolves one study. It works from the bottom level up, and carries
// on past each mistake. Whatever a mistake leaves in doubt is marked, and later
// checks that rest on it keep quiet, so that each mistake is told once.
type checker struct {
	form.Report
	folder *folder
	games  game.Catalog
	source string // the text of the study file

	reopened bool // the study is frozen, and has been checked before

	instructions   form.Table[*Instruction]
	questionnaires form.Table[*Questionnaire]
	trials         form.Table[*trial]
	sessions       form.Table[*session]
	teams          form.Table[*team]

	miscounted bool // a repeat is mistaken, so the lengths of protocols are in doubt

	schemes  map[[2]*form.Node]*scheme // by their order and rule
	formulas []*formula

	zone         *time.Location // nil if the study names none
	zoneDoubtful bool           // that, or a mistake in it, has been reported

	assets   map[string][]byte
	warnings []string

	media  map[string][]byte
	frozen map[string]string // the names of the media, by path

	scripts map[string][]byte            // by path
	donors  map[string]*recording.Header // likewise
	linked  map[[2]string]bool           // the scripts that have been checked, each with a game

	// What has been spent of the limits that apply to a whole study.
	pagesBytes, mediaBytes, seatSteps, rehearsals int
}

func load(f *folder, games game.Catalog, reopened bool) (*Study, error) {
	c := &checker{folder: f, reopened: reopened, games: games, assets: map[string][]byte{}, media: map[string][]byte{}, frozen: map[string]string{}, schemes: map[[2]*form.Node]*scheme{}}
	c.scripts, c.donors, c.linked = map[string][]byte{}, map[string]*recording.Header{}, map[[2]string]bool{}
	data, err := f.read(f.main, maxStudyBytes)
	if errors.Is(err, errTooLarge) {
		c.Errorf(blame.Top(f.typed), "a study file can be up to %d KiB; long instructions can go in files of their own", maxStudyBytes>>10)
		return nil, c.Err()
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", f.typed, err)
	}
	var ok bool
	if c.source, ok = c.Contents(f.typed, data); !ok {
		return nil, c.Err()
	}
	root := form.Parse(&c.Report, f.typed, "a study file", c.source)
	if root.Shape == form.Empty {
		c.Errorf(root.Pos, `this file is empty; "drillhall study new NAME" writes one to start from`)
	}
	if root.Shape == form.Empty || root.Shape == form.Broken || c.laterFormat(root) {
		return nil, c.Err()
	}
	s := c.study(root)
	if err := c.Err(); err != nil {
		return nil, err
	}
	s.Files, s.Main, s.Hash, s.Media, s.Scripts = f.files, f.main, Hash(f.files, f.main), c.media, c.scripts
	s.Assets, s.Warnings = c.assets, c.warnings
	return s, nil
}

// laterFormat refuses a file whose other keys this program cannot judge.
func (c *checker) laterFormat(root *form.Node) bool {
	for _, e := range root.Entries {
		n, _ := strconv.Atoi(e.Value.Text) // anything else is refused later
		if err := format.Check("this file", n, fileFormat); err != nil && form.SameWord(e.Key.Text, "format") {
			c.Errorf(e.Value.Pos, "%v", err)
			return true
		}
	}
	return false
}

var studyKeys = form.Keys{
	Required: []string{"format", "name", "seed", "trials", "sessions", "conditions"},
	Optional: []string{
		"title", "instructions", "bindings", "questionnaires", "intake", "debrief", "language", "text", "time_zone",
		"enrolment", "consent", "check", "assignment", "schedule", "dropout", "pay",
	},
}

func (c *checker) study(root *form.Node) *Study {
	f := c.Fields(root, "a study", studyKeys)
	if text, ok := c.Text(f["format"]); ok && text != strconv.Itoa(fileFormat) {
		c.Errorf(f["format"].Pos, "format must be %d, not %q", fileFormat, text)
	}
	s := &Study{Seed: c.Number(f["seed"], 0, math.MaxUint64)}
	if name, ok := c.Text(f["name"]); ok {
		s.Name, s.Title = name, name
		if err := CheckName(name); err != nil {
			c.Errorf(f["name"].Pos, "%v", err)
		}
	}
	if title, ok := c.Text(f["title"]); ok {
		s.Title = title
	}

	c.instructions = define(c, f["instructions"], c.instruction)
	c.questionnaires = define(c, f["questionnaires"], c.questionnaire)
	c.trials = define(c, c.Filled(f["trials"]), c.trial)
	shared := c.sharedBindings(f["bindings"])
	for _, t := range c.trials.All() {
		c.shareControls(t, shared)
	}
	c.sessions = define(c, c.Filled(f["sessions"]), c.session)
	c.teams = define(c, c.Filled(f["conditions"]), c.condition)
	s.Debrief = c.debrief(f["debrief"])
	for _, t := range c.teams.All() {
		t.Debrief = cmp.Or(t.Debrief, s.Debrief)
		for _, p := range t.players.All() {
			if p.poses != nil && t.Debrief == nil {
				c.Errorf(p.poses.Pos, "this tells participants something untrue, so the study or this condition needs a debrief")
			}
		}
		s.Conditions = append(s.Conditions, t.Condition)
	}
	intake, sure := c.intake(f["intake"])
	s.Intake = intake

	s.phrases = c.phrases()
	s.Text = c.book(f["language"], f["text"], s.phrases)
	s.Zone = c.timeZone(f["time_zone"])
	s.Enrolment = c.enrolment(f["enrolment"])
	s.Consent = c.consent(f["consent"])
	s.Check = c.check(f["check"])
	s.Assignment = c.assignment(f["assignment"], intake, sure)
	s.Schedule = c.schedule(f["schedule"])
	s.Dropout = c.dropout(f["dropout"])
	s.Pay = c.pay(f["pay"])

	if c.compile() && sure && !c.miscounted {
		c.rehearse(s)
	}
	return s
}
