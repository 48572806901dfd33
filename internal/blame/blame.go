// Package blame places mistakes in the files that users write.
package blame

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/choice"
)

// A Pos is a place in a file, which is named as the user would type it.
type Pos struct {
	File      string
	Line, Col int // from 1, in characters
}

// Top returns the place at which a file begins.
func Top(file string) Pos { return Pos{file, 1, 1} }

// Offset returns the place of a byte in the text of a file.
func Offset(file, text string, offset int) Pos {
	before := text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return Pos{file, strings.Count(before, "\n") + 1, utf8.RuneCountInString(line) + 1}
}

// Errorf returns a mistake that is there.
func (p Pos) Errorf(format string, args ...any) Mistake {
	return Mistake{p.File, p.Line, p.Col, fmt.Sprintf(format, args...)}
}

// A Mistake is one thing that is wrong with a file, and where it is.
type Mistake struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Col     int    `json:"col"`
	Message string `json:"message"`
}

// Pos returns where it is.
func (m Mistake) Pos() Pos { return Pos{m.File, m.Line, m.Col} }

func (m Mistake) Error() string { return fmt.Sprintf("%s:%d:%d: %s", m.File, m.Line, m.Col, m.Message) }

// Mistakes is the error that refuses a file. It is sorted by position.
type Mistakes []Mistake

// Error returns one line for each mistake.
func (ms Mistakes) Error() string { return strings.Join(choice.Names(ms, Mistake.Error), "\n") }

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
