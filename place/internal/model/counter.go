package model

// maxDenseCounts limits a counter's array to 16 MiB of replicas, or 32 MiB of volumes.
const maxDenseCounts = 1 << 22

// counter is a matrix of counts that keeps only those other than 0 if it is large.
type counter[T int32 | int64] struct {
	columns int
	dense   []T
	sparse  []sparseRow[T]
}

func newCounter[T int32 | int64](rows, columns int) counter[T] {
	if rows*columns <= maxDenseCounts {
		return counter[T]{columns: columns, dense: make([]T, rows*columns)}
	}
	return counter[T]{sparse: make([]sparseRow[T], rows)}
}

func (c *counter[T]) at(row, column int) int64 {
	if c.sparse == nil {
		return int64(c.dense[row*c.columns+column])
	}
	return int64(c.sparse[row].at(int32(column)))
}

// add changes a count, and returns it as it was before.
func (c *counter[T]) add(row, column int, by int64) (before int64) {
	if c.sparse != nil {
		return int64(c.sparse[row].add(int32(column), T(by)))
	}
	count := &c.dense[row*c.columns+column]
	*count += T(by)
	return int64(*count) - by
}

// sparseRow is a hash table with linear probing. A move looks at a few rows many
// times, so they stay in the cache, where one map for all rows would miss it on each look.
type sparseRow[T int32 | int64] struct {
	entries []entry[T] // a power of two of them, at most half in use
	used    int
}

// An entry is free if its count is 0.
type entry[T int32 | int64] struct {
	column int32
	count  T
}

func (r *sparseRow[T]) home(column int32) int {
	const golden = 0x9E3779B9
	return int(uint64(uint32(column)*golden) * uint64(len(r.entries)) >> 32)
}

// find returns the column's entry, or the free one that it would take.
func (r *sparseRow[T]) find(column int32) int {
	i := r.home(column)
	for r.entries[i].count != 0 && r.entries[i].column != column {
		i = (i + 1) & (len(r.entries) - 1)
	}
	return i
}

func (r *sparseRow[T]) at(column int32) T {
	if r.used == 0 {
		return 0
	}
	return r.entries[r.find(column)].count
}

func (r *sparseRow[T]) add(column int32, by T) (before T) {
	if 2*r.used >= len(r.entries) {
		r.grow()
	}
	i := r.find(column)
	before = r.entries[i].count
	r.entries[i] = entry[T]{column, before + by}
	if before == 0 {
		r.used++
	}
	if before+by == 0 {
		r.used--
		r.closeGap(i)
	}
	return before
}

func (r *sparseRow[T]) grow() {
	old := r.entries
	r.entries = make([]entry[T], max(2*len(old), 4))
	for _, c := range old {
		if c.count != 0 {
			r.entries[r.find(c.column)] = c
		}
	}
}

// closeGap moves back the entries that a free one would part from their homes.
func (r *sparseRow[T]) closeGap(gap int) {
	mask := len(r.entries) - 1
	for i := (gap + 1) & mask; r.entries[i].count != 0; i = (i + 1) & mask {
		if (i-r.home(r.entries[i].column))&mask >= (i-gap)&mask {
			r.entries[gap], r.entries[i], gap = r.entries[i], entry[T]{}, i
		}
	}
}
