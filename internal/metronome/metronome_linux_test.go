package metronome

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// timers counts the process's kernel timers.
func timers(t *testing.T) (n int) {
	t.Helper()
	files, err := filepath.Glob("/proc/self/fd/*")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if kind, _ := os.Readlink(file); kind == "anon_inode:[timerfd]" {
			n++
		}
	}
	return n
}

func TestOneTimerBeatsWhileAnyoneUsesIt(t *testing.T) {
	m := New()
	for range 2 {
		first, second := m.Use(), m.Use()
		if first(); timers(t) != 1 {
			t.Errorf("%d timers, with one user left", timers(t))
		}
		if second(); timers(t) != 0 {
			t.Errorf("%d timers, with no user", timers(t))
		}
	}
}

// It reports how late a sleep of 3 ms ends, on average.
func BenchmarkLateness(b *testing.B) {
	for name, beating := range map[string]bool{"silent": false, "beating": true} {
		b.Run(name, func(b *testing.B) {
			m := New()
			if beating {
				defer m.Use()()
			}
			var late time.Duration
			for due := m.Epoch; b.Loop(); late += time.Since(due) {
				due = due.Add(3 * time.Millisecond)
				time.Sleep(time.Until(due))
			}
			b.ReportMetric(float64(late.Microseconds())/float64(b.N), "µs-late")
		})
	}
}
