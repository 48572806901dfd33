package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/scenario"
	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/form"
)

const improvisedHead = "# Answers that role players have improvised. They are part of the script in later runs.\n"

// Learn implements [exercise.World]. It adds lines to the file, so that what the trainer wrote there stays as it is.
func (World) Learn(files fs.FS, path string) (name string, content []byte, added int, _ error) {
	answers, err := improvised(path)
	if err != nil || answers == nil {
		return "", nil, 0, err
	}
	text, added, err := withAnswers(files, answers)
	return scenario.ImprovisedFile, []byte(text), added, err
}

// improvised leaves out those that a branch shares with its parent, which the trainer may have dropped since.
func improvised(path string) (all []scenario.Question, _ error) {
	if _, err := os.Stat(annex.Transcript(path)); errors.Is(err, fs.ErrNotExist) {
		return nil, nil // nobody typed anything
	}
	r, err := open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	for r.Next() {
		for _, e := range r.events() {
			if e.Name == "improvised" && (r.Header.Parent == nil || r.Tick().Tick > r.Header.Parent.Tick) {
				all = append(all, value[scenario.Question](e))
			}
		}
	}
	return all, nil
}

// withAnswers returns a scenario's file of improvised answers, with those of some that its scripts lack.
func withAnswers(files fs.FS, answers []scenario.Question) (text string, added int, _ error) {
	scripts, err := scriptsIn(files)
	if err != nil {
		return "", 0, err
	}
	var report form.Report
	text = cmp.Or(optional(files, &report, scenario.ImprovisedFile), improvisedHead)
	for _, q := range answers {
		q.By, _, _ = strings.Cut(q.By, ".") // the numbered players of a role share its script
		q.Ask, q.Answer = strings.Join(strings.Fields(q.Ask), " "), strings.Join(strings.Fields(q.Answer), " ")
		script := scripts[q.By]
		if slices.ContainsFunc(script, func(other scenario.Question) bool { return other.Ask == q.Ask && other.Answer == q.Answer }) {
			continue
		}
		for n := 1; n == 1 || slices.ContainsFunc(script, func(other scenario.Question) bool { return other.Topic == q.Topic }); n++ {
			q.Topic = fmt.Sprintf("improvised_%d", n)
		}
		text, scripts[q.By], added = withLine(&report, text, q), append(script, q), added+1
	}
	if report.Err() != nil {
		return "", 0, errors.New(scenario.ImprovisedFile + " needs a line for each role, with an indented line for each answer")
	} else if _, err := scriptsIn(amended{files, text}); err != nil {
		return "", 0, fmt.Errorf("it would have had a mistake: %w", err)
	}
	return text, added, nil
}

// scriptsIn returns each role's, with all that has been improvised for it, or else the scenario's first mistake.
func scriptsIn(files fs.FS) (map[string][]scenario.Question, error) {
	var s scenario.Scenario
	if err := s.Load(game.NewFolder(files), scenario.MainFile); err != nil {
		return nil, mistakes(err)[:1]
	}
	byRole := map[string][]scenario.Question{}
	for _, r := range s.Roles {
		byRole[r.ID] = r.Dialogue
	}
	return byRole, nil
}

// withLine writes an answer under its role, indented as the others there are.
func withLine(report *form.Report, text string, q scenario.Question) string {
	roles := form.Parse(report, scenario.ImprovisedFile, "a file of improvised answers", text).Entries
	entry := fmt.Sprintf("%s: {ask: %q, answer: %q}", q.Topic, q.Ask, q.Answer) // Go's escapes are among YAML's

	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if len(roles) == 0 {
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "{}" })
	}
	if i := slices.IndexFunc(roles, func(e form.Entry) bool { return e.Key.Text == q.By }); i >= 0 && len(roles[i].Value.Entries) > 0 {
		lines = slices.Insert(lines, roles[i].Key.Pos.Line, strings.Repeat(" ", roles[i].Value.Entries[0].Key.Pos.Col-1)+entry)
	} else {
		lines = append(lines, q.By+":", "  "+entry)
	}
	return strings.Join(lines, "\n") + "\n"
}

// amended is a scenario's files, with another text for its improvised answers.
type amended struct {
	files fs.FS
	text  string
}

func (a amended) Open(name string) (fs.File, error) {
	if name == scenario.ImprovisedFile {
		return fstest.MapFS{name: {Data: []byte(a.text)}}.Open(name)
	}
	return a.files.Open(name)
}
