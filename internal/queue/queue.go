// Package queue is the priority queue of the games' searches for a way.
package queue

import "container/heap"

// A Queue gives out its least item first.
type Queue[T any] struct{ heap ordered[T] }

// New returns an empty queue. Where less leaves a tie, the order follows from that of
// the calls and from how a heap is arranged, so an order that affects play should leave none.
func New[T any](less func(a, b T) bool) *Queue[T] { return &Queue[T]{ordered[T]{less: less}} }

// Len returns the number of items.
func (q *Queue[T]) Len() int { return q.heap.Len() }

// Add puts an item in.
func (q *Queue[T]) Add(item T) {
	q.heap.items = append(q.heap.items, item)
	heap.Push(&q.heap, nil)
}

// Take removes and returns the least item, of which there must be one.
func (q *Queue[T]) Take() T {
	least := q.heap.items[0]
	heap.Pop(&q.heap)
	return least
}

// ordered implements [heap.Interface]. Its Push and Pop carry no item, which would
// have to be allocated, so Add and Take handle that.
type ordered[T any] struct {
	items []T
	less  func(a, b T) bool
}

func (o *ordered[T]) Len() int           { return len(o.items) }
func (o *ordered[T]) Less(i, j int) bool { return o.less(o.items[i], o.items[j]) }
func (o *ordered[T]) Swap(i, j int)      { o.items[i], o.items[j] = o.items[j], o.items[i] }
func (o *ordered[T]) Push(any)           {}

func (o *ordered[T]) Pop() any {
	o.items = o.items[:len(o.items)-1]
	return nil
}
