package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/choice"
)

// A Report gathers mistakes, so that one run can tell of them all.
type Report struct {
	Mistakes blame.Mistakes
	seen     map[blame.Mistake]bool // those recorded, and the stems of those from unknown
}

// Errorf records a mistake, once however often it is met. A message about
// something that is used in many places should therefore not name the place.
func (r *Report) Errorf(at blame.Pos, format string, args ...any) {
	if r.Full() {
		return
	}
	m := at.Errorf(format, args...)
	m.Message = strings.ReplaceAll(m.Message, "\n", `\n`)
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
	if !r.Full() && r.fresh(n.Pos.Errorf("%s", stem)) {
		r.Errorf(n.Pos, "%s; %s", stem, choice.Hint(n.Text, valid))
	}
}

// fresh reports whether this is the first time that it has been shown m.
func (r *Report) fresh(m blame.Mistake) bool {
	if r.seen[m] {
		return false
	}
	if r.seen == nil {
		r.seen = map[blame.Mistake]bool{}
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
	slices.SortStableFunc(r.Mistakes, func(a, b blame.Mistake) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
	})
	return r.Mistakes
}
