package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	const form = "exactly one of: hello, ping, clock, ready, input, hindered, done"
	for text, want := range map[string]string{
		`{"input": {"control": "ship.turn", "value": 0}}`: "",
		``:                                 form,
		`[]`:                               form,
		`{}`:                               form,
		`{"input": null}`:                  form,
		`{"ping": {}, "ready": {}}`:        form,
		`{"ping": {}} {"ping": {}}`:        form,
		`{"imput": {}}`:                    `unknown field "imput"`,
		`{"input": {"vaule": 1}}`:          `unknown field "vaule"`,
		`{"input": {"value": "1"}}`:        "input.value cannot be a JSON string",
		`{"input": {"at": 1e999}}`:         "input.at cannot be a JSON number",
		`{"input": {"control": "ship.turn`: "unexpected EOF",
	} {
		_, err := Decode[ToTrial]([]byte(text))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: err = %v, want %q", text, err, want)
		}
	}
}

// FuzzDecode checks that what is accepted means the same when it is sent again,
// and that no message bears on the next, although they share decoders.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"input": {"control": "ship.turn", "value": -0.5, "at": 12.25, "args": {"to": [1, 2]}}}`))
	f.Add([]byte(`{"ready": {"devices": {"ship.turn": "joystick"}}} `))
	f.Add([]byte(`{"hello": {"protocol": 1, "token": "a"}}`))
	f.Add([]byte(`{"voice": {"call": true}}{`))
	f.Add([]byte(`{"read": {"message": 1}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		checkDecode[ToTrial](t, text)
		checkDecode[ToLobby](t, text)
	})
}

func checkDecode[M ToLobby | ToTrial](t *testing.T, text []byte) {
	m, err := Decode[M](text)
	if _, err := Decode[M]([]byte(`{"hello": {}}`)); err != nil {
		t.Fatalf("the next message is refused: %v", err)
	}
	if err != nil {
		if e, ok := errors.AsType[*Error](err); !ok || e.Code != CodeBadMessage {
			t.Fatalf("the refusal is %#v", err)
		}
		return
	}
	first, err := json.Marshal(m)
	if err != nil || !json.Valid(text) {
		t.Fatalf("accepted as %+v: %v", m, err)
	}
	again, err := Decode[M](first)
	if second, _ := json.Marshal(again); err != nil || !bytes.Equal(first, second) {
		t.Fatalf("%s comes back as %s: %v", first, second, err)
	}
}
