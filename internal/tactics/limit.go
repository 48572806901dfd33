package tactics

import "math"

// critical is the 95% point of χ² with one degree of freedom.
const critical = 3.841458820694124

// steepest bounds a curve's slope, in log odds for each obstacle. It matters only
// where all successes lie on one side of all failures.
const steepest = 30

// A level is a player's games with one number of obstacles.
type level struct{ obstacles, won, lost float64 }

// limit fits logit(success) = a − b·obstacles, with b ≥ 0, to two or more levels in
// rising order. It returns where that crosses a half, and a 95% interval by profile
// likelihood, which unlike Wald's survives a player who never or always fails at
// some level. A value beyond the levels is an infinity.
func limit(levels []level) (at, low, high float64) {
	first, last := levels[0].obstacles, levels[len(levels)-1].obstacles

	// The likelihood is concave, so each maximum is the one zero of a slope.
	intercept := func(b float64) float64 {
		return falls(b*first-50, b*last+50, func(a float64) float64 { return slope(levels, a, b, func(float64) float64 { return 1 }) })
	}
	b := falls(0, steepest, func(b float64) float64 {
		return slope(levels, intercept(b), b, func(x float64) float64 { return -x })
	})
	a := intercept(b)
	best := likelihood(levels, a, b)
	plausible := func(crossing float64) float64 { // above 0 within the interval
		b := falls(0, steepest, func(b float64) float64 {
			return slope(levels, b*crossing, b, func(x float64) float64 { return crossing - x })
		})
		return critical - 2*(best-likelihood(levels, b*crossing, b))
	}

	const slack = 1e-9 // for a crossing that is exactly at an end
	if at = a / b; at > last+slack {
		at = math.Inf(1)
	} else if at < first-slack {
		at = math.Inf(-1)
	}
	inside := min(max(at, first), last)
	if plausible(inside) < 0 {
		return at, at, at
	}
	low, high = math.Inf(-1), math.Inf(1)
	if plausible(first) < 0 {
		low = falls(inside, first, plausible)
	}
	if plausible(last) < 0 {
		high = falls(inside, last, plausible)
	}
	return at, low, high
}

// falls returns where f, on the way from one point to another, stops being positive.
func falls(from, to float64, f func(float64) float64) float64 {
	for range 48 {
		if middle := (from + to) / 2; f(middle) > 0 {
			from = middle
		} else {
			to = middle
		}
	}
	return (from + to) / 2
}

func likelihood(levels []level, a, b float64) (log float64) {
	softplus := func(z float64) float64 { return max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) }
	for _, l := range levels {
		z := a - b*l.obstacles
		log -= l.won*softplus(-z) + l.lost*softplus(z)
	}
	return log
}

// slope is that of the likelihood, in a direction that moves each level's log odds by its weight.
func slope(levels []level, a, b float64, weight func(obstacles float64) float64) (sum float64) {
	for _, l := range levels {
		odds := math.Exp(a - b*l.obstacles)
		sum += weight(l.obstacles) * (l.won/(1+odds) - l.lost/(1+1/odds))
	}
	return sum
}
