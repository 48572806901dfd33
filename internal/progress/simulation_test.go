package progress

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
)

var seeds = flag.Uint64("seeds", 60, "studies to simulate")

// Whatever people, staff, the clock, the disk and the server do, under any policy, the
// invariants hold; and once all is well again, nobody is stuck.
func TestSimulation(t *testing.T) {
	endings := map[wire.Ending]int{}
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := newSimulation(t, seed)
			for range 400 {
				s.mishap()
				s.checkInvariants()
			}
			s.finish()
			for _, p := range s.people {
				endings[p.exit.Ending]++
			}
		})
	}
	for _, ending := range []wire.Ending{wire.Finished, wire.TurnedAway, wire.Unmatched, wire.Stranded, wire.NoShow, wire.Dropped, wire.Withdrew} {
		if endings[ending] == 0 {
			t.Errorf("no seed ends anyone as %s: %v", ending, endings)
		}
	}
}

type simulation struct {
	*world
	rand    *rand.Rand
	amended *study.Study // that staff may put in the plan's place
	staffed bool         // staff intervene, at random
}

func newSimulation(t *testing.T, seed uint64) *simulation {
	s := &simulation{rand: rand.New(rand.NewPCG(seed, 0)), staffed: seed%2 == 1}
	s.world, s.amended = randomStudy(t, seed, 0), randomStudy(t, seed, 1).plan
	return s
}

// randomStudy gives the versions of one study different policies and lengths.
func randomStudy(t *testing.T, seed, version uint64) *world {
	r := rand.New(rand.NewPCG(seed, 1+version))
	oneOf := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	policy := func() string { return oneOf("pause", "redo", "substitute", "re-pair", "end") }
	dropout := "in_trial: " + policy() + ", no_show: " + policy()
	if strings.Contains(dropout, "substitute") {
		dropout += ", agent: idle"
	}
	const trio = `{teams: 3, players: {one: human, two: human, three: human}, sessions: [{session: rota, repeat: 2, seats: {a: one, b: two, c: three}}]}`
	r = rand.New(rand.NewPCG(seed, 3))
	return open(t,
		"seed", fmt.Sprint(seed), "dropout", "{"+dropout+"}",
		"questionnaires", "{how: {questions: {hard: {ask: Hard?, likert: [no, yes]}}}}",
		"intake", oneOf("[{ask: how}]", "[{test: solo}]"),
		"sessions", `
  alone: {seats: [a], steps: [{test: solo}, {ask: how}]}
  together: {seats: [a, b], steps: [{counterbalance: [{practice: shared, cast: {red.1: a, blue.1: b}}, {test: solo}]}, {practice: shared, cast: {red.1: b, blue.1: a}, repeat: `+fmt.Sprint(1+version)+`}]}
  rota: {seats: [a, b, c], steps: [{practice: shared, cast: {red.1: a, blue.1: b}}, {practice: shared, cast: {red.1: b, blue.1: c}}, {ask: how}]}`,
		"conditions", oneOf("{x: "+pairs(3)+", y: "+pairs(3)+"}", "{x: "+pairs(3)+", y: "+solos(3)+"}", "{x: "+trio+"}"),
		"schedule", oneOf("{rest: 0}", "{rest: 20m, within: 3h}",
			`{rest: 20m, slots: {from: 2027-01-11, to: 2027-01-12, at: ["08:00", "09:00", "10:00", "11:00", "13:00", "16:00"], length: 50m, places: 9}}`),
	)
}

// tolerate allows a refusal, or a failure that the simulation has caused.
func (s *simulation) tolerate(err error) {
	s.t.Helper()
	if _, refusal := errors.AsType[*wire.Error](err); !refusal && !errors.Is(err, errDisk) {
		s.check(err)
	}
}

func (s *simulation) mishap() {
	s.now, s.broken = s.now.Add(time.Millisecond), s.rand.IntN(40) == 0
	roll := s.rand.IntN(200)
	if len(s.people) == 0 || roll < 14 {
		if s.Admits("") == nil {
			s.tolerate(s.enrol(ledger.Participant{}).p().SetOnline(true))
		}
		return
	}
	p := s.people[s.rand.IntN(len(s.people))]
	switch {
	case roll < 16:
		s.checkRestart()
	case roll >= 180 && s.staffed:
		s.order(p)
	case roll < 30:
		s.now = s.now.Add(time.Duration(s.rand.IntN(500)) * time.Second)
		s.tolerate(s.Sweep())
	case !p.online || roll < 38:
		s.tolerate(p.SetOnline(!p.online))
	case roll < 42:
		s.tolerate(p.Cancel())
	case roll < 43:
		s.tolerate(p.Leave())
	case roll < 55 && p.Running() != nil:
		s.result(p, recording.Result{Status: recording.Interrupted, Dropouts: []string{p.player}})
	default:
		s.proceed(p)
	}
}

func (s *simulation) order(p *Person) {
	actions := ledger.Actions()
	if s.rand.IntN(10) == 0 {
		s.tolerate(s.amend(s.amended))
	}
	order := desk.Order{
		Action: actions[s.rand.IntN(len(actions))], Participant: p.ID.String(), Note: "why", Session: s.rand.IntN(2) * 2,
		With:   []string{s.people[s.rand.IntN(len(s.people))].ID.String()},
		Remedy: []wire.Sequel{"", wire.ThenSubstitute, wire.ThenRePair, wire.ThenEnd}[s.rand.IntN(4)],
	}
	if len(p.attempts) > 0 {
		order.Attempt = p.attempts[s.rand.IntN(len(p.attempts))].ID
	}
	s.tolerate(s.Intervene(order, "staff"))
}

func (s *simulation) result(p *Person, result recording.Result) {
	a := p.Running()
	a.Result, a.Ended = result, s.now
	s.tolerate(s.Ended(a))
}

// proceed does what their page asks of them, if anything.
func (s *simulation) proceed(p *Person) {
	switch status, _ := p.Status(); status.Phase {
	case wire.PhasePlaying:
		s.result(p, recording.Result{Status: recording.Completed, Scores: game.Scores{game.Total: 1}})
	case wire.PhaseAnswering:
		s.tolerate(p.Answer(wire.Answers{Step: status.Form.Step, To: to{"hard": chose(1)}}))
	case wire.PhaseReading:
		s.tolerate(p.Commit(status.Step.ID))
	case wire.PhaseBooking:
		if slots := status.Break.Slots; slots != nil {
			s.tolerate(p.Book(slots[0].Start))
		} else {
			s.tolerate(p.Leave())
		}
	}
}

func (s *simulation) checkInvariants() {
	type trial struct {
		who             string
		session, number int
	}
	running, completed := map[string]bool{}, map[trial]bool{}
	for _, a := range s.records.Attempts {
		for _, p := range s.PeopleIn(a) {
			switch key := (trial{p.ID.String(), a.Plan.Session, a.Plan.Trial}); {
			case a.Superseded:
			case completed[key]:
				s.t.Fatalf("%+v was played again after it had completed", key)
			case a.Result.Status == recording.Completed:
				completed[key] = true
			case a.Result.Status != ledger.Running:
			case running[key.who] || p.exit != nil:
				s.t.Fatalf("%s is in two seats, or in one after leaving", key.who)
			default:
				running[key.who] = true
			}
		}
	}
	s.checkBalance()
	for _, a := range s.arms {
		if a.formed() > a.Teams && !s.staffed { // who may reinstate someone whose place has gone
			s.t.Fatalf("%s has %d teams", a.Name, a.formed())
		}
	}
	if s.broken {
		return
	}
	s.check(s.Sweep())
	for _, p := range s.people {
		status, _ := p.Status()
		if w := status.Waiting; w != nil && (!p.online || w.Vacant+w.Offline+w.Busy == 0 || !w.Until.After(s.now) || w.Then == "") {
			s.t.Fatalf("%v waits as %+v at %v", p.ID, w, s.now)
		}
		if slices.Contains(s.queue, p) && len(s.partners(p)) == p.teamSize() {
			s.t.Fatalf("%v waits while a team could form", p.ID)
		}
	}
}

// checkBalance makes sure that no place on the list goes twice, and that no
// block gives a condition more than one team's worth.
func (s *simulation) checkBalance() {
	holders, shares := map[[2]int]string{}, map[string]int{}
	for _, e := range s.records.Entries {
		a := e.Assigned
		if a == nil || a.Block == 0 {
			continue
		}
		place, holder, share := [2]int{a.Block, a.Position}, e.Participant.String(), fmt.Sprint(a.Condition, a.Block)
		if a.By == ledger.RandomTeam {
			holder = e.Team.String()
		}
		if shares[share]++; shares[share] > len(s.arm(a.Condition).People()) || holders[place] != "" && holders[place] != holder {
			s.t.Fatalf("%s has the assignment %+v, after %v", holder, a, holders)
		}
		holders[place] = holder
	}
}

// checkRestart makes sure that everyone is told the same after one as before.
func (s *simulation) checkRestart() {
	s.broken = false
	for _, p := range s.people {
		s.check(p.SetOnline(false))
		if p.Running() != nil {
			s.result(p, recording.Result{Status: recording.Interrupted})
		}
	}
	view := func() (all []any) {
		for _, p := range s.people {
			status, _ := p.Status()
			all = append(all, status, p.Summary(), p.waited, p.came, p.due())
		}
		return all
	}
	before := view()
	s.restart()
	if diff := cmp.Diff(before, view()); diff != "" {
		s.t.Fatalf("a restart changed this:\n%s", diff)
	}
}

// finish has everyone come back and do as they are asked. Only those for whom
// there is no partner at all give up.
func (s *simulation) finish() {
	s.broken = false
	for round := 0; slices.ContainsFunc(s.people, func(p *Person) bool { return p.exit == nil }); round++ {
		for _, p := range s.people {
			if !p.online {
				s.check(p.SetOnline(true))
			}
			if p.exit == nil && p.hold.on() {
				s.check(s.Intervene(desk.Order{Action: ledger.Resume, Participant: p.ID.String()}, "staff"))
			}
			if round > 100 && p.lapsed() && p.seeking() {
				s.tolerate(p.Leave())
			}
			if s.proceed(p); round == 1000 && p.exit == nil {
				status, _ := p.Status()
				s.t.Fatalf("%v is stuck: %+v", p.ID, status)
			}
		}
		s.pass(4 * time.Minute)
		s.checkInvariants()
	}
	for _, p := range s.people {
		if summary := p.Summary(); summary.Ending == wire.Finished && summary.Done != summary.Planned && !s.staffed {
			s.t.Errorf("%v finished with %+v", p.ID, summary)
		}
	}
}
