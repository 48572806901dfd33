// Package wire defines the messages that clients exchange with drillhall.
//
// A participant holds two WebSockets. The lobby, at the hub, says what to play
// next and takes their word that they are ready. The trial, at a worker,
// carries inputs one way and frames the other. On both, a message is a JSON
// object with exactly one member, whose name is the kind of message.
//
// docs/protocol.md tells the whole conversation. The browser's types are
// generated from this package.
package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
)

// Version numbers the protocol. Clients must ignore members and kinds of
// message that they do not know, so additions do not raise it.
const Version = 1

// A Hello opens either socket.
type Hello struct {
	Protocol int `json:"protocol"`

	// Token is the participant's own in the lobby, and a ticket in a trial.
	Token string `json:"token"`
}

// An Error refuses a request or a message.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an [Error].
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{code, fmt.Sprintf(format, args...)}
}

// A Code tells a program what kind of [Error] it has met.
type Code string

// After the first three codes a socket stays open. After the rest it closes.
const (
	CodeBadMessage Code = "bad_message" // malformed, or out of turn
	CodeBadInput   Code = "bad_input"   // a control, value or device that the seat may not use
	CodeTaken      Code = "taken"       // someone else has the name, or the slot
	CodeDenied     Code = "denied"      // an unknown link, a wrong password, or a bad or expired ticket
	CodeReplaced   Code = "replaced"    // the same person has connected elsewhere
	CodeOver       Code = "over"        // the trial has ended
	CodeFlood      Code = "flood"       // too many messages
	CodeDropped    Code = "dropped"     // an agent is out of the trial
	CodeFull       Code = "full"        // the study has no places left
	CodeClosed     Code = "closed"      // the link takes nobody new at this time
	CodeInternal   Code = "internal"    // the server failed; trying again may work
)

// Decode reads one message from a client. It is strict, so that a slip in a
// client's spelling is an error and not a silent default.
func Decode[M ToLobby | ToTrial](text []byte) (M, error) {
	var m M
	dec := decoders.Get().(*decoder)
	dec.text.Reset(text)
	start := dec.InputOffset()
	err := dec.Decode(&m)
	rest := text[dec.InputOffset()-start:]

	present, value := 0, reflect.ValueOf(&m).Elem()
	for i := range value.NumField() { //nolint:modernize // Fields would allocate, for every input
		if !value.Field(i).IsNil() {
			present++
		}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return m, Errorf(CodeBadMessage, "%s cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	if err != nil || present != 1 || len(bytes.TrimSpace(rest)) > 0 {
		var kinds []string
		for field := range value.Type().Fields() {
			kinds = append(kinds, strings.ToLower(field.Name))
		}
		cause := ""
		if err != nil {
			cause = strings.TrimPrefix(err.Error(), "json: ") + "; "
		}
		return m, Errorf(CodeBadMessage, "%sa message is one JSON object with exactly one of: %s", cause, strings.Join(kinds, ", "))
	}
	if len(rest) == 0 {
		decoders.Put(dec)
	}
	return m, nil
}

// A decoder is used again if it has read one whole message, and no more.
type decoder struct {
	*json.Decoder
	text bytes.Reader
}

var decoders = sync.Pool{New: func() any {
	d := new(decoder)
	d.Decoder = json.NewDecoder(&d.text)
	d.DisallowUnknownFields()
	return d
}}
