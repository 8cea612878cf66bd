// Package names looks up the names in a file, and says what is wrong with one that is unknown or repeated.
package names

import (
	"golang.org/x/text/unicode/norm"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/nameindex"
	"github.com/placespan/placespan/internal/suggest"
)

// Index numbers the names of one kind of thing.
type Index struct {
	nameindex.Index
	thing string
}

// New returns an index with room for capacity names of a kind of thing, such as "task".
func New(thing string, capacity int) *Index { return &Index{nameindex.New(capacity), thing} }

// Of indexes the names of a list, which must all differ.
func Of[T any](thing string, list []T, name func(*T) string) *Index {
	index := New(thing, len(list))
	for i := range list {
		index.Add(name(&list[i]))
	}
	return index
}

// Unknown describes a name that was not found, with the nearest that is known.
func (x *Index) Unknown(name string) string {
	message := "unknown " + x.thing + " " + source.Quote(name)
	if x.Len() == 0 {
		return message + "; the problem lists no " + x.thing + "s"
	}
	composed := norm.NFC.String(name)
	for known := range x.All() {
		if norm.NFC.String(known) == composed {
			return message + "; a name looks the same, but its accents are encoded in another way; copy that one"
		}
	}
	return message + suggest.Hint(name, x.All())
}

// Repeated describes a name that was added twice.
func (x *Index) Repeated(name string) string {
	return "two " + x.thing + "s are named " + source.Quote(name) + "; rename one"
}
