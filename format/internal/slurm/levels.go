package slurm

import "github.com/placespan/placespan/format/internal/source"

// blockLevels joins blocks into the larger sizes in the order of the file, as Slurm does.
func (t *topology) blockLevels(homes []int) [][]string {
	var levels [][]string
	for _, span := range append([]int{1}, t.spans...) {
		level := make([]string, len(homes))
		for host, block := range homes {
			level[host] = t.names.Name(block / span * span)
		}
		levels = append(levels, level)
	}
	return levels
}

// switchLevels gives each host, at each height, its highest switch that is no
// higher, so that branches may differ in depth. Of several parents the first counts.
func (t *topology) switchLevels(homes []int) ([][]string, error) {
	parent, children := make([]int, len(t.groups)), make([][]int, len(t.groups))
	for s := range parent {
		parent[s] = s
	}
	for s, g := range t.groups {
		for _, name := range g.switches {
			child, found := t.names.Find(name)
			if !found {
				return nil, t.file.Errorf(g.offset, "in Switches: %s", t.names.Unknown(name))
			}
			if children[s] = append(children[s], child); parent[child] == child {
				parent[child] = s
			}
		}
	}
	heights, top, err := t.heights(children)
	if err != nil {
		return nil, err
	}
	levels := make([][]string, top+1)
	for height := range levels {
		for _, s := range homes {
			for parent[s] != s && heights[parent[s]] <= height {
				s = parent[s]
			}
			levels[height] = append(levels[height], t.names.Name(s))
		}
	}
	return levels, nil
}

// heights raises each switch above its children until nothing changes, which a cycle never allows.
func (t *topology) heights(children [][]int) (heights []int, top int, err error) {
	heights = make([]int, len(children))
	for changed := true; changed; {
		changed = false
		for s := range children {
			for _, child := range children[s] {
				if heights[s] <= heights[child] {
					heights[s], changed = heights[child]+1, true
				}
			}
			if top = max(top, heights[s]); top > maxHeight {
				return nil, 0, t.file.Errorf(t.groups[s].offset, "the switches under %s form a cycle, or more than %d levels; list under a switch only those below it",
					source.Quote(t.names.Name(s)), maxHeight)
			}
		}
	}
	return heights, top, nil
}
