package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/caddyserver/certmagic"
	"github.com/drillhall/drillhall/internal/https"
)

// httpsFlags say where a server's certificate comes from.
type httpsFlags struct {
	HTTPS string   `name:"https" help:"Serve HTTPS, which microphones need. \"local\" makes a certificate for a lab's own network. \"auto\" gets one from Let's Encrypt, and accepts its terms." enum:",local,auto" default:"" placeholder:"local|auto"`
	Host  []string `help:"The name by which people reach this server, for its certificate and its links." placeholder:"NAME"`
	Cert  string   `help:"Serve HTTPS with your own certificate, in PEM, followed by any intermediate ones." and:"own" placeholder:"FILE"`
	Key   string   `help:"That certificate's private key." and:"own" placeholder:"FILE"`

	ACME      string `name:"acme" help:"With --https auto, use this authority's directory in place of Let's Encrypt's." placeholder:"URL"`
	ACMEEmail string `name:"acme-email" help:"With --https auto, where the authority can reach you." placeholder:"ADDRESS"`
}

var hostForm = regexp.MustCompile(`^(?i)[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$`)

func (f *httpsFlags) checkHTTPS() error {
	for _, host := range f.Host {
		if !hostForm.MatchString(host) && net.ParseIP(host) == nil {
			return fmt.Errorf("--host is a name or an address alone, such as lab.example.org, not %q", host)
		}
	}
	switch {
	case f.HTTPS != "" && f.Cert != "":
		return errors.New("--cert serves HTTPS by itself, so leave out --https")
	case f.HTTPS == "auto" && f.Host == nil:
		return errors.New("--https auto needs this server's public name, such as --host lab.example.org")
	case f.HTTPS != "auto" && f.ACME+f.ACMEEmail != "":
		return errors.New("--acme and --acme-email are for --https auto")
	case f.HTTPS+f.Cert == "" && f.Host != nil:
		return errors.New("--host is for --https or --cert")
	}
	return nil
}

// A door is a server's way in.
type door struct {
	net.Listener
	root  string
	guard func(http.Handler) http.Handler
	trust string // what to say of a local certificate
}

func (d *door) serve(ctx context.Context, handler http.Handler) error {
	return serve(ctx, d.Listener, d.guard(handler))
}

// openDoor keeps what it needs in the data folder.
func (f *httpsFlags) openDoor(ctx context.Context, plain net.Listener, data string) (*door, error) {
	at, dir := plain.Addr().(*net.TCPAddr), filepath.Join(data, "https")
	d, hosts := &door{guard: https.Redirect}, f.Host
	switch {
	case f.Cert != "":
		source, certificate, err := https.FromFiles(f.Cert, f.Key)
		if err != nil {
			return nil, fmt.Errorf("--cert: %w", err)
		}
		for _, host := range hosts {
			if err := certificate.Leaf.VerifyHostname(host); err != nil {
				return nil, fmt.Errorf("%s does not suit --host: %w", f.Cert, err)
			}
		}
		named := slices.DeleteFunc(slices.Clone(certificate.Leaf.DNSNames), func(name string) bool { return strings.Contains(name, "*") })
		d.Listener, hosts = https.Listen(plain, source), slices.Concat(hosts, named, ownHosts(at.IP))
	case f.HTTPS == "local":
		own := ownHosts(at.IP)
		if hosts == nil {
			hosts = own[:1]
		}
		authority, err := https.Local(dir, hosts, own)
		if err != nil {
			return nil, err
		}
		d.Listener, d.guard = https.Listen(plain, authority.Certificate), func(h http.Handler) http.Handler { return authority.Introduce(https.Redirect(h)) }
		d.trust = fmt.Sprintf("On each computer, first open http://%s/trust\nThe certificate's fingerprint is %s\n", hostPort(hosts[0], at.Port), authority.Fingerprint())
	case f.HTTPS == "auto":
		authority := cmp.Or(f.ACME, certmagic.LetsEncryptProductionCA)
		var err error
		if d.Listener, err = https.Automatic(ctx, plain, https.Order{Dir: dir, Hosts: hosts, Authority: authority, Email: f.ACMEEmail}); err != nil {
			return nil, fmt.Errorf("%s gave no certificate: %w\nIt must be able to reach %s on port 443, so use --listen :443 or pass that port on to %v. "+
				"On a network of your own, use --https local", authority, err, hosts[0], at)
		}
		at = &net.TCPAddr{Port: 443} // where the authority found it
	default:
		return &door{Listener: plain, root: rootURL(at), guard: func(h http.Handler) http.Handler { return h }}, nil
	}
	d.root = "https://" + strings.TrimSuffix(hostPort(hosts[0], at.Port), ":443") + "/"
	return d, nil
}

func hostPort(host string, port int) string { return net.JoinHostPort(host, fmt.Sprint(port)) }

// ownHosts lists what a listener may be reached as, the surest first.
func ownHosts(listening net.IP) (hosts []string) {
	if !listening.IsUnspecified() {
		return []string{listening.String(), "localhost"}
	}
	addresses, _ := net.InterfaceAddrs() // without which there are still the names
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.IsGlobalUnicast() && network.IP.To4() != nil {
			hosts = append(hosts, network.IP.String())
		}
	}
	if name, err := os.Hostname(); err == nil && hostForm.MatchString(name) {
		hosts = append(hosts, name, strings.Split(name, ".")[0]+".local")
	}
	return append(hosts, "localhost", "127.0.0.1")
}
