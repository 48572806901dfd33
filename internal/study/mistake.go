package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/choice"
)

// A Mistake is one thing that is wrong with a study, and where it is.
type Mistake struct {
	File    string `json:"file"`
	Line    int    `json:"line"` // from 1
	Col     int    `json:"col"`  // from 1, in characters
	Message string `json:"message"`
}

// String returns the mistake as FILE:LINE:COL: message.
func (m Mistake) String() string {
	return fmt.Sprintf("%s:%d:%d: %s", m.File, m.Line, m.Col, m.Message)
}

// Mistakes is the error that refuses a study. It is sorted by position.
type Mistakes []Mistake

// Error returns one line for each mistake.
func (ms Mistakes) Error() string {
	return strings.Join(choice.Names(ms, Mistake.String), "\n")
}

// A pos is a place in a file, which is named as the user would type it.
type pos struct {
	file      string
	line, col int
}

// posAt returns the place of a byte in the text of a file.
func posAt(file, text string, offset int) pos {
	before := text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return pos{file, strings.Count(before, "\n") + 1, utf8.RuneCountInString(line) + 1}
}

// A report gathers mistakes, so that one run can tell of them all.
type report struct {
	mistakes Mistakes
	seen     map[Mistake]bool // those recorded, and the stems of those from unknown
}

// errorf records a mistake, once however often it is met. A message about
// something that is used in many places should therefore not name the place.
func (r *report) errorf(at pos, format string, args ...any) {
	if r.full() {
		return
	}
	m := Mistake{at.file, at.line, at.col, strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", `\n`)}
	if !r.fresh(m) {
		return
	}
	r.mistakes = append(r.mistakes, m)
	if r.full() {
		m.Message = fmt.Sprintf("the check stopped here, after %d mistakes", maxMistakes)
		r.mistakes = append(r.mistakes, m)
	}
}

// unknown refuses the name in n. The message starts with missing, such as
// "there is no trial", and ends with the valid names.
func (r *report) unknown(n *node, missing string, valid []string) {
	// A hint is costly, and aliases can bring one name here many times.
	stem := fmt.Sprintf("%s %.100q", missing, n.text)
	if !r.full() && r.fresh(Mistake{n.pos.file, n.pos.line, n.pos.col, stem}) {
		r.errorf(n.pos, "%s; %s", stem, choice.Hint(n.text, valid))
	}
}

// fresh reports whether this is the first time that it has been shown m.
func (r *report) fresh(m Mistake) bool {
	if r.seen[m] {
		return false
	}
	if r.seen == nil {
		r.seen = map[Mistake]bool{}
	}
	r.seen[m] = true
	return true
}

// full reports whether it is useless to look for more mistakes.
func (r *report) full() bool { return len(r.mistakes) >= maxMistakes }

// err returns the mistakes, or nil if there are none.
func (r *report) err() error {
	if len(r.mistakes) == 0 {
		return nil
	}
	slices.SortStableFunc(r.mistakes, func(a, b Mistake) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
	})
	return r.mistakes
}
