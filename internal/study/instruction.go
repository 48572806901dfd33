package study

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

var instructionKeys = keys{optional: []string{"text", "file"}}

// A page is the Markdown of an instruction.
type page struct {
	text string
	dir  string // that its images are relative to

	// find returns the place of target, which is at about offset in text.
	find func(offset int, target string) pos
}

func (c *checker) instruction(name string, n *node) *Instruction {
	const what = "an instruction"
	return &Instruction{Name: name, HTML: c.markdown(n, what, c.fields(n, what, instructionKeys))}
}

// markdown renders the "text" or "file" among the fields f of n.
func (c *checker) markdown(n *node, what string, f map[string]*node) string {
	var p *page
	switch c.oneOf(n, what, f, instructionKeys.optional) {
	case "text":
		p = c.inlinePage(f["text"])
	case "file":
		p = c.filePage(f["file"])
	}
	if p == nil || c.pagesBytes > maxPagesBytes {
		return ""
	}
	if len(p.text) > maxPageBytes {
		c.errorf(n.pos, "%s", pageTooLarge)
		return ""
	}
	if c.pagesBytes += len(p.text); c.pagesBytes > maxPagesBytes {
		c.errorf(n.pos, "a study's instructions can be up to %d KiB in all", maxPagesBytes>>10)
		return ""
	}
	html, err := c.render(p)
	if err != nil {
		c.errorf(n.pos, "%v", err)
	}
	return html
}

var pageTooLarge = fmt.Sprintf("an instruction can be up to %d KiB; divide this one", maxPageBytes>>10)

func (c *checker) inlinePage(n *node) *page {
	if !c.is(n, scalar) {
		return nil
	}
	// YAML folds and unindents text, so offsets in it say little about the file.
	find := func(_ int, target string) pos {
		lines := strings.SplitAfterN(c.source, "\n", n.pos.line)
		rest := lines[len(lines)-1]
		if i := strings.Index(rest, target); i >= 0 && target != "" {
			return posAt(n.pos.file, c.source, len(c.source)-len(rest)+i)
		}
		return n.pos
	}
	return &page{text: n.typed, dir: ".", find: find}
}

func (c *checker) filePage(n *node) *page {
	name, text, ok := c.readText(n, 2*maxPageBytes+2, pageTooLarge) // as UTF-16
	if !ok {
		return nil
	}
	file := c.folder.shown(name)
	find := func(offset int, target string) pos {
		return posAt(file, text, offset+max(strings.Index(text[offset:], target), 0))
	}
	return &page{text: text, dir: path.Dir(name), find: find}
}

// debrief reads the name of the instruction that ends a study.
func (c *checker) debrief(n *node) *Instruction {
	in, _ := c.instructions.find(&c.report, n, "there is no instruction")
	return in
}

// pages reads a list of the names of instructions.
func (c *checker) pages(n *node) []*Instruction {
	items, _ := c.items(n)
	if len(items) > maxPages {
		c.errorf(n.pos, "a list of instructions can have up to %d", maxPages)
		return nil
	}
	var pages []*Instruction
	for _, item := range items {
		if in, ok := c.instructions.find(&c.report, item, "there is no instruction"); ok {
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
