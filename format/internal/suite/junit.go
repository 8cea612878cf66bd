package suite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/timing"
	"github.com/placespan/placespan/format/internal/xmlscan"
	"github.com/placespan/placespan/internal/lazy"
)

// MatchesJUnit reports whether XML has test suites at its root.
func MatchesJUnit(f *source.File) bool {
	root := xmlscan.Root(f)
	return root == "testsuites" || root == "testsuite"
}

func caseName(class, name string) string {
	if class == "" {
		return name
	}
	return class + "::" + name
}

// testCase is a test's place in a JUnit report.
type testCase struct{ class, name, file string }

func (c testCase) key() string { return c.class + "\x00" + c.name + "\x00" + c.file }

type timedCase struct {
	testCase
	// seconds is the longest time in any report, and latest the time in the last that has the case.
	seconds, latest float64
	report          int
}

// junitCases collects the cases of reports, in the order in which they first appear.
type junitCases struct {
	all      []timedCase
	index    *names.Index
	reports  int
	unusable source.Unusable
}

// junitReport reads a report, or those in a folder, where it passes over other XML.
func junitReport(f *source.File) (*report, error) {
	cases := junitCases{index: names.New("case", 0)}
	for file, err := range f.Files(".xml") {
		switch {
		case err != nil:
		case MatchesJUnit(file):
			err = cases.read(file)
		case !f.Folder || slices.Contains(f.Paths, file.Name): // only a folder may hold other files
			err = file.Errorf(source.Nowhere, "this is not a JUnit report, which starts with <testsuites> or <testsuite>")
		}
		if err != nil {
			return nil, err
		}
	}
	cases.foldSubtests()
	by := func(key func(testCase) string) *timing.Table {
		times := timing.NewTable(f.Name)
		for _, c := range cases.all {
			times.Add(key(c.testCase), c.seconds)
		}
		return times
	}
	byCase := by(func(c testCase) string { return caseName(c.class, c.name) })
	return &report{byCase, func() []view {
		return []view{
			{byCase, pytestCase},
			{Table: by(func(c testCase) string { return c.name })},
			{Table: by(func(c testCase) string { return c.class })},
			{by(func(c testCase) string { return plainPath(c.file) }), plainPath},
			{by(func(c testCase) string { return moduleOfClass(c.class) }), pytestModule},
		}
	}, cases.unusable}, nil
}

// read adds up the cases of one name in a file. Where several files have the
// case they are several runs of it, and the longest counts.
func (j *junitCases) read(f *source.File) error {
	j.reports++
	s := xmlscan.New(f)
	attribute := func(name string) string { return strings.TrimSpace(s.Attribute(name)) }
	var suiteFile string
	for element := range s.Elements() {
		switch time := attribute("time"); {
		case element == "testsuite":
			suiteFile = attribute("file")
		case element == "testcase" && time != "":
			j.add(testCase{attribute("classname"), attribute("name"), cmp.Or(attribute("file"), suiteFile)}, s.Value("time", withoutGroups(time)))
		}
	}
	j.unusable.Merge(s.Unusable.In(f))
	return s.Err
}

func (j *junitCases) add(test testCase, seconds float64) {
	i, added := j.index.Add(test.key())
	if added {
		j.all = append(j.all, timedCase{testCase: test})
	}
	c := &j.all[i]
	if c.report != j.reports {
		c.report, c.latest = j.reports, 0
	}
	c.latest += seconds
	c.seconds = max(c.seconds, c.latest)
}

// foldSubtests drops Go's TestA/b where TestA is a case, whose time holds it. That
// of parallel subtests it does not hold, so it takes at least as long as any of them.
func (j *junitCases) foldSubtests() {
	parentOf := func(c timedCase) (int, bool) {
		name, _, nested := strings.Cut(c.name, "/")
		if !nested {
			return 0, false
		}
		return j.index.Find(testCase{c.class, name, c.file}.key())
	}
	for _, c := range j.all {
		if i, isSubtest := parentOf(c); isSubtest {
			j.all[i].seconds = max(j.all[i].seconds, c.seconds)
		}
	}
	j.all = slices.DeleteFunc(j.all, func(c timedCase) bool {
		_, isSubtest := parentOf(c)
		return isSubtest
	})
}

var grouped = lazy.Regexp(`^\d{1,3}(,\d{3})+\.\d+$`)

// withoutGroups takes the commas out of 1,234.5, as Maven's Surefire writes it.
func withoutGroups(number string) string {
	if strings.Contains(number, ",") && grouped().MatchString(number) {
		return strings.ReplaceAll(number, ",", "")
	}
	return number
}
