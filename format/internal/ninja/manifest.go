package ninja

import (
	"io"
	"strings"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/output"
	"github.com/placespan/placespan/format/internal/source"
)

// Ninja has no priorities: it starts ready jobs by their place in the build file
// and, from version 1.12, by the number of jobs that follow them. What every
// version obeys is an order-only input, which also never causes a rebuild.

var pathEscaper = strings.NewReplacer("$", "$$", " ", "$ ", ":", "$:")

// Manifest is a build file, with those behind its include and subninja lines in their place.
type Manifest struct {
	file *source.File
	// parts make up its text.
	parts   []string
	builds  []build
	outputs *names.Index
	// makers has the build statement of each of the outputs.
	makers []int
}

// build is a build statement, as far as ordering needs it.
type build struct {
	// output is the first, as ninja reads it.
	output string
	// part is the one that order-only inputs can be put ahead of.
	part         int
	hasOrderOnly bool
}

// Require refuses a job that the build does not declare.
func (m *Manifest) Require(job string) error {
	if _, found := m.outputs.Find(job); !found {
		return m.file.Errorf(source.Nowhere, "no build statement here makes %s; give the build file of this graph", source.Quote(job))
	}
	return nil
}

func (m *Manifest) maker(job string) int {
	number, _ := m.outputs.Find(job)
	return m.makers[number]
}

// WriteOrdered writes the build as one file, and makes each job of a chain wait
// for the one before it. The jobs must have passed [Manifest.Require].
func (m *Manifest) WriteOrdered(w io.Writer, chains [][]string) error {
	added := make([]string, len(m.parts))
	for _, chain := range chains {
		for i := 1; i < len(chain); i++ {
			b, opening := m.builds[m.maker(chain[i])], " || "
			if b.hasOrderOnly {
				opening = " "
			}
			added[b.part] = opening + pathEscaper.Replace(m.builds[m.maker(chain[i-1])].output)
		}
	}
	out := output.New(w)
	for i, part := range m.parts {
		out.Raw(added[i])
		out.Raw(part)
	}
	return out.Flush()
}
