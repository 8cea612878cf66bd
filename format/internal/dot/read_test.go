package dot

import (
	"strings"
	"testing"

	"github.com/placespan/placespan/format/internal/source"
)

func TestAVolumeUnderAnotherNameIsNoted(t *testing.T) {
	for edges, noted := range map[string]bool{
		`a -> b [label="50"]`:                  true,
		`a -> b [Weight=1]; a -> c [Cost=2MB]`: true,
		`a -> b [Weight=1, label="1"]`:         false,
		`edge [Weight=1]; a -> b [size=2]`:     false,
		`a [size=3]; a -> b [label=needs]`:     false,
		`a -> b [penwidth=2]`:                  false,
	} {
		p, err := Read(&source.File{Name: "f", Text: "digraph { node [Weight=1]; " + edges + " }"}, source.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		if notes := strings.Join(p.Notes, ""); strings.Contains(notes, "assumed volume 0") != noted {
			t.Errorf("%s gave the notes %q", edges, notes)
		}
	}
}
