//go:build linux && !race

package main

import (
	"archive/zip"
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/drillhall/drillhall/wire"
)

// A request is at a limit of docs/limits.md, or far past it.
type request struct {
	name, path string
	body       io.Reader
	answer     string // a part of it
}

// endless never stops repeating a byte.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestLimitsOfAServer(t *testing.T) {
	t.Parallel()
	const roster, upload = "api/staff/studies/demo/roster?preview", "api/staff/scenarios/sent/files?new"
	s := served(t, capped(t, t.TempDir(), "serve --demo --listen 127.0.0.1:0"))
	text := func(parts ...any) io.Reader {
		var b bytes.Buffer
		spell(t, &b, parts)
		return &b
	}
	for _, r := range []request{
		{"endless JSON", "api/staff/session", io.MultiReader(text(`{"name": "`), endless('a')), "up to 32 KiB"},
		{"deep JSON", "api/staff/session", io.MultiReader(text(`{"name": `), endless('[')), "up to 32 KiB"},
		{"endless roster", roster, endless('a'), "up to 8 MiB"},
		{"longest roster", roster, text("id\n", 20_000, "p#\n"), "adds 20000"},
		{"too long a roster", roster, text("id\n", 500_000, "p#\n"), "up to 20000 people"},
		{"roster of mistakes", roster, text("id\n", 2_000_000, "p\n"), "is also on line 2"},
		{"upload that unpacks hugely", upload, formOfZip(t, 1, 161<<20), "160 MiB"},
		{"upload of countless files", upload, formOfZip(t, 20_000, 0), "up to 500 files"},
	} {
		t.Run(r.name, func(t *testing.T) {
			sent, err := http.NewRequestWithContext(t.Context(), http.MethodPost, s.Root.String()+r.path, r.body)
			must(t, err)
			sent.Header = http.Header{"Authorization": {"Bearer " + s.Key}, "Content-Type": {"multipart/form-data; boundary=" + boundary}}
			response, err := http.DefaultClient.Do(sent)
			must(t, err)
			defer response.Body.Close()
			if answer, _ := io.ReadAll(response.Body); !bytes.Contains(answer, []byte(r.answer)) {
				t.Errorf("want %q in %.500s", r.answer, answer)
			}
		})
	}

	var person wire.Enrolment
	must(t, s.Call(t.Context(), http.MethodPost, "api/join/"+s.invitation, nil, &person))
	for _, tt := range []struct {
		name, message string
		times         int
		want          websocket.StatusCode
	}{
		{"long message", strings.Repeat("[", 300<<10), 1, websocket.StatusMessageTooBig},
		{"flood", `{"ping": {"client": 1}}`, 1 << 30, websocket.StatusPolicyViolation},
	} {
		t.Run(tt.name, func(t *testing.T) {
			conn, _, err := websocket.Dial(t.Context(), s.Root.String()+"ws/lobby", nil)
			must(t, err)
			conn.SetReadLimit(-1)
			must(t, wsjson.Write(t.Context(), conn, wire.ToLobby{Hello: &wire.Hello{Protocol: wire.Version, Token: person.Token}}))
			go func() {
				for range tt.times {
					if conn.Write(t.Context(), websocket.MessageText, []byte(tt.message)) != nil {
						return
					}
				}
			}()
			for err == nil {
				_, _, err = conn.Read(t.Context())
			}
			if websocket.CloseStatus(err) != tt.want {
				t.Errorf("%v, want the status %v", err, tt.want)
			}
		})
	}
	must(t, s.Call(t.Context(), http.MethodGet, "api/staff/studies", nil, new(any)))
}

const boundary = "boundary"

// formOfZip uploads one archive, of some files of spaces.
func formOfZip(t *testing.T, files int, size int64) io.Reader {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(t, form.SetBoundary(boundary))
	field, err := form.CreateFormFile("sent.zip", "sent.zip")
	must(t, err)
	archive := zip.NewWriter(field)
	for range files {
		w, err := archive.Create("model.glb")
		must(t, err)
		_, err = io.CopyN(w, endless(' '), size)
		must(t, err)
	}
	must(t, archive.Close())
	must(t, form.Close())
	return &body
}
