package cli

import (
	"strings"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

// kind describes scheduling or placement before there is a problem to ask.
type kind struct {
	command string
	// items names what a problem of this kind is made of.
	items      solve.List
	algorithms func() []solve.Algorithm
}

func (k *kind) algorithmNames() []string {
	var names []string
	for _, algorithm := range k.algorithms() {
		names = append(names, algorithm.Name)
	}
	return names
}

func (k *kind) algorithm(name string) (_ solve.Algorithm, known bool) {
	for _, algorithm := range k.algorithms() {
		if strings.EqualFold(algorithm.Name, name) {
			return algorithm, true
		}
	}
	return solve.Algorithm{}, false
}

func (k *kind) unknownAlgorithm(name string) error {
	return unknown("method of "+k.command, name, k.algorithmNames())
}

func kindOf(p *format.Problem) *kind {
	if p.Schedule != nil {
		return &scheduling
	}
	return &placement
}
