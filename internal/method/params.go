package method

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/solve"
)

// Params hands a method the values that the user set. A faulty value reads as
// the default, and fails the choice of the method afterwards.
type Params struct {
	algorithm string
	given     map[string]string
	declared  []solve.Parameter
	fault     error
}

// read declares a parameter, and parses its value if there is one.
func read[T any](p *Params, name string, fallback T, about, wanted string, parse func(string) (T, bool)) T {
	p.declared = append(p.declared, solve.Parameter{Name: name, Default: fmt.Sprint(fallback), About: about})
	text, given := p.given[name]
	if !given {
		return fallback
	}
	value, ok := parse(strings.ToLower(strings.TrimSpace(text)))
	if !ok {
		p.Refuse("%s is %q; give %s", name, text, wanted)
		return fallback
	}
	return value
}

// Int reads a whole number from low to high.
func (p *Params) Int(name string, fallback, low, high int, about string) int {
	return read(p, name, fallback, about, fmt.Sprintf("a whole number from %d to %d", low, high), func(text string) (int, bool) {
		value, err := strconv.Atoi(text)
		return value, err == nil && low <= value && value <= high
	})
}

// Float reads a number from low to high.
func (p *Params) Float(name string, fallback, low, high float64, about string) float64 {
	return read(p, name, fallback, about, fmt.Sprintf("a number from %v to %v", low, high), func(text string) (float64, bool) {
		value, err := strconv.ParseFloat(text, 64)
		return value, err == nil && low <= value && value <= high
	})
}

// Chance reads a probability or a share, from 0 to 1.
func (p *Params) Chance(name string, fallback float64, about string) float64 {
	return p.Float(name, fallback, 0, 1, about)
}

// Bool reads true or false.
func (p *Params) Bool(name string, fallback bool, about string) bool {
	return read(p, name, fallback, about, "true or false", func(text string) (bool, bool) {
		value, err := strconv.ParseBool(text)
		return value, err == nil
	})
}

// Choice reads one of some lower-case words.
func (p *Params) Choice(name, fallback string, choices []string, about string) string {
	return read(p, name, fallback, about, strings.Join(choices, " or "), func(text string) (string, bool) {
		return text, slices.Contains(choices, text)
	})
}

// Paper reads whether a published method is to run exactly as printed.
func (p *Params) Paper() bool {
	return p.Choice("variant", "default", []string{"default", "paper"},
		"paper follows the text to the letter, and so changes other defaults") == "paper"
}

// Refuse records a fault, such as two values that contradict each other.
func (p *Params) Refuse(format string, args ...any) {
	if p.fault == nil {
		p.fault = solve.Inputf("algorithm %q: %s", p.algorithm, fmt.Sprintf(format, args...))
	}
}

func (p *Params) err() error {
	var known []string
	for _, parameter := range p.declared {
		known = append(known, parameter.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(p.given)) {
		if !slices.Contains(known, name) {
			return solve.Inputf("algorithm %q has no parameter %q%s", p.algorithm, name,
				cmp.Or(suggest.Hint(name, slices.Values(known)), "; it takes none"))
		}
	}
	return p.fault
}
