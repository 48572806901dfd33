package director

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/cue"
)

// A bus is a real NATS server on loopback, which can be stopped and started.
type bus struct {
	t       *testing.T
	options server.Options
	server  *server.Server
}

func newBus(t *testing.T) *bus {
	b := &bus{t: t, options: server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, NoLog: true}}
	b.start()
	t.Cleanup(b.stop)
	return b
}

func (b *bus) start() {
	var err error
	if b.server, err = server.NewServer(&b.options); err != nil { // which notes its port in the options
		b.t.Fatal(err)
	}
	if b.server.Start(); !b.server.ReadyForConnections(time.Minute) {
		b.t.Fatal("NATS did not start")
	}
}

func (b *bus) stop() {
	b.server.Shutdown()
	b.server.WaitForShutdown()
}

func (b *bus) dial() *nats.Conn {
	conn, err := nats.Connect(b.server.ClientURL(), nats.MaxReconnects(-1), nats.ReconnectWait(10*time.Millisecond), nats.ReconnectJitter(0, 0))
	if err != nil {
		b.t.Fatal(err)
	}
	b.t.Cleanup(conn.Close)
	return conn
}

func (b *bus) direct() *Director {
	d, err := Serve(b.dial())
	if err != nil {
		b.t.Fatal(err)
	}
	return d
}

// play runs an exercise of 600 seconds with a change in each. It waits for the director
// in those for which before says so, and returns the directions.
func (b *bus) play(before func(second int) (wait bool)) string {
	link, err := Connect(b.dial(), kitchen("", busyKnowledge), 7)
	if err == nil {
		err = link.Start(0)
	}
	if err != nil {
		b.t.Fatal(err)
	}
	defer link.Close()
	var all strings.Builder
	for second := range 601 {
		wait := before(second)
		link.Tell(seconds(float64(second)), []game.Event{{Name: "touched", Value: map[string]string{"thing": "pan"}}, {Name: "unheeded"}}[:1+second%2])
		if wait || second == 600 {
			if err := link.Await(b.t.Context()); err != nil {
				b.t.Fatal(err)
			}
		}
		directions, _ := link.Take()
		for _, d := range directions {
			fmt.Fprintf(&all, "%s\n", d)
		}
	}
	return all.String()
}

func TestNothingIsLostOrRepeated(t *testing.T) {
	b := newBus(t)
	d := b.direct()
	defer func() { d.Close() }()
	want := b.play(func(int) bool { return true })
	if !strings.Contains(want, `"on":false`) || !strings.Contains(want, "rule") {
		t.Fatalf("the exercise is too quiet to prove anything: %s", want)
	}

	for name, before := range map[string]func(int) bool{
		"with all the changes at once": func(int) bool { return false },
		"when the director restarts": func(second int) bool {
			switch second {
			case 4:
				d.Close()
			case 590:
				d = b.direct()
			}
			return second < 4 || second >= 590
		},
		"when NATS restarts": func(second int) bool {
			switch second {
			case 4:
				b.stop()
			case 50:
				b.start()
			}
			return second < 4 || second >= 50
		},
		"with two directors": func(second int) bool {
			if second == 3 {
				t.Cleanup(b.direct().Close)
			}
			return true
		},
	} {
		if got := b.play(before); got != want {
			t.Errorf("%s, the directions are\n%.600s\nwant\n%.600s", name, got, want)
		}
	}
}

func TestBadMessagesHarmOnlyTheirOwnExercise(t *testing.T) {
	b := newBus(t)
	defer b.direct().Close()
	conn := b.dial()
	answers, err := conn.SubscribeSync(cue.FromDirector + ".mine.>")
	if err != nil {
		t.Fatal(err)
	}
	announcement, _ := json.Marshal(kitchen("say(nothing)", ""))
	for i, tt := range []struct{ exercise, kind, message, want string }{
		{"a", "update", `{}`, `"unknown":true`},
		{"b", "announce", `[1]`, "the announcement cannot be read"},
		{"c", "announce", string(announcement), `{"problems":["s.star:1:1: \"nothing\" is nothing`},
		{"c", "update", `{"time":5,"first":3,"changes":[{"name":"touched"}]}`, `"heard":0`},
		{"c", "update", `{"time":5,"changes":[{"name":"touched","args":[]},{"name":"?"}],"obeyed":99}`, `"heard":2`},
		{"c", "update", `{"time":1e30}`, `"refused":true`},
	} {
		if err := conn.Publish(cue.FromSimulations+".mine."+tt.exercise+"."+tt.kind, []byte(tt.message)); err != nil {
			t.Fatal(err)
		}
		if msg, err := answers.NextMsg(time.Minute); err != nil || !strings.Contains(string(msg.Data), tt.want) {
			t.Fatalf("message %d was answered with %s, %v; want %s", i, msg.Data, err, tt.want)
		}
	}
}
