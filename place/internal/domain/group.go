package domain

// Group is a set of processors: a single one, or smaller groups in a layout.
type Group struct {
	// Processors holds those of the first part, then those of the second, and so on.
	Processors []int32
	// Parts and Layout are nil for a single processor.
	Parts  []Group
	Layout *Layout
}

// Hierarchy returns the groups of nested levels. Each level, from the widest,
// gives a number to every processor; those that agree in it stay together.
func Hierarchy(processors int, levels [][]int) *Group {
	root := nest(Sequence(processors), levels)
	return &root
}

func nest(processors []int32, levels [][]int) Group {
	if len(levels) == 0 || len(processors) == 1 {
		return flat(processors, Even(len(processors)))
	}
	var sets [][]int32
	index := map[int]int{}
	for _, k := range processors {
		i, known := index[levels[0][k]]
		if !known {
			i, sets = len(sets), append(sets, nil)
			index[levels[0][k]] = i
		}
		sets[i] = append(sets[i], k)
	}
	if len(sets) == 1 {
		return nest(processors, levels[1:])
	}
	group := Group{Layout: Even(len(sets))}
	for _, set := range sets {
		part := nest(set, levels[1:])
		group.Parts, group.Processors = append(group.Parts, part), append(group.Processors, part.Processors...)
	}
	return group
}

// flat returns a group whose parts are single processors.
func flat(processors []int32, layout *Layout) Group {
	if len(processors) == 1 {
		return Group{Processors: processors}
	}
	group := Group{Processors: processors, Layout: layout, Parts: make([]Group, len(processors))}
	for i := range processors {
		group.Parts[i].Processors = processors[i : i+1]
	}
	return group
}

// Sequence returns the numbers from 0 up to count.
func Sequence(count int) []int32 {
	numbers := make([]int32, count)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}
