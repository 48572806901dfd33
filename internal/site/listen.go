package site

import (
	"context"
	"fmt"
	"net"
	"os"
)

// Listen opens an address, which the user gave with a flag.
func Listen(ctx context.Context, address, flag string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with %s, such as 127.0.0.1:8081", err, flag)
	}
	return listener, nil
}

// HostPort names this machine as others would, if it listens on every interface.
func HostPort(addr net.Addr) string {
	host, port, _ := net.SplitHostPort(addr.String()) // a listener's address is well formed
	if name, err := os.Hostname(); err == nil && net.ParseIP(host).IsUnspecified() {
		host = name
	}
	return net.JoinHostPort(host, port)
}
