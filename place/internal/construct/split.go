package construct

import "github.com/placespan/placespan/place/internal/model"

// spareRoom is how much more room than needed the processors in use should have.
const spareRoom = 1.03

// sizes returns each module's share of the total demand, averaged over the resources.
func sizes(m *model.Model) []float64 {
	sizes := make([]float64, m.Modules())
	for r, total := range totalDemand(m) {
		for i := range sizes {
			sizes[i] += float64(m.Demand(i, 0)[r]) / total / float64(m.Resources)
		}
	}
	return sizes
}

func totalDemand(m *model.Model) []float64 {
	totals := make([]float64, m.Resources)
	for r := range totals {
		for i := range m.Modules() {
			totals[r] += float64(float64(m.Demand(i, 0)[r]) * float64(m.Replicas(i)))
		}
		totals[r] = max(totals[r], 1)
	}
	return totals
}

// splitter halves the graph and the processors side by side, so that modules
// near in the graph get processors near in number. Each half of the graph is
// grown breadth first from a far corner.
type splitter struct {
	*model.Model
	size []float64
	// room[k] is the share of the demand that the processors before k can hold.
	room []float64
	// part is each module's first processor, of the range that it is still to be divided over.
	part    []int32
	visited []int32 // by module, the last walk that reached it
	walks   int32
	queue   []int32
}

// split returns a processor for each module of a model without replicas.
func split(m *model.Model) []int32 {
	s := splitter{
		Model: m, size: sizes(m), room: []float64{0},
		part: make([]int32, m.Modules()), visited: make([]int32, m.Modules()), queue: make([]int32, 0, m.Modules()),
	}
	totals := totalDemand(m)
	for k := 0; k < m.Processors && (k == 0 || s.room[k] < spareRoom); k++ {
		share := spareRoom
		for r, room := range m.Room(k) {
			share = min(share, float64(room)/totals[r])
		}
		s.room = append(s.room, s.room[k]+share)
	}
	// Nearly all the processors are better used in full, as their halves follow the network's.
	if used := len(s.room) - 1; used < m.Processors && 8*used >= 7*m.Processors {
		for k := used; k < m.Processors; k++ {
			s.room = append(s.room, s.room[k]+s.room[used]/float64(used))
		}
	}
	modules := make([]int32, m.Modules())
	for i := range modules {
		modules[i] = int32(i)
	}
	s.divide(modules, 0, len(s.room)-1)
	return s.part
}

// divide spreads modules over the processors from low up to high.
func (s *splitter) divide(modules []int32, low, high int) {
	if high-low < 2 || len(modules) == 0 {
		return
	}
	s.walk(modules, modules[0])
	s.walk(modules, modules[len(modules)-1])
	middle, total := low+firstPart(high-low), 0.0
	for _, i := range modules {
		total += s.size[i]
	}
	wanted, cut := total*(s.room[middle]-s.room[low])/(s.room[high]-s.room[low]), 0
	for ; cut < len(modules) && 2*wanted > s.size[modules[cut]]; cut++ {
		wanted -= s.size[modules[cut]]
	}
	for _, i := range modules[cut:] {
		s.part[i] = int32(middle)
	}
	s.divide(modules[:cut], low, middle)
	s.divide(modules[cut:], middle, high)
}

// firstPart returns about half of count processors, cut where a regular network
// is likely to have a seam: 96, as in 3 racks of 32, part as 32 and 64.
func firstPart(count int) int {
	for _, groups := range []int{7, 5, 3} {
		if count%groups == 0 {
			return count / groups * (groups / 2)
		}
	}
	return count / 2
}

// walk reorders the modules of one part breadth first from a root.
func (s *splitter) walk(modules []int32, root int32) {
	s.walks++
	part, queue, unreached := s.part[root], s.queue[:1], modules
	s.visited[root], queue[0] = s.walks, root
	for head := 0; len(queue) < len(modules); head++ {
		for ; head == len(queue); unreached = unreached[1:] {
			if i := unreached[0]; s.visited[i] != s.walks {
				s.visited[i], queue = s.walks, append(queue, i)
			}
		}
		for _, j := range s.Neighbours(int(queue[head])) {
			if s.visited[j] != s.walks && s.part[j] == part {
				s.visited[j], queue = s.walks, append(queue, j)
			}
		}
	}
	copy(modules, queue)
}
