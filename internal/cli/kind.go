package cli

import (
	"context"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

// kind is all that the commands need to know about scheduling or about placement.
type kind struct {
	command string
	// items names what a problem of this kind is made of.
	items      solve.List
	algorithms func() []solve.Algorithm
	// entries counts the lines of an answer.
	entries    func(*format.Problem) int
	processors func(*format.Problem) int
	validate   func(*format.Problem) error
	// solve begins from start, if that holds an answer.
	solve func(ctx context.Context, p *format.Problem, start *format.Result, options solve.Options) (*format.Result, error)
	check func(*format.Problem, *format.Result) (objective float64, err error)
}

func (k *kind) algorithmNames() []string {
	var names []string
	for _, algorithm := range k.algorithms() {
		names = append(names, algorithm.Name)
	}
	return names
}

func kindOf(p *format.Problem) *kind {
	if p.Schedule != nil {
		return &scheduling
	}
	return &placement
}
