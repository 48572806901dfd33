// Package group lets one name stand for several roles: those whose names it
// begins, up to a dot, as "allied" does for "allied.3".
package group

import (
	"iter"
	"slices"
	"strings"
)

// parent returns the smallest group that a role or a group is in.
func parent(name string) (string, bool) {
	i := strings.LastIndexByte(name, '.')
	return name[:max(i, 0)], i > 0
}

// Holds reports whether a name is that of a role, or of a group that it is in.
func Holds(name, role string) bool { return role == name || strings.HasPrefix(role, name+".") }

// With returns the groups that some roles are in, and then the roles.
func With(roles []string) []string {
	var groups []string
	for _, role := range roles {
		for name, ok := parent(role); ok; name, ok = parent(name) {
			if !slices.Contains(groups, name) && !slices.Contains(roles, name) {
				groups = append(groups, name)
			}
		}
	}
	return append(groups, roles...)
}

// Find returns what is given for a role itself, or else for its smallest group that has anything.
func Find[V any](given map[string]V, role string) (value V, found bool) {
	for ok := true; ok && !found; role, ok = parent(role) {
		value, found = given[role]
	}
	return value, found
}

// Span names some roles that come in a row.
func Span(first, last string) string {
	if first == last {
		return first
	}
	return first + " to " + last
}

// Alike yields the first and last index of each run of roles that are in one group,
// and whose descriptions differ only in the role's name.
func Alike(roles []string, describe func(i int) string) iter.Seq2[int, int] {
	plain := func(i int) string {
		group, _ := parent(roles[i])
		return group + "\n" + strings.ReplaceAll(describe(i), roles[i], "")
	}
	return func(yield func(first, last int) bool) {
		for first, last := 0, 0; first < len(roles); first = last + 1 {
			like, grouped := plain(first), strings.Contains(roles[first], ".")
			for last = first; grouped && last+1 < len(roles) && plain(last+1) == like; {
				last++
			}
			if !yield(first, last) {
				return
			}
		}
	}
}
