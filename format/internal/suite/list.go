package suite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/lazy"
)

var (
	// colour is a terminal's escape for one, which CI often makes tools print into files too.
	colour = lazy.Regexp("\x1b\\[[0-9;]*m")
	// pytestTotal is the last line of pytest --collect-only.
	pytestTotal = lazy.Regexp(`^=* ?(?:(\d+)(?:/\d+)?|no) tests? collected\b`)
	// pytestCount is what a second -q prints in place of a file's tests.
	pytestCount = lazy.Regexp(`^\S+\.py: \d+$`)
	// goVerdict follows the tests of each package in go test -list.
	goVerdict = lazy.Regexp(`^(ok|\?|FAIL) *\t`)
	// goTest leaves out benchmarks, which -run does not run. A name may follow
	// what the package printed without ending its line.
	goTest = lazy.Regexp(`(?:^|[^\pL\pN_])((?:Test|Example|Fuzz)[\pL\pN_]*)$`)
)

const incomplete = "so tests are missing from the list; correct that, and list them again"

// listedTests returns a list's lines, without those that pytest and go test print around the tests.
func listedTests(f *source.File) (tests []string, err error) {
	if err := f.RequireUTF8(); err != nil {
		return nil, err
	}
	if strings.Contains(f.Text, "\x1b") {
		f.Text = colour().ReplaceAllString(f.Text, "")
	}
	for _, line := range f.Lines() {
		tests = append(tests, line)
	}
	switch total := slices.IndexFunc(tests, pytestTotal().MatchString); {
	case total >= 0:
		tests, err = pytestTests(f, tests[:total], tests[total])
	case slices.ContainsFunc(tests, goVerdict().MatchString):
		tests, err = goTests(f)
	case slices.ContainsFunc(tests, pytestCount().MatchString):
		err = f.Errorf(source.Nowhere, "pytest counted the tests and did not name them; list them with --verbosity=-1 in place of -q")
	}
	if err == nil && len(tests) == 0 {
		err = f.Errorf(source.Nowhere, "the list has no tests")
	}
	return tests, err
}

func pytestTests(f *source.File, lines []string, total string) ([]string, error) {
	if strings.Contains(total, " error") {
		return nil, f.Errorf(strings.Index(f.Text, total), "pytest met errors while collecting, %s", incomplete)
	}
	var tests []string
	for _, line := range lines {
		if line[0] == '=' && len(tests) > 0 { // the summary of warnings names tests again
			break
		}
		if strings.Contains(line, "::") {
			tests = append(tests, line)
		}
	}
	if count, _ := strconv.Atoi(pytestTotal().FindStringSubmatch(total)[1]); count != len(tests) { // "no tests" gives 0
		return nil, f.Errorf(strings.Index(f.Text, total), "pytest collected %s, and the list names %d; list them with pytest --collect-only --verbosity=-1", source.Count(count, "test"), len(tests))
	}
	return tests, nil
}

// goTests returns bare names. Tests of one name in several packages become one
// task, since -run cannot tell them apart.
func goTests(f *source.File) (tests []string, err error) {
	for offset, line := range f.Lines() {
		if strings.HasPrefix(line, "FAIL") {
			return nil, f.Errorf(offset, "go test says %s, %s", source.Quote(line), incomplete)
		}
		if match := goTest().FindStringSubmatch(line); match != nil {
			tests = append(tests, match[1])
		}
	}
	return tests, nil
}
