package format_test

import (
	"testing"

	"github.com/placespan/placespan/format"
)

func threeTasksOn(processors string) *format.Problem {
	return must(read("f", "processors: "+processors+"\ntasks: [{name: a, work: 1}, {name: b, work: 1}, {name: c, work: 1}]", format.Input{}))
}

func TestAllocations(t *testing.T) {
	named, numbered := threeTasksOn("[{name: big one}, {name: é}]"), threeTasksOn("[{name: 1}, {name: 2}]")
	for _, text := range []string{"011", "0,1,1", "0 1 1\r\n", "[0, 1, 1]", "0;1;1", "0,1,1,", "big one, é, 1"} {
		same(t, must(named.Allocation(text)), []int{0, 1, 1})
	}
	same(t, must(numbered.Allocation("122")), []int{0, 1, 1})
	for text, want := range map[string]string{
		"011":   "in the allocation, 1 is a processor's name and 0 is not",
		"1,2":   "the allocation has 2 processors where 3 are needed",
		"1,2,3": `in the allocation: unknown processor "3"`,
	} {
		_, err := numbered.Allocation(text)
		refused(t, err, want)
	}
}
