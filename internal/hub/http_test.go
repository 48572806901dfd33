package hub_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/internal/testlab"
	"github.com/drillhall/drillhall/wire"
)

func TestJoining(t *testing.T) {
	l := testlab.Start(t)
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
		if response, body := l.Request(tt.method, tt.path, nil, tt.header...); response.StatusCode != tt.status || !strings.Contains(body, tt.want) {
			t.Errorf("%s %s: %d %s", tt.method, tt.path, response.StatusCode, body)
		}
	}
}

func TestInstructionsBringTheirImages(t *testing.T) {
	l := testlab.Start(t)
	html := l.Join("secret-bot").Await(wire.PhaseReading).Step.Instructions[0]
	response, body := l.Request("GET", "/"+regexp.MustCompile(`media/[^"]+`).FindString(html), nil)
	if strings.Contains(html, "<b>") || body != "<svg/>" || response.Header.Values("Content-Security-Policy")[1] != "sandbox" {
		t.Errorf("%s gave %v %s", html, response.Header, body)
	}
}
