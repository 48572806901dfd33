package socket

import (
	"context"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/drillhall/drillhall/wire"
)

// A parrot says back the time in each ping, and panics at anything else.
type parrot struct {
	out    chan float64
	waited chan time.Duration
}

func (p *parrot) Messages() <-chan float64 { return p.out }

func (p *parrot) Handle(m wire.ToTrial) error {
	p.out <- float64(m.Ping.Client)
	return nil
}

func (p *parrot) Waited(d time.Duration) { p.waited <- d }

func (p *parrot) Leave() { close(p.out) }

func dial(t *testing.T, patience time.Duration) (*websocket.Conn, *parrot) {
	t.Helper()
	p := &parrot{make(chan float64, 10), make(chan time.Duration, 100)}
	server := httptest.NewServer(Handler(Limits{Message: 1 << 14, Patience: patience}, func(string) (Peer[wire.ToTrial, float64], error) { return p, nil }))
	t.Cleanup(server.Close)
	conn, _, err := websocket.Dial(t.Context(), server.URL, nil)
	if err == nil {
		err = wsjson.Write(t.Context(), conn, wire.ToTrial{Hello: &wire.Hello{Protocol: wire.Version}})
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	return conn, p
}

func ask(ctx context.Context, conn *websocket.Conn, text string) (answer string, _ error) {
	if err := conn.Write(ctx, websocket.MessageText, []byte(text)); err != nil {
		return "", err
	}
	_, got, err := conn.Read(ctx)
	return strings.TrimSpace(string(got)), err
}

// Buffers and decoders are used again, and must carry nothing over.
func TestEachMessageIsReadByItself(t *testing.T) {
	conn, _ := dial(t, time.Minute)
	for _, tt := range []struct{ text, want string }{
		{`{"ping":{"client":1}}`, "1"},
		{`{"ping":{"client":2}}{"ping":{"client":3}}`, "bad_message"},
		{`{"ping":{"client":4}}` + strings.Repeat(" ", 10*readBuffer), "4"},
		{`{"ping":{"client":`, "bad_message"},
		{`5}}`, "bad_message"},
		{`{"ping":{"client":6}}}`, "bad_message"},
		{`{"ping":{"client":7}}`, "7"},
	} {
		if got, err := ask(t.Context(), conn, tt.text); err != nil || !strings.Contains(got, tt.want) {
			t.Errorf("%.50s: got %s (%v), want %s", tt.text, got, err, tt.want)
		}
	}
}

func TestAClientThatAnswersNoPingIsDropped(t *testing.T) {
	const patience = 10 * time.Millisecond
	_, p := dial(t, patience) // and never read
	if waited := <-p.waited; waited < patience {
		t.Errorf("it waited %v", waited)
	}
	if _, open := <-p.out; open {
		t.Error("the peer did not leave")
	}
}

func TestAPanicCostsOnlyItsSocket(t *testing.T) {
	conn, _ := dial(t, time.Minute)
	if got, err := ask(t.Context(), conn, `{"ready":{}}`); err == nil {
		t.Errorf("got %s, from a socket that should have closed", got)
	}
}
