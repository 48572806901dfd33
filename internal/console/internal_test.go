package console

// Patterns lists every route, so that none can be added without a test of its rights.
func Patterns() (patterns []string) {
	for _, e := range (&Console{}).endpoints() {
		patterns = append(patterns, e.pattern)
	}
	return patterns
}
