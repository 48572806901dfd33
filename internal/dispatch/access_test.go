package dispatch

import (
	"crypto/tls"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/cue"
	"github.com/nats-io/nats.go"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const secret Secret = "a secret"

func host(t *testing.T, address, dir string) (*Bus, url.URL) {
	t.Helper()
	b, err := Host(Port{Address: address, Secret: secret, Dir: dir})
	check(t, err)
	t.Cleanup(b.Close)
	return b, url.URL{Scheme: "nats", Host: b.Address().String()}
}

func dial(t *testing.T, address string) *Bus {
	t.Helper()
	b, err := Dial(address, nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}))
	check(t, err)
	t.Cleanup(b.Close)
	return b
}

// passed returns those of some subjects on which one connection reaches another.
func passed(t *testing.T, from, to *nats.Conn, subjects []string) (got []string) {
	t.Helper()
	heard := make(chan *nats.Msg, 100)
	for _, subject := range append([]string{">"}, subjects...) {
		sub, err := to.ChanSubscribe(subject, heard)
		check(t, err)
		defer sub.Unsubscribe() //nolint:errcheck // the server may have refused it
	}
	check(t, to.Flush())
	for _, subject := range subjects {
		check(t, from.Publish(subject, nil))
	}
	check(t, from.Flush())
	check(t, to.Flush())
	for len(heard) > 0 {
		if m := <-heard; slices.Contains(subjects, m.Subject) {
			got = append(got, m.Subject)
		}
	}
	return slices.Compact(got)
}

func TestEachPartyIsConfined(t *testing.T) {
	hub, address := host(t, "127.0.0.1:0", t.TempDir())
	crane, err := Simulation("crane")
	check(t, err)
	const own, other, toOwn, toOther = cue.FromSimulations + ".crane.state", cue.FromSimulations + ".ship.state", cue.FromDirector + ".crane.do", cue.FromDirector + ".ship.do"
	all := []string{own, other, toOwn, toOther, reportSubject, "$JS.API.STREAM.LIST"}
	for party, want := range map[Party][2][]string{
		crane:    {{own}, {toOwn}},
		Director: {{toOwn, toOther}, {own, other}},
		Workers:  {{own, other, reportSubject}, {toOwn, toOther}},
	} {
		conn := dial(t, secret.URL(address, party)).Conn()
		if got := passed(t, conn, hub.Conn(), all); !slices.Equal(got, want[0]) {
			t.Errorf("%s can publish to %v", party, got)
		}
		if got := passed(t, hub.Conn(), conn, all); !slices.Equal(got, want[1]) {
			t.Errorf("%s can hear %v", party, got)
		}
	}
}

func TestThePortNeedsCredentials(t *testing.T) {
	_, address := host(t, "127.0.0.1:0", t.TempDir())
	for _, wrong := range []string{
		address.String(),
		Secret("another").URL(address, Workers),
		secret.URL(address, "simulation.*"),
		strings.Replace(secret.URL(address, "simulation.crane"), "crane", "ship", 1),
	} {
		if _, err := Dial(wrong); err == nil || !strings.Contains(err.Error(), "refused that name and password") {
			t.Errorf("%s got %v", wrong, err)
		}
	}
	if _, err := Host(Port{Address: address.Host, Secret: secret, Dir: t.TempDir()}); err == nil {
		t.Error("two servers have one port")
	}
	closed, err := Embed()
	check(t, err)
	defer closed.Close()
	if closed.Address() != nil {
		t.Errorf("a server that was not asked to listens at %v", closed.Address())
	}
}

func TestASubscriptionOutlastsTheServer(t *testing.T) {
	dir := t.TempDir()
	hub, address := host(t, "127.0.0.1:0", dir)
	sub, err := dial(t, secret.URL(address, Director)).Conn().SubscribeSync(cue.FromSimulations + ".>")
	check(t, err)
	hub.Close()
	hub, _ = host(t, address.Host, dir)
	for range 300 {
		check(t, hub.Conn().Publish(cue.FromSimulations+".crane.state", nil))
		if _, err = sub.NextMsg(100 * time.Millisecond); err == nil {
			return
		}
	}
	t.Error(err)
}

func TestThePortCanRequireTLS(t *testing.T) {
	source := httptest.NewTLSServer(nil) // of a certificate
	defer source.Close()
	hub, err := Host(Port{Address: "127.0.0.1:0", Secret: secret, Dir: t.TempDir(), TLS: &tls.Config{Certificates: source.TLS.Certificates}})
	check(t, err)
	defer hub.Close()
	address := secret.URL(url.URL{Scheme: "nats", Host: hub.Address().String()}, Director)
	if _, err := Dial(address); err == nil || !strings.Contains(err.Error(), "certificate") {
		t.Errorf("one who does not trust it got %v", err)
	}
	b, err := Dial(address, nats.Secure(source.Client().Transport.(*http.Transport).TLSClientConfig))
	check(t, err)
	b.Close()
}
