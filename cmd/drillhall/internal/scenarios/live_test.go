package scenarios

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/scenario"
	"github.com/drillhall/drillhall/internal/director"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/patch"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// A person is at the far end of a link, and rebuilds their view as a browser does.
type person struct {
	*trial.Link
	view   patch.Object
	frames int
	bytes  int // of those
}

func (p *person) look() (v scenario.View) {
	_ = json.Unmarshal(p.view.Append(nil), &v)
	return v
}

// take seats a person, who keeps their view only if they are to look at it.
func take(t testing.TB, tr *trial.Trial, seat int, looks bool) *person {
	link, err := tr.Join(seat)
	must(t, err)
	p := &person{Link: link}
	go func() {
		for m := range link.Messages() {
			text, _ := json.Marshal(m)
			switch {
			case m.Welcome != nil:
				view, _ := json.Marshal(m.Welcome.Frame.View)
				p.view = patch.NewObject(string(view))
			case m.Frame != nil:
				if p.frames, p.bytes = p.frames+1, p.bytes+len(text); looks {
					p.view.Apply(string(m.Frame.Change))
				}
			}
		}
	}()
	must(t, link.Handle(wire.ToTrial{Ready: &wire.Ready{}}))
	return p
}

func (p *person) give(t testing.TB, control, args string) {
	must(t, p.Handle(wire.ToTrial{Input: &wire.Input{Control: control, Args: json.RawMessage(args)}}))
}

// people returns a trial in real time with a seat for each role, and last the trainer's.
func people(setup *game.Setup) trial.Spec {
	spec := trial.Spec{Attempt: "a", Config: setup.Config}
	for _, role := range append(setup.Spec.Roles[:len(setup.Spec.Roles):len(setup.Spec.Roles)], setup.Spec.Outsiders...) {
		spec.Seats = append(spec.Seats, trial.AgentSeat(role, ""))
	}
	return spec
}

func TestPeopleAndTheDirectorComeAndGo(t *testing.T) {
	bubble(t, func(t *testing.T) {
		bus, err := dispatch.Embed()
		must(t, err)
		defer bus.Close()
		d, err := director.Serve(bus.Conn())
		must(t, err)
		setup, _, err := load(nil, "warehouse", map[string]string{"duration": "2m", "trainees": "2"})
		must(t, err)
		spec := people(setup)
		for i := range 4 {
			spec.Seats[i].Open = true
		}
		spec.Seats[2].Understudy, spec.Seats[3].Understudy = "expert", "expert"
		var file bytes.Buffer
		tr, err := trial.New(spec, games, trial.Options{Direct: bus.Direct, Record: trial.RecordTo(&file)})
		must(t, err)
		result := make(chan recording.Result)
		go func() { result <- tr.Run(t.Context()) }()
		pass := func(seconds time.Duration) {
			time.Sleep(seconds * time.Second)
			synctest.Wait()
		}

		// Play begins with the trainer alone.
		trainer := take(t, tr, 4, true)
		pass(6)
		if v := trainer.look(); len(v.People) != 1 || len(v.Lines) != 1 || v.Desk.Undirected {
			t.Fatalf("at first the trainer sees %d people and %v", len(v.People), v.Lines)
		}
		warden := take(t, tr, 0, true)
		warden.give(t, "warden.1.ask", `{"whom":"supervisor","topic":"people","text":"Who is here?"}`)
		pass(3)
		if v := warden.look(); len(v.Lines) != 3 || v.Lines[1].Text != "Who is here?" || !strings.HasPrefix(v.Lines[2].Text, "A packer") || !trainer.look().Desk.Marks["who"].Earned {
			t.Errorf("with a stand-in, the talk is %+v", v.Lines)
		}

		d.Close()
		warden.give(t, "warden.1.act", `{"action":"call_service","object":""}`)
		trainer.give(t, "trainer.inject", `{"name":"flare"}`)
		pass(2) // which is too short a silence to count
		if !trainer.look().Desk.Undirected {
			t.Error("a deed has gone unheard for longer than a scenario runs on, and nobody is told")
		}
		pass(68)
		if desk := trainer.look().Desk; !desk.Undirected || desk.Marks["service"].Earned || warden.look().Objects["flames"] != nil {
			t.Errorf("with no director, the desk is %+v", desk.Progress)
		}
		d, err = director.Serve(bus.Conn())
		must(t, err)
		defer d.Close()
		pass(2)
		if desk, v := trainer.look().Desk, warden.look(); desk.Undirected || !desk.Marks["service"].Earned || v.Objects["flames"] == nil || v.Objects["engine"] == nil {
			t.Errorf("after it has caught up, the desk is %+v", desk.Progress)
		}

		// Someone who joins late is given the whole of what the others have pieced together.
		late := take(t, tr, 1, true)
		pass(1)
		if a, b := fmt.Sprint(text(late.look().Objects), text(late.look().People)), fmt.Sprint(text(warden.look().Objects), text(warden.look().People)); a != b {
			t.Errorf("the late joiner sees\n%s\nand the first\n%s", a, b)
		}
		r := review(t, <-result, file.Bytes())
		synctest.Wait()
		for _, once := range []string{"smell of burning", "The crew is with you", `"id":"flames"`} {
			if got := r.find("director.", once); len(got) != 1 {
				t.Errorf("%q was directed %d times", once, len(got))
			}
		}
		if got := r.find("Who is here?"); len(got) > 0 || warden.bytes/warden.frames > 200 {
			t.Errorf("the recording holds %v, and a frame takes %d bytes", got, warden.bytes/warden.frames)
		}
	})
}

func text(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

// bubble is [synctest.Test], with the pools in which NATS keeps timers emptied before and
// after, since a timer cannot cross a bubble's edge.
func bubble(t *testing.T, test func(*testing.T)) {
	empty := func() { runtime.GC(); runtime.GC() }
	empty()
	defer empty()
	synctest.Test(t, test)
}

// Nor can the channels of the encoder that all recordings share.
func TestMain(m *testing.M) {
	if w, err := recording.NewWriter(io.Discard, recording.Header{}); err != nil || w.Finish(recording.Result{}) != nil || flag.Set("rapid.seed", "1") != nil {
		panic("the tests cannot be prepared")
	}
	m.Run()
}
