package study

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/form"
)

var instructionKeys = form.Keys{Optional: []string{"text", "file"}}

// A page is the Markdown of an instruction.
type page struct {
	text string
	dir  string // that its images are relative to

	// find returns the place of target, which is at about offset in text.
	find func(offset int, target string) blame.Pos
}

func (c *checker) instruction(name string, n *form.Node) *Instruction {
	const what = "an instruction"
	return &Instruction{Name: name, HTML: c.markdown(n, what, c.Fields(n, what, instructionKeys))}
}

// markdown renders the "text" or "file" among the fields f of n.
func (c *checker) markdown(n *form.Node, what string, f map[string]*form.Node) string {
	var p *page
	switch c.OneOf(n, what, f, instructionKeys.Optional) {
	case "text":
		p = c.inlinePage(f["text"])
	case "file":
		p = c.filePage(f["file"])
	}
	if p == nil || c.pagesBytes > maxPagesBytes {
		return ""
	}
	if len(p.text) > maxPageBytes {
		c.Errorf(n.Pos, "%s", pageTooLarge)
		return ""
	}
	if c.pagesBytes += len(p.text); c.pagesBytes > maxPagesBytes {
		c.Errorf(n.Pos, "a study's instructions can be up to %d KiB in all", maxPagesBytes>>10)
		return ""
	}
	html, err := c.render(p)
	if err != nil {
		c.Errorf(n.Pos, "%v", err)
	}
	return html
}

var pageTooLarge = fmt.Sprintf("an instruction can be up to %d KiB; divide this one", maxPageBytes>>10)

func (c *checker) inlinePage(n *form.Node) *page {
	if !c.Is(n, form.Scalar) {
		return nil
	}
	// YAML folds and unindents text, so offsets in it say little about the file.
	find := func(_ int, target string) blame.Pos {
		lines := strings.SplitAfterN(c.source, "\n", n.Pos.Line)
		rest := lines[len(lines)-1]
		if i := strings.Index(rest, target); i >= 0 && target != "" {
			return blame.Offset(n.Pos.File, c.source, len(c.source)-len(rest)+i)
		}
		return n.Pos
	}
	return &page{text: n.Typed, dir: ".", find: find}
}

func (c *checker) filePage(n *form.Node) *page {
	name, text, ok := c.readText(n, 2*maxPageBytes+2, pageTooLarge) // as UTF-16
	if !ok {
		return nil
	}
	file := c.folder.shown(name)
	find := func(offset int, target string) blame.Pos {
		return blame.Offset(file, text, offset+max(strings.Index(text[offset:], target), 0))
	}
	return &page{text: text, dir: path.Dir(name), find: find}
}

// debrief reads the name of the instruction that ends a study.
func (c *checker) debrief(n *form.Node) *Instruction {
	in, _ := c.instructions.Find(&c.Report, n, "there is no instruction")
	return in
}

// pages reads a list of the names of instructions.
func (c *checker) pages(n *form.Node) []*Instruction {
	items, _ := c.Items(n)
	if len(items) > maxPages {
		c.Errorf(n.Pos, "a list of instructions can have up to %d", maxPages)
		return nil
	}
	var pages []*Instruction
	for _, item := range items {
		if in, ok := c.instructions.Find(&c.Report, item, "there is no instruction"); ok {
			pages = append(pages, in)
		}
	}
	return pages
}

// joinPages returns the instructions of all the lists in order, each once.
func joinPages(lists ...[]*Instruction) []*Instruction {
	var joined []*Instruction
	for _, in := range slices.Concat(lists...) {
		if !slices.Contains(joined, in) {
			joined = append(joined, in)
		}
	}
	return slices.Clip(joined)
}
