package model

import "slices"

// Root is the parent of a module that has none.
const Root = -1

// Forest is the modules of a graph without cycles, rooted.
type Forest struct {
	// Order lists every module after its parent.
	Order  []int32
	Parent []int32
}

// Forest returns the graph as a forest, or nil if it has a cycle or replicas.
func (m *Model) Forest() *Forest {
	if m.Units() != m.Modules() || m.Arcs() >= 2*m.Modules() {
		return nil
	}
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
				} else if j != f.Parent[i] {
					return nil
				}
			}
		}
	}
	return f
}
