package lane

import (
	"reflect"
	"testing"

	"github.com/placespan/placespan/schedule"
)

func TestTasksTakeTheFirstFreeLane(t *testing.T) {
	slots := []schedule.Slot{{Start: 3, End: 4}, {Start: 0, End: 3}, {Start: 1, End: 2}, {Start: 1, End: 1}, {Start: 3.5, End: 9}}
	if got, want := Assign(slots, 2), [][]Lane{{{1, 0}, {2, 4}}, {nil}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
