package suite

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/unit"
)

// The views of a JUnit report.
const (
	byCase = iota
	byPytestID
	byName
	byClass
	byFile
	junitViews
)

var junitRoot = regexp.MustCompile(`^\s*(?:<\?[^>]*>\s*|<!--(?s:.*?)-->\s*|<![^>]*>\s*)*<testsuites?\b`)

// MatchesJUnit reports whether XML has test suites at its root.
func MatchesJUnit(f *source.File) bool { return junitRoot.MatchString(f.Text) }

func caseName(class, name string) string {
	if class == "" {
		return name
	}
	return class + "::" + name
}

// testCase is a test's place in a JUnit report.
type testCase struct{ class, name, file string }

// junitCases collects the cases of reports, in the order in which they first appear.
type junitCases struct {
	order    []testCase
	seconds  map[testCase]float64
	unusable source.Unusable
}

// junitReport reads a report, or those in a folder, where it passes over other XML.
func junitReport(f *source.File) (*report, error) {
	cases := junitCases{seconds: map[testCase]float64{}}
	for file, err := range f.Files(".xml") {
		switch {
		case err != nil:
		case MatchesJUnit(file):
			err = cases.read(file)
		case !f.Folder:
			err = f.Errorf(source.Nowhere, "this is not a JUnit report, which starts with <testsuites> or <testsuite>")
		}
		if err != nil {
			return nil, err
		}
	}
	views := make([]view, junitViews)
	for i := range views {
		views[i] = newView()
	}
	views[byPytestID] = view{views[byCase].seconds, pytestCase}
	for _, c := range cases.order {
		seconds := cases.seconds[c]
		views[byCase].seconds[caseName(c.class, c.name)] += seconds
		views[byClass].seconds[c.class] += seconds
		views[byFile].seconds[c.file] += seconds
		if !strings.Contains(c.name, "/") { // a subtest of Go is part of its parent
			views[byName].seconds[c.name] += seconds
		}
	}
	return &report{views, cases.unusable}, nil
}

// read adds up the cases of one name in a file. Where several files have the
// case they are several runs of it, and the longest counts.
func (j *junitCases) read(f *source.File) error {
	decoder := f.XML()
	inFile := map[testCase]float64{}
	var unusable source.Unusable
	for {
		offset := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			j.unusable.Merge(unusable.In(f))
			return nil
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return f.LineErrorf(syntax.Line, "this is not valid XML: %s", syntax.Msg)
		} else if err != nil {
			return f.Errorf(offset, "this is not valid XML: %v", err)
		}
		element, _ := token.(xml.StartElement)
		c, time := caseOf(element)
		if element.Name.Local != "testcase" || time == "" {
			continue
		}
		seconds, err := unit.Number(withoutGroups(time))
		if err != nil {
			return f.Errorf(offset, "time %s %v", source.Quote(time), err)
		}
		if _, known := j.seconds[c]; !known {
			j.order = append(j.order, c)
		}
		inFile[c] += unusable.Screen(seconds, offset, "time")
		j.seconds[c] = max(j.seconds[c], inFile[c])
	}
}

func caseOf(element xml.StartElement) (c testCase, time string) {
	for _, attribute := range element.Attr {
		switch value := strings.TrimSpace(attribute.Value); attribute.Name.Local {
		case "classname":
			c.class = value
		case "name":
			c.name = value
		case "file":
			c.file = value
		case "time":
			time = value
		}
	}
	return c, time
}

var grouped = regexp.MustCompile(`^\d{1,3}(,\d{3})+\.\d+$`)

// withoutGroups takes the commas out of 1,234.5, as Maven's Surefire writes it.
func withoutGroups(number string) string {
	if grouped.MatchString(number) {
		return strings.ReplaceAll(number, ",", "")
	}
	return number
}
