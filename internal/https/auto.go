package https

import (
	"context"
	"crypto/x509"
	"log/slog"
	"net"

	"github.com/caddyserver/certmagic"
	"go.uber.org/zap"
)

// challengeProtocol is how an authority checks a server, on the port that serves its pages.
const challengeProtocol = "acme-tls/1"

// An Order asks an authority for certificates, and accepts its terms.
type Order struct {
	Dir       string // keeps the account and the certificates
	Hosts     []string
	Authority string // the URL of its ACME directory
	Email     string

	Roots *x509.CertPool // that the authority's own server is checked by, if not the system's
}

// Automatic is [Listen], once there is a certificate for each host. It renews them until ctx ends.
func Automatic(ctx context.Context, inner net.Listener, o Order) (net.Listener, error) {
	var config *certmagic.Config
	cache := certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) { return config, nil },
		Logger:           zap.NewNop(), // since it would name clients' addresses
	})
	context.AfterFunc(ctx, cache.Stop)
	config = certmagic.New(cache, certmagic.Config{
		Storage: &certmagic.FileStorage{Path: o.Dir}, Logger: zap.NewNop(), DefaultServerName: o.Hosts[0],
		OCSP: certmagic.OCSPConfig{DisableStapling: true},
		OnEvent: func(_ context.Context, event string, about map[string]any) error {
			if event == "cert_failed" && about["renewal"] == true {
				slog.Error("could not renew the certificate, and will try again", "host", about["identifier"], "error", about["error"])
			}
			return nil
		},
	})
	// Finding the port taken, the issuer leaves the challenge to whoever has it.
	at, host := inner.Addr().(*net.TCPAddr), ""
	if !at.IP.IsUnspecified() {
		host = at.IP.String()
	}
	config.Issuers = []certmagic.Issuer{certmagic.NewACMEIssuer(config, certmagic.ACMEIssuer{
		CA: o.Authority, TestCA: o.Authority, Email: o.Email, Agreed: true, TrustedRoots: o.Roots, Logger: zap.NewNop(),
		DisableHTTPChallenge: true, ListenHost: host, AltTLSALPNPort: at.Port,
	})}
	l := Listen(inner, config.GetCertificate)
	if err := config.ManageSync(ctx, o.Hosts); err != nil {
		return nil, err
	}
	return l, nil
}
