package native

import (
	"sync/atomic"

	"github.com/placespan/placespan/format/internal/source"
)

const (
	// maxExpanded limits the values that maps by processor, single times and
	// counts stand for, which a small file could make huge. It is 1 GiB of them.
	maxExpanded = 1 << 27
	// trustedValues, and one for each byte of the file, are made before all have been counted.
	trustedValues = 1 << 22
)

// expansion counts, for all goroutines, the values that short forms stand for.
// Those past its room are not made.
type expansion struct {
	atomic.Int64
	room int64
}

// expanding reads a file, and reads it again if its short forms need more than
// the trusted room. So too many values are refused before they take the memory.
func expanding[T any](f *source.File, read func(*decoder, *document) T) (T, error) {
	d, doc := outline(f, &expansion{room: trustedValues + int64(len(f.Text))})
	found := read(d, doc)
	if count := d.expanded.Load(); d.expanded.room < count && count <= maxExpanded {
		d, doc = outline(f, &expansion{room: maxExpanded})
		found = read(d, doc)
	}
	return found, d.Err
}

// expand reports whether to make count more values.
func (d *decoder) expand(count int) bool {
	total := d.expanded.Add(int64(count))
	if total > maxExpanded {
		d.Failf(d.Offset(), "values by processor expand past the limit of %d; give single values where they do not differ", maxExpanded)
	}
	return d.Err == nil && total <= d.expanded.room
}
