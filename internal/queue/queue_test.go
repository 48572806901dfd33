package queue

import (
	"slices"
	"testing"
)

func TestTheLeastComesFirst(t *testing.T) {
	q := New(func(a, b int) bool { return a < b })
	var got []int
	for _, batch := range [][]int{{5, 2, 8, 2}, {9, 1}, {7}} {
		for _, n := range batch {
			q.Add(n)
		}
		got = append(got, q.Take())
	}
	for q.Len() > 0 {
		got = append(got, q.Take())
	}
	if want := []int{2, 1, 2, 5, 7, 8, 9}; !slices.Equal(got, want) {
		t.Errorf("took %v, want %v", got, want)
	}
}
