package native

import (
	"math"
	"slices"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/solve"
)

// maxSharedDemands stops the search for repeats where demands all differ.
const maxSharedDemands = 4096

// omitted marks a processor that a map leaves out. No value that is read is negative.
const omitted = -1

// byProcessor reads a list in processor order, or a map by processor name. If
// there are no processors yet, a list may have any length.
func byProcessor[V any](d *decoder, missing V, read func() V) []V {
	start, count := d.Mark(), d.processors.Len()
	if d.Peek() == '{' {
		return byProcessorName(d, missing, read)
	}
	values := make([]V, 0, count)
	for more := d.Open(jsonscan.List); more; more = d.Next(jsonscan.List) {
		values = append(values, read())
	}
	if len(values) != count && count > 0 || len(values) == 0 {
		d.Failf(start.Offset, "%s has %s for %s; give one for each",
			start.Key, source.Count(len(values), "value"), source.Count(count, "processor"))
	}
	return values
}

func byProcessorName[V any](d *decoder, missing V, read func() V) []V {
	start := d.Mark()
	if !d.expand(d.processors.Len()) {
		d.Skip()
		return nil
	}
	values, given := slices.Repeat([]V{missing}, d.processors.Len()), make([]bool, d.processors.Len())
	for more := d.Open(jsonscan.Map); more; more = d.Next(jsonscan.Map) {
		at := d.Offset()
		name := d.Key()
		k := d.Resolve(d.processors, name, at)
		if d.Err != nil {
			return nil
		}
		if given[k] {
			d.FailRepeatedKey(name, at)
		}
		d.Seek(jsonscan.Mark{Offset: d.Offset(), Key: start.Key})
		values[k], given[k] = read(), true
	}
	if !slices.Contains(given, true) {
		d.Failf(start.Offset, "%s names no processor; give at least one", start.Key)
	}
	return values
}

// single reports whether the next value is neither a list nor a map.
func (d *decoder) single() bool { return d.Peek() != '[' && d.Peek() != '{' }

// matrix reads a value for each pair of processors. Maps may leave out the
// diagonal, which is then 0.
func (d *decoder) matrix() [][]float64 {
	start := d.Mark()
	d.Fail(d.File.Within(start.Offset, d.processors.Len(), solve.MaxTabulatedProcessors, "processors with a matrix"))
	rows := byProcessor(d, nil, func() []float64 { return byProcessor(d, omitted, d.amount) })
	for from := 0; from < len(rows) && d.Err == nil; from++ {
		row := rows[from]
		if from < len(row) && row[from] == omitted {
			row[from] = 0
		}
		if row == nil {
			d.Failf(start.Offset, "%s has no row for %q; add it", start.Key, d.processors.Name(from))
		} else if to := slices.Index(row, omitted); to >= 0 {
			d.Failf(start.Offset, "%s has no value from %q to %q; add it", start.Key, d.processors.Name(from), d.processors.Name(to))
		}
	}
	return rows
}

// references reads one name or a list of them, which may not be empty.
func (d *decoder) references(index *names.Index) []int {
	if d.single() {
		return []int{d.Reference(index)}
	}
	start := d.Mark()
	numbers := jsonscan.ReadSlice(d.Cursor, func() int { return d.Reference(index) })
	if len(numbers) == 0 {
		d.Failf(start.Offset, "%s is empty; list at least one name, or leave the key out", start.Key)
	}
	return numbers
}

// shared reads a map, or returns the one that was read before from the same text.
func shared[M ~map[string]V, V any](d *decoder, known *map[string]M, read func() V) M {
	if len(*known) >= maxSharedDemands {
		return jsonscan.ReadMap(d.Cursor, read)
	}
	start, unusable := d.Mark(), d.Unusable.Count
	text := d.Raw()
	if values, found := (*known)[text]; found {
		return values
	}
	d.Seek(start)
	values := jsonscan.ReadMap(d.Cursor, read)
	if *known == nil {
		*known = map[string]M{}
	}
	if d.Unusable.Count == unusable {
		(*known)[text] = values
	}
	return values
}

func (d *decoder) count() int { return d.Whole(0, math.MaxInt32) }
