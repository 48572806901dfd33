// Package choice words the refusal of a name that is not on a list, so that
// every part of the program says it in the same way.
package choice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Hint returns the end of a message about the unknown name got: the nearest
// valid name if one is near enough to be a slip, and then all of them.
//
//	did you mean "gunner"? choose from: pilot, gunner
func Hint(got string, valid []string) string {
	if len(valid) == 0 {
		return "there are none"
	}
	list := "choose from: " + strings.Join(valid, ", ")
	if near := Nearest(got, valid); near != "" {
		return fmt.Sprintf("did you mean %q? %s", near, list)
	}
	return list
}

// Nearest returns the valid name that got is likely to be a slip for, or "".
func Nearest(got string, valid []string) string {
	const longestName = 100 // distances cost the product of the lengths
	if len(got) > longestName {
		return ""
	}
	best, limit := "", min(len(got)/3, 3)+1
	for _, name := range valid {
		if d := distance(strings.ToLower(got), strings.ToLower(name)); d < limit {
			best, limit = name, d
		}
	}
	return best
}

// distance counts edits, and two letters that have changed places as one.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return d
}

// Names returns the name of each item.
func Names[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

// Find returns the item with the given name. Otherwise its error is missing,
// such as "there is no game", followed by the name and a [Hint].
func Find[T any](items []T, nameOf func(T) string, name, missing string) (T, error) {
	for _, item := range items {
		if nameOf(item) == name {
			return item, nil
		}
	}
	var none T
	return none, fmt.Errorf("%s %q; %s", missing, name, Hint(name, Names(items, nameOf)))
}
