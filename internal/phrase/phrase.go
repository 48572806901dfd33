// Package phrase holds everything that drillhall itself says to participants,
// so that a study can replace any of it.
//
// A phrase has a key, such as "wait.title", and may have blanks, such as
// {time}. It is plain text. The browser's phrases are in page.json, which the
// client is built with, and the hub's are in server.json. A game brings its own.
//
// Study files name keys and blanks, and a frozen one must load for ever, so
// neither is ever taken away.
package phrase

import (
	_ "embed"
	"encoding/json"
	"maps"
	"strings"
)

var (
	//go:embed page.json
	page []byte

	//go:embed server.json
	server []byte

	english = func() (all map[string]string) {
		for _, file := range [][]byte{page, server} {
			if err := json.Unmarshal(file, &all); err != nil {
				panic(err)
			}
		}
		return all
	}()
)

// English returns the platform's phrases, by key.
func English() map[string]string { return maps.Clone(english) }

// A Book is a study's wording. Its zero value is drillhall's own, in English.
type Book struct {
	Language string            `json:"language,omitempty"` // a BCP 47 tag
	RTL      bool              `json:"rtl,omitempty"`      // it is written from right to left
	Replaced map[string]string `json:"replaced,omitempty"` // by key
}

// Say returns one of the platform's phrases. Blanks come in pairs: a name, and
// then what fills it.
func (b Book) Say(key string, blanks ...string) string {
	text, ok := b.Replaced[key]
	if !ok {
		if text, ok = english[key]; !ok {
			panic("there is no phrase " + key)
		}
	}
	var pairs []string
	for i := 0; i < len(blanks); i += 2 {
		pairs = append(pairs, "{"+blanks[i]+"}", blanks[i+1])
	}
	return strings.NewReplacer(pairs...).Replace(text)
}
