package study

import (
	"github.com/drillhall/drillhall/internal/form"
)

// An outline is a list of steps or sessions with its repeats and orders not
// written out, since they could come to any number.
type outline[T any] []run[T]

// A run is an item or a group, repeated.
type run[T any] struct {
	repeat   int
	item     *T
	group    outline[T]
	balanced bool // the group's runs are taken in each order of a Latin square
}

// length returns the number of items when written out, or one more than
// maxSteps if there are too many.
func (o outline[T]) length() int {
	total := 0
	for _, r := range o {
		each := 1
		if r.item == nil {
			each = r.group.length()
		}
		total = min(total+r.repeat*each, maxSteps+1)
	}
	return total
}

// orders returns how many it takes to use all the rows of every square equally.
func (o outline[T]) orders() int {
	orders := 1
	for _, r := range o {
		if r.balanced {
			orders = lcm(orders, squareRows(len(r.group)))
		}
		orders = lcm(orders, r.group.orders())
	}
	return orders
}

// writeOut appends the items as they are played in one order, counted from 0.
func (o outline[T]) writeOut(items []*T, order int) []*T {
	for _, r := range o {
		group := r.group
		if r.balanced {
			group = nil
			for _, i := range squareRow(len(r.group), order) {
				group = append(group, r.group[i])
			}
		}
		for range r.repeat {
			if r.item != nil {
				items = append(items, r.item)
			}
			items = group.writeOut(items, order)
		}
	}
	return items
}

// squareRows returns the height of a Williams design for n things, in which
// each comes equally often in each place, and after each other.
func squareRows(n int) int { return n * (1 + n%2) }

// squareRow returns row k of that design, going round as often as need be. The
// first row is 0, 1, n-1, 2, n-2 and so on, and each adds one to the last. An odd
// n takes these rows and then their mirror images.
func squareRow(n, k int) []int {
	k %= squareRows(n)
	row := make([]int, n)
	for place := range row {
		i := place
		if k >= n {
			i = n - 1 - place
		}
		first := (i + 1) / 2
		if i%2 == 0 {
			first = n - i/2
		}
		row[place] = (first + k) % n
	}
	return row
}

func lcm(a, b int) int {
	multiple := a
	for multiple%b != 0 {
		multiple += a
	}
	return multiple
}

func (c *checker) repeat(n *form.Node) int {
	times := c.Count(n, maxSteps)
	c.miscounted = c.miscounted || n != nil && times == 1 && n.Text != "1"
	return times
}

// canBalance reports whether n is a list that a square can be made for.
func (c *checker) canBalance(n *form.Node) bool {
	if n.Shape != form.List || len(n.Items) == 0 {
		return false // for the list's reader to refuse
	}
	if len(n.Items) < 2 || len(n.Items) > maxBalanced {
		c.Errorf(n.Pos, "counterbalance takes from 2 to %d items, not %d", maxBalanced, len(n.Items))
		return false
	}
	return true
}
