package native

import (
	"slices"
	"strconv"
	"strings"

	"github.com/placespan/placespan/format/internal/output"
)

// emitter writes JSON or YAML with one entry on a line, so that they differ
// only in quotes and in the punctuation between lines.
type emitter struct {
	*output.Buffer
	yaml bool
	// indent is that of the keys of the block being written.
	indent string
	// fresh says that the container being written has no entry yet.
	fresh bool
}

// separate starts the next entry of a container.
func (e *emitter) separate(separator string) {
	if !e.fresh {
		e.Raw(separator)
	}
	e.fresh = false
}

// inline writes a container on the current line.
func (e *emitter) inline(opening, closing string, entries func()) {
	e.Raw(opening)
	e.fresh = true
	entries()
	e.fresh = false
	e.Raw(closing)
}

// key starts an entry of an inline map.
func (e *emitter) key(key string) {
	e.separate(", ")
	e.text(key)
	e.Raw(": ")
}

// block writes a container with a line for each entry.
func (e *emitter) block(opening, closing string, entries func()) {
	outer := e.indent
	e.indent += "  "
	if e.yaml {
		e.inline("", "", entries)
	} else {
		e.inline(" "+opening, "\n"+outer+closing, entries)
	}
	e.indent = outer
}

func (e *emitter) line() {
	if !e.yaml {
		e.separate(",")
	}
	e.Raw("\n")
	e.Raw(e.indent)
}

// section starts an entry of a block map. A value on the same line needs a space first.
func (e *emitter) section(key string) {
	e.line()
	e.text(key)
	e.Raw(":")
}

// setting starts an entry of a block map whose value is on the same line.
func (e *emitter) setting(key string) {
	e.section(key)
	e.Raw(" ")
}

// lines writes a list under a key, an entry on a line. It leaves out a nil list.
func lines[T any](e *emitter, key string, list []T, write func(T)) {
	if len(list) == 0 {
		if list != nil {
			e.setting(key)
			e.Raw("[]")
		}
		return
	}
	e.section(key)
	e.block("[", "]", func() {
		for _, entry := range list {
			if e.line(); e.yaml {
				e.Raw("- ")
			}
			write(entry)
		}
	})
}

// objects writes a list of maps under a key, one on a line.
func objects[T any](e *emitter, key string, list []T, write func(T)) {
	lines(e, key, list, func(entry T) { e.inline("{", "}", func() { write(entry) }) })
}

func inlineList[T any](e *emitter, list []T, write func(T)) {
	e.inline("[", "]", func() {
		for _, entry := range list {
			e.separate(", ")
			write(entry)
		}
	})
}

// inlineMap writes a map under a key, in alphabetical order. It leaves out an empty one.
func inlineMap[V any](e *emitter, key string, values map[string]V, write func(V)) {
	if len(values) == 0 {
		return
	}
	keys := make([]string, 0, len(values))
	for key := range values {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	e.key(key)
	e.inline("{", "}", func() {
		for _, key := range keys {
			e.key(key)
			write(values[key])
		}
	})
}

func (e *emitter) text(text string) {
	switch {
	case !e.yaml:
		e.JSON(text)
	case plain(text):
		e.Raw(text)
	default:
		e.Raw(strconv.Quote(text)) // Go's escapes are all YAML's too
	}
}

// plain reports whether every YAML reader takes text for a string without quotes.
func plain(text string) bool {
	for i := range len(text) {
		b := text[i]
		letter := b|0x20 >= 'a' && b|0x20 <= 'z'
		if !letter && (i == 0 || b-'0' > 9 && !strings.ContainsRune("_-./", rune(b))) {
			return false
		}
	}
	switch strings.ToLower(text) {
	case "", "null", "true", "false", "yes", "no", "on", "off", "y", "n":
		return false
	}
	return true
}

// textField and numberField leave out the zero value.
func (e *emitter) textField(key, text string) {
	if text != "" {
		e.key(key)
		e.text(text)
	}
}

func (e *emitter) numberField(key string, value float64) {
	if value != 0 {
		e.key(key)
		e.Number(value)
	}
}

func (e *emitter) numbers(values []float64) { inlineList(e, values, e.Number) }
