package trial

import (
	"crypto/sha256"
	"encoding/json"
	"maps"
	"sync"
	"weak"

	"github.com/drillhall/drillhall/game"
)

// Setups lets trials that run at once share their rules. A study's trials have few
// configs between them, and a copy for each would lengthen every collection of garbage.
type Setups struct {
	mu    sync.Mutex
	inUse map[[sha256.Size]byte]weak.Pointer[game.Setup] // by config
}

// load is [game.Catalog.Load]. If s is nil, it shares nothing.
func (s *Setups) load(games game.Catalog, config game.Config) (*game.Setup, error) {
	if s == nil {
		return games.Load(config)
	}
	text, err := json.Marshal(config)
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(text)
	s.mu.Lock()
	setup := s.inUse[key].Value()
	s.mu.Unlock()
	if setup != nil {
		return setup, nil
	}

	if setup, err = games.Load(config); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inUse == nil {
		s.inUse = map[[sha256.Size]byte]weak.Pointer[game.Setup]{}
	}
	maps.DeleteFunc(s.inUse, func(_ [sha256.Size]byte, p weak.Pointer[game.Setup]) bool { return p.Value() == nil })
	s.inUse[key] = weak.Make(setup)
	return setup, nil
}
