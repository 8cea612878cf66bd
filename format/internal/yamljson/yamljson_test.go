package yamljson

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/placespan/placespan/format/internal/source"
)

// converted returns the JSON of a stream, or its error. The least size makes a batch of each entry.
func converted(text string, batchBytes int) (json string, ok bool) {
	f, err := (&conversion{file: &source.File{Name: "f", Text: text}}).run(batchBytes)
	if err != nil {
		return err.Error(), false
	}
	return f.Text, true
}

var lists = []struct {
	yaml, json string
	batches    int
}{
	{"a:\n- 1\n\n# note\n- b: [2]\n  c:\n  - 3\n- ~\nd: x\n", "{\"a\":\n[\"1\",\n\n\n{\"b\":[\"2\"],\n\"c\":\n[\"3\"]},\nnull],\n\"d\":\"x\"}", 2},
	{"a:\r\n  b:\r\n    - 1\r\n    -\r\n    - 3\r\n", "{\"a\":\n{\"b\":\n[\"1\",\nnull,\n\"3\"]}}", 2},
	{"a: |\n  - 1\n  - 2\nb:\n- x && y\n- z\n", "{\"a\":\"- 1\\n- 2\\n\",\n\n\n\"b\":\n[\"x && y\",\n\"z\"]}", 2},
	{"- &a {x: 1}\n- *a\n- &a {x: 2}\n- {<<: *a, y: 3}\n- 4\n", "[{\"x\":\"1\"},\n{\"x\":\"1\"},\n{\"x\":\"2\"},\n{\"y\":\"3\",\"x\":\"2\"},\n\"4\"]", 2},
	{"a: &a\n- 1\n- 2\nb: *a\n", "{\"a\":[\n\"1\",\n\"2\"],\n\"b\":[\"1\",\"2\"]}", 1},
	{"- 1\r\r\n- 2\n- 3", "[\"1\",\n\n\"2\",\n\"3\"]", 1},
	{"<<:\n- {a: 1}\n- {b: 2}\n", `{"a":"1","b":"2"}`, 1},
	{"- 1\n- 2\n---\n- 3\n- 4\n", "[\"1\",\n\"2\"]\n\n[\"3\",\n\"4\"]", 2},
	{"- 1\n- *b\n- &b 2\n", "f:2: this is not valid YAML: an alias has no anchor; put a value that starts with * in quotes", 2},
	{"- 1\n- {a: b]\n- 2\n", "f:2: this is not valid YAML: did not find expected ',' or '}' while parsing a flow mapping at line 2, column 3", 2},
}

func TestListsReadAlikeInBatches(t *testing.T) {
	for _, c := range lists {
		if got := len(findBatches(c.yaml, 1)); got != c.batches {
			t.Errorf("%q has %d batches, want %d", c.yaml, got, c.batches)
		}
		for _, size := range []int{1, math.MaxInt} {
			if got, _ := converted(c.yaml, size); got != c.json {
				t.Errorf("%q in batches of %d bytes:\ngot  %q\nwant %q", c.yaml, size, got, c.json)
			}
		}
	}
}

// FuzzBatches holds that cutting a file never changes what it means. It may
// bring out a fault that the parser forgives: a string that goes on at a dash, unindented.
func FuzzBatches(f *testing.F) {
	for _, c := range lists {
		f.Add(c.yaml)
	}
	f.Fuzz(func(t *testing.T, text string) {
		want, wholeReads := converted(text, math.MaxInt)
		got, cutReads := converted(text, 1)
		if cutReads && got != want || wholeReads && !cutReads && !strings.ContainsAny(text, `"'[{`) {
			t.Fatalf("%q:\ngot  %q\nwant %q", text, got, want)
		}
	})
}

func TestOnlyWhatIsParsedInOnePieceIsLimited(t *testing.T) {
	word := strings.Repeat("x", 1<<20)
	for layout, reads := range map[string]bool{"- %s\n": true, "---\na: %s\n": true, "a: %s\n": false} {
		got, ok := converted(strings.Repeat(fmt.Sprintf(layout, word), maxTreeBytes>>20+1), batchBytes)
		if ok != reads || !ok && !strings.HasPrefix(got, "f:16: here the YAML is past the limit of 16 MiB") {
			t.Errorf("%q: got %.100s", layout, got)
		}
	}
}
