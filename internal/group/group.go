// Package group lets one name stand for several roles: those whose names it
// begins, up to a dot, as "allied" does for "allied.3".
package group

import (
	"slices"
	"strings"
)

// parent returns the smallest group that a role or a group is in.
func parent(name string) (string, bool) {
	i := strings.LastIndexByte(name, '.')
	return name[:max(i, 0)], i > 0
}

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
