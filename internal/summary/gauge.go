package summary

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/place"
)

const (
	barWidth = 6
	// idle marks unused time or capacity.
	idle = "·"
)

func fill(load place.Load) float64 {
	if load.Capacity == 0 {
		return 0
	}
	return load.Used / load.Capacity
}

// gauge draws one processor's use of a resource.
func gauge(loads []place.Load, resource string) string {
	i := slices.IndexFunc(loads, func(load place.Load) bool { return load.Resource == resource })
	if i < 0 {
		return ""
	}
	load := loads[i]
	if math.IsInf(load.Capacity, 1) {
		return LoadText(load)
	}
	full := steps(fill(load), barWidth)
	return strings.Repeat("▇", full) + strings.Repeat(idle, barWidth-full) + " " + LoadText(load)
}

// LoadText writes what is used, and of how much if there is a limit, as in "6/32Gi".
func LoadText(load place.Load) string {
	if math.IsInf(load.Capacity, 1) {
		size, unit := unitOf(load.Used)
		return display.Rounded(load.Used/size, 3) + unit
	}
	size, unit := unitOf(load.Capacity)
	return fmt.Sprintf("%s/%s%s", display.Rounded(load.Used/size, 3), display.Rounded(load.Capacity/size, 3), unit)
}

// unitOf picks the unit in which an amount was most likely given: binary if it
// is a whole number of Mi.
func unitOf(amount float64) (size float64, unit string) {
	base, suffix := 1000.0, ""
	if math.Mod(amount, 1<<20) == 0 {
		base, suffix = 1024, "i"
	}
	size = 1
	for next, prefixes := base*base, "MGTPE"; amount >= next && prefixes != ""; next, prefixes = next*base, prefixes[1:] {
		size, unit = next, prefixes[:1]+suffix
	}
	return size, unit
}

// steps rounds a share to a height from 0 to full, keeping 0 for nothing at all.
func steps(share float64, full int) int {
	if !(share > 0) {
		return 0
	}
	return max(1, int(math.Round(min(share, 1)*float64(full))))
}
