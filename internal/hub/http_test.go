package hub

import (
	"archive/zip"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

func TestStaffRoutesOpenOnlyToTheKey(t *testing.T) {
	l := startLab(t, t.TempDir())
	participant := l.join("secret-bot").token
	signIn, _ := l.request("GET", "/staff?key="+staffKey)
	cookie := signIn.Cookies()[0]
	if wrong, _ := l.request("GET", "/staff?key=guess"); signIn.Header.Get("Location") != "staff" || !cookie.HttpOnly || len(wrong.Cookies()) > 0 {
		t.Errorf("signing in gave %v, and guessing %v", signIn.Header, wrong.Header)
	}

	for _, route := range []string{"POST roster", "GET people.csv", "GET invitations/1", "POST bonuses", "GET bonuses/1"} {
		method, path, _ := strings.Cut(route, " ")
		if response, body := l.request(method, "/api/staff/studies/walks/"+path, "Authorization", "Bearer "+participant); response.StatusCode != http.StatusForbidden {
			t.Errorf("%s: %d %s", route, response.StatusCode, body)
		}
	}
	for _, path := range []string{"/api/staff/studies", "/api/staff/studies/walks/export/teams.csv"} {
		for _, tt := range []struct {
			header, value string
			want          int
		}{
			{"Accept", "*/*", http.StatusForbidden},
			{"Authorization", "Bearer ", http.StatusForbidden},
			{"Authorization", "Bearer " + participant, http.StatusForbidden},
			{"Cookie", cookie.Name + "=guess", http.StatusForbidden},
			{"Authorization", "Bearer " + staffKey, http.StatusOK},
			{"Cookie", cookie.Name + "=" + cookie.Value, http.StatusOK},
		} {
			response, body := l.request("GET", path, tt.header, tt.value)
			if response.StatusCode != tt.want || strings.Contains(body, "secret-bot") != (tt.want == http.StatusOK) {
				t.Errorf("%s with %s: %s: %d %s", path, tt.header, tt.value, response.StatusCode, body)
			}
		}
	}
}

func TestJoining(t *testing.T) {
	l := startLab(t, t.TempDir())
	link := "/api/join/" + l.Invitations("walks")[""]
	for _, tt := range []struct {
		method, path string
		header       []string
		status       int
		want         string
	}{
		{"GET", link, nil, http.StatusOK, "Walking together"},
		{"POST", link, []string{"Sec-Fetch-Site", "cross-site"}, http.StatusForbidden, ""},
		{"POST", "/api/join/guess", nil, http.StatusForbidden, "not known here"},
		{"POST", link, nil, http.StatusOK, "P0001"},
		{"POST", link, nil, http.StatusOK, "P0002"},
		{"POST", link, nil, http.StatusOK, "P0003"},
		{"POST", link, nil, http.StatusConflict, "no places left"},
		{"GET", "/p/token", nil, http.StatusOK, `<base href="./../"`},
		{"GET", "/healthz", nil, http.StatusOK, "ok"},
	} {
		if response, body := l.request(tt.method, tt.path, tt.header...); response.StatusCode != tt.status || !strings.Contains(body, tt.want) {
			t.Errorf("%s %s: %d %s", tt.method, tt.path, response.StatusCode, body)
		}
	}
}

func TestInstructionsBringTheirImages(t *testing.T) {
	l := startLab(t, t.TempDir())
	html := l.join("secret-bot").await(wire.PhaseReading).Step.Instructions[0]
	response, body := l.request("GET", "/"+regexp.MustCompile(`media/[^"]+`).FindString(html))
	if strings.Contains(html, "<b>") || body != "<svg/>" || response.Header.Values("Content-Security-Policy")[1] != "sandbox" {
		t.Errorf("%s gave %v %s", html, response.Header, body)
	}
}

func TestADownloadIsWholeOrRefused(t *testing.T) {
	l := startLab(t, t.TempDir())
	get := func(file string) (*http.Response, string) {
		return l.request("GET", "/api/staff/studies/walks/export/"+file, "Authorization", "Bearer "+staffKey)
	}
	_, body := get("all.zip")
	if archive, err := zip.NewReader(strings.NewReader(body), int64(len(body))); err != nil {
		t.Error(err)
	} else if _, err := archive.Open("data/table-trials_data.csv"); err != nil {
		t.Error(err)
	}

	l.join("secret-bot").commit(1)
	l.report(<-l.jobs, recording.Completed, 412) // with no recording behind it
	for file, want := range map[string]string{
		"trials.csv": ",412\n",
		"all.zip":    "T0001-s01-t01-g1-a1.jsonl.zst: ",
		"trails.csv": `did you mean \"trials.csv\"?`,
	} {
		if response, body := get(file); !strings.Contains(body, want) || (response.StatusCode == http.StatusOK) != (file == "trials.csv") {
			t.Errorf("%s: %d %s", file, response.StatusCode, body)
		}
	}
}
