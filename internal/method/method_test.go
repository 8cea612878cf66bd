package method

import (
	"fmt"
	"strings"
	"testing"

	"github.com/placespan/placespan/solve"
)

var table = Table[string]{
	{Name: solve.Auto, Configure: Fixed("auto")},
	{Name: "ga", Budget: solve.SpendsEvaluations, Configure: func(p *Params) string {
		paper := p.Paper()
		return fmt.Sprint(p.Int("size", 20, 2, 100, ""), p.Chance("mutation", 0.5, ""), p.Bool("elite", !paper, ""))
	}},
}

func TestChoose(t *testing.T) {
	ga := func(name, value string) solve.Options {
		return solve.Options{Algorithm: "ga", Params: map[string]string{name: value}}
	}
	for want, options := range map[string]solve.Options{
		"auto":                         {},
		"30 0.5 true":                  ga("size", "30"),
		"20 0.5 false":                 ga("variant", "Paper"),
		"a whole number from 2 to 100": ga("size", "1"),
		"a number from 0 to 1":         ga("mutation", "NaN"),
		`did you mean "size"`:          ga("sise", "3"),
		`did you mean "ga"`:            {Algorithm: "GA"},
		"it takes none":                {Params: map[string]string{"x": "1"}},
		"does not count evaluations":   {Evaluations: 5},
	} {
		got, err := table.Choose(options)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%+v: %q, want %q", options, got, want)
		}
	}
}

func TestDescribe(t *testing.T) {
	if got := table.Describe()[1].Parameters; len(got) != 4 || got[1] != (solve.Parameter{Name: "size", Default: "20"}) {
		t.Errorf("parameters = %v", got)
	}
}
