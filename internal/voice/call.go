package voice

import (
	"errors"
	"regexp"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/drillhall/drillhall/wire"
	"github.com/pion/rtp"
	"github.com/pion/sdp/v3"
	"github.com/pion/webrtc/v4"
	"golang.org/x/time/rate"
)

const (
	// A microphone may send this many bytes a second, counting an overhead for each
	// packet. That is more than twice what the offer asks for.
	maxFlow, packetCost = 24 << 10, 100

	// speechLevel is the quietest sound that counts as speech, in dB below full scale.
	speechLevel = 45
)

// A call is one browser's connection.
type call struct {
	peer    *webrtc.PeerConnection
	up      atomic.Bool
	outlets []outlet // by speaker; its room's lock guards them
}

// An outlet takes one speaker's packets to one listener. It numbers them so that
// those which were withheld do not seem lost, while those which were lost do.
type outlet struct {
	track       *webrtc.TrackLocalStaticRTP
	flowing     bool
	last, shift uint16
}

func (o *outlet) number(sent uint16) uint16 {
	if !o.flowing {
		o.flowing, o.shift = true, o.last+1-sent
	}
	n := sent + o.shift
	if int16(n-o.last) > 0 {
		o.last = n
	}
	return n
}

// A sound is a packet from a microphone. It is valid until the next.
type sound struct {
	*rtp.Packet
	first bool // of its call
	loud  bool
}

// dial prepares a call for one of some people. It passes their sound to hear, on a goroutine of its own.
func (e *Exchange) dial(self, people int, hear func(*call, sound)) (_ *call, _ *wire.CallOffer, err error) {
	offer := &wire.CallOffer{}
	var api *webrtc.API
	if api, offer.Port, err = e.open(); err != nil {
		return nil, nil, err
	} else if offer.Relay, err = e.config.relay(); err != nil {
		return nil, nil, err
	}
	c := &call{outlets: make([]outlet, people)}
	if c.peer, err = api.NewPeerConnection(webrtc.Configuration{BundlePolicy: webrtc.BundlePolicyMaxBundle}); err != nil {
		return nil, nil, err
	}
	c.peer.OnConnectionStateChange(func(webrtc.PeerConnectionState) {
		c.up.Store(c.peer.ConnectionState() == webrtc.PeerConnectionStateConnected) // since changes may be told out of order
	})
	c.peer.OnTrack(func(track *webrtc.TrackRemote, receiver *webrtc.RTPReceiver) { c.listen(track, receiver, hear) })
	if offer.SDP, err = c.offer(self); err != nil {
		return nil, nil, errors.Join(err, c.peer.Close())
	}
	return c, offer, nil
}

func (c *call) offer(self int) (_ string, err error) {
	for i := range c.outlets {
		if o := &c.outlets[i]; i == self {
			_, err = c.peer.AddTransceiverFromKind(webrtc.RTPCodecTypeAudio, webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionRecvonly})
		} else if o.track, err = webrtc.NewTrackLocalStaticRTP(opus, strconv.Itoa(i), strconv.Itoa(i)); err == nil {
			_, err = c.peer.AddTransceiverFromTrack(o.track, webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionSendonly})
		}
		if err != nil {
			return "", err
		}
	}
	description, err := c.peer.CreateOffer(nil)
	if err != nil {
		return "", err
	}
	gathered := webrtc.GatheringCompletePromise(c.peer)
	if err := c.peer.SetLocalDescription(description); err != nil {
		return "", err
	}
	<-gathered // at once, since there is nobody to ask
	return c.peer.LocalDescription().SDP, nil
}

var candidate = regexp.MustCompile(`(?m)^a=candidate:.*\n?`)

// accept takes the browser's answer, without the addresses in it.
func (c *call) accept(answer string) error {
	return c.peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: candidate.ReplaceAllString(answer, "")})
}

func (c *call) listen(track *webrtc.TrackRemote, receiver *webrtc.RTPReceiver, hear func(*call, sound)) {
	var levelID uint8
	for _, extension := range receiver.GetParameters().HeaderExtensions {
		if extension.URI == sdp.AudioLevelURI {
			levelID = uint8(extension.ID)
		}
	}
	flow, buffer := rate.NewLimiter(maxFlow, 2*maxFlow), make([]byte, 1500)
	for s := (sound{Packet: &rtp.Packet{}, first: true}); ; {
		n, _, err := track.Read(buffer)
		if err != nil {
			return // the call has ended
		}
		if !flow.AllowN(time.Now(), n+packetCost) || s.Unmarshal(buffer[:n]) != nil || samples(s.Payload) == 0 {
			continue
		}
		var level rtp.AudioLevelExtension
		s.loud = level.Unmarshal(s.GetExtension(levelID)) == nil && level.Level <= speechLevel
		hear(c, s)
		s.first = false
	}
}

// hangUp does so in the background, and accepts nil.
func (c *call) hangUp() {
	if c != nil {
		go func() { _ = c.peer.Close() }() // it fails only if the browser has gone
	}
}
