package study

import (
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/unicode/norm"
)

// A node is a value in a study file, with aliases and merges resolved. Scalars
// stay the text that was typed, so YAML never guesses that 1.10 is a number
// or that "no" is false.
type node struct {
	pos   pos    // of a scalar itself, and otherwise of its key if it has one
	label string // what messages call it, such as "repeat"
	shape shape

	typed   string // a scalar as it is in the file
	text    string // the same with its accents stored in one way, to match names by
	items   []*node
	entries []entry

	size int // roughly its bytes, with aliases written out
}

type entry struct{ key, value *node }

// A shape is the type of a node, as messages name it.
type shape string

const (
	scalar  shape = "a single value"
	list    shape = "a list"
	mapping shape = "a mapping"
	empty   shape = "empty"
	broken  shape = "broken" // by a mistake that has been reported
)

// A yamlParser turns the text of a file into nodes.
type yamlParser struct {
	*report
	file     string
	anchors  table[*node]
	expanded int // bytes that aliases have added
}

// parse returns the root of a file, which messages call label. It is broken if
// the file is not YAML.
func parse(r *report, file, label, text string) *node {
	p := &yamlParser{report: r, file: file}
	start := pos{file, 1, 1}
	tokens, ok := p.scan(text)
	if !ok {
		return &node{shape: broken}
	}
	if len(tokens) == 0 {
		return &node{pos: start, label: label, shape: empty}
	}
	// The parser would stop at the first duplicate key, so mapping finds them.
	tree, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		at, message := start, err.Error()
		if syntax, ok := errors.AsType[yaml.Error](err); ok {
			at, message = p.pos(syntax.GetToken()), syntax.GetMessage()
		}
		r.errorf(at, "this is not valid YAML (%s); check the indentation and brackets, and put text that holds a colon in quotes", message)
		return &node{shape: broken}
	}
	root := p.node(tree.Docs[0].Body, label)
	if p.expanded > maxExpandedBytes {
		return &node{shape: broken}
	}
	return root
}

func (p *yamlParser) pos(t *token.Token) pos {
	if t == nil || t.Position == nil {
		return pos{p.file, 1, 1}
	}
	return pos{p.file, max(t.Position.Line, 1), max(t.Position.Column, 1)}
}

func (p *yamlParser) node(tree ast.Node, label string) *node {
	n := &node{pos: p.pos(tree.GetToken()), label: label, size: 2}
	switch tree := tree.(type) {
	case *ast.AnchorNode:
		n = p.node(tree.Value, label)
		p.anchors.add(tree.Name.GetToken().Value, n)
	case *ast.AliasNode:
		p.alias(n, tree.Value.GetToken().Value)
	case *ast.MappingKeyNode:
		n = p.node(tree.Value, label)
	case *ast.MappingNode:
		p.mapping(n, tree)
	case *ast.SequenceNode:
		n.shape = list
		for _, value := range tree.Values {
			item := p.node(value, "an item of "+label)
			item.mendClock()
			n.items = append(n.items, item)
			n.size += item.size
		}
	case *ast.NullNode:
		n.shape = empty
	case *ast.LiteralNode:
		n.setScalar(tree.Value.Value)
	case ast.ScalarNode:
		n.setScalar(tree.GetToken().Value)
	default:
		p.errorf(n.pos, "a study file has no use for a YAML %s; if this is text, put it in quotes", tree.Type().YAMLName())
		n.shape = broken
	}
	return n
}

func (n *node) setScalar(typed string) {
	n.shape, n.typed, n.text = scalar, typed, norm.NFC.String(typed)
	n.size += len(typed)
}

// alias makes n a copy of an anchored node. An anchor counts only once its
// value is complete, so nothing can contain itself.
func (p *yamlParser) alias(n *node, name string) {
	n.shape = broken
	target, ok := p.anchors.byName[name]
	if !ok {
		p.unknown(&node{pos: n.pos, text: name}, "* starts an alias, and no earlier value has the anchor", p.anchors.names)
		return
	}
	if p.expanded > maxExpandedBytes {
		return
	}
	if p.expanded += target.size; p.expanded > maxExpandedBytes {
		p.errorf(n.pos, "aliases can add up to %d KiB to a study file when they are written out", maxExpandedBytes>>10)
		return
	}
	at, label := n.pos, n.label
	*n = *target
	n.pos, n.label = at, label
}

func (p *yamlParser) mapping(n *node, tree *ast.MappingNode) {
	n.shape = mapping
	if !tree.IsFlowStyle && len(tree.Values) > 0 {
		n.pos = p.pos(tree.Values[0].Key.GetToken())
	}
	own := map[string]*node{}
	var merged *node
	var mergeAt int
	for _, pair := range tree.Values {
		key := p.node(pair.Key, "a key")
		value := p.node(pair.Value, key.text)
		if last := len(n.entries) - 1; last >= 0 && value.shape == empty && n.entries[last].value.takeDecimals(key) {
			continue
		}
		if value.shape != scalar {
			value.pos = key.pos
		}
		n.size += key.size + value.size
		switch first := own[key.text]; {
		case !p.is(key, scalar):
			n.shape = broken
		case first != nil:
			p.twice(key, first)
		case pair.Key.IsMergeKey():
			own[key.text], merged, mergeAt = key, value, len(n.entries)
		default:
			own[key.text] = key
			n.entries = append(n.entries, entry{key, value})
		}
	}
	if merged != nil {
		entries, ok := p.merge(merged, own)
		if n.entries = slices.Insert(n.entries, mergeAt, entries...); !ok {
			n.shape = broken
		}
	}
}

// takeDecimals mends {a: 0,15}, which YAML reads as a of 0 and then the key 15.
func (n *node) takeDecimals(key *node) bool {
	if !n.adjoins(key) || !digits(strings.TrimPrefix(n.text, "-")) || !digits(key.text) {
		return false
	}
	n.setScalar(n.text + "," + key.text)
	return true
}

// mendClock mends an item of {at: [14:30]}, which the lexer takes for a mapping.
func (n *node) mendClock() {
	if len(n.entries) != 1 {
		return
	}
	if hours, rest := n.entries[0].key, n.entries[0].value; digits(hours.text) && hours.adjoins(rest) {
		n.pos, n.entries = hours.pos, nil
		n.setScalar(hours.text + ":" + rest.text)
	}
}

// adjoins reports whether just one character lies between two scalars.
func (n *node) adjoins(next *node) bool {
	return next.pos == pos{n.pos.file, n.pos.line, n.pos.col + len(n.text) + 1}
}

func digits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// merge returns the entries that "<<: from" adds to a mapping with the given
// keys. Where it lists several mappings, earlier ones win.
func (p *yamlParser) merge(from *node, have map[string]*node) (entries []entry, ok bool) {
	for _, source := range from.oneOrMore() {
		if !p.is(source, mapping) {
			return nil, false
		}
		for _, e := range source.entries {
			if have[e.key.text] == nil {
				have[e.key.text] = e.key
				entries = append(entries, e)
			}
		}
	}
	return entries, true
}
