// Package dmath is arithmetic that gives equal bits on every processor.
//
// Two things make ordinary Go differ between amd64 and arm64. The compiler may
// fuse x*y + z into one instruction that rounds once instead of twice, and the
// transcendental functions of package math have different implementations. So
// code that affects a game's state keeps to three rules:
//
//   - Wrap every product of floats in float64(…), which forbids fusing, or use
//     the methods of [Vec], which do so.
//   - From package math use only what is exact: Abs, Sqrt, Floor, Ceil, Round,
//     Mod and Copysign. Take angles from this package.
//   - Bound a float before converting it to an integer.
//
// Angles are in degrees. Zero points along x, and 90 along y.
package dmath

import "math"

// Dir returns the unit vector at an angle. It is exact at right angles.
func Dir(degrees float64) Vec {
	quarters := math.Floor(degrees/90 + 0.5)
	x := float64((degrees - float64(quarters*90)) * (math.Pi / 180)) // within ±π/4
	xx := float64(x * x)
	sin := float64(x * horner(xx, sinSeries[:]))
	cos := horner(xx, cosSeries[:])
	// Subtracting from zero, unlike negating, never makes a negative zero.
	switch quarters - float64(4*math.Floor(float64(quarters/4))) {
	case 0:
		return Vec{cos, sin}
	case 1:
		return Vec{0 - sin, cos}
	case 2:
		return Vec{0 - cos, 0 - sin}
	default:
		return Vec{sin, 0 - cos}
	}
}

// Angle returns the direction of v in [0, 360), and 0 for the zero vector.
// It is exact along the axes and diagonals.
func (v Vec) Angle() float64 {
	x, y := math.Abs(v.X), math.Abs(v.Y)
	var a float64
	switch {
	case y == 0:
	case y <= x:
		a = atan(y / x)
	default:
		a = 90 - atan(x/y)
	}
	if v.X < 0 {
		a = 180 - a
	}
	if v.Y < 0 {
		a = 360 - a
	}
	if a == 360 {
		return 0
	}
	return a
}

// atan returns the arctangent of t in [0, 1], as that of the nearest eighth
// plus that of a remainder small enough for a short series.
func atan(t float64) float64 {
	k := int(float64(t*8) + 0.5)
	c := float64(float64(k) / 8)
	u := (t - c) / (1 + float64(t*c))
	radians := float64(u * horner(float64(u*u), atanSeries[:]))
	return atanEighths[k] + float64(radians*(180/math.Pi))
}

// Normal returns the same direction in [0, 360).
func Normal(degrees float64) float64 {
	degrees -= float64(360 * math.Floor(degrees/360))
	if degrees < 0 || degrees >= 360 { // by rounding, next to a whole turn
		return 0
	}
	return degrees
}

// Turn returns the shortest rotation between two directions, in [-180, 180).
func Turn(from, to float64) float64 { return Normal(to-from+180) - 180 }

// Round returns the nearest multiple of 1/parts, which is short to write in a
// recording. It never gives a negative zero.
func Round(x, parts float64) float64 { return float64(math.Round(float64(x*parts))/parts) + 0 }

// OneIf returns 1 for true, and 0 for false.
func OneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// horner evaluates the polynomial with the given coefficients, highest first.
func horner(x float64, coefficients []float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}

// Taylor series in x², for sin(x)/x, cos(x) and atan(x)/x.
var (
	sinSeries  = [...]float64{-1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1}
	cosSeries  = [...]float64{1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1}
	atanSeries = [...]float64{1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1}
)

// atanEighths[k] is the arctangent of k/8.
var atanEighths = [...]float64{
	0, 7.125016348901798, 14.036243467926479, 20.556045219583467, 26.56505117707799,
	32.005383208083494, 36.86989764584402, 41.18592516570965, 45,
}
