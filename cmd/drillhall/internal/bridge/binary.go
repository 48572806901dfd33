package bridge

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"time"

	"github.com/drillhall/drillhall/games/ctf"
	"github.com/vmihailenco/msgpack/v5"
)

// Binary is the protocol of pyGOMAS 0.3.0 and later. A message is its length in
// four bytes, and then a MessagePack map of its type and its body.
type Binary struct{}

const keyType, keyBody = 501, 502

// The types of message.
const typeControl, typeFrame, typeMap = 0, 1, 2

// The bodies of a control message.
const bodyWelcome, bodyReady, bodyQuit, bodyAccepted = 503, 504, 505, 506

// The keys within a frame.
const (
	keyTroops = 1001 + iota
	keyPacks
	keyName
	keyKind
	keyTeam
	keyHealth
	keyAmmo
	keyPosition
	keyVelocity
	keyHeading
	keyCarrying
)

func pack(kind int, body any) []byte {
	const prefix = 4
	message := bytes.NewBuffer(make([]byte, prefix))
	enc := msgpack.NewEncoder(message)
	enc.UseCompactInts(true)
	if err := errors.Join(enc.EncodeMapLen(2), enc.EncodeMulti(keyType, kind, keyBody, body)); err != nil {
		panic(err) // they are only numbers and text
	}
	binary.BigEndian.PutUint32(message.Bytes(), uint32(message.Len()-prefix))
	return message.Bytes()
}

func (Binary) greeting() []byte           { return pack(typeControl, bodyWelcome) }
func (Binary) accepted() []byte           { return pack(typeControl, bodyAccepted) }
func (Binary) mapName(name string) []byte { return pack(typeMap, name) }
func (Binary) finished(string) []byte     { return pack(typeControl, bodyQuit) }
func (Binary) closed() []byte             { return pack(typeControl, "Server: Connection Closed") }
func (Binary) pause() time.Duration       { return 0 }
func (Binary) mapKey() string             { return "pGomas" }

func (Binary) frame(scene *ctf.Scene, view *ctf.View) []byte {
	troops, packs := []map[int]any{}, []map[int]any{}
	for _, t := range view.Troops {
		troops = append(troops, map[int]any{
			keyName: t.Name, keyKind: classOf(scene, &t), keyTeam: teams[t.Team], keyHealth: t.Health, keyAmmo: t.Ammo,
			keyPosition: triple(t.Pos), keyVelocity: triple(t.Velocity), keyHeading: headingOf(&t), keyCarrying: t.Flag,
		})
	}
	for _, p := range view.Packs {
		packs = append(packs, map[int]any{keyName: p.ID, keyKind: packTypes[p.Kind], keyPosition: triple(p.Pos)})
	}
	return pack(typeFrame, map[int]any{keyTroops: troops, keyPacks: packs})
}

func (Binary) read(in *bufio.Reader) (request, error) {
	var length uint32
	if err := binary.Read(in, binary.BigEndian, &length); err != nil {
		return other, err
	} else if length > maxRequest {
		return other, errors.New("the message is too long")
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(in, text); err != nil {
		return other, err
	}
	// Decoding into a map would make room for as many members as the viewer claims.
	dec, members := msgpack.NewDecoder(bytes.NewReader(text)), map[int]msgpack.RawMessage{}
	count, err := dec.DecodeMapLen()
	for ; count > 0 && err == nil; count-- {
		var key int
		if key, err = dec.DecodeInt(); err == nil {
			members[key], err = dec.DecodeRaw()
		}
	}
	if err != nil {
		return other, err
	}
	is := func(key, want int) bool {
		var n int
		return msgpack.Unmarshal(members[key], &n) == nil && n == want
	}
	switch {
	case is(keyType, typeMap):
		return askMap, nil
	case is(keyType, typeControl) && is(keyBody, bodyReady):
		return ready, nil
	case is(keyType, typeControl) && is(keyBody, bodyQuit):
		return quit, nil
	}
	return other, nil
}
