package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/drillhall/drillhall/internal/bench"
	"github.com/drillhall/drillhall/internal/stdout"
	"github.com/drillhall/drillhall/internal/voice"
	"github.com/drillhall/drillhall/wire"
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

type benchVoiceCmd struct {
	People  int  `help:"How many microphones are open (default: ${default})." default:"16" placeholder:"N"`
	Seconds int  `help:"How long to measure for with them shut, and again with them open (default: ${default})." default:"20" placeholder:"S"`
	JSON    bool `help:"Print the figures as JSON."`
}

func (c *benchVoiceCmd) Run(ctx context.Context) error {
	if c.People < 2 || c.People >= wire.MaxTalkers || c.Seconds < 1 || c.Seconds > 300 {
		return fmt.Errorf("--people is from 2 to %d, and --seconds from 1 to 300", wire.MaxTalkers-1)
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	r, err := bench.Voice(ctx, program, c.People, time.Duration(c.Seconds)*time.Second)
	if err != nil {
		return err
	} else if c.JSON {
		return stdout.JSON(r)
	}
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "Microphones\tServer\tCallers\tTicks\tLateness in ms: median, 99th percentile, worst")
	for i, s := range []bench.Stretch{r.Shut, r.Open} {
		fmt.Fprintf(w, "%d open\t%.0f%% of a core\t%.0f%%\t%d\t%.2f, %.2f, %.1f\n", i*r.People, s.CPU, s.DriverCPU, s.Ticks, s.LateP50, s.LateP99, s.LateMax)
	}
	fmt.Fprintf(w, "%d of %d packets arrived, after %.1f ms at the median and %.1f at the 99th percentile.\n", r.Arrived, r.Due, r.DelayP50, r.DelayP99)
	return w.Flush()
}
