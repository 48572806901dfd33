package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/report"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/klauspost/compress/s2"
)

// tapeLimit bounds the memory of one tape, and cacheLimit that of all but the
// latest. Half an hour of Space Fortress takes 15 MB.
const tapeLimit, cacheLimit = 1 << 30, 256 << 20

// A tape is a recording in memory, where any page of it can be reached at once.
type tape struct {
	recording.Header
	ticks  []recording.Tick // without their states and notes
	pages  []page
	result *recording.Result // or nil
	damage error             // that ended it early
	size   int               // in bytes, roughly
}

type page struct {
	states  []byte             // one a line, compressed
	reports []byte             // the same; the first has each agent's latest, and the rest the news
	held    map[string]float64 // before its first tick
}

func load(path string) (*tape, error) {
	r, err := recording.Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	t, held := &tape{Header: r.Header}, map[string]float64{}
	var states, reports []byte
	var board report.Board
	t.Cast = slices.DeleteFunc(slices.Clone(t.Cast), recording.Seat.Coaches) // who sees what everyone does
	seal := func() {
		if n := len(t.pages); n > 0 {
			p := &t.pages[n-1]
			p.states, states = bytes.Clone(s2.Encode(nil, states)), states[:0]
			p.reports, reports = bytes.Clone(s2.Encode(nil, reports)), reports[:0]
			t.size += len(p.states) + len(p.reports)
		}
	}
	for r.Next() {
		tick := r.Tick()
		for _, note := range tick.Notes {
			if a := note.Advice; a != nil { // so that it is listed, and can be jumped to
				tick.Events = append(tick.Events, game.Event{Name: "advice", Value: cmp.Or(a.Text, "typed; the table of advice has it")})
			}
		}
		news := board.Post(r.Header.CastAt(tick.Tick), tick.Tick, tick.Notes)
		if tick.Tick%PageTicks == 0 {
			seal()
			t.pages, news = append(t.pages, page{held: maps.Clone(held)}), board.All()
		}
		line, _ := json.Marshal(news) // it was read as JSON
		reports, tick.Notes = append(append(reports, line...), '\n'), nil
		for _, in := range tick.Inputs {
			held[in.Control] = in.Value
		}
		states, tick.State = append(append(states, tick.State...), '\n'), nil
		const perRecord = 160
		t.ticks, t.size = append(t.ticks, tick), t.size+perRecord*(1+len(tick.Inputs)+len(tick.Events))
		if t.size+len(states)+len(reports) > tapeLimit {
			return nil, fmt.Errorf("it would take over %d MB of memory", tapeLimit>>20)
		}
	}
	seal()
	t.result, t.damage = r.Result(), r.Err()
	if len(t.ticks) == 0 {
		return nil, errors.Join(errors.New("it has no ticks"), t.damage)
	}
	return t, nil
}

func (t *tape) last() int { return len(t.ticks) - 1 }

// page returns its ticks, with their states.
func (t *tape) page(n int) []recording.Tick {
	ticks := slices.Clone(t.ticks[n*PageTicks : min((n+1)*PageTicks, len(t.ticks))])
	states, _ := s2.Decode(nil, t.pages[n].states) // it was encoded here
	for i := range ticks {
		ticks[i].State, states, _ = bytes.Cut(states, []byte("\n"))
	}
	return ticks
}

// reports returns those of each tick of a page, from the agents that hold some part of a role.
func (t *tape) reports(n int, role game.Role) (all [][]wire.Report) {
	lines, _ := s2.Decode(nil, t.pages[n].reports) // it was encoded here
	shown := map[string]bool{}
	for line := range bytes.Lines(lines) {
		var reports []wire.Report
		_ = json.Unmarshal(line, &reports) // likewise
		all = append(all, slices.DeleteFunc(reports, func(r wire.Report) bool {
			if _, known := shown[r.Role]; !known {
				shown[r.Role] = slices.ContainsFunc(r.Objects, func(object string) bool { return role.Hears(game.Audience(object)) })
			}
			return !shown[r.Role]
		}))
	}
	return all
}

// A cache holds the tapes that were last used.
type cache struct {
	mu      sync.Mutex
	entries []*cached // the latest last
}

// A version of a file is a new one when it has grown.
type version struct {
	path     string
	size     int64
	modified time.Time
}

type cached struct {
	version
	load func() (*tape, error)
	size int
}

func (c *cache) get(s subject) (*tape, error) {
	info, err := os.Stat(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, route.Invalidf("The recording %s is missing.", s.id)
	} else if err != nil {
		return nil, err
	}
	entry := c.use(version{s.path, info.Size(), info.ModTime()})
	t, err := entry.load()
	if err != nil {
		return nil, route.Invalidf("The recording %s cannot be opened: %v.", s.id, err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	entry.size = t.size
	for i, total := len(c.entries)-2, 0; i >= 0; i-- {
		if total += c.entries[i].size; total > cacheLimit {
			c.entries = slices.Delete(c.entries, 0, i+1)
			break
		}
	}
	return t, nil
}

func (c *cache) use(v version) *cached {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := &cached{version: v, load: sync.OnceValues(func() (*tape, error) { return load(v.path) })}
	if i := slices.IndexFunc(c.entries, func(e *cached) bool { return e.path == v.path }); i >= 0 {
		if c.entries[i].version == v {
			entry = c.entries[i]
		}
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	c.entries = append(c.entries, entry)
	return entry
}

func (c *cache) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = nil
}
