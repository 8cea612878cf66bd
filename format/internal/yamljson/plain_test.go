package yamljson

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

var plainLists = []string{
	"- {name: a b, work: 1.5e+3, time: [1, -2], demand: {cores: 500m}, allowed: []}\n",
	"  - { from: \"0\", to: '1', }  # note\r\n\r\n# more\r\n  - [[x], {}]\r\n",
	"- name: //pkg:été\n  demand:\n    cores: 4\n  time:\n  - 1\n  - - 2\n    - a::b\n  allowed:\n    - p0\n- k=v\n",
}

// agrees holds plainEntries against the parser, and reports whether it took the text.
func agrees(t *testing.T, text string) bool {
	t.Helper()
	entries, ok := plainEntries(text)
	if !ok || !strings.HasPrefix(strings.TrimLeft(text, " "), "- ") { // a batch starts with an entry
		return false
	}
	got := string(closed([]byte("["+strings.TrimRight(string(entries), "\n")), ']'))
	if want, _ := converted(text, math.MaxInt); got != want {
		t.Fatalf("%q:\ngot  %q\nwant %q", text, got, want)
	}
	return true
}

func TestPlainEntriesAreWhatTheParserReads(t *testing.T) {
	pieces := []string{"", " ", "  ", "\n", "\n  ", "\r", "\t", "-", "- ", "---", "...", ":", ": ", ",", "[", "]", "{", "}",
		"#", " #", `"`, "'", `\`, "a", "null", "~", "<<", "=", "?", "*", "!", "|", "\u00a0", "\x7f"}
	random := rand.New(rand.NewPCG(1, 1))
	for _, list := range plainLists {
		if !agrees(t, list) {
			t.Errorf("%q is left to the parser", list)
		}
		for range 5000 {
			text := []rune(list)
			for range 1 + random.IntN(3) {
				at := random.IntN(len(text))
				text = []rune(string(text[:at]) + pieces[random.IntN(len(pieces))] + string(text[min(at+random.IntN(4), len(text)):]))
			}
			agrees(t, string(text))
		}
	}
}

func FuzzPlainEntries(f *testing.F) {
	for _, list := range plainLists {
		f.Add(list)
	}
	f.Fuzz(func(t *testing.T, text string) { agrees(t, text) })
}
