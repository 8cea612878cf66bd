// Package suggest finds the known name that a user most likely meant.
package suggest

import (
	"fmt"
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxCompared keeps the quadratic edit distance cheap on very long names.
const maxCompared = 200

// Nearest returns the known name with the fewest edits to name, ignoring letter
// case. What qualifies a name, as in shop/web, is one edit.
// Ties go to the first in alphabetical order. It is "" if none is known.
func Nearest(name string, known iter.Seq[string]) string {
	wanted, nearest, fewest := folded(name), "", maxCompared+1
	for candidate := range known {
		other := folded(candidate)
		edits := 1
		if !qualifies(other, wanted) {
			if max(len(other)-len(wanted), len(wanted)-len(other)) > fewest {
				continue
			}
			edits = levenshtein.ComputeDistance(wanted, other)
		}
		if edits < fewest || edits == fewest && candidate < nearest {
			nearest, fewest = candidate, edits
		}
	}
	return nearest
}

// qualifies reports whether long is short with a folder, namespace, class or verb ahead of it.
func qualifies(long, short string) bool {
	ahead, ends := strings.CutSuffix(long, short)
	return ends && ahead != "" && strings.IndexByte("/: ", ahead[len(ahead)-1]) >= 0
}

// Hint returns `; did you mean "x"?` to end a message with, or "" if no name is known.
func Hint(name string, known iter.Seq[string]) string {
	if nearest := Nearest(name, known); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

// folded keeps the end of a long name, where paths differ.
func folded(name string) string {
	return strings.ToLower(name[max(0, len(name)-maxCompared):])
}
