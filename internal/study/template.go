package study

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/goccy/go-yaml"
)

// Each protocol is a file of templates/, and shared*.yaml define the passages
// that they have in common. What comes out is one whole study.
//
//go:embed templates
var templateFiles embed.FS

// A Template is a working study to start from.
type Template struct {
	Name string
	Doc  string
}

// Templates lists them all. The first is the default.
func Templates() []Template {
	return []Template{
		{"starter", "a small study, from which to learn the file"},
		{"standard", "ten sessions alone, of eight practices and two tests"},
		{"aim-dyad", "two people share a ship, against training alone"},
		{"agent-partner", "an agent shares the ship, against training alone"},
		{"coached", "a built-in coach advises in practice, against training alone"},
		{"emphasis-change", "favouring one score at a time, against Total"},
		{"part-task", "practising each skill first, against the whole game"},
		{"driving-static", "driving past 1 to 15 obstacles that stand still"},
		{"driving-mobile", "driving past 1 to 6 that move, to find each person's limit"},
		{"driving-speed", "driving past 2 to 8 obstacles, at five speeds"},
		{"scenario", "an exercise in 3D and on a plan, in counterbalanced order"},
	}
}

// DescribeTemplates lists them for a terminal, on an indented line each.
func DescribeTemplates() string {
	var b strings.Builder
	for _, t := range Templates() {
		fmt.Fprintf(&b, "\n  %-16s %s", t.Name, t.Doc)
	}
	return b.String()
}

// Start returns the text of a study with the given name, from a template, or
// from the default for "".
func Start(name, from string) ([]byte, error) {
	if err := CheckName(name); err != nil {
		return nil, err
	}
	from = cmp.Or(from, Templates()[0].Name)
	if !slices.ContainsFunc(Templates(), func(t Template) bool { return t.Name == from }) {
		return nil, fmt.Errorf("there is no template %.70q; choose from:%s", from, DescribeTemplates())
	}
	quoted, err := yaml.Marshal(name) // if YAML would misread it
	if err != nil {
		return nil, fmt.Errorf("writing the study's name: %w", err)
	}
	var text bytes.Buffer
	t, err := template.ParseFS(templateFiles, "templates/"+from+".yaml", "templates/shared*.yaml")
	if err == nil {
		err = t.Execute(&text, string(bytes.TrimSpace(quoted)))
	}
	return text.Bytes(), err
}
