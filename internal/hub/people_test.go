package hub

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	ics "github.com/arran4/golang-ical"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// apply posts an application, and checks the status and some words of the answer.
func (l *lab) apply(application string, status int, want string) (e wire.Enrolment) {
	l.t.Helper()
	response, body := l.send("POST", "/api/join/"+l.Invitations("walks")[""], application)
	if response.StatusCode != status || !strings.Contains(body, want) {
		l.t.Fatalf("%s gave %d %s, want %d %s", application, response.StatusCode, body, status, want)
	}
	l.check(json.Unmarshal([]byte(body), &e))
	return e
}

func TestOneRecruiterIDIsOneEnrolment(t *testing.T) {
	dir, keys := t.TempDir(), []string{"enrolment: {by: recruiter, closes: 2027-01-11T09:00Z}"}
	l := startLab(t, dir, keys...)
	first := l.apply(`{"id": "5f3aBC"}`, http.StatusOK, "P0001")
	l.apply(`{"id": "{{%PROLIFIC_PID%}}"}`, http.StatusBadRequest, "is not a participant ID")
	l.apply(``, http.StatusForbidden, "cannot be joined that way")
	l.apply(`{"pid": "x"}`, http.StatusBadRequest, "unknown field")
	l.stop()

	l = startLab(t, dir, keys...)
	l.pass(time.Hour)
	l.apply(`{"id": " 5F3Abc "}`, http.StatusOK, first.Token)
	l.apply(`{"id": "other"}`, http.StatusGone, "expired on 2027-01-11 09:00 UTC")
	if _, body := l.request("GET", "/api/join/"+l.Invitations("walks")[""]); !strings.Contains(body, `"parameter":"PROLIFIC_PID","closed":{"code":"closed"`) {
		t.Errorf("the invitation is %s", body)
	}
}

func TestPasswords(t *testing.T) {
	l := startLab(t, t.TempDir(), "enrolment: {by: password}")
	long := strings.Repeat("é", 100)
	l.apply(`{"name": "Zoë", "password": "short"}`, http.StatusBadRequest, "8 to 200")
	l.apply(`{"name": " ", "password": "long enough"}`, http.StatusBadRequest, "Choose a name")
	zoe := l.apply(`{"name": "Zoë", "password": "`+long+`1"}`, http.StatusOK, "P0001")
	l.apply(`{"name": "ZOË", "password": "another one"}`, http.StatusConflict, "If it was you, sign in")
	l.apply(`{"name": "nobody", "password": "another one", "returning": true}`, http.StatusForbidden, "do not match")
	l.apply(`{"name": "zoë", "password": "`+long+`2", "returning": true}`, http.StatusForbidden, "do not match")

	right := `{"name": "zoe\u0308 ", "password": "` + long + `1", "returning": true}`
	l.people[zoe.Token].tries.AllowN(monday, triesInBurst-1)
	l.apply(right, http.StatusTooManyRequests, "Wait a minute")
	l.pass(time.Minute)
	l.apply(right, http.StatusOK, zoe.Token)
}

func TestARosterIsAddedWholeOrNotAtAll(t *testing.T) {
	l := startLab(t, t.TempDir(), "enrolment: {by: [roster, recruiter]}")
	for _, tt := range []struct {
		query, roster string
		status        int
		want          string
		people        int
	}{
		{"", "id\na\nb\nA\n", http.StatusBadRequest, `list.csv:4: \"A\" is also on line 2`, 0},
		{"", "id\na\nb\nc\nd\n", http.StatusConflict, "adds 4 to the study, which has room for 3", 0},
		{"", "id,condition\na,secret-bot\nb,secret-bot\n", http.StatusConflict, "which has room for 1", 0},
		{"&preview", "id,notes\n=a,x\n", http.StatusOK, `"ignored":["notes"],"added":["=a"]`, 0},
		{"", "id\n=a\n", http.StatusOK, `"known":0`, 1},
		{"", "id,team,condition\n=a,1,secret-pair\nb,1,secret-pair\n", http.StatusBadRequest, "only part of the team", 1},
		{"", "id\n=A\nb\n", http.StatusOK, `"added":["b"],"known":1`, 2},
	} {
		response, body := l.staff("POST", "roster?name=list.csv"+tt.query, tt.roster)
		if response.StatusCode != tt.status || !strings.Contains(body, tt.want) || len(l.overview()[0].People) != tt.people {
			t.Fatalf("%q gave %d %s", tt.roster, response.StatusCode, body)
		}
	}
	l.apply(`{"id": "b"}`, http.StatusOK, "P0003") // and not the roster's b
	token := l.overview()[0].People[0].Token
	if _, body := l.staff("GET", "people.csv", ""); !strings.Contains(body, "\n'=a,roster,P0001,http://example.com/p/"+token+",1,") {
		t.Errorf("the list is %s", body)
	}
}

func TestIdentifiersStayOutOfTheData(t *testing.T) {
	dir := t.TempDir()
	l := startLab(t, dir, "enrolment: {by: [recruiter, password]}", "pay: {codes: {withdrew: planted-code}}")
	l.staff("POST", "roster", "id,team,condition\nplanted-roster,planted-team,secret-bot\n")
	v := l.visit(l.apply(`{"id": "planted-id"}`, http.StatusOK, "").Token)
	l.visit(l.apply(`{"name": "planted-name", "password": "planted-password"}`, http.StatusOK, "").Token)
	l.check(v.Handle(wire.ToLobby{Leave: &struct{}{}}))

	_, body := l.staff("GET", "export/all.zip", "")
	archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	l.check(err)
	var exported []byte
	for _, file := range archive.File {
		content, _ := fs.ReadFile(archive, file.Name) // some are folders
		exported = append(exported, content...)
	}
	if !bytes.Contains(exported, []byte("P0003")) || bytes.Contains(exported, []byte("planted")) || bytes.Contains(exported, []byte(v.token)) {
		t.Errorf("the export is %s", exported)
	}
	l.stop()
	data, err := os.ReadFile(filepath.Join(dir, "drillhall.db"))
	l.check(err)
	identities, err := os.ReadFile(filepath.Join(dir, "identities.db"))
	l.check(err)
	for planted, kept := range map[string]bool{"id": true, "name": true, "roster": true, "team": false, "password": false} {
		if text := []byte("planted-" + planted); bytes.Contains(data, text) || bytes.Contains(identities, text) != kept {
			t.Errorf("%s is not where it belongs", text)
		}
	}
}

func TestFilesForTheRecruiter(t *testing.T) {
	dir, keys := t.TempDir(), []string{"enrolment: {by: recruiter}", `pay: {bonus: "sum([t.total for t in past]) / 100"}`}
	l := startLab(t, dir, keys...)
	e, err := l.Enrol(t.Context(), l.Invitations("walks")["secret-bot"], wire.Application{ID: "5f3aBC"})
	l.check(err)
	if _, body := l.staff("GET", "invitations/1", ""); body != "5f3aBC\n" {
		t.Errorf("the first wave is %q", body)
	}
	for step, total := range []float64{1205, 7} {
		l.visit(e.Token).commit(step + 1)
		l.report(<-l.jobs, recording.Completed, total)
		l.staff("POST", "bonuses", "")
		l.stop()
		l = startLab(t, dir, keys...)
	}
	for route, want := range map[string]string{"GET bonuses/1": "5f3aBC,12.05\n", "GET bonuses/2": "5f3aBC,0.07\n", "GET invitations/1": ""} {
		if method, path, _ := strings.Cut(route, " "); second(l.staff(method, path, "")) != want {
			t.Errorf("%s is not %q", route, want)
		}
	}
	for _, route := range []string{"POST bonuses", "GET bonuses/3", "GET invitations/2"} {
		method, path, _ := strings.Cut(route, " ")
		if response, body := l.staff(method, path, ""); response.StatusCode != http.StatusBadRequest {
			t.Errorf("%s: %d %s", route, response.StatusCode, body)
		}
	}
}

func second[A, B any](_ A, b B) B { return b }

func TestASlotHasACalendarFileAndOpensUnasked(t *testing.T) {
	l := startLab(t, t.TempDir(), "time_zone: Asia/Kolkata", `schedule: {slots: {from: 2027-01-11, at: ["15:00"], length: 45m}}`,
		`text: {calendar.summary: "a;b,\nEND:VEVENT {session}"}`)
	v := l.join("secret-bot")
	if response, _ := l.request("GET", "/api/calendar/"+v.token); response.StatusCode != http.StatusBadRequest {
		t.Errorf("with no booking: %d", response.StatusCode)
	}
	l.check(v.Handle(wire.ToLobby{Book: &wire.Booking{Start: v.await(wire.PhaseBooking).Break.Slots[0].Start}}))
	v.await(wire.PhaseResting)

	_, body := l.request("GET", "/api/calendar/"+v.token, "X-Forwarded-Proto", "https", "X-Forwarded-Prefix", "/lab")
	calendar, err := ics.ParseCalendar(strings.NewReader(body))
	l.check(err)
	for property, want := range map[ics.ComponentProperty]string{
		ics.ComponentPropertyDtStart: "20270111T093000Z", ics.ComponentPropertyDtEnd: "20270111T101500Z",
		ics.ComponentPropertySummary: "a;b,\nEND:VEVENT 1", ics.ComponentPropertyUrl: "https://example.com/lab/p/" + v.token,
	} {
		if got := calendar.Events()[0].GetProperty(property).Value; got != want {
			t.Errorf("%s = %q, want %q", property, got, want)
		}
	}
	l.pass(90 * time.Minute)
	v.await(wire.PhaseReading)
}

func TestTheHubMeasuresTheRoundTripItself(t *testing.T) {
	l := startLab(t, t.TempDir(), "check: {round_trip: 50ms}")
	v, equipment := l.join("secret-bot"), wire.ToLobby{Equipment: &wire.Equipment{}}
	if err := v.Handle(equipment); err == nil {
		t.Error("a connection passed unmeasured")
	}
	for _, ms := range []time.Duration{10, 80, 900} {
		v.Waited(ms * time.Millisecond)
	}
	l.check(v.Handle(equipment))
	if check := v.await(wire.PhaseChecking).Check; check.Tries != 2 || check.Shortfalls[0].Got != 80 {
		t.Errorf("check = %+v", check)
	}
}

func TestAPageComesInTheStudysWords(t *testing.T) {
	l := startLab(t, t.TempDir(), "language: he", `text: {wait.title: "</script>המתנה"}`)
	token := l.join("secret-bot").token
	for _, path := range []string{"/p/" + token, "/p/" + token + "+another", "/join/" + l.Invitations("walks")[""]} {
		if _, body := l.request("GET", path); !strings.Contains(body, `lang="he" dir="rtl"`) || !strings.Contains(body, `\u003c/script\u003eהמתנה`) {
			t.Errorf("%s is %s", path, body)
		}
	}
}
