package bound

import (
	"slices"

	"github.com/placespan/placespan/place/internal/model"
)

// Kind is units that nothing tells apart. They are placed in order.
type Kind struct {
	// Index is its place among the node's kinds.
	Index  int
	Units  []int32
	Placed int
	// Open lists the processors that further units may take.
	Open []int32

	module int // any of the units' modules
	first  int // the cell of Open[0]
}

// Left returns how many units are unplaced.
func (k *Kind) Left() int { return len(k.Units) - k.Placed }

// Next returns the unit to be placed next.
func (k *Kind) Next() int { return int(k.Units[k.Placed]) }

// Node is a partial placement, and the choices that remain. A cell is a kind
// with one of its open processors; cells are numbered in the order of both.
type Node struct {
	*model.State
	Kinds []Kind
	// Held counts the units on each processor.
	Held []int

	cells int
	left  []int // by module, the unplaced units
}

// newNode returns the root, with a kind for each group of modules.
func newNode(m *model.Model, groups [][]int32) *Node {
	n := &Node{State: model.NewState(m), Kinds: make([]Kind, len(groups)), Held: make([]int, m.Processors), left: make([]int, m.Modules())}
	for c, modules := range groups {
		kind := &n.Kinds[c]
		kind.Index, kind.module = c, int(modules[0])
		for _, i := range modules {
			n.left[i] = m.Replicas(int(i))
			for unit := m.First[i]; unit < m.First[i+1]; unit++ {
				kind.Units = append(kind.Units, unit)
			}
		}
		for k := range m.Processors {
			if m.Admits(kind.module, k) {
				kind.Open = append(kind.Open, int32(k))
			}
		}
	}
	n.number()
	return n
}

// fresh returns a node of the same kinds, with nothing placed and nothing open.
func (n *Node) fresh() *Node {
	f := &Node{State: model.NewState(n.Model), Kinds: make([]Kind, len(n.Kinds)), Held: make([]int, n.Processors), left: make([]int, n.Modules())}
	for c, kind := range n.Kinds {
		f.Kinds[c] = Kind{Index: c, Units: kind.Units, module: kind.module}
	}
	for i := range f.left {
		f.left[i] = n.Replicas(i)
	}
	return f
}

func singly(m *model.Model) [][]int32 {
	groups := make([][]int32, m.Modules())
	for i := range groups {
		groups[i] = []int32{int32(i)}
	}
	return groups
}

// Place puts a kind's next unit on processor k.
func (n *Node) Place(kind *Kind, k int) {
	n.left[n.ModuleOf(kind.Next())]--
	n.Shift(kind.Next(), k)
	kind.Placed++
	n.Held[k]++
}

// Lift takes back a kind's last unit.
func (n *Node) Lift(kind *Kind) {
	kind.Placed--
	n.Held[n.At[kind.Next()]]--
	n.Shift(kind.Next(), model.Unplaced)
	n.left[n.ModuleOf(kind.Next())]++
}

// Opening returns the price that one more unit on processor k would bring.
func (n *Node) Opening(k int) float64 {
	if n.Prices == nil || n.Held[k] > 0 {
		return 0
	}
	return float64(n.Prices[k])
}

// Stranded reports whether some unit has nowhere to go.
func (n *Node) Stranded() bool {
	return slices.ContainsFunc(n.Kinds, func(kind Kind) bool { return kind.Left() > 0 && len(kind.Open) == 0 })
}

func (n *Node) number() {
	n.cells = 0
	for c := range n.Kinds {
		n.Kinds[c].first = n.cells
		n.cells += len(n.Kinds[c].Open)
	}
}

// row returns a kind's part of values that are kept by cell.
func (k *Kind) row(values []float64) []float64 { return values[k.first:][:len(k.Open)] }

// resized returns so many values, whatever they are, in the old ones' memory if it suffices.
func resized[T any](values []T, size int) []T { return slices.Grow(values[:0], size)[:size] }

// lower takes the least of the values from each, and returns it.
func lower[T float32 | float64](values []T) T {
	least := values[0]
	for _, v := range values {
		if v < least {
			least = v
		}
	}
	for i := range values {
		values[i] -= least
	}
	return least
}
