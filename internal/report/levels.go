package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/placespan/placespan/platform"
)

// hierarchy is a platform's processors by level.
type hierarchy struct {
	processors []platform.Processor
	// paths names each processor's group at every level, from the top.
	paths [][]string
	// groups numbers, for each level, every processor's group.
	groups [][]int
	// order lists the processors with each group's side by side.
	order []int
}

func newHierarchy(p *platform.Platform) (*hierarchy, error) {
	routes, err := p.Routes()
	if err != nil {
		return nil, err
	}
	h := &hierarchy{processors: p.Processors, paths: make([][]string, len(p.Processors))}
	for _, level := range p.Network.Levels {
		h.addLevel(func(k int) string {
			return path.Base(level.Label) + " " + cmp.Or(p.Processors[k].Labels[level.Label], "(none)")
		})
	}
	if shape := routes.Shape; len(h.groups) == 0 && shape.Kind == platform.Tree {
		below := len(p.Processors)
		for level, size := range shape.Sizes[:len(shape.Sizes)-1] {
			below /= size
			h.addLevel(func(k int) string { return fmt.Sprint(strings.Repeat("sub", min(level, 1)), "group ", k/below%size) })
		}
	}
	for k := range p.Processors {
		h.order = append(h.order, k)
	}
	for _, groupOf := range slices.Backward(h.groups) {
		slices.SortStableFunc(h.order, func(a, b int) int { return groupOf[a] - groupOf[b] })
	}
	return h, nil
}

func (h *hierarchy) addLevel(name func(k int) string) {
	numbers, groupOf := map[string]int{}, make([]int, len(h.paths))
	for k := range h.paths {
		h.paths[k] = append(h.paths[k], name(k))
		key := strings.Join(h.paths[k], "\x00")
		if _, seen := numbers[key]; !seen {
			numbers[key] = len(numbers)
		}
		groupOf[k] = numbers[key]
	}
	h.groups = append(h.groups, groupOf)
}

// band is one processor, or several neighbours that are shown as one.
type band struct {
	name, group string
	processors  []int
}

// bands divides the processors into at most twice so many bands, and returns the band of each.
// They are grouped by the deepest level whose groups mostly have several bands, and no band spans two groups.
func (h *hierarchy) bands(about int) (bands []band, bandOf []int) {
	size, depth := (len(h.order)+about-1)/about, 0
	for depth < len(h.groups) && 3*size*slices.Max(h.groups[depth]) < 2*len(h.order) {
		depth++
	}
	bandOf = make([]int, len(h.order))
	for _, k := range h.order {
		name, group := h.processors[k].Name, strings.Join(h.paths[k][:depth], " › ")
		if n := len(bands); n == 0 || bands[n-1].group != group || len(bands[n-1].processors) == size {
			bands = append(bands, band{name: name, group: group})
		}
		last := &bands[len(bands)-1]
		if last.processors = append(last.processors, k); len(last.processors) > 1 {
			last.name = fmt.Sprintf("%s +%d", h.processors[last.processors[0]].Name, len(last.processors)-1)
		}
		bandOf[k] = len(bands) - 1
	}
	return bands, bandOf
}
