package tournament

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/drillhall/drillhall/internal/asl"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// downloads are how course systems name what was handed in: Moodle, Blackboard and Canvas.
var downloads = []*regexp.Regexp{
	regexp.MustCompile(`^(?P<who>.+?)_(?P<number>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)$`),
	regexp.MustCompile(`^.+_(?P<who>[^_]+)_attempt_\d{4}(?:-\d\d){5}_?(?P<file>.*)$`),
	regexp.MustCompile(`^(?P<who>[^_]+)_(?:LATE_)?(?P<number>\d{3,})_\d{4,}_(?P<file>.+?)(?:-\d+)?(?P<ext>\.\w+)$`),
}

// A handIn is one entry of the folder of teams.
type handIn struct {
	who, number string
	file        string // the name that its writer gave it
}

func handInOf(name string, isDir bool) handIn {
	name = norm.NFC.String(textOf([]byte(name)))
	for _, form := range downloads {
		if m := form.FindStringSubmatchIndex(name); m != nil {
			part := func(template string) string { return string(form.ExpandString(nil, template, name, m)) }
			return handIn{part("$who"), part("$number"), part("${file}${ext}")}
		}
	}
	if isDir {
		return handIn{who: name}
	}
	return handIn{who: strings.TrimSuffix(name, path.Ext(name)), file: name}
}

// findTeams reads a folder or a zip file of them, and lists the files that are no team's.
func findTeams(root string) (teams []*Team, skipped []string, _ error) {
	from, closeSource, err := openSource(root)
	if err != nil {
		return nil, nil, err
	}
	defer closeSource()
	entries, err := visible(from, ".")
	if err == nil && len(entries) == 1 && entries[0].IsDir() && from.dir == "" { // the folder that was zipped
		if from.FS, err = fs.Sub(from.FS, entries[0].Name()); err == nil {
			entries, err = visible(from, ".")
		}
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", root, err)
	}

	bundles, owners := map[*Team]*Bundle{}, map[handIn]*Team{}
	for _, entry := range entries {
		info, err := fs.Stat(from, entry.Name()) // the teacher's own links are followed
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", root, err)
		}
		h := handInOf(entry.Name(), info.IsDir())
		loose := !info.IsDir() && h.file == entry.Name()
		if loose && isTeamsOwn(from, h.file) && !slices.ContainsFunc(entries, fs.DirEntry.IsDir) && from.dir != "" {
			return []*Team{named(readTeam(root))}, nil, nil
		} else if loose && (h.file == asl.ActionsFile || !slices.Contains(slices.Concat(programExts, unreadExts, []string{".zip"}), extOf(h.file))) {
			skipped = append(skipped, h.file)
			continue
		}
		owner := handIn{who: h.who, number: h.number}
		if owners[owner] == nil {
			team := &Team{Name: h.who, number: h.number}
			teams, owners[owner], bundles[team] = append(teams, team), team, new(Bundle)
		}
		if team := owners[owner]; team.Unread == "" {
			if err := bundles[team].addFrom(from, entry.Name(), h.file); err != nil {
				team.Unread = err.Error()
			}
		}
	}
	for _, team := range teams {
		if team.Unread == "" {
			bundles[team].fill(team)
		}
	}
	tellApart(teams)
	return teams, skipped, nil
}

// isTeamsOwn reports whether a file shows that its folder is one team's, and not a folder of teams.
func isTeamsOwn(from source, name string) bool {
	if extOf(name) != ".json" {
		return name == asl.ActionsFile
	}
	text, _ := fs.ReadFile(from, name)
	return strings.Contains(string(text), `"rank"`)
}

func openSource(root string) (_ source, closeSource func(), _ error) {
	if info, err := os.Stat(root); err != nil {
		return source{}, nil, err
	} else if info.IsDir() {
		dir, err := filepath.Abs(root)
		return source{os.DirFS(root), dir}, func() {}, err
	}
	archive, err := zip.OpenReader(root)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return source{}, nil, fmt.Errorf("%s is neither a folder nor a zip file: %w", root, err)
	}
	for _, f := range archive.File {
		f.Name = zipName(f)
	}
	return source{FS: archive}, func() { _ = archive.Close() }, nil // only read
}

// visible leaves out clutter, and folders of results.
func visible(from fs.FS, dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(from, dir)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		_, err := fs.Stat(from, path.Join(e.Name(), markerFile))
		return isClutter(e.Name()) || err == nil
	}), err
}

// readTeam reads one from its file or folder.
func readTeam(name string) *Team {
	whole, err := filepath.Abs(name)
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(whole)
	}
	if err != nil {
		return &Team{Name: name, Unread: fmt.Sprintf("there is no file or folder %s", filepath.Base(name))}
	}
	var b Bundle
	h := handInOf(info.Name(), info.IsDir())
	team := &Team{Name: h.who}
	if err := b.addFrom(source{os.DirFS(filepath.Dir(whole)), filepath.Dir(whole)}, info.Name(), h.file); err != nil {
		team.Unread = err.Error()
	} else {
		b.fill(team)
	}
	return team
}

func named(team *Team) *Team {
	team.ID = slug(team.Name)
	return team
}

// tellApart gives each an ID, and those that share a name their number in the course system.
func tellApart(teams []*Team) {
	sharing, taken := map[string]int{}, map[string]bool{}
	for _, team := range teams {
		sharing[slug(team.Name)]++
	}
	for _, team := range teams {
		if sharing[slug(team.Name)] > 1 && team.number != "" {
			team.Name += " (" + team.number + ")"
		}
		team.ID = slug(team.Name)
		for n := 2; taken[team.ID]; n++ {
			team.ID = fmt.Sprintf("%s-%d", slug(team.Name), n)
		}
		taken[team.ID] = true
	}
}

// words returns those of a name, in lower case, at one width and without accents.
func words(name string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(width.Fold.String(name)))
	return strings.FieldsFunc(norm.NFC.String(plain), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// slug makes a name fit for a file or an address.
func slug(name string) string {
	const longest = 40
	return cmp.Or(fmt.Sprintf("%.*s", longest, strings.Join(words(name), "-")), "team")
}
