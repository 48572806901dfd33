package study

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/url"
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
	in := &Instruction{Name: name}
	var p *page
	switch f := c.fields(n, "an instruction", instructionKeys); {
	case f["text"] != nil && f["file"] != nil:
		if f["text"].shape != broken && f["file"].shape != broken {
			c.errorf(n.pos, "an instruction has text or file, not both")
		}
	case f["text"] != nil:
		p = c.inlinePage(f["text"])
	case f["file"] != nil:
		p = c.filePage(f["file"])
	case len(n.entries) == 0: // or else it has an unknown key
		c.errorf(n.pos, `an instruction needs the key "text" or "file"`)
	}
	if p == nil || c.pagesBytes > maxPagesBytes {
		return in
	}
	if len(p.text) > maxPageBytes {
		c.pageTooLarge(n)
		return in
	}
	if c.pagesBytes += len(p.text); c.pagesBytes > maxPagesBytes {
		c.errorf(n.pos, "a study's instructions can be up to %d KiB in all", maxPagesBytes>>10)
		return in
	}
	var err error
	if in.HTML, err = c.render(p); err != nil {
		c.errorf(n.pos, "%v", err)
	}
	return in
}

func (c *checker) pageTooLarge(n *node) {
	c.errorf(n.pos, "an instruction can be up to %d KiB; divide this one", maxPageBytes>>10)
}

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
	ref, ok := c.text(n)
	if !ok {
		return nil
	}
	var data []byte
	name, err := locate(".", ref)
	if err == nil {
		data, err = c.folder.read(name, 2*maxPageBytes+2) // as UTF-16
	}
	if errors.Is(err, errTooLarge) {
		c.pageTooLarge(n)
		return nil
	} else if err != nil {
		c.errorf(n.pos, "cannot read %q: %v", ref, err)
		return nil
	}
	file := c.folder.shown(name)
	text, ok := c.decode(file, data)
	if !ok {
		return nil
	}
	if strings.TrimSpace(text) == "" {
		c.errorf(n.pos, "%q is empty", ref)
		return nil
	}
	find := func(offset int, target string) pos {
		return posAt(file, text, offset+max(strings.Index(text[offset:], target), 0))
	}
	return &page{text: text, dir: path.Dir(name), find: find}
}

// isVideo has an entry for each extension that a page can show.
var isVideo = map[string]bool{
	".png": false, ".jpg": false, ".jpeg": false, ".gif": false, ".webp": false, ".svg": false,
	".mp4": true, ".webm": true,
}

// freeze adds an image or video to the study's media, and returns its URL.
func (c *checker) freeze(dir, ref string) (string, error) {
	if strings.HasPrefix(ref, "//") || strings.Contains(ref, "://") {
		return "", errors.New("pages make no request to another site; save it in the study's folder, and give its relative path")
	}
	if unescaped, err := url.PathUnescape(ref); err == nil {
		ref = unescaped
	}
	name, err := locate(dir, ref)
	if err != nil {
		return "", err
	}
	if frozen, ok := c.urls[name]; ok {
		return frozen, nil
	}
	ext := strings.ToLower(path.Ext(name))
	if _, ok := isVideo[ext]; !ok {
		return "", fmt.Errorf("its name must end in one of: %s", strings.Join(slices.Sorted(maps.Keys(isVideo)), ", "))
	}
	data, err := c.folder.read(name, maxMediaBytes-c.mediaBytes)
	switch {
	case errors.Is(err, errTooLarge):
		return "", fmt.Errorf("a study's images and videos can be up to %d MiB in all", maxMediaBytes>>20)
	case err != nil:
		return "", err
	case len(data) == 0:
		return "", errors.New("it is empty")
	}
	c.mediaBytes += len(data)
	sum := sha256.Sum256(data)
	id := fmt.Sprintf("%x%s", sum[:16], ext)
	c.media[id], c.urls[name] = data, "media/"+id
	return c.urls[name], nil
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
