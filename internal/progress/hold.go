package progress

import (
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/wire"
)

// A hold records the pauses of a study or of a person.
type hold struct {
	since time.Time // of the one that is on, or zero
	over  []span
}

type span struct{ from, to time.Time }

func (s span) overlaps(from, to time.Time) bool { return s.from.Before(to) && s.to.After(from) }

func (h *hold) on() bool { return !h.since.IsZero() }

// apply ignores any intervention but a pause or its end.
func (h *hold) apply(e *ledger.Entry) {
	switch action := e.Intervened.Action; {
	case action == ledger.Pause && !h.on():
		h.since = e.At
	case action == ledger.Resume && h.on():
		h.since, h.over = time.Time{}, append(h.over, span{h.since, e.At})
	}
}

// halt says why they can start nothing now, or is "".
func (p *Person) halt() wire.Halt {
	switch {
	case p.hold.on() || p.study.hold.on():
		return wire.ByStaff
	case p.study.fault != "":
		return p.study.fault
	case p.absentAgent() != "":
		return wire.NotReady
	}
	return ""
}

// pauses returns the times for which they have been kept out, oldest first.
func (p *Person) pauses() []span {
	all := slices.Concat(p.study.hold.over, p.hold.over)
	slices.SortFunc(all, func(a, b span) int { return a.from.Compare(b.from) })
	return all
}

// SetFault pauses the study while the server could not store a trial, or with "" ends
// that. The host records the time as an outage once it can.
func (s *Study) SetFault(fault wire.Halt) error {
	if s.fault == fault {
		return nil
	}
	s.fault = fault
	s.touchAll()
	return s.settle()
}
