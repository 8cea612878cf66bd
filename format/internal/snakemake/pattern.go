package snakemake

import (
	"slices"
	"strings"
)

// piece is text of a path, followed by a wildcard unless key is empty.
type piece struct{ text, key string }

func patternOf(path string, wildcards []wildcard) []piece {
	var pattern []piece
	start := 0
	for at := 0; at < len(path); at++ {
		var longest wildcard
		for _, w := range wildcards {
			if len(w.value) > len(longest.value) && wordAt(path, at, w.value) {
				longest = w
			}
		}
		if longest.value != "" {
			pattern = append(pattern, piece{path[start:at], longest.key})
			start = at + len(longest.value)
			at = start - 1
		}
	}
	return append(pattern, piece{text: path[start:]})
}

func fill(pattern []piece, wildcards []wildcard) string {
	var path strings.Builder
	for _, part := range pattern {
		path.WriteString(part.text)
		if i := slices.IndexFunc(wildcards, func(w wildcard) bool { return w.key == part.key }); i >= 0 {
			path.WriteString(wildcards[i].value)
		}
	}
	return path.String()
}

// wordAt reports whether a word stands at an offset without splitting a run of
// letters or of digits, as 1 does in chr1 and does not in chr12.
func wordAt(text string, at int, word string) bool {
	splits := func(at int) bool {
		return at > 0 && at < len(text) && class(text[at]) != other && class(text[at]) == class(text[at-1])
	}
	return strings.HasPrefix(text[at:], word) && !splits(at) && !splits(at+len(word))
}

func containsWord(text, word string) bool {
	for at := strings.Index(text, word); at >= 0 && at < len(text); at++ {
		if wordAt(text, at, word) {
			return true
		}
	}
	return false
}

const (
	other = iota
	digit
	letter
)

func class(b byte) int {
	switch {
	case b-'0' <= 9:
		return digit
	case (b|' ')-'a' < 26 || b >= 0x80:
		return letter
	}
	return other
}
