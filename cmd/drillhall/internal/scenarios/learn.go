package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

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
	var report form.Report
	text := cmp.Or(optional(files, &report, scenario.ImprovisedFile), improvisedHead)
	if err := report.Err(); err != nil {
		return "", nil, 0, err
	}
	for _, q := range answers {
		longer, err := withAnswer(text, q)
		if err != nil {
			return "", nil, 0, err
		} else if longer != text {
			text, added = longer, added+1
		}
	}
	return scenario.ImprovisedFile, []byte(text), added, nil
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

func readAnswers(text string) (root *form.Node, byRole map[string][]scenario.Question, _ error) {
	d := form.Decoder{Report: new(form.Report)}
	root, byRole = form.Parse(d.Report, scenario.ImprovisedFile, "a file of improvised answers", text), map[string][]scenario.Question{}
	if root.Shape != form.Empty {
		parts, _ := d.Entries(root)
		for _, e := range parts {
			var script []scenario.Question
			d.Decode(e.Value, "a script", &script)
			byRole[e.Key.Text] = script
		}
	}
	return root, byRole, d.Err()
}

// withAnswer returns the text as it was if it has the answer already.
func withAnswer(text string, q scenario.Question) (string, error) {
	root, before, err := readAnswers(text)
	q.Ask, q.Answer = strings.Join(strings.Fields(q.Ask), " "), strings.Join(strings.Fields(q.Answer), " ")
	same := func(other scenario.Question) bool { return other.Ask == q.Ask && other.Answer == q.Answer }
	if err != nil || slices.ContainsFunc(before[q.By], same) {
		return text, err
	}
	for n := 1; n == 1 || slices.ContainsFunc(before[q.By], func(other scenario.Question) bool { return other.Topic == q.Topic }); n++ {
		q.Topic = fmt.Sprintf("improvised_%d", n)
	}
	entry := fmt.Sprintf("%s: {ask: %q, answer: %q}", q.Topic, q.Ask, q.Answer) // Go's escapes are among YAML's

	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if len(root.Entries) == 0 {
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "{}" })
	}
	if i := slices.IndexFunc(root.Entries, func(e form.Entry) bool { return e.Key.Text == q.By }); i >= 0 && len(before[q.By]) > 0 {
		part := root.Entries[i]
		lines = slices.Insert(lines, part.Key.Pos.Line, strings.Repeat(" ", part.Value.Entries[0].Key.Pos.Col-1)+entry)
	} else {
		lines = append(lines, q.By+":", "  "+entry)
	}
	text = strings.Join(lines, "\n") + "\n"
	if _, after, err := readAnswers(text); err != nil || !slices.ContainsFunc(after[q.By], same) {
		return "", errors.New(scenario.ImprovisedFile + " needs a line for each role, with an indented line for each answer")
	}
	return text, nil
}
