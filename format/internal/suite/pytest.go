package suite

import (
	"regexp"
	"strings"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/unit"
)

var jsonMap = regexp.MustCompile(`^\s*\{`)

// MatchesPytestSplit reports whether JSON is a map whose first key is the id of a test.
func MatchesPytestSplit(f *source.File) bool {
	c := jsonscan.New(f)
	return c.Open(jsonscan.Map) && strings.Contains(c.Key(), "::")
}

// pytestSplitReport reads a map from test ids to seconds.
func pytestSplitReport(f *source.File) (*report, error) {
	if err := f.RequireUTF8(); err != nil {
		return nil, err
	}
	tests, files := newView(), newView()
	c := jsonscan.New(f)
	for more := c.Open(jsonscan.Map); more; more = c.Next(jsonscan.Map) {
		at, id := c.Offset(), c.Key()
		if _, repeated := tests.seconds[id]; repeated {
			c.FailRepeatedKey(id, at)
		}
		tests.seconds[id] = c.Value(unit.Number)
		file, _, _ := strings.Cut(id, "::")
		files.seconds[file] += tests.seconds[id]
	}
	c.End()
	return &report{[]view{tests, files}, c.Unusable.In(f)}, c.Err
}

// pytestCase names a test as pytest's JUnit report does: a/b.py::C::d[e] is the case d[e] of the class a.b.C.
func pytestCase(id string) string {
	address, _, _ := strings.Cut(id, "[")
	parts := strings.Split(address, "::")
	parts[0] = strings.ReplaceAll(strings.TrimSuffix(parts[0], ".py"), "/", ".")
	last := len(parts) - 1
	return caseName(strings.Join(parts[:last], "."), parts[last]+id[len(address):])
}
