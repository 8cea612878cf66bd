package format_test

import (
	"testing"

	"github.com/placespan/placespan/format"
)

func TestReferencesMatchByPathAndPlatform(t *testing.T) {
	const table = "File;On;Best\nset\\a.dot;4.0;1,5\na.dot;4;2\na.dot.gz;;3\nb.dot;Ring:4;4\nb.dot;ring:4;5\n"
	for _, text := range waysOfSaving(table) {
		path := saved(t, "best.csv", []byte(text))
		references := must(format.ReadReferenceFile(path))
		same(t, must(references.Best("set/a.dot", "full:4", false)), new(1.5))
		same(t, must(references.Best("other/a.dot", "4", true)), new(2.0))
		same(t, must(references.Best("a.dot", "8", true)), new(3.0))
		same(t, must(references.Best("a.dot", "8", false)), nil)
		_, err := references.Best("b.dot", "ring:4", true)
		refused(t, err, path+`:6: "b.dot" has the best 5 here, and 4 on line 5`)
	}
}
