package cli

import (
	"strings"
	"testing"

	"github.com/placespan/placespan/format"
)

func TestHelpOffersEveryWaiver(t *testing.T) {
	_, err := format.Read(strings.NewReader("kind: List"), "f", format.Input{Format: "kubernetes", Kubernetes: format.Kubernetes{MayMove: "?"}})
	if want := "give one of " + strings.Join(waivers, ", "); err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("the reader says %v, and the help %s", err, want)
	}
}
