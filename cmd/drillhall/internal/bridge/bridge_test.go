package bridge

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/hex"
	"io"
	"net"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/ctf"
	"github.com/google/go-cmp/cmp"
	"github.com/vmihailenco/msgpack/v5"
)

// pipes is a listener that works on a fake clock.
type pipes struct {
	net.Listener
	conns chan net.Conn
}

func (p pipes) Close() error { close(p.conns); return nil }

func (p pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

// A medic stands for a minute, and then has the flag and has won.
func script(ctx context.Context, begin func(*ctf.Scene) error, show func(*ctf.View)) error {
	troop := ctf.Troop{Name: "A1", Team: ctf.Allied, Rank: "surgeon", Health: 100, Ammo: 97, Pos: ctf.Point{X: 20.5, Z: 230}, Velocity: ctf.Point{X: 2}}
	err := begin(&ctf.Scene{Map: ctf.Map{Name: "map_04"}, Refresh: 125, Ranks: []ctf.Rank{{Name: "surgeon", Like: ctf.Medic}}})
	show(&ctf.View{Troops: []ctf.Troop{troop}, Packs: []ctf.Pack{{ID: 1, Kind: ctf.Flag, Pos: ctf.Point{X: 224, Z: 224}}}})
	select {
	case <-time.After(time.Minute):
	case <-ctx.Done():
	}
	troop.Flag = true
	show(&ctf.View{Troops: []ctf.Troop{troop}, Winner: ctf.Allied})
	return err
}

type caller struct {
	t *testing.T
	net.Conn
	in *bufio.Reader
}

// open returns the way to connect a viewer.
func open(t *testing.T, p Protocol) func() caller {
	listener := pipes{conns: make(chan net.Conn)}
	done := make(chan error)
	go func() { done <- (&Bridge{Protocol: p, Source: script}).Serve(t.Context(), listener) }()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return func() caller {
		ours, theirs := net.Pipe()
		listener.conns <- theirs
		return caller{t, ours, bufio.NewReader(ours)}
	}
}

func (c caller) say(text string) { go c.Write([]byte(text)) } //nolint:errcheck // what follows shows whether it was heard

func (c caller) hears(want string) {
	c.t.Helper()
	got := make([]byte, len(want))
	if _, err := io.ReadFull(c.in, got); err != nil || string(got) != want {
		c.t.Fatalf("got %q (%v), want %q", got, err, want)
	}
}

// rest reads until the connection is closed.
func (c caller) rest() string {
	all, _ := io.ReadAll(c.in)
	return string(all)
}

func unhex(text string) string {
	b, _ := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	return string(b)
}

func control(body string) string { return unhex("00 00 00 0b 82 cd 01 f5 00 cd 01 f6 cd 01 " + body) }

var mapMessage = unhex("00 00 00 0f 82 cd 01 f5 02 cd 01 f6 a6") + "map_04"

func (c caller) shakeHands() caller {
	c.t.Helper()
	c.hears(control("f7"))
	c.say(control("f8"))
	c.hears(control("fa") + mapMessage)
	return c
}

func TestBinary(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		connect := open(t, Binary{})
		c := connect().shakeHands()
		c.say(unhex("00 00 00 09 82 cd 01 f5 02 cd 01 f6 c0"))
		c.hears(mapMessage)

		var length uint32
		var frame struct {
			Type int
			Body map[int][]map[int]any
		}
		_ = binary.Read(c.in, binary.BigEndian, &length)
		dec := msgpack.NewDecoder(io.LimitReader(c.in, int64(length)))
		dec.UseLooseInterfaceDecoding(true)
		if n, _ := dec.DecodeMapLen(); n != 2 || dec.DecodeMulti(new(int), &frame.Type, new(int), &frame.Body) != nil || frame.Type != 1 {
			t.Fatalf("the frame is %v", frame)
		}
		want := map[int][]map[int]any{
			1001: {{
				1003: "A1", 1004: int64(2), 1005: int64(100), 1006: int64(100), 1007: int64(97),
				1008: []any{20.5, 0.0, 230.0}, 1009: []any{2.0, 0.0, 0.0}, 1010: []any{1.0, 0.0, 0.0}, 1011: false,
			}},
			1002: {{1003: int64(1), 1004: uint64(1003), 1008: []any{224.0, 0.0, 224.0}}},
		}
		if diff := cmp.Diff(want, frame.Body); diff != "" {
			t.Error(diff)
		}

		leaver := connect().shakeHands()
		leaver.say(control("f9"))
		if got := leaver.rest(); got != unhex("00 00 00 22 82 cd 01 f5 00 cd 01 f6 b9")+"Server: Connection Closed" {
			t.Errorf("one that quits hears %q", got)
		}
		if !strings.HasSuffix(c.rest(), control("f9")) {
			t.Error("the viewer was not told to quit")
		}
	})
}

func TestText(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		connect := open(t, Text{})
		join := func() caller {
			c := connect()
			if line, _ := c.in.ReadString('\n'); !strings.HasPrefix(line, "JGOMAS Render Engine Server v. 0.1.0, ") {
				t.Errorf("it greets with %q", line)
			}
			c.say("READY\r\n")
			c.hears("COM Server: Connection Accepted\nMAP NAME: map_04 \n")
			return c
		}
		leaver := join()
		leaver.say("MAPNAME\nQUIT\n")
		if got := leaver.rest(); got != "MAP NAME: map_04 \nCOM Server: Connection Closed\n" {
			t.Errorf("one that quits hears %q", got)
		}
		c := join()
		c.hears("AGL 1 A1 2 100 100 97 0 (20.5, 0.0, 230.0) (2.0, 0.0, 0.0) (1.0, 0.0, 0.0) 1 1 1003 (224.0, 0.0, 224.0) \n")
		const end = "97 1 (20.5, 0.0, 230.0) (2.0, 0.0, 0.0) (1.0, 0.0, 0.0) 1 1 1003 (0.0, 0.0, 0.0) \nCOM FINISH  GAME FINISHED!! Winner Team: ALLIED\n"
		if got := c.rest(); !strings.HasSuffix(got, end) || strings.Count(got, "AGL")/10 != 47 {
			t.Errorf("it ends with %q, after %d frames", got[len(got)-len(end):], strings.Count(got, "AGL"))
		}
	})
}

func TestABadViewerHarmsOnlyItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		connect := open(t, Binary{})
		began, good, stalled := time.Now(), connect().shakeHands(), connect().shakeHands()
		heard := make(chan string)
		go func() { heard <- good.rest() }()
		for _, said := range []string{"READY\n", unhex("00 00 00 01 c1"), unhex("00 00 00 05 df ff ff ff ff"), ""} {
			c := connect()
			c.hears(control("f7"))
			if c.say(said); c.rest() != "" {
				t.Errorf("one that says %q is answered", said)
			}
		}
		if time.Sleep(time.Second); stalled.rest() != "" || time.Since(began) > patience+time.Second {
			t.Errorf("they were kept for %v", time.Since(began))
		}
		if frames := strings.Count(<-heard, "A1"); frames < 480 {
			t.Errorf("the good one got %d frames", frames)
		}
	})
}

func TestAWrittenMapLoadsAsItWas(t *testing.T) {
	var original ctf.Map
	if err := original.Load(game.NewFolder(nil), "outpost"); err != nil {
		t.Fatal(err)
	}
	for _, p := range []Protocol{Binary{}, Text{}} {
		var loaded ctf.Map
		dir := t.TempDir()
		if err := WriteMap(dir, &original, p); err != nil {
			t.Fatal(err)
		} else if err := WriteMap(dir, &ctf.Map{Name: "outpost"}, p); err != nil { // which must change nothing
			t.Fatal(err)
		} else if err := loaded.Load(game.NewFolder(os.DirFS(dir)), "outpost/outpost.txt"); err != nil {
			t.Fatal(err)
		} else if !cmp.Equal(loaded.Rows, original.Rows) || loaded.Flag != original.Flag || loaded.Allied != original.Allied || loaded.Axis != original.Axis {
			t.Errorf("it loads as %+v", loaded)
		}
	}
	if WriteMap(t.TempDir(), &ctf.Map{Name: "../outside"}, Text{}) == nil {
		t.Error("a map's name led out of the folder")
	}
}
