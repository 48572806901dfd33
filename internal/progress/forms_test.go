package progress

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
)

func TestConsent(t *testing.T) {
	const consent = `{version: "%", text: Yes?, options: {data: {text: Keep it, required: true}, share: Share it}}`
	w := open(t, "consent", strings.Replace(consent, "%", "1", 1), "pay", "{codes: {declined: NO}}")
	a, b := w.arrive(), w.arrive()
	w.refused(a.p().Commit(0), "out of turn")
	w.refused(a.p().Decide(wire.Decision{Version: "0", Agree: true}), `at version "1"`)
	w.refused(a.p().Decide(wire.Decision{Version: "1", Agree: true}), `needs the option "data"`)
	w.refused(a.p().Decide(wire.Decision{Version: "1", Agree: true, Options: []string{"data", "sell"}}), `no option "sell"`)
	a.do(a.p().Decide(wire.Decision{Version: "1", Agree: true, Options: []string{"data"}})).is(wire.PhaseWaiting)
	want := &ledger.Consent{Version: "1", Hash: w.plan.Consent.Hash, Options: map[string]bool{"data": true, "share": false}}
	if diff := cmp.Diff(want, w.records.Entries[0].Consented); diff != "" || !w.records.Entries[0].At.Equal(monday) {
		t.Error(diff)
	}
	if s := b.do(b.p().Decide(wire.Decision{Version: "1"})).ended(wire.Declined); s.Code.Code != "NO" || b.p().arm != nil {
		t.Errorf("declining gave %+v", s)
	}

	w.plan = open(t, "consent", strings.Replace(consent, "%", "2", 1)).plan
	w.restart()
	a.is(wire.PhaseConsenting)
}

func TestTheCheckScreensBeforeAssignment(t *testing.T) {
	w := open(t, "check", "{round_trip: 100ms, frame_rate: 60, window: 800x600, devices: [keyboard, mouse], tries: 2}")
	good := wire.Equipment{FrameRate: 59.9, Width: 800, Height: 600, Devices: []game.Device{game.Mouse, game.Keyboard}}
	phone := wire.Equipment{FrameRate: 60, Width: 400, Height: 800, Devices: []game.Device{game.Mouse}}
	a, b := w.arrive(), w.arrive()
	a.do(a.p().Check(phone, 101*time.Millisecond))
	want := &wire.Check{Devices: w.plan.Check.Devices, Tries: 1, Shortfalls: []wire.Shortfall{
		{What: "round_trip", Got: 101, Need: 100}, {What: "width", Got: 400, Need: 800}, {What: "keyboard", Need: 1},
	}}
	if diff := cmp.Diff(want, a.is(wire.PhaseChecking).Check); diff != "" {
		t.Error(diff)
	}
	a.do(a.p().Check(phone, 0)).ended(wire.ScreenedOut)
	b.do(b.p().Check(phone, 0))
	if b.do(b.p().Check(good, 100*time.Millisecond)).is(wire.PhaseWaiting); len(w.assignments()) != 1 {
		t.Errorf("%d were assigned", len(w.assignments()))
	}
}

type to = map[string]wire.Answer

func chose(positions ...int) wire.Answer { return wire.Answer{Chosen: positions} }

func TestAQuiz(t *testing.T) {
	w := open(t, "intake", "[{ask: quiz}]", "questionnaires", `{quiz: {tries: 2, questions: {
		one: {ask: One?, choice: [a, b], correct: b}, some: {ask: Some?, choice: [a, b, c], multiple: true, correct: [a, c]}}}}`)
	a, b := w.arrive(), w.arrive()
	for _, g := range []guest{a, b} {
		g.do(g.p().Answer(wire.Answers{Step: 1, To: to{"one": chose(2), "some": chose(1)}}))
	}
	w.restart()
	if form := a.come().is(wire.PhaseAnswering).Form; form.Tries != 1 || !slices.Equal(form.Wrong, []string{"some"}) {
		t.Errorf("the second try is %+v", form)
	}
	a.do(a.p().Answer(wire.Answers{Step: 1, To: to{"one": chose(2), "some": chose(3, 1)}})).is(wire.PhaseWaiting)
	b.do(b.p().Answer(wire.Answers{Step: 1, To: to{"one": chose(1), "some": chose(3, 1)}})).ended(wire.ScreenedOut)
}

func TestAQuestionnaireBetweenTrials(t *testing.T) {
	w := open(t, "conditions", "{x: "+solos(1)+"}", "sessions", "{alone: {seats: [a], steps: [{test: solo}, {ask: how}, {test: solo}]}}",
		"questionnaires", `{how: {questions: {
		hard: {ask: Hard?, likert: [no, yes]}, much: {ask: Much?, slider: {from: 0, to: 1, step: 0.1}}, why: {ask: Why?, text: long, optional: true}}}}`)
	g := w.arrive()
	play(g)
	fine := wire.Answer{Number: new(0.3)}
	for want, answers := range map[string]to{
		`"hard" needs an answer`: {"much": fine},
		`no question "wy"`:       {"hard": chose(1), "much": fine, "wy": {Text: "x"}},
		"takes one option":       {"hard": chose(1, 2), "much": fine},
		"are from 1 to 2":        {"hard": chose(0), "much": fine},
		"in steps of 0.1":        {"hard": chose(1), "much": {Number: new(0.35)}},
		"must be from 0 to 1":    {"hard": chose(1), "much": {Number: new(1.1)}},
		"does not suit":          {"hard": fine, "much": fine},
		"up to 2000 characters":  {"hard": chose(1), "much": fine, "why": {Text: strings.Repeat("é", 2001)}},
	} {
		w.refused(g.p().Answer(wire.Answers{Step: 2, To: answers}), want)
	}
	answers := wire.Answers{Step: 2, To: to{"hard": chose(2), "much": {Number: new(0.0)}}}
	g.do(g.p().Answer(answers))
	w.refused(g.p().Answer(answers), "out of turn")

	want := &ledger.Answers{Questionnaire: "how", Session: 1, AfterTrial: 1, Step: 1, Try: 1, Version: 1, Items: []ledger.Item{
		{Question: "hard", Kind: wire.Likert, Answer: chose(2), Labels: []string{"yes"}},
		{Question: "much", Kind: wire.Slider, Answer: wire.Answer{Number: new(0.0)}},
		{Question: "why", Kind: wire.Text},
	}}
	if diff := cmp.Diff(want, w.records.Entries[len(w.records.Entries)-1].Answered); diff != "" {
		t.Error(diff)
	}
	if step := g.status().Step; step.Trial != 2 || step.Trials != 2 || step.ID != 3 {
		t.Errorf("the next step is %+v", step)
	}
}

func TestEveryoneWhoWasAssignedIsDebriefed(t *testing.T) {
	w := open(t, "instructions", "{truth: {text: It was a test.}}", "debrief", "truth", "consent", "{version: a, text: Yes?}")
	a, b := w.arrive(), w.arrive()
	a.do(a.p().Decide(wire.Decision{Version: "a", Agree: true}))
	if got := a.do(a.p().Leave()).ended(wire.Withdrew).Exit.Debrief; !strings.Contains(got, "a test") || b.do(b.p().Leave()).ended(wire.Declined).Exit.Debrief != "" {
		t.Errorf("the debrief is %q", got)
	}
}
