package model

import "slices"

// Root is the parent of a module that has none.
const Root = -1

// Forest is a rooted forest that spans the graph.
type Forest struct {
	// Order lists every module after its parent.
	Order  []int32
	Parent []int32
	// Chords lists the pairs of neighbours that the forest leaves out.
	Chords [][2]int32
}

// Forest spans a graph without replicas, breadth first.
func (m *Model) Forest() *Forest {
	const unreached = -2
	f := &Forest{Parent: slices.Repeat([]int32{unreached}, m.Modules())}
	for root := range f.Parent {
		if f.Parent[root] != unreached {
			continue
		}
		f.Parent[root], f.Order = Root, append(f.Order, int32(root))
		for next := len(f.Order) - 1; next < len(f.Order); next++ {
			i := f.Order[next]
			for _, j := range m.Neighbours(int(i)) {
				if f.Parent[j] == unreached {
					f.Parent[j], f.Order = i, append(f.Order, j)
				} else if j != f.Parent[i] && i < j {
					f.Chords = append(f.Chords, [2]int32{i, j})
				}
			}
		}
	}
	return f
}
