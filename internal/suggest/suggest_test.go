package suggest

import (
	"slices"
	"testing"
)

func TestHint(t *testing.T) {
	known := []string{"volume", "from", "to", "cost"}
	for name, want := range map[string]string{"volum": "volume", "FROM": "from", "costs": "cost"} {
		if got := Nearest(name, slices.Values(known)); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
	if got := Hint("x", slices.Values([]string{})); got != "" {
		t.Errorf("hint without known names = %q", got)
	}
}
