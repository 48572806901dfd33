package console_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/testlab"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
)

func decode[T any](l *testlab.Lab, answer string) (value T) {
	l.Check(json.Unmarshal([]byte(answer), &value))
	return value
}

// table downloads one, and returns some columns of each row, joined by spaces.
func table(l *testlab.Lab, name string, columns ...string) (rows []string) {
	all, err := csv.NewReader(strings.NewReader(l.Staff("GET /studies/walks/export/"+name+".csv", nil, ok, ""))).ReadAll()
	l.Check(err)
	for _, row := range all[1:] {
		var cells []string
		for _, column := range columns {
			cells = append(cells, row[slices.Index(all[0], column)])
		}
		rows = append(rows, strings.Join(strings.Fields(strings.Join(cells, " ")), " "))
	}
	return rows
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func order(l *testlab.Lab, o desk.Order) { l.Staff("POST /studies/walks/interventions", o, ok, "") }

func TestEveryInterventionIsLoggedAndExported(t *testing.T) {
	l := testlab.Start(t)
	a, b := l.Join("secret-pair"), l.Join("secret-pair")
	first := l.Play(1, a, b).Spec.Attempt
	order(l, desk.Order{Action: ledger.Redo, Participant: "P0001", Attempt: first, Note: "=a fire alarm"})
	l.Restart()
	a, b = l.Return(a.Token), l.Return(b.Token)
	a.Commit(1)
	b.Commit(1)
	job := <-l.Jobs
	a.Await(wire.PhasePlaying)

	for range 2 {
		seat := decode[wire.Seat](l, l.Staff("POST /studies/walks/watch/"+job.Spec.Attempt, nil, ok, ""))
		if ticket, err := l.Key.Check(seat.Ticket); err != nil || !ticket.Watch {
			t.Errorf("the ticket is %+v: %v", ticket, err)
		}
	}
	for action, want := range []dispatch.Order{{Hold: true}, {}, {Stop: "staff stopped it"}} {
		order(l, desk.Order{Action: []ledger.Action{ledger.Pause, ledger.Resume, ledger.Stop}[action], Participant: "P0002"})
		if want.Attempt = job.Spec.Attempt; <-l.Orders != want || len(l.Orders) > 0 {
			t.Errorf("the worker was not told %+v, once", want)
		}
	}
	l.Report(job, recording.Cancelled, 0)
	l.Play(1, a, b)
	order(l, desk.Order{Action: ledger.Close})

	expect(t, table(l, "interventions", "action", "participant", "attempt_id", "note"),
		"redo P0002 "+first, "redo P0001 "+first+" '=a fire alarm", "watch P0002 "+job.Spec.Attempt, "watch P0001 "+job.Spec.Attempt,
		"pause P0001", "pause P0002", "resume P0001", "resume P0002", "stop P0002 "+job.Spec.Attempt, "close")
	expect(t, slices.Compact(table(l, "trials", "attempt", "status")), "1 superseded", "2 cancelled", "3 completed")
	expect(t, table(l, "participants", "status", "trials_completed"), "closed 1", "closed 1")
	if log := decode[[]desk.Logged](l, l.Staff("GET /studies/walks/interventions", nil, ok, "")); len(log) != 10 || log[0].By != "the server's key" {
		t.Errorf("the log is %+v", log)
	}
}

func TestEveryoneHasARowAndTheCountsAgree(t *testing.T) {
	l := testlab.Start(t, "enrolment: {by: recruiter}")
	l.Staff("POST /studies/walks/roster", "id\nnever came\n", ok, "")
	l.Check(l.Join("secret-pair", "left").Handle(wire.ToLobby{Leave: &struct{}{}}))
	slow := l.Join("secret-bot", "slow")
	l.Play(1, slow)
	slow.Waited(time.Second)

	overview := decode[[]desk.Overview](l, l.Staff("GET /studies?brief", nil, ok, ""))[0]
	live := decode[desk.Live](l, l.Staff("GET /studies/walks/live", nil, ok, ""))
	var states []string
	for _, p := range live.People {
		states = append(states, fmt.Sprint(p.Name, " ", p.State, " ", live.Counts[p.State]))
	}
	expect(t, states, "slow lagging 1", "never came away 1", "left ended 1")
	expect(t, table(l, "participants", "participant", "status", "condition"), "P0001 enrolled", "P0002 withdrew secret-pair", "P0003 started secret-bot")
	if overview.Enrolled != 3 || overview.Completed != 1 || live.Matching != 3 {
		t.Errorf("the overview is %+v", overview)
	}
	l.Staff("GET /studies/walks/live?state=lagging&from=1", nil, ok, `"matching":1,"people":[]`)
	l.Staff("GET /studies/walks/live?state=slow", nil, bad, "state is one of")
}

func TestWritingOpeningAndAmendingAStudy(t *testing.T) {
	l := testlab.Start(t)
	v := l.Join("secret-bot")
	l.Play(1, v)
	check := func(draft string) desk.Verdict {
		return decode[desk.Verdict](l, l.Staff("POST /drafts/"+draft+"/check", nil, ok, ""))
	}
	edit := func(old, replacement string) desk.Verdict {
		l.Staff("PUT /drafts/walks/files/study.yaml", strings.Replace(testlab.Study, old, replacement, 1), ok, "")
		return check("walks")
	}

	l.Staff("POST /drafts", desk.NewDraft{Name: "walks", Template: "standard"}, http.StatusConflict, "already a study")
	l.Staff("POST /drafts", desk.NewDraft{Name: "walks"}, ok, "map.svg")
	l.Staff("POST /drafts", desk.NewDraft{Name: "walks"}, http.StatusConflict, "already")
	if got := check("walks"); !got.Amends || got.Obstacle != "Nothing has changed." {
		t.Errorf("a copy is %+v", got)
	}
	if got := edit("teams: 1", "teams: many").Mistakes; len(got) != 1 || got[0].File != "study.yaml" || got[0].Line != 19 || got[0].Col != 12 {
		t.Errorf("the mistakes are %+v", got)
	}
	reordered := edit("{test: secret-solo}", "{practice: secret-solo}")
	l.Staff("POST /drafts/walks/release", desk.Release{Hash: reordered.Hash, Reason: "why"}, bad, "have got as far as session 1, trial 2")
	mended := edit("secret-solo: {game: patrol,", "secret-solo: {game: patrol, set: {duration: 2s},")
	l.Staff("POST /drafts/walks/release", desk.Release{Hash: reordered.Hash, Reason: "why"}, bad, "changed since")
	l.Staff("POST /drafts/walks/release", desk.Release{Hash: mended.Hash}, bad, "needs a reason")
	l.Sleep(time.Minute)
	l.Staff("POST /drafts/walks/release", desk.Release{Hash: mended.Hash, Reason: "too short"}, ok, "")

	l.Restart() // with the first version's file, as a service would be
	l.Play(2, l.Return(v.Token))
	first := testlab.Load(t, testlab.Study).Hash
	expect(t, slices.Compact(table(l, "trials", "study_version", "study_hash", "ticks")), "1 "+first+" 100", "2 "+mended.Hash+" 200")
	expect(t, table(l, "interventions", "action", "study_version", "note"), "amend 2 too short")

	l.Staff("POST /drafts", desk.NewDraft{Name: "second"}, ok, "")
	l.Staff("PUT /drafts/second/files/study.yaml", strings.Replace(testlab.Study, "name: walks", "name: second", 1), ok, "")
	l.Staff("PUT /drafts/second/files/map.svg", "<svg/>", ok, "")
	l.Staff("POST /drafts/second/release", desk.Release{Hash: check("second").Hash}, ok, "")
	order(l, desk.Order{Action: ledger.Pause})
	l.Staff("GET /drafts", nil, ok, "[]")
	if studies := decode[[]desk.Overview](l, l.Staff("GET /studies", nil, ok, "")); studies[0].Standing != desk.Paused || studies[1].Standing != desk.Open {
		t.Errorf("the studies are %+v", studies)
	}
}

func TestADraftStaysInItsFolder(t *testing.T) {
	l := testlab.Start(t)
	l.Staff("POST /drafts", desk.NewDraft{Name: "../up"}, bad, "cannot be a study's name")
	l.Staff("GET /templates", nil, ok, `"name":"aim-dyad"`)
	l.Staff("POST /drafts", desk.NewDraft{Name: "mine", Template: "../shared"}, bad, "there is no template")
	l.Staff("POST /drafts", desk.NewDraft{Name: "mine", Template: "aim-dyad"}, ok, "")
	l.Staff("GET /drafts/mine/files/study.yaml", nil, ok, "interlocked")
	for _, path := range []string{"..%2F..%2Fdrillhall.db", "%2Fabsolute", ".hidden", "study.yaml/below"} {
		l.Staff("PUT /drafts/mine/files/"+path, "x", bad, "")
		l.Staff("GET /drafts/mine/files/"+path, nil, bad, "")
	}
	l.Staff("DELETE /drafts/..%2Frecordings", nil, bad, "")
	l.Staff("DELETE /drafts/mine/files/study.yaml", nil, bad, "")
	l.Staff("PUT /drafts/mine/files/study.yaml", "instructions: {a: {file: ../../drillhall.db}}", ok, "")
	l.Staff("POST /drafts/mine/check", nil, ok, "outside the study's folder")
}

func TestARosterIsAddedWholeOrNotAtAll(t *testing.T) {
	l := testlab.Start(t, "enrolment: {by: [roster, recruiter]}")
	for _, tt := range []struct {
		query, roster string
		status        int
		want          string
		people        int
	}{
		{"", "id\na\nb\nA\n", bad, `list.csv:4: \"A\" is also on line 2`, 0},
		{"", "id\na\nb\nc\nd\n", http.StatusConflict, "adds 4 to the study, which has room for 3", 0},
		{"", "id,condition\na,secret-bot\nb,secret-bot\n", http.StatusConflict, "which has room for 1", 0},
		{"&preview", "id,notes\n=a,x\n", ok, `"ignored":["notes"],"added":["=a"]`, 0},
		{"", "id\n=a\n", ok, `"known":0`, 1},
		{"", "id,team,condition\n=a,1,secret-pair\nb,1,secret-pair\n", bad, "only part of the team", 1},
		{"", "id\n=A\nb\n", ok, `"added":["b"],"known":1`, 2},
	} {
		if l.Staff("POST /studies/walks/roster?name=list.csv"+tt.query, tt.roster, tt.status, tt.want); len(l.Records().Participants) != tt.people {
			t.Fatalf("%q left %d people", tt.roster, len(l.Records().Participants))
		}
	}
	l.Apply(`{"id": "b"}`, ok, "P0003") // and not the roster's b
	l.Staff("GET /studies/walks/people.csv", nil, ok, "\n'=a,roster,P0001,http://example.com/p/"+l.Records().Participants[0].Token+",1,")
}

func TestFilesForTheRecruiter(t *testing.T) {
	l := testlab.Start(t, "enrolment: {by: recruiter}", `pay: {bonus: "sum([t.total for t in past]) / 100"}`)
	token := l.Join("secret-bot", "5f3aBC").Token
	files := []string{l.Staff("GET /studies/walks/invitations/1", nil, ok, "")}
	for step, total := range []float64{1205, 7} {
		l.Return(token).Commit(step + 1)
		l.Report(<-l.Jobs, recording.Completed, total)
		l.Staff("POST /studies/walks/bonuses", nil, ok, "")
		l.Restart()
	}
	for _, path := range []string{"bonuses/1", "bonuses/2", "invitations/1"} {
		files = append(files, l.Staff("GET /studies/walks/"+path, nil, ok, ""))
	}
	expect(t, files, "5f3aBC\n", "5f3aBC,12.05\n", "5f3aBC,0.07\n", "")
	l.Staff("POST /studies/walks/bonuses", nil, bad, "No file was made")
	l.Staff("GET /studies/walks/bonuses/3", nil, bad, "the study has 2")
}

func TestADownloadIsWholeOrRefused(t *testing.T) {
	l := testlab.Start(t)
	l.Staff("GET /studies/walks/export/all.zip", nil, ok, "data/table-trials_data.csv")
	l.Join("secret-bot").Commit(1)
	l.Report(<-l.Jobs, recording.Completed, 412) // with no recording behind it
	l.Staff("GET /studies/walks/export/trials.csv", nil, ok, ",412\n")
	l.Staff("GET /studies/walks/export/all.zip", nil, http.StatusInternalServerError, "T0001-s01-t01-g1-a1.jsonl.zst: ")
	l.Staff("GET /studies/walks/export/trails.csv", nil, bad, `did you mean \"trials.csv\"?`)
}

// BenchmarkConsole has 5,000 people online, in pairs, with one of each pair waiting.
func BenchmarkConsole(b *testing.B) {
	l := testlab.Start(b)
	l.Check(l.Open(b.Context(), testlab.Load(b, strings.Replace(testlab.Study, "teams: 1", "teams: 2500", 1)), "", "more people"))
	for range 2500 {
		first := l.Join("secret-pair")
		l.Join("secret-pair")
		first.Commit(1)
	}
	for _, route := range []string{"?brief", "/walks/live", "/walks/live?search=p49", "/walks/people/P4999"} {
		b.Run(route, func(b *testing.B) {
			for b.Loop() {
				l.Staff("GET /studies"+route, nil, ok, "")
			}
		})
	}
	b.Run("sweep", func(b *testing.B) {
		for b.Loop() {
			l.Pass(0)
		}
	})
}
