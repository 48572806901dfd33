package https

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	_ "embed"
	"encoding/pem"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	day = 24 * time.Hour

	rootLife = 10 * 365 * day
	leafLife = 90 * day
)

// private holds the addresses that are no public site's.
var private = []string{"127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "::1/128", "fc00::/7"}

// An Authority is a lab's own. It can vouch only for private addresses and for the hosts
// that it was made for, so trusting it does not let its key pose as any other site.
type Authority struct {
	root  tls.Certificate
	hosts []string

	mu   sync.Mutex
	leaf *tls.Certificate
}

// Local opens the authority in a folder, or makes one there. It must be able to vouch for
// all of hosts, and it also does for those of extras that it can.
func Local(dir string, hosts, extras []string) (*Authority, error) {
	path := filepath.Join(dir, "authority.pem")
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if text, err = newRoot(slices.Concat(hosts, extras)); err == nil {
			err = errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(path, text, 0o600))
		}
	}
	if err != nil {
		return nil, err
	}
	const remedy = "delete it to have a new one made, which every computer must then trust afresh"
	a := &Authority{}
	if a.root, err = tls.X509KeyPair(text, text); err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); %s", path, err, remedy)
	}
	for i, host := range slices.Concat(hosts, extras) {
		if err := a.check(host); err == nil {
			a.hosts = append(a.hosts, host)
		} else if i < len(hosts) {
			return nil, fmt.Errorf("%s cannot vouch for %s (%w); %s", path, host, err, remedy)
		}
	}
	return a, nil
}

func newRoot(hosts []string) ([]byte, error) {
	names, addresses := split(hosts)
	root := &x509.Certificate{
		Subject: pkix.Name{CommonName: "drillhall on " + hosts[0]},
		IsCA:    true, BasicConstraintsValid: true, MaxPathLenZero: true, KeyUsage: x509.KeyUsageCertSign,
		ExtKeyUsage:         []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		PermittedDNSDomains: append(names, "localhost"), PermittedDNSDomainsCritical: true,
	}
	for _, block := range private {
		_, network, _ := net.ParseCIDR(block) // which are well formed
		root.PermittedIPRanges = append(root.PermittedIPRanges, network)
	}
	for _, ip := range addresses {
		root.PermittedIPRanges = append(root.PermittedIPRanges, &net.IPNet{IP: ip, Mask: net.CIDRMask(8*len(ip), 8*len(ip))})
	}
	made, err := sign(root, rootLife, nil)
	if err != nil {
		return nil, err
	}
	key, err := x509.MarshalPKCS8PrivateKey(made.PrivateKey)
	return append(encode(made), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), err
}

func encode(c *tls.Certificate) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.Certificate[0]})
}

func split(hosts []string) (names []string, addresses []net.IP) {
	for _, host := range hosts {
		if ip := net.ParseIP(host); ip == nil {
			names = append(names, strings.ToLower(host))
		} else if short := ip.To4(); short != nil {
			addresses = append(addresses, short)
		} else {
			addresses = append(addresses, ip)
		}
	}
	return names, addresses
}

// sign makes a key and its certificate, which signs itself if there is no issuer.
func sign(c *x509.Certificate, life time.Duration, issuer *tls.Certificate) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	} else if issuer == nil {
		issuer = &tls.Certificate{Leaf: c, PrivateKey: key}
	}
	c.NotBefore, c.NotAfter = time.Now().Add(-day), time.Now().Add(life) // a lab's clocks may be wrong
	der, err := x509.CreateCertificate(rand.Reader, c, issuer.Leaf, key.Public(), issuer.PrivateKey)
	if err != nil {
		return nil, err
	}
	leaf, err := x509.ParseCertificate(der)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
}

func (a *Authority) issue(hosts ...string) (*tls.Certificate, error) {
	c := &x509.Certificate{Subject: pkix.Name{Organization: []string{"drillhall"}}, KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: a.root.Leaf.ExtKeyUsage}
	c.DNSNames, c.IPAddresses = split(hosts)
	return sign(c, leafLife, &a.root)
}

// check does as a browser would that trusts it.
func (a *Authority) check(host string) error {
	c, err := a.issue(host)
	if err != nil {
		return err
	}
	roots := x509.NewCertPool()
	roots.AddCert(a.root.Leaf)
	_, err = c.Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: host})
	return err
}

// Certificate is a [Source], which renews itself.
func (a *Authority) Certificate(*tls.ClientHelloInfo) (_ *tls.Certificate, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.leaf == nil || time.Until(a.leaf.Leaf.NotAfter) < leafLife/3 {
		a.leaf, err = a.issue(a.hosts...)
	}
	return a.leaf, err
}

// Fingerprint lets someone check that what they have fetched is this authority's certificate.
func (a *Authority) Fingerprint() string {
	return fmt.Sprintf("% X", sha256.Sum256(a.root.Certificate[0]))
}

//go:embed trust.gohtml
var trustText string

var trustPage = template.Must(template.New("").Parse(trustText))

// Introduce adds /trust, which offers its certificate to a browser that cannot use HTTPS yet.
func (a *Authority) Introduce(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/trust":
			w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
			_ = trustPage.Execute(w, struct{ Name, Fingerprint, Host string }{a.root.Leaf.Subject.CommonName, a.Fingerprint(), r.Host})
		case "/trust/drillhall.crt":
			w.Header().Set("Content-Type", "application/x-x509-ca-cert")
			_, _ = w.Write(encode(&a.root)) // fails only if the client has gone
		default:
			next.ServeHTTP(w, r)
		}
	})
}
