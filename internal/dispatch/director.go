package dispatch

import (
	"github.com/drillhall/drillhall/internal/director"
	"github.com/drillhall/drillhall/internal/trial"
)

// ServeDirector runs one in this process, until the bus is closed.
func (b *Bus) ServeDirector() (err error) {
	b.director, err = director.Serve(b.conn)
	return err
}

// EmbedDirector returns a bus that no other process can join, with a director on it.
func EmbedDirector() (*Bus, error) {
	b, err := Embed()
	if err != nil {
		return nil, err
	} else if err := b.ServeDirector(); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Direct is a [trial.Options.Direct], for any director on the bus.
func (b *Bus) Direct(announcement any, seed uint64) (trial.Director, error) {
	return director.Connect(b.conn, announcement, seed)
}
