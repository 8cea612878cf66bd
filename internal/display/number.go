package display

import (
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Number writes a value with thousands separators, in six significant digits or
// its whole part, whichever is longer.
func Number(value float64) string { return Rounded(value, 6) }

// Rounded is [Number] with a given number of significant digits.
func Rounded(value float64, digits int) string {
	size := math.Abs(value)
	switch {
	case size == 0:
		return "0"
	case size < 1e-4 || !(size < 1e15):
		return strconv.FormatFloat(value, 'g', digits, 64)
	case size >= math.Pow10(digits-1):
		return humanize.Commaf(math.Round(value))
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // its own output always parses
	return humanize.Commaf(rounded)
}

// Percent writes a share in two or three digits. Only 0 is written as 0%.
func Percent(share float64) string {
	switch percent := 100 * share; {
	case percent > 0 && percent < 0.01:
		return "<0.01%"
	case percent < 1:
		return Rounded(percent, 2) + "%"
	default:
		return Rounded(percent, 3) + "%"
	}
}

// Count writes a number of things, such as "1 task" or "1,200 tasks".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(float64(n)) + " " + noun
}

// Ticks returns the multiples of a round step from 0 up to a positive end, the step being
// the least of 1, 2 or 5 times a power of ten that makes at most so many intervals.
func Ticks(end float64, most int) []float64 {
	// The exponent comes from the decimal form, since math.Log10 differs between machines.
	_, exponent, _ := strings.Cut(strconv.FormatFloat(end/float64(most), 'e', -1, 64), "e")
	at := func(multiple int) float64 {
		value, _ := strconv.ParseFloat(strconv.Itoa(multiple)+"e"+exponent, 64) // +Inf if too large
		return value
	}
	step := 10
	for _, smaller := range []int{5, 2, 1} {
		if end <= at(smaller*most) {
			step = smaller
		}
	}
	var ticks []float64
	for i := 0; i <= most && at(i*step) <= end; i++ {
		ticks = append(ticks, at(i*step))
	}
	return ticks
}

// Some names the first few of a list, and counts the rest.
func Some(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:most], ", ") + " and " + Number(float64(len(names)-most)) + " more"
}
