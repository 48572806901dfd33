package https

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func loopback(t *testing.T) net.Listener {
	l := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = l.Close() })
	return l
}

var hello = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "hello by ", r.Proto) })

// fetch trusts one root, and takes the server to be lab.test.
func fetch(url string, root *x509.Certificate) (string, error) {
	config := &tls.Config{RootCAs: x509.NewCertPool(), ServerName: "lab.test"}
	if root != nil {
		config.RootCAs.AddCert(root)
	}
	transport := &http.Transport{TLSClientConfig: config, ForceAttemptHTTP2: true}
	defer transport.CloseIdleConnections()
	response, err := (&http.Client{Transport: transport}).Get(url)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

func TestALabCanFetchAndTrustItsOwnAuthority(t *testing.T) {
	dir, l := t.TempDir(), loopback(t)
	first := must(Local(dir, []string{"Lab.test"}, nil))
	a := must(Local(dir, []string{"lab.test", "192.168.7.7"}, []string{"example.org"})) // as after a restart on another network
	go func() { _ = http.Serve(Listen(l, a.Certificate), a.Introduce(Redirect(hello))) }()
	plain := "http://" + l.Addr().String()

	if _, err := fetch(plain, nil); err == nil {
		t.Error("a page came without HTTPS, or without trust")
	}
	block, rest := pem.Decode([]byte(must(fetch(plain+"/trust/drillhall.crt", nil))))
	if page := must(fetch(plain+"/trust", nil)); !strings.Contains(page, first.Fingerprint()) || len(rest) > 0 {
		t.Errorf("the page is %s, and after the certificate comes %q", page, rest)
	}
	if got := must(fetch(plain+"/join", must(x509.ParseCertificate(block.Bytes)))); got != "hello by HTTP/2.0" {
		t.Errorf("got %q", got)
	}
	for _, other := range []string{"example.org", "203.0.113.7"} {
		if _, err := Local(dir, []string{other}, nil); err == nil || !strings.Contains(err.Error(), "cannot vouch for "+other) {
			t.Errorf("for %s, err = %v", other, err)
		}
	}
}

func TestFilesAreReadAgainWhenTheyChange(t *testing.T) {
	path := filepath.Join(t.TempDir(), "both.pem")
	write := func(content []byte, age time.Duration) {
		must(0, os.WriteFile(path, content, 0o600))
		must(0, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
	}
	write(must(newRoot([]string{"old"})), time.Hour)
	source, _, err := FromFiles(path, path)
	must(0, err)
	for i, content := range [][]byte{must(newRoot([]string{"new"})), []byte("half written")} {
		write(content, time.Duration(i)*time.Minute)
		if name := must(source(nil)).Leaf.Subject.CommonName; name != "drillhall on new" {
			t.Errorf("step %d gave %s", i, name)
		}
	}
	if _, _, err := FromFiles(path, path); err == nil || !strings.Contains(err.Error(), "both in PEM") {
		t.Errorf("err = %v", err)
	}
}

// The authority is Pebble, with a name server that knows only this machine.
func TestAnAuthorityGivesACertificate(t *testing.T) {
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	l, names := loopback(t), loopback(t)
	go func() {
		_ = dns.ActivateAndServe(names, nil, dns.HandlerFunc(func(w dns.ResponseWriter, question *dns.Msg) {
			answer := new(dns.Msg).SetReply(question)
			if q := question.Question[0]; q.Qtype == dns.TypeA {
				answer.Answer = []dns.RR{must(dns.NewRR(q.Name + " A 127.0.0.1"))}
			}
			_ = w.WriteMsg(answer)
		}))
	}()
	quiet, records, port := log.New(io.Discard, "", 0), db.NewMemoryStore(), l.Addr().(*net.TCPAddr).Port
	issuer := ca.New(quiet, records, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {}})
	front := wfe.New(quiet, records, va.New(quiet, port, port, false, names.Addr().String(), records), issuer, []string{"pebble.test"}, false, false, 0, 0)
	authority := httptest.NewTLSServer(front.Handler())
	defer authority.Close()
	order := Order{Dir: t.TempDir(), Hosts: []string{"lab.test"}, Authority: authority.URL + wfe.DirectoryPath, Roots: x509.NewCertPool()}
	order.Roots.AddCert(authority.Certificate())

	for _, l := range []net.Listener{l, loopback(t)} {
		secure := must(Automatic(t.Context(), l, order))
		go func() { _ = http.Serve(secure, Redirect(hello)) }()
		if got, err := fetch("https://"+l.Addr().String(), issuer.GetRootCert(0).Cert); got != "hello by HTTP/2.0" {
			t.Errorf("got %q, %v", got, err)
		}
		authority.Close() // since a restart needs only what was kept
	}
}
