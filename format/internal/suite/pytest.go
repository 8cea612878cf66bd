package suite

import (
	"strings"
	"unicode"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/timing"
	"github.com/placespan/placespan/internal/unit"
)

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
	tests, files := timing.NewTable(f.Name), timing.NewTable(f.Name)
	c := jsonscan.New(f)
	for more := c.Open(jsonscan.Map); more; more = c.Next(jsonscan.Map) {
		at, id := c.Offset(), c.Key()
		if tests.Has(id) {
			c.FailRepeatedKey(id, at)
		}
		seconds := c.Value(unit.Number)
		file, _, _ := strings.Cut(id, "::")
		tests.Set(id, seconds)
		files.Add(plainPath(file), seconds)
	}
	c.End()
	return &report{tests, only(view{files, plainPath}), c.Unusable.In(f)}, c.Err
}

// pytestCase names a test as pytest's JUnit report does: a/b.py::C::d[e] is the case d[e] of the class a.b.C.
func pytestCase(id string) string {
	address, _, _ := strings.Cut(id, "[")
	last := strings.LastIndex(address, "::")
	if last < 0 {
		return id
	}
	file, classes, nested := strings.Cut(address[:last], "::")
	class := pytestModule(file)
	if nested {
		class += "." + strings.ReplaceAll(classes, "::", ".")
	}
	return class + id[last:]
}

// pytestModule names the file a/b.py as a.b.
func pytestModule(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(plainPath(file), ".py"), "/", ".")
}

// moduleOfClass gives a.b for a.b.TestC.TestD: pytest's report names no files, and a class starts with a capital.
func moduleOfClass(class string) string {
	for {
		dot := strings.LastIndexByte(class, '.')
		if dot < 0 || strings.IndexFunc(class[dot+1:], unicode.IsUpper) != 0 {
			return class
		}
		class = class[:dot]
	}
}
