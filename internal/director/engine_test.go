package director

import (
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/form"
)

// kitchen announces a simulation that is no game of ours, with a script and a knowledge base.
func kitchen(script, knowledge string) *cue.Announcement {
	thing, entry := cue.Arg{Name: "thing", Of: []string{"thing"}}, []cue.Arg{{Name: "kind"}, {Name: "subject"}, {Name: "text"}}
	a := &cue.Announcement{
		Capabilities: cue.Capabilities{
			Relationships: []cue.Signature{{Name: "touched", Args: []cue.Arg{thing, {Name: "by"}}}},
			Commands: []cue.Signature{
				{Name: "say", Args: []cue.Arg{{Name: "text"}}},
				{Name: "heat", Aliases: []string{"SetHeat"}, Args: []cue.Arg{thing, {Name: "on", Type: game.BoolArg, Default: true}}},
				{Name: "fetch", Args: []cue.Arg{{Name: "id", Makes: "thing"}}},
				{Name: "mark", Args: []cue.Arg{{Name: "item"}, {Name: "earned", Type: game.BoolArg}, {Name: "by"}}},
				{Name: "note", Args: entry},
			},
		},
		Layouts: []cue.Layout{
			{Name: "small", Entities: []cue.Entity{{ID: "pan", Kind: "thing", Tags: []string{"hot"}}, {ID: "jug", Kind: "thing"}}},
			{Name: "large", Entities: []cue.Entity{{ID: "pan", Kind: "thing", Tags: []string{"hot"}}, {ID: "oven", Kind: "thing", Tags: []string{"hot", "big"}}}},
		},
		Layout: "small",
	}
	if script != "" {
		a.Logic.Script = &cue.Code{Text: script, File: "s.star"}
	}
	if knowledge != "" {
		a.Logic.Knowledge = &cue.Code{Text: knowledge, File: "k.yaml"}
	}
	return a
}

func mustStart(t testing.TB, a *cue.Announcement) *engine {
	t.Helper()
	var report form.Report
	e := compile(a, &report).start(a.Layout, 0, false, nil)
	if e.begin(); report.Err() != nil {
		t.Fatal(report.Err())
	}
	return e
}

func change(at float64, name string, pairs ...string) cue.Change {
	args := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		args[pairs[i]] = pairs[i+1]
	}
	encoded, _ := json.Marshal(args)
	return cue.Change{Time: seconds(at), Name: name, Args: encoded}
}

// transcript plays some changes and then a minute, and returns a line for each direction.
func transcript(e *engine, changes ...cue.Change) string {
	var lines []string
	collect := func() {
		for _, d := range e.directions {
			var args map[string]any
			_ = json.Unmarshal(d.Args, &args)
			var line strings.Builder
			fmt.Fprint(&line, e.now/1000, " ", d.Command)
			for _, arg := range e.commands[d.Command].Args {
				if args[arg.Name] != "" {
					fmt.Fprint(&line, " ", args[arg.Name])
				}
			}
			lines = append(lines, line.String())
		}
		e.directions = nil
	}
	for now := game.Millis(0); now <= 60_000; now += 500 {
		for e.advance(now); len(changes) > 0 && changes[0].Time <= now; changes = changes[1:] {
			e.hear(changes[0])
		}
		collect()
	}
	return strings.Join(lines, "\n")
}

func TestLogic(t *testing.T) {
	touch := func(at float64, thing string) cue.Change { return change(at, "touched", "thing", thing, "by", "cook") }
	typed := func(at float64, text string) cue.Change { return change(at, cue.Scripted, "text", text) }
	for _, tt := range []struct {
		name, script, knowledge string
		changes                 []cue.Change
		want                    string
	}{
		{
			name: "a script commands, listens and waits",
			script: `p.SetHeat("pan", 0)
def ouch(change):
    after(2, lambda: say(change.by + " touched " + change.thing))
on("touched", ouch)`,
			changes: []cue.Change{touch(5, "pan")},
			want:    "0 heat pan false\n7 say cook touched pan",
		},
		{
			name: "rules chain by priority, and say why",
			knowledge: `facts: {burnt: no, burns: 0}
rules:
  low:  {if: facts.burnt, then: say("low")}
  high: {if: facts.burnt, priority: 5, then: say("high")}
  burn:
    IF: touched("hot") and not touched("jug")
    THEN: |
      facts.burnt = True
      facts.burns += 1`,
			changes: []cue.Change{touch(3, "pan"), touch(4, "pan")},
			want: `3 note rule burn something tagged “hot” has been touched and “jug” has not been touched
3 note rule high “burnt” is true
3 say high
3 note rule low “burnt” is true
3 say low`,
		},
		{
			name: "a higher rule can head off a lower one",
			knowledge: `facts: {state: raw}
rules:
  burn: {if: facts.state == "raw", then: facts.state = "burnt"}
  cook: {if: facts.state == "raw", priority: 1, then: facts.state = "done"}`,
			want: `0 note rule cook “state” is raw`,
		},
		{
			name: "a delay needs its condition throughout",
			knowledge: `rules:
  boil: {if: 'touched("pan") > touched("jug")', after: 10s, then: say("boils")}`,
			changes: []cue.Change{touch(1, "pan"), touch(8, "jug"), touch(9, "pan"), touch(12, "pan")},
			want:    "19 note rule boil “pan” has been touched 3 times and “jug” has been touched\n19 say boils",
		},
		{
			name: "a rule repeats only when its condition has lapsed",
			knowledge: `rules:
  odd: {if: touched() % 4 > 0, repeat: yes, then: pass}`,
			changes: []cue.Change{touch(1, "pan"), touch(2, "pan"), touch(3, "pan"), touch(4, "pan"), touch(5, "pan")},
			want:    "1 note rule odd something has been touched\n5 note rule odd something has been touched 5 times",
		},
		{
			name:      "the time is a fact",
			knowledge: "rules:\n  late: {if: now() >= 41.2, then: pass}",
			want:      "42 note rule late the time is 0:42",
		},
		{
			name: "a loop is stopped and named",
			knowledge: `facts: {up: no}
rules:
  raise: {if: not facts.up, repeat: yes, then: facts.up = True}
  lower: {if: facts.up, repeat: yes, then: facts.up = False}
  later: {if: touched(), then: say("still here")}`,
			changes: []cue.Change{touch(1, "pan")},
			want:    "…\n0 note error k.yaml:3:3: these set each other off without end, so the first is turned off: raise → lower → raise\n1 note rule later something has been touched\n1 say still here",
		},
		{
			name: "variables follow the layout, and keep their values for later",
			knowledge: `rules:
  warm: {for: {it: hot}, if: "True", then: "after(1, lambda: heat(it))"}
  cold: {for: {it: jug}, if: "True", then: pass}`,
			changes: []cue.Change{change(5, cue.Loaded, "layout", "large")},
			want:    "0 note rule warm (pan)\n0 note rule cold (jug)\n1 heat pan true\n5 note rule warm (oven)\n6 heat oven true",
		},
		{
			name: "faults are placed, and the rest goes on",
			script: `def spin(change):
    while True:
        pass
def wrong(change):
    heat(change.thing + "s")
on("touched", spin)
on("touched", wrong)
on("touched", lambda change: say("fine"))`,
			changes: []cue.Change{touch(1, "pan"), touch(2, "pan"), typed(3, "say(1)"), typed(4, "\nshout()"), typed(5, "fetch('cup'); heat('cup')")},
			want: `1 note error s.star:1:1: it takes more than 1000000 steps in one go
1 note error s.star:5:9: heat: there is no thing "pans"
1 say fine
2 say fine
3 note error typed:1:4: say: text must be text in quotes, not 1
4 note error typed:2:1: "shout" is nothing that this simulation, the director or the script has; a fact is written facts.shout, and text goes in quotes
5 fetch cup
5 heat cup true
5 note done typed fetch('cup'); heat('cup')`,
		},
		{
			name:      "a condition cannot act",
			knowledge: "rules:\n  sly: {if: say(\"hello\"), then: pass}",
			want:      "0 note error k.yaml:2:9: a condition can only ask, and change nothing",
		},
		{
			name: "the trainer overrides and replaces rules",
			knowledge: `facts: {n: 1}
rules:
  a: {if: touched("pan"), then: say("old")}
  b: {if: touched("pan"), then: say("b")}`,
			changes: []cue.Change{
				typed(1, `disable("b"); facts.n = 5`),
				change(2, cue.Ruled, "text", "rules:\n  a: {if: facts.m, then: pass}"),
				change(3, cue.Ruled, "text", "facts: {n: 0}\nrules:\n  a: {if: touched(), then: say(str(facts.n))}"),
				touch(4, "pan"),
				typed(5, `fire("b")`),
			},
			want: `1 note done typed disable("b"); facts.n = 5
2 note error rules:2:1: there is no fact "m"; choose from: n
3 note done rules Now in force: a.
4 note rule a something has been touched
4 say 5
5 note done typed fire("b")
5 note rule b the trainer called for it
5 say b`,
		},
		{
			name: "a planned event waits for its time and its condition",
			knowledge: `events:
  smoke: {if: not touched("pan"), lasts: 3s, difficulty: 1, then: say("smoke"), end: say("clear")}
  spill: {if: not touched("jug"), lasts: 3s, difficulty: 1, then: say("spill")}
  flood: {lasts: 3s, difficulty: 1, then: say("flood")}`,
			changes: []cue.Change{typed(1, `plan("0:10 smoke; 20s spill; 0:30 flood")`), touch(15, "jug"), typed(25, `plan("")`)},
			want:    "…\n10 note event smoke “pan” has not been touched\n10 say smoke\n13 say clear\n25 note plan\n25 note done typed plan(\"\")",
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got := transcript(mustStart(t, kitchen(tt.script, tt.knowledge)), tt.changes...)
			if end, partial := strings.CutPrefix(tt.want, "…"); got != tt.want && (!partial || !strings.HasSuffix(got, end)) {
				t.Errorf("got\n%s\nwant\n%s", got, tt.want)
			}
		})
	}
}

func TestInjectsAndMarks(t *testing.T) {
	a := kitchen("", "")
	a.Logic.Injects = []cue.Inject{
		{Name: "bell", At: new(20.0), Do: cue.Code{Text: `say("bell")`}},
		{Name: "guest", At: new(30.0), Do: cue.Code{Text: `say("guest")`}},
		{Name: "steam", At: new(40.0), When: &cue.Code{Text: `touched("jug")`}, Do: cue.Code{Text: `say("steam")`}},
	}
	a.Logic.Marks = []cue.Mark{{Name: "safe", When: cue.Code{Text: `touched("jug", by="cook")`}}}
	got := transcript(mustStart(t, a), change(5, cue.Injected, "inject", "guest"), change(6, "touched", "thing", "jug", "by", "cook"), change(50, cue.Injected, "inject", "bell"))
	want := `5 note inject guest the trainer called for it
5 say guest
6 mark safe true cook
20 note inject bell its time came
20 say bell
40 note inject steam “jug” has been touched
40 say steam
50 note inject bell the trainer called for it
50 say bell`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTimersCannotKeepTheProcessorBusy(t *testing.T) {
	e := mustStart(t, kitchen(`
def again():
    after(0, again)
    [0] * 900000
after(0, again)`, ""))
	if got := transcript(e); !strings.Contains(got, "too many steps in all") || len(e.timers) > 0 {
		t.Errorf("with %d timers left, it said %s", len(e.timers), got)
	}
}

const busyKnowledge = `facts: {n: 0}
rules:
  count: {if: touched("pan") > facts.n, repeat: yes, after: 1s, then: facts.n += 1}
  odd: {if: facts.n % 2 == 1 and now() > 3, repeat: yes, then: "after(random.random(), lambda: say(str(now())))"}
  cool: {if: not touched("jug"), after: 7s, then: "heat('pan', False)"}`

// That is what lets a director catch up, and several serve at once.
func TestDirectionsDoNotDependOnHowChangesAreDivided(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		whole, divided := mustStart(t, kitchen("", busyKnowledge)), mustStart(t, kitchen("", busyKnowledge))
		at := 0.0
		for range rapid.IntRange(0, 20).Draw(rt, "changes") {
			gap := float64(rapid.IntRange(0, 40).Draw(rt, "gap")) / 10
			divided.advance(seconds(at + gap*rapid.Float64Range(0, 1).Draw(rt, "share")))
			at += gap
			c := change(at, "touched", "thing", rapid.SampledFrom([]string{"pan", "pan", "jug"}).Draw(rt, "thing"))
			whole.hear(c)
			divided.hear(c)
		}
		whole.advance(100_000)
		divided.advance(100_000)
		if a, b := fmt.Sprintf("%s", whole.directions), fmt.Sprintf("%s", divided.directions); a != b {
			rt.Fatalf("%s\n%s", a, b)
		}
	})
}

func TestCheck(t *testing.T) {
	const facts = "facts: {state: raw, count: 0}\nrules:\n"
	for _, tt := range []struct{ rule, want string }{
		{`r: {if: facts.stat == "raw", then: pass}`, `there is no fact "stat"; did you mean "state"?`},
		{`r: {if: state == "raw", then: pass}`, "a fact is written facts.state"},
		{`r: {if: touched(), then: facts.other = 1}`, `there is no fact "other"`},
		{`r: {if: touched(), then: p.Explode()}`, `this simulation has no command "Explode"`},
		{`r: {if: smelt("gas"), then: pass}`, `"smelt" is nothing that this simulation or the director has`},
		{`r: {if: touched("pot"), then: pass}`, `in touched, there is no thing "pot"`},
		{`r: {if: touched(who="x"), then: pass}`, `touched has no argument "who"`},
		{`r: {if: touched(), then: heat("hot")}`, `in heat, there is no thing "hot"`},
		{`r: {if: touched(), then: heat()}`, "heat needs the argument thing"},
		{`r: {if: touched(), then: 'heat("pan", "yes")'}`, "on must be True or False"},
		{`r: {if: touched(, then: pass}`, "want ')'"},
		{`r: {if: touched(), then: the pan boils over}`, "this is not valid Starlark"},
		{`r: {if: touched(), then: pass, after: soon}`, "write a time with its unit"},
		{`r: {for: {it: wet}, if: touched(it), then: pass}`, `can never fire: in every layout, nothing is tagged "wet"`},
		{`r: {if: facts.state == "done", then: facts.state = "done"}`, `can never fire: nothing can make its condition true; facts.state is only ever "raw"`},
		{`r: {if: touched("pan") and not touched(thing="pan"), then: pass}`, "can never fire"},
		{`r: {if: now() > 60 and now() < 30, then: pass}`, "can never fire"},
		{`r: {if: facts.count > 2, then: pass}`, "can never fire"},

		{`r: {if: touched("pan") == 7 and now() > 60, then: pass}`, ""},
		{`r: {if: touched("pan") > touched("jug") and touched("jug") > 1, then: pass}`, ""},
		{`r: {if: facts.count > 2 or touched(), repeat: yes, then: facts.count += 1}`, ""},
		{`r: {if: touched("cup"), then: fetch("cup")}`, ""},
		{"r: {if: facts.state == \"done\", then: pass}\n  s: {for: {it: big}, if: touched(it), then: facts.state = \"done\"}", ""},
	} {
		err := Check(kitchen("", facts+"  "+tt.rule))
		if (err == nil) != (tt.want == "") || err != nil && (!strings.HasPrefix(err.Error(), "k.yaml:3:") || !strings.Contains(err.Error(), tt.want)) {
			t.Errorf("%s\n got %v\nwant %s", tt.rule, err, tt.want)
		}
	}
	if err := Check(kitchen("say(facts.a)", "facts:\n\ta: 1")); err == nil || strings.Contains(err.Error(), "no fact") {
		t.Errorf("a file that is not YAML gave %v", err)
	}
	if err := Check(kitchen("", "facts:\n  litres: 1,500")); err == nil || !strings.Contains(err.Error(), "write 1500 or 1.500") {
		t.Errorf("a number that could be two gave %v", err)
	}
	if err := Check(kitchen("x = 1\nsay(str(x // 0))", "")); err == nil || !strings.HasPrefix(err.Error(), "s.star:2:") {
		t.Errorf("a script that fails at once gave %v", err)
	}
}

func TestRulesAreNeverLeftOutInSilence(t *testing.T) {
	for _, tt := range []struct {
		rules, things int
		want          string
	}{{100, 100, "<nil>"}, {1, 101, "k.yaml:2:1: a rule's variables can be filled in up to 100 ways"}, {101, 100, "k.yaml:102:1: an exercise can have up to 10000 rules"}} {
		var rules strings.Builder
		for i := range tt.rules {
			fmt.Fprintf(&rules, "  r%d: {for: {it: cold}, if: touched(it), then: pass}\n", i)
		}
		a := kitchen("", "rules:\n"+rules.String())
		for i := range tt.things {
			a.Layouts[0].Entities = append(a.Layouts[0].Entities, cue.Entity{ID: fmt.Sprint("cup", i), Kind: "thing", Tags: []string{"cold"}})
		}
		if err := Check(a); !strings.HasPrefix(fmt.Sprint(err), tt.want) {
			t.Errorf("%d rules for %d things gave %v", tt.rules, tt.things, err)
		}
	}
}

func FuzzKnowledge(f *testing.F) {
	f.Add(busyKnowledge)
	f.Add(menu)
	f.Fuzz(func(_ *testing.T, text string) {
		if a := kitchen("", text); Check(a) == nil {
			transcript(compile(a, new(form.Report)).start(a.Layout, 0, false, nil), change(1, "touched", "thing", "pan"))
			_, _ = Generate(a, Wish{Count: 1, Aim: cue.Aim{Length: 60}})
		}
	})
}

// Every rule reads the count that each change moves, which is the worst case.
func BenchmarkAnswerWithAThousandRules(b *testing.B) {
	var rules strings.Builder
	rules.WriteString("facts: {n: 0}\nrules:\n")
	for i := range 1000 {
		fmt.Fprintf(&rules, "  r%d: {if: touched(\"hot\") %% 1000 == %d and facts.n >= 0, repeat: yes, then: facts.n += 1}\n", i, i)
	}
	for _, thing := range []string{"pan", "jug"} {
		b.Run(map[string]string{"pan": "all concerned", "jug": "none concerned"}[thing], func(b *testing.B) {
			e := mustStart(b, kitchen("", rules.String()))
			var times []time.Duration
			for b.Loop() {
				c, start := change(float64(len(times)), "touched", "thing", thing), time.Now()
				e.hear(c)
				times, e.directions = append(times, time.Since(start)), nil
			}
			if slices.Sort(times); e.failure != nil {
				b.Fatal(e.failure)
			}
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
