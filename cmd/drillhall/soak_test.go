package main

import (
	"net/http/httptest"
	"net/url"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
	"golang.org/x/sync/errgroup"
)

// A server keeps a summary of each person and trial, and nothing else of those
// who have gone. It runs in this process, so that its memory can be read.
func TestMemoryReturnsWhenPlayersLeave(t *testing.T) {
	const wave, summary = 40, 16 << 10
	ctx := t.Context()
	s, err := site.Open(ctx, site.Config{Dir: t.TempDir(), Games: games})
	must(t, err)
	defer func() { must(t, s.Close()) }()
	plan, err := study.LoadFile(writeStudy(t, strings.NewReplacer("teams: 12", "teams: 200", "2s", "500ms", "1000", "1").Replace(crashStudy)), games)
	must(t, err)
	must(t, s.Hub.Open(ctx, plan, "", ""))
	listening := httptest.NewServer(s.Handler())
	defer listening.Close()
	server := client.Server{Root: &url.URL{Scheme: "http", Host: listening.Listener.Addr().String(), Path: "/"}}

	idle := runtime.NumGoroutine()
	heapAfterWave := func() int {
		var players errgroup.Group
		for range wave {
			enrolment, err := s.Hub.Enrol(ctx, s.Hub.Invitations("crash")[""], wire.Application{})
			must(t, err)
			players.Go(func() error { _, err := server.PlayOnce(ctx, enrolment.Token, func(string) {}); return err })
		}
		must(t, players.Wait())
		for tries := 0; runtime.NumGoroutine() > idle+wave/4; tries++ {
			if time.Sleep(10 * time.Millisecond); tries == 3000 {
				t.Fatalf("%d goroutines are left, of which %d were there before", runtime.NumGoroutine(), idle)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	// A leak shows in every wave, and a shared buffer that happens to grow, in only one.
	var left []int
	for before := heapAfterWave(); len(left) < 3; {
		after := heapAfterWave()
		each := (after - before) / wave
		if each <= summary {
			t.Logf("each player left %d bytes behind", each)
			return
		}
		left, before = append(left, each), after
	}
	t.Errorf("in successive waves, each player left %d bytes behind", left)
}
