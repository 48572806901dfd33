package batch

import (
	"sync"
	"sync/atomic"

	"github.com/drillhall/drillhall/game"
)

const (
	// leastShare is the fewest games that are worth waking a thread for.
	leastShare = 128

	// handful is how many games a thread takes at once.
	handful = 32
)

// A crew shares the games of a step among threads. Each takes a handful at a
// time, so nobody waits for one that is slow to wake, as on a busy machine.
type crew struct {
	games, helpers int
	job            func(from, to int, spare *[]game.Input) error
	spare          []game.Input // the caller's; each thread keeps one for its memory

	wake    chan struct{}
	taken   atomic.Int64
	pending sync.WaitGroup // counts games
	failure atomic.Pointer[error]
}

func newCrew(games, threads int, job func(from, to int, spare *[]game.Input) error) *crew {
	c := &crew{games: games, helpers: max(min(threads, games/leastShare)-1, 0), job: job}
	c.wake = make(chan struct{}, c.helpers)
	for range c.helpers {
		go func() {
			var spare []game.Input
			for range c.wake {
				c.work(&spare)
			}
		}()
	}
	return c
}

// run does the job for every game, and returns the first error that there has been.
func (c *crew) run() error {
	c.pending.Add(c.games)
	c.taken.Store(0)
	for range c.helpers - len(c.wake) {
		c.wake <- struct{}{}
	}
	c.work(&c.spare)
	c.pending.Wait()
	if err := c.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (c *crew) work(spare *[]game.Input) {
	for {
		from := int(c.taken.Add(handful) - handful)
		if from >= c.games {
			return
		}
		to := min(from+handful, c.games)
		if err := c.job(from, to, spare); err != nil {
			c.failure.CompareAndSwap(nil, new(err))
		}
		c.pending.Add(from - to)
	}
}

func (c *crew) close() { close(c.wake) }
