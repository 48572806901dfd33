package director

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/form"
)

const (
	// The quiet before each event, in seconds.
	shortestGap, longestGap = 10, 40

	// A scenario must fill this share of the length that was asked for.
	fullEnough = 0.7

	// maxMisses is how many sequences in a row may be rejected.
	maxMisses = 300

	// maxScenarios is the most that one call generates.
	maxScenarios = 10_000
)

// A Wish says what to generate.
type Wish struct {
	cue.Aim
	Count  int    `json:"count"`
	Seed   uint64 `json:"seed"`
	Layout string `json:"layout,omitempty"` // by default any
}

// A Batch is what was generated, and all that was rejected on the way.
type Batch struct {
	Scenarios []Storyline `json:"scenarios"`
	Rejected  []Rejection `json:"rejected"`

	// Objectives and Events list all that the knowledge base has.
	Objectives []string `json:"objectives"`
	Events     []string `json:"events"`
}

// A Storyline is a generated scenario: a sequence of events that fits a layout.
type Storyline struct {
	Layout     string      `json:"layout"`
	Plan       string      `json:"plan"`   // its events, as a scenario takes them
	Length     float64     `json:"length"` // in seconds, to the end of the last event
	Difficulty float64     `json:"difficulty"`
	Objectives []string    `json:"objectives"`
	Events     []Happening `json:"events"`
}

// A Happening is one of its events.
type Happening struct {
	Name       string   `json:"name"`
	Title      string   `json:"title"` // with its entities
	With       []string `json:"with,omitempty"`
	At         float64  `json:"at"`
	Lasts      float64  `json:"lasts"`
	Difficulty int      `json:"difficulty"`
	Objectives []string `json:"objectives,omitempty"`
	Because    string   `json:"because,omitempty"` // what made it possible
}

// A Rejection is an event or a sequence that was left out.
type Rejection struct {
	Stage  string `json:"stage"` // plausibility, layout or validation
	What   string `json:"what"`
	Layout string `json:"layout,omitempty"`
	Reason string `json:"reason"`
}

// Generate makes scenarios from an announcement's knowledge base, no two with the same
// sequence of events. Equal wishes give equal batches. If it cannot make them all, it
// returns those that it has, with an error that names the constraint in the way.
func Generate(a *cue.Announcement, w Wish) (*Batch, error) {
	var report form.Report
	p := compile(a, &report)
	if err := report.Err(); err != nil {
		return &Batch{}, err
	}
	return p.generate(w)
}

// A generator follows the paper's pipeline. It makes single events, filters them,
// strings them together while an engine plays out what follows if the trainees do
// nothing, and validates the whole. Each sequence is built on one layout, so that it
// is sure to fit.
type generator struct {
	*program
	Wish
	Batch
	rand    dmath.Rand
	usable  map[string][]*rule // the events that each layout can stage
	layouts []string           // that can meet the wish
	seen    map[string]bool    // sequences of names
}

func (p *program) generate(w Wish) (*Batch, error) {
	g := &generator{program: p, Wish: w, rand: dmath.NewRand(w.Seed, 0), usable: map[string][]*rule{}, seen: map[string]bool{}}
	g.Batch = Batch{Scenarios: []Storyline{}, Rejected: []Rejection{}}
	events := slices.DeleteFunc(slices.Clone(p.rules), func(r *rule) bool { return r.kind != eventKind })
	g.Events, g.Objectives = ruleNames(events), objectives(events)
	g.Length = cmp.Or(g.Length, usualLength(events))
	if err := g.checkWish(); err != nil {
		return &g.Batch, err
	} else if err := g.fit(g.plausible(events)); err != nil {
		return &g.Batch, err
	}

	for misses := map[string]int{}; len(g.Scenarios) < w.Count; {
		s, constraint, err := g.sequence(g.layouts[g.rand.IntN(len(g.layouts))])
		if err != nil {
			return &g.Batch, err
		} else if constraint == "" {
			constraint = g.validate(s)
		}
		if constraint == "" {
			g.Scenarios = append(g.Scenarios, s)
			clear(misses)
			continue
		}
		g.Rejected = append(g.Rejected, Rejection{"validation", s.Plan, s.Layout, constraint})
		if misses[constraint]++; total(misses) == maxMisses {
			commonest := slices.MaxFunc(slices.Sorted(maps.Keys(misses)), func(a, b string) int { return cmp.Compare(misses[a], misses[b]) })
			return &g.Batch, fmt.Errorf("%d of %d scenarios could be made; of the last %d sequences, %d failed because %s", len(g.Scenarios), w.Count, maxMisses, misses[commonest], commonest)
		}
	}
	return &g.Batch, nil
}

// usualLength is ten minutes, or less if that would take most of the events.
func usualLength(events []*rule) float64 {
	all, longest := 0.0, 0.0
	for _, r := range events {
		slot := float64(r.lasts/1000) + (shortestGap+longestGap)/2
		all, longest = all+slot, max(longest, slot)
	}
	return math.Round(min(max(0.6*all, longest), 600))
}

func total(counts map[string]int) (sum int) {
	for _, n := range counts {
		sum += n
	}
	return sum
}

func objectives(events []*rule) []string {
	all := []string{}
	for _, r := range events {
		all = append(all, r.objectives...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (g *generator) checkWish() error {
	among := func(valid []string, missing string, names ...string) (err error) {
		for _, name := range names {
			if !slices.Contains(valid, name) {
				err = errors.Join(err, fmt.Errorf("%s %q; %s", missing, name, choice.Hint(name, valid)))
			}
		}
		return err
	}
	switch {
	case len(g.Events) == 0:
		return errors.New("there is nothing to generate from: that needs a knowledge base with events")
	case g.Count < 1 || g.Count > maxScenarios:
		return fmt.Errorf("the count must be from 1 to %d", maxScenarios)
	case g.Length < 0 || seconds(g.Length) > longestExercise:
		return errors.New("the length can be up to a day")
	case g.Difficulty < 0 || g.Difficulty > 5:
		return errors.New("the difficulty must be from 1 to 5")
	case g.Layout != "":
		if err := among(choice.Names(g.Layouts, func(l cue.Layout) string { return l.Name }), "there is no layout", g.Layout); err != nil {
			return err
		}
	}
	return errors.Join(among(g.Objectives, "no event trains the objective", g.Wish.Objectives...), among(g.Events, "there is no event", g.Without...))
}

func (g *generator) plausible(events []*rule) []*rule {
	return slices.DeleteFunc(events, func(r *rule) bool {
		reason := ""
		switch {
		case slices.Contains(g.Without, r.name):
			reason = "the trainer has ruled it out"
		case g.longest > 0 && r.lasts > g.longest:
			reason = fmt.Sprintf("it lasts %s, and the knowledge base finds more than %s implausible", cue.Clock(r.lasts), cue.Clock(g.longest))
		case r.lasts+seconds(shortestGap) > seconds(g.Length):
			reason = fmt.Sprintf("it lasts %s, which leaves no room in %s", cue.Clock(r.lasts), cue.Clock(seconds(g.Length)))
		case g.Difficulty > 0 && max(r.difficulty-g.Difficulty, g.Difficulty-r.difficulty) > 2:
			reason = fmt.Sprintf("its difficulty of %d is too far from %d", r.difficulty, g.Difficulty)
		default:
			return false
		}
		g.Rejected = append(g.Rejected, Rejection{"plausibility", r.name, "", reason})
		return true
	})
}

// fit finds which events each layout can stage, and which layouts can meet the wish.
func (g *generator) fit(events []*rule) error {
	var reasons []string
	for _, l := range g.Layouts {
		if g.Layout != "" && l.Name != g.Layout {
			continue
		}
		entities := g.layout(l.Name)
		for _, r := range events {
			if lack := g.lacks(r, entities); lack != "" {
				g.Rejected = append(g.Rejected, Rejection{"layout", r.name, l.Name, lack})
			} else {
				g.usable[l.Name] = append(g.usable[l.Name], r)
			}
		}
		offered := objectives(g.usable[l.Name])
		if i := slices.IndexFunc(g.Wish.Objectives, func(o string) bool { return !slices.Contains(offered, o) }); i >= 0 {
			reasons = append(reasons, fmt.Sprintf("in %s, no plausible event trains %q", l.Name, g.Wish.Objectives[i]))
		} else if g.usable[l.Name] == nil {
			reasons = append(reasons, fmt.Sprintf("in %s, no event is plausible within %s", l.Name, cue.Clock(seconds(g.Length))))
		} else {
			g.layouts = append(g.layouts, l.Name)
		}
	}
	if g.layouts == nil {
		return fmt.Errorf("no scenario fits: %s", strings.Join(reasons, "; "))
	}
	return nil
}

// sequence also returns any constraint that was broken on the way.
func (g *generator) sequence(layout string) (s Storyline, broken string, _ error) {
	e := g.start(layout, g.Seed, true, nil)
	waiting := slices.DeleteFunc(slices.Clone(e.triggers), func(t *trigger) bool { return !slices.Contains(g.usable[layout], t.rule) })
	var p plan
	s = Storyline{Layout: layout, Objectives: []string{}, Events: []Happening{}}
	for broken == "" && len(p) < maxAppointments {
		at := s.Length + float64(shortestGap+g.rand.IntN(longestGap-shortestGap+1))
		e.advance(seconds(at))
		t := g.draw(e, waiting, s, g.Length-at)
		if t == nil {
			break
		}
		lasts := math.Ceil(float64(t.lasts / 1000))
		s.Events, p = append(s.Events, Happening{t.name, t.title, t.casting, at, lasts, t.difficulty, t.objectives, e.explain(t)}), append(p, appointment{seconds(at), t.title})
		s.Length, s.Objectives, s.Difficulty = at+lasts, append(s.Objectives, t.objectives...), s.Difficulty+float64(t.difficulty)
		waiting = slices.DeleteFunc(waiting, func(other *trigger) bool { return other.rule == t.rule })

		e.force(t)
		e.settle()
		if broken = e.taboo(); broken == "" {
			e.advance(seconds(s.Length))
			broken = e.taboo()
		}
	}
	slices.Sort(s.Objectives)
	s.Plan, s.Objectives, s.Difficulty = p.String(), slices.Compact(s.Objectives), math.Round(100*s.Difficulty/float64(max(len(p), 1)))/100
	return s, broken, e.failure
}

// draw picks one of the events that can happen now and end within the time left, or nil.
// It leans towards what the wish still lacks.
func (g *generator) draw(e *engine, waiting []*trigger, s Storyline, left float64) *trigger {
	var chosen *trigger
	sum, possible := 0.0, map[*rule]float64{}
	waiting = slices.DeleteFunc(slices.Clone(waiting), func(t *trigger) bool {
		if t.lasts > seconds(left) || t.phase != dormant || t.off {
			return true
		} else if t.stale || t.read == nil {
			t.possible = e.judge(t)
		}
		if t.possible {
			possible[t.rule]++
		}
		return !t.possible
	})
	for _, t := range waiting {
		weight := 1 / possible[t.rule] // an event is no likelier for having many entities to befall
		if slices.ContainsFunc(t.objectives, func(o string) bool { return slices.Contains(g.Wish.Objectives, o) && !slices.Contains(s.Objectives, o) }) {
			weight *= 8
		}
		if g.Difficulty > 0 {
			weight /= float64(1 + 3*(t.difficulty-g.Difficulty)*(t.difficulty-g.Difficulty))
		}
		if sum += weight; g.rand.Chance(weight / sum) {
			chosen = t
		}
	}
	return chosen
}

// taboo says which holds, if any.
func (e *engine) taboo() string {
	for _, t := range e.taboos {
		if holds, _ := e.holds(t.when); holds { // the engine keeps a failure
			return "it leads to what the knowledge base forbids: " + t.name
		}
	}
	return ""
}

// validate returns the constraint that a sequence fails, or else accepts it.
func (g *generator) validate(s Storyline) string {
	names := strings.Join(choice.Names(s.Events, func(h Happening) string { return h.Name }), ";")
	missing := slices.IndexFunc(g.Wish.Objectives, func(o string) bool { return !slices.Contains(s.Objectives, o) })
	switch {
	case s.Length < fullEnough*g.Length:
		return fmt.Sprintf("its events run out before %.0f%% of the length of %s", 100*fullEnough, cue.Clock(seconds(g.Length)))
	case missing >= 0:
		return fmt.Sprintf("it does not train %q", g.Wish.Objectives[missing])
	case g.Difficulty > 0 && int(math.Round(s.Difficulty)) != g.Difficulty:
		return fmt.Sprintf("its mean difficulty does not round to %d", g.Difficulty)
	case g.seen[names]:
		return "an earlier scenario has the same sequence"
	}
	g.seen[names] = true
	return ""
}

// begin puts an announcement's plan into effect, or makes one.
func (e *engine) begin() {
	text := e.Logic.Plan
	if aim := e.Logic.Generate; text == "" && aim != nil {
		batch, err := e.generate(Wish{Aim: *aim, Count: 1, Seed: e.Seed, Layout: e.Layout})
		if e.tell(err); err == nil {
			text = batch.Scenarios[0].Plan
		}
	}
	if text != "" {
		e.tell(e.follow(text))
	}
}
