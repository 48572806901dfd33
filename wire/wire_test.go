package wire

import (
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
