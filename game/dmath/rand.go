package dmath

import (
	"encoding/base64"
	"math/bits"
	"math/rand/v2"
)

// A Rand is a random generator that is saved with the state that holds it.
// It is a plain value: a copy goes on to draw the same numbers.
type Rand struct{ pcg rand.PCG }

// NewRand returns one of the independent streams of a seed. Giving each source
// of chance its own stream keeps one from shifting another's draws.
func NewRand(seed, stream uint64) Rand {
	return Rand{*rand.NewPCG(mix(seed), mix(mix(seed)+stream))}
}

// mix is the SplitMix64 step, which spreads neighbouring seeds far apart.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 { return float64(float64(r.pcg.Uint64()>>11) / (1 << 53)) }

// IntN returns an integer in [0, n), where n is positive.
func (r *Rand) IntN(n int) int {
	high, _ := bits.Mul64(r.pcg.Uint64(), uint64(n))
	return int(high)
}

// Chance returns true with probability p.
func (r *Rand) Chance(p float64) bool { return r.Float64() < p }

// Shuffle puts s in a random order.
func Shuffle[T any](r *Rand, s []T) {
	for i := len(s) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		s[i], s[j] = s[j], s[i]
	}
}

// MarshalText implements [encoding.TextMarshaler].
func (r Rand) MarshalText() ([]byte, error) {
	b, err := r.pcg.MarshalBinary()
	return base64.RawURLEncoding.AppendEncode(nil, b), err
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (r *Rand) UnmarshalText(text []byte) error {
	b, err := base64.RawURLEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	return r.pcg.UnmarshalBinary(b)
}
