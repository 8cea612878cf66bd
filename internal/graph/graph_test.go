package graph

import (
	"slices"
	"testing"
)

func listsOf(vertices int, edges ...[2]int32) *Lists[int32] {
	before := Group(vertices, func(yield func(int32, int32) bool) {
		for _, edge := range edges {
			yield(edge[1], edge[0])
		}
	})
	return &before
}

func itself(v int32) int32 { return v }

func TestTopological(t *testing.T) {
	order, _ := Topological(listsOf(5, [2]int32{3, 1}, [2]int32{4, 3}, [2]int32{0, 1}), itself)
	if !slices.Equal(order, []int32{0, 4, 3, 1, 2}) {
		t.Errorf("order = %v", order)
	}
	_, cycle := Topological(listsOf(4, [2]int32{1, 0}, [2]int32{1, 2}, [2]int32{2, 3}, [2]int32{3, 1}), itself)
	if !slices.Equal(cycle, []int32{1, 2, 3}) {
		t.Errorf("cycle = %v", cycle)
	}
}

func TestFilter(t *testing.T) {
	lists := listsOf(3, [2]int32{1, 0}, [2]int32{2, 0}, [2]int32{1, 2}, [2]int32{0, 2})
	lists.Filter(func(_, item, _ int32) bool { return item != 1 })
	if !slices.Equal(lists.Of(0), []int32{2}) || len(lists.Of(1)) != 0 || !slices.Equal(lists.Of(2), []int32{0}) {
		t.Errorf("lists = %v", lists)
	}
}

func TestComponents(t *testing.T) {
	c := NewComponents(5)
	c.Join(4, 1)
	c.Join(3, 4)
	if labels, count := c.Labels(); count != 3 || !slices.Equal(labels, []int32{0, 1, 2, 1, 1}) {
		t.Errorf("%d components: %v", count, labels)
	}
}
