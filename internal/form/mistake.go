package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/choice"
)

// A Mistake is one thing that is wrong with a file, and where it is.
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

// Mistakes is the error that refuses a file. It is sorted by position.
type Mistakes []Mistake

// Error returns one line for each mistake.
func (ms Mistakes) Error() string {
	return strings.Join(choice.Names(ms, Mistake.String), "\n")
}

// A Pos is a place in a file, which is named as the user would type it.
type Pos struct {
	File      string
	Line, Col int
}

// PosAt returns the place of a byte in the text of a file.
func PosAt(file, text string, offset int) Pos {
	before := text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return Pos{file, strings.Count(before, "\n") + 1, utf8.RuneCountInString(line) + 1}
}

// A Report gathers mistakes, so that one run can tell of them all.
type Report struct {
	Mistakes Mistakes
	seen     map[Mistake]bool // those recorded, and the stems of those from unknown
}

// Errorf records a mistake, once however often it is met. A message about
// something that is used in many places should therefore not name the place.
func (r *Report) Errorf(at Pos, format string, args ...any) {
	if r.Full() {
		return
	}
	m := Mistake{at.File, at.Line, at.Col, strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", `\n`)}
	if !r.fresh(m) {
		return
	}
	r.Mistakes = append(r.Mistakes, m)
	if r.Full() {
		m.Message = fmt.Sprintf("the check stopped here, after %d mistakes", MaxMistakes)
		r.Mistakes = append(r.Mistakes, m)
	}
}

// Unknown refuses the name in n. The message starts with missing, such as
// "there is no trial", and ends with the valid names.
func (r *Report) Unknown(n *Node, missing string, valid []string) {
	// A hint is costly, and aliases can bring one name here many times.
	stem := fmt.Sprintf("%s %.100q", missing, n.Text)
	if !r.Full() && r.fresh(Mistake{n.Pos.File, n.Pos.Line, n.Pos.Col, stem}) {
		r.Errorf(n.Pos, "%s; %s", stem, choice.Hint(n.Text, valid))
	}
}

// fresh reports whether this is the first time that it has been shown m.
func (r *Report) fresh(m Mistake) bool {
	if r.seen[m] {
		return false
	}
	if r.seen == nil {
		r.seen = map[Mistake]bool{}
	}
	r.seen[m] = true
	return true
}

// Full reports whether it is useless to look for more mistakes.
func (r *Report) Full() bool { return len(r.Mistakes) >= MaxMistakes }

// Err returns the mistakes, or nil if there are none.
func (r *Report) Err() error {
	if len(r.Mistakes) == 0 {
		return nil
	}
	slices.SortStableFunc(r.Mistakes, func(a, b Mistake) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
	})
	return r.Mistakes
}
