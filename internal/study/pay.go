package study

import (
	"errors"
	"net/url"
	"strings"

	"github.com/drillhall/drillhall/wire"
)

var (
	payKeys     = keys{optional: []string{"codes", "sessions", "return", "bonus", "waiting"}}
	codeKeys    = keys{optional: append(convert[string](wire.Endings()), "lapsed")}
	waitingKeys = keys{required: []string{"per_minute"}, optional: []string{"up_to"}}
)

func (c *checker) pay(n *node) Pay {
	f := c.fields(n, "pay", payKeys)
	p := Pay{Codes: map[wire.Ending]string{}, Sessions: map[int]string{}, bonus: c.formula(f["bonus"], "past")}
	codes := c.fields(c.filled(f["codes"]), "codes", codeKeys)
	for _, ending := range wire.Endings() {
		if code, ok := c.text(codes[string(ending)]); ok {
			p.Codes[ending] = code
		}
	}
	p.Lapsed, _ = c.text(codes["lapsed"])
	for number, e := range c.bySession(f["sessions"]) {
		p.Sessions[number], _ = c.text(e.value)
	}
	p.Return, _ = parsed(&c.report, f["return"], parseReturn)
	waiting := c.fields(f["waiting"], "waiting", waitingKeys)
	p.Waiting, p.WaitingCap = c.positive(waiting["per_minute"]), c.positive(waiting["up_to"])
	return p
}

func parseReturn(address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		return "", errors.New("write an address that starts with https:// or http://")
	}
	if !strings.Contains(address, "{code}") {
		return "", errors.New("put {code} where the completion code belongs, as in ?cc={code}")
	}
	return address, nil
}
