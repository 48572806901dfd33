package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	tree := os.DirFS("../..")
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`\]\(([^):]*?)(#[^)]*)?\)`)
	heading, mark := regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\pL\d _-]`)
	anchors := func(page string) (all []string) {
		text, _ := fs.ReadFile(tree, page) // if it is missing, so are they
		for _, h := range heading.FindAllStringSubmatch(string(text), -1) {
			all = append(all, "#"+strings.ReplaceAll(mark.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
		}
		return all
	}
	top, _ := fs.Glob(tree, "*.md")
	docs, _ := fs.Glob(tree, "docs/*.md")
	linked := map[string]bool{}
	for _, page := range append(top, docs...) {
		text, err := fs.ReadFile(tree, page)
		must(t, err)
		for _, to := range link.FindAllStringSubmatch(code.ReplaceAllString(string(text), ""), -1) {
			target := page
			if to[1] != "" {
				target = path.Join(path.Dir(page), to[1])
			}
			if _, err := fs.Stat(tree, target); err != nil || to[2] != "" && !slices.Contains(anchors(target), to[2]) {
				t.Errorf("%s links to %s%s", page, to[1], to[2])
			}
			linked[target] = linked[target] || page == "README.md"
		}
	}
	for _, page := range docs {
		if !linked[page] {
			t.Errorf("the README does not list %s", page)
		}
	}
}
