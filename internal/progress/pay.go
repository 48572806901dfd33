package progress

import (
	"fmt"
	"math"
	"net/url"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// receipt returns the completion code that they should see now, or nil. That of
// a session stays until they begin the next, and stands in for an ending that
// has none.
func (p *Person) receipt() *wire.Receipt {
	pay := &p.study.plan.Pay
	r := &wire.Receipt{}
	if p.exit != nil {
		r.Code = p.exit.Code
	} else if p.lapsed() {
		r.Code = pay.Lapsed
	}
	if t, ok := p.turn(); r.Code == "" && p.begun > 0 && (!ok || t.Session > p.begun) {
		r.Code, r.Session = pay.Sessions[p.begun], p.begun
	}
	if r.Code == "" {
		return nil
	}
	r.URL = strings.ReplaceAll(pay.Return, "{code}", url.QueryEscape(r.Code))
	return r
}

// Earnings returns, in cents, the bonus that they have earned by their scores
// and by waiting, and how much of it the bonus files have listed.
func (p *Person) Earnings() (earned, listed int, err error) {
	pay := &p.study.plan.Pay
	past := make([]study.Played, len(p.past))
	for i, old := range p.past {
		past[i] = old.Played
	}
	bonus, err := pay.Bonus(past)
	if err != nil {
		return 0, p.listed, fmt.Errorf("the bonus of %v: %w", p.ID, err)
	}
	waiting := p.waited.Minutes() * pay.Waiting
	if pay.WaitingCap > 0 {
		waiting = min(waiting, pay.WaitingCap)
	}
	return int(math.Round(100 * (bonus + waiting))), p.listed, nil
}

// A BonusFile lists bonuses to be paid. No other file lists the same money.
type BonusFile struct {
	Made  time.Time
	Lines []BonusLine
}

// A BonusLine is one person's.
type BonusLine struct {
	Person *Person
	Cents  int
}

// BonusFiles returns all that have been made, oldest first.
func (s *Study) BonusFiles() []*BonusFile { return s.bonusFiles }

func (p *Person) list(b *ledger.Bonus, at time.Time) {
	s := p.study
	if b.File > len(s.bonusFiles) {
		s.bonusFiles = append(s.bonusFiles, &BonusFile{Made: at})
	}
	file := s.bonusFiles[b.File-1]
	file.Lines, p.listed = append(file.Lines, BonusLine{p, b.Cents}), p.listed+b.Cents
}

// MakeBonusFile lists what those from a recruiter have earned, and no earlier
// file has listed.
func (s *Study) MakeBonusFile() error {
	var entries []*ledger.Entry
	for _, p := range s.people {
		if p.Method != wire.ByRecruiter {
			continue
		}
		earned, listed, err := p.Earnings()
		if err != nil {
			return wire.Errorf(wire.CodeBadMessage, "No file was made, because the study's rule cannot work out %v", err)
		}
		if earned > listed {
			entries = append(entries, p.entry(ledger.Fact{Listed: &ledger.Bonus{File: len(s.bonusFiles) + 1, Cents: earned - listed}}))
		}
	}
	if entries == nil {
		return wire.Errorf(wire.CodeBadMessage, "No file was made, because nobody from a recruiter has earned anything that is not in an earlier one.")
	}
	return s.append(nil, entries)
}
