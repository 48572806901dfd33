package study

import (
	"fmt"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/recording"
)

// newMarkdown returns CommonMark with tables, but with no parsers for HTML. A
// tag is then text like any other, and "press <Space>" keeps its last word.
func newMarkdown() goldmark.Markdown {
	isHTML := func(p util.PrioritizedValue) bool {
		return p.Value == parser.NewHTMLBlockParser() || p.Value == parser.NewRawHTMLParser()
	}
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(slices.DeleteFunc(parser.DefaultBlockParsers(), isHTML)...),
			parser.WithInlineParsers(slices.DeleteFunc(parser.DefaultInlineParsers(), isHTML)...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		// A content security policy would block alignment by style attributes.
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
	)
}

var errPageTooComplex = fmt.Errorf("this instruction would make too large a page (the limits are %d KiB of HTML and %d table cells); divide it", maxHTMLBytes>>10, maxCells)

// render returns a page as HTML, and freezes its images and videos.
func (c *checker) render(p *page) (string, error) {
	if cells(p.text) > maxCells {
		return "", errPageTooComplex
	}
	md, source := newMarkdown(), []byte(p.text)
	doc := md.Parser().Parse(text.NewReader(source))

	// One long address can be referred to many times, so they are summed first.
	nodes, size := descendants(nil, doc), 0
	for _, n := range nodes {
		switch n := n.(type) {
		case *ast.Image:
			size += len(n.Destination) + len(n.Title)
		case *ast.Link:
			size += len(n.Destination) + len(n.Title)
		}
	}
	if size > maxHTMLBytes {
		return "", errPageTooComplex
	}

	for _, n := range nodes {
		switch n := n.(type) {
		case *ast.Image:
			c.image(p, n, source)
		case *ast.Link:
			c.link(p, n, string(n.Destination))
		case *ast.AutoLink:
			if n.AutoLinkType == ast.AutoLinkURL {
				c.link(p, n, string(n.URL(source)))
			}
		}
	}
	var out strings.Builder
	if err := md.Renderer().Render(&out, source, doc); err != nil {
		return "", fmt.Errorf("rendering this instruction: %w", err)
	}
	if out.Len() > maxHTMLBytes {
		return "", errPageTooComplex
	}
	return out.String(), nil
}

// cells returns the most table cells that text could make. Short rows are
// padded, so that can be far more than it has characters.
func cells(text string) int {
	total, columns := 0, 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			columns = 0
		}
		columns = max(columns, strings.Count(line, "|"))
		total += columns
	}
	return total
}

// descendants appends all the nodes below n, in the order of the text.
func descendants(nodes []ast.Node, n ast.Node) []ast.Node {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		nodes = descendants(append(nodes, child), child)
	}
	return nodes
}

// place returns where the node n has the address target.
func (p *page) place(n ast.Node, target string) blame.Pos {
	return p.find(min(max(n.Pos(), 0), len(p.text)), target)
}

var safeLink = regexp.MustCompile(`^(?i:https?://|mailto:)`)

// link makes a link open in a new tab, so that following it does not take a
// person away from a waiting team.
func (c *checker) link(p *page, n ast.Node, target string) {
	if !safeLink.MatchString(target) && !c.Full() {
		c.Errorf(p.place(n, target), "cannot link to %.80q: a link starts with https://, http:// or mailto:", target)
	}
	n.SetAttributeString("target", "_blank")
	n.SetAttributeString("rel", "noopener noreferrer")
}

// image points an image at its frozen copy, or replaces it with a video or a
// demonstration.
func (c *checker) image(p *page, n *ast.Image, source []byte) {
	if c.Full() {
		return
	}
	target := string(n.Destination)
	name, err := c.freeze(p.dir, string(util.UnescapePunctuations(n.Destination)))
	if err != nil {
		c.Errorf(p.place(n, target), "cannot show %.80q: %v", target, err)
		return
	}
	url, label := "media/"+name, html.EscapeString(caption(n, source))
	switch {
	case strings.HasSuffix(name, recording.Ext):
		replace(n, `<span class="demonstration" data-demonstration="`+name+`" data-caption="`+label+`"></span>`)
	case !slices.Contains(videos, path.Ext(name)):
		n.Destination = []byte(url)
	case label == "":
		replace(n, `<video controls src="`+url+`"></video>`)
	default:
		replace(n, `<video controls src="`+url+`" aria-label="`+label+`"></video>`)
	}
}

func caption(n *ast.Image, source []byte) string {
	var label []byte
	for _, child := range descendants(nil, n) {
		if t, ok := child.(*ast.Text); ok {
			label = append(label, t.Value(source)...)
			if t.SoftLineBreak() {
				label = append(label, ' ')
			}
		}
	}
	return html.UnescapeString(string(util.UnescapePunctuations(label)))
}

func replace(n ast.Node, html string) {
	raw := ast.NewString([]byte(html))
	raw.SetCode(true) // written as it is
	n.Parent().ReplaceChild(n.Parent(), n, raw)
}
