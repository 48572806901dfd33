package socket

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"net/http"
	"time"
)

// These fit an input and a usual frame. Anything longer passes the buffer by.
const readBuffer, writeBuffer = 256, 1024

// A frugal response hands over a connection that costs little to keep: its buffers
// are a sixth of the HTTP server's, and its writes time out without a context for each.
type frugal struct{ http.ResponseWriter }

func (f frugal) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(f.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	early, _ := buffers.Peek(buffers.Reader.Buffered()) // which cannot fail
	c := &prompt{Conn: conn, in: io.MultiReader(bytes.NewReader(bytes.Clone(early)), conn)}
	return c, bufio.NewReadWriter(bufio.NewReaderSize(c, readBuffer), bufio.NewWriterSize(c, writeBuffer)), nil
}

// A prompt connection fails a write that takes longer than [writeLimit], or up to a second more.
type prompt struct {
	net.Conn
	in      io.Reader // whatever the HTTP server had read ahead, and then the rest
	renewed time.Time // when the write deadline was last set
}

func (p *prompt) Read(b []byte) (int, error) { return p.in.Read(b) }

func (p *prompt) Write(b []byte) (int, error) {
	if time.Since(p.renewed) > time.Second {
		p.renewed = time.Now()
		if err := p.SetWriteDeadline(p.renewed.Add(writeLimit + time.Second)); err != nil {
			return 0, err
		}
	}
	return p.Conn.Write(b)
}
