package portable

import (
	"math"
	"testing"
)

func TestAgreesWithMath(t *testing.T) {
	for x := 1e-12; x < 1e12; x *= 1.37 {
		if got, want := Log(x), math.Log(x); math.Abs(got-want) > 1e-13 {
			t.Errorf("Log(%v) = %v, want %v", x, got, want)
		}
		if got, want := Pow(x, 0.3), math.Pow(x, 0.3); math.Abs(got/want-1) > 1e-13 {
			t.Errorf("Pow(%v, 0.3) = %v, want %v", x, got, want)
		}
	}
}
