package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/quantity"
	"github.com/drillhall/drillhall/wire"
	"github.com/dustin/go-humanize/english"
)

// This file writes the head of a plan: what holds in every condition.

// clauses make up one line of it.
type clauses []string

func (c *clauses) addIf(ok bool, format string, args ...any) {
	if ok {
		*c = append(*c, fmt.Sprintf(format, args...))
	}
}

// describeProtocol returns rows for [align].
func (s *Study) describeProtocol() []string {
	var rows []string
	row := func(title string, c clauses) {
		if c = slices.DeleteFunc(c, func(clause string) bool { return clause == "" }); len(c) > 0 {
			rows = append(rows, title+"\t"+strings.Join(c, "; "))
		}
	}
	row("Language", clauses{s.Text.Language})
	if s.Zone.String() != "UTC" || len(s.Schedule.Slots) > 0 {
		row("Time zone", clauses{s.Zone.String()})
	}
	row("Enrolment", s.Enrolment.describe())
	row("Consent", s.Consent.describe())
	row("Check", s.Check.describe())
	row("Assignment", s.Assignment.describe())
	if slots := s.Schedule.Slots; len(slots) > 0 {
		row("Slots", clauses{fmt.Sprintf("%d, %s", len(slots), describeWindow(slots[0].Start, slots[len(slots)-1].End))})
	}
	timings := choice.Names(s.Schedule.Sessions, func(t Timing) string { return strings.Join(t.describe(), "; ") })
	for numbers := range stretches(timings) {
		row(heading("Session", numbers), clauses{timings[numbers[0]-1]})
	}
	row("Dropout", s.Dropout.describe())
	row("Pay", s.Pay.describe())
	return rows
}

func (e *Enrolment) describe() clauses {
	c := clauses{"by " + strings.Join(form.Convert[string](e.By), ", "), describeWindow(e.Opens, e.Closes)}
	c.addIf(e.Parameter != "", "the recruiter's ID is in %s", e.Parameter)
	c.addIf(e.Share, "people may share a workstation")
	return c
}

func (consent *Consent) describe() clauses {
	if consent == nil {
		return nil
	}
	c := clauses{"version " + consent.Version}
	for _, o := range consent.Options {
		c.addIf(o.Required, "%s (required)", o.Name)
		c.addIf(!o.Required, "%s (optional)", o.Name)
	}
	return c
}

func (check *Check) describe() (c clauses) {
	if check == nil {
		return nil
	}
	c.addIf(check.RoundTrip > 0, "round trip up to %v", check.RoundTrip)
	c.addIf(check.FrameRate > 0, "%d frames a second", check.FrameRate)
	c.addIf(check.Width > 0, "window %dx%d", check.Width, check.Height)
	return append(c, strings.Join(form.Convert[string](check.Devices), ", "), english.Plural(check.Tries, "try", "tries"))
}

func (a *Assignment) describe() (c clauses) {
	c.addIf(a.Block > 1, "blocks of %d times the smallest", a.Block)
	c.addIf(a.Cuts != nil, "%d strata by %s, cut at %v", len(a.Cuts)+1, cmp.Or(a.Baseline, "the roster's baseline"), a.Cuts)
	return c
}

func (t Timing) describe() (c clauses) {
	c.addIf(t.Rest > 0, "after a rest of %s", quantity.FormatDuration(t.Rest))
	c.addIf(t.Within > 0, "within %s", quantity.FormatDuration(t.Within))
	c.addIf(!t.Opens.IsZero() || !t.Closes.IsZero(), "%s", describeWindow(t.Opens, t.Closes))
	c.addIf(t.Book, "in a booked slot")
	return c
}

func (d *Dropout) describe() clauses {
	c := clauses{
		fmt.Sprintf("in a trial, %s (grace %s)", d.InTrial, quantity.FormatDuration(d.Grace)),
		fmt.Sprintf("for a no-show, %s (wait %s)", d.NoShow, quantity.FormatDuration(d.Wait)),
	}
	c.addIf(d.Agent != "", "the substitute is %s", d.Agent)
	return c
}

func (p *Pay) describe() (c clauses) {
	coded := form.Convert[string](slices.DeleteFunc(wire.Endings(), func(e wire.Ending) bool { return p.Codes[e] == "" }))
	if p.Lapsed != "" {
		coded = append(coded, "lapsed")
	}
	if len(p.Sessions) > 0 {
		coded = append(coded, heading("session", slices.Sorted(maps.Keys(p.Sessions))))
	}
	c.addIf(len(coded) > 0, "codes for %s", strings.Join(coded, ", "))
	c.addIf(p.bonus != nil, "a bonus of %v", p.bonus)
	c.addIf(p.Waiting > 0, "%v a minute for waiting", p.Waiting)
	c.addIf(p.WaitingCap > 0, "up to %v for that", p.WaitingCap)
	return c
}
