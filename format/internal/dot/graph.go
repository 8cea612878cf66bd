package dot

import (
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
)

// Graph is a digraph with its chains, subgraphs and defaults worked out. It
// holds places in the file instead of text, and so takes less memory than that.
type Graph struct {
	// Names numbers the nodes in the order of their first mention.
	Names *names.Index
	Nodes []Node
	Edges []Edge
	file  *source.File
}

// ID is the offset in the file of a name or a value.
type ID int32

// Absent is the value of an attribute that is not given.
const Absent ID = 0

// Keys are the attributes that a reader wants, in any letter case.
type Keys [2]string

// Attributes has the value of each of the [Keys].
type Attributes [len(Keys{})]ID

// Node is a node, and where it is first mentioned.
type Node struct {
	At ID
	Attributes
}

// Edge joins two nodes. At is its first arrow.
type Edge struct {
	From, To int32
	At       ID
	Attributes
}

// Text returns what an ID means, which is nothing if it is [Absent].
func (g *Graph) Text(id ID) string {
	if id == Absent {
		return ""
	}
	s := scanner{file: g.file, end: int(id)}
	s.next()
	return s.text
}

// over returns a with its absent values taken from defaults.
func (a Attributes) over(defaults Attributes) Attributes {
	for i := range a {
		if a[i] == Absent {
			a[i] = defaults[i]
		}
	}
	return a
}
