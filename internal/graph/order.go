package graph

import "slices"

// Topological orders the vertices so that each follows those in its list, and
// otherwise keeps them as numbered. If there is no such order, it returns
// instead a cycle in which each vertex must come before the next.
func Topological[T any](before *Lists[T], vertex func(T) int32) (order, cycle []int32) {
	const unseen, placed = 0, -1
	// While a vertex is on the path, this is 1 + the number of its items visited.
	state := make([]int32, before.Vertices())
	order = make([]int32, 0, len(state))
	var path []int32
	for root := range before.Vertices() {
		if state[root] == unseen {
			path, state[root] = append(path, root), 1
		}
		for len(path) > 0 {
			v := path[len(path)-1]
			waiting := before.Of(v)[state[v]-1:]
			skipped := slices.IndexFunc(waiting, func(item T) bool { return state[vertex(item)] != placed })
			if skipped < 0 {
				order, path, state[v] = append(order, v), path[:len(path)-1], placed
				continue
			}
			u := vertex(waiting[skipped])
			if state[u] != unseen {
				cycle = path[slices.Index(path, u):]
				slices.Reverse(cycle[1:])
				return nil, cycle
			}
			state[v] += int32(skipped) + 1
			path, state[u] = append(path, u), 1
		}
	}
	return order, nil
}

// Components is a partition of vertices that grows coarser by [Components.Join].
type Components []int32

// NewComponents returns count vertices, each on its own.
func NewComponents(count int) Components {
	parents := make(Components, count)
	for v := range parents {
		parents[v] = int32(v)
	}
	return parents
}

// Find returns the lowest vertex of v's component.
func (c Components) Find(v int32) int32 {
	for c[v] != v {
		c[v] = c[c[v]]
		v = c[v]
	}
	return v
}

// Join merges the components of two vertices.
func (c Components) Join(u, v int32) {
	u, v = c.Find(u), c.Find(v)
	c[max(u, v)] = min(u, v)
}

// Labels numbers the components from 0, and returns each vertex's number.
func (c Components) Labels() (labels []int32, count int) {
	labels = make([]int32, len(c))
	for v := range labels {
		if root := c.Find(int32(v)); int(root) < v {
			labels[v] = labels[root]
		} else {
			labels[v] = int32(count)
			count++
		}
	}
	return labels, count
}
