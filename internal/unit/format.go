package unit

import (
	"math"
	"strconv"
)

// Append writes the shortest text that reads back as the finite value.
func Append(text []byte, value float64) []byte {
	size := math.Abs(value)
	switch {
	case size < 1e15 && value == float64(int64(value)):
		return strconv.AppendInt(text, int64(value), 10)
	case size < 1e-6 || size >= 1e21:
		return strconv.AppendFloat(text, value, 'e', -1, 64)
	}
	return strconv.AppendFloat(text, value, 'f', -1, 64)
}

// Format is [Append] for a message or a cell.
func Format(value float64) string { return string(Append(make([]byte, 0, 32), value)) }

// FormatAmount is [Format] for a resource: one that is whole in a binary unit from Mi up has it, as in 32Gi.
func FormatAmount(value float64) string {
	for _, prefix := range []string{"Pi", "Ti", "Gi", "Mi"} {
		// Past 2^53 every float is a multiple of something.
		if count := math.Ldexp(value, -scaleOf[prefix].twos); count >= 1 && count == math.Trunc(count) && value <= 1<<53 {
			return Format(count) + prefix
		}
	}
	return Format(value)
}

// Finite returns nil for an infinity or NaN, which JSON cannot hold and so writes as null.
func Finite(value float64) *float64 {
	if math.IsInf(value, 0) || math.IsNaN(value) {
		return nil
	}
	return &value
}
