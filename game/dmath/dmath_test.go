package dmath

import (
	"encoding/binary"
	"encoding/json"
	"hash/fnv"
	"math"
	"testing"
)

func TestAgreesWithMath(t *testing.T) {
	r := NewRand(1, 0)
	for range 20_000 {
		degrees := 1440*r.Float64() - 720
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if got := Dir(degrees); got.Dist(Vec{cos, sin}) > 4e-15 {
			t.Fatalf("Dir(%v) = %v, want %v", degrees, got, Vec{cos, sin})
		}
		v := Vec{r.Float64() - 0.5, r.Float64() - 0.5}
		want := math.Atan2(v.Y, v.X) * 180 / math.Pi
		if got := v.Angle(); got < 0 || got >= 360 || math.Abs(Turn(got, want)) > 1e-12 {
			t.Fatalf("%v.Angle() = %v, want %v", v, got, want)
		}
	}
}

func TestExactAtRightAngles(t *testing.T) {
	for degrees, v := range map[float64]Vec{0: {1, 0}, 90: {0, 1}, 180: {-1, 0}, 270: {0, -1}} {
		if Dir(degrees) != v || Dir(degrees-360) != v || v.Angle() != degrees {
			t.Errorf("Dir(%v) = %v, and back %v", degrees, Dir(degrees), v.Angle())
		}
	}
	if a := (Vec{-3, 3}).Angle(); a != 135 {
		t.Errorf("a diagonal has the angle %v", a)
	}
	if a, n := (Vec{1, -1e-300}).Angle(), Normal(-1e-300); a != 0 || n != 0 {
		t.Errorf("just short of a whole turn gives %v and %v", a, n)
	}
}

// Every recording depends on these bits. CI also runs this on arm64.
func TestBitsNeverChange(t *testing.T) {
	r, sum := NewRand(2026, 1), fnv.New64()
	for range 20_000 {
		v := Dir(r.Float64() * 360).Scale(r.Float64()).Add(Vec{r.Float64(), float64(r.IntN(9))})
		for _, x := range []float64{v.X, v.Y, v.Angle(), v.Len(), v.Cross(v.WithLen(3)), Turn(v.X, v.Y)} {
			sum.Write(binary.BigEndian.AppendUint64(nil, math.Float64bits(x)))
		}
	}
	if got := sum.Sum64(); got != 0x43b032b7c47dc6c2 {
		t.Errorf("digest = %#x", got)
	}
}

func TestRandIsSavedWhole(t *testing.T) {
	r := NewRand(0, 0)
	r.Float64()
	saved, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	var restored Rand
	if err := json.Unmarshal(saved, &restored); err != nil || restored.Float64() != r.Float64() {
		t.Errorf("a restored generator draws differently: %v", err)
	}
	if a, b, c := NewRand(0, 0), NewRand(0, 1), NewRand(1, 0); a == b || a == c || b == c {
		t.Error("seeds and streams are not distinct")
	}
}
