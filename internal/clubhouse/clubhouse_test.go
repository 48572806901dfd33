package clubhouse

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/ctf"
	"github.com/drillhall/drillhall/internal/tournament"
)

// Each team believes, prints, sends and stumbles on a word of its own.
func programOf(word string) string {
	return strings.ReplaceAll("WORD(1). +flag(F) <- .print(WORD); .get_service(axis); .get_service(allied); .goto(F); ?WORD(2).\n"+
		"+axis(L) <- .send(L, tell, WORD(3)). +allied(L) <- .send(L, tell, WORD(3)).", "WORD", word)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type rig struct {
	*House
	t       *testing.T
	handler http.Handler
}

// newRig serves a round robin of hares and owls, which the wrens have not entered.
func newRig(t *testing.T) *rig {
	dir, games := t.TempDir(), game.Catalog{ctf.Game()}
	for name, text := range map[string]string{"hares.asl": programOf("carrot"), "owls.asl": programOf("moonlight"), "roster.csv": "team\nhares\nowls\nwrens"} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	set := map[string]string{"map": "yard", "duration": "2s", "allied.count": "2", "axis.count": "2"}
	cup, err := tournament.Open(filepath.Join(dir, "roster.csv"), games, tournament.Options{Set: set, Python: "true"})
	must(t, err)
	e, err := cup.Draw()
	must(t, err)
	run, err := cup.Resume(e)
	must(t, err)
	defer run.Close()
	must(t, run.Play(t.Context(), func(int, int) {}))
	tokens, err := cup.Tokens(nil)
	must(t, err)
	h, err := Open(Config{Tournament: cup, Games: games, Tokens: tokens, Links: "http://here/", Uploads: true})
	must(t, err)
	t.Cleanup(h.Close)
	return &rig{h, t, h.Handler()}
}

func (r *rig) send(who string, request *http.Request) (int, string) {
	token := r.Tokens.Teams[who]
	if who == "teacher" {
		token = r.Tokens.Teacher
	}
	request.AddCookie(&http.Cookie{Name: r.cookie, Value: token})
	w := httptest.NewRecorder()
	r.handler.ServeHTTP(w, request)
	return w.Code, w.Body.String()
}

func (r *rig) get(who, path string) (int, string) {
	return r.send(who, httptest.NewRequestWithContext(r.t.Context(), "GET", path, nil))
}

// upload returns once any practice has ended.
func (r *rig) upload(who, name, text string) (int, string) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	w, err := form.CreateFormFile("files", name)
	must(r.t, err)
	_, err = io.WriteString(w, text)
	must(r.t, err)
	must(r.t, form.Close())
	request := httptest.NewRequestWithContext(r.t.Context(), "POST", "/upload", &body)
	request.Header.Set("Content-Type", form.FormDataContentType())
	defer r.working.Wait()
	return r.send(who, request)
}

func (r *rig) matchOf(prefix string) string {
	s, err := r.shelfFor(r.teacher)
	must(r.t, err)
	for _, m := range s.matches {
		if strings.HasPrefix(m.ID, prefix) {
			return m.ID
		}
	}
	r.t.Fatal("there is no match", prefix)
	return ""
}

func TestATeamSeesNothingOfAnothers(t *testing.T) {
	r := newRig(t)
	shared, theirs := "/api/recordings/"+r.matchOf("hares_v_owls"), r.matchOf("owls_v_stock")
	paths := []string{
		"/", "/?team=owls", "/standings", "/download?file=grades.csv", "/download?file=tokens.csv", "/match?id=" + theirs,
		"/api/recordings", shared, shared + "/annex", shared + "/frames?page=0&table", "/api/recordings/" + theirs + "/frames?page=0",
	}
	for _, view := range "01234" {
		paths = append(paths, shared+"/frames?page=0&view="+string(view))
	}
	seen := map[string]string{}
	for _, who := range []string{"hares", "wrens", "nobody", "teacher"} {
		for _, path := range paths {
			_, body := r.get(who, path)
			seen[who] += body
		}
	}
	for secret, knowers := range map[string]string{
		`"carrot(1)"`: "hares teacher", `"content":"carrot(3)"`: "hares teacher", "?carrot(2)": "hares", "carrot": "hares teacher",
		`"moonlight(1)"`: "teacher", `"content":"moonlight(3)"`: "teacher", `"text":"moonlight"`: "teacher", "moonlight": "teacher",
		"owls.asl": "teacher", r.Tokens.Teams["owls"]: "teacher",
	} {
		for who, text := range seen {
			if got, want := strings.Contains(text, secret), strings.Contains(knowers, who); got != want && (who != "teacher" || want) {
				t.Errorf("%s sees %s: %v", who, secret, got)
			}
		}
	}
	if _, body := r.get("hares", "/api/recordings/"+r.matchOf("hares_v_stock")); !strings.Contains(body, `"name":"everyone"`) {
		t.Errorf("a match against a built-in baseline is not shown whole: %.200s", body)
	}
}

func TestSigningInKeepsTheWay(t *testing.T) {
	r := newRig(t)
	for key, want := range map[string]string{" " + strings.ToUpper(r.Tokens.Teams["owls"]): "./match?id=m", "wrong": "", "": ""} {
		w := httptest.NewRecorder()
		r.handler.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), "GET", "/match?id=m&key="+strings.ReplaceAll(key, " ", "+"), nil))
		if got := w.Header().Get("Location"); got != want || (w.Header().Get("Set-Cookie") == "") != (want == "") {
			t.Errorf("%q leads to %q", key, got)
		}
	}
	renewed, err := r.Tournament.Tokens([]string{"owls"})
	if must(t, err); renewed.Teams["owls"] == r.Tokens.Teams["owls"] || renewed.Teams["hares"] != r.Tokens.Teams["hares"] || renewed.Teacher != r.Tokens.Teacher {
		t.Error("the wrong tokens were renewed")
	}
}

func TestUploads(t *testing.T) {
	r := newRig(t)
	refused := func(who, name, text, want string) {
		t.Helper()
		if status, body := r.upload(who, name, text); status < 400 || !strings.Contains(body, want) {
			t.Errorf("%s: got %d, without %q:\n%s", name, status, want, body)
		}
	}
	if status, body := r.upload("wrens", "../../mine.asl", programOf("twig")); status != http.StatusSeeOther {
		t.Fatal(status, body)
	}
	refused("nobody", "a.asl", "", "Sign in")
	refused("teacher", "a.asl", "", "Only a team")
	refused("wrens", "agent.py", "play()", "there is no .asl or .star file")
	refused("wrens", "a.zip", "PK", "a.zip cannot be opened")
	refused("wrens", "a.asl", strings.Repeat(" ", 1<<20), "larger than 256 KiB")
	refused("wrens", "a.zip", strings.Repeat(" ", maxUpload), "larger than 8 MiB")
	for r.clubs[2].practice.Allow() {
	}
	refused("wrens", "a.asl", "", "Wait 30 seconds")
	r.Tournament.Closes = time.Now().Add(-time.Minute)
	refused("owls", "a.asl", "", "Uploads closed on")
	r.Uploads = false
	refused("owls", "a.asl", "", "not taking uploads")

	// What was taken outlasts those, and the server, and plays in the next round robin.
	again, err := Open(r.Config)
	must(t, err)
	defer again.Close()
	r.handler = again.Handler()
	if _, body := r.get("wrens", "/"); !strings.Contains(body, "Won 2 of 4 on yard") || !strings.Contains(body, "mine.asl:1:") {
		t.Error(body)
	}
	e, err := r.Tournament.Draw()
	if must(t, err); e.Entrants[2].Files["mine.asl"] != programOf("twig") || e.Entrants[2].Fault() != "" {
		t.Errorf("%+v", e.Entrants[2])
	}
}

func TestTheTeacherIsToldOfWorkThatHasNotBeenGraded(t *testing.T) {
	r := newRig(t)
	for want := range 2 {
		if _, page := r.get("teacher", "/"); strings.Count(page, "changed since the round robin") != want {
			t.Errorf("after %d uploads:\n%s", want, page)
		}
		r.upload("hares", "hares.asl", programOf("clover"))
	}
}

func TestAnUploadNeverNamesACommand(t *testing.T) {
	r := newRig(t)
	var b tournament.Bundle
	for name, text := range map[string]string{"a.asl": "", "a.py": "play()", "game.json": `{"allied": [{"rank": "BDIMedic", "asl": "a.py"}]}`} {
		must(t, b.Add(name, func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }))
	}
	_, err := r.Tournament.Upload(r.Tournament.Teams[0], &b, time.Now())
	must(t, err)
	e, err := r.Tournament.Draw() // which would run any Python that was handed in
	must(t, err)
	if got := e.Entrants[0].AllFaults(); len(got) != 1 || !strings.Contains(got[0], "only .asl and .star programs can be uploaded") {
		t.Error(got)
	}
}
