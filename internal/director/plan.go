package director

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/quantity"
)

// A plan says which events happen, and when. It is written with a line or a
// semicolon for each: "0:30 smoke rises (store); 2:10 the lights fail".
type plan []appointment

type appointment struct {
	at    game.Millis
	title string
}

const maxAppointments = 200

var appointmentForm = regexp.MustCompile(`^(?:(\d{1,3}):([0-5]\d)|(\d\S*))\s+(.+)$`)

func parsePlan(text string) (p plan, _ error) {
	for entry := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ';' || c == '\n' }) {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		parts := appointmentForm.FindStringSubmatch(entry)
		if parts == nil {
			return nil, fmt.Errorf("%.60q is not a time and an event, such as \"2:30 the lights fail\"", entry)
		}
		minutes, _ := strconv.Atoi(parts[1]) // digits, or nothing
		secs, _ := strconv.Atoi(parts[2])
		at := seconds(float64(60*minutes + secs))
		if parts[3] != "" {
			d, err := quantity.Duration(parts[3])
			if err != nil {
				return nil, fmt.Errorf("in %.60q: %w", entry, err)
			}
			at = game.ToMillis(d)
		}
		if p = append(p, appointment{at, parts[4]}); len(p) > maxAppointments {
			return nil, fmt.Errorf("a plan can have up to %d events", maxAppointments)
		}
	}
	return p, nil
}

func (p plan) String() string {
	entries := make([]string, len(p))
	for i, a := range p {
		entries[i] = cue.Clock(a.at) + " " + a.title
	}
	return strings.Join(entries, "; ")
}

// event returns the first that answers to a title.
func (e *engine) event(title string) (*trigger, error) {
	found, err := e.named(title)
	if err != nil {
		return nil, err
	} else if i := slices.IndexFunc(found, func(t *trigger) bool { return t.kind == eventKind }); i >= 0 {
		return found[i], nil
	}
	return nil, fmt.Errorf("%q is no event, so it cannot be in a plan", title)
}

// follow replaces the plan, unless the new one has a mistake. At its time each event
// begins to watch its condition, so one that the trainees have headed off never
// happens. Nor does one happen twice.
func (e *engine) follow(text string) error {
	p, err := parsePlan(text)
	for i := 0; i < len(p) && err == nil; i++ {
		_, err = e.event(p[i].title)
	}
	if err != nil {
		return err
	}
	for _, t := range e.triggers {
		if t.kind == eventKind && t.phase == watching {
			e.enter(t, dormant)
		}
	}
	e.planned++
	current := e.planned
	for _, a := range p {
		e.setTimer(max(a.at, e.now+shortestWait), func() {
			// By its title, since the rule or the layout may have been replaced.
			if t, err := e.event(a.title); e.planned == current && err == nil {
				e.wake(t)
			}
		})
	}
	e.post("plan", "events", p.String())
	e.note("plan", "", p.String())
	return nil
}
