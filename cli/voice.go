package cli

import (
	"errors"
	"fmt"
	"net"
	"strconv"

	"github.com/drillhall/drillhall/internal/voice"
	"github.com/pion/stun/v4"
)

// voiceFlags say how browsers' calls reach a worker.
type voiceFlags struct {
	VoiceListen  string   `help:"The address that carries voice, by UDP or else TCP (default: port 8790 where --listen is, opened for the first call)." placeholder:"ADDR"`
	VoiceAddress []string `help:"The public IP address at which a router passes that port on." placeholder:"IP"`
	TURN         []string `name:"turn" help:"A TURN server, for browsers that cannot reach that port, such as turns:turn.example.org:443." placeholder:"URL"`
	TURNSecret   string   `name:"turn-secret" help:"The secret that it shares for making passwords." env:"DRILLHALL_TURN_SECRET" placeholder:"SECRET"`
}

// exchange returns one beside the listener that players connect to, unless the flags place it.
func (f *voiceFlags) exchange(players net.Addr) (*voice.Exchange, error) {
	config := voice.Config{Port: voice.UsualPort, Yielding: true, Public: f.VoiceAddress, Relays: f.TURN, RelaySecret: f.TURNSecret}
	for _, address := range f.VoiceAddress {
		if net.ParseIP(address) == nil {
			return nil, fmt.Errorf("--voice-address is an IP address, such as 203.0.113.7, not %q", address)
		}
	}
	for _, relay := range f.TURN {
		if u, err := stun.ParseURI(relay); err != nil || u.Scheme != stun.SchemeTypeTURN && u.Scheme != stun.SchemeTypeTURNS {
			return nil, fmt.Errorf("--turn has the form turn:HOST:PORT or turns:HOST:PORT, not %q", relay)
		} else if f.TURNSecret == "" {
			return nil, errors.New("--turn needs that server's shared secret, in DRILLHALL_TURN_SECRET or --turn-secret")
		}
	}
	if f.VoiceListen == "" {
		config.Host, _, _ = net.SplitHostPort(players.String()) // a listener's address is well formed
		return voice.NewExchange(config), nil
	}
	host, port, err := net.SplitHostPort(f.VoiceListen)
	if err == nil {
		config.Port, err = strconv.Atoi(port)
	}
	if err != nil {
		return nil, fmt.Errorf("--voice-listen has the form HOST:PORT or :PORT, not %q", f.VoiceListen)
	}
	config.Host, config.Yielding = host, false
	exchange := voice.NewExchange(config)
	if err := exchange.Open(); err != nil {
		return nil, fmt.Errorf("%w; choose another address with --voice-listen", err)
	}
	return exchange, nil
}
