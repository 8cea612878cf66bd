package jsonscan

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/placespan/placespan/format/internal/source"
)

// walk visits the tokens of a value.
func walk(c *Cursor, visit func(token string)) {
	switch {
	case c.Peek() == '{':
		visit("{")
		for more := c.Open(Map); more; more = c.Next(Map) {
			visit(c.Key())
			walk(c, visit)
		}
		visit("}")
	case c.Peek() == '[':
		visit("[")
		for more := c.Open(List); more; more = c.Next(List) {
			walk(c, visit)
		}
		visit("]")
	case c.Null():
		visit("null")
	default:
		visit(c.Text())
	}
}

func libraryDecoder(text []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
}

func walkWithLibrary(text []byte, visit func(token string)) {
	decoder := libraryDecoder(text)
	for token, err := decoder.ReadToken(); err == nil; token, err = decoder.ReadToken() {
		visit(token.String())
	}
}

// withPlainNumbers puts 0 for each bare word that is left to the parser of numbers.
func withPlainNumbers(text string) []byte {
	var plain []byte
	for c := New(&source.File{Text: text}); c.Offset() < len(text); {
		start := c.at
		switch first := c.Peek(); {
		case strings.IndexByte("{}[],:", first) >= 0:
			c.at++
		case c.Null():
		case first == '"':
			c.Text()
		default:
			c.Text()
			plain = append(plain, "0 "...)
			continue
		}
		plain = append(plain, text[start:c.at]...)
	}
	return plain
}

// FuzzCursor holds the cursor to jsontext: the same tokens of valid JSON, and
// nothing else taken but for the spelling of numbers.
func FuzzCursor(f *testing.F) {
	for _, text := range []string{
		`{"a": [1, -2.5e+3, true, null, {}], "b\n\u00e9\"]": "\ud83d\ude00 é"}`, `[NaN, -Infinity, 007]`, `[1,]`, `{"a" 1}`, `["\x"]`, `[[]] 1`, `[1}`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || len(text) > 5000 {
			return // readers see to the encoding, and the library limits the depth
		}
		var got, want []string
		c, outlined := New(&source.File{Text: text}), New(&source.File{Text: text})
		walk(&c, func(token string) { got = append(got, token) })
		outlined.Outline()
		if c.Err == nil && outlined.Offset() != c.Offset() {
			t.Fatalf("%q: passing over it ends at %d, and reading it at %d", text, outlined.Offset(), c.Offset())
		}
		c.End()
		if jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true)) {
			walkWithLibrary([]byte(text), func(token string) { want = append(want, token) })
			if c.Err != nil || !slices.Equal(got, want) {
				t.Fatalf("%q: got %q, %v; want %q", text, got, c.Err, want)
			}
		} else if c.Err == nil && !jsontext.Value(withPlainNumbers(text)).IsValid(jsontext.AllowDuplicateNames(true)) {
			t.Fatalf("%q was taken for JSON", text)
		}
	})
}

// BenchmarkTwoPasses passes over a list of edges and then takes the text of its tokens.
func BenchmarkTwoPasses(b *testing.B) {
	text := []byte("[")
	for i := range 1_000_000 {
		text = fmt.Appendf(text, `{"from":"t%d","to":"t%d","volume":%d},`, i/3, i*7%1_000_000, i%100)
	}
	text[len(text)-1] = ']'
	file, size := &source.File{Text: string(text)}, 0
	visit := func(token string) { size += len(token) }
	b.Run("cursor", func(b *testing.B) {
		for b.Loop() {
			c := New(file)
			c.Seek(c.Outline().Mark)
			walk(&c, visit)
		}
	})
	b.Run("jsontext", func(b *testing.B) {
		for b.Loop() {
			if _, err := libraryDecoder(text).ReadValue(); err != nil {
				b.Fatal(err)
			}
			walkWithLibrary(text, visit)
		}
	})
}
