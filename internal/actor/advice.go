package actor

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

// adviseControl declares a coach's control, which is no game's.
var adviseControl = game.Control{Name: agent.Advise, Label: "Advise", Kind: game.Command, Outside: true, Args: []game.Arg{
	{Name: "topic", Type: game.TextArg}, {Name: "text", Type: game.TextArg}, {Name: "evidence", Type: game.TextArg},
}}

// The longest parts of a piece of advice, in characters.
const (
	maxTopic    = 64
	MaxAdvice   = 500
	maxEvidence = 1000
)

// ReadAdvice returns the arguments of a coach's input. Only the text must be given.
func ReadAdvice(in game.Input) (a agent.Advice, err error) {
	dec := json.NewDecoder(bytes.NewReader(in.Args))
	dec.DisallowUnknownFields()
	switch {
	case dec.Decode(&a) != nil:
		return a, fmt.Errorf("the arguments of %s are the texts topic, text and evidence", agent.Advise)
	case strings.TrimSpace(a.Text) == "":
		return a, errors.New("advice needs some text")
	case utf8.RuneCountInString(a.Topic) > maxTopic || utf8.RuneCountInString(a.Text) > MaxAdvice || utf8.RuneCountInString(a.Evidence) > maxEvidence:
		return a, fmt.Errorf("advice can have up to %d characters of topic, %d of text and %d of evidence", maxTopic, MaxAdvice, maxEvidence)
	}
	return a, nil
}
