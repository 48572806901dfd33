package form

import (
	"errors"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/blame"
	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/unicode/norm"
)

// A Node is a value in a file, with aliases and merges resolved. Scalars
// stay the text that was typed, so YAML never guesses that 1.10 is a number
// or that "no" is false.
type Node struct {
	Pos   blame.Pos // of a scalar itself, and otherwise of its key if it has one
	Label string    // what messages call it, such as "repeat"
	Shape Shape

	Typed   string // a scalar as it is in the file
	Text    string // the same with its accents stored in one way, to match names by
	Items   []*Node
	Entries []Entry

	Block bool // a scalar starts on the next line, after | or >

	size int // roughly its bytes, with aliases written out
}

// An Entry is one of a mapping's.
type Entry struct{ Key, Value *Node }

// A Shape is the type of a node, as messages name it.
type Shape string

// The shapes.
const (
	Scalar  Shape = "a single value"
	List    Shape = "a list"
	Mapping Shape = "a mapping"
	Empty   Shape = "empty"
	Broken  Shape = "broken" // by a mistake that has been reported
)

// A yamlParser turns the text of a file into nodes.
type yamlParser struct {
	*Report
	file, label string
	anchors     Table[*Node]
	expanded    int // bytes that aliases have added
}

// Parse returns the root of a file, which messages call label. It is broken if
// the file is not YAML.
func Parse(r *Report, file, label, text string) *Node {
	p := &yamlParser{Report: r, file: file, label: label}
	start := blame.Top(file)
	tokens, ok := p.scan(text)
	if !ok {
		return &Node{Shape: Broken}
	}
	if len(tokens) == 0 {
		return &Node{Pos: start, Label: label, Shape: Empty}
	}
	// The parser would stop at the first duplicate key, so mapping finds them.
	tree, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		at, message := start, err.Error()
		if syntax, ok := errors.AsType[yaml.Error](err); ok {
			at, message = p.pos(syntax.GetToken()), syntax.GetMessage()
		}
		r.Errorf(at, "this is not valid YAML (%s); check the indentation and brackets, and put text that holds a colon in quotes", message)
		return &Node{Shape: Broken}
	}
	root := p.node(tree.Docs[0].Body, label)
	if p.expanded > maxExpandedBytes {
		return &Node{Shape: Broken}
	}
	return root
}

func (p *yamlParser) pos(t *token.Token) blame.Pos {
	if t == nil || t.Position == nil {
		return blame.Top(p.file)
	}
	return blame.Pos{File: p.file, Line: max(t.Position.Line, 1), Col: max(t.Position.Column, 1)}
}

func (p *yamlParser) node(tree ast.Node, label string) *Node {
	n := &Node{Pos: p.pos(tree.GetToken()), Label: label, size: 2}
	switch tree := tree.(type) {
	case *ast.AnchorNode:
		n = p.node(tree.Value, label)
		p.anchors.Add(tree.Name.GetToken().Value, n)
	case *ast.AliasNode:
		p.alias(n, tree.Value.GetToken().Value)
	case *ast.MappingKeyNode:
		n = p.node(tree.Value, label)
	case *ast.MappingNode:
		p.mapping(n, tree)
	case *ast.SequenceNode:
		n.Shape = List
		for _, value := range tree.Values {
			item := p.node(value, "an item of "+label)
			item.mendClock()
			n.Items = append(n.Items, item)
			n.size += item.size
		}
	case *ast.NullNode:
		n.Shape = Empty
	case *ast.LiteralNode:
		n.SetScalar(tree.Value.Value)
		n.Block = true
	case ast.ScalarNode:
		n.SetScalar(tree.GetToken().Value)
	default:
		p.Errorf(n.Pos, "%s has no use for a YAML %s; if this is text, put it in quotes", p.label, tree.Type().YAMLName())
		n.Shape = Broken
	}
	return n
}

// SetScalar makes n one.
func (n *Node) SetScalar(typed string) {
	n.Shape, n.Typed, n.Text = Scalar, typed, norm.NFC.String(typed)
	n.size += len(typed)
}

// alias makes n a copy of an anchored node. An anchor counts only once its
// value is complete, so nothing can contain itself.
func (p *yamlParser) alias(n *Node, name string) {
	n.Shape = Broken
	target, ok := p.anchors.ByName[name]
	if !ok {
		p.Unknown(&Node{Pos: n.Pos, Text: name}, "* starts an alias, and no earlier value has the anchor", p.anchors.Names)
		return
	}
	if p.expanded > maxExpandedBytes {
		return
	}
	if p.expanded += target.size; p.expanded > maxExpandedBytes {
		p.Errorf(n.Pos, "aliases can add up to %d KiB to %s when they are written out", maxExpandedBytes>>10, p.label)
		return
	}
	at, label := n.Pos, n.Label
	*n = *target
	n.Pos, n.Label = at, label
}

func (p *yamlParser) mapping(n *Node, tree *ast.MappingNode) {
	n.Shape = Mapping
	if !tree.IsFlowStyle && len(tree.Values) > 0 {
		n.Pos = p.pos(tree.Values[0].Key.GetToken())
	}
	own := map[string]*Node{}
	var merged *Node
	var mergeAt int
	for _, pair := range tree.Values {
		key := p.node(pair.Key, "a key")
		value := p.node(pair.Value, key.Text)
		if last := len(n.Entries) - 1; last >= 0 && value.Shape == Empty && n.Entries[last].Value.takeDecimals(key) {
			continue
		}
		if value.Shape != Scalar {
			value.Pos = key.Pos
		}
		n.size += key.size + value.size
		switch first := own[key.Text]; {
		case !p.Is(key, Scalar):
			n.Shape = Broken
		case first != nil:
			p.Twice(key, first)
		case pair.Key.IsMergeKey():
			own[key.Text], merged, mergeAt = key, value, len(n.Entries)
		default:
			own[key.Text] = key
			n.Entries = append(n.Entries, Entry{key, value})
		}
	}
	if merged != nil {
		entries, ok := p.merge(merged, own)
		if n.Entries = slices.Insert(n.Entries, mergeAt, entries...); !ok {
			n.Shape = Broken
		}
	}
}

// takeDecimals mends {a: 0,15}, which YAML reads as a of 0 and then the key 15.
func (n *Node) takeDecimals(key *Node) bool {
	if !n.adjoins(key) || !digits(strings.TrimPrefix(n.Text, "-")) || !digits(key.Text) {
		return false
	}
	n.SetScalar(n.Text + "," + key.Text)
	return true
}

// mendClock mends an item of {at: [14:30]}, which the lexer takes for a mapping.
func (n *Node) mendClock() {
	if len(n.Entries) != 1 {
		return
	}
	if hours, rest := n.Entries[0].Key, n.Entries[0].Value; digits(hours.Text) && hours.adjoins(rest) {
		n.Pos, n.Entries = hours.Pos, nil
		n.SetScalar(hours.Text + ":" + rest.Text)
	}
}

// adjoins reports whether just one character lies between two scalars.
func (n *Node) adjoins(next *Node) bool {
	return next.Pos == blame.Pos{File: n.Pos.File, Line: n.Pos.Line, Col: n.Pos.Col + len(n.Text) + 1}
}

func digits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// merge returns the entries that "<<: from" adds to a mapping with the given
// keys. Where it lists several mappings, earlier ones win.
func (p *yamlParser) merge(from *Node, have map[string]*Node) (entries []Entry, ok bool) {
	for _, source := range from.OneOrMore() {
		if !p.Is(source, Mapping) {
			return nil, false
		}
		for _, e := range source.Entries {
			if have[e.Key.Text] == nil {
				have[e.Key.Text] = e.Key
				entries = append(entries, e)
			}
		}
	}
	return entries, true
}
