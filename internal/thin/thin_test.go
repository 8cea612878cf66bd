package thin

import "testing"

func TestSampleIsBoundedAndEven(t *testing.T) {
	var s Series[int]
	for i := range 100_000 {
		s.Add(func() int { return i })
	}
	kept := s.End(-1)
	if n := len(kept); n > Most || n < Most/2 || kept[n-2] != (n-2)*kept[1] || kept[n-1] != -1 {
		t.Errorf("the sample is %v", kept)
	}
}
