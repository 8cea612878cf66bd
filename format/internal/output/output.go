// Package output builds large texts quickly, for the writers of every format.
package output

import (
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/placespan/placespan/internal/unit"
)

// flushBytes keeps the buffer in the processor's cache, and writes few.
const flushBytes = 256 << 10

// Buffer collects text for a writer. Its first error sticks.
type Buffer struct {
	w    io.Writer
	text []byte
	err  error
}

// New returns a buffer that must be flushed at the end.
func New(w io.Writer) *Buffer { return &Buffer{w: w} }

// Raw adds text as it is.
func (b *Buffer) Raw(text string) {
	if b.text = append(b.text, text...); len(b.text) >= flushBytes {
		_ = b.Flush() // the last Flush reports it
	}
}

// Number adds a finite number.
func (b *Buffer) Number(value float64) { b.text = unit.Append(b.text, value) }

// JSON adds text as a JSON string.
func (b *Buffer) JSON(text string) {
	var err error
	if b.text, err = jsontext.AppendQuote(b.text, text); err != nil && b.err == nil {
		b.err = err
	}
}

// Flush writes what has been added, and returns the first error so far.
func (b *Buffer) Flush() error {
	if b.err == nil {
		_, b.err = b.w.Write(b.text)
	}
	b.text = b.text[:0]
	return b.err
}
