package results

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// An Estimate is a mean across units, with Student's 95% interval. One unit
// gives only a mean.
type Estimate struct {
	N    int      `json:"n"`
	Mean float64  `json:"mean"`
	SD   *float64 `json:"sd,omitempty"`
	Low  *float64 `json:"low,omitempty"`
	High *float64 `json:"high,omitempty"`
}

// An estimator remembers the critical value for each n, since they are slow to find.
type estimator map[int]float64

// estimate takes at least one value.
func (critical estimator) estimate(values []float64) Estimate {
	n := len(values)
	e := Estimate{N: n, Mean: stat.Mean(values, nil)}
	if n == 1 {
		return e
	}
	if critical[n] == 0 {
		critical[n] = distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)}.Quantile(0.975)
	}
	sd := math.Sqrt(max(stat.Variance(values, nil), 0)) // rounding can take that of equal values below zero
	half := critical[n] * stat.StdErr(sd, float64(n))
	e.SD, e.Low, e.High = &sd, new(e.Mean-half), new(e.Mean+half)
	return e
}

// A Spread sums up some times, in milliseconds.
type Spread struct {
	N         int     `json:"n"`
	AboveZero int     `json:"above_zero"`
	Median    float64 `json:"median"`
	P95       float64 `json:"p95"`
	Max       float64 `json:"max"`
}

// spreadOf sorts its argument, which has at least one value.
func spreadOf(values []float64) Spread {
	slices.Sort(values)
	s := Spread{N: len(values), Median: quantile(values, 0.5), P95: quantile(values, 0.95), Max: quantile(values, 1)}
	if i := slices.IndexFunc(values, func(v float64) bool { return v > 0 }); i >= 0 {
		s.AboveZero = len(values) - i
	}
	return s
}

// quantile is the default of R and NumPy (Hyndman and Fan's type 7), which gonum lacks.
func quantile(sorted []float64, p float64) float64 {
	whole, part := math.Modf(p * float64(len(sorted)-1))
	below, above := sorted[int(whole)], sorted[min(int(whole)+1, len(sorted)-1)]
	return below + part*(above-below)
}
