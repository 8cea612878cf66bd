package suggest

import (
	"slices"
	"testing"
)

func TestHint(t *testing.T) {
	known := []string{"volume", "from", "to", "cost", "default/statefulset/db", "tests/a.py::test_sum", "build fmt"}
	for name, want := range map[string]string{
		"db": "default/statefulset/db", "test_sum": "tests/a.py::test_sum", "fmt": "build fmt",
		"volum": "volume", "FROM": "from", "costs": "cost",
	} {
		if got := Nearest(name, slices.Values(known)); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
	if got := Hint("x", slices.Values([]string{})); got != "" {
		t.Errorf("hint without known names = %q", got)
	}
}
