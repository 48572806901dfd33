// Package form reads YAML files as people type them, and reports every mistake in
// one with its line and column.
//
// [Parse] turns text into [Node]s, in which every scalar is still the text that was
// typed. A [Report] reads nodes one by one as values of some type, and a [Decoder]
// fills whole structs from them.
package form

// The limits keep the cost of reading in proportion, whatever is uploaded.
const (
	maxExpandedBytes = 1 << 20 // what a file's aliases add when written out
	maxTokens        = 50_000  // its keys, values and punctuation marks
	maxTabs          = 1000    // tab characters in it
	maxDepth         = 32      // lists and mappings inside one another
	maxWidth         = 1000    // entries in one list or mapping
	MaxKey           = 100     // characters in a key

	MaxMistakes = 500 // that are reported
)
