package format

import (
	"strings"
	"unicode"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/unit"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// Allocation reads a processor for each entry of an answer, in the problem's
// order: names or numbers from 0 with commas between them, or a digit each.
func (p *Problem) Allocation(text string) ([]int, error) {
	processors := names.Of("processor", p.Platform().Processors, func(k *platform.Processor) string { return k.Name })
	words := allocationWords(text, p.Entries())
	if len(words) != p.Entries() {
		return nil, solve.Inputf("the allocation has %d processors where %d are needed; give one each, as in 0,1,1,0", len(words), p.Entries())
	}
	allocation := make([]int, len(words))
	var number, numericName string
	for i, word := range words {
		k, named := processors.Find(word)
		value, numeric := unit.Digits(word)
		switch {
		case named && numeric && int64(k) != value:
			numericName = word
		case named:
		case numeric && value < int64(processors.Len()):
			k, number = int(value), word
		default:
			return nil, solve.Inputf("in the allocation: %s", processors.Unknown(word))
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
