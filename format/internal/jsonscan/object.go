package jsonscan

import (
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/internal/unit"
)

// Object describes a map with fixed keys, which a decoder D reads into a T.
type Object[D, T any] struct {
	// Name is what messages call it, as in "a task".
	Name   string
	Fields []Field[D, T]
	// Foreign passes over unknown keys, for the formats that other tools define.
	Foreign bool
	// Nullable takes a null for an absent key, as Foreign does too. Otherwise
	// it is a fault: a value that was lost must not turn into a default.
	Nullable bool
}

// Field is one key of an object.
type Field[D, T any] struct {
	Key      string
	Required bool
	// Shape and Doc describe the value in a JSON Schema.
	Shape, Doc string
	Read       func(D, *T)
}

// Keys is a set of the fields of an object, a bit for each in order.
type Keys uint64

// Set returns the set of the given keys.
func (o *Object[D, T]) Set(keys ...string) Keys {
	var set Keys
	for _, key := range keys {
		set |= 1 << o.find(key, 0)
	}
	return set
}

// Read reads the object at c, which is d's cursor, and returns the keys that had a value.
func (o *Object[D, T]) Read(c *Cursor, d D, into *T) Keys {
	start := c.Offset()
	var seen, given Keys
	i := -1
	for more := c.Open(Map); more; more = c.Next(Map) {
		at := c.Offset()
		key := c.Key()
		switch i = o.find(key, i+1); {
		case i < 0:
			o.passUnknown(c, key, at)
		case seen&(1<<i) != 0:
			c.FailRepeatedKey(key, at)
		case c.Null():
			if seen |= 1 << i; !o.Foreign && !o.Nullable {
				c.Failf(at, "%s has no value; give one, or remove the key", key)
			}
		default:
			seen, given = seen|1<<i, given|1<<i
			o.Fields[i].Read(d, into)
		}
	}
	for i := range o.Fields {
		if o.Fields[i].Required && given&(1<<i) == 0 {
			c.Failf(start, "%s has no %q; add it", o.Name, o.Fields[i].Key)
		}
	}
	return given
}

// find tries the likely field first: keys mostly come in the table's order.
func (o *Object[D, T]) find(key string, likely int) int {
	if likely < len(o.Fields) && o.Fields[likely].Key == key {
		return likely
	}
	for i := range o.Fields {
		if o.Fields[i].Key == key {
			return i
		}
	}
	return -1
}

func (o *Object[D, T]) passUnknown(c *Cursor, key string, offset int) {
	if o.Foreign {
		c.Skip()
		return
	}
	var known []string
	for _, field := range o.Fields {
		known = append(known, field.Key)
	}
	hint := suggest.Hint(key, slices.Values(known))
	if c.Null() { // YAML takes any word in braces for a key
		if _, err := unit.Amount(key); err == nil {
			hint = "; a comma ends a value, so write numbers as in 1.5 or 1500"
		} else if strings.Contains(key, ":") {
			hint = "; put a space after the colon"
		}
	}
	c.Failf(offset, "unknown key %s in %s%s", source.Quote(key), o.Name, hint)
}

// FailRepeatedKey refuses a key that its map already has.
func (c *Cursor) FailRepeatedKey(key string, offset int) {
	c.Failf(offset, "the key %s stands twice; keep one", source.Quote(key))
}

// ReadMap reads a map whose keys are the user's. It returns nil for an empty one.
func ReadMap[V any](c *Cursor, read func() V) map[string]V {
	var values map[string]V
	for more := c.Open(Map); more; more = c.Next(Map) {
		at := c.Offset()
		key := c.Key()
		if _, repeated := values[key]; repeated {
			c.FailRepeatedKey(key, at)
		}
		if values == nil {
			values = map[string]V{}
		}
		values[key] = read()
	}
	return values
}

// ReadSlice reads a short list in order. It never returns nil.
func ReadSlice[V any](c *Cursor, read func() V) []V {
	values, key := []V{}, c.key
	for more := c.Open(List); more; more = c.Next(List) {
		c.key = key
		values = append(values, read())
	}
	return values
}

// HasKey reports whether a file is a map with one of the keys, ahead of any key
// of a native problem. It tells formats apart without reading long lists.
func HasKey(f *source.File, keys ...string) bool {
	c := New(f)
	for more := c.Open(Map); more; more = c.Next(Map) {
		switch key := c.Key(); {
		case slices.Contains(keys, key):
			return true
		case key == "tasks" || key == "modules" || key == "edges" || key == "processors":
			return false
		}
		c.Skip()
	}
	return false
}
