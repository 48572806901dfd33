package console_test

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/console"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/testlab"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
)

const (
	ok, bad, denied = http.StatusOK, http.StatusBadRequest, http.StatusForbidden
	password        = "correct horse"
)

// A user makes requests with a header that says who they are.
type user struct {
	lab    *testlab.Lab
	header []string
}

func (u user) ask(route string, body any) (int, string) {
	method, path, _ := strings.Cut(route, " ")
	response, answer := u.lab.Request(method, "/api/staff"+path, body, u.header...)
	return response.StatusCode, answer
}

func withCookie(l *testlab.Lab, response *http.Response) user {
	u := user{lab: l}
	for _, c := range response.Cookies() {
		u.header = []string{"Cookie", c.Name + "=" + c.Value}
	}
	return u
}

func signIn(l *testlab.Lab, name, password string) (user, int) {
	response, _ := l.Request("POST", "/api/staff/session", desk.Credentials{Name: name, Password: password})
	return withCookie(l, response), response.StatusCode
}

// hire adds an account, and signs in to it.
func hire(l *testlab.Lab, name string, role desk.Role, blinded bool) user {
	l.Staff("POST /accounts", desk.Account{Name: name, Role: role, Blinded: blinded, Password: password}, ok, name)
	u, _ := signIn(l, name, password)
	return u
}

// Each letter is a kind of user who may use the route: the server's Key, an
// Owner, an Assistant, a Blinded one, an analYst, and anyone Else.
var rights = map[string]string{
	"GET /me":                 "KOABYE",
	"POST /session":           "KOABYE",
	"DELETE /session":         "KOABYE",
	"POST /password":          "KOABY",
	"GET /accounts":           "KO",
	"POST /accounts":          "KO",
	"PUT /accounts/{name}":    "KO",
	"DELETE /accounts/{name}": "KO",
	"POST /key":               "KO",

	"GET /studies":                                     "KOABY",
	"GET /studies/{study}/live":                        "KOABY",
	"GET /studies/{study}/people/{person}":             "KOABY",
	"GET /studies/{study}/interventions":               "KOABY",
	"POST /studies/{study}/interventions":              "KOAB",
	"POST /studies/{study}/watch/{attempt}":            "KOAB",
	"POST /studies/{study}/roster":                     "KOAB",
	"GET /studies/{study}/people.csv":                  "KOAB",
	"GET /studies/{study}/invitations/{session}":       "KOAB",
	"POST /studies/{study}/bonuses":                    "KO",
	"GET /studies/{study}/bonuses/{file}":              "KO",
	"GET /studies/{study}/export/{file}":               "KOY",
	"GET /studies/{study}/results":                     "KOABY",
	"GET /studies/{study}/results.html":                "KOABY",
	"POST /studies/{study}/download":                   "KOY",
	"GET /studies/{study}/download":                    "KOY",
	"GET /studies/{study}/download/{id}":               "KOY",
	"DELETE /studies/{study}/download":                 "KOY",
	"POST /studies/{study}/people/{person}/withdrawal": "KO",
	"GET /studies/{study}/withdrawals":                 "KO",

	"GET /studies/{study}/recordings":                          "KOAY",
	"GET /studies/{study}/recordings/{id}":                     "KOAY",
	"GET /studies/{study}/recordings/{id}/frames":              "KOAY",
	"GET /studies/{study}/recordings/{id}/annex":               "KOAY",
	"GET /studies/{study}/recordings/{id}/voice":               "KOAY",
	"GET /studies/{study}/recordings/{id}/voice/{seat}":        "KOAY",
	"PUT /studies/{study}/recordings/{id}/bookmarks/{tick}":    "KOAY",
	"DELETE /studies/{study}/recordings/{id}/bookmarks/{tick}": "KOAY",
	"POST /studies/{study}/recordings/{id}/stop":               "KOAY",
	"POST /studies/{study}/recordings/{id}/branches":           "KOAY",
	"POST /studies/{study}/recordings/{id}/seats/{seat}":       "KOAY",

	"GET /templates":                         "KO",
	"POST /games/{game}/sample":              "KO",
	"GET /drafts":                            "KO",
	"POST /drafts":                           "KO",
	"GET /drafts/{draft}":                    "KO",
	"DELETE /drafts/{draft}":                 "KO",
	"GET /drafts/{draft}/files/{path...}":    "KO",
	"PUT /drafts/{draft}/files/{path...}":    "KO",
	"DELETE /drafts/{draft}/files/{path...}": "KO",
	"POST /drafts/{draft}/check":             "KO",
	"POST /drafts/{draft}/release":           "KO",

	"GET /exercises":                                         "KOAB",
	"POST /exercises":                                        "KOAB",
	"GET /exercises/{exercise}":                              "KOAB",
	"DELETE /exercises/{exercise}":                           "KO",
	"POST /exercises/{exercise}/start":                       "KOAB",
	"PUT /exercises/{exercise}/pause":                        "KOAB",
	"DELETE /exercises/{exercise}/pause":                     "KOAB",
	"POST /exercises/{exercise}/rewind":                      "KOAB",
	"POST /exercises/{exercise}/seat":                        "KOAB",
	"GET /scenarios":                                         "KOAB",
	"PUT /scenarios/{scenario}":                              "KOAB",
	"GET /scenarios/{scenario}":                              "KOAB",
	"DELETE /scenarios/{scenario}":                           "KO",
	"GET /scenarios/{scenario}/zip":                          "KOAB",
	"POST /scenarios/{scenario}/files":                       "KOAB",
	"GET /scenarios/{scenario}/files/{path...}":              "KOAB",
	"PUT /scenarios/{scenario}/files/{path...}":              "KOAB",
	"DELETE /scenarios/{scenario}/files/{path...}":           "KOAB",
	"POST /scenarios/{scenario}/check":                       "KOAB",
	"POST /scenarios/{scenario}/preview":                     "KOAB",
	"POST /scenarios/{scenario}/generate":                    "KOAB",
	"POST /scenarios/{scenario}/rehearse":                    "KOAB",
	"GET /exercises/{exercise}/recordings":                   "KOAB",
	"GET /exercises/{exercise}/recordings/{id}":              "KOAB",
	"GET /exercises/{exercise}/recordings/{id}/frames":       "KOAB",
	"GET /exercises/{exercise}/recordings/{id}/voice":        "KOAB",
	"GET /exercises/{exercise}/recordings/{id}/voice/{seat}": "KOAB",
	"GET /exercises/{exercise}/recordings/{id}/debrief":      "KOAB",
	"GET /exercises/{exercise}/recordings/{id}/report":       "KOAB",
	"GET /exercises/{exercise}/recordings/{id}/xapi":         "KOAB",
	"POST /exercises/{exercise}/recordings/{id}/marks":       "KOAB",
	"GET /studies/{study}/recordings/{id}/debrief":           "KOAY",
	"GET /studies/{study}/recordings/{id}/report":            "KOAY",
	"GET /studies/{study}/recordings/{id}/xapi":              "KOAY",
	"POST /studies/{study}/recordings/{id}/marks":            "KOAY",

	"POST /selftest":           "KO",
	"DELETE /selftest/{token}": "KO",
}

func TestEveryRouteForEveryKindOfUser(t *testing.T) {
	if diff := cmp.Diff(slices.Sorted(maps.Keys(rights)), slices.Sorted(slices.Values(console.Patterns()))); diff != "" {
		t.Fatal(diff)
	}
	l := testlab.Start(t)
	participant := l.Join("secret-bot").Token
	users := []struct {
		kind string
		user
	}{
		{"O", hire(l, "owner", desk.Owner, false)},
		{"A", hire(l, "assistant", desk.Assistant, false)},
		{"B", hire(l, "blinded", desk.Assistant, true)},
		{"Y", hire(l, "analyst", desk.Analyst, false)},
		{"E", user{lab: l}},
		{"E", user{l, []string{"Authorization", "Bearer "}}},
		{"E", user{l, []string{"Authorization", "Bearer " + participant}}},
		{"K", user{l, []string{"Authorization", "Bearer " + l.StaffKey}}},
	}
	users = append(users, users[4])
	users[8].header = []string{"Cookie", users[0].header[1] + "x"}

	// These two end sessions, so they come last.
	routes := slices.DeleteFunc(slices.Sorted(maps.Keys(rights)), func(r string) bool { return r == "POST /key" || r == "DELETE /session" })
	fill := strings.NewReplacer("{study}", "walks", "{person}", "P0001", "{", "", "...", "", "}", "")
	for _, route := range append(routes, "POST /key", "DELETE /session") {
		for _, u := range slices.Backward(users) {
			// The body is never acceptable, so that only the gate can say denied.
			status, answer := u.ask(fill.Replace(route), "[")
			if allowed := strings.Contains(rights[route], u.kind); allowed == (status == denied) || status >= 500 || status == http.StatusNotFound {
				t.Errorf("%s for %s: %d %s", route, u.kind, status, answer)
			}
		}
	}
}

func TestWhatEachKindOfUserMustNotSee(t *testing.T) {
	l := testlab.Start(t, "enrolment: {by: recruiter}")
	owner, blinded, analyst := hire(l, "owner", desk.Owner, false), hire(l, "blinded", desk.Assistant, true), hire(l, "analyst", desk.Analyst, false)
	v := l.Join("secret-bot", "planted-id")
	v.Commit(1)
	l.Check(l.Bus.Report(t.Context(), dispatch.Report{Attempt: (<-l.Jobs).Spec.Attempt, Result: recording.Result{Status: recording.Interrupted, Reason: "player secret-one was away"}}))
	l.Check(l.Open(t.Context(), testlab.Load(t, testlab.Study+"enrolment: {by: recruiter} # mended"), "owner", "a slip in secret-bot"))

	seen := func(u user) (all string) {
		for _, route := range []string{"", "/walks/live", "/walks/people/P0001", "/walks/interventions", "/walks/people.csv", "/walks/export/participants.csv"} {
			_, answer := u.ask("GET /studies"+route, nil)
			all += answer
		}
		for _, roster := range []string{"id,condition\na,what\n", "id,team\na,1\n", "id,condition\na,(hidden)\n"} {
			_, answer := u.ask("POST /studies/walks/roster?preview", roster)
			all += answer
		}
		return all
	}
	conditions := []string{"secret", "agent random", l.Invitations("walks")["secret-bot"]}
	identities := []string{"planted-id", v.Token, l.Invitations("walks")[""], l.Invitations("walks")["secret-bot"]}
	for _, word := range slices.Concat(conditions, identities) {
		if !strings.Contains(seen(owner), word) || strings.Contains(seen(blinded), word) && slices.Contains(conditions, word) ||
			strings.Contains(seen(analyst), word) && slices.Contains(identities, word) {
			t.Errorf("%q is seen by the wrong people", word)
		}
	}
	for u, search := range map[*user]string{&blinded: "secret-bot", &analyst: "planted"} {
		_, theirs := u.ask("GET /studies/walks/live?search="+search, nil)
		if _, owners := owner.ask("GET /studies/walks/live?search="+search, nil); !strings.Contains(theirs, `"matching":0`) || !strings.Contains(owners, `"matching":1`) {
			t.Errorf("a search for %s finds %s", search, theirs)
		}
	}
	if status, _ := blinded.ask("POST /studies/walks/interventions", desk.Order{Action: ledger.Close}); status != denied || v.Await(wire.PhaseReading).Exit != nil {
		t.Errorf("an assistant's closing gave %d", status)
	}
}

func TestSettingUpAndSigningIn(t *testing.T) {
	l := testlab.Start(t)
	stranger := user{lab: l}
	if _, me := stranger.ask("GET /me", nil); me != `{"rights":[],"set_up":true}`+"\n" {
		t.Errorf("a stranger is %s", me)
	}
	link, _ := l.Request("GET", "/staff?key="+l.StaffKey, nil)
	if guess, _ := l.Request("GET", "/staff?key=guess", nil); link.Header.Get("Location") != "staff" || !link.Cookies()[0].HttpOnly || len(guess.Cookies()) > 0 {
		t.Errorf("the link gave %v, and a guess %v", link.Header, guess.Header)
	}
	l.Staff("POST /accounts", desk.Account{Name: "ann", Role: desk.Assistant, Password: password}, bad, "must be an owner")
	l.Staff("POST /accounts", desk.Account{Name: "ann", Role: desk.Owner}, bad, "Choose a password")
	l.Staff("POST /accounts", desk.Account{Name: "ann", Role: "admin", Password: password}, bad, "The role is")
	ann, elsewhere := hire(l, "Ann", desk.Owner, false), withCookie(l, link)
	l.Staff("POST /accounts", desk.Account{Name: "ANN", Role: desk.Owner, Password: password}, http.StatusConflict, "already")
	l.Staff("PUT /accounts/ann", desk.Account{Role: desk.Analyst}, bad, "must be an owner")
	l.Staff("DELETE /accounts/ann", nil, bad, "must be an owner")
	if answer := l.Staff("GET /accounts", nil, ok, ""); answer != `[{"name":"Ann","role":"owner"}]`+"\n" {
		t.Errorf("the accounts are %s", answer)
	}

	signedIn := func(u user) bool { status, _ := u.ask("GET /studies", nil); return status == ok }
	bob := hire(l, "bob", desk.Analyst, false)
	if l.Restart(); !signedIn(ann) || !signedIn(bob) || !signedIn(elsewhere) {
		t.Fatal("a restart signed someone out")
	}
	other, _ := signIn(l, "ann", password)
	changed, _ := l.Request("POST", "/api/staff/password", desk.Credentials{Password: password, New: "battery staple"}, ann.header...)
	ann = withCookie(l, changed)
	ann.ask("DELETE /accounts/bob", nil)
	ann.ask("POST /key", nil)
	if !signedIn(ann) || signedIn(other) || signedIn(bob) || signedIn(elsewhere) || signedIn(user{l, []string{"Authorization", "Bearer " + l.StaffKey}}) {
		t.Error("a session outlived what it rested on")
	}
	if cross, _ := l.Request("POST", "/api/staff/key", nil, append(ann.header, "Sec-Fetch-Site", "cross-site")...); cross.StatusCode != denied {
		t.Errorf("another site's request gave %d", cross.StatusCode)
	}
}

func TestSigningInIsRateLimited(t *testing.T) {
	l := testlab.Start(t)
	hire(l, "ann", desk.Owner, false)
	tries := func(name string) (n int) {
		for ; n < 100; n++ {
			if _, status := signIn(l, name, "a guess"); status != denied {
				break
			}
		}
		return n
	}
	if own, others := tries("ann"), tries("nobody"); own != 10 || others != 18 {
		t.Errorf("%d guesses at a name were allowed, and then %d at others", own, others)
	}
	if _, status := signIn(l, "ann", password); status != http.StatusTooManyRequests {
		t.Errorf("the right password gave %d", status)
	}
	l.Sleep(time.Minute)
	if _, status := signIn(l, "ann", password); status != ok {
		t.Errorf("a minute later it gave %d", status)
	}
}
