package ninja

import (
	"io"
	"path"
	"regexp"
	"strings"

	"github.com/placespan/placespan/format/internal/output"
	"github.com/placespan/placespan/format/internal/source"
)

// Ninja has no priorities: it starts ready jobs by their place in the build file
// and, from version 1.12, by the number of jobs that follow them. What every
// version obeys is an order-only input, which also never causes a rebuild.

var (
	// statementPattern matches a comment, or a line with those that $ joins to it.
	statementPattern = regexp.MustCompile(`^(?: *#[^\n]*|(?:[^$\r\n]+|\$\r?\n|\$.)*)`)
	bindingPattern   = regexp.MustCompile(`(?s)^([\w.-]+) *= *(.*)`)
	outputsPattern   = regexp.MustCompile(`(?s)^build (?:[^$:]+|\$.)*`)
	pathPattern      = regexp.MustCompile(`(?:[^$ |]+|\$\r?\n *|\$.)+`)
	escapePattern    = regexp.MustCompile(`\$(?:\r?\n *|\{[\w.-]+\}|[\w-]+|.)`)

	pathEscaper = strings.NewReplacer("$", "$$", " ", "$ ", ":", "$:")
)

// statement is a build statement, as far as ordering needs it.
type statement struct {
	// output is the first, as ninja reads it.
	output string
	// end is the offset at which order-only inputs end, or would.
	end          int
	hasOrderOnly bool
}

// Manifest is a build file. The files that it includes are not read.
type Manifest struct {
	file       *source.File
	statements []statement
	byOutput   map[string]int
}

// ReadManifest reads the build file at a path.
func ReadManifest(path string) (*Manifest, error) {
	f, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	m, scope := &Manifest{file: f, byOutput: map[string]int{}}, variables{}
	for offset := 0; offset < len(f.Text); offset++ {
		line := statementPattern.FindString(f.Text[offset:])
		if binding := bindingPattern.FindStringSubmatch(line); binding != nil {
			scope[binding[1]] = scope.expand(binding[2])
		} else if outputs := outputsPattern.FindString(line); outputs != "" {
			m.add(line, offset, pathPattern.FindAllString(outputs, -1)[1:], scope)
		}
		offset += len(line)
	}
	return m, nil
}

func (m *Manifest) add(line string, offset int, outputs []string, scope variables) {
	line, _, _ = strings.Cut(line, "|@") // validations come last
	s := statement{end: offset + len(line), hasOrderOnly: strings.Contains(line, "||")}
	for _, spelled := range outputs {
		// A bar, which only a variable can put in a path, has no escape.
		if output := scope.expand(spelled); output != "" && !strings.Contains(output, "|") {
			m.byOutput[path.Clean(asDrawn(output))] = len(m.statements)
			if s.output == "" {
				s.output = output
			}
		}
	}
	m.statements = append(m.statements, s)
}

type variables map[string]string

func (v variables) expand(text string) string {
	return escapePattern.ReplaceAllStringFunc(text, func(escape string) string {
		switch name := escape[1:]; name {
		case "$", " ", ":":
			return name
		default: // a joined line is no variable's name, and so vanishes
			return v[strings.Trim(name, "{}")]
		}
	})
}

// Require refuses a job that the file does not declare.
func (m *Manifest) Require(job string) error {
	if _, found := m.byOutput[job]; !found {
		return m.file.Errorf(source.Nowhere, "no build statement here makes %s; give the build file of this graph, with all its jobs in it and none behind include or subninja", source.Quote(job))
	}
	return nil
}

// WriteOrdered copies the file, and makes each job of a chain wait for the one
// before it. The jobs must have passed [Manifest.Require].
func (m *Manifest) WriteOrdered(w io.Writer, chains [][]string) error {
	waitsFor := make([]string, len(m.statements))
	for _, chain := range chains {
		for i := 1; i < len(chain); i++ {
			waitsFor[m.byOutput[chain[i]]] = m.statements[m.byOutput[chain[i-1]]].output
		}
	}
	out, copied := output.New(w), 0
	for i, s := range m.statements {
		if waitsFor[i] == "" {
			continue
		}
		out.Raw(m.file.Text[copied:s.end])
		if copied = s.end; !s.hasOrderOnly {
			out.Raw(" ||")
		}
		out.Raw(" " + pathEscaper.Replace(waitsFor[i]))
	}
	out.Raw(m.file.Text[copied:])
	return out.Flush()
}
