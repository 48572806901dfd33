// Package blame places mistakes in source files.
package blame

import "fmt"

// An Error is a mistake, and where it is.
type Error struct {
	File      string
	Line, Col int
	Message   string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Col, e.Message) }

// At returns one.
func At(file string, line, col int, format string, args ...any) *Error {
	return &Error{file, line, col, fmt.Sprintf(format, args...)}
}

// Each returns the errors that were joined to make err, or else err alone, or none for nil.
func Each(err error) (all []error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			all = append(all, Each(err)...)
		}
	} else if err != nil {
		all = []error{err}
	}
	return all
}
