package client

import (
	"errors"
	"net"
	"strconv"
	"sync"

	"github.com/drillhall/drillhall/wire"
	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/rtp"
	"github.com/pion/sdp/v3"
	"github.com/pion/webrtc/v4"
)

// A Phone is a browser's end of a call to a worker on this machine.
type Phone struct {
	Answer string        // to be sent back
	Up     chan struct{} // is closed once it has got through

	peer    *webrtc.PeerConnection
	mic     *webrtc.TrackLocalStaticRTP
	levelID uint8
	sent    uint32
}

// PickUp answers an offer, by way of its TURN server if it has one. It passes
// each packet to hear, on a goroutine for each speaker.
func PickUp(offer *wire.CallOffer, hear func(from int, packet *rtp.Packet)) (_ *Phone, err error) {
	codec := webrtc.RTPCodecCapability{MimeType: webrtc.MimeTypeOpus, ClockRate: 48_000, Channels: 2}
	var media webrtc.MediaEngine
	settings := webrtc.SettingEngine{LoggerFactory: &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}}
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetIPFilter(net.IP.IsLoopback)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetRelayAcceptanceMinWait(0)
	config := webrtc.Configuration{BundlePolicy: webrtc.BundlePolicyMaxBundle}
	if r := offer.Relay; r != nil {
		config.ICEServers, config.ICETransportPolicy = []webrtc.ICEServer{{URLs: r.URLs, Username: r.Username, Credential: r.Credential}}, webrtc.ICETransportPolicyRelay
	}
	p := &Phone{Up: make(chan struct{})}
	if p.mic, err = webrtc.NewTrackLocalStaticRTP(codec, "mic", "mic"); err == nil {
		err = errors.Join(
			media.RegisterCodec(webrtc.RTPCodecParameters{RTPCodecCapability: codec, PayloadType: 111}, webrtc.RTPCodecTypeAudio),
			media.RegisterHeaderExtension(webrtc.RTPHeaderExtensionCapability{URI: sdp.AudioLevelURI}, webrtc.RTPCodecTypeAudio),
		)
	}
	if err == nil {
		api := webrtc.NewAPI(webrtc.WithMediaEngine(&media), webrtc.WithSettingEngine(settings), webrtc.WithInterceptorRegistry(&interceptor.Registry{}))
		p.peer, err = api.NewPeerConnection(config)
	}
	if err != nil {
		return nil, err
	}
	up := sync.OnceFunc(func() { close(p.Up) })
	p.peer.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateConnected {
			up()
		}
	})
	p.peer.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		from, _ := strconv.Atoi(track.ID()) // which is their index
		for packet, _, err := track.ReadRTP(); err == nil; packet, _, err = track.ReadRTP() {
			hear(from, packet)
		}
	})
	if err := p.answer(offer.SDP); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (p *Phone) answer(offer string) error {
	if err := p.peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer}); err != nil {
		return err
	}
	sender, err := p.peer.AddTrack(p.mic) // to the one section that takes sound
	if err != nil {
		return err
	}
	answer, err := p.peer.CreateAnswer(nil)
	if err != nil {
		return err
	}
	p.Answer, p.levelID = answer.SDP, uint8(sender.GetParameters().HeaderExtensions[0].ID)
	return p.peer.SetLocalDescription(answer)
}

// Say sends the next 20 ms of loud speech, as an Opus packet.
func (p *Phone) Say(opus []byte) error {
	const decibelsBelowFull = 20
	p.sent++
	packet := &rtp.Packet{Header: rtp.Header{Version: 2, SequenceNumber: uint16(p.sent), Timestamp: 960 * p.sent}, Payload: opus}
	return errors.Join(packet.SetExtension(p.levelID, []byte{decibelsBelowFull}), p.mic.WriteRTP(packet))
}

// Close hangs up.
func (p *Phone) Close() error { return p.peer.Close() }
