package site

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"

	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/store"
)

const (
	busSecret  = "bus"
	busDir     = "bus" // in the data folder, and no part of its data
	busAddress = busDir + "/address"
)

func openBus(ctx context.Context, st *store.Store, config Config) (*dispatch.Bus, error) {
	if err := os.Remove(st.Path(busAddress)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	switch {
	case config.NATS != "":
		return dispatch.Dial(config.NATS)
	case config.NATSListen == "":
		return dispatch.Embed()
	}
	secret, err := st.Secret(ctx, busSecret)
	if err != nil {
		return nil, err
	}
	bus, err := dispatch.Host(dispatch.Port{Address: config.NATSListen, Secret: dispatch.Secret(secret), TLS: config.NATSTLS, Dir: st.Path(busDir)})
	if err != nil {
		return nil, fmt.Errorf("opening the bus's port: %w", err)
	}
	address := url.URL{Scheme: "nats", Host: HostPort(bus.Address())}
	if config.NATSTLS != nil {
		address.Scheme = "tls"
	}
	if err := os.WriteFile(st.Path(busAddress), []byte(address.String()), 0o600); err != nil {
		bus.Close()
		return nil, err
	}
	return bus, nil
}

// Credentials returns the URL by which a party joins the bus of a folder's hub.
// Renewing them voids all that were given out before, from the hub's next start.
func Credentials(ctx context.Context, st *store.Store, party dispatch.Party, renew bool) (string, error) {
	text, err := os.ReadFile(st.Path(busAddress))
	if errors.Is(err, fs.ErrNotExist) {
		return "", errors.New(`the bus has no port. Start "drillhall serve" with --nats-listen first; with --nats, that server's own settings say who may connect`)
	} else if err != nil {
		return "", err
	}
	address, err := url.Parse(string(text))
	if err != nil {
		return "", err
	}
	read := st.Secret
	if renew {
		read = st.ReplaceSecret
	}
	secret, err := read(ctx, busSecret)
	return dispatch.Secret(secret).URL(*address, party), err
}
