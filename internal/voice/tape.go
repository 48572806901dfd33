package voice

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/drillhall/drillhall/game"
	"github.com/pion/rtp"
	"github.com/pion/webrtc/v4/pkg/media/oggwriter"
)

// Lengths of sound are counted in samples.
const (
	sampleRate      = 48_000
	samplesPerMilli = sampleRate / 1000

	frame   = 20 * samplesPerMilli
	longest = 6 * frame // that one packet holds
	preSkip = 4 * frame // that the file's header has players leave out

	// A packet may come this much earlier or later than its timestamp leads one to expect.
	earliest, latest = 10 * frame, 50 * frame
)

// A tape is one person's voice as an Ogg Opus file, whose time is the trial's
// clock: it is silent wherever they were, and has no trace of a pause.
type tape struct {
	create func() (io.WriteCloser, error)

	mu     sync.Mutex
	file   io.WriteCloser
	buffer *bufio.Writer
	ogg    *oggwriter.Writer
	track  *oggwriter.Track
	err    error // the first, after which nothing is written

	length, flushed int64
	shift           uint32 // from timestamps to places in the file
}

// add takes a packet that arrived at a time on the trial's clock. Timestamps place
// it, since the network jitters, until a pause or a drift makes them disagree with that.
func (t *tape) add(arrived game.Millis, timestamp uint32, packet []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	due := max(int64(arrived*samplesPerMilli)-samples(packet), 0)
	early := int64(int32(timestamp + t.shift - uint32(due)))
	if t.file == nil || early > earliest || early < -latest {
		t.shift, early = uint32(due)-timestamp, 0
	}
	if t.file == nil && t.err == nil {
		t.err = t.open()
	}
	at := due + early
	if at <= t.length-frame {
		return // it came out of order
	}
	for t.err == nil && at-t.length >= frame {
		t.write(silence(min(at-t.length, longest) / frame))
	}
	t.write(packet)
	if t.err == nil && t.length-t.flushed >= sampleRate {
		t.flushed, t.err = t.length, t.buffer.Flush()
	}
}

func (t *tape) open() (err error) {
	if t.file, err = t.create(); err != nil {
		return err
	}
	t.buffer, t.length = bufio.NewWriterSize(t.file, 16<<10), -preSkip
	if t.ogg, err = oggwriter.NewWriter(t.buffer, oggwriter.WithChannelCount(1)); err == nil {
		t.track, err = t.ogg.NewTrack(1)
	}
	return err
}

func (t *tape) write(packet []byte) {
	if t.err == nil {
		t.err = t.track.WriteRTP(&rtp.Packet{Header: rtp.Header{SSRC: 1}, Payload: packet})
		t.length += samples(packet)
	}
}

func (t *tape) close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	err := t.err
	if err == nil && t.file != nil {
		err = errors.Join(t.ogg.Close(), t.buffer.Flush())
	}
	if t.file != nil {
		err = errors.Join(err, t.file.Close())
	}
	t.file, t.err = nil, io.ErrClosedPipe // for a packet that is still on its way
	return err
}

// silence returns an Opus packet of some silent frames.
func silence(frames int64) []byte {
	return append([]byte{0xfb, byte(frames)}, bytes.Repeat([]byte{0xff, 0xfe}, int(frames))...)
}

// samples returns the length of an Opus packet, or 0 if it cannot be one (RFC 6716, section 3.1).
func samples(packet []byte) int64 {
	if len(packet) == 0 {
		return 0
	}
	var each int64
	switch config := packet[0] >> 3; {
	case config < 12:
		each = [...]int64{480, 960, 1920, 2880}[config%4]
	case config < 16:
		each = 480 << (config % 2)
	default:
		each = 120 << (config % 4)
	}
	frames := [...]int64{1, 2, 2, 0}[packet[0]%4]
	if frames == 0 && len(packet) > 1 {
		frames = int64(packet[1] % 64)
	}
	if each*frames > longest {
		return 0
	}
	return each * frames
}
