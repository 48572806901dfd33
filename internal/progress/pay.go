package progress

import (
	"cmp"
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
// a session stays until they begin the next, beside any for leaving early.
func (p *Person) receipt() *wire.Receipt {
	pay := &p.study.plan.Pay
	issue := func(code string, session int) *wire.Receipt {
		if code == "" {
			return nil
		}
		return &wire.Receipt{Code: code, Session: session, URL: strings.ReplaceAll(pay.Return, "{code}", url.QueryEscape(code))}
	}
	var own, session *wire.Receipt
	if p.exit != nil {
		own = issue(p.exit.Code, 0)
	} else if p.lapsed() {
		own = issue(pay.Lapsed, 0)
	}
	if t, ok := p.turn(); p.begun > 0 && (!ok || t.Session > p.begun) {
		session = issue(pay.Sessions[p.begun], p.begun)
	}
	if own != nil && p.exit != nil && p.exit.Ending != wire.Finished {
		own.Earlier = session
	}
	return cmp.Or(own, session)
}

// Earnings returns, in cents, the bonus that they have earned by their scores
// and by waiting, and how much of it the bonus files have listed.
func (p *Person) Earnings() (earned, listed int, err error) {
	pay := &p.study.plan.Pay
	var past []study.Played
	for _, old := range p.earned() {
		past = append(past, old.Played)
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
		if p.Method != wire.ByRecruiter || p.erasure != "" {
			continue
		}
		earned, listed, err := p.Earnings()
		if err != nil {
			return wire.Errorf(wire.CodeBadMessage, "No file was made, because the study's rule cannot work out %v. Amend the rule, and try again.", err)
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
