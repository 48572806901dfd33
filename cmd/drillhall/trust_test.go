package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/internal/exercise"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
)

// A door is a route or a socket, and the kinds of user who get past it. A user's secret stands in for {},
// or for a socket is the token of its hello. They also send it as a bearer's token, and as a cookie.
type door struct{ route, admits string }

const anyone = "anyone"

// The staff's routes are walked, for each of their roles, in internal/console.
var doors = map[string][]door{
	"hub": {
		{"SOCKET ws/trial", "seated"},
		{"SOCKET ws/lobby", "participant"},
		{"SOCKET ws/agent", "agent"},
		{"GET ", anyone},
		{"GET healthz", anyone},
		{"GET assets/main.js", anyone},
		{"GET join/{}", anyone}, // a page is empty until it has asked for more
		{"GET p/{}", anyone},
		{"GET exercise/{}", anyone},
		{"GET staff", anyone},
		{"GET api/staff/studies", "staff"},
		{"GET api/join/{}", "invited"},
		{"POST api/join/{}", "invited"},
		{"GET api/calendar/{}", "participant"},
		{"GET api/demonstration/{}", ""}, // a name is its file's hash
		{"GET media/{}", ""},
		{"POST api/exercise/{}", "trainee"},
		{"POST api/exercise/{}/start", ""}, // this one has a trainer
		{"GET api/exercise/{}/report", ""},
	},
	"pool":    {{"SOCKET ", "pooled"}}, // through the hub
	"worker":  {{"SOCKET ws/trial", "pooled"}, {"GET healthz", anyone}},
	"metrics": {{"GET metrics", anyone}, {"GET debug/pprof/heap", anyone}, {"GET debug/pprof/trace?seconds=0.01", anyone}},
	"run": {
		{"SOCKET ws/trial", "watching"},
		{"SOCKET ws/agent", ""},
		{"GET assets/main.js", anyone},
		{"GET media/{}", ""},
		{"GET watch/{}", anyone},
		{"GET play/{}", anyone},
		{"POST api/watch/{}", "spectator"},
		{"POST api/play/{}", "player"},
	},
	"replay": {
		{"GET {}/replay", "viewer"},
		{"GET {}/assets/main.js", "viewer"},
		{"GET {}/media/none", ""},
		{"GET {}/api/recordings", "viewer"},
		{"GET {}/api/recordings/x", "viewer"},
		{"GET {}/api/recordings/x/frames", "viewer"},
		{"GET {}/api/recordings/x/voice", "viewer"},
		{"GET {}/api/recordings/x/voice/0", "viewer"},
		{"GET {}/api/recordings/x/annex", "viewer"},
		{"PUT {}/api/recordings/x/bookmarks/1", "viewer"},
		{"DELETE {}/api/recordings/x/bookmarks/1", "viewer"},
		{"POST {}/api/recordings/x/branches", "viewer"},
		{"POST {}/api/recordings/x/seats/0", "viewer"},
		{"POST {}/api/recordings/x/stop", "viewer"},
		{"SOCKET {}/ws/trial", ""}, // which needs a ticket too
	},
	"tournament": {
		{"GET assets/main.js", anyone},
		{"GET clubhouse.css", anyone},
		{"GET replay", anyone},
		{"POST sign-out", anyone},
		{"GET media/{}", ""},
		{"GET ?key={}", "student teacher"},
		{"GET ", "student teacher"},
		{"GET standings", "teacher"},
		{"GET download?file=grades.csv", "teacher"},
		{"GET match?id=none", ""},
		{"POST upload", "student"},
		{"POST practise", "student"},
		{"GET api/recordings", "student teacher"},
	},
}

// routesIn counts where each file adds routes, so that none can be added without a thought for the table above.
var routesIn = map[string]int{
	"cli/operation.go": 4, "cli/venue.go": 4, "cli/worker.go": 2, "internal/clubhouse/clubhouse.go": 12, "internal/console/console.go": 2,
	"internal/exercise/visit.go": 5, "internal/hub/http.go": 11, "internal/replay/replay.go": 12,
	"internal/site/booth.go": 5, "internal/site/site.go": 2, "internal/site/stand.go": 3, "web/web.go": 2,
}

func TestNoRouteIsLeftOutOfTheWalk(t *testing.T) {
	adds := regexp.MustCompile(`mux\.Handle|"[A-Z]+ /api/[^"]*":|\{"[A-Z]+", "/`)
	found, tree := map[string]int{}, os.DirFS("../..")
	for _, top := range []string{"cli", "cmd", "internal", "web/web.go"} {
		must(t, fs.WalkDir(tree, top, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.Contains(name, "test") {
				return err
			}
			text, err := fs.ReadFile(tree, name)
			if n := len(adds.FindAll(text, -1)); n > 0 {
				found[name] = n
			}
			return err
		}))
	}
	if diff := cmp.Diff(routesIn, found); diff != "" {
		t.Errorf("give each new route a door, and then correct the count:\n%s", diff)
	}
}

const trustStudy = `
format: 1
name: trust
seed: 1
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}, both: {seats: [a, b], steps: [{test: t, cast: {pilot: a, manager: b}}]}}
conditions:
  alone: {teams: 9, players: {p: human}, sessions: [{session: s, seats: {a: p}}]}
  helped: {teams: 1, players: {p: human, q: {agent: "remote:helper"}}, sessions: [{session: both, seats: {a: p, b: q}}]}
`

// A campus has one of every kind of server, and the secret of one of every kind of user.
type campus struct {
	t       *testing.T
	ctx     context.Context
	roots   map[string]string
	secrets map[string]string
	cookie  string // the name of the tournament's
}

func find(t *testing.T, pattern, text string) []string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("there is no %s in %s", pattern, text)
	}
	return found[1:]
}

// open starts a server, and notes its root and the secret at the end of a link that it prints.
func (c *campus) open(server, user, link string, args ...string) *process {
	p := launch(c.t, "", append([]string{"drillhall"}, args...)...)
	link = `(http://[^/]+/)` + link + `\s`
	eventually(c.t, server+" started", func() bool { return regexp.MustCompile(link).MatchString(p.read(0) + p.log()) })
	found := find(c.t, link, p.read(0)+p.log())
	c.roots[server], c.secrets[user] = found[0], found[1]
	return p
}

// seat has someone join, and wait for their ticket.
func (c *campus) seat(s client.Server, invitation string) (token string, _ wire.Seat) {
	var e wire.Enrolment
	must(c.t, s.Call(c.ctx, http.MethodPost, "api/join/"+invitation, nil, &e))
	lobby, err := s.Visit(c.ctx, e.Token)
	must(c.t, err)
	defer lobby.Leave()
	seat, err := client.NextSeat(lobby)
	must(c.t, err)
	return e.Token, seat
}

func (c *campus) server(name string) (s client.Server) {
	request, err := http.NewRequestWithContext(c.ctx, http.MethodGet, c.roots[name], nil)
	must(c.t, err)
	return client.Server{Root: request.URL, Key: c.secrets["staff"]}
}

func newCampus(t *testing.T) *campus {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	c, dir := &campus{t: t, ctx: ctx, roots: map[string]string{}, secrets: map[string]string{"stranger": "aguessaguessaguessaguessag"}}, t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/tournament-1")))
	c.open("tournament", "teacher", `\?key=(\w+)`, "tournament", filepath.Join(dir, "cup.yaml"), "--serve", "--uploads", "--listen", "127.0.0.1:0")
	tokens, err := os.ReadFile(filepath.Join(dir, "cup-results/state/tokens.json"))
	must(t, err)
	c.secrets["student"] = find(t, `"owls": "(\w+)"`, string(tokens))[0]
	door, _ := c.ask("GET", c.roots["tournament"]+"?key="+c.secrets["teacher"], nil)
	c.cookie = door.Cookies()[0].Name

	run(t, "run", "fortress", "--set", "duration=1s", "--record", filepath.Join(dir, "x.jsonl.zst"))
	c.open("replay", "viewer", `(\w+)/replay\S*`, "replay", filepath.Join(dir, "x.jsonl.zst"))

	hub := c.open("hub", "staff", `staff\?key=(\w+)`, "serve", "--data", t.TempDir(), "--study", writeStudy(t, trustStudy), "--listen", "127.0.0.1:0")
	c.secrets["agent"] = find(t, `ws/agent#(\S+)`, hub.read(0))[0]
	var overview []struct{ Conditions []struct{ Invitation string } }
	must(t, c.server("hub").Call(c.ctx, http.MethodGet, "api/staff/studies", nil, &overview))
	c.secrets["invited"] = overview[0].Conditions[0].Invitation
	var x exercise.Exercise
	must(t, c.server("hub").Call(c.ctx, http.MethodPost, "api/staff/exercises", exercise.Terms{Scenario: "accident", People: []exercise.Player{{Roles: []string{"officer.1"}}}}, &x))
	c.secrets["trainee"] = x.People[0].Token

	pool := newCluster(t, "3m")
	c.roots["metrics"] = "http://" + pool.metrics + "/"
	c.roots["worker"] = "http://" + find(t, `players at (\S+)`, pool.addWorker().read(0))[0] + "/"

	stand := c.open("run", "player", `play/(\w+)`, "run", "fortress", "--agent", "pilot=human")
	c.secrets["spectator"] = find(t, `watch/(\w+)`, stand.log())[0]

	// A trial soon gives up on an empty seat, so these come last.
	var seat wire.Seat
	must(t, c.server("run").Call(c.ctx, http.MethodPost, "api/play/"+c.secrets["player"], nil, &seat))
	c.hold(c.roots["run"]+seat.URL, seat.Ticket)
	must(t, c.server("run").Call(c.ctx, http.MethodPost, "api/watch/"+c.secrets["spectator"], nil, &seat))
	c.secrets["watching"] = seat.Ticket
	c.secrets["outsider"], seat = c.seat(pool.Server, pool.invitation)
	c.roots["pool"], c.secrets["pooled"] = pool.Root.String()+seat.URL, seat.Ticket
	c.secrets["participant"], seat = c.seat(c.server("hub"), c.secrets["invited"])
	c.secrets["seated"] = seat.Ticket
	return c
}

func (c *campus) ask(method, address string, header http.Header) (*http.Response, string) {
	request, err := http.NewRequestWithContext(c.ctx, method, address, nil)
	must(c.t, err)
	maps.Copy(request.Header, header)
	response, err := http.DefaultTransport.RoundTrip(request)
	must(c.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(c.t, err)
	return response, string(body)
}

// hello returns a socket that has been let in, or else nil.
func (c *campus) hello(address, token string, header http.Header) *websocket.Conn {
	conn, _, err := websocket.Dial(c.ctx, address, &websocket.DialOptions{HTTPHeader: header})
	if err != nil {
		return nil
	}
	c.t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(1 << 20)
	must(c.t, wsjson.Write(c.ctx, conn, wire.ToLobby{Hello: &wire.Hello{Protocol: wire.Version, Token: token}}))
	if _, first, err := conn.Read(c.ctx); err != nil || bytes.HasPrefix(first, []byte(`{"error"`)) {
		return nil
	}
	return conn
}

// hold keeps a seat taken.
func (c *campus) hold(address, ticket string) {
	conn := c.hello(address, ticket, nil)
	go func() {
		for err := error(nil); err == nil; {
			_, _, err = conn.Read(c.ctx)
		}
	}()
}

// passes reports whether a user gets past a door, and checks what comes with any answer.
func (c *campus) passes(server string, d door, user string, fromElsewhere bool) bool {
	secret := c.secrets[user]
	method, path, _ := strings.Cut(strings.ReplaceAll(d.route, "{}", secret), " ")
	header := http.Header{"Authorization": {"Bearer " + secret}}
	if !strings.Contains(d.route, "{}") {
		header.Set("Cookie", c.cookie+"="+secret)
	}
	if fromElsewhere {
		header.Set("Origin", "https://elsewhere.example")
		header.Set("Sec-Fetch-Site", "cross-site")
	}
	if method == "SOCKET" {
		return c.hello(c.roots[server]+path, secret, header) != nil
	}

	response, body := c.ask(method, c.roots[server]+path, header)
	passed := response.StatusCode != http.StatusForbidden && response.StatusCode != http.StatusNotFound
	what := fmt.Sprintf("%s: %s for %s", server, d.route, user)
	if response.StatusCode >= 500 {
		c.t.Errorf("%s: %s", what, response.Status)
	}
	if policy := response.Header.Get("Content-Security-Policy"); passed && server != "worker" && server != "metrics" &&
		(!strings.HasPrefix(policy, "default-src 'self'") || strings.Contains(policy, "unsafe") || response.Header.Get("X-Content-Type-Options") != "nosniff") {
		c.t.Errorf("%s has the headers %v", what, response.Header)
	}
	for other, theirs := range c.secrets {
		if (!passed || d.admits == anyone) && other != user && strings.Contains(body, theirs) {
			c.t.Errorf("%s gives away the secret of %s", what, other)
		}
	}
	return passed
}

func TestEveryDoorForEveryKindOfUser(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	for _, sockets := range []bool{true, false} { // while the tickets are fresh
		for server, list := range doors {
			for _, d := range list {
				if strings.HasPrefix(d.route, "SOCKET") != sockets {
					continue
				}
				for user := range c.secrets {
					want := d.admits == anyone || slices.Contains(strings.Fields(d.admits), user)
					if c.passes(server, d, user, false) != want {
						t.Errorf("%s: %s lets in %s: %v", server, d.route, user, !want)
					}
					// Another worker's socket is for the hub's pages, and rests on no cookie.
					if want && !strings.HasPrefix(d.route, "GET") && user != "pooled" && c.passes(server, d, user, true) {
						t.Errorf("%s: %s obeys another site", server, d.route)
					}
				}
			}
		}
	}
}
