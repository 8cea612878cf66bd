package format

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// Allocation reads a processor for each entry of an answer, in the problem's
// order: names or numbers from 0 with commas between them, or a digit each.
func (p *Problem) Allocation(text string) ([]int, error) {
	processors := names.Of("processor", p.Platform().Processors, func(k *platform.Processor) string { return k.Name })
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(words) == 1 && p.Entries() > 1 && strings.Trim(words[0], "0123456789") == "" {
		words = strings.Split(words[0], "")
	}
	if len(words) != p.Entries() {
		return nil, solve.Inputf("the allocation has %d processors where %d are needed; give one each, as in 0,1,1,0", len(words), p.Entries())
	}
	allocation := make([]int, len(words))
	for i, word := range words {
		k, named := processors.Find(word)
		if !named {
			var err error
			if k, err = strconv.Atoi(word); err != nil || k < 0 || k >= processors.Len() {
				return nil, solve.Inputf("in the allocation: %s", processors.Unknown(word))
			}
		}
		allocation[i] = k
	}
	return allocation, nil
}
