package dispatch

import (
	"cmp"
	"context"
	"errors"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
)

// A crew is some workers that do only what the test says with each job.
type crew struct {
	*Pool
	t       *testing.T
	workers *Bus
}

func newCrew(t *testing.T) *crew {
	t.Helper()
	t.Parallel()
	hub, address := host(t, "127.0.0.1:0", t.TempDir())
	pool, err := NewPool(t.Context(), hub, false)
	check(t, err)
	return &crew{pool, t, dial(t, secret.URL(address, Workers))}
}

func (c *crew) add(id string, beat Beat, take func(Job) error) {
	check(c.t, c.workers.TakeJobs(id, func(job Job) (Placement, error) { return Placement{}, take(job) }))
	beat.ID, beat.Capacity, beat.Abilities = id, 10, append(beat.Abilities, Rules("walk", 1))
	c.hear(beat)
}

func (c *crew) claim(id string) func(Job) error {
	return func(job Job) error { return c.workers.Claim(c.t.Context(), job, Contact{ID: id}) }
}

func (c *crew) place(job Job, near ...string) (worker string) {
	c.t.Helper()
	_, err := c.Place(c.t.Context(), job, near)
	check(c.t, err)
	seen, _ := c.Locate(job.Stamp)
	return seen.URL[len(RelayPath):]
}

func job(stamp, agent string) Job {
	return Job{Stamp: stamp, Spec: trial.Spec{Config: game.Config{Game: "walk", Version: 1}, Seats: []trial.Seat{{Seat: recording.Seat{Agent: agent}}}}}
}

func TestAJobGoesToTheWorkerThatSuitsItBest(t *testing.T) {
	c := newCrew(t)
	c.add("busy", Beat{Room: 2, Abilities: []string{"program:tutor"}}, c.claim("busy"))
	c.add("idle", Beat{Room: 9}, c.claim("idle"))
	c.add("desk", Beat{Room: 1, Station: []string{"here"}}, c.claim("desk"))
	for i, tt := range []struct{ agent, near, want string }{
		{"", "there", "idle"}, {"program:tutor", "here", "busy"}, {"", "here", "desk"}, {"", "here", "idle"},
	} {
		if got := c.place(job(string(rune('a'+i)), tt.agent), tt.near); got != tt.want {
			t.Errorf("%+v went to %s", tt, got)
		}
	}

	newer := job("z", "")
	newer.Spec.Config.Version++
	ctx, cancel := context.WithTimeout(t.Context(), BeatEvery/10)
	defer cancel()
	if _, err := c.Place(ctx, newer, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a job under rules that no worker has got %v", err)
	}
}

func TestAWorkerThatAnswersTooLateCannotHaveTheJob(t *testing.T) {
	c := newCrew(t)
	placed, late := make(chan struct{}), make(chan error)
	c.add("slow", Beat{Room: 9}, func(job Job) error {
		<-placed
		late <- c.claim("slow")(job)
		return nil
	})
	c.add("other", Beat{Room: 1}, c.claim("other"))
	go func() { // which keeps beating
		for t.Context().Err() == nil {
			c.hear(Beat{Contact: Contact{ID: "other"}, Capacity: 10, Room: 1, Abilities: []string{Rules("walk", 1)}})
			time.Sleep(BeatEvery / 10)
		}
	}()
	got := c.place(job("a", ""))
	close(placed)
	if err := <-late; got != "other" || err == nil {
		t.Errorf("it went to %s, and the late claim got %v", got, err)
	}
}

func TestAWorkerWhoseAnswerIsLostKeepsTheJob(t *testing.T) {
	c := newCrew(t)
	c.add("first", Beat{Room: 9}, func(job Job) error { return cmp.Or(c.claim("first")(job), ErrFull) })
	c.add("other", Beat{Room: 1}, func(Job) error { t.Error("it was offered again"); return nil })
	if got := c.place(job("a", "")); got != "first" {
		t.Errorf("it went to %s", got)
	}
	for stamp, want := range map[string]bool{"a": true, "never offered": false} {
		if elsewhere, err := c.Recall(t.Context(), stamp[:1]); err != nil || elsewhere != want {
			t.Errorf("a later hub is told %v of %s: %v", elsewhere, stamp, err)
		}
	}
}
