package ctf

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
)

// A spoken match has each troop of a game file played by its program.
type spoken struct {
	recording.Result
	printed map[string]string // by troop, with semicolons between the lines
	ticks   []recording.Tick
}

// speak plays on the test map, unless the settings name another. Files come in pairs of a name and its text.
func speak(t *testing.T, gameFile string, set map[string]string, pairs ...string) spoken {
	t.Helper()
	all := map[string]string{"map": "m", "troops": "game.json", "duration": "20s", "shot.miss": "0"}
	maps.Copy(all, set)
	fsys := files(append(pairs, "game.json", gameFile, "m/m.txt", testHeader, "m/m_cost.txt", testRows)...)
	setup, err := Game().ConfigureIn(fsys, "", all)
	must(t, err)
	spec := trial.Spec{Config: setup.Config, Seed: 1, Lockstep: true, NeedsAgents: true, Files: map[string][]byte{}}
	for name, f := range fsys {
		spec.Files[name] = f.Data
	}
	for _, role := range setup.Spec.Roles {
		spec.Seats = append(spec.Seats, trial.AgentSeat(role, setup.Spec.Agents[role.Name]))
	}
	var file bytes.Buffer
	s := spoken{printed: map[string]string{}}
	played, err := trial.New(spec, game.Catalog{Game()}, trial.Options{Record: trial.RecordTo(&file), Log: func(player, line string) {
		s.printed[player] = strings.TrimPrefix(s.printed[player]+"; "+line, "; ")
	}})
	must(t, err)
	if s.Result = played.Run(t.Context()); s.Status != recording.Completed {
		t.Fatal(s.Reason)
	}
	r, err := recording.NewReader(&file)
	must(t, err)
	defer r.Close()
	for r.SkipStates = true; r.Next(); {
		s.ticks = append(s.ticks, r.Tick())
	}
	return s
}

func (s spoken) expect(t *testing.T, troop, pattern string) {
	t.Helper()
	if !regexp.MustCompile(`^` + pattern + `$`).MatchString(s.printed[troop]) {
		t.Errorf("%s printed\n%.700s\nwant\n%s", troop, s.printed[troop], pattern)
	}
}

// count returns how often a troop worked a control, or heard an event.
func (s spoken) count(troop, name string) (n int) {
	for _, tick := range s.ticks {
		for _, in := range tick.Inputs {
			if in.Control == troop+"."+name && in.Presence == "" {
				n++
			}
		}
		for _, e := range tick.Events {
			if e.Name == name && string(e.To) == troop {
				n++
			}
		}
	}
	return n
}

const lone = `{"allied": [{"rank": "BDIMedic", "name": "doc", "asl": "a.asl"}]}`

func TestATroopIsBriefedInOrder(t *testing.T) {
	var program strings.Builder
	for name := range strings.FieldsSeq("flag threshold_shots threshold_aim threshold_ammo threshold_health ammo health position base class team name heading") {
		fmt.Fprintf(&program, "+%s(X)[source(percept)] <- .print(%[1]s, X).\n", name)
	}
	speak(t, lone, nil, "a.asl", program.String()).expect(t, "allied.1", `name doc_0; team 100; class 2; base \[8, 0, 40\]; position \[\S+ 0, \S+\]; health 100; ammo 100; `+
		`threshold_health 50; threshold_ammo 50; threshold_aim 1; threshold_shots 1; flag \[112, 0, 8\]`)
}

func TestGoingToAPoint(t *testing.T) {
	s := speak(t, lone, nil, "a.asl", `
		+flag(_) <- .goto([20, 0, 40]); .wait(100); .goto([84, 0, 12]). // which is in a wall
		+destination(P) <- .print(to, P).
		+target_reached(P) : not again <- .print(at, P); +again; .goto(P); .wait(500); -target_reached(P); .goto(P).
		+target_reached(P) <- .print(again); .goto([124, 0, 44]); .wait(500); ?position(Here); .print(Here). // which is walled in`)
	s.expect(t, "allied.1", `to \[20, 0, 40\]; at \[20, 0, 40\]; again; \[20, 0, 40\]`)
}

func TestATroopIsBlindUntilItTurns(t *testing.T) {
	s := speak(t, `{"allied": [{"rank": "BDISoldier", "asl": "a.asl"}, {"rank": "BDIFieldOp", "asl": "b.asl"}]}`, map[string]string{"sight.angle": "3.15"}, "a.asl", `
		+flag(_) <- .wait(1000); .print(turning); .turn(1); .turn(0.5708); .wait(1000); +done.
		+heading([X, _, Z]) <- .print(heading, X > -0.01 & X < 0.01, Z > 0.99).
		+friends_in_fov(Id, Class, Angle, Distance, Health, _) : Angle >= 0 & Distance > 0 <- .print(friend, Id, Class, Health).
		+packs_in_fov(Id, Type, _, _, Health, _) : not done <- .print(pack, Id, Type, Health).`,
		"b.asl", "+flag(_) <- .reload.")
	s.expect(t, "allied.1", `turning; heading true true; friend 0 4 100(; pack [1-4] 1002 -1){4}`)
}

func TestShotsHealthAndPacks(t *testing.T) {
	s := speak(t, `{"allied": [{"rank": "BDISoldier", "asl": "a.asl"}, {"rank": "BDIMedic", "asl": "b.asl"}]}`, map[string]string{"sight.angle": "3.15", "pack.scatter": "0"}, "a.asl", `
		+flag(_) <- .turn(0); .wait("+friends_in_fov(_, _, _, _, _, _)"); ?friends_in_fov(_, _, _, _, _, P);
			for (.range(3, _)) { .shoot(5, P); .shoot(5, P); .shoot(0, P); .wait(50) }.
		+ammo(A) <- .print(A).`, "b.asl", `
		+flag(_) <- .wait(2500); .cure; .reload.
		+health(H) <- .print(H).
		+pack_taken(Kind, Amount) <- .print(Kind, Amount).`)
	s.expect(t, "allied.1", `100; 99; 98; 97`)
	// By then it has healed itself to 96, and was not told.
	s.expect(t, "allied.2", `100; 98; 96; 94; b.asl:2:35: .reload: only a field op can, and this is a medic; 100; medic 20`)
}

func TestServicesAndMessages(t *testing.T) {
	const team = `{"allied": [{"rank": "BDISoldier", "name": "Big Al", "asl": "a.asl"}, {"rank": "BDIMedic", "name": "doc", "amount": 2, "asl": "b.asl"}],
		"axis": [{"rank": "BDIMedic", "name": "spy", "asl": "b.asl"}]}`
	const asker = `
		+flag(_) <- .get_medics; .get_fieldops; .wait(100); .get_service("scout"); .send("spy_0", tell, secret).
		+myMedics(L) <- .print(L).
		+myFieldops(L) <- .print(L); .send(L, tell, nobody).
		+scout([First | _]) <- .send(First, tell, m(1, "two")); .send("doc_1@localhost", achieve, go([1, 2], f(x))); .send(doc_1, tellHow, "+!new <- .print(taught).");
			.send(doc_1, achieve, new); .send(First, askHow, "+!trick").
		+thanks(Me)[source(S)] : .my_name(Me) <- .print(thanks, S); .wait(100); !trick.`
	const helper = `
		+flag(_) <- .register_service("scout").
		+secret <- .print(secret).
		+m(Packed)[source(S)] <- .print(packed, Packed, S); .send(S, tell, thanks(S)).
		+m(A, B)[source(S)] <- .print(plain, A, B); .send(S, tell, thanks(S)).
		+!go(Packed) <- .print(Packed). +!go(A, B) <- .print(A, B).
		+!trick <- .print(trick).`
	s := speak(t, team, nil, "a.asl", asker, "b.asl", helper)
	s.expect(t, "allied.1", `\[doc_0, doc_1\]; \[\]; a.asl:2:\d+: .send: no teammate is named "spy_0", so nobody gets this; thanks doc_0; trick`)
	s.expect(t, "allied.2", `packed \[1, two\] Big Al_0`)
	s.expect(t, "allied.3", `\[\[1, 2\], f\(x\)\]; taught`)
	s.expect(t, "axis.1", ``)

	s = speak(t, team, map[string]string{"agentspeak.pack": "off"}, "a.asl", asker, "b.asl", helper)
	s.expect(t, "allied.2", `plain 1 two`)
}

func TestListActions(t *testing.T) {
	s := speak(t, lone, nil, "a.asl", `+flag(_) <- L = [1, 2, 3, 4, 5, 6, 7, 8];
		.delete(1, [a, b, c], D); .delete(7, [a], E); .print(D, E);
		.shuffle(L, S); S \== L; .sort(S, L);
		.random_shift(L, R); .concat(R, R, Twice); .member(I, L) & .nth(I, Twice, 1); .nth(I + 7 - 8 * ((I + 7) div 16), Twice, 8);
		.create_control_points([84, 0, 20], 4, 9, P); .sort(P, Sorted); .print(Sorted);
		.create_control_points([84, 0, 20], 4, 10, _).`)
	s.expect(t, "allied.1", `\[a, c\] \[a\]; \[(\[88, 0, (1[6-9]|2[0-4])\](, )?){9}\]; a.asl:6:3: .create_control_points: there is too little floor within 4 units of \[84, 0, 20\] for 10 points`)
}

func TestCustomActions(t *testing.T) {
	s := speak(t, strings.Replace(lone, "a.asl", "team/a.asl", 1), nil, "team/a.asl", `
		!a. !b. !c. !d.
		+!a <- .halfway([0, 0, 0], [3, 0, 8], P); .describe(doc, 2, Text); .healthy(90); .print(P, Text).
		+!b <- .healthy(101); .print(no).
		+!c <- .halfway(1, 2, _).
		+!d <- .spin; .print(no).`, "team/actions.star", `
def halfway(a, b):
    return [(a[i] + b[i]) / 2 for i in range(3)]
def describe(name, n):
    return "%s of %d on %s" % (name, n, welcome["game"])
def healthy(least):
    return beliefs("health")[0][0] >= least
def spin():
    n = 0
    while True:
        n += 1
`)
	s.expect(t, "allied.1", `\[1.5, 0, 4\] doc of 2 on ctf; team/a.asl:4:10: this step failed.*; team/a.asl:5:10: .halfway: team/actions.star:3:15: .*; `+
		`team/a.asl:6:10: .spin: team/actions.star:11:\d+: it takes more than 1000000 steps in one go`)
	if c := s.Agents["allied.1"]; c.Mistakes != 3 || !strings.HasPrefix(c.Mistake, "team/a.asl:4:10") {
		t.Errorf("its conduct is %+v", c)
	}
}

func TestABadProgramHarmsOnlyItsOwnTroop(t *testing.T) {
	const pair = `{"allied": [{"rank": "BDISoldier", "asl": "a.asl"}, {"rank": "BDISoldier", "name": "b", "asl": "b.asl"}]}`
	const steady = "+flag(_) <- .goto([17, 0, 40]); !count(0). +!count(N) <- -+n(N); .wait(50); !count(N + 1). +noise(_) <- ?n(_). +target_reached(_) <- .wait(2000); ?n(N); .print(N)."
	set := map[string]string{"duration": "7s"}
	want := speak(t, pair, set, "a.asl", "// s\xf3lo un comentario", "b.asl", steady).printed["allied.2"]
	for program, complaint := range map[string]string{
		"!a. +!a <- while (true) {}.":                             "a.asl:1:12: this seems to loop for ever",
		"!a. +!a <- !a; true.":                                    "for ever",
		"!a(0). +!a(N) <- +b(N); !a(N + 1).":                      "loop for ever",
		"!a. +!a <- .stop; !a.":                                   "up to 100 actions in a tick",
		"!a(0). +!a(N) <- .send(b_0, tell, noise(N)); !a(N + 1).": "loop for ever",
		"!a. +!a <- .print(abcdefghijklmnopqrstuvwxyz); !a.":      "loop for ever",
	} {
		s := speak(t, pair, set, "a.asl", program, "b.asl", steady)
		if got := s.Agents["allied.1"].Mistake; !strings.Contains(got, complaint) {
			t.Errorf("%s\n got %q\nwant %s", program, got, complaint)
		}
		if got := s.printed["allied.2"]; want == "" || !strings.HasSuffix(got, want) {
			t.Errorf("%s: its teammate printed %q, and not %q", program, got, want)
		}
	}
}

func examples(tb testing.TB) (pairs []string) {
	names, _ := filepath.Glob("../../examples/ctf/agentspeak/*.[as][st][la]*")
	for _, name := range names {
		text, err := os.ReadFile(name)
		must(tb, err)
		pairs = append(pairs, filepath.Base(name), string(text))
	}
	return pairs
}

func TestTheSamplePrograms(t *testing.T) {
	gameFile, err := os.ReadFile("../../examples/ctf/agentspeak/game.json")
	must(t, err)
	s := speak(t, string(gameFile), map[string]string{"map": "outpost", "duration": "6m"}, examples(t)...)
	for _, want := range [][2]string{
		{"allied", "go_to"},
		{"allied", "shoot_at"},
		{"allied", "ask"},
		{"allied", "send"},
		{"allied", "flag-taken"},
		{"allied", "supply"},
		{"allied", "message"},
		{"axis", "offer"},
		{"axis", "arrived"},
		{"axis", "supply"},
		{"axis", "shoot_at"},
		{"axis", "message"},
		{"axis", "stop"},
		{"axis", "look_at"},
	} {
		if s.count(want[0]+".1", want[1])+s.count(want[0]+".2", want[1])+s.count(want[0]+".3", want[1]) == 0 {
			t.Errorf("no troop of %s had a %s", want[0], want[1])
		}
	}
	if said := s.printed["allied.1"] + s.printed["allied.2"]; !strings.Contains(said, "medic_0 is coming") || !strings.Contains(said, "carrying the flag") {
		t.Errorf("the raiders printed %q", said)
	}
	for troop, c := range s.Agents {
		if c.Mistakes > 0 {
			t.Errorf("%s: %s", troop, c.Mistake)
		}
	}
}

// BenchmarkAgentSpeak plays 10 against 10. Run it with -cpu 1.
func BenchmarkAgentSpeak(b *testing.B) {
	m := match{allied: "plain.asl", axis: "plain.asl", scripts: map[string][]byte{}}
	for name, f := range files(examples(b)...) {
		m.scripts[name] = f.Data
	}
	for _, recorded := range []bool{false, true} {
		b.Run(fmt.Sprint("recorded=", recorded), func(b *testing.B) {
			if recorded {
				m.record = new(counter)
			}
			var played time.Duration
			for seed := uint64(1); b.Loop(); seed++ {
				played += m.play(b, seed).Duration.Duration()
			}
			b.ReportMetric(played.Seconds()/b.Elapsed().Seconds(), "×real-time")
		})
	}
}
