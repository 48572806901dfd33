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
	plan, err := study.LoadFile(writeStudy(t, strings.NewReplacer("teams: 12", "teams: 100", "2s", "500ms", "1000", "1").Replace(crashStudy)), games)
	must(t, err)
	must(t, s.Hub.Open(ctx, plan, "", ""))
	listening := httptest.NewServer(s.Handler())
	defer listening.Close()
	server := client.Server{Root: &url.URL{Scheme: "http", Host: listening.Listener.Addr().String(), Path: "/"}}

	idle := runtime.NumGoroutine()
	playWave := func() {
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
	}
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	playWave()
	first := heap()
	playWave()

	// The runtime can keep a stopped timer, and so a closed socket and its trial, until its ping was due.
	each := (heap() - first) / wave
	for tries := 0; each > summary && tries < 40; tries++ {
		time.Sleep(100 * time.Millisecond)
		each = (heap() - first) / wave
	}
	if each > summary {
		t.Errorf("each player left %d bytes behind", each)
	} else {
		t.Logf("each player left %d bytes behind", each)
	}
}
