package study

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/drillhall/drillhall/internal/phrase"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

func TestDefaults(t *testing.T) {
	s := mustLoad(t, minimal("{text: Go}"))
	want := []any{
		phrase.Book{},
		"UTC",
		Enrolment{By: []wire.Method{wire.ByLink}},
		Assignment{Block: 1},
		Schedule{Sessions: []Timing{{}}},
		Dropout{Redo, 15 * time.Second, Redo, 15 * time.Minute, ""},
	}
	if diff := cmp.Diff(want, []any{s.Text, s.Zone.String(), s.Enrolment, s.Assignment, s.Schedule, s.Dropout}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// The golden plan shows the rest of this study.
func TestPeople(t *testing.T) {
	text := read(t, "testdata/people.yaml")
	s := mustLoad(t, text)
	workload, june := s.Conditions[0].Orders[0][0], time.Date(2027, 6, 1, 8, 0, 0, 0, time.UTC)
	for _, tt := range []struct{ got, want any }{
		{s.Text.RTL, true},
		{s.Schedule.Slots[0].Places, 8},
		{s.Schedule.Slots[4], Slot{june, june.Add(time.Hour), maxPlaces}},
		{s.Pay, Pay{
			Codes: map[wire.Ending]string{wire.Finished: "C1A2B3", wire.ScreenedOut: "007"}, Sessions: map[int]string{1: "CODE1", 2: "CODE2"},
			Lapsed: "LATE", Return: "https://app.prolific.com/submissions/complete?cc={code}", Waiting: 0.15, WaitingCap: 3,
		}},
		{s.Intake[0].Questionnaire.Questions[1].Correct, []int{1, 3}},
		{s.Intake[0].Plays, []Play{{{Player: Player{Name: entrant}}}}},
		{[]any{s.Intake[2].Session, s.Intake[2].SessionName, s.Intake[2].Number}, []any{0, "intake", 2}},
		{workload.Plays, []Play{{{Player: Player{Name: "p"}}}, {{Player: Player{Name: "q"}}}}},
		{workload.Questionnaire.HTML, "<p>Think of the <em>last</em> game.</p>\n"},
		{workload.Questionnaire.Questions[1].Range, &wire.Range{To: 1, Step: 0.1, Low: "Low", High: "High"}},
		{workload.Questionnaire.Questions[3].Question, wire.Question{Name: "notes", Text: "Anything else?", Kind: wire.Text, Long: true}},
	} {
		if diff := cmp.Diff(tt.want, tt.got, cmpopts.IgnoreUnexported(Pay{})); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
	for old, changes := range map[string]bool{"any time": true, "may be shared": true, "version: 1.10": false} {
		if changed := mustLoad(t, strings.Replace(text, old, old+"x", 1)).Consent.Hash != s.Consent.Hash; changed != changes {
			t.Errorf("after an edit to %q, the hash of consent changed = %v", old, changed)
		}
	}
}

func TestWeekFreezes(t *testing.T) {
	s, err := LoadFile(week, games)
	if err != nil {
		t.Fatal(err)
	}
	thawed, err := LoadFiles(s.Files, s.Main, games)
	if err != nil || thawed.Hash != s.Hash || len(thawed.Media) != 1 || len(thawed.Schedule.Sessions) != 10 {
		t.Errorf("thawing gave another study (error %v)", err)
	}
}

func TestLanguages(t *testing.T) {
	for text, want := range map[string]string{"HE": "he true", "pt_br": "pt-BR false", "ur": "ur true", "az-Arab": "az-Arab true", "no": "no false"} {
		s := mustLoad(t, minimal("{text: Go}")+"language: "+text)
		checkOutcome(t, text, s.Text.Language+" "+outcome(s.Text.RTL, nil), want)
	}
}

func TestTextFile(t *testing.T) {
	study := minimal("{text: Go}") + "language: fa\ntext: fa.yaml"
	s := mustLoad(t, study, "fa.yaml", "Wait.Title: \"می\u200cمانیم \\\"#\\\"\\n\\\\\"\nkey.f13: F\nrole: {pilot: خلبان}\n")
	var list strings.Builder
	if err := s.WriteText(&list); err != nil {
		t.Fatal(err)
	}
	again := mustLoad(t, study, "fa.yaml", list.String())
	for key, want := range map[string]string{"wait.title": "می\u200cمانیم \"#\"\n\\", "key.F13": "F", "role.pilot": "خلبان", "key.KeyW": ""} {
		if got := again.Text.Replaced[key]; got != want {
			t.Errorf("after listing, %s = %q, want %q", key, got, want)
		}
	}
	if none := mustLoad(t, minimal("{text: Go}")+"language: fa").Untranslated(); s.Untranslated() != none-1 || again.Untranslated() != none-1 {
		t.Errorf("of %d phrases, %d are untranslated, and %d after listing; want all but one", none, s.Untranslated(), again.Untranslated())
	}

	_, err := loadText(study, "fa.yaml", "# Persian\nwait.titel: x")
	if want := `fa.yaml:2:1: there is no phrase "wait.titel"; did you mean "wait.title"? without it`; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("error = %v, want %s", err, want)
	}
}

func TestDemonstrations(t *testing.T) {
	record := func(game string, ticks int, finish bool) string {
		var b bytes.Buffer
		header := recording.Header{Tick: 1}
		header.Game, header.Version = game, 99
		w, err := recording.NewWriter(&b, header)
		for i := 0; i <= ticks && err == nil; i++ {
			err = w.Add(recording.Tick{Tick: i, State: []byte(`{"a":1}`)})
		}
		if finish && err == nil {
			err = w.Finish(recording.Result{Status: recording.Completed, Ticks: ticks})
		}
		if err != nil {
			t.Fatal(err)
		}
		return b.String()
	}
	for _, tt := range []struct{ name, file, want string }{
		{"of other rules", record("drill", 5, true), ""},
		{"empty", "", "it is empty"},
		{"text", "A game.", "not a recording"},
		{"no play", record("drill", 0, true), "holds no play"},
		{"cut short", record("drill", 5, false), "cut short"},
		{"unknown game", record("chess", 5, true), `there is no game "chess"`},
		{"long", record("drill", maxTicks+1, true), "up to 20000 ticks"},
	} {
		s, err := loadText(minimal("{file: a.md}"), "a.md", `![A "turn" &amp; <b>](Demo.JSONL.zst)`, "Demo.JSONL.zst", tt.file)
		if tt.want != "" || err != nil {
			if err == nil || tt.want == "" || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("%s: error = %v, want %q", tt.name, err, tt.want)
			}
			continue
		}
		for name := range s.Media {
			want := `<p><span class="demonstration" data-demonstration="` + name + `" data-caption="A &#34;turn&#34; &amp; &lt;b&gt;"></span></p>` + "\n"
			if got := s.Conditions[0].Orders[0][0].Instructions[0].HTML; got != want || !strings.HasSuffix(name, recording.Ext) {
				t.Errorf("HTML = %q, want %q", got, want)
			}
		}
	}
}
