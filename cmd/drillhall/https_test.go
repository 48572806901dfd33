package main

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestALocalCertificateServesTheConsoleWithASecureCookie(t *testing.T) {
	t.Parallel()
	s := serve(t, t.TempDir(), "--https", "local")
	response, err := http.Get("http://" + s.Root.Host + "/trust/drillhall.crt")
	must(t, err)
	defer response.Body.Close()
	root, err := io.ReadAll(response.Body)
	must(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(root)
	browser := &http.Client{
		Transport:     &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err = browser.Get(s.Root.String() + "staff?key=" + s.Key)
	must(t, err)
	defer response.Body.Close()
	if cookies := response.Cookies(); s.Root.Scheme != "https" || len(cookies) != 1 || !cookies[0].Secure {
		t.Errorf("%s answered %s, with the cookies %v", s.Root, response.Status, cookies)
	}
}

func TestMistakenFlagsForHTTPSAndVoice(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"--https auto":                         "needs this server's public name",
		"--https local --host https://lab":     "a name or an address alone",
		"--https local --acme-email a@b.test":  "are for --https auto",
		"--cert missing.pem --key missing.pem": "--cert: stat missing.pem",
		"--voice-listen 8790":                  "has the form HOST:PORT",
		"--voice-address lab.test":             "is an IP address",
		"--turn stun:127.0.0.1":                "has the form turn:HOST:PORT",
		"--turn turn:127.0.0.1":                "shared secret",
	} {
		refused(t, want, append([]string{"serve", "--data", t.TempDir(), "--listen", "127.0.0.1:0"}, strings.Fields(flags)...)...)
	}
}
