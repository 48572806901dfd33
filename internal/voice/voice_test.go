package voice

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/internal/talk"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
	"github.com/pion/rtp"
	"github.com/pion/turn/v5"
	"github.com/pion/webrtc/v4/pkg/media/oggreader"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func standing(x, z, heading float64) game.Voice {
	return game.Voice{Channels: []string{game.Near, game.Radio}, Place: &game.Place{X: x, Z: z, Heading: heading, Earshot: 10}}
}

func on(channel string) game.Voice { return game.Voice{Channels: []string{channel}} }

func TestReach(t *testing.T) {
	trainer, here := game.Voice{Oversees: true}, standing(0, 0, 0)
	for _, tt := range []struct {
		name              string
		speaker, listener game.Voice
		channel           string
		addressee         int
		want              []float64 // the gain and the bearing, if it is heard
	}{
		{"close on the right", standing(0, 2, 0), here, game.Near, 0, []float64{1, 90}},
		{"twice as far on the left", standing(0, -4, 0), here, game.Near, 0, []float64{0.5, -90}},
		{"the listener has turned", standing(0, -4, 0), standing(0, 0, 270), game.Near, 0, []float64{0.5, 0}},
		{"on the same spot", here, standing(0, 0, 90), game.Near, 0, []float64{1, 0}},
		{"at the edge", standing(9, 0, 0), here, game.Near, 0, []float64{0.11, 0}},
		{"out of earshot", standing(10.1, 0, 0), here, game.Near, 0, nil},
		{"nearby talk and the operations room", here, on(game.Radio), game.Near, 0, nil},
		{"the radio and the operations room", here, on(game.Radio), game.Radio, 0, []float64{1, 0}},
		{"the other side", on("allied"), on("axis"), "allied", 0, nil},
		{"a trainer listens", standing(99, 0, 0), trainer, game.Near, 0, []float64{1, 0}},
		{"but not to someone who is muted", here, trainer, "", 0, nil},
		{"a trainer to all", trainer, here, wire.ToAll, 0, []float64{1, 0}},
		{"a trainer to this one", trainer, here, wire.ToOne, 1, []float64{1, 0}},
		{"a trainer to another", trainer, here, wire.ToOne, 2, nil},
	} {
		var got []float64
		if h, ok := reach([]game.Voice{tt.speaker, tt.listener}, 0, 1, tt.channel, tt.addressee); ok {
			got = []float64{h.Gain, h.Bearing}
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want)
		}
	}
}

func TestOutletShowsLossButNotWhatWasWithheld(t *testing.T) {
	var o outlet
	got := []uint16{o.number(65535), o.number(1), o.number(0)}
	o.flowing = false
	if got = append(got, o.number(900)); !slices.Equal(got, []uint16{1, 3, 2, 4}) {
		t.Errorf("numbers = %v", got)
	}
}

// speech is a packet of 20 ms that can be told from others.
func speech(mark byte) []byte { return []byte{0x78, mark, mark} }

// marks returns where each packet of speech begins in a file, in ms.
func marks(t *testing.T, path string) map[byte]int {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	r, header, err := oggreader.NewWith(bytes.NewReader(content))
	check(t, err)
	found := map[byte]int{}
	for {
		page, about, err := r.ParseNextPage()
		if errors.Is(err, io.EOF) {
			return found
		} else if check(t, err); len(page) == 3 {
			found[page[1]] = (int(about.GranulePosition) - int(header.PreSkip) - frame) / samplesPerMilli
		}
	}
}

func TestTapeKeepsToTheTrialsClock(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.ogg")
	tape := &tape{create: func() (io.WriteCloser, error) { return os.Create(path) }}
	add := func(mark byte, arrived game.Millis, stamped int) {
		tape.add(arrived, uint32(stamped*samplesPerMilli-1000), speech(mark)) // which wraps round
	}
	add(1, 1020, 0)
	add(2, 1190, 20) // held up on the way
	add(3, 1191, 60) // after one that was overtaken
	add(4, 1192, 40)
	add(5, 5025, 4000)  // after a silence
	add(6, 5500, 64000) // after a pause of a minute
	check(t, tape.close())
	add(7, 5520, 64020)
	if diff := cmp.Diff(map[byte]int{1: 1000, 2: 1020, 3: 1060, 5: 5000, 6: 5480}, marks(t, path)); diff != "" {
		t.Error(diff)
	}
}

// A party is a room with real calls, on loopback.
type party struct {
	*Room
	t      *testing.T
	dir    string
	now    atomic.Int64 // ms
	paused atomic.Bool
	guests []*guest
}

type guest struct {
	*party
	index int
	phone *client.Phone

	mu    sync.Mutex
	told  []wire.FromVoice
	heard []byte
}

func newParty(t *testing.T, config Config, recorded []wire.Recorded, voices ...game.Voice) *party {
	config.Host = "127.0.0.1"
	p, exchange := &party{t: t, dir: t.TempDir()}, NewExchange(config)
	t.Cleanup(func() { _ = exchange.Close() })
	var people []Person
	for i := range voices {
		g := &guest{party: p, index: i}
		p.guests, people = append(p.guests, g), append(people, Person{Player: "abc"[i : i+1], Seat: i, Recorded: recorded[i], Post: func(m wire.FromVoice) bool {
			g.mu.Lock()
			defer g.mu.Unlock()
			g.told = append(g.told, m)
			return true
		}})
	}
	create := func(name string) (io.WriteCloser, error) { return os.Create(filepath.Join(p.dir, name)) }
	p.Room = NewRoom(Options{
		Exchange: exchange,
		Log:      func() (io.WriteCloser, error) { return create("log") },
		Audio:    func(seat int) (io.WriteCloser, error) { return create(people[seat].Player + ".ogg") },
	}, func() (game.Millis, bool) { return game.Millis(p.now.Load()), !p.paused.Load() }, people, voices)
	t.Cleanup(func() { _ = p.Close(0) })
	return p
}

func (p *party) await(what string, done func() bool) {
	p.t.Helper()
	for limit := time.Now().Add(30 * time.Second); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(limit) {
			p.t.Fatalf("never saw that %s", what)
		}
	}
}

func (g *guest) send(m wire.ToVoice) { g.t.Helper(); check(g.t, g.Handle(g.index, m)) }

func (g *guest) latest(has func(wire.FromVoice) bool) wire.FromVoice {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, m := range slices.Backward(g.told) {
		if has(m) {
			return m
		}
	}
	return wire.FromVoice{}
}

func (g *guest) call(talk wire.Talk) {
	g.send(wire.ToVoice{Call: true})
	phone, err := client.PickUp(g.latest(func(m wire.FromVoice) bool { return m.Offer != nil }).Offer, func(_ int, packet *rtp.Packet) {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.heard = slices.Compact(append(g.heard, packet.Payload[1]))
	})
	check(g.t, err)
	g.t.Cleanup(func() { _ = phone.Close() })
	g.phone, talk.Mic = phone, true
	g.send(wire.ToVoice{Answer: phone.Answer})
	g.send(wire.ToVoice{Talk: &talk})
	g.await("the call got through", func() bool {
		g.Room.mu.Lock()
		defer g.Room.mu.Unlock()
		return g.members[g.index].online()
	})
}

func (g *guest) marks() []byte {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.heard)
}

// say repeats a mark until someone has heard it.
func (g *guest) say(mark byte, to *guest) {
	g.t.Helper()
	g.await("speech arrived", func() bool {
		if slices.Contains(to.marks(), mark) {
			return true
		}
		if !g.paused.Load() {
			g.now.Add(20)
		}
		check(g.t, g.phone.Say(speech(mark)))
		return false
	})
}

func TestSoundGoesOnlyWhereItMay(t *testing.T) {
	p := newParty(t, Config{}, []wire.Recorded{wire.RecordedIfAgreed, wire.RecordedNever, wire.RecordedAlways}, standing(0, 0, 0), standing(3, 0, 0), on(game.Radio))
	a, b, c := p.guests[0], p.guests[1], p.guests[2]
	a.call(wire.Talk{Channel: game.Near})
	b.call(wire.Talk{Channel: game.Near, Agreed: true}) // which counts only for someone who is asked
	c.call(wire.Talk{})
	a.say(1, b)
	b.say(2, a)
	a.call(wire.Talk{Channel: game.Near, Agreed: true}) // as after a reload
	p.now.Store(5000)
	a.say(3, b)
	p.paused.Store(true)
	a.say(4, b)
	a.call(wire.Talk{Channel: game.Radio, Agreed: true})
	p.now.Store(9000)
	p.paused.Store(false)
	a.say(5, c)
	b.send(wire.ToVoice{Text: &wire.Remark{Channel: game.Near, Text: "over here"}})
	check(t, p.Close(20_000))

	if got := c.marks(); !slices.Equal(got, []byte{5}) || c.latest(func(m wire.FromVoice) bool { return m.Text != nil }).Text != nil {
		t.Errorf("the operations room heard %v, or read what was typed nearby", got)
	}
	files, _ := filepath.Glob(filepath.Join(p.dir, "*.ogg"))
	if kept := marks(t, filepath.Join(p.dir, "a.ogg")); len(files) != 1 || len(kept) != 2 || kept[3] < 5000 || kept[5] < 9000 {
		t.Errorf("kept %v in %v, want 3 and 5, which were said in play and with consent", kept, files)
	}
	turns, err := talk.Read(filepath.Join(p.dir, "log"))
	check(t, err)
	var got []string
	for _, turn := range turns {
		if turn.Kind != talk.Connected {
			got = append(got, fmt.Sprint(turn.Player, " ", turn.Kind, " ", turn.Channel, turn.HeardBy, turn.Recorded, turn.Text))
		}
	}
	want := []string{"a spoke near[b] false", "b spoke near[a] false", "a spoke near[b] true", "a spoke radio[b c] true", "b typed near[a] falseover here"}
	if diff := cmp.Diff(want, slices.Compact(got)); diff != "" {
		t.Error(diff)
	}
}

func TestACallCanGoByTURN(t *testing.T) {
	conn, err := net.ListenPacket("udp4", "127.0.0.1:0")
	check(t, err)
	relay, err := turn.NewServer(turn.ServerConfig{
		Realm: "lab", AuthHandler: turn.LongTermTURNRESTAuthHandler("secret", nil),
		PacketConnConfigs: []turn.PacketConnConfig{{
			PacketConn: conn, RelayAddressGenerator: &turn.RelayAddressGeneratorStatic{RelayAddress: net.IPv4(127, 0, 0, 1), Address: "127.0.0.1"},
		}},
	})
	check(t, err)
	t.Cleanup(func() { _ = relay.Close() })
	p := newParty(t, Config{Relays: []string{"turn:" + conn.LocalAddr().String()}, RelaySecret: "secret"}, make([]wire.Recorded, 2), on(game.Team), on(game.Team))
	for _, g := range p.guests {
		g.call(wire.Talk{Channel: game.Team})
	}
	if p.guests[0].say(1, p.guests[1]); relay.AllocationCount() != 2 {
		t.Errorf("the TURN server carries %d calls", relay.AllocationCount())
	}
}

func TestAPublicAddressIsOfferedToo(t *testing.T) {
	g := newParty(t, Config{Public: []string{"203.0.113.7"}}, make([]wire.Recorded, 2), on(game.Team), on(game.Team)).guests[0]
	g.send(wire.ToVoice{Call: true}) // which nobody answers
	offer := g.latest(func(m wire.FromVoice) bool { return m.Offer != nil }).Offer
	for _, way := range []string{`udp \d+ 127.0.0.1`, `tcp \d+ 127.0.0.1`, `udp \d+ 203.0.113.7`, `tcp \d+ 203.0.113.7`} {
		if !regexp.MustCompile(fmt.Sprint(way, " ", offer.Port, " ")).MatchString(offer.SDP) {
			t.Errorf("no %s in %s", way, offer.SDP)
		}
	}
}

func TestRefusals(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer taken.Close()
	g := newParty(t, Config{Port: taken.Addr().(*net.TCPAddr).Port}, make([]wire.Recorded, 2), on("allied"), on("axis")).guests[0]
	if g.send(wire.ToVoice{Call: true}); !g.told[0].Unavailable {
		t.Errorf("with no port, a call got %+v", g.told)
	}
	for want, m := range map[string]wire.ToVoice{
		"has one of":           {},
		"after an offer":       {Answer: "v=0"},
		`no channel "axis"`:    {Talk: &wire.Talk{Channel: "axis"}},
		`no channel "all"`:     {Text: &wire.Remark{Channel: wire.ToAll, Text: "hello"}},
		"numbered from 0 to 1": {Talk: &wire.Talk{Unheard: []int{2}}},
		"characters at once":   {Text: &wire.Remark{Channel: "allied", Text: strings.Repeat("é", wire.MaxText+1)}},
	} {
		if err := g.Handle(0, m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %s", err, want)
		}
	}
}
