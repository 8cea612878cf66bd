package cli

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// parseAllocation reads a processor for each task, in the problem's order:
// names or numbers from 0 with commas between them, or a digit each.
func parseAllocation(text string, tasks int, processors []platform.Processor) ([]int, error) {
	words := allocationWords(text, tasks)
	if len(words) != tasks {
		return nil, solve.Inputf("the allocation has %d processors where %d are needed; give one each, as in 0,1,1,0", len(words), tasks)
	}
	indexOf := map[string]int{}
	for k := range processors {
		indexOf[processors[k].Name] = k
	}
	allocation := make([]int, len(words))
	var number, numericName string
	for i, word := range words {
		k, named := indexOf[word]
		value, numeric := unit.Digits(word)
		switch {
		case named && numeric && int64(k) != value:
			numericName = word
		case named:
		case numeric && value < int64(len(processors)):
			k, number = int(value), word
		default:
			return nil, solve.Inputf("in the allocation: unknown processor %q%s", word, suggest.Hint(word, slices.Values(slices.Sorted(maps.Keys(indexOf)))))
		}
		allocation[i] = k
	}
	if number != "" && numericName != "" {
		return nil, solve.Inputf("in the allocation, %s is a processor's name and %s is not; give names throughout", numericName, number)
	}
	return allocation, nil
}

// allocationWords splits at spaces only where commas do not give enough words, as a name may hold one.
func allocationWords(text string, needed int) []string {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	if words := strings.Split(text, ","); len(words) == needed {
		for i := range words {
			words[i] = strings.TrimSpace(words[i])
		}
		return words
	}
	if strings.Trim(text, "0123456789") == "" {
		return strings.Split(text, "")
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}
