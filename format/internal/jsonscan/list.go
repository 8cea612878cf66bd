package jsonscan

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/placespan/placespan/format/internal/names"
)

// ReadList reads the entries of an outlined list on all cores. Each goroutine
// calls start once, with a cursor of its own, for the function that reads one
// entry there. The fault left in c is the first in the file.
func ReadList[T any](c *Cursor, list *Outline, limit int, start func(*Cursor) func(*T)) []T {
	if !list.Given() {
		return nil
	}
	c.Seek(list.Mark)
	c.Fail(c.File.Within(list.Offset, list.Len, limit, list.Key))
	if !c.Open(List) {
		return nil
	}
	entries := make([]T, list.Len)
	faults := make([]error, len(list.blocks))
	cursors := make([]*Cursor, min(runtime.GOMAXPROCS(0), len(list.blocks)))
	var taken atomic.Int64
	var group sync.WaitGroup
	for w := range cursors {
		group.Go(func() {
			own := &padded{Cursor: New(c.File)}
			cursors[w] = &own.Cursor
			read := start(&own.Cursor)
			for b := int(taken.Add(1)) - 1; b < len(list.blocks); b = int(taken.Add(1)) - 1 {
				block := entries[b*blockEntries : min((b+1)*blockEntries, len(entries))]
				own.at = list.blocks[b]
				if faults[b] = readBlock(&own.Cursor, list.Key, block, read); faults[b] != nil {
					taken.Store(int64(len(list.blocks)))
				}
			}
		})
	}
	group.Wait()
	for _, fault := range faults {
		c.Fail(fault)
	}
	for _, own := range cursors {
		c.Unusable.Merge(own.Unusable)
	}
	return entries
}

// padded keeps the cursors of two cores off one cache line.
type padded struct {
	Cursor
	_ [128]byte
}

func readBlock[T any](c *Cursor, key string, block []T, read func(*T)) error {
	for i := 0; i < len(block) && c.Err == nil; i++ {
		c.key = key
		read(&block[i])
		c.Next(List)
	}
	return c.Err
}

// IndexNames numbers the entries read from a list, and refuses a name that stands twice.
func IndexNames[T any](c *Cursor, list *Outline, thing string, entries []T, name func(*T) string) *names.Index {
	index := names.New(thing, len(entries))
	for i := 0; i < len(entries) && c.Err == nil; i++ {
		if _, added := index.Add(name(&entries[i])); !added {
			c.Failf(list.EntryOffset(c.File, i), "%s", index.Repeated(name(&entries[i])))
		}
	}
	return index
}
