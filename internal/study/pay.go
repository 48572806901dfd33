package study

import (
	"errors"
	"net/url"
	"strings"

	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/wire"
)

var (
	payKeys     = form.Keys{Optional: []string{"codes", "sessions", "return", "bonus", "waiting"}}
	codeKeys    = form.Keys{Optional: append(form.Convert[string](wire.Endings()), "lapsed")}
	waitingKeys = form.Keys{Required: []string{"per_minute"}, Optional: []string{"up_to"}}
)

func (c *checker) pay(n *form.Node) Pay {
	f := c.Fields(n, "pay", payKeys)
	p := Pay{Codes: map[wire.Ending]string{}, Sessions: map[int]string{}, bonus: c.formula(f["bonus"], "past")}
	codes := c.Fields(c.Filled(f["codes"]), "codes", codeKeys)
	for _, ending := range wire.Endings() {
		if code, ok := c.Text(codes[string(ending)]); ok {
			p.Codes[ending] = code
		}
	}
	p.Lapsed, _ = c.Text(codes["lapsed"])
	for number, e := range c.bySession(f["sessions"]) {
		p.Sessions[number], _ = c.Text(e.Value)
	}
	p.Return, _ = form.Parsed(&c.Report, f["return"], parseReturn)
	waiting := c.Fields(f["waiting"], "waiting", waitingKeys)
	p.Waiting, p.WaitingCap = c.Positive(waiting["per_minute"]), c.Positive(waiting["up_to"])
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
