package hub_test

import (
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	ics "github.com/arran4/golang-ical"
	"github.com/drillhall/drillhall/internal/testlab"
	"github.com/drillhall/drillhall/wire"
)

func TestOneRecruiterIDIsOneEnrolment(t *testing.T) {
	l := testlab.Start(t, "enrolment: {by: recruiter, closes: 2027-01-11T09:00Z}")
	first := l.Apply(`{"id": "5f3aBC"}`, http.StatusOK, "P0001")
	l.Apply(`{"id": "{{%PROLIFIC_PID%}}"}`, http.StatusBadRequest, "is not a participant ID")
	l.Apply(``, http.StatusForbidden, "cannot be joined that way")
	l.Apply(`{"pid": "x"}`, http.StatusBadRequest, "unknown field")
	l.Restart()
	l.Pass(time.Hour)
	l.Apply(`{"id": " 5F3Abc "}`, http.StatusOK, first.Token)
	l.Apply(`{"id": "other"}`, http.StatusGone, "expired on 2027-01-11 09:00 UTC")
	if _, body := l.Request("GET", "/api/join/"+l.Invitations("walks")[""], nil); !strings.Contains(body, `"parameter":"PROLIFIC_PID","closed":{"code":"closed"`) {
		t.Errorf("the invitation is %s", body)
	}
}

func TestPasswords(t *testing.T) {
	l := testlab.Start(t, "enrolment: {by: password}")
	long := strings.Repeat("é", 100)
	l.Apply(`{"name": "Zoë", "password": "short"}`, http.StatusBadRequest, "8 to 200")
	l.Apply(`{"name": " ", "password": "long enough"}`, http.StatusBadRequest, "Choose a name")
	zoe := l.Apply(`{"name": "Zoë", "password": "`+long+`1"}`, http.StatusOK, "P0001")
	l.Apply(`{"name": "ZOË", "password": "another one"}`, http.StatusConflict, "If it was you, sign in")
	l.Apply(`{"name": "nobody", "password": "another one", "returning": true}`, http.StatusForbidden, "do not match")
	l.Apply(`{"name": "zoë", "password": "`+long+`2", "returning": true}`, http.StatusForbidden, "do not match")

	right := `{"name": "zoe\u0308 ", "password": "` + long + `1", "returning": true}`
	for range 9 {
		l.Apply(`{"name": "Zoë", "password": "a guess", "returning": true}`, http.StatusForbidden, "do not match")
	}
	l.Apply(right, http.StatusTooManyRequests, "Wait a minute")
	l.Pass(time.Minute)
	l.Apply(right, http.StatusOK, zoe.Token)
}

func TestASlotHasACalendarFileAndOpensUnasked(t *testing.T) {
	l := testlab.Start(t, "time_zone: Asia/Kolkata", `schedule: {slots: {from: 2027-01-11, at: ["15:00"], length: 45m}}`,
		`text: {calendar.summary: "a;b,\nEND:VEVENT {session}"}`)
	v := l.Join("secret-bot")
	if response, _ := l.Request("GET", "/api/calendar/"+v.Token, nil); response.StatusCode != http.StatusBadRequest {
		t.Errorf("with no booking: %d", response.StatusCode)
	}
	l.Check(v.Handle(wire.ToLobby{Book: &wire.Booking{Start: v.Await(wire.PhaseBooking).Break.Slots[0].Start}}))
	v.Await(wire.PhaseResting)

	_, body := l.Request("GET", "/api/calendar/"+v.Token, nil, "X-Forwarded-Proto", "https", "X-Forwarded-Prefix", "/lab")
	calendar, err := ics.ParseCalendar(strings.NewReader(body))
	l.Check(err)
	for property, want := range map[ics.ComponentProperty]string{
		ics.ComponentPropertyDtStart: "20270111T093000Z", ics.ComponentPropertyDtEnd: "20270111T101500Z",
		ics.ComponentPropertySummary: "a;b,\nEND:VEVENT 1", ics.ComponentPropertyUrl: "https://example.com/lab/p/" + v.Token,
	} {
		if got := calendar.Events()[0].GetProperty(property).Value; got != want {
			t.Errorf("%s = %q, want %q", property, got, want)
		}
	}
	l.Pass(90 * time.Minute)
	v.Await(wire.PhaseReading)
}

func TestTheHubMeasuresTheRoundTripItself(t *testing.T) {
	l := testlab.Start(t, "check: {round_trip: 50ms}")
	v, equipment := l.Join("secret-bot"), wire.ToLobby{Equipment: &wire.Equipment{}}
	if err := v.Handle(equipment); err == nil {
		t.Error("a connection passed unmeasured")
	}
	for _, ms := range []time.Duration{10, 80, 900} {
		v.Waited(ms * time.Millisecond)
	}
	l.Check(v.Handle(equipment))
	if check := v.Await(wire.PhaseChecking).Check; check.Tries != 2 || check.Shortfalls[0].Got != 80 {
		t.Errorf("check = %+v", check)
	}
}

func TestAPageComesInTheStudysWords(t *testing.T) {
	l := testlab.Start(t, "language: he", `text: {wait.title: "</script>המתנה"}`)
	token := l.Join("secret-bot").Token
	for _, path := range []string{"/p/" + token, "/p/" + token + "+another", "/join/" + l.Invitations("walks")[""]} {
		if _, body := l.Request("GET", path, nil); !strings.Contains(body, `lang="he" dir="rtl"`) || !strings.Contains(body, `\u003c/script\u003eהמתנה`) {
			t.Errorf("%s is %s", path, body)
		}
	}
}

func TestAnOutageShortensNoWindow(t *testing.T) {
	l := testlab.Start(t, "schedule: {closes: 2027-01-11T10:00Z}")
	v := l.Join("secret-bot")
	l.Pass(time.Hour)
	l.Stop()
	l.Sleep(24 * time.Hour)
	l.Restart()
	l.Pass(30 * time.Minute)
	if closes := l.Return(v.Token).Await(wire.PhaseReading).Step.Closes; !closes.Equal(testlab.Monday.Add(26 * time.Hour)) {
		t.Errorf("the window closes at %v", closes)
	}
}

func TestAFullDiskStartsNoTrial(t *testing.T) {
	l := testlab.Start(t)
	token := l.Join("secret-bot").Token
	l.MinFree = math.MaxUint64
	l.Restart()
	l.Pass(time.Hour)
	v := l.Return(token)
	if err := v.Handle(wire.ToLobby{Commit: &wire.Commit{Step: 1}}); err == nil || v.Await(wire.PhasePaused).Halt != wire.NoSpace {
		t.Errorf("err = %v", err)
	}
	l.Apply("", http.StatusGone, "paused")
	l.Staff("GET /studies/walks/live", nil, http.StatusOK, "No trial starts and no deadline runs until there is room")
}
