package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/placespan/placespan/platform"
)

var (
	namedProcessors    = []platform.Processor{{Name: "big one"}, {Name: "é"}}
	numberedProcessors = []platform.Processor{{Name: "1"}, {Name: "2"}}
	sameAllocations    = []string{"011", "0,1,1", "0 1 1\r\n", "[0, 1, 1]", "0;1;1", "0,1,1,", "big one, é, 1"}
)

func TestAllocations(t *testing.T) {
	accepts := func(text string, processors []platform.Processor) {
		if got, err := parseAllocation(text, 3, processors); !slices.Equal(got, []int{0, 1, 1}) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for _, text := range sameAllocations {
		accepts(text, namedProcessors)
	}
	accepts("122", numberedProcessors)
	for text, want := range map[string]string{
		"011":   "in the allocation, 1 is a processor's name and 0 is not",
		"1,2":   "the allocation has 2 processors where 3 are needed",
		"1,2,3": `in the allocation: unknown processor "3"`,
	} {
		if _, err := parseAllocation(text, 3, numberedProcessors); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzAllocation(f *testing.F) {
	for _, text := range sameAllocations {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := parseAllocation(text, 3, namedProcessors)
		if err == nil && (len(got) != 3 || slices.Min(got) < 0 || slices.Max(got) > 1) {
			t.Errorf("%q gives %v", text, got)
		}
	})
}
