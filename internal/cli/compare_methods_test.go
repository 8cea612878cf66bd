package cli

import (
	"reflect"
	"strings"
	"testing"
)

// A method's label reads back as that method, so a table's names serve for -a and --baseline.
func FuzzParseMethods(f *testing.F) {
	for _, seed := range []string{"ga", " GA : variant = paper,population=50, auto", "a=b", "ga,,auto", "ga:", "ga:a=1:a=2", "ga:a==,=", "\xff:É=\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, list string) {
		methods, err := parseMethods(list)
		if isBadInput(err) {
			return
		}
		var labels []string
		for _, method := range methods {
			labels = append(labels, method.Label)
		}
		if again, err := parseMethods(strings.Join(labels, ",")); err != nil || !reflect.DeepEqual(again, methods) {
			t.Errorf("%q reads back as %+v with %v, want %+v", labels, again, err, methods)
		}
	})
}
