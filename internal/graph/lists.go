// Package graph holds sparse graphs in flat arrays.
package graph

import "iter"

// Lists holds one list of items for each vertex.
type Lists[T any] struct {
	offsets []int32
	items   []T
}

// NewLists returns lists with room for so many vertices and items, to be filled
// vertex by vertex with [Lists.Append] and [Lists.Close].
func NewLists[T any](vertices, items int) Lists[T] {
	return Lists[T]{offsets: make([]int32, 1, vertices+1), items: make([]T, 0, items)}
}

// Append adds an item to the open list.
func (l *Lists[T]) Append(item T) { l.items = append(l.items, item) }

// Close ends the open list, and opens that of the next vertex.
func (l *Lists[T]) Close() { l.offsets = append(l.offsets, int32(len(l.items))) }

// Group collects the items of each vertex, in the order given. It reads pairs twice.
func Group[T any](vertices int, pairs iter.Seq2[int32, T]) Lists[T] {
	next := make([]int32, vertices+2)
	for v := range pairs {
		next[v+2]++
	}
	for v := range vertices {
		next[v+2] += next[v+1]
	}
	items := make([]T, next[vertices+1])
	for v, item := range pairs {
		items[next[v+1]] = item
		next[v+1]++
	}
	return Lists[T]{offsets: next[:vertices+1], items: items}
}

// Of returns the list of a vertex.
func (l *Lists[T]) Of(v int32) []T { return l.items[l.offsets[v]:l.offsets[v+1]] }

// Items returns all lists, end to end.
func (l *Lists[T]) Items() []T { return l.items }

// Vertices returns the number of lists.
func (l *Lists[T]) Vertices() int32 { return int32(len(l.offsets) - 1) }

// Filter removes, in place, the items for which keep is false. It visits them
// in order, and tells keep where the item will stand in [Lists.Items] if kept.
func (l *Lists[T]) Filter(keep func(v int32, item T, position int32) bool) {
	kept, begin := int32(0), int32(0)
	for v := range l.Vertices() {
		for _, item := range l.items[begin:l.offsets[v+1]] {
			if keep(v, item, kept) {
				l.items[kept] = item
				kept++
			}
		}
		begin, l.offsets[v+1] = l.offsets[v+1], kept
	}
	l.items = l.items[:kept]
}
