package progress

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/internal/testgame"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// base is a study of pairs, over two sessions of a shared game and a solo test.
// A test replaces or adds top-level keys.
var base = map[string]string{
	"trials": `{shared: {game: patrol}, solo: {game: patrol, roles: {all: {controls: all}}, bindings: {keyboard: {blue.1.walk: [J, L]}}}}`,
	"sessions": `
  together: {seats: [a, b], steps: [{practice: shared, cast: {red.1: a, blue.1: b}}, {test: solo}]}
  alone: {seats: [a], steps: [{test: solo}]}`,
	"conditions": `{pair: ` + pairs(4) + `}`,
	"seed":       "1",
	"time_zone":  "UTC",
}

func pairs(teams int) string {
	return fmt.Sprintf(`{teams: %d, players: {one: human, two: human}, sessions: [{session: together, repeat: 2, seats: {a: one, b: two}}]}`, teams)
}

func solos(teams int) string {
	return fmt.Sprintf(`{teams: %d, players: {one: human}, sessions: [{session: alone, repeat: 2, seats: {a: one}}]}`, teams)
}

var monday = time.Date(2027, 1, 11, 8, 0, 0, 0, time.UTC)

// A world hosts a study in memory, on a clock that the test moves.
type world struct {
	*Study
	t       *testing.T
	now     time.Time
	records ledger.Records
	broken  bool // the store refuses everything
}

// open takes pairs of a top-level key and its YAML.
func open(t *testing.T, keys ...string) *world {
	t.Helper()
	text := []byte("format: 1\nname: test\n")
	for key, value := range base {
		if !slices.Contains(keys, key) {
			text = fmt.Appendf(text, "%s: %s\n", key, value)
		}
	}
	for pair := range slices.Chunk(keys, 2) {
		text = fmt.Appendf(text, "%s: %s\n", pair[0], pair[1])
	}
	plan, err := study.LoadFiles(map[string][]byte{"s.yaml": text}, "s.yaml", game.Catalog{testgame.Game()})
	w := &world{t: t, now: monday}
	w.check(err)
	w.Study, err = New(plan, ledger.Version{Number: 1, List: 1}, w, w.records)
	w.check(err)
	return w
}

func (w *world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) refused(err error, want string) {
	w.t.Helper()
	if _, public := errors.AsType[*wire.Error](err); !public || !strings.Contains(err.Error(), want) {
		w.t.Errorf("err = %v, want %q", err, want)
	}
}

var errDisk = errors.New("the disk is full")

func (w *world) Now() time.Time { return w.now }

func (w *world) Append(t *ledger.Team, entries []*ledger.Entry) error {
	if w.broken {
		return errDisk
	}
	if t != nil {
		t.ID = ledger.TeamID(len(w.records.Teams) + 1)
		w.records.Teams = append(w.records.Teams, t)
		for _, e := range entries {
			e.Team = t.ID
		}
	}
	w.records.Entries = append(w.records.Entries, entries...)
	return nil
}

func (w *world) Arrange(play *Play) (*ledger.Attempt, error) {
	if w.broken {
		return nil, errDisk
	}
	a := &ledger.Attempt{
		ID: fmt.Sprint(len(w.records.Attempts) + 1), Team: play.Team, Entrant: play.Entrant, Step: play.Index, Play: play.Game, Number: play.Attempt,
		Arranged: w.now, Result: recording.Result{Status: ledger.Running},
		Plan: ledger.Plan{Session: play.Step.Session, Trial: play.Step.Number, TrialName: play.Step.Trial.Name, Seed: play.Seed, Emphasis: play.Emphasis, Adapted: play.Adapted, OnDropout: wire.Sequel(w.plan.Dropout.InTrial)},
	}
	for _, part := range play.Cast {
		seat := recording.Seat{Player: part.Player.Name, Agent: part.Player.Agent, Substitute: part.Substitute}
		if part.Person != nil {
			seat.Participant = part.Person.ID.String()
			if !part.Person.online || !part.Person.free() {
				w.t.Errorf("%s is seated while offline, or while %s", seat.Participant, part.Person.Phase())
			}
		}
		a.Plan.Cast = append(a.Plan.Cast, seat)
	}
	w.records.Attempts = append(w.records.Attempts, a)
	return a, nil
}

// restart rebuilds the study from its records, as a hub that was killed does.
func (w *world) restart() {
	w.t.Helper()
	for _, a := range w.records.Attempts {
		if a.Result.Status == ledger.Running {
			a.Result.Status, a.Ended = recording.Interrupted, w.now
		}
	}
	var err error
	w.Study, err = New(w.plan, w.version, w, w.records)
	w.check(err)
}

func (w *world) amend(plan *study.Study) error {
	next := ledger.Version{Number: w.version.Number + 1, List: w.version.List}
	if !SameList(w.plan, plan) {
		next.List = next.Number
	}
	if err := w.Obstacle(plan); err != nil {
		return err
	}
	return w.Amend(plan, next)
}

// pass moves the clock, sweeping as a hub would.
func (w *world) pass(d time.Duration) {
	w.t.Helper()
	for end := w.now.Add(d); w.now.Before(end); {
		w.now = w.now.Add(min(time.Minute, end.Sub(w.now)))
		w.check(w.Sweep())
	}
}

// A guest is a participant, across restarts.
type guest struct {
	w *world
	n int
}

func (g guest) p() *Person { return g.w.people[g.n] }

func (w *world) enrol(record ledger.Participant) guest {
	record.ID, record.Enrolled = ledger.ParticipantID(len(w.people)+1), w.now
	w.records.Participants = append(w.records.Participants, &record)
	w.Enrol(&record)
	return guest{w, len(w.people) - 1}
}

// arrive enrols someone, who opens their link.
func (w *world) arrive() guest {
	w.t.Helper()
	if err := w.Admits(""); err != nil {
		w.t.Fatal(err)
	}
	return w.enrol(ledger.Participant{Method: wire.ByRecruiter}).come()
}

func (g guest) do(err error) guest {
	g.w.t.Helper()
	g.w.check(err)
	return g
}

func (g guest) come() guest   { g.w.t.Helper(); return g.do(g.p().SetOnline(true)) }
func (g guest) goOff() guest  { g.w.t.Helper(); return g.do(g.p().SetOnline(false)) }
func (g guest) commit() guest { g.w.t.Helper(); return g.do(g.p().Commit(g.status().Step.ID)) }

func (g guest) status() *wire.Status {
	s, _ := g.p().Status()
	return s
}

// is checks their phase, and returns their status.
func (g guest) is(phase wire.Phase) *wire.Status {
	g.w.t.Helper()
	s := g.status()
	if s.Phase != phase {
		g.w.t.Fatalf("%s is %s (%+v), want %s", s.Participant, s.Phase, s.Exit, phase)
	}
	return s
}

func (g guest) ended(ending wire.Ending) *wire.Status {
	g.w.t.Helper()
	s := g.is(wire.PhaseFinished)
	if s.Exit.Ending != ending {
		g.w.t.Errorf("%s ended as %s, want %s", s.Participant, s.Exit.Ending, ending)
	}
	return s
}

// end gives the attempt that they are in its result.
func (g guest) end(result recording.Result) *ledger.Attempt {
	g.w.t.Helper()
	g.is(wire.PhasePlaying)
	a := g.p().Running()
	a.Result, a.Ended = result, g.w.now
	g.w.check(g.w.Ended(a))
	return a
}

func (g guest) score(total float64) *ledger.Attempt {
	g.w.t.Helper()
	return g.end(recording.Result{Status: recording.Completed, Scores: game.Scores{game.Total: total}})
}

// play has some people commit to their next trial, and complete it.
func play(people ...guest) *ledger.Attempt {
	people[0].w.t.Helper()
	for _, g := range people {
		g.commit()
	}
	return people[0].score(1)
}

// session takes a pair through the next of base's.
func session(a, b guest) {
	a.w.t.Helper()
	play(a, b)
	play(a)
	play(b)
}

func (g guest) order(order desk.Order) error {
	order.Participant = g.p().ID.String()
	return g.w.Intervene(order, "staff")
}

func (w *world) assignments() (all []*ledger.Assignment) {
	for _, e := range w.records.Entries {
		if e.Assigned != nil {
			all = append(all, e.Assigned)
		}
	}
	return all
}
