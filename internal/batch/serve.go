package batch

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"unsafe"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
)

// protocol rises when a client needs something that earlier servers lack. A
// server goes on serving earlier clients.
const protocol = 1

const maxMessage = 256 << 20

// A message is a byte for its kind, four for the length of its body, and the
// body. Both ends are on one machine, so numbers are in its own byte order.
// Arrays hold a row for each game, and a row each learner's numbers in turn.
const (
	openKind   = 'o' // an [order]; answered with a description, in JSON
	resetKind  = 'r' // a [selection]; answered with those games' views
	stepKind   = 's' // actions, as float32; answered with rewards as float64, views as float32, and a byte that says whether each game is over
	scoresKind = 'q' // a [selection], without seeds; answered with a list of [standing]

	answerKind  = 'a'
	refusalKind = 'e' // why, in words; nothing has changed
)

// A selection is some of the games of a batch.
type selection struct {
	Games []int    `json:"games"`
	Seeds []uint64 `json:"seeds"`
}

type standing struct {
	Ticks  int         `json:"ticks"`
	Scores game.Scores `json:"scores"`
}

// A refusal is an error that the client caused, and can recover from.
type refusal struct{ error }

type server struct {
	games game.Catalog
	batch *batch
	in    *bufio.Reader
	out   *bufio.Writer
	head  [5]byte
	body  []byte
}

// Serve writes one line of JSON that gives the protocol's version and the
// games, and then answers each message until there are no more. It fails if a
// game or an agent does.
func Serve(games game.Catalog, in io.Reader, out io.Writer) error {
	s := &server{games: games, in: bufio.NewReader(in), out: bufio.NewWriter(out)}
	defer func() {
		if s.batch != nil {
			s.batch.close()
		}
	}()
	err := json.NewEncoder(out).Encode(map[string]any{
		"protocol": protocol, "games": choice.Names(games, func(g game.Game) string { return g.Name }),
	})
	for err == nil {
		if _, err = io.ReadFull(s.in, s.head[:]); errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = s.serve(s.head[0], binary.NativeEndian.Uint32(s.head[1:]))
		}
		if r, ok := errors.AsType[refusal](err); ok {
			err = s.send(refusalKind, []byte(r.Error()))
		}
	}
	return err
}

func (s *server) serve(kind byte, length uint32) error {
	if length > maxMessage {
		return fmt.Errorf("a message of %d bytes is over the limit of %d; this command is for the Python package to run", length, maxMessage)
	}
	s.body = slices.Grow(s.body[:0], int(length))[:length]
	if _, err := io.ReadFull(s.in, s.body); err != nil {
		return fmt.Errorf("a message was cut short: %w", err)
	}
	switch opened := s.batch != nil; {
	case kind == openKind && !opened:
		return s.open()
	case kind == stepKind && opened:
		return s.step()
	case kind == resetKind && opened:
		return s.reset()
	case kind == scoresKind && opened:
		return s.scores()
	}
	return refusal{fmt.Errorf("a message of kind %q is unknown, or out of turn", kind)}
}

func (s *server) open() (err error) {
	var o order
	if err := s.decode(&o); err != nil {
		return err
	}
	if s.batch, err = newBatch(s.games, &o); err != nil {
		return refusal{err}
	}
	return s.sendJSON(map[string]any{"tick_ms": s.batch.setup.Spec.Tick, "learners": s.batch.learners})
}

func (s *server) step() error {
	b := s.batch
	if want := len(bytesOf(b.actions)); len(s.body) != want {
		return refusal{fmt.Errorf("the actions take %d bytes, not %d", want, len(s.body))}
	}
	copy(bytesOf(b.actions), s.body)
	if err := b.check(); err != nil {
		return refusal{err}
	}
	if err := b.step(); err != nil {
		return err
	}
	return s.send(answerKind, bytesOf(b.rewards), bytesOf(b.views), b.over)
}

func (s *server) reset() error {
	chosen, err := s.selection()
	if err != nil {
		return err
	} else if len(chosen.Seeds) != len(chosen.Games) {
		return refusal{fmt.Errorf("there are %d seeds for %d games", len(chosen.Seeds), len(chosen.Games))}
	}
	views := make([][]byte, len(chosen.Games))
	for n, i := range chosen.Games {
		s.batch.reset(i, chosen.Seeds[n])
		views[n] = bytesOf(rowOf(s.batch.views, i, s.batch.features))
	}
	return s.send(answerKind, views...)
}

func (s *server) scores() error {
	chosen, err := s.selection()
	if err != nil {
		return err
	}
	standings := make([]standing, len(chosen.Games))
	for n, i := range chosen.Games {
		e := &s.batch.episodes[i]
		if e.state == nil {
			return refusal{s.batch.blame(i, errNotStarted)}
		}
		standings[n] = standing{e.tick, e.state.Scores()}
	}
	return s.sendJSON(standings)
}

func (s *server) selection() (chosen selection, err error) {
	if err := s.decode(&chosen); err != nil {
		return chosen, err
	}
	if n := len(s.batch.episodes); len(chosen.Games) > n || slices.ContainsFunc(chosen.Games, func(i int) bool { return i < 0 || i >= n }) {
		return chosen, refusal{fmt.Errorf("the batch has only the games from 0 to %d", n-1)}
	}
	return chosen, nil
}

func (s *server) decode(v any) error {
	dec := json.NewDecoder(bytes.NewReader(s.body))
	dec.DisallowUnknownFields()
	err := dec.Decode(v)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s cannot take this %s", wrong.Field, wrong.Value)
	}
	if err != nil {
		return refusal{err}
	}
	return nil
}

func (s *server) sendJSON(v any) error {
	body, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return s.send(answerKind, body)
}

func (s *server) send(kind byte, parts ...[]byte) error {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	s.head[0] = kind
	binary.NativeEndian.PutUint32(s.head[1:], uint32(length))
	_, _ = s.out.Write(s.head[:]) // Flush reports any failure
	for _, part := range parts {
		_, _ = s.out.Write(part)
	}
	return s.out.Flush()
}

// bytesOf returns the memory of an array, to save encoding it.
func bytesOf[T float32 | float64](array []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(array))), len(array)*int(unsafe.Sizeof(array[0])))
}
