// Package voice lets the people in a trial talk.
//
// Each browser has one WebRTC call to the worker, which forwards its Opus packets
// to those who should hear them, and to nobody else. Nothing is decoded or mixed
// here: a listener is told how loud each voice is and where it comes from, and
// their browser does the rest. A call has a track for every other person from the
// start, so it is never negotiated again when someone comes, goes or moves.
//
// An [Exchange] owns the port that all of a worker's calls share, and a [Room]
// is one trial's talk. The exchange only ever answers packets. It sends none to an
// address that a browser names, and contacts no other server.
package voice

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"sync"
	"time"

	"github.com/drillhall/drillhall/wire"
	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/sdp/v3"
	"github.com/pion/turn/v5"
	"github.com/pion/webrtc/v4"
)

// UsualPort is for a [Config] that names none.
const UsualPort = 8790

// relayLife is how long a browser may use the TURN server, which outlasts any trial.
const relayLife = 24 * time.Hour

var opus = webrtc.RTPCodecCapability{
	MimeType: webrtc.MimeTypeOpus, ClockRate: sampleRate, Channels: 2,
	SDPFmtpLine: "minptime=20;useinbandfec=1;usedtx=1;maxaveragebitrate=32000",
}

// Config says where an exchange stands.
type Config struct {
	Host string // to listen on, or "" for every interface
	Port int    // for both UDP and TCP, or 0 for any that is free

	// Yielding takes any free port if that one is in use.
	Yielding bool

	// Public lists addresses at which a router passes the port on to this machine.
	Public []string

	// Relays lists the URLs of a TURN server, which shares RelaySecret.
	Relays      []string
	RelaySecret string
}

// An Exchange carries calls. It opens its port for the first, unless [Exchange.Open] has.
type Exchange struct {
	config Config

	mu     sync.Mutex
	api    *webrtc.API // or nil
	port   int
	close  func() error
	closed bool
}

// NewExchange returns one that has yet to open its port.
func NewExchange(config Config) *Exchange { return &Exchange{config: config} }

// Open opens the port, if it is not open.
func (e *Exchange) Open() error {
	_, _, err := e.open()
	return err
}

func (e *Exchange) open() (_ *webrtc.API, port int, _ error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil, 0, net.ErrClosed
	} else if e.api != nil {
		return e.api, e.port, nil
	}
	udp, tcp, err := listen(e.config.Host, e.config.Port)
	if err != nil && e.config.Yielding {
		slog.Warn("voice cannot have its usual port, and takes another; choose one with --voice-listen", "error", err)
		udp, tcp, err = listen(e.config.Host, 0)
	}
	if err != nil {
		return nil, 0, err
	}
	if e.api, e.close, err = e.config.assemble(udp, tcp); err != nil {
		return nil, 0, errors.Join(err, udp.Close(), tcp.Close())
	}
	e.port = tcp.Addr().(*net.TCPAddr).Port
	return e.api, e.port, nil
}

// listen opens one number for both protocols.
func listen(host string, port int) (udp *net.UDPConn, tcp net.Listener, err error) {
	for range 10 { // since a number that is free for one may not be for the other
		if tcp, err = net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port))); err != nil {
			break
		}
		at := tcp.Addr().(*net.TCPAddr)
		if udp, err = net.ListenUDP("udp", &net.UDPAddr{IP: at.IP, Port: at.Port}); err == nil {
			return udp, tcp, nil
		}
		err = errors.Join(err, tcp.Close())
	}
	return nil, nil, err
}

func (c Config) assemble(udp *net.UDPConn, tcp net.Listener) (_ *webrtc.API, closePort func() error, _ error) {
	var media webrtc.MediaEngine
	var settings webrtc.SettingEngine
	err := errors.Join(
		media.RegisterCodec(webrtc.RTPCodecParameters{RTPCodecCapability: opus, PayloadType: 111}, webrtc.RTPCodecTypeAudio),
		media.RegisterHeaderExtension(webrtc.RTPHeaderExtensionCapability{URI: sdp.AudioLevelURI}, webrtc.RTPCodecTypeAudio),
	)
	if err == nil && c.Public != nil {
		err = settings.SetICEAddressRewriteRules(webrtc.ICEAddressRewriteRule{
			External: c.Public, AsCandidateType: webrtc.ICECandidateTypeHost, Mode: webrtc.ICEAddressRewriteAppend,
		})
	}
	if err != nil {
		return nil, nil, err
	}

	// Pion's log names participants' addresses, which are never kept.
	quiet := &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}
	_ = udp.SetReadBuffer(1 << 20) // the system's own size will do for a few calls
	udpMux := webrtc.NewICEUDPMux(quiet.NewLogger("udp"), udp)
	// With a buffer, a listener who falls behind loses packets and delays nobody.
	tcpMux := ice.NewTCPMuxDefault(ice.TCPMuxParams{Listener: tcp, Logger: quiet.NewLogger("tcp"), ReadBufferSize: 64, WriteBufferSize: 64 << 10})
	own := tcp.Addr().(*net.TCPAddr).IP

	settings.LoggerFactory = quiet
	settings.SetLite(true)
	settings.SetICEUDPMux(udpMux)
	settings.SetICETCPMux(tcpMux)
	settings.DisableActiveTCP(true)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetIncludeLoopbackCandidate(own.IsLoopback())
	settings.SetIPFilter(func(ip net.IP) bool { return own.IsUnspecified() || own.Equal(ip) })
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6, webrtc.NetworkTypeTCP4, webrtc.NetworkTypeTCP6})
	api := webrtc.NewAPI(webrtc.WithMediaEngine(&media), webrtc.WithSettingEngine(settings), webrtc.WithInterceptorRegistry(&interceptor.Registry{}))
	return api, func() error { return errors.Join(udpMux.Close(), tcpMux.Close()) }, nil
}

// relay returns a way in to the TURN server that lapses, or nil if there is none.
func (c Config) relay() (*wire.Relay, error) {
	if c.Relays == nil {
		return nil, nil
	}
	name, credential, err := turn.GenerateLongTermTURNRESTCredentials(c.RelaySecret, "drillhall", relayLife)
	if err != nil {
		return nil, fmt.Errorf("TURN: %w", err)
	}
	return &wire.Relay{URLs: c.Relays, Username: name, Credential: credential}, nil
}

// Close closes the port for good.
func (e *Exchange) Close() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.closed = true
	if e.api == nil {
		return nil
	}
	e.api = nil
	return e.close()
}
