// Package yamljson rewrites YAML as JSON, so that one decoder serves both.
//
// Every token stays on its line, so that messages about the JSON fit the YAML.
// Every scalar but null becomes a string, so that 007 and no stay names.
package yamljson

import (
	"errors"
	"io"
	"strings"
	"sync/atomic"

	"go.yaml.in/yaml/v4"

	"github.com/placespan/placespan/format/internal/source"
)

// Convert returns the single document of a file that people write as JSON.
// Below the top level, the word null is text too, as it may be a name.
func Convert(f *source.File) (*source.File, error) {
	return (&conversion{file: f, single: true}).run(batchBytes)
}

// ConvertStream returns the documents of a YAML file as JSON values, one after another.
func ConvertStream(f *source.File) (*source.File, error) {
	return (&conversion{file: f}).run(batchBytes)
}

// conversion is what the parts of one file share.
type conversion struct {
	file   *source.File
	single bool
	// growth counts what aliases add, for all goroutines.
	growth atomic.Int64
}

func (c *conversion) run(batchBytes int) (*source.File, error) {
	if err := c.file.RequireUTF8(); err != nil {
		return nil, err
	}
	c.file.EndLines()
	batches := findBatches(c.file.Text, batchBytes)
	for {
		c.growth.Store(0)
		w, err := c.frame(batches)
		if err != nil {
			return nil, err
		}
		if len(w.placed) == len(batches) {
			text, err := c.fill(w)
			return &source.File{Name: c.file.Name, Text: text}, err
		}
		// The others only looked like entries, as those inside a long string do.
		batches = w.placed
	}
}

// frame writes all of the file but its batches.
func (c *conversion) frame(batches []*batch) (*writer, error) {
	text, byToken := hollow(c.file.Text, batches)
	if err := limitDocuments(&source.File{Name: c.file.Name, Text: text}); err != nil {
		return nil, err
	}
	w := &writer{conversion: c, line: 1, batches: byToken}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && c.single && w.text == nil:
			return nil, c.file.Errorf(source.Nowhere, "the file is empty")
		case errors.Is(err, io.EOF):
			return w, nil
		case err != nil:
			return nil, c.syntaxError(err, 0)
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case c.single && w.text != nil:
			return nil, c.file.LineErrorf(document.Line, "a second YAML document starts here; keep one in a file")
		default:
			if w.document(document.Content[0]); w.err != nil {
				return nil, w.err
			}
		}
	}
}

// syntaxError describes a fault of the parser, in text that has some lines of the file above it.
func (c *conversion) syntaxError(err error, linesAbove int) error {
	fault, located := errors.AsType[*yaml.LoadError](err)
	if !located {
		return c.file.Errorf(source.Nowhere, "this is not valid YAML: %v", err)
	}
	line, cause := linesAbove+fault.Mark.Line, fault.Message
	for _, near := range []int{linesAbove + fault.ContextMark.Line, line, line - 1} {
		if text := lineOf(c.file.Text, near); strings.Contains(text, ":\u00a0") || strings.HasPrefix(strings.TrimLeft(text, " -"), "\u00a0") {
			return c.file.LineErrorf(near, "this line has a no-break space, as text from a web page may; type a plain one")
		}
	}
	switch {
	case strings.HasPrefix(strings.TrimLeft(lineOf(c.file.Text, line), " "), "\t"):
		return c.file.LineErrorf(line, "this line is indented with a tab; YAML takes only spaces")
	case strings.HasPrefix(lineOf(c.file.Text, line), "```"):
		cause = "this is a fence of Markdown; remove it"
	case strings.HasPrefix(cause, "unknown anchor"): // the rest may be a password that starts with *
		cause = "an alias has no anchor; put a value that starts with * in quotes"
	case fault.ContextMsg != "" && fault.ContextMark.Line > 0:
		fault.ContextMark.Line += linesAbove
		cause += " " + fault.ContextMsg + " at " + fault.ContextMark.String()
	}
	return c.file.LineErrorf(line, "this is not valid YAML: %s", cause)
}

func lineOf(text string, number int) string {
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return line
		}
	}
	return ""
}
