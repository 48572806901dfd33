package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/drillhall/drillhall/game"
)

// Save gives what encoding the state would, but encodes again only what has changed.
func (s *state) Save() ([]byte, error) {
	people, err := json.Marshal(s.People)
	if err != nil {
		return nil, err
	}
	if s.cache.objects == nil {
		if s.cache.objects, err = s.encodeObjects(); err != nil {
			return nil, err
		}
	}
	if s.cache.records == nil {
		if s.cache.records, err = json.Marshal(s.records); err != nil {
			return nil, err
		}
	}
	head := fmt.Appendf(nil, `{"tick":%d,"people":%s,"objects":`, s.Tick, people)
	return slices.Concat(head, s.cache.objects, []byte{','}, s.cache.records[1:]), nil // the records close the brace
}

func (s *state) encodeObjects() (text []byte, err error) {
	text = []byte{'{'}
	for i, id := range s.order() {
		e := s.Objects[id]
		if e.encoded == nil {
			if e.encoded, err = json.Marshal(map[string]*entity{id: e}); err != nil {
				return nil, err
			}
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, e.encoded[1:len(e.encoded)-1]...) // without its braces
	}
	return append(text, '}'), nil
}

func (r *rules) Restore(saved []byte) (game.State, error) {
	s := &state{rules: r}
	if err := json.Unmarshal(saved, s); err != nil {
		return nil, fmt.Errorf("restoring scenario: %w", err)
	}
	whole := s.layout() != nil && s.Books != nil && s.Objects != nil && !slices.Contains(slices.Collect(maps.Values(s.Objects)), nil)
	if !whole || slices.ContainsFunc(r.cast, func(m member) bool { return !m.Remote && s.People[m.id] == nil }) {
		return nil, errors.New("the state does not belong to this scenario")
	}
	return s, nil
}
